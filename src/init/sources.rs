//! Which folders have the mod's own scripts.

use super::{depth, is_inside};
use crate::read::game_data::{ancestors, is_for_tools};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use vaultbake_keys::{file_stem, parent};

/// Whether a folder is, or lies in, one whose name says that it is no part of the mod.
pub fn is_aside(folder: &str) -> bool {
    folder
        .split('/')
        .any(|name| is_for_tools(name) || matches!(name, "doc" | "docs" | "example" | "examples" | "external"))
}

/// Finds the deepest folder that has nearly all of the listed scripts, so that examples and spare scripts elsewhere stay
/// out. That is never the whole repository, unless a script lies at its top. Tests count only if `is_all_there_is`.
pub fn roots<'a>(
    sources: &[&'a str],
    listed: &BTreeSet<String>,
    data_roots: &[&str],
    is_all_there_is: bool,
) -> Vec<&'a str> {
    let mut meant = Vec::from_iter(sources.iter().copied().filter(|key| !is_aside(parent(key))));
    if meant.is_empty() && is_all_there_is {
        meant = sources.to_vec();
    }
    let is_listed = |key: &&str| listed.contains(file_stem(key));
    let any_listed = meant.iter().any(is_listed);
    let mut stems: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for key in meant.iter().copied().filter(|key| !any_listed || is_listed(key)) {
        ancestors(key).for_each(|folder| _ = stems.entry(folder).or_default().insert(file_stem(key)));
    }
    let full = stems.iter().filter(|(_, held)| held.len() * 20 >= stems[""].len() * 19).map(|(folder, _)| *folder);
    let Some(deepest) = full.min_by_key(|folder| Reverse(depth(folder))) else { return Vec::new() };
    // One town's folder may have them all, with the global scripts beside it.
    let has_towns = meant.iter().any(|key| is_inside(key, deepest) && parent(key) != deepest);
    let holds_data = data_roots.iter().any(|data| is_inside(data, parent(deepest)));
    let root = if has_towns || holds_data { deepest } else { parent(deepest) };
    if !root.is_empty() || meant.iter().any(|key| depth(key) == 1) {
        return vec![root];
    }
    let tops = meant.iter().filter_map(|key| Some(key.split_once('/')?.0));
    // A pattern that is copied or included may have the name of a listed script.
    BTreeSet::from_iter(tops.filter(|top| !matches!(*top, "template" | "templates"))).into_iter().collect()
}
