//! Opens and saves one asset's source.

use super::{Editor, Refusal};
use crate::engine::{Digest, TEMPORARY_EXTENSION, replace_file};
use crate::source::{MIRROR_MARKER, OUTPUT_MARKER, Tree, join_case_blind, resolve_folder};
use axum::http::StatusCode;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub enum Precondition {
    /// Since it had this ETag.
    Unchanged(String),
    Absent,
}

fn tag(source: &str, bytes: &[u8]) -> String {
    format!("\"{}\"", Digest::of((source, bytes)).short())
}

/// The editable JSON, and its ETag.
pub fn open(editor: &dyn Editor, key: &str) -> Result<(String, String), Refusal> {
    let source = editor.source_of(key);
    if editor.tree().winner(&source).is_none_or(|file| file.excluded) {
        return Err(Refusal(StatusCode::NOT_FOUND, format!("no layer has {key} as a file that can be edited")));
    }
    let bytes = editor.tree().require(&source)?;
    Ok((editor.decode(key, &bytes)?, tag(&source, &bytes)))
}

/// Returns the new ETag.
pub fn save(editor: &dyn Editor, key: &str, json: &[u8], precondition: &Precondition) -> Result<String, Refusal> {
    let (tree, source) = (editor.tree(), editor.source_of(key));
    let bytes = editor.encode(key, json)?;
    let path = destination(tree, &source).map_err(|why| Refusal(StatusCode::CONFLICT, why))?;
    // Last of all, to leave another program the least time to get in between.
    let why = match (precondition, tree.winner(&source)) {
        (Precondition::Unchanged(old), Some(_)) if *old == tag(&source, &tree.require(&source)?) => None,
        (Precondition::Unchanged(_), _) => Some("has changed on disk since it was opened"),
        (Precondition::Absent, None) if !path.exists() => None,
        (Precondition::Absent, _) => Some("exists already"),
    };
    if let Some(why) = why {
        return Err(Refusal(StatusCode::PRECONDITION_FAILED, format!("{source} {why}")));
    }
    write_durably(&path, &bytes).map_err(|error| {
        Refusal(StatusCode::INTERNAL_SERVER_ERROR, format!("cannot write {}: {error}", path.display()))
    })?;
    Ok(tag(&source, &bytes))
}

/// The real path in the top folder layer, or why the build would not see a file there.
fn destination(tree: &Tree, source: &str) -> Result<PathBuf, String> {
    let layers = &tree.roots.layers;
    let top = layers.iter().rposition(|layer| layer.is_dir());
    let top = top.ok_or("no layer is a folder; add one at the end of `layers` to save in")?;
    let path = resolve_folder(&match tree.winner(source) {
        Some(file) if file.layer > top => {
            let archive = layers[file.layer].display();
            return Err(format!("{archive} would hide the saved file; add a folder after it in `layers`"));
        }
        Some(file) if file.layer == top => tree.disk_path(file),
        _ => join_case_blind(&layers[top], source),
    });
    let mut folders = path.ancestors().skip(1).take_while(|folder| *folder != layers[top]);
    if !path.starts_with(&layers[top]) || path.is_symlink() {
        Err(format!("{source} is behind a link that leads out of the layer {}", layers[top].display()))
    } else if folders.any(|folder| [OUTPUT_MARKER, MIRROR_MARKER].iter().any(|marker| folder.join(marker).exists())) {
        Err(format!("{source} would be in a folder of outputs"))
    } else if tree.roots.exclude.is_match(source) {
        Err(format!("{source} is excluded by the config"))
    } else {
        Ok(path)
    }
}

/// Atomic, and flushed first: unlike an output, a source cannot be made again after a power cut.
fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let temporary = path.with_added_extension(TEMPORARY_EXTENSION);
    let write = || {
        let mut file = fs::File::create(&temporary)?;
        file.write_all(bytes)?;
        fs::metadata(path).map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()
    };
    write().and_then(|()| replace_file(&temporary, path)).inspect_err(|_| drop(fs::remove_file(&temporary)))
}
