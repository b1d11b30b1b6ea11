//! What holds for any pair of edits to a map. The edits are random, from fixed seeds.

use crate::common::corpus;
use crate::{camp, conflicts, decoded, encoded, merge_as, objects};
use fastrand::Rng;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use vaultbake_editable::Format;
use vaultbake_merge::{MergeSide, Merged, MergedKind};
use vaultbake_test_needs::needs;

/// Each side may touch only the objects and squares whose positions have its parity, unless this is None.
#[derive(Clone, Copy)]
struct Edits {
    seed: u64,
    parity: Option<usize>,
}

impl Edits {
    /// Objects that go get the pid null first, so that positions hold for the other side's edits.
    fn apply(self, map: &mut Value, base: &Value) {
        let (mut rng, originals) = (Rng::with_seed(self.seed), base["elevations"][0]["objects"].as_array().unwrap());
        // Nothing tells which of several like objects on a hex was meant.
        let is_alone = |one: &Value| {
            originals.iter().filter(|other| (&other["pid"], &other["tile"]) == (&one["pid"], &one["tile"])).count() == 1
        };
        let mut touched = BTreeSet::new();
        for step in 0..12 {
            let mut own = |length: usize| {
                self.parity.map_or(rng.usize(..length.min(6)), |parity| rng.usize(..length / 2) * 2 + parity)
            };
            let (at, square, hex) = (own(originals.len()), own(10_000), own(200));
            let choice = rng.u8(..8);
            if choice < 4 && !(is_alone(&originals[at]) && touched.insert(at)) {
                continue;
            }
            match choice {
                0 => objects(map)[at]["tile"] = (hex + 200 * step).into(),
                1 => objects(map)[at]["rotation"] = rng.u8(..6).into(),
                2 => objects(map)[at]["light_radius"] = rng.u8(1..9).into(),
                3 => objects(map)[at]["pid"] = Value::Null,
                4 => map["elevations"][0]["floor"][square] = rng.u16(2..4096).into(),
                5 => {
                    let spatial = json!({ "type": "spatial", "script_index": rng.u8(..), "tile": hex + 200 * step, "elevation": 0, "radius": 2 });
                    map["scripts"].as_array_mut().unwrap().push(spatial);
                }
                _ => {
                    let item = json!({ "pid": 0xFF01, "fid": 1, "tile": -1, "script": rng.u8(..) });
                    let chest = json!({ "pid": 0xFF01, "fid": 1, "tile": hex + 200 * step, "script": rng.u8(..), "inventory": [item] });
                    objects(map).push(chest);
                }
            }
        }
    }
}

fn with_contents(objects: &Value) -> Vec<&Value> {
    objects
        .as_array()
        .into_iter()
        .flatten()
        .flat_map(|object| [object].into_iter().chain(with_contents(&object["inventory"])))
        .collect()
}

fn every_object(map: &Value) -> Vec<&Value> {
    (0..3).flat_map(|elevation| with_contents(&map["elevations"][elevation]["objects"])).collect()
}

fn edited(base: &Value, edits: &[Edits]) -> Vec<u8> {
    let mut map = base.clone();
    edits.iter().for_each(|edits| edits.apply(&mut map, base));
    let gone: Value = objects(&mut map).extract_if(.., |object| object["pid"].is_null()).collect();
    let sids =
        Vec::from_iter(with_contents(&gone).into_iter().map(|object| &object["sid"]).filter(|sid| !sid.is_null()));
    map["scripts"].as_array_mut().unwrap().retain(|script| !sids.contains(&&script["sid"]));
    encoded(Format::Map, &map)
}

fn merge(versions: [&[u8]; 3]) -> Merged {
    merge_as(MergedKind::Binary(Format::Map), versions, MergeSide::Ours)
}

/// All that the game would tell from another map, without ids, sids and order. It fails on a sid that is amiss.
fn meaning(bytes: &[u8]) -> Vec<String> {
    let map = decoded(Format::Map, bytes);
    let records = map["scripts"].as_array().unwrap();
    let mut scripts = BTreeMap::from_iter(records.iter().map(|script| (script["sid"].as_i64(), script)));
    assert_eq!(scripts.len(), records.len(), "two scripts have one sid");
    let mut lines = Vec::new();
    for object in every_object(&map) {
        let script =
            object["sid"].as_i64().map(|sid| scripts.remove(&Some(sid)).expect("a sid leads to no script of its own"));
        let fields =
            ["pid", "tile", "rotation", "light_radius", "flags", "data", "quantity"].map(|field| &object[field]);
        let carried = Vec::from_iter(with_contents(&object["inventory"]).into_iter().map(|item| &item["script_index"]));
        lines.push(format!("{fields:?} {:?} {carried:?}", script.map(|script| &script["script_index"])));
    }
    lines.extend(
        scripts.values().map(|script| format!("{:?}", ["type", "script_index", "tile"].map(|field| &script[field]))),
    );
    lines.push(map["elevations"][0]["floor"].to_string());
    lines.sort();
    lines
}

fn check_seed(base: &Value, seed: u64) {
    let old = edited(base, &[]);
    let apart = [0, 1].map(|side| Edits { seed: 2 * seed + side as u64, parity: Some(side) });
    let [one, other] = apart.map(|edits| edited(base, &[edits]));
    assert!(merge([&old, &one, &old]).bytes == one && merge([&old, &old, &one]).bytes == one, "seed {seed}");
    let wanted = meaning(&edited(base, &apart));
    for merged in [merge([&old, &one, &other]), merge([&old, &other, &one])] {
        assert_eq!(conflicts(&merged), [""; 0], "seed {seed}");
        assert!(meaning(&merged.bytes) == wanted, "seed {seed}");
    }
    // The same holds past the short cut for a side whose bytes are the ancestor's.
    let darker = edited(&crate::changed(base, |map| map["darkness"] = 77.into()), &[]);
    let both = edited(&crate::changed(base, |map| map["darkness"] = 77.into()), &apart[..1]);
    assert!(merge([&old, &one, &darker]).bytes == both, "seed {seed}");

    let [one, other] = apart.map(|edits| edited(base, &[Edits { parity: None, ..edits }]));
    let (there, back) = (merge([&old, &one, &other]), merge([&old, &other, &one]));
    assert_eq!(there.conflicts.len(), back.conflicts.len(), "seed {seed}");
    let theirs_chosen = merge_as(MergedKind::Binary(Format::Map), [&old, &other, &one], MergeSide::Theirs);
    assert!(meaning(&there.bytes) == meaning(&theirs_chosen.bytes), "seed {seed}");
}

#[test]
fn edits_that_are_apart_all_survive_in_either_order_and_no_sid_is_amiss() {
    let base = camp();
    (0..std::env::var("VAULTBAKE_SEEDS").map_or(6, |count| count.parse().unwrap()))
        .for_each(|seed| check_seed(&base, seed));
}

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn the_same_holds_for_a_real_map() {
    check_seed(&decoded(Format::Map, &std::fs::read(corpus().join("upu/data/maps/artemple.map")).unwrap()), 1);
}
