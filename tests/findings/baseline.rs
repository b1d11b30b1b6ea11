//! The file of accepted warnings.

use crate::common::Project;
use crate::script;

const NONE: [&str; 0] = [];
const DENY: &[&str] = &["--deny", "warnings"];

fn accepted(files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    project.write("config.toml", "[diagnostics]\nbaseline = 'known.toml'");
    project.build(&["--write-baseline"]);
    project
}

#[test]
fn the_file_is_sorted_and_each_command_keeps_the_others_section() {
    let project = accepted(&[
        ("Town/B.ssl", &script("  2;   // two\n1;\n1;")),
        ("a.msg", "{1}{}{a}\n{1}{}{\"b\"}"),
        ("scripts/scripts.lst", "gone.int"),
    ]);
    let check = |flags: &[&str]| project.run(&[&["check", "--format", "json"], flags].concat());
    assert_eq!(check(DENY).expect(1).problems(), ["missing-script scripts/scripts.lst:1"]);
    check(&["--write-baseline", "--deny", "warnings"]).expect(0);
    let text = project.text("known.toml");
    let expected = r#"version = 1

[build]
"a.msg" = [
  { code = "duplicate-message", text = "{1}{}{\"b\"}", message = "duplicate message 1; the game uses this one" },
]
"town/b.ssl" = [
  { code = "no-effect", text = "1;", message = "`1` does nothing as a statement" },
  { code = "no-effect", text = "1;", message = "`1` does nothing as a statement" },
  { code = "no-effect", text = "2;", message = "`2` does nothing as a statement" },
]

[check]
"scripts/scripts.lst" = [
  { code = "missing-script", text = "gone.int", message = "gone.int is listed, but is in no layer" },
]
"#;
    assert!(text.ends_with(expected), "{text}");
    project.build(&["--write-baseline"]).expect(0);
    assert_eq!(project.text("known.toml"), text);

    project.write("known.toml", format!("\u{FEFF}{}", text.replace('\n', "\r\n")));
    assert_eq!([project.build(DENY).expect(0).problems(), check(DENY).expect(0).problems()], [NONE; 2]);
    assert_eq!(project.build(&["--no-baseline"]).problems().len(), 4);
    assert!(project.run(&["build"]).stderr.contains("the baseline hides 4 warnings"));
    let summary = vaultbake::Build::new().config(project.path("config.toml")).run().unwrap();
    assert!(summary.problems.is_empty());
}

#[test]
fn moved_lines_stay_accepted_and_only_the_new_warning_is_denied() {
    let project = accepted(&[("a.ssl", &script("1;\n2;"))]);
    project.write("a.ssl", script("\n\n\t2; // moved\n\n   1;").replace('\n', "\r\n"));
    assert_eq!(project.build(DENY).expect(0).problems(), NONE);
    project.write("a.ssl", script("3;\n2;\n1;\n1;"));
    assert_eq!(project.build(DENY).expect(1).problems(), ["no-effect a.ssl:2", "no-effect a.ssl:5"]);
}

#[test]
fn a_stale_entry_is_told_at_its_line_and_fails_nothing_unless_its_code_is_denied() {
    let project = accepted(&[("a.ssl", &script("1;\n1;\n2;"))]);
    project.write("a.ssl", script("1;\n2;"));
    assert_eq!(project.build(DENY).expect(0).problems(), ["stale-baseline known.toml:8"]);
    // These runs cannot know that the warning is gone.
    assert_eq!(project.build(&["--only", "text"]).problems(), NONE);
    assert_eq!(project.run(&["check", "--format", "json"]).problems(), NONE);

    project.write("config.toml", "[diagnostics]\nbaseline = 'known.toml'\ndeny = ['stale-baseline']");
    project.build(&[]).expect(1);
    project.build(&["--write-baseline"]).expect(0);
    assert_eq!(project.text("known.toml").matches("no-effect").count(), 2);
}

#[test]
fn a_broken_script_keeps_its_entries_and_its_error_is_never_accepted() {
    let project = accepted(&[("a.ssl", &script("1;"))]);
    let text = project.text("known.toml");
    project.write("a.ssl", "#error broken");
    assert_eq!(project.build(&["--write-baseline"]).expect(1).problems(), ["directive a.ssl:1"]);
    assert_eq!(project.text("known.toml"), text);
}

#[test]
fn a_flag_names_the_file_too() {
    let project = Project::with(&[("mod/a.ssl", &script("1;"))]);
    assert!(project.build(&["mod", "--write-baseline"]).expect(2).stdout.contains("has no name"));
    project.build(&["mod", "--write-baseline", "old.toml"]).expect(0);
    assert_eq!(project.build(&["mod", "--baseline", "old.toml"]).problems(), NONE);
    assert_eq!(project.build(&["mod"]).problems().len(), 1);
    project.build(&["mod", "--write-baseline", "old.toml", "--only", "text"]).expect(2);
    project.run(&["watch", "mod", "--write-baseline", "old.toml"]).expect(2);
}

#[test]
fn a_file_that_is_no_baseline_is_refused_and_left_alone() {
    let project = Project::with(&[("a.ssl", &script("1;"))]);
    assert!(project.build(&["--baseline", "b.toml"]).expect(2).stdout.contains("cannot read the baseline"));
    for (text, line, problem) in [
        ("version = 2\n[lsp]", 1, "it has version 2"),
        ("version = 1\n<<<<<<< ours", 2, "not a baseline"),
        ("version = 1\n[build]\na = [{ code = 'no-effect' }]", 3, "message"),
        ("layers = ['data']", 1, "layers"),
    ] {
        project.write("b.toml", text);
        for flag in ["--baseline", "--write-baseline"] {
            let error = project.build(&[flag, "b.toml"]).expect(2).events("diagnostic").remove(0);
            assert!(error["line"] == line && error["message"].as_str().unwrap().contains(problem), "{error}");
        }
        assert_eq!(project.text("b.toml"), text);
    }
}
