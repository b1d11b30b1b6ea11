//! Compares two maps in their published shape, which has none of the editor's leftovers.

mod marks;
mod objects;

pub use marks::marks;

use super::fields::{self, without};
use objects::{Namer, Thing};
use serde_json::Value;
use std::collections::BTreeMap;

/// More changed squares than this in one floor or roof are counted, not listed.
const SQUARES_LISTED: usize = 20;

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// `namer` gives the name of the prototype with a key.
pub fn changes(old: &Value, new: &Value, namer: Namer) -> Vec<String> {
    let header = |map: &Value| without(map, &["elevations", "scripts", "tile_art", "script"]);
    let mut lines = fields::changes("", &header(old), &header(new));
    for (index, (old, new)) in items(&old["elevations"]).iter().zip(items(&new["elevations"])).enumerate() {
        let changes = match (old["floor"].is_null(), new["floor"].is_null()) {
            (true, false) => vec!["floor and roof added".into()],
            (false, true) => vec!["floor and roof removed".into()],
            _ => [square_changes("floor", old, new), square_changes("roof", old, new)].concat(),
        };
        lines.extend(changes.into_iter().map(|change| format!("elevation {index}: {change}")));
    }
    lines.extend(objects::changes(&things(old), &things(new), namer));
    lines
}

fn square_changes(half: &str, old: &Value, new: &Value) -> Vec<String> {
    let pairs = items(&old[half]).iter().zip(items(&new[half])).enumerate();
    let changed: Vec<_> = pairs.filter(|(_, (old, new))| old != new).collect();
    let mut lines = if changed.len() <= SQUARES_LISTED {
        let line = |(square, (old, new)): &(usize, (&Value, &Value))| {
            format!("{half} square {square} changed from tile {old} to {new}")
        };
        changed.iter().map(line).collect()
    } else {
        let span = |part: fn(usize) -> usize| {
            let parts = || changed.iter().map(|(square, _)| part(*square));
            format!("{} to {}", parts().min().unwrap_or(0), parts().max().unwrap_or(0))
        };
        let (rows, columns) = (span(|square| square / 100), span(|square| square % 100));
        vec![format!("{} {half} squares changed, in rows {rows} and columns {columns}", changed.len())]
    };
    let flags = |elevation: &Value| without(&elevation[format!("{half}_flags")], &[]);
    lines.extend(fields::changes(&format!("{half}_flags"), &flags(old), &flags(new)));
    lines
}

/// Returns the map's objects, and the scripts that belong to no object.
fn things(map: &Value) -> Vec<Thing> {
    let mut scripts = BTreeMap::new();
    for script in items(&map["scripts"]) {
        scripts.entry(script["sid"].as_i64()).or_insert((script, false));
    }
    let mut things = Vec::new();
    for (index, elevation) in items(&map["elevations"]).iter().enumerate() {
        things.extend(
            items(&elevation["objects"]).iter().map(|object| object_thing(object, Some(index as u64), &mut scripts)),
        );
    }
    let loose = scripts.into_values().filter(|(_, is_owned)| !is_owned).map(|(script, _)| Thing {
        noun: format!("{} script", script["type"].as_str().unwrap_or_default()),
        identity: format!("script_index {}", script["script_index"]),
        id: script["sid"].as_i64(),
        key: script["script"].as_str().map(str::to_owned),
        place: script["elevation"].as_u64().zip(script["tile"].as_i64()),
        fields: without(script, &["sid", "type", "script", "script_index", "tile", "elevation"]),
        inventory: Vec::new(),
    });
    things.extend(loose);
    things
}

/// Marks the scripts that the object and its inventory own.
fn object_thing(object: &Value, elevation: Option<u64>, scripts: &mut BTreeMap<Option<i64>, (&Value, bool)>) -> Thing {
    // Ids are only handles, and the keys follow from numbers that are compared.
    const NO_MEANING: [&str; 8] = ["id", "sid", "type", "subtype", "possible_subtypes", "proto", "art", "script"];
    let mut fields = without(object, &[&NO_MEANING[..], &["pid", "tile", "inventory"]].concat());
    for name in ["data_flags", "light_radius", "light_intensity"] {
        fields[name] = object.get(name).cloned().unwrap_or(0.into());
    }
    if let Some((script, is_owned)) = scripts.get_mut(&object["sid"].as_i64()) {
        *is_owned = true;
        fields["script"] = without(script, &["sid", "type", "script", "script_index"]);
    }
    let noun = object["subtype"].as_str().filter(|subtype| !matches!(*subtype, "generic" | "misc"));
    let noun = noun.or(object["data"].get("map").map(|_| "exit grid")).or(object["type"].as_str());
    Thing {
        noun: noun.map_or("junk record".into(), |noun| noun.replace("misc", "object").replace('_', " ")),
        identity: format!("pid {}", object["pid"]),
        id: object["id"].as_i64(),
        key: object["proto"].as_str().map(str::to_owned),
        place: elevation.zip(object["tile"].as_i64()),
        fields,
        inventory: items(&object["inventory"]).iter().map(|item| object_thing(item, None, scripts)).collect(),
    }
}
