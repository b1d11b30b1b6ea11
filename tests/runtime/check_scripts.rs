//! Tests `check` on scripts.

use crate::common::{Project, repository};
use crate::findings;

fn with_script(body: &str) -> Project {
    Project::with(&[
        ("scripts/scripts.lst", "Inn.int ; the keeper # local_vars=2\r\nmute.int\r\n"),
        ("text/english/dialog/inn.msg", "{100}{}{a}\n{101}{}{b}\n{104}{}{c}"),
        ("inn.ssl", body),
        ("mute.ssl", "procedure start begin end"),
    ])
}

#[test]
fn the_xref_case() {
    let project = Project::from_case("xref");
    let expected = [
        "missing-script scripts/scripts.lst:2: dock.int is listed, but is in no layer",
        "script-number headers/scripts.h:2: `SCRIPT_DOCK` is 1, but dock.int is line 2 of scripts.lst; line 1 is ferry.int",
        "missing-message river/ferry.ssl:7: text/english/dialog/ferry.msg has no message 101",
    ];
    assert_eq!(findings(&project, &["data", "scripts_src"]), expected);
    assert!(!project.path("out").exists());
    assert_eq!(findings(&project, &["data", "scripts_src", "--only", "text,map"]), [""; 0]);
    let denied = project.run(&["check", "data", "scripts_src", "--deny", "warnings", "--format", "json"]).expect(1);
    assert_eq!(denied.events("diagnostic")[0]["severity"], "error");
    assert_eq!(denied.built()["failed"], 0);
}

#[test]
fn the_sample_is_clean() {
    assert_eq!(findings(&Project::sample(), &[]), [""; 0]);
}

#[test]
fn an_import_needs_an_exporter() {
    let project = Project::from_case("ssl/import_unexported");
    let expected = "unexported-import gl_reader.ssl:3: `well_depth` is imported, but no script exports it";
    assert_eq!(findings(&project, &[]), [expected]);
    project.write("well.ssl", "export variable Well_Depth; import variable never_used; procedure start begin end");
    assert_eq!(findings(&project, &[]), [""; 0]);
    project.write(
        "x.ssl",
        "import variable well_dept;\nimport procedure draw;\nprocedure start begin well_dept := 1; call draw; end",
    );
    let found = findings(&project, &[]);
    assert!(
        found[0].contains("x.ssl:3: `well_dept`")
            && found[1].contains("`draw`")
            && found[0].ends_with("did you mean `well_depth`?"),
        "{found:?}"
    );
}

#[test]
fn the_first_procedure_must_take_no_arguments_unless_sfall_is_needed() {
    let project = Project::new();
    project.copy(&repository("tests/cases/ssl/start_not_first.ssl"), "a.ssl");
    let found = findings(&project, &[]);
    assert!(matches!(&found[..], [one] if one.starts_with("first-procedure a.ssl:1") && one.contains("`twice`")));

    let script = project.text("a.ssl");
    project.write("a.ssl", format!("procedure start;\n{script}"));
    assert_eq!(findings(&project, &[]), [""; 0]);
    project.write("a.ssl", script.replace("n * 2", "abs(n)"));
    assert_eq!(findings(&project, &[]), [""; 0]);
}

#[test]
fn every_way_of_naming_a_message_is_checked() {
    let script = r#"procedure named begin gsay_message(1, 200, 50); end
        procedure node begin gsay_reply(1, 100 + 2); end
        procedure start begin
           giq_option(4, 1, 201, node, 50);
           gsay_option(1, "text", 0, 50);
           display_msg(message_str(1, 100 + random(0, 5)));
           display_msg(message_str(1, 100 if global_var(0) else 202));
           display_msg(message_str(2, 100) + message_str(3, 100));
           call "named";
        end"#;
    let mut found = findings(&with_script(script), &[]);
    found.sort();
    let expected = [
        "1: text/english/dialog/inn.msg has no message 200",
        "2: text/english/dialog/inn.msg has no message 102",
        "4: text/english/dialog/inn.msg has no message 201",
        "6: text/english/dialog/inn.msg has no messages 102 to 103, 105",
        "7: text/english/dialog/inn.msg has no message 202",
        "8: messages are taken from script 3, which scripts.lst does not have",
        "8: messages are taken from text/english/dialog/mute.msg, which is in no layer",
    ];
    assert_eq!(found, expected.map(|rest| format!("missing-message inn.ssl:{rest}")));
}

#[test]
fn code_that_cannot_run_is_not_checked() {
    let script = "#define NAME 1\n#define BAD display_msg(message_str(1, 999))
        procedure start;
        procedure only_from_dead_code begin BAD; set_local_var(9, 0); end
        procedure start begin
           if NAME == 2 and global_var(0) then call only_from_dead_code;
           if NAME == 1 or global_var(0) then display_msg(message_str(1, global_var(1))); else BAD;
           while not 1 do BAD;
           while global_var(0) do begin break; BAD; end
           if global_var(0) then return; else return 1;
           BAD;
        end";
    assert_eq!(findings(&with_script(script), &[]), [""; 0]);
    assert_eq!(findings(&with_script(&script.replace("else return 1;", "")), &[]).len(), 1);
}

#[test]
fn local_variables_must_fit_the_list() {
    let script =
        |number| format!("procedure start begin\nset_local_var(0, 1);\ndisplay_msg(local_var({number}));\nend");
    assert_eq!(findings(&with_script(&script(1)), &[]), [""; 0]);
    let expected =
        "local-vars inn.ssl:3: inn.int uses local variable 2, which needs local_vars=3, but scripts.lst gives it 2";
    assert_eq!(findings(&with_script(&script(2)), &[]), [expected]);
}

#[test]
fn script_numbers_are_read_as_people_write_them() {
    let project = with_script("#include \"ids.h\"\nprocedure start begin end");
    let header = "\u{FEFF}#define SCRIPT_INN\t( 0x2 )\r\n/*\r\n#define SCRIPT_MUTE 7\r\n*/\r\n// #define SCRIPT_MUTE 8\r\n\
                  #define SCRIPT_TYPE_ITEM 3\r\n#define SCRIPT_QUIET (1) // Mute.int ; says nothing\r\n\
                  #define SCRIPT_GONE 2 /* gone.int */\r\n#ifdef DEMO\r\n#define SCRIPT_MUTE 5\r\n#else\r\n#define SCRIPT_MUTE 2\r\n#endif";
    project.write("ids.h", header);
    let expected = [
        "1: `SCRIPT_INN` is 2, but inn.int is line 1 of scripts.lst; line 2 is mute.int",
        "7: `SCRIPT_QUIET` is 1, but mute.int is line 2 of scripts.lst; line 1 is inn.int",
        "8: `SCRIPT_GONE` is 2, but gone.int is not in scripts.lst; line 2 is mute.int",
    ];
    assert_eq!(findings(&project, &[]), expected.map(|rest| format!("script-number ids.h:{rest}")));
}

#[test]
fn what_may_be_in_the_base_game_is_reported_only_beside_it() {
    let base_lines: String = (2..=1308).map(|number| format!("base{number}.int\n")).collect();
    let script = "import variable sheriff; procedure start begin display_msg(message_str(2, 100) + sheriff); end";
    let project = Project::with(&[
        ("mod/scripts/scripts.lst", &format!("obj_dude.int\n{base_lines}mine.int\nlost.int\n")),
        ("mod/mine.ssl", script),
        ("master/readme.txt", ""),
    ]);
    assert_eq!(
        findings(&project, &["mod"]),
        ["missing-script scripts/scripts.lst:1310: lost.int is listed, but is in no layer"]
    );
    let beside = findings(&project, &["master", "mod"]);
    let count = |code: &str| beside.iter().filter(|finding| finding.starts_with(code)).count();
    assert_eq!([count("missing-script"), count("missing-message"), count("unexported-import")], [1309, 1, 1]);
}

#[test]
fn bytecode_is_checked_as_its_source_would_be() {
    let script = "export variable ale; import variable wine;
        procedure twice(variable n) begin return n * 2; end
        procedure start begin display_msg(message_str(1, 102) + twice(local_var(2)) + wine); end";
    let project = with_script(script);
    project.write("mute.ssl", "import variable ale; procedure start begin ale := 1; end");
    let messages =
        || Vec::from_iter(findings(&project, &[]).iter().map(|one| one.split_once(": ").unwrap().1.to_owned()));
    let from_source = messages();
    assert_eq!(from_source.len(), 4, "{from_source:?}");
    project.run(&["compile", "-q", "inn.ssl", "-o", "scripts/inn.int"]).expect(0);
    project.remove("inn.ssl");
    assert_eq!(messages(), from_source);
}

#[test]
fn a_broken_script_of_another_language_is_an_error() {
    let project = Project::with(&[("scr/00001door.sock", "procedure ((")]);
    let built = project.build(&[]).expect(1).problems();
    assert_eq!(project.run(&["check", "--format", "json"]).expect(1).problems(), built);
    assert_eq!(findings(&project, &["--only", "script"]), [""; 0]);
}

#[test]
fn a_broken_file_is_one_error_and_causes_no_findings() {
    let project = with_script("import variable x; procedure start begin display_msg(message_str(1, 100) + x); end");
    project.write("text/english/dialog/inn.msg", "{100}{}{unfinished");
    project.write("mute.ssl", "export variable x; procedure start begin oops end");
    let run = project.run(&["check", "--format", "json"]).expect(1);
    assert_eq!(run.problems(), ["undefined-name mute.ssl:1", "malformed text/english/dialog/inn.msg:1"]);
    assert_eq!(run.built()["failed"], 2);
}
