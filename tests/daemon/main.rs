//! Incremental builds, `watch`, its server, and what a crash leaves behind.

#[path = "../common/mod.rs"]
mod common;

mod crashes;
mod healing;
mod incremental;
mod model;
mod server;
mod watch;

use common::Project;
use serde_json::Value;

fn script(shown: &str) -> String {
    format!("procedure start begin display_msg({shown}); end\n")
}

/// The manifest of a build from nothing, or `None` if some input fails.
fn clean_manifest(project: &Project) -> Option<Vec<u8>> {
    let scratch = Project::new();
    let run = project.build(&["--out", scratch.path("").to_str().unwrap()]);
    (run.status == 0).then(|| scratch.read("manifest.json"))
}

/// The first file that the manifest names and that is missing, or does not match its hash.
fn broken_output(project: &Project) -> Option<String> {
    let assets = project.assets();
    let entries = assets.as_object().unwrap().values();
    let files = entries.flat_map(|entry| [&entry["file"]].into_iter().chain(entry["assets"].as_array().unwrap()));
    files.filter_map(Value::as_str).map(str::to_owned).find(|file| {
        let bytes = std::fs::read(project.path("out").join(file));
        !bytes.is_ok_and(|bytes| file.rsplit('.').nth(1) == Some(&blake3::hash(&bytes).to_hex()[..16]))
    })
}

/// The text of a script's module.
fn module(project: &Project, key: &str) -> String {
    project.assets()[key]["file"].as_str().map(|file| project.text(&format!("out/{file}"))).unwrap_or_default()
}

/// Returns how many rounds a seeded test makes, which is `usual` unless `variable` is set.
fn rounds(variable: &str, usual: usize) -> usize {
    std::env::var(variable).map_or(usual, |rounds| rounds.parse().unwrap())
}
