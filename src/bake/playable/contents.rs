//! Which of a mod's files the playable mod or a package has, and where the bytes of each are.

use super::conversion::Conversion;
use crate::config::{Config, Selection};
use crate::read::authored;
use crate::read::translated::{self, SharedTranslation, below_language};
use encoding_rs::Encoding;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::mirror::{Made, Original, Wanted, version};
use vaultbake_engine::{Digest, Published};
use vaultbake_keys::{extension, file_stem};
use vaultbake_source::Tree;

/// A repository has these files for its authors, and the game never opens them. Any other file may be needed.
const NOT_FOR_THE_GAME: [&str; 8] = ["ssl", "h", "js", "toml", "md", "po", "pot", "dat"];

pub enum Origin<'a> {
    Copied(&'a Tree, Original<'a>),
    Converted(&'a Tree, Original<'a>, Conversion),
    /// `output` is a path in the output folder, and `source` a key.
    Built {
        output: &'a str,
        source: &'a str,
    },
    Translated {
        source: Arc<str>,
        shared: Arc<SharedTranslation>,
        code_page: &'static Encoding,
    },
    Bytes(Vec<u8>),
}

pub type ModFile<'a> = Wanted<Origin<'a>>;

pub fn make(file: &ModFile, published: &Published) -> Result<Made, Diagnostic> {
    match &file.recipe {
        Origin::Copied(tree, original) => original.copy(tree),
        Origin::Converted(tree, original, conversion) => {
            let Made { bytes, version: plain } = original.copy(tree)?;
            Ok(Made { bytes: conversion.apply(bytes), version: plain.map(|plain| version((plain, conversion))) })
        }
        Origin::Built { output, .. } => Ok(file.made(published.output(output)?)),
        Origin::Translated { shared, code_page, .. } => Ok(file.made(shared.bytes_of(&file.path, code_page))),
        Origin::Bytes(bytes) => Ok(file.made(bytes.clone())),
    }
}

impl<'a> Origin<'a> {
    /// A file on disk that is to have `key` in the mod.
    pub fn of_file(config: &Config, selection: &Selection, tree: &'a Tree, original: Original<'a>, key: &str) -> Self {
        match Conversion::of(config, key).filter(|_| !selection.keeps_utf8) {
            Some(conversion) => Origin::Converted(tree, original, conversion),
            None => Origin::Copied(tree, original),
        }
    }

    pub fn at(self, path: Arc<str>) -> ModFile<'a> {
        let version = match &self {
            Origin::Copied(tree, original) => original.version(tree),
            Origin::Converted(tree, original, conversion) => original.version(tree).map(|it| version((it, conversion))),
            Origin::Built { output, .. } => Some(version(output)),
            Origin::Translated { shared, code_page, .. } => {
                Some(version((shared.digest_of(below_language(&path)), code_page.name(), crate::bake::BUILD)))
            }
            Origin::Bytes(bytes) => Some(version(Digest::of_bytes(bytes))),
        };
        Wanted::new(path, version, self)
    }

    /// The key of the file in the layers that it is made from.
    pub fn source(&self) -> Option<&str> {
        match self {
            Origin::Copied(_, original) | Origin::Converted(_, original, _) => Some(original.key),
            Origin::Built { source, .. } => Some(source),
            Origin::Translated { source, .. } => Some(source),
            Origin::Bytes(_) => None,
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

/// Whether a file is one of the game's as it is, and where it is.
pub fn is_copied(key: &str) -> bool {
    // Bytecode beside its source is not where the game looks.
    let is_in_place = built_key(key).is_none() || extension(key) == "int" && key.starts_with("scripts/");
    is_in_place && !NOT_FOR_THE_GAME.contains(&extension(key))
}

pub fn of_the_mod<'a>(config: &Config, selection: &Selection, published: &Published<'a>) -> Vec<ModFile<'a>> {
    let &Published { tree, manifest, .. } = published;
    let own_layers = selection.own_layers(&tree.roots);
    let own = Vec::from_iter(tree.roots.layers.iter().map(|layer| own_layers.contains(layer)));
    let (mut copied, mut made) = (Vec::new(), FxHashMap::<Arc<str>, _>::default());
    for (key, files) in tree.keys() {
        let Some(file) = files.iter().find(|file| own[file.layer]).filter(|file| !file.excluded) else { continue };
        if selection.takes(key) && is_copied(key) {
            copied.push((key.clone(), Origin::of_file(config, selection, tree, Original { key, file }, key)));
        }
        if let Some(target) = built_key(key).filter(|target| selection.takes(target))
            && let Some(listed) = manifest.get(&target)
            && let Some(output) = listed.entry.assets.iter().find(|path| extension(path) == extension(&target))
        {
            made.entry(target.into()).or_insert(Origin::Built { output, source: key });
        }
    }
    let mut context = published.context();
    for (key, sources) in context.whole_catalogue(translated::catalogue(config)).iter() {
        let source = sources[0].clone();
        if selection.takes(key)
            && tree.winner(&source).is_some_and(|file| own[file.layer])
            && let Ok(shared) = translated::require(&source, &mut context)
        {
            made.insert(
                key.clone(),
                Origin::Translated { source, shared, code_page: code_page_of(config, selection, key) },
            );
        }
    }
    copied.retain(|(key, _)| !made.contains_key(key));
    copied.extend(made);
    copied.into_par_iter().map(|(path, origin)| origin.at(path)).collect()
}

/// The code page that a text with this key has in the playable mod or the package.
pub fn code_page_of(config: &Config, selection: &Selection, key: &str) -> &'static Encoding {
    if selection.keeps_utf8 { config.encodings.of(key) } else { config.encodings.for_the_game(key, &config.language) }
}
