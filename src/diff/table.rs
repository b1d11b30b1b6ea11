//! Compares two versions of one of the world's tables.

use super::{Side, fields};
use crate::config::Config;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_world::{MAX_TABLE_BYTES, TableKind};

/// The lists whose items have no number, each with the field that tells its items apart. One new item there
/// must not look like a change to all that follow it.
const NAMED_BY: [(&str, &str); 10] = [
    ("packets", "name"),
    ("groups", "name"),
    ("terrains", "name"),
    ("quests", "description_message"),
    ("holodisks", "name_message"),
    ("titles", "name_message"),
    ("reputations", "name_message"),
    ("slides", "narration"),
    ("deaths", "narration"),
    ("sounds", "sound"),
];

pub struct ComparedTable {
    json: Value,
    /// These are the reasons for which the game would refuse the file.
    faults: Vec<String>,
}

pub fn read(kind: TableKind, side: &Side, config: &Config) -> Result<ComparedTable, Diagnostic> {
    if side.bytes.len() > MAX_TABLE_BYTES {
        let message = format!("this is larger than the limit of {} MB for a table", MAX_TABLE_BYTES >> 20);
        return Err(Diagnostic::new(Code::Unreadable, message).at(Location::file(&side.name)));
    }
    let (table, warnings) = kind.read(&side.name, &side.bytes, config.encodings.of(&side.key));
    let faults = warnings.into_iter().filter(|warning| warning.code == Code::BrokenTable);
    Ok(ComparedTable { json: json!(table), faults: faults.map(|warning| warning.message).collect() })
}

pub fn changes(old: &ComparedTable, new: &ComparedTable) -> Vec<String> {
    let mut lines = Vec::new();
    // A stand-in for a missing value may equal the value, so the JSON alone would hide the gravest change.
    for (word, these, others) in [("broken", new, old), ("mended", old, new)] {
        let faults = these.faults.iter().filter(|fault| !others.faults.contains(fault));
        lines.extend(faults.map(|fault| format!("{word}: {fault}")));
    }
    for name in fields::names(&old.json, &new.json) {
        let (old, new) = (&old.json[name], &new.json[name]);
        lines.extend(match NAMED_BY.iter().find(|(list, _)| *list == name) {
            Some((_, field)) => changes_by_name(name, &named(old, field), &named(new, field)),
            None => fields::changes(name, old, new),
        });
    }
    lines
}

/// Returns each item with its name. Those that share one are told apart by their order.
fn named<'a>(list: &'a Value, field: &str) -> Vec<(String, &'a Value)> {
    let mut counts = BTreeMap::new();
    let name = |item: &'a Value| {
        let name = if item[field].is_string() { item[field].to_string() } else { format!("{field} {}", item[field]) };
        match *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => (name, item),
            count => (format!("{name} #{count}"), item),
        }
    };
    list.as_array().into_iter().flatten().map(name).collect()
}

fn changes_by_name(list: &str, old: &[(String, &Value)], new: &[(String, &Value)]) -> Vec<String> {
    let [olds, news] = [old, new].map(|items| BTreeMap::from_iter(items.iter().map(|(name, item)| (name, *item))));
    let removed = old.iter().filter(|(name, _)| !news.contains_key(name));
    let of_item = |(name, _): &(String, _)| {
        let [old, new] = [&olds, &news].map(|items| items.get(name).copied().unwrap_or(&Value::Null));
        fields::changes(&format!("{list}[{name}]"), old, new)
    };
    let mut lines = Vec::from_iter(removed.chain(new).flat_map(of_item));
    let [old_order, new_order] = [old, new].map(|items| {
        items.iter().map(|(name, _)| name).filter(|name| olds.contains_key(name) && news.contains_key(name))
    });
    if !old_order.eq(new_order) {
        lines.push(format!("the order of {list} changed"));
    }
    lines
}
