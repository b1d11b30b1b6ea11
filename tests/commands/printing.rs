//! A mod's text is shown, and never obeyed by a terminal or a CI runner.

use crate::common::{Project, Run};
use crate::script;

/// Sets a terminal's title, clears its screen, and gives GitHub a command in each of its two spellings.
const TRICKS: &str = "\x1b]0;X\x07\u{9b}2J\x7f\x08##[error]MARK";

fn project() -> Project {
    let config = "layers = ['data']\n[scripts]\nencoding = 'utf-8'\n[encodings]\nenglish = 'utf-8'";
    let source = format!("#warning {TRICKS}\n{}", script(&format!("{TRICKS}\\n  ::error::X\\r::warning::X")));
    let project = Project::with(&[("config.toml", config), ("data/scripts/a.ssl", &source)]);
    project.write("data/text/english/a.msg", format!("{{1}}{{}}{{{TRICKS}}}"));
    project.write("a.config", format!("[A]\nX = \"{TRICKS}\"\n"));
    project.write("b.ssl", script("b"));
    project.run(&["compile", "data/scripts/a.ssl", "-o", "a.int", "b.ssl"]).expect(0);
    project
}

#[track_caller]
fn assert_inert(run: &Run) {
    let text = format!("{}{}", run.stdout, run.stderr);
    assert!(text.contains("MARK"), "the text is not shown: {run:?}");
    assert!(!text.contains(|letter: char| letter.is_control() && !"\n\t".contains(letter)), "{run:?}");
    // These annotations are our own.
    for line in text.lines().filter(|line| !line.starts_with("::warning file=") && !line.starts_with("::error file=")) {
        assert!(!line.trim_start().starts_with("::") && !line.contains("##["), "{run:?}");
    }
}

#[test]
fn no_command_passes_on_control_characters() {
    let project = project();
    for format in ["human", "json", "github", "sslc"] {
        for command in [&["build"][..], &["compile", "data/scripts/a.ssl", "-o", "a.int"]] {
            assert_inert(&project.run(&[command, &["--format", format]].concat()));
        }
    }
    let flag = format!("--{TRICKS}");
    let commands: [&[&str]; 12] = [
        &["run", "a.int"],
        &["run", "data/scripts/a.ssl", "--trace"],
        &["decompile", "a.int"],
        &["decompile", "a.int", "--asm"],
        &["diff", "a.int", "b.int"],
        &["inspect", "data/text/english/a.msg"],
        &["inspect", "data/text/english/a.msg", "--format", "json"],
        &["inspect", "a.config"],
        &["inspect", "a.config", "--format", "json"],
        &["inspect", "a.int", TRICKS],
        &["compile", &flag, "b.ssl"],
        &["explain", &format!("{TRICKS}.x"), "--config", TRICKS],
    ];
    commands.iter().for_each(|arguments| assert_inert(&project.run(arguments)));
}

/// Windows allows no such name.
#[cfg(unix)]
#[test]
fn nor_those_in_a_files_name() {
    let (project, name) = (Project::new(), format!("{TRICKS}\n::error::X"));
    let (broken, bytecode) = (format!("data/scripts/{name}.ssl"), format!("data/{name}.int"));
    project.write(&broken, "procedure");
    project.write(&bytecode, "damaged");
    project.write(&format!("{name}/scripts/b.ssl"), script("b"));
    for format in ["human", "json", "github", "sslc"] {
        for command in ["build", "check", "compile"] {
            assert_inert(&project.run(&[command, "data", "--format", format]));
        }
    }
    let commands: [&[&str]; 7] = [
        &["needs", "data"],
        &["run", &broken],
        &["decompile", "data", "-o", "ssl"],
        &["names", "-s", &bytecode, "list"],
        &["pack", "data", "-o", "mod.dat"],
        &["unpack", &bytecode, "-o", "files"],
        &["init", &name],
    ];
    commands.iter().for_each(|arguments| assert_inert(&project.run(arguments)));
}

#[test]
fn json_keeps_its_value() {
    let run = project().run(&["inspect", "data/text/english/a.msg", "--format", "json"]).expect(0);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap()["entries"][0]["text"], TRICKS);
}

#[test]
fn run_keeps_a_scripts_lines_and_tabs() {
    let project = Project::with(&[("a.ssl", &script("::: one\\n\\ttwo::three"))]);
    assert_eq!(project.run(&["run", "a.ssl"]).expect(0).stdout, "::: one\n\ttwo::three\n");
}

#[test]
fn a_source_that_goes_to_a_file_keeps_its_bytes() {
    let project = project();
    assert!(project.run(&["decompile", "a.int"]).expect(0).stderr.contains("-o FILE"));
    let file = std::fs::File::create(project.path("redirected.ssl")).unwrap();
    assert!(project.command(&["decompile", "a.int"]).stdout(file).status().unwrap().success());
    project.run(&["decompile", "a.int", "-o", "named.ssl"]).expect(0);
    for name in ["redirected", "named"] {
        project.run(&["compile", &format!("{name}.ssl")]).expect(0);
        assert_eq!(project.read(&format!("{name}.int")), project.read("a.int"));
    }
}

#[test]
fn what_github_would_not_show_is_listed_in_the_log() {
    let log_of = |errors: usize, warnings: usize| {
        let project = Project::new();
        (10..10 + errors).for_each(|n| project.write(&format!("e{n}.ssl"), "procedure start begin x := 1; end"));
        (10..10 + warnings).for_each(|n| project.write(&format!("w{n}.ssl"), format!("#warning w\n{}", script("a"))));
        let run = project.run(&["build", "--format", "github"]).expect(1);
        let (annotations, mut log): (Vec<_>, Vec<_>) =
            run.stdout.lines().map(String::from).partition(|line| line.starts_with("::"));
        assert_eq!(annotations.len(), errors + warnings);
        assert!(log.pop().unwrap().contains("failed"));
        log
    };
    assert_eq!(log_of(10, 10), [""; 0]);
    insta::assert_snapshot!(log_of(11, 12).join("\n"), @"
    1 more error that GitHub does not show as annotations:
      undefined-name (1)
        e20.ssl:1:23: `x` is undefined
    2 more warnings that GitHub does not show as annotations:
      directive-warning (2)
        w20.ssl:1:2: #warning w
        w21.ssl:1:2: #warning w
    ");
}
