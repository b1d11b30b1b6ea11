//! The mistakes that `explore` finds. Each is set beside scripts that look like it and are sound.

use crate::explore::{explore, inn, way_of};

const MAYOR: &str = "set_global_var(0, 1); set_global_var(0, 2);";

/// The findings of a conversation that starts at `Hub`. The nodes begin on line 3.
#[track_caller]
fn findings_with(nodes: &str, arguments: &[&str]) -> Vec<String> {
    let run = explore(&inn(&format!("procedure Hub;\n{nodes}\nTalk(Hub)"), MAYOR), arguments);
    run.problems().iter().map(|problem| problem.replace(" inn.ssl", "")).collect()
}

/// The option 101 leads to `Node`, which has this body and is on line 3.
fn hub_with(body: &str) -> String {
    format!("procedure Node begin {body} end\nprocedure Hub begin Say(100); Ask(101, Node); Ask(102, Bye); end")
}

#[track_caller]
fn assert_finds(code: &str, faulty: &[&str], sound: &[&str]) {
    for body in faulty {
        assert_eq!(findings_with(&hub_with(body), &[]), [format!("{code}:3")], "{body}");
    }
    for body in sound {
        assert_eq!(findings_with(&hub_with(body), &[]), [""; 0], "{body}");
    }
}

#[test]
fn a_reply_with_no_option_for_some_player() {
    assert_finds(
        "dead-end",
        &["Say(103); if global_var(0) != 2 then Ask(104, Bye);", "Say(103); giq_option(6, 1, 104, Bye, 50);"],
        &["Say(103); if global_var(0) < 3 then Ask(104, Bye);", "gsay_message(1, 103, 50);"],
    );
}

#[test]
fn a_dead_end_for_a_low_intelligence_is_opt_in() {
    let nodes = hub_with("Say(103); giq_option(4, 1, 104, Bye, 50);");
    assert_eq!(findings_with(&nodes, &[]), [""; 0]);
    assert_eq!(findings_with(&nodes, &["--show", "low-iq-dead-end"]), ["low-iq-dead-end:3"]);
}

#[test]
fn a_loop_with_no_way_out() {
    assert_finds(
        "endless-conversation",
        &["Say(103); Ask(104, Node);", "Say(103); Ask(104, Node); if global_var(0) != 1 then Ask(105, Bye);"],
        &[
            "Say(103); Ask(104, Node); Ask(105, Hub);",
            "Say(103); if random(1, 20) < 20 then Ask(104, Node); else Ask(105, Bye);",
            "Say(103); set_local_var(0, local_var(0) + 1); Ask(104, Node); if local_var(0) > 5 then Ask(105, Bye);",
        ],
    );
}

#[test]
fn more_options_than_fit() {
    let options = |count: i32| String::from_iter((0..count).map(|at| format!("Ask({}, Bye); ", 110 + at)));
    let crowded = format!("Say(103); {} if global_var(0) == 2 then Ask(104, Bye);", options(9));
    let either = format!("Say(103); {} if global_var(0) then Ask(104, Bye); else Ask(105, Bye);", options(8));
    assert_finds("too-many-options", &[&crowded], &[&either]);
}

#[test]
fn a_message_that_reads_error() {
    assert_finds(
        "missing-message",
        &["gsay_message(1, 138 + global_var(0), 50);", "gsay_message(1, message_str(1, random(130, 140)), 50);"],
        &[
            "gsay_message(1, 137 + global_var(0), 50);",
            "gsay_message(1, random(130, 139), 50);",
            // A counter is never negative, and two variables may be set together.
            "if local_var(0) then gsay_message(1, 100 + local_var(0) % 4, 50); set_local_var(0, local_var(0) + 1);",
            "if global_var(0) then gsay_message(1, global_var(1), 50);",
        ],
    );
}

#[test]
fn a_script_error() {
    assert_finds(
        "script-error",
        &["display_msg(100 / (global_var(0) - 2));", "variable next := \"Gone\"; call next;"],
        &[
            "display_msg(100 / (global_var(0) - 3));",
            "display_msg(100 / get_critter_stat(dude_obj, 0));",
            "display_msg(100 / tile_num(dude_obj));",
        ],
    );
}

#[test]
fn a_node_that_nothing_leads_to() {
    let lost =
        "procedure After begin Say(110); Ask(111, Bye); end\nprocedure Lost begin Say(112); Ask(113, After); end";
    assert_eq!(findings_with(&format!("{lost}\n{}", hub_with("")), &[]), ["unreached-node:4"]);
    assert_eq!(findings_with(&format!("{lost}\n{}", hub_with("variable next := \"lost\"; call next;")), &[]), [""; 0]);
}

#[test]
fn a_test_for_a_value_that_nothing_sets() {
    assert_finds(
        "impossible-value",
        &[
            "if global_var(0) == 3 then gsay_message(1, 103, 50);",
            "if global_var(0) > 2 then gsay_message(1, 103, 50);",
        ],
        &["if global_var(0) == 2 then gsay_message(1, 103, 50);"],
    );
}

#[test]
fn a_reward_that_can_be_taken_again_and_again() {
    assert_finds(
        "repeatable-reward",
        &[
            "give_exp_points(100);",
            "if not local_var(0) then add_obj_to_inven(dude_obj, create_object_sid(40, 0, 0, -1)); set_local_var(1, 1);",
        ],
        &[
            "if not local_var(0) then give_exp_points(100); set_local_var(0, 1);",
            "item_caps_adjust(dude_obj, -20); add_obj_to_inven(dude_obj, create_object_sid(40, 0, 0, -1));",
            "if not obj_is_carrying_obj_pid(dude_obj, 40) then add_obj_to_inven(dude_obj, create_object_sid(40, 0, 0, -1));",
        ],
    );
}

#[test]
fn a_finding_has_a_way_and_obeys_comments_the_baseline_and_deny() {
    let nodes = hub_with("display_msg(100 / (global_var(0) - 2));");
    let project = inn(&format!("{nodes}\nTalk(Hub)"), MAYOR);
    let finding = &explore(&project, &[]).events("diagnostic")[0];
    assert!(project.run(&[&["run", "mod/inn.ssl"], &way_of(finding)[..]].concat()).expect(1).stderr.contains("zero"));
    let printed = project.run(&["explore", "--deny", "warnings"]).expect(1).stderr;
    assert!(printed.contains("to see it: vaultbake run mod"), "{printed}");

    project.run(&["explore", "--write-baseline", "known.toml"]).expect(0);
    project.run(&["explore", "--baseline", "known.toml", "--deny", "warnings"]).expect(0);
    project.write(
        "mod/inn.ssl",
        project.text("mod/inn.ssl").replacen("end\n", "end // vaultbake: allow(script-error)\n", 1),
    );
    project.run(&["explore", "--deny", "warnings"]).expect(0);
}
