//! JSON, picture and sound sources in a layer, which stand in for a game file.
//!
//! `x.map.json`, `x.pro.json`, `x.frm.json`, `x.frm.png`, a folder `x.frm/` of frames and `x.acm.wav`
//! each become the file that their name starts with. The higher layer wins; within one, the source does.

use super::aspect;
use super::dictionary::LayerDictionary;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Severity};
use vaultbake_editable::{self as editable, Format, art};
use vaultbake_engine::{Catalogue, Context, SourcesByKey};
use vaultbake_keys::extension;
use vaultbake_source::Tree;

/// Where one layer has several for the same file, the first of these is used: a sheet needs its PNG beside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SourceForm {
    Json,
    Folder,
    Png,
    Bmp,
    Gif,
    Wav,
}

/// The key that a file is a source of.
fn target(key: &str) -> Option<(&str, SourceForm)> {
    let (named, extension) = key.rsplit_once('.')?;
    let (form, targets): (_, &[&str]) = match extension {
        "json" => (SourceForm::Json, &[".map", ".pro", ".frm"]),
        "png" => (SourceForm::Png, &[".frm"]),
        "bmp" => (SourceForm::Bmp, &[".frm"]),
        "gif" => (SourceForm::Gif, &[".frm"]),
        "wav" => (SourceForm::Wav, &[".acm"]),
        _ => return None,
    };
    match key.find(".frm/") {
        Some(at) => art::is_part_of_folder(&key[at + 5..]).then(|| (&key[..at + 4], SourceForm::Folder)),
        None => targets.iter().any(|end| named.ends_with(end)).then_some((named, form)),
    }
}

/// Earlier releases ignored sources of these kinds, so a problem in one must not fail a build.
pub fn is_forgiven(sources: &[Arc<str>]) -> bool {
    let has = |wanted: &[&str]| sources.iter().any(|name| wanted.contains(&extension(name)) && target(name).is_some());
    has(&["bmp", "gif", "wav"]) && !has(&["png"])
}

/// Turns an error into the warning that takes its place.
pub fn forgive(error: Diagnostic) -> Diagnostic {
    Diagnostic { code: Code::BrokenFile, severity: Severity::Warning, ..error }
}

/// Gives the ready-made file, if a layer has it, in place of one whose forgiven source is broken.
pub fn fall_back(key: &str, error: Diagnostic, context: &mut Context) -> Result<GameFile, Diagnostic> {
    if !context.exists(key) {
        return Err(error);
    }
    context.report(forgive(error).note(format!("the ready-made {key} is used"), None));
    GameFile::ready_made(key, context)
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
    let winners = |(key, mut ranked): (&str, Vec<(_, &Arc<str>)>)| {
        // Beside a PNG, other pictures are the artist's originals.
        if ranked.iter().any(|(_, name)| extension(name) == "png") {
            ranked.retain(|(_, name)| !art::is_old_picture(name));
        }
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
    let json = context.read(&source)?;
    let bytes = editable::names::encode(format, &source, &json, &mut LayerDictionary::new(context))?;
    Ok(GameFile { bytes, source: Some(source) })
}
