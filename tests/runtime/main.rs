//! `run`, `needs`, `check`, `refs`, `explore`, `test`, and scripts written in JavaScript.

#[path = "../common/mod.rs"]
mod common;

mod check_data;
mod check_logic;
mod check_numbers;
mod check_scripts;
mod check_texts;
mod check_world;
mod explore;
mod explore_findings;
mod needs;
mod plain;
mod playthroughs;
mod refs;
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

/// Adds a map whose own script is on this line of `scripts.lst`, and which has no other.
fn add_map(project: &Project, name: &str, script: i32) {
    let mut map =
        vaultbake_schemas::map::Map::from_bytes(&Project::from_case("map").read("maps/padded.map"), &mut |_| None)
            .unwrap()
            .0;
    map.objects.elevations.iter_mut().for_each(|elevation| elevation.objects.clear());
    map.layout.scripts = Default::default();
    map.layout.header.script_number = script;
    map.layout.header.name.fill(0);
    map.layout.header.name[..name.len() + 4].copy_from_slice(format!("{name}.MAP").as_bytes());
    project.write(&format!("maps/{name}.map"), map.to_bytes().unwrap());
}
