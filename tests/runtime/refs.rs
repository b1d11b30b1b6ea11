//! Tests `refs`.

use crate::add_map;
use crate::common::Project;
use serde_json::{Value, json};

const HEADER: &str = "#define GVAR_RAIN (1) // It rains.
#define GVAR_TOWN_FLAGS (2)
#define GVAR_WET GVAR_RAIN
#define TOWN_BIT_GATE 4
#define STORM 3
#define MVAR_Gate (0)
#define PID_KEY (41)
#define raise(town, bit) set_global_var(GVAR_##town##_FLAGS, global_var(GVAR_##town##_FLAGS) bwor town##_BIT_##bit)
#define say(number) display_msg(message_str(1, number))
procedure never_called begin set_global_var(GVAR_RAIN, 9); end
";

const KEEPER: &str = "#include \"town.h\"
#define LVAR_Met (0)
export variable bell;
procedure note(variable which) begin set_global_var(which, 1); end
procedure start begin
   set_global_var(GVAR_RAIN, 2);
   if global_var(GVAR_WET) > 1 then raise(TOWN, GATE);
   set_global_var(1, global_var(1) - 5);
   call note(GVAR_RAIN);
   set_map_var(MVAR_Gate, global_var(STORM));
   set_local_var(LVAR_Met, 1);
   say(random(100, 101));
   create_object_sid(PID_KEY, 0, 0, -1);
   if 0 then set_global_var(GVAR_RAIN, 7);
end";

fn town() -> Project {
    let project = Project::with(&[
        ("town.h", HEADER),
        ("keeper.ssl", KEEPER),
        ("cave.ssl", "import variable bell;\nprocedure start begin\nbell := map_var(0) + local_var(0); end"),
        ("scripts/scripts.lst", "keeper.int # local_vars=1\ncave.int # local_vars=1\n"),
        ("data/vault13.gam", "GAME_GLOBAL_VARS:\nGVAR_IDLE :=0;\nGVAR_RAIN :=0;\nGVAR_TOWN_FLAGS :=0;\nWIND :=0;\n"),
        ("maps/camp.gam", "MAP_GLOBAL_VARS:\nMVAR_Gate :=0;\n"),
        ("maps/cave.gam", "MAP_GLOBAL_VARS:\nMVAR_Dark :=0;\n"),
        ("text/english/dialog/keeper.msg", "{100}{hi}{a}\n{101}{}{b}\n{102}{}{c}\n{103}{}{}"),
        ("text/german/dialog/keeper.msg", "\n{101}{}{b}"),
    ]);
    add_map(&project, "camp", 1);
    add_map(&project, "cave", 2);
    project
}

/// Gives each reference as `role file:line`, and what it does with a constant.
#[track_caller]
fn refs(project: &Project, thing: &str) -> Vec<String> {
    let describe = |reference: &Value| {
        let text = |field: &str| reference[field].as_str().unwrap_or_default();
        let line = reference["line"].as_u64().map(|line| format!(":{line}")).unwrap_or_default();
        let action = reference["value"].as_i64().map(|value| format!(" {} {value}", text("action")));
        let dead = if reference["dead"] == true { " dead" } else { "" };
        format!("{} {}{line}{}{dead}", text("role"), text("file"), action.unwrap_or_default())
    };
    project.run(&["refs", thing, "--format", "json"]).expect(0).events("reference").iter().map(describe).collect()
}

#[test]
fn a_global_is_the_same_by_its_name_and_by_its_number() {
    let project = town();
    let expected = [
        "define data/vault13.gam:3",
        "define town.h:1",
        "write keeper.ssl:6 stores 2",
        "read keeper.ssl:7 compares 1",
        "write keeper.ssl:8 adds -5",
        "use keeper.ssl:9",
        "write keeper.ssl:14 stores 7 dead",
    ];
    for typed in ["GVAR_RAIN", "gvar_rain", "gvar:1", "GVAR:0x1"] {
        assert_eq!(refs(&project, typed), expected, "{typed}");
    }
    let run = project.run(&["refs", "GVAR_RAIN", "--format", "json"]);
    let references = run.events("reference");
    assert_eq!((&references[1]["key"], &references[2]["key"]), (&Value::Null, &json!("scripts/keeper.int")));
    assert_eq!(
        (&references[2]["column"], &references[2]["text"]),
        (&json!(4), &json!("set_global_var(GVAR_RAIN, 2);"))
    );
    assert_eq!(run.events("references")[0]["unresolved"], 1);
    assert!(project.run(&["refs", "gvar:1"]).stdout.contains("1 use could not be resolved"));
    assert!(!project.path("out").exists());
}

#[test]
fn names_are_followed_through_pasting_aliases_and_other_prefixes() {
    let project = town();
    let write = "write keeper.ssl:7 sets-bits 4";
    assert_eq!(refs(&project, "GVAR_TOWN_FLAGS"), ["define data/vault13.gam:4", "define town.h:2", write]);
    assert_eq!(refs(&project, "TOWN_BIT_GATE"), ["define town.h:4", write]);
    assert_eq!(refs(&project, "STORM"), ["define data/vault13.gam:5", "define town.h:5", "read keeper.ssl:10"]);
    assert_eq!(refs(&project, "WIND"), ["define data/vault13.gam:5", "read keeper.ssl:10"]);
    assert!(refs(&project, "GVAR_WET").contains(&"write keeper.ssl:6 stores 2".into()));
    assert_eq!(refs(&project, "say"), ["define town.h:9", "use keeper.ssl:12"]);
    assert_eq!(refs(&project, "Bell"), ["define keeper.ssl:3", "write cave.ssl:3"]);
    assert_eq!(refs(&project, "note"), ["define keeper.ssl:4", "use keeper.ssl:9"]);
    assert_eq!(refs(&project, "pid:41"), ["define town.h:7", "use keeper.ssl:13"]);
}

#[test]
fn a_variable_of_one_map_or_script_is_not_another_s() {
    let project = town();
    for typed in ["MVAR_Gate", "mvar:camp:0"] {
        assert_eq!(refs(&project, typed), ["define maps/camp.gam:2", "define town.h:6", "write keeper.ssl:10"]);
    }
    assert_eq!(refs(&project, "mvar:cave:0"), ["define maps/cave.gam:2", "read cave.ssl:3"]);
    for typed in ["LVAR_Met", "lvar:keeper:0"] {
        assert_eq!(refs(&project, typed), ["define keeper.ssl:2", "write keeper.ssl:11 stores 1"]);
    }
}

#[test]
fn messages_and_files_have_users() {
    let project = town();
    let definitions = ["define text/english/dialog/keeper.msg:2", "define text/german/dialog/keeper.msg:2"];
    assert_eq!(refs(&project, "message:dialog\\Keeper:101"), [&definitions[..], &["use keeper.ssl:12"]].concat());
    assert_eq!(refs(&project, "message:dialog/keeper:102"), ["define text/english/dialog/keeper.msg:3"]);
    for typed in ["scripts/keeper.int", "KEEPER.SSL"] {
        assert_eq!(refs(&project, typed), ["define keeper.ssl", "define scripts/scripts.lst:1", "use maps/camp.map"]);
    }
    assert_eq!(refs(&project, "town.h"), ["define town.h", "use keeper.ssl"]);
    assert_eq!(refs(&project, "maps/cave.gam"), ["define maps/cave.gam", "use maps/cave.map"]);

    project.write("cave.ssl", "procedure start begin display_msg(message_str(1, game_time)); end");
    assert!(refs(&project, "text/english/dialog/keeper.msg").contains(&"use cave.ssl:1".into()));
    let total = |thing| project.run(&["refs", thing, "--format", "json"]).events("references").remove(0);
    assert_eq!(total("message:dialog/keeper:102")["unresolved"], 1);
    assert_eq!(total("cave.ssl")["uses"], json!(["text/english/dialog/keeper.msg"]));
}

#[test]
fn the_sample_s_art_leads_to_its_prototypes_and_maps() {
    let project = Project::sample();
    let critters = project.text("sample/art/critters/critters.lst");
    let keeper = critters
        .lines()
        .map(|line| line.split(',').next().unwrap().to_lowercase())
        .find(|name| refs(&project, &format!("art/critters/{name}aa.frm")).contains(&"use maps/camp.map".into()));
    let [standing, walking] = ["aa", "ab"].map(|suffix| {
        let mut found = refs(&project, &format!("art/critters/{}{suffix}.frm", keeper.as_ref().unwrap()));
        found.retain(|reference| reference.starts_with("use "));
        found
    });
    assert!(standing == walking && standing.iter().any(|user| user.starts_with("use proto/critters/")), "{walking:?}");
}

#[test]
fn a_script_with_no_source_counts() {
    let project = town();
    project.run(&["compile", "keeper.ssl", "-o", "scripts/keeper.int"]).expect(0);
    project.remove("keeper.ssl");
    let references = project.run(&["refs", "gvar:2", "--format", "json"]).expect(0).events("reference");
    let expected = json!({"type": "reference", "role": "write", "key": "scripts/keeper.int", "file": "scripts/keeper.int",
        "procedure": "start", "action": "sets-bits", "value": 4});
    assert_eq!(references.last(), Some(&expected));
}

#[test]
fn an_unknown_thing_is_an_error() {
    let project = town();
    for (typed, said) in [
        ("GVAR_RAIM", "did you mean `GVAR_RAIN`?"),
        ("gvar:99", "defines or uses `gvar:99`"),
        ("message:dialog/keeper:7", "defines or uses"),
        ("camp.map", "did you mean `maps/camp.map`?"),
        ("gvar:x", "none of the forms"),
        ("thing:1", "none of the forms"),
        ("", "defines or uses"),
    ] {
        let run = project.run(&["refs", typed]).expect(1);
        assert!(run.stdout.is_empty() && run.stderr.contains(said), "{typed}: {}", run.stderr);
    }
}

#[test]
fn a_script_that_fails_is_counted_as_unread() {
    let project = town();
    project.write("cave.ssl", "#error broken");
    assert_eq!(project.run(&["refs", "gvar:0", "--format", "json"]).expect(0).events("references")[0]["unread"], 1);
}

#[test]
fn what_nothing_names_is_listed_with_its_doubt() {
    let project = town();
    let sprite = Project::sample().read("sample/art/scenery/pine.frm");
    ["hi", "bye"].iter().for_each(|name| project.write(&format!("sound/speech/keeper/{name}.acm"), ""));
    ["a", "b", "c"].iter().for_each(|name| project.write(&format!("art/items/{name}.frm"), &sprite));
    project.write("art/items/items.lst", "A.FRM\nb.frm\n");
    project.write("cave.ssl", "procedure start begin display_msg(art_exists(1)); end");
    project.write("spare.ssl", "procedure start begin end");
    project.write("gl_free.ssl", "procedure start begin end");
    let unused = |kinds: &[&str]| {
        let events =
            project.run(&[&["refs", "--format", "json", "--unused"], kinds].concat()).expect(0).events("unused");
        Vec::from_iter(events.iter().map(|it| format!("{} {}", it["thing"].as_str().unwrap(), it["doubt"])))
    };
    let expected = [
        "message:dialog/keeper:102 null",
        "art/items/a.frm null",
        "art/items/c.frm null",
        "sound/speech/keeper/bye.acm null",
        "scripts/spare.int null",
        "gvar:0 \"a number that is computed\"",
    ];
    assert_eq!(unused(&[]), expected);
    assert_eq!(unused(&["script,global"]), expected[4..]);
}

#[test]
fn the_answer_is_the_same_from_a_cold_a_warm_and_an_outdated_cache() {
    let (project, mut random) = (town(), fastrand::Rng::with_seed(16));
    let mut header = Vec::from_iter(HEADER.lines().map(str::to_owned));
    for round in 0..12 {
        project.build(&[]).expect(0);
        match random.u8(..3) {
            0 => header.insert(random.usize(..header.len()), format!("#define SPARE_{round} {round}")),
            1 => header.iter_mut().for_each(|line| *line = line.replace("(1)", "(0x1)").replace("STORM 3", "STORM 1")),
            _ => project.write("keeper.ssl", "\n".repeat(random.usize(..4)) + KEEPER),
        }
        project.write("town.h", header.join("\r\n"));
        let outdated = refs(&project, "GVAR_RAIN");
        project.build(&[]).expect(0);
        assert_eq!(refs(&project, "GVAR_RAIN"), outdated, "round {round}");
        std::fs::rename(project.path("out"), project.path(".out")).unwrap();
        assert_eq!(refs(&project, "GVAR_RAIN"), outdated, "round {round}");
        std::fs::rename(project.path(".out"), project.path("out")).unwrap();
    }
}

#[test]
fn names_xref_sees_sources_too() {
    let project = town();
    project.write("config.toml", "layers = ['.']");
    for typed in ["gvar_2", "GVAR_TOWN_FLAGS"] {
        let printed = project.run(&["names", "xref", typed]).expect(0).stdout;
        assert!(printed.contains("write") && printed.contains("keeper.ssl:7:"), "{printed}");
    }
}
