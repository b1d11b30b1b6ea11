//! Which files a playable mod has, and where the bytes of each are.

use crate::config::game::Game;
use crate::read::authored;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::Published;
use vaultbake_engine::mirror::{Made, Original, Wanted, version};
use vaultbake_keys::{extension, file_stem};
use vaultbake_source::Tree;

/// A repository has these files for its authors, and the game never opens them. Any other file may be needed.
const NOT_FOR_THE_GAME: [&str; 8] = ["ssl", "h", "js", "toml", "md", "po", "pot", "dat"];

pub enum Origin<'a> {
    Copied(Original<'a>),
    /// This is a path in the output folder.
    Built(&'a str),
}

pub fn make(file: &Wanted<Origin>, published: &Published) -> Result<Made, Diagnostic> {
    match file.recipe {
        Origin::Copied(original) => original.copy(published.tree),
        Origin::Built(path) => Ok(file.made(published.output(path)?)),
    }
}

impl Origin<'_> {
    fn version(&self, tree: &Tree) -> Option<u64> {
        match self {
            Origin::Copied(original) => original.version(tree),
            Origin::Built(path) => Some(version(path)),
        }
    }
}

/// The game file that a build makes of this file, if it is a source.
fn built_key(key: &str) -> Option<Cow<'_, str>> {
    match extension(key) {
        "ssl" | "int" => Some(format!("scripts/{}.int", file_stem(key)).into()),
        _ => authored::target_of(key).map(Cow::from),
    }
}

pub fn of_the_mod<'a>(game: &Game, &Published { tree, manifest, .. }: &Published<'a>) -> Vec<Wanted<Origin<'a>>> {
    let is_own = |(index, layer)| match &game.layers {
        Some(own) => own.contains(layer),
        None => index >= tree.roots.first_own && !tree.is_archive(index),
    };
    let own: Vec<bool> = tree.roots.layers.iter().enumerate().map(is_own).collect();
    let (mut copied, mut built) = (Vec::new(), FxHashMap::<Arc<str>, _>::default());
    for (key, files) in tree.keys() {
        let Some(file) = files.iter().find(|file| own[file.layer]).filter(|file| !file.excluded) else { continue };
        let target = built_key(key);
        // Bytecode beside its source is not where the game looks.
        let is_in_place = target.is_none() || extension(key) == "int" && key.starts_with("scripts/");
        if is_in_place && !NOT_FOR_THE_GAME.contains(&extension(key)) {
            copied.push((key.clone(), Origin::Copied(Original { key, file })));
        }
        if let Some(target) = target
            && let Some(listed) = manifest.get(&target)
            && let Some(path) = listed.entry.assets.iter().find(|path| extension(path) == extension(&target))
        {
            built.insert(target.into(), Origin::Built(path));
        }
    }
    copied.retain(|(key, _)| !built.contains_key(key));
    let kept =
        copied.into_iter().chain(built).filter(|(key, _)| game.exclude.is_empty() || !game.exclude.is_match(&**key));
    kept.map(|(path, origin)| Wanted::new(path, origin.version(tree), origin)).collect()
}
