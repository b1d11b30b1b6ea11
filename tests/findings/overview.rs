//! What people are shown of many findings.

use crate::common::Project;
use crate::{idle_statements, script};

/// Has 30 different `no-effect`, 12 equal `duplicate-message` and, in the last file of all, one `odd-list`.
fn noisy() -> Project {
    let project = Project::with(&[("a.ssl", &script(&idle_statements(15))), ("scripts/scripts.lst", "a.int\nb.INT")]);
    project.write("b.ssl", script(&idle_statements(30).replace(&idle_statements(15), "")));
    (0..12).for_each(|number| project.write(&format!("m{number:02}.msg"), "{1}{}{a}\n{1}{}{b}"));
    project
}

fn titles(printed: &str) -> Vec<&str> {
    printed
        .lines()
        .filter_map(|line| Some(line.strip_prefix("warning[").or(line.strip_prefix("error["))?.split_once(']')?.0))
        .collect()
}

#[test]
fn the_worst_comes_first_and_repeats_are_folded() {
    let project = noisy();
    let run = project.run(&["build"]).expect(0);
    assert_eq!(titles(&run.stderr), ["odd-list", "duplicate-message", "no-effect"], "{}", run.stderr);
    for line in [
        "11 more duplicate-message (--show duplicate-message):",
        "  m01.msg:2:1 and 10 more places: duplicate message 1; the game uses this one",
        "  a.ssl:3:1: `1` does nothing as a statement",
        "  and 24 more in 2 files",
    ] {
        assert!(run.stderr.lines().any(|printed| printed == line), "{line}\n{}", run.stderr);
    }
    assert!(run.stdout.contains("43 warnings"));
    assert_eq!(project.build(&[]).problems().len(), 43);
    let annotations = project.run(&["build", "--format", "github"]).stdout;
    assert!(annotations.lines().next().unwrap().contains("title=odd-list"));

    project.write("z.ssl", "#error broken");
    project.write("config.toml", "[diagnostics]\ndeny = ['duplicate-message']");
    let stderr = project.run(&["build"]).expect(1).stderr;
    assert_eq!(titles(&stderr), [&["directive"][..], &["duplicate-message"; 12], &["odd-list", "no-effect"]].concat());
}

#[test]
fn show_unfolds_everything_or_some_codes() {
    let project = noisy();
    assert_eq!(titles(&project.run(&["build", "--show", "all"]).stderr).len(), 43);
    project.write("config.toml", "[diagnostics]\nallow = ['duplicate-message']");
    let stderr = project.run(&["build", "--show", "duplicate-message"]).stderr;
    assert_eq!(titles(&stderr), ["duplicate-message"; 12]);
    assert!(stderr.contains("    30 no-effect  a.ssl:2:1, ..."), "{stderr}");
    assert!(project.run(&["build", "--show", "no-efect"]).expect(2).stderr.contains("did you mean `no-effect`?"));
}
