//! Reactions, Sock Monkey and command blocks, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod blocks;
mod ini;
mod loom;
mod originals;
mod project;
mod sock_monkey;
mod zeta;

use common::{Project, Run};
use serde_json::Value;

/// A project whose one layer is `mod/`.
fn project(config: &str, files: &[(&str, &str)]) -> Project {
    let project = Project::with(&[("config.toml", &format!("layers = [\"mod\"]\n{config}"))]);
    files.iter().for_each(|(path, text)| project.write(&format!("mod/{path}"), text));
    project
}

/// The file with this extension among a key's `assets`.
fn baked(project: &Project, key: &str, extension: &str) -> Vec<u8> {
    let assets = project.assets();
    let mut paths = assets[key]["assets"].as_array().into_iter().flatten().filter_map(Value::as_str);
    project.read(&format!(
        "out/{}",
        paths.find(|path| path.ends_with(extension)).unwrap_or_else(|| panic!("{key}: {assets}"))
    ))
}

/// Lists each diagnostic as `code line:column`.
fn places(run: &Run) -> Vec<String> {
    let place = |event: &Value| format!("{} {}:{}", event["code"].as_str().unwrap(), event["line"], event["column"]);
    run.events("diagnostic").iter().map(place).collect()
}

/// Builds each text as a file of its own, and expects it to have just the diagnostics given, as `code line:column`.
#[track_caller]
fn expect_diagnostics(config: &str, extension: &str, cases: &[(&str, &str)]) {
    let project = project(config, &[]);
    let name = |index: usize| format!("case{index}.{extension}");
    cases.iter().enumerate().for_each(|(index, (text, _))| project.write(&format!("mod/{}", name(index)), text));
    let run = project.build(&[]);
    let all: Vec<_> = run.events("diagnostic").into_iter().zip(places(&run)).collect();
    for (index, (text, expected)) in cases.iter().enumerate() {
        let own: Vec<_> = all.iter().filter(|(event, _)| event["file"] == name(index)).collect();
        let found: Vec<_> = own.iter().map(|(_, place)| place.as_str()).collect();
        assert_eq!(found.join(", "), *expected, "{text}\n{own:#?}");
    }
}
