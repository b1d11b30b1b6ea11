//! Adding to a mod, drawing it and merging it: `new`, names in JSON, `render` and `merge`.

#[path = "../common/mod.rs"]
mod common;

mod adding;
mod git;
mod merge_maps;
mod merge_properties;
mod merge_texts;
mod names;
mod pictures;

use common::{Project, repository};
use serde_json::Value;
use vaultbake_editable::{self as editable, Format};
use vaultbake_merge::{MergeSide, Merged, MergedKind, Merger};

const CAMP: &str = "sample/maps/camp.map";
const KEEPER: i64 = 0x0100_0002;
const BARREL: i64 = 0x0200_0003;

fn decoded(format: Format, bytes: &[u8]) -> Value {
    serde_json::from_str(&editable::decode(format, "test", bytes).unwrap()).unwrap()
}

fn encoded(format: Format, json: &Value) -> Vec<u8> {
    editable::encode(format, "test", json.to_string().as_bytes()).unwrap()
}

fn camp() -> Value {
    decoded(Format::Map, &std::fs::read(repository(CAMP)).unwrap())
}

fn changed(json: &Value, change: impl FnOnce(&mut Value)) -> Value {
    let mut copy = json.clone();
    change(&mut copy);
    copy
}

fn objects(map: &mut Value) -> &mut Vec<Value> {
    map["elevations"][0]["objects"].as_array_mut().unwrap()
}

fn object(map: &mut Value, pid: i64) -> &mut Value {
    objects(map).iter_mut().find(|object| object["pid"] == pid).unwrap()
}

fn merge_as(kind: MergedKind, versions: [&[u8]; 3], winner: MergeSide) -> Merged {
    Merger { kind, choose: &|_| winner, name_of: &|_| None }.merge(versions).unwrap()
}

fn conflicts(merged: &Merged) -> Vec<String> {
    merged.conflicts.iter().map(ToString::to_string).collect()
}

/// What `check` says, as the code and the message of each finding.
fn findings(project: &Project) -> Vec<String> {
    let events = project.run(&["check", "--format", "json"]).events("diagnostic");
    events.iter().map(|event| format!("{} {}", event["code"].as_str().unwrap(), event["message"])).collect()
}
