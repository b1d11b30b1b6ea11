//! Compares two compiled scripts by their decompiled source, procedure by procedure.

use super::lines;
use std::collections::{BTreeMap, BTreeSet};

const CONTEXT_LINES: u32 = 2;

/// Each side has the source of each part of a script, by the part's title.
pub fn changes(old: &BTreeMap<String, String>, new: &BTreeMap<String, String>) -> Vec<String> {
    let mut changes = Vec::new();
    for title in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        let verb = match (old.get(title), new.get(title)) {
            (before, after) if before == after => continue,
            (None, _) => "added",
            (_, None) => "removed",
            _ => "changed",
        };
        changes.push(format!("{title}: {verb}"));
        let [before, after] = [old, new].map(|parts| parts.get(title).map_or("", String::as_str));
        changes.extend(lines::unified(before, after, CONTEXT_LINES).iter().map(|line| format!("  {line}")));
    }
    changes
}
