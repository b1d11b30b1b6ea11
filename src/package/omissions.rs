//! Finds game data that the packages leave out, though nothing in the config says that they should.

use crate::bake::playable::contents::ModFile;
use crate::bake::playable::scrutiny;
use crate::config::Config;
use crate::config::packages::{AddedSource, Addition, Package};
use crate::read::translated;
use std::collections::BTreeMap;
use std::path::PathBuf;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_engine::Published;

/// `files` are those that the package takes from its layers.
pub fn find(config: &Config, package: &Package, published: &Published, files: &[ModFile]) -> Vec<Diagnostic> {
    let patterns = package.selection.include.0.iter().filter(|pattern| !pattern.is_exception);
    let idle = patterns.filter(|pattern| !files.iter().any(|file| pattern.glob.is_match(&*file.path)));
    let mut found = Vec::from_iter(idle.map(|pattern| {
        let message = format!("`{}` in the `include` of the package `{}` takes no file", pattern.typed, package.name);
        Diagnostic::new(Code::PackageOmits, message)
    }));
    // A package that names its files is a part. One that does not is meant to be the whole mod.
    if package.selection.include.0.is_empty() && !files.is_empty() {
        found.extend(omitted_data(config, published));
        found.extend(omitted_languages(config, package, published));
    }
    found
}

/// A package that takes only a part of a layer, such as one language, does not account for the rest of it.
fn omitted_data(config: &Config, published: &Published) -> Vec<Diagnostic> {
    let layers = Vec::from_iter(config.packages.iter().map(|package| package.selection.own_layers(&config.roots)));
    let is_taken = |layer: &PathBuf, key: Option<&str>| {
        let adds =
            |addition: &Addition| matches!(&addition.source, AddedSource::Path { path, .. } if layer.starts_with(path));
        config.packages.iter().zip(&layers).any(|(package, own)| {
            let include = &package.selection.include;
            own.contains(layer) && (include.0.is_empty() || key.is_some_and(|key| include.matching(key).is_some()))
                || package.additions.iter().any(adds)
        })
    };
    scrutiny::omitted_layers(config, published.tree, is_taken, "no package has")
}

/// A main package often excludes all of `text/`, and then a new language needs a package of its own.
fn omitted_languages(config: &Config, package: &Package, published: &Published) -> Option<Diagnostic> {
    let (tree, translated) = (published.tree, published.context().whole_catalogue(translated::catalogue(config)));
    let own = tree.keys_from("text/").filter(|(_, files)| !files[0].excluded && files[0].layer >= tree.roots.first_own);
    let mut is_settled: BTreeMap<&str, bool> = BTreeMap::new();
    for key in own.map(|(key, _)| key).chain(translated.keys()).filter(|key| key.ends_with(".msg")) {
        let Some((language, _)) = key["text/".len()..].split_once('/') else { continue };
        let settled = is_settled.entry(language).or_default();
        let is_named =
            || package.selection.exclude.matching(key).is_some_and(|it| it.typed.to_lowercase().contains(language));
        let takes = |other: &Package| {
            other.selection.layers.as_ref().is_none_or(|layers| !layers.is_empty()) && other.selection.takes(key)
        };
        *settled = *settled || is_named() || config.packages.iter().any(takes);
    }
    let omitted =
        Vec::from_iter(is_settled.into_iter().filter(|(_, is_settled)| !is_settled).map(|(language, _)| language));
    (!omitted.is_empty()).then(|| {
        let message = format!("no package has the text in {}", scrutiny::some_of(omitted));
        Diagnostic::new(Code::PackageOmits, message).note("if that is meant, name the language in `exclude`", None)
    })
}
