//! JSON and PNG sources in a layer, which stand in for a game file.
//!
//! `x.map.json`, `x.pro.json`, `x.frm.json`, `x.frm.png` and a folder `x.frm/` of frames each become
//! the file that their name starts with. The higher layer wins; within one, the source does.

use super::aspect;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::{self as editable, Format, art};
use vaultbake_engine::{Catalogue, Context, SourcesByKey};
use vaultbake_source::Tree;

/// Where one layer has several for the same file, the first of these is used: a sheet needs its PNG beside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SourceForm {
    Json,
    Folder,
    Png,
}

/// The key that a file is a source of.
fn target(key: &str) -> Option<(&str, SourceForm)> {
    let (named, extension) = key.rsplit_once('.').filter(|(_, extension)| matches!(*extension, "json" | "png"))?;
    match (key.find(".frm/"), extension) {
        (Some(at), _) => art::is_part_of_folder(&key[at + 5..]).then(|| (&key[..at + 4], SourceForm::Folder)),
        (None, "json") => {
            [".map", ".pro", ".frm"].iter().any(|end| named.ends_with(end)).then_some((named, SourceForm::Json))
        }
        (None, _) => named.ends_with(".frm").then_some((named, SourceForm::Png)),
    }
}

pub fn is_part_of_folder(key: &str) -> bool {
    matches!(target(key), Some((_, SourceForm::Folder)))
}

/// The key of the game file that the file `key` would be a source of.
pub fn target_of(key: &str) -> Option<&str> {
    target(key).map(|(target, _)| target)
}

/// Every key that is made from sources.
pub const AUTHORED: Catalogue = Catalogue { aspect: aspect::AUTHORED, list };

fn list(tree: &Tree, context: &mut Context) -> SourcesByKey {
    let mut rivals: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (name, files) in tree.keys().filter(|(_, files)| !files[0].excluded) {
        let Some((key, form)) = target(name) else { continue };
        // Mods keep other editors' JSON beside their files, under the same names.
        if form != SourceForm::Json || !context.read(name).is_ok_and(|json| editable::is_foreign(&json)) {
            rivals.entry(key).or_default().push(((Reverse(files[0].layer), form), name));
        }
    }
    let winners = |(key, ranked): (&str, Vec<(_, &Arc<str>)>)| {
        let ready_made = tree.winner(key).filter(|file| !file.excluded).map_or(0, |file| file.layer);
        let best = ranked.iter().map(|(rank, _)| *rank).min().filter(|(Reverse(layer), _)| *layer >= ready_made)?;
        Some((key.into(), ranked.into_iter().filter(|(rank, _)| *rank == best).map(|(_, name)| name.clone()).collect()))
    };
    rivals.into_iter().filter_map(winners).collect()
}

/// The first of the sources that `key` is made from, or else `key` itself.
pub fn source_of(key: &str, context: &mut Context) -> Arc<str> {
    context.sources_of(AUTHORED, key).into_iter().next().unwrap_or_else(|| key.into())
}

/// Whether some layer has `key`, as it is or as sources.
pub fn exists(key: &str, context: &mut Context) -> bool {
    context.exists(key) || !context.sources_of(AUTHORED, key).is_empty()
}

/// A game file's bytes.
pub struct GameFile {
    pub bytes: Vec<u8>,
    /// Names the first of the file's sources, if it was made from any.
    pub source: Option<Arc<str>>,
}

impl GameFile {
    pub fn ready_made(key: &str, context: &mut Context) -> Result<GameFile, Diagnostic> {
        Ok(GameFile { bytes: context.read(key)?, source: None })
    }
}

/// Reads a map or a prototype. Its only kind of source is JSON.
pub fn read_record(format: Format, key: &str, context: &mut Context) -> Result<GameFile, Diagnostic> {
    let Some(source) = context.sources_of(AUTHORED, key).into_iter().next() else {
        return GameFile::ready_made(key, context);
    };
    Ok(GameFile { bytes: editable::encode(format, &source, &context.read(&source)?)?, source: Some(source) })
}
