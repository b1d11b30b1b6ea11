//! A file that the editor has open.

use super::text::EditorText;
use super::uri;
use serde::Deserialize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use vaultbake_keys::has_extension;
use vaultbake_ssl::Unit;
use vaultbake_ssl::editor::{Analysis, TextRange};

pub fn is_header(name: &str) -> bool {
    has_extension(name, "h")
}

pub fn is_script_text(name: &str) -> bool {
    has_extension(name, "ssl") || is_header(name)
}

#[derive(Deserialize)]
pub struct TextChange {
    /// Without one, the text replaces all.
    range: Option<TextRange>,
    text: String,
}

pub struct Document {
    pub uri: String,
    pub path: PathBuf,
    /// This is what the layers, or a script that includes it, call the file.
    pub name: Arc<str>,
    pub version: i64,
    pub text: EditorText,
    pub is_unsaved: bool,
    /// The index has seen this text once it has reached this revision.
    pub revision: u64,
    pub unit: OnceLock<Arc<Unit>>,
    pub analysis: OnceLock<Option<Arc<Analysis>>>,
    /// A header is read as a part of this script. It is remembered, because an error in the header hides from the
    /// index which scripts include it.
    pub includer: Mutex<Option<Arc<str>>>,
}

/// A text that was never saved gets a path that no file has.
pub fn path_for(uri: &str, language: &str) -> PathBuf {
    uri::to_path(uri).unwrap_or_else(|| {
        let extension = if language.ends_with("ssl") && !is_script_text(uri) { ".ssl" } else { "" };
        PathBuf::from(format!("/{uri}{extension}"))
    })
}

impl Document {
    /// `stored` is the file on disk. An editor may open it in any code page, so only ASCII can tell an edit.
    pub fn new(uri: String, path: PathBuf, name: Arc<str>, text: String, stored: &[u8]) -> Document {
        let graphic = |bytes: &[u8]| {
            Vec::from_iter(bytes.iter().copied().filter(|&byte| byte.is_ascii_graphic() || byte == b'\n'))
        };
        let is_unsaved = graphic(text.as_bytes()).trim_ascii_end() != graphic(stored).trim_ascii_end();
        let (unit, analysis, includer) = Default::default();
        Document {
            uri,
            path,
            name,
            version: 0,
            text: EditorText::new(text),
            is_unsaved,
            revision: 0,
            unit,
            analysis,
            includer,
        }
    }

    pub fn change(&mut self, change: TextChange) {
        match change.range {
            Some(range) => self.text.replace(range, &change.text),
            None => self.text = EditorText::new(change.text),
        }
        (self.is_unsaved, self.unit) = (true, OnceLock::new());
    }
}
