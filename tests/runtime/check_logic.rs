//! Tests how `check` shows the mistakes in a script's logic. The rules have their own tests, beside the linter.

use crate::common::Project;

fn problems(project: &Project, command: &str) -> Vec<String> {
    project.run(&[command, ".", "--format", "json"]).expect(0).problems()
}

fn with_guard(test: &str) -> Project {
    let script =
        "#include \"guard.h\"\nvariable boss;\nprocedure start begin\nGUARD(boss) add_timer_event(boss, 10, 1);\nend";
    Project::with(&[("gl_mill.ssl", script), ("guard.h", &format!("#define GUARD(x) if {test} then\n"))])
}

#[test]
fn check_shows_them_and_build_does_not() {
    let project = with_guard("x != 0 or x != -1");
    assert_eq!(problems(&project, "check"), ["constant-condition gl_mill.ssl:4"]);
    assert_eq!(problems(&project, "build"), [""; 0]);
    assert_eq!(problems(&project, "check"), ["constant-condition gl_mill.ssl:4"]);
}

#[test]
fn a_cached_finding_follows_an_edit_of_its_header() {
    let project = with_guard("x != 0 or x != -1");
    problems(&project, "build");
    project.write("guard.h", "// The macro moves down.\n#define GUARD(x) if x != 0 or x != -1 then\n");
    let found = project.run(&["check", ".", "--format", "json"]).expect(0).events("diagnostic");
    assert_eq!(found[0]["notes"][0], "expanded from macro `GUARD`, at guard.h:2:18");
    project.write("guard.h", "#define GUARD(x) if x != 0 and x != -1 then\n");
    assert_eq!(problems(&project, "check"), [""; 0]);
}

#[test]
fn only_procedures_that_can_run_are_read() {
    let roll = "procedure roll begin return is_critical(do_check(dude_obj, 1, 0)); end\n";
    let project = Project::with(&[("gl_mill.ssl", &format!("procedure start begin end\n{roll}"))]);
    assert_eq!(problems(&project, "check"), [""; 0]);
    project.write("gl_mill.ssl", format!("{roll}procedure start begin call roll; end"));
    assert_eq!(problems(&project, "check"), ["impossible-result gl_mill.ssl:1"]);
}
