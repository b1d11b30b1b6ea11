//! Opens and saves one asset's source.

use super::{Editor, Refusal};
use axum::http::StatusCode;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use vaultbake_engine::Digest;
use vaultbake_source::{TEMPORARY_EXTENSION, replace_file};

pub enum Precondition {
    /// The file must still have this ETag.
    Unchanged(String),
    /// The file must not exist. A new file may be a copy of the asset with another key.
    Absent { copy_of: Option<String> },
}

pub enum SaveOutcome {
    /// The file was written, and has this ETag.
    Saved(String),
    /// The precondition failed, but the file already holds what was sent. So a page can recognise a save of its
    /// own whose answer was lost.
    AlreadySo { tag: String, refusal: Refusal },
}

fn tag(source: &str, bytes: &[u8]) -> String {
    format!("\"{}\"", Digest::of((source, bytes)).short())
}

/// Returns the editable JSON and its ETag.
pub fn open(editor: &dyn Editor, key: &str) -> Result<(String, String), Refusal> {
    let source = editor.source_of(key);
    if editor.tree().winner(&source).is_none_or(|file| file.excluded) {
        return Err(Refusal(StatusCode::NOT_FOUND, format!("no layer has {key} as a file that can be edited")));
    }
    let bytes = editor.tree().require(&source)?;
    Ok((editor.decode(key, &bytes)?, tag(&source, &bytes)))
}

pub fn save(editor: &dyn Editor, key: &str, json: &[u8], precondition: &Precondition) -> Result<SaveOutcome, Refusal> {
    let (tree, source) = (editor.tree(), editor.source_of(key));
    let bytes = editor.encode(key, json)?;
    let new_tag = tag(&source, &bytes);
    let path = tree.place_to_write(&source, editor.home_layer()).map_err(|why| Refusal(StatusCode::CONFLICT, why))?;
    // The file is read last of all, to leave another program the least time to get in between.
    let old_tag = tree.winner(&source).map(|_| tree.require(&source)).transpose()?.map(|old| tag(&source, &old));
    let why = match precondition {
        Precondition::Unchanged(wanted) if old_tag.as_ref() == Some(wanted) => None,
        Precondition::Unchanged(_) => Some("has changed on disk since it was opened"),
        Precondition::Absent { .. } if old_tag.is_none() && !path.exists() => None,
        Precondition::Absent { .. } => Some("exists already"),
    };
    if let Some(why) = why {
        let refusal = Refusal(StatusCode::PRECONDITION_FAILED, format!("{source} {why}"));
        let is_already_so = old_tag.as_ref() == Some(&new_tag);
        return if is_already_so { Ok(SaveOutcome::AlreadySo { tag: new_tag, refusal }) } else { Err(refusal) };
    }
    if let Precondition::Absent { copy_of: Some(original) } = precondition {
        copy_companion(editor, original, key)?;
    }
    write(&path, &bytes)?;
    Ok(SaveOutcome::Saved(new_tag))
}

/// Gives a copy the file that goes with its original. That is written first, so a save that fails can be repeated.
fn copy_companion(editor: &dyn Editor, original: &str, copy: &str) -> Result<(), Refusal> {
    let tree = editor.tree();
    let (Some(from), Some(to)) = (editor.companion_of(original), editor.companion_of(copy)) else { return Ok(()) };
    if tree.winner(&from).is_none_or(|file| file.excluded) {
        return Ok(());
    }
    let bytes = tree.require(&from)?;
    let conflict = |why| Refusal(StatusCode::CONFLICT, why);
    match tree.winner(&to) {
        None => write(&tree.place_to_write(&to, editor.home_layer()).map_err(conflict)?, &bytes),
        Some(_) if tree.require(&to)? == bytes => Ok(()),
        Some(_) => Err(conflict(format!("{to} exists already, and differs from {from}; move it away first"))),
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Refusal> {
    let refuse = |why| Refusal(StatusCode::INTERNAL_SERVER_ERROR, format!("cannot write {}: {why}", path.display()));
    // On Unix a rename would replace a read-only file, and on Windows it would not.
    if fs::metadata(path).is_ok_and(|old| old.permissions().readonly()) {
        return Err(refuse("the file is read-only".to_owned()));
    }
    write_durably(path, bytes).map_err(|error| refuse(error.to_string()))
}

/// Writes atomically, and flushes first: unlike an output, a source cannot be made again after a power cut.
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
