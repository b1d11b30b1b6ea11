//! Which sources are scripts of the mod, and what they need to compile.

use super::headers::HeaderSearch;
use super::{Proposal, flags};
use crate::bake::playable::scrutiny::some_of;
use crate::read::game_data::ancestors;
use std::collections::{BTreeMap, BTreeSet};
use vaultbake_keys::{extension, file_name, file_stem};
use vaultbake_schemas::lst;
use vaultbake_source::Tree;

/// Returns the stems of the scripts that `scripts.lst` names.
pub fn listed(tree: &Tree) -> BTreeSet<String> {
    let bytes = tree.read("scripts/scripts.lst").ok().flatten().unwrap_or_default();
    encoding_rs::WINDOWS_1252.decode(&bytes).0.lines().filter_map(lst::script_stem).map(str::to_lowercase).collect()
}

/// A folder of patterns to copy or include. Their names, such as `door.ssl`, may well be listed.
fn template_folder(key: &str) -> Option<&str> {
    ancestors(key).find(|folder| matches!(file_name(folder), "template" | "templates"))
}

/// This also sets the header folders of `tree`.
pub fn settle(whole: &Tree, tree: &mut Tree, proposal: &mut Proposal) {
    let sources = tree.keys().filter(|(key, files)| extension(key) == "ssl" && !files[0].excluded);
    let all: Vec<_> = sources.map(|(key, _)| key.clone()).collect();
    if all.is_empty() {
        return;
    }
    let templates: BTreeSet<&str> = all.iter().filter_map(|key| template_folder(key)).collect();
    proposal.exclude.extend(templates.into_iter().map(globset::escape));

    let listed = listed(tree);
    let has_list = all.iter().any(|key| listed.contains(file_stem(key)));
    let is_named = |stem: &str| listed.contains(stem) || lst::runs_unlisted(stem);
    let scripts = all.iter().map(|key| &**key).filter(|key| template_folder(key).is_none());
    let (mut run, spare): (Vec<&str>, Vec<&str>) = scripts.partition(|key| !has_list || is_named(file_stem(key)));

    let search = HeaderSearch::settle(whole, tree, &run, proposal);
    // A fragment is included by other scripts, and is not a script itself.
    let is_fragment = |key: &mut &str| !is_named(file_stem(key)) && search.includes(key) && !search.compiles(key);
    proposal.exclude.extend(run.extract_if(.., is_fragment).map(globset::escape));
    proposal.listed_only = !twins(search.tree(), &spare).is_empty() || spare.iter().any(|key| !search.compiles(key));
    if search.lacks_headers() && proposal.listed_only {
        let guess = "without all headers it cannot be told whether the sources that scripts.lst lacks would build, so they \
                     are left out; `init --force` looks again";
        proposal.guesses.push(guess.into());
    }
    flags::settle(whole, &search, &run, proposal);
    for (kept, dropped) in twins(search.tree(), &run) {
        proposal.exclude.push(globset::escape(dropped));
        proposal.guesses.push(format!("{kept} and {dropped} would be the same script, so the second is excluded"));
    }
}

/// Pairs each source with another of its layer that has the same stem. The shallower of the two comes first.
fn twins<'a>(tree: &Tree, sources: &[&'a str]) -> Vec<(&'a str, &'a str)> {
    let mut sources = sources.to_vec();
    sources.sort_by_key(|key| super::depth(key));
    let mut first = BTreeMap::new();
    let pairs =
        sources.into_iter().map(|key| (*first.entry((tree.files(key)[0].layer, file_stem(key))).or_insert(key), key));
    pairs.filter(|(first, key)| first != key).collect()
}

/// Tells of sources in a language that must first be turned into SSL.
pub fn in_other_languages(whole: &Tree) -> Option<String> {
    let keys = || whole.keys().map(|(key, _)| &**key).filter(|key| !key.contains("node_modules/"));
    let foreign = Vec::from_iter(keys().filter(|key| extension(key) == "tssl"));
    let stems = BTreeSet::from_iter(keys().filter(|key| extension(key) == "ssl").map(file_stem));
    let lacking = Vec::from_iter(foreign.iter().copied().filter(|key| !stems.contains(file_stem(key))));
    let outcome = match lacking.is_empty() {
        true => "Each has an .ssl, which is built in its place and does not follow its edits".into(),
        false => format!("These have no .ssl, so nothing is built from them: {}", some_of(lacking)),
    };
    (!foreign.is_empty()).then(|| {
        format!(
            "vaultbake does not compile TSSL, the language of the .tssl sources here ({}). BGforge MLS turns it into SSL. {outcome}",
            foreign.len()
        )
    })
}
