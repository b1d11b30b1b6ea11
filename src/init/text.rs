//! The language and the encodings of a tree's message files.

use rayon::prelude::*;
use std::collections::BTreeMap;
use vaultbake_keys::extension;
use vaultbake_source::Tree;

/// Each message file's language and key.
fn messages(tree: &Tree) -> impl Iterator<Item = (&str, &str)> {
    let keys = tree.keys_from("text/").map(|(key, _)| &**key).filter(|key| extension(key) == "msg");
    keys.filter_map(|key| Some((key["text/".len()..].split_once('/')?.0, key)))
}

/// Picks the install's language if there is text in it, or else the fullest one if there is no English. English is the
/// default, and gives `None`.
pub fn language(tree: &Tree) -> Option<String> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    messages(tree).for_each(|(language, _)| *counts.entry(language).or_default() += 1);
    let played = tree.roots.install.as_ref().and_then(|install| install.language.as_deref());
    let preferred = played.into_iter().chain(["english"]).find(|language| counts.contains_key(language));
    let fullest = counts.iter().max_by_key(|(_, count)| **count).map(|(language, _)| *language);
    preferred.or(fullest).filter(|language| *language != "english").map(str::to_owned)
}

/// Returns the languages in which most files that are not ASCII are UTF-8. Git stores text so when it has a
/// `working-tree-encoding`, and only some ways of getting a repository convert it back.
pub fn utf8_languages(tree: &Tree) -> Vec<String> {
    let vote = |(language, key)| {
        let bytes = tree.require(key).ok().filter(|bytes| !bytes.is_ascii())?;
        Some((language, if str::from_utf8(&bytes).is_ok() { 1 } else { -1 }))
    };
    let votes: Vec<(&str, i32)> = Vec::from_iter(messages(tree)).into_par_iter().filter_map(vote).collect();
    let mut totals: BTreeMap<&str, i32> = BTreeMap::new();
    votes.into_iter().for_each(|(language, vote)| *totals.entry(language).or_default() += vote);
    totals.into_iter().filter(|(_, total)| *total > 0).map(|(language, _)| language.to_owned()).collect()
}
