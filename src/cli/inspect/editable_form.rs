//! Which game file an editable form stands for.

use crate::cli::files::read;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::path::Path;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_diagnostics::json::JsonDocument;
use vaultbake_dialects as dialect;
use vaultbake_editable::Format;
use vaultbake_editable::small::SmallFormat;
use vaultbake_keys::{extension, stem};

/// The fields that tell one form of JSON from another.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct EditableMarks {
    format: Option<serde_json::Value>,
    version: Option<IgnoredAny>,
    meta: Option<IgnoredAny>,
    sections: Option<IgnoredAny>,
    lines: Option<IgnoredAny>,
    blocks: Option<IgnoredAny>,
}

impl EditableMarks {
    fn extension(self) -> Option<&'static str> {
        match self {
            EditableMarks { format: Some(format), .. } => Format::deserialize(&format)
                .map(Format::name)
                .or(SmallFormat::deserialize(&format).map(SmallFormat::name))
                .ok(),
            EditableMarks { meta: Some(_), .. } => Some("frm"),
            EditableMarks { version: None, .. } => None,
            EditableMarks { sections: Some(_), .. } => Some("ccf"),
            EditableMarks { lines: Some(_), .. } => Some("scr"),
            EditableMarks { blocks: Some(_), .. } => Some("cblk"),
            _ => None,
        }
    }
}

/// The name of the file that `encode` would make of `path`, if that is one of its inputs and no game file.
pub fn game_file_of(path: &Path) -> Result<Option<String>, Diagnostic> {
    let name = path.components().as_path().to_string_lossy();
    let inner = stem(&name);
    let is_sprite = |name| Format::of(name) == Some(Format::Frm);
    Ok(match &*extension(&name).to_ascii_lowercase() {
        _ if path.is_dir() => is_sprite(&name).then(|| name.to_string()),
        "png" | "bmp" | "gif" => is_sprite(inner).then(|| inner.to_owned()),
        "asm" => Some(format!("{inner}.int")),
        "json" if Format::of(inner).is_some() || SmallFormat::of(inner).is_some() || dialect::is_script(inner) => {
            Some(inner.to_owned())
        }
        "json" => {
            let marks: EditableMarks = JsonDocument::new(&name, &read(path)?).parse()?;
            marks.extension().map(|extension| format!("{inner}.{extension}"))
        }
        _ => None,
    })
}
