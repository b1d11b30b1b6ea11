//! `explore`: the ways that it finds, what it says of the other lines, and its cache.

use crate::common::{Project, Run};
use serde_json::Value;

const HEADER: &str = "#define Say(n) gsay_reply(1, n)
#define Ask(n, node) gsay_option(1, n, node, 50)
#define Talk(node) procedure talk_p_proc begin gsay_start; call node; gsay_end; end
procedure start begin end
procedure Bye begin end
";

/// The script `inn` talks, and its message N reads `mN.` from 100 to 139. The script `mayor` has this `start`.
pub fn inn(script: &str, mayor: &str) -> Project {
    let messages = String::from_iter((100..140).map(|number| format!("{{{number}}}{{}}{{m{number}.}}\n")));
    Project::with(&[
        ("config.toml", "layers = ['mod']"),
        ("mod/scripts/scripts.lst", "inn.int ; # local_vars=4\nmayor.int\n"),
        ("mod/data/vault13.gam", "GAME_GLOBAL_VARS:\nGVAR_QUEST :=0;\nGVAR_FLAGS :=0;\nGVAR_UNSET :=0;\n"),
        ("mod/talk.h", HEADER),
        ("mod/inn.ssl", &format!("#include \"talk.h\"\n{script}")),
        ("mod/mayor.ssl", &format!("procedure start begin {mayor} end")),
        ("mod/text/english/dialog/inn.msg", &messages),
    ])
}

pub fn explore(project: &Project, arguments: &[&str]) -> Run {
    project.run(&[&["explore", "--format", "json"], arguments].concat()).expect(0)
}

pub fn way_of(event: &Value) -> Vec<&str> {
    event["run"].as_array().unwrap_or_else(|| panic!("{event}")).iter().map(|word| word.as_str().unwrap()).collect()
}

fn line_with(run: &Run, number: i32) -> Value {
    let found = run.events("line").into_iter().find(|line| line["message"] == format!("dialog/inn:{number}"));
    found.unwrap_or_else(|| panic!("no line has {number} in {}", run.stdout))
}

/// Gives each way to the real `run`, and looks for its line in the conversation.
fn assert_all_are_shown(project: &Project, run: &Run) {
    let source = run.events("conversation")[0]["source"].as_str().unwrap().to_owned();
    for line in run.events("line") {
        let number = line["message"].as_str().unwrap().rsplit(':').next().unwrap();
        let played = project.run(&[&["run", &*source], &way_of(&line)[..]].concat()).expect(0);
        assert!(played.stderr.contains(&format!(" m{number}.")), "{line}\n{}", played.stderr);
    }
}

const CHOOSY: &str = r#"
variable has_asked;
procedure Hub;
procedure Rumour begin has_asked := 1; Say(110); Ask(111, Hub); end
procedure Persuade begin
   if is_success(roll_vs_skill(dude_obj, 14, -20)) then gsay_message(1, 112, 50); else gsay_message(1, 113, 50);
end
procedure Hub begin
   if global_var(0) > 2 then Say(100);
   else if (global_var(1) bwand 12) == 12 and item_caps_total(dude_obj) >= 3 * global_var(0) + 500 then Say(101);
   else if local_var(0) then Say(102);
   else if random(1, 50) == 37 then Say(103);
   else gsay_reply(1, message_str(1, 104) + obj_name(dude_obj) + message_str(1, 105));
   set_local_var(0, 1);
   Ask(106, Rumour);
   if has_asked and party_member_obj(16777300) then Ask(107, Persuade);
   giq_option(8, 1, 108, Bye, 50);
   giq_option(-3, 1, 109, Bye, 50);
   if get_critter_stat(dude_obj, 34) == 1 and get_critter_stat(self_obj, 35) < 10 then Ask(114, Bye);
   Ask(115, Bye);
end
Talk(Hub)"#;
const MAYOR: &str =
    "set_global_var(0, 7); set_global_var(1, global_var(1) bwor 4); set_global_var(1, global_var(1) bwor 8);";

#[test]
fn run_shows_each_line_by_its_way() {
    let project = inn(CHOOSY, MAYOR);
    let run = explore(&project, &[]);
    let conversation = &run.events("conversation")[0];
    assert_eq!(["lines", "reached"].map(|count| conversation[count].as_u64()), [Some(15); 2]);
    assert_all_are_shown(&project, &run);
    assert_eq!(run.problems(), [""; 0]);
}

#[test]
fn a_way_is_simple_and_has_values_that_scripts_set() {
    let run = explore(&inn(CHOOSY, MAYOR), &[]);
    let way = |number| way_of(&line_with(&run, number)).join(" ");
    assert_eq!(way(104), "--call talk_p_proc");
    assert_eq!(way(100), "--call talk_p_proc --set global.0=7");
    assert_eq!(way(102), "--call talk_p_proc --choose 1,1");
    assert_eq!(line_with(&run, 100)["invented"], Value::Null);
    let run = explore(&inn(CHOOSY, ""), &[]);
    assert_eq!(line_with(&run, 100)["invented"], true);
}

#[test]
fn a_way_may_take_several_talks() {
    let script = "procedure Hub begin
        if local_var(1) == 1 then Say(101); else Say(100);
        set_local_var(1, 1);
        Ask(102, Bye);
    end Talk(Hub)";
    let run = explore(&inn(script, ""), &[]);
    assert_eq!(way_of(&line_with(&run, 101)).join(" "), "--call talk_p_proc --call talk_p_proc --choose 1");
}

#[test]
fn a_way_may_fill_a_list_of_the_engine() {
    let script = "procedure Hub begin
        variable who, ropes;
        foreach who in party_member_list(0) ropes += obj_is_carrying_obj_pid(who, 127);
        if ropes > 0 then Say(101); else Say(100);
        Ask(102, Bye);
    end Talk(Hub)";
    let project = inn(script, "");
    assert_all_are_shown(&project, &explore(&project, &[]));
}

#[test]
fn a_script_that_is_only_bytecode_counts_also_in_an_archive() {
    let project = inn(CHOOSY, MAYOR);
    project.run(&["compile", "-q", "-p", "mod/inn.ssl", "-o", "packed/scripts/inn.int"]).expect(0);
    project.run(&["pack", "packed", "-o", "base.dat"]).expect(0);
    project.remove("mod/inn.ssl");
    for layer in ["packed", "base.dat"] {
        project.write("config.toml", format!("layers = ['{layer}', 'mod']"));
        let run = explore(&project, &["INN.INT"]);
        assert_eq!(run.events("line").len(), 15);
        assert_all_are_shown(&project, &run);
    }
}

#[test]
fn a_line_that_is_not_reached_has_a_reason() {
    let script = "procedure Lost begin Say(100); Ask(101, Bye); end
    procedure Bright begin Say(102); giq_option(-3, 1, 103, Bye, 50); Ask(104, Bye); end
    procedure Hub begin
        Say(105);
        Say(106);
        if 0 then Ask(107, Bye);
        giq_option(6, 1, 108, Bright, 50);
        if global_var(0) * global_var(0) == 2 then Ask(109, Bye);
        Ask(110, Bye);
    end Talk(Hub)";
    let run = explore(&inn(script, "set_global_var(0, random(0, 9));"), &[]);
    for (number, state, reason) in [
        (100, "unreachable", "nothing leads to `Lost`"),
        (103, "unreachable", "no Intelligence passes"),
        (105, "unreachable", "a later reply always replaces it"),
        (107, "unreachable", "code that never runs"),
        (109, "unknown", "no state was found"),
    ] {
        let line = line_with(&run, number);
        assert!(line["state"] == state && line["reason"].as_str().unwrap().contains(reason), "{line}");
    }
    let conversation = &run.events("conversation")[0];
    assert_eq!(["reached", "unreachable", "unknown"].map(|count| conversation[count].as_u64().unwrap()), [5, 5, 1]);
}

#[test]
fn the_cache_follows_all_that_a_result_depends_on() {
    let project = inn(CHOOSY, MAYOR);
    let after = |change: &dyn Fn()| {
        change();
        let (warm, fresh) = (explore(&project, &[]), explore(&project, &["--out", "fresh", "--jobs", "1"]));
        project.remove("fresh");
        assert_eq!(
            (warm.events("line"), warm.events("diagnostic")),
            (fresh.events("line"), fresh.events("diagnostic"))
        );
        warm.events("conversation")[0]["cached"] == true
    };
    let replace = |file: &str, old: &str, new: &str| project.write(file, project.text(file).replace(old, new));
    assert!(!after(&|| ()));
    assert!(after(&|| replace("mod/mayor.ssl", "begin", "begin display_msg(\"Hm.\");")));
    assert!(after(&|| replace("mod/inn.ssl", "variable", "// The lines move down.\nvariable")));
    assert!(!after(&|| replace("mod/mayor.ssl", "0, 7", "0, 9")));
    assert!(!after(&|| replace("mod/text/english/dialog/inn.msg", "{106}", "{206}")));
    assert!(!after(&|| replace("mod/talk.h", "Bye begin", "Bye begin Say(120); Ask(121, Bye);")));
}

#[test]
fn a_broken_script_is_an_error_and_the_others_are_still_explored() {
    let project = inn(CHOOSY, "oops;");
    let run = project.run(&["explore", "--format", "json"]).expect(1);
    assert_eq!((run.problems(), run.events("line").len()), (vec!["undefined-name mayor.ssl:1".to_owned()], 15));
    assert!(project.run(&["explore", "in"]).expect(2).stderr.contains("did you mean `inn`"));
}

#[test]
fn scripts_that_never_stop_do_not_stop_the_search() {
    let script = r#"variable text := "a";
    procedure Deep begin call Deep; end
    procedure Spin begin while 1 do text += text; end
    procedure Hub begin Say(100); Ask(101, Deep); Ask(102, Spin); Ask(103, Bye); end Talk(Hub)"#;
    let project = inn(script, "");
    assert_all_are_shown(&project, &explore(&project, &[]));
}
