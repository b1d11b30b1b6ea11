//! `compile` takes the place of sslc in a build script or an editor.

use crate::common::{BINARY, Project, Run};
use std::process::Command;

const GOOD: &str = "procedure start begin display_msg(\"a\"); end\n";

#[test]
fn outputs_go_where_sslc_puts_them() {
    let project = Project::with(&[("a.ssl", GOOD), ("b.SSL", GOOD), ("deep/er/c.ssl", GOOD), ("deep/d.ssl", GOOD)]);
    project.run(&["compile", "-l", "-q", "-O2", "a.ssl", "b.SSL", "-o", "other.int"]).expect(0);
    project.run(&["compile", "deep", "-o", "flat"]).expect(0);
    project.run(&["compile", "DEEP\\*.ssl"]).expect(0);
    for output in ["a.int", "other.int", "flat/c.int", "flat/d.int", "deep/d.int"] {
        assert!(project.path(output).is_file(), "{output}");
    }
    assert!(!project.path("b.int").exists() && !project.path("deep/er/c.int").exists());
}

#[test]
fn one_bad_file_never_stops_the_batch() {
    let project = Project::from_case("ssl");
    project.write("redeclared_global.int", "old");
    let run = project.run(&["compile", "--format", "json", "redeclared_global.ssl", "gone.ssl", "only_comment.ssl"]);
    assert_eq!(
        run.expect(1).problems(),
        ["redefinition redeclared_global.ssl:2", "unreadable gone.ssl", "no-start only_comment.ssl"]
    );
    assert_eq!(project.read("only_comment.int").len(), 118);
    assert!(!project.path("redeclared_global.int").exists());
}

#[test]
fn under_sslcs_name_or_flags_errors_are_one_line_each() {
    let project = Project::with(&[("a.ssl", "procedure start begin\n  x := 1;\nend\n")]);
    let stand_in = project.path(&format!("compile{}", std::env::consts::EXE_SUFFIX));
    // A link is used where there can be one, because running a file just written can fail while other tests fork.
    #[cfg(unix)]
    std::os::unix::fs::symlink(BINARY, &stand_in).unwrap();
    #[cfg(not(unix))]
    std::fs::copy(BINARY, &stand_in).unwrap();
    let renamed: Run = Command::new(stand_in).arg("a.ssl").current_dir(project.path("")).output().unwrap().into();
    for run in [renamed, project.run(&["-q", "-l", "a.ssl"])] {
        assert_eq!(run.expect(1).lines()[0], "[Error] <a.ssl>:2:3: `x` is undefined");
    }
}

#[test]
fn macros_and_include_folders_come_from_flags() {
    let source = "#include \"fare.h\"\nprocedure start begin display_msg(\"\" + FARE + ON + TIP); end";
    let project = Project::with(&[("a.ssl", source), ("lib/fare.h", "#define FARE 7")]);
    project.run(&["compile", "-p", "-mON", "-mTIP=\"x\"", "-Ilib", "a.ssl"]).expect(0);
    assert_eq!(project.run(&["run", "a.int"]).lines(), ["71x"]);

    project.run(&["compile", "-P", "-mON", "-mTIP=\"x\"", "-Ilib", "a.ssl"]).expect(0);
    project.run(&["compile", "a.preprocessed.ssl", "-o", "again.int"]).expect(0);
    assert_eq!(project.read("again.int"), project.read("a.int"));
}

#[test]
fn level_three_is_level_two_with_a_note() {
    let project = Project::with(&[("a.ssl", "procedure start begin display_msg(1 + 2); end")]);
    let compiled = |level| (project.run(&["compile", level, "a.ssl"]).expect(0).stderr, project.read("a.int"));
    let ((note, three), (silence, two), (_, one)) = (compiled("-O3"), compiled("-O2"), compiled("-O1"));
    assert!(note.contains("taken as -O2") && silence.is_empty());
    assert!(three == two && two != one);
}

#[test]
fn a_source_is_never_written_over() {
    let project = Project::with(&[("a.ssl", GOOD), ("x/b.ssl", GOOD), ("y/B.ssl", GOOD)]);
    project.run(&["compile", "a.ssl", "-o", "./a.ssl"]).expect(1);
    assert_eq!(project.text("a.ssl"), GOOD);
    assert!(project.run(&["compile", ".", "-o", "flat"]).expect(1).stderr.contains("would both become"));
    project.run(&["compile"]).expect(2);
}
