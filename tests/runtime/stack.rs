//! No command depends on the main thread's stack, of which Windows gives 1 MB.

use crate::common::{BINARY, Project, Run};
use std::process::Command;

#[test]
fn a_lone_deeply_nested_script_needs_no_large_main_stack() {
    let script = format!("procedure start begin {}display_msg(1); end", "if global_var(0) then ".repeat(450));
    let project = Project::with(&[("a.ssl", &script)]);
    let commands = [
        "compile a.ssl -o b.int",
        "build",
        "check",
        "needs",
        "run a.ssl",
        "decompile b.int",
        "inspect b.int",
        "diff b.int b.int",
    ];
    for command in commands {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("ulimit -s 256 && exec \"$0\" {command}"), BINARY]).current_dir(project.path(""));
        Run::from(shell.output().unwrap()).expect(0);
    }
}
