//! Says what became of each object of a map.

use crate::diff::fields;
use rustc_hash::FxHashMap;
use serde_json::Value;
use std::collections::BTreeSet;
use vaultbake_merge::pairing::{self, Evidence, TO_DESCRIBE};

pub type Namer<'a> = &'a dyn Fn(&str) -> Option<String>;

/// An object, or a script that belongs to none.
pub struct Thing {
    pub noun: String,
    /// Only things with the same identity can be one thing.
    pub identity: String,
    pub id: Option<i64>,
    /// The key of the object's prototype, or of the script.
    pub key: Option<String>,
    /// The elevation and the hex. A thing in an inventory has no place.
    pub place: Option<(u64, i64)>,
    pub fields: Value,
    pub inventory: Vec<Thing>,
}

impl Thing {
    pub fn contents(&self) -> String {
        let mut carried: Vec<_> = self.inventory.iter().map(|item| item.identity.clone() + &item.contents()).collect();
        carried.sort();
        format!("{}[{}]", self.fields, carried.join(","))
    }

    fn details(&self, namer: Namer) -> String {
        let name = self.key.as_ref().and_then(|key| if key.ends_with(".pro") { namer(key) } else { Some(key.clone()) });
        name.filter(|name| !name.is_empty())
            .map_or(format!("({})", self.identity), |name| format!("({name}, {})", self.identity))
    }

    fn heading(&self) -> String {
        self.place.map(|(elevation, _)| format!("elevation {elevation}: ")).unwrap_or_default() + &self.noun
    }

    fn whereabouts(&self, preposition: &str) -> String {
        match (self.place, self.fields["quantity"].as_i64()) {
            (Some((_, tile)), _) => format!(" {preposition} hex {tile}"),
            (None, Some(quantity @ 2..)) => format!(", {quantity} of them"),
            _ => String::new(),
        }
    }
}

/// Returns, for each old thing, the index of the new one that it became.
pub fn pair(old: &[Thing], new: &[Thing]) -> Vec<Option<usize>> {
    let evidence = |thing: &Thing| Evidence {
        identity: thing.identity.clone(),
        class: thing.noun.clone(),
        id: thing.id,
        place: thing.place,
        contents: thing.contents(),
    };
    let [old, new] = [old, new].map(|things| Vec::from_iter(things.iter().map(evidence)));
    pairing::pair(&old, &new, TO_DESCRIBE)
}

pub fn changes(old: &[Thing], new: &[Thing], namer: Namer) -> Vec<String> {
    let partners = pair(old, new);
    let mut is_added = vec![true; new.len()];
    let mut lines = Vec::new();
    for (before, partner) in old.iter().zip(&partners) {
        let Some(index) = *partner else {
            lines.push(format!("{} removed{} {}", before.heading(), before.whereabouts("from"), before.details(namer)));
            continue;
        };
        is_added[index] = false;
        lines.extend(changes_of_one(before, &new[index], namer));
    }
    let added = new.iter().zip(is_added).filter(|(_, is_added)| *is_added);
    lines
        .extend(added.map(|(thing, _)| {
            format!("{} added{} {}", thing.heading(), thing.whereabouts("at"), thing.details(namer))
        }));
    lines.extend(reorderings(old, new, &partners));
    lines
}

fn changes_of_one(old: &Thing, new: &Thing, namer: Namer) -> Vec<String> {
    let mut lines = Vec::new();
    match old.place.zip(new.place) {
        Some((from, to)) if from.0 != to.0 => lines.push(format!(
            "{} moved from hex {} to {} on elevation {} {}",
            old.heading(),
            from.1,
            to.1,
            to.0,
            old.details(namer)
        )),
        Some((from, to)) if from != to => {
            lines.push(format!("{} moved from hex {} to {} {}", old.heading(), from.1, to.1, old.details(namer)));
        }
        _ => {}
    }
    let carried =
        changes(&old.inventory, &new.inventory, namer).into_iter().map(|change| format!("in its inventory, {change}"));
    let own = fields::changes("", &old.fields, &new.fields);
    let at = new.place.map(|(_, tile)| format!(" at hex {tile}")).unwrap_or_default();
    lines.extend(
        own.into_iter().chain(carried).map(|change| format!("{}{at} {}: {change}", new.heading(), new.details(namer))),
    );
    lines
}

/// Objects on one hex are drawn in the order of the file, so a change of that order is reported too.
fn reorderings(old: &[Thing], new: &[Thing], partners: &[Option<usize>]) -> Vec<String> {
    let (mut last_on_hex, mut places) = (FxHashMap::default(), BTreeSet::new());
    for (thing, &partner) in old.iter().zip(partners) {
        let (Some(place), Some(index)) = (thing.place, partner) else { continue };
        let is_drawn = thing.fields.get("fid").is_some();
        if is_drawn && new[index].place == thing.place && last_on_hex.insert(place, index) > partner {
            places.insert(place);
        }
    }
    let line = |(elevation, tile)| format!("elevation {elevation}: the objects on hex {tile} changed order");
    places.into_iter().map(line).collect()
}
