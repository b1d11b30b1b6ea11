//! `run`: conversations, presets, timers and failures.

use crate::common::{Project, Run};

const GUARD: &str = r#"
variable toll := 5;
import variable alarm;
procedure pay begin
   set_global_var(1, global_var(1) + toll);
   gsay_message(1, 103, 50);
end
procedure leave begin end
procedure start begin
   display_msg("toll " + toll + ", alarm " + alarm + ", " + global_var(1) + " " + map_var(2) + " " + local_var(3));
end
procedure talk_p_proc begin
   gsay_start;
   gsay_reply(1, 100);
   giq_option(4, 1, 101, pay, 50);
   giq_option(-3, 1, "Ugh.", leave, 50);
   gsay_option(1, 102, leave, 50);
   gsay_end;
   display_msg("paid " + global_var(1));
end"#;

fn bridge() -> Project {
    Project::with(&[
        ("config.toml", "layers = ['mod']"),
        ("mod/scripts/scripts.lst", "Guard.int ; # local_vars=4\r\n"),
        ("mod/src/guard.ssl", GUARD),
        ("mod/text/english/dialog/GUARD.MSG", "{100}{}{Halt.}\n{101}{}{Here.}\n{102}{}{No.}\n{103}{}{Pass.}"),
        ("mod/text/german/dialog/guard.msg", "{100}{}{Stopp.}"),
    ])
}

fn talk(project: &Project, arguments: &[&str]) -> Run {
    project.run(&[&["run", "mod/src/guard.ssl", "--call", "talk_p_proc"], arguments].concat())
}

fn run_start(body: &str, arguments: &[&str]) -> Run {
    let project = Project::with(&[("a.ssl", &format!("procedure start begin\n{body}\nend"))]);
    project.run(&[&["run", "a.ssl"], arguments].concat())
}

#[test]
fn a_conversation_goes_to_stderr_and_the_script_goes_on_after_it() {
    let run = talk(&bridge(), &["--choose", "1"]).expect(0);
    assert_eq!(run.stdout, "paid 5\n");
    assert_eq!(run.stderr, "> Halt.\n  1. Here.\n  2. No.\n< 1\n> Pass.\n  1. [Done]\n");
    assert_eq!(talk(&bridge(), &[]).expect(0).stdout, "paid 0\n");
}

#[test]
fn bytecode_plays_the_same_conversation() {
    let project = bridge();
    project.run(&["compile", "-q", "mod/src/guard.ssl", "-o", "guard.int"]).expect(0);
    let compiled = ["run", "guard.int", "--config", "config.toml", "--call", "TALK_P_PROC", "--choose", "1", "--trace"];
    let (compiled, source) = (project.run(&compiled).expect(0), talk(&project, &["--choose", "1", "--trace"]));
    assert!(source.stderr.contains("set_global_var(1, 5)\n"), "{source:?}");
    assert_eq!((compiled.stdout, compiled.stderr), (source.stdout, source.stderr));
}

#[test]
fn a_reply_with_no_option_gets_a_blank_one() {
    let project = bridge();
    project.write("mod/text/english/game/proto.msg", "{650}{}{Done}{655}{}{More}");
    project.write(
        "mod/src/guard.ssl",
        "procedure start begin end procedure talk_p_proc begin gsay_start; gsay_reply(0, \"Hm.\"); gsay_end; end",
    );
    for (intelligence, perk, text) in [(4, 0, ""), (3, 0, "More"), (3, 2, "More")] {
        let (stat, perk) = (format!("get_critter_stat(_,4)={intelligence}"), format!("has_trait={perk}"));
        let run = talk(&project, &["--stub", &stat, "--stub", &perk, "--stub", "dude_obj=1"]).expect(0);
        assert_eq!(run.stderr, format!("> Hm.\n  1. {text}\n"));
    }
}

#[test]
fn a_numbered_variable_keeps_32_bits_and_no_type() {
    for kind in ["global", "map", "local"] {
        let body = "set_K_var(0, 1.5); set_K_var(1, \"a\"); display_msg(K_var(0)); display_msg(typeof(K_var(1)));";
        let run = run_start(&body.replace('K', kind), &[]).expect(0);
        assert_eq!(run.lines(), [&1.5f32.to_bits().to_string(), "1"]);
        assert!(run.stderr.contains(&format!("{kind}_var(0) cannot hold a float")), "{run:?}");
        assert!(run.stderr.contains(&format!("{kind}_var(1) cannot hold a string")), "{run:?}");
    }
}

#[test]
fn the_install_says_when_the_game_begins() {
    let script = "procedure start begin
        display_msg(get_year + \"-\" + get_month + \"-\" + get_day + \" \" + game_time_hour);
        game_time_advance(30 * 864000);
        display_msg(get_year + \"-\" + get_month + \"-\" + get_day);
    end";
    for (cfg, ddraw, expected) in [
        ("fallout2.cfg", "StartYear=-1", ["2241-7-25 824", "2241-8-24"]),
        ("fallout.cfg", "", ["2161-12-5 721", "2162-1-4"]),
        ("fallout2.cfg", "StartYear=2200\nStartMonth=1\nStartDay=30", ["2200-2-28 824", "2200-3-30"]),
    ] {
        let project = Project::with(&[("config.toml", "install = 'game'\nlayers = ['mod']"), ("mod/a.ssl", script)]);
        project.write(&format!("game/{cfg}"), "");
        project.write("game/ddraw.ini", format!("[Misc]\n{ddraw}"));
        assert_eq!(project.run(&["run", "mod/a.ssl"]).expect(0).lines(), expected);
    }
}

#[test]
fn the_message_files_that_sfall_lists_are_numbered_from_0x2000() {
    let show =
        ["0x2000", "0x2001", "0x2010", "0x2011"].map(|list| format!("display_msg(message_str_game({list}, 1));"));
    let project = Project::with(&[
        ("config.toml", "install = 'game'\nlayers = ['mod']"),
        ("game/fallout2.cfg", ""),
        ("game/ddraw.ini", "[Misc]\r\nExtraGameMsgFileList=One, two:0x10,three\r\n"),
        ("mod/a.ssl", &format!("procedure start begin {} end", show.concat())),
    ]);
    for name in ["one", "two", "three"] {
        project.write(&format!("mod/text/english/game/{name}.msg"), format!("{{1}}{{}}{{{name}}}"));
    }
    assert_eq!(project.run(&["run", "mod/a.ssl"]).expect(0).lines(), ["one", "Error", "two", "three"]);
}

#[test]
fn a_choice_that_cannot_be_made_fails_the_run() {
    assert!(talk(&bridge(), &["--choose", "3"]).expect(1).stderr.contains("cannot choose option 3 of 2"));
    assert!(talk(&bridge(), &["--choose", "2,1"]).expect(1).stderr.contains("ended before it could choose 1"));
}

#[test]
fn options_follow_intelligence_and_messages_the_language() {
    let project = bridge();
    project.write("config.toml", "layers = ['mod']\nlanguage = 'german'");
    let run = talk(&project, &["--stub", "get_critter_stat(_, 4)=3"]).expect(0);
    assert!(run.stderr.starts_with("> Stopp.\n  1. Ugh.\n  2. No.\n"), "{run:?}");
}

#[test]
fn variables_of_every_kind_can_be_preset_and_shown() {
    let presets = ["TOLL=1.5", "alarm=loud bell", "global.1=-7", "map.2=0x10", "local.3=\"9\""];
    let mut arguments = vec!["run", "mod/src/guard.ssl", "--variables"];
    arguments.extend(presets.iter().flat_map(|preset| ["--set", preset]));
    let run = bridge().run(&arguments).expect(0);
    assert_eq!(run.stdout, "toll 1.50000, alarm loud bell, -7 16 9\n");
    assert_eq!(run.stderr, "toll = 1.50000\nlocal.3 = \"9\"\nmap.2 = 16\nglobal.1 = -7\n");
    assert!(talk(&bridge(), &["--set", "tol=1"]).expect(1).stderr.contains("no variable `tol`; it has: toll, alarm"));
}

#[test]
fn globals_start_as_the_game_says_but_only_for_a_script_of_that_game() {
    let project = bridge();
    project.write("mod/data/vault13.gam", "GAME_GLOBAL_VARS:\nGVAR_FAME :=0;\nGVAR_PAID :=20;\n");
    assert_eq!(talk(&project, &["--choose", "1"]).stdout, "paid 25\n");
    assert_eq!(talk(&project, &["--choose", "1", "--set", "gvar_paid=1"]).stdout, "paid 6\n");
    project.write("elsewhere.ssl", "procedure start begin display_msg(global_var(1)); end");
    assert_eq!(project.run(&["run", "elsewhere.ssl"]).stdout, "0\n");
}

#[test]
fn stubs_give_zero_and_are_listed_unless_preset() {
    let body = r#"display_msg(tile_num(dude_obj) + " " + has_trait(0, 0, 1) + " " + has_trait(0, 0, 2) + " "
        + sfall_func1("get_flags", 0) + " " + get_ini_string("a,b=c") + " " + random(1, 1));"#;
    let run = run_start(body, &[]).expect(0);
    assert_eq!(run.stdout, "0 0 0 0 0 1\n");
    assert_eq!(run.stderr, "unimplemented, and taken as 0: dude_obj, get_flags, get_ini_string, has_trait, tile_num\n");

    let stubs = ["has_trait(_,_,2)=7", "HAS_TRAIT=3", "get_flags=8", r#"get_ini_string("a,b=c")=x=y"#, "random=4"];
    let run = run_start(body, &Vec::from_iter(stubs.iter().flat_map(|stub| ["--stub", stub]))).expect(0);
    assert_eq!(run.stdout, "0 3 7 8 x=y 4\n");
    assert_eq!(run.stderr, "unimplemented, and taken as 0: dude_obj, tile_num\n");
}

#[test]
fn a_mistyped_preset_is_bad_usage() {
    let cases = [
        (["--stub", "tile_nun=1"], "did you mean `tile_num`"),
        (["--stub", "tile_num(1,2)=1"], "takes 1 argument"),
        (["--stub", "tile_num"], "FUNCTION=VALUE"),
        (["--set", "global.x=1"], "global.N"),
        (["--set", "x=4294967296"], "32 bits"),
        (["--choose", "0"], "--choose"),
    ];
    for (arguments, hint) in cases {
        assert!(run_start("", &arguments).expect(2).stderr.contains(hint), "{arguments:?}");
    }
}

#[test]
fn the_seed_decides_the_random_numbers() {
    let draw = |seed| run_start("display_msg(random(1, 1000000));", &["--seed", seed]).expect(0).stdout;
    assert_eq!(draw("5"), draw("5"));
    assert_ne!(draw("5"), draw("6"));
}

#[test]
fn timers_run_as_time_passes() {
    let script = r#"
        procedure later begin display_msg("later"); end
        procedure timed_event_p_proc begin display_msg("event " + fixed_param + " at " + game_time_hour); end
        procedure start begin add_timer_event(self_obj, game_ticks(120), 7); call later in 3; end"#;
    let project = Project::with(&[("a.ssl", script)]);
    let after = |seconds| project.run(&["run", "a.ssl", "--wait", seconds]).expect(0).stdout;
    assert_eq!([after("2"), after("119"), after("120")], ["", "later\n", "later\nevent 7 at 826\n"]);
}

#[test]
fn what_stops_a_script_names_its_line() {
    let run = run_start("display_msg(\"before\");\ndisplay_msg(1 / global_var(0));", &[]).expect(1);
    assert_eq!(run.stdout, "before\n");
    assert_eq!(run.stderr, "error: a.ssl:3: in `start`: division by zero\n");
    let run = run_start("while 1 do begin end", &["--max-steps", "1000"]).expect(1);
    assert!(run.stderr.contains("limit of 1000 steps"), "{run:?}");
}

#[test]
fn a_missing_message_reads_as_in_the_game_and_is_pointed_out() {
    let project = bridge();
    project.write("mod/a.ssl", "procedure start begin display_msg(message_str(1, 999)); end");
    let run = project.run(&["run", "mod/a.ssl"]).expect(0);
    assert_eq!((&*run.stdout, &*run.stderr), ("Error\n", "warning: there is no message 999 in dialog/guard.msg\n"));
}
