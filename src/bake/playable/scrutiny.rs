//! Warns of a playable mod or a package that lacks the mod's data, or that has what no player needs.

use super::contents::ModFile;
use crate::config::Config;
use crate::read::game_data::{data_root, is_for_authors, is_for_tools};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_keys::parent;
use vaultbake_source::Tree;

const NAMES_SHOWN: usize = 5;

/// Names the first few of some paths, in order.
pub fn some_of(mut paths: Vec<&str>) -> String {
    paths.sort_unstable();
    let rest = paths.split_off(NAMES_SHOWN.min(paths.len()));
    paths.join(", ") + &if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) }
}

/// `subject` says what holds the files.
pub fn strays(subject: &str, files: &[ModFile]) -> Option<Diagnostic> {
    let is_stray = |file: &&ModFile| {
        let is_of_a_test = |source: &str| parent(source).split('/').any(is_for_tools);
        is_for_authors(&file.path.to_lowercase()) || file.recipe.source().is_some_and(is_of_a_test)
    };
    let found = Vec::from_iter(files.iter().filter(is_stray));
    let first = found.iter().min_by_key(|file| &file.path)?;
    let names = some_of(found.iter().map(|file| &*file.path).collect());
    let message =
        format!("{subject} takes in tests, sources or a repository's own files: {names}; `exclude` leaves them out");
    let place = first.recipe.source().unwrap_or(&first.path);
    Some(Diagnostic::new(Code::PackageStray, message).at(Location::file(place)))
}

/// The game searches an archive from its top.
pub fn misplaced_data(subject: &str, files: &[ModFile]) -> Vec<Diagnostic> {
    let mut by_root: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for file in files {
        let key = file.path.to_lowercase();
        let root = data_root(&key).filter(|root| !root.is_empty() && !is_for_authors(&key));
        root.into_iter().for_each(|root| by_root.entry(root.into()).or_default().push(&file.path));
    }
    let warning = |(root, paths): (String, Vec<&str>)| {
        let names = some_of(paths);
        let message = format!("{subject} has game data below {root}/, where the game does not look: {names}");
        Diagnostic::new(Code::PackageOmits, message).note("make that folder a layer of its own, or exclude it", None)
    };
    by_root.into_iter().map(warning).collect()
}

/// The folders of game data that belong to the mod's repository, though the config has them as parts of an install. A
/// real install has its `master.dat`, and its folders are other people's mods.
fn is_in_the_repository(config: &Config, layer: &Path) -> bool {
    config.roots.install.as_ref().is_some_and(|install| !install.master.exists())
        && layer.starts_with(&config.roots.project)
}

/// Warns of each of the mod's folders with game data that is not taken. `is_taken` is asked of a whole layer, and then
/// of each of its keys. `subject` says what lacks the files.
pub fn omitted_layers(
    config: &Config,
    tree: &Tree,
    is_taken: impl Fn(&PathBuf, Option<&str>) -> bool,
    subject: &str,
) -> Vec<Diagnostic> {
    let (own, layers) = (&config.roots.layers[config.roots.first_own..], &tree.roots.layers);
    let is_in_doubt = |layer: &PathBuf| {
        !is_taken(layer, None) && layer.is_dir() && (own.contains(layer) || is_in_the_repository(config, layer))
    };
    let in_doubt = Vec::from_iter(layers.iter().map(is_in_doubt));
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for (key, files) in
        tree.keys().take_while(|_| in_doubt.contains(&true)).filter(|(key, _)| data_root(key) == Some(""))
    {
        let doubted = files.iter().filter(|file| in_doubt[file.layer] && !file.excluded);
        for file in doubted.filter(|file| !is_taken(&layers[file.layer], Some(key))) {
            *counts.entry(file.layer).or_default() += 1;
        }
    }
    let warning = |(layer, count): (usize, usize)| {
        let layer = &tree.roots.layers[layer];
        let name = layer.strip_prefix(&config.roots.project).unwrap_or(layer).to_string_lossy().replace('\\', "/");
        let message = format!("{subject} the game data in {name} ({count} of its files); name that folder in `layers`");
        Diagnostic::new(Code::PackageOmits, message)
    };
    counts.into_iter().map(warning).collect()
}
