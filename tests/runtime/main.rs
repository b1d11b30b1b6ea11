//! `run`, `needs`, `check`, and scripts written in JavaScript.

#[path = "../common/mod.rs"]
mod common;

mod check_data;
mod check_logic;
mod check_scripts;
mod needs;
mod plain;
mod run;
mod sfall;
#[cfg(unix)]
mod stack;

use common::Project;

/// What `check` says, each as `code file:line: message`.
#[track_caller]
fn findings(project: &Project, arguments: &[&str]) -> Vec<String> {
    let run = project.run(&[&["check", "--format", "json"], arguments].concat()).expect(0);
    let with_message = |event| format!("{}: {}", common::describe(event), event["message"].as_str().unwrap());
    run.events("diagnostic").iter().map(with_message).collect()
}
