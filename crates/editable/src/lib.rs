//! The game's binary files as JSON that people can edit, and the way back.

pub mod art;
pub mod colors;
mod frm;
mod json;
pub mod map;
pub mod names;
mod palette;
mod proto;
mod script;
pub mod small;
pub mod sound;

pub use json::is_default;
pub use map::EditableMap;
pub use proto::EditableProto;

use frm::EditableFrm;
use palette::EditablePalette;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_diagnostics::json::{JsonDocument, Wrong};
use vaultbake_keys::extension;
use vaultbake_schemas::{BinaryError, frm::Frm, map::Map, pal::Pal, pro::Pro};

/// This is the version of the editable JSON's shapes.
pub const VERSION: u32 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Map,
    Pro,
    Frm,
    Pal,
    Int,
}

/// The direction that a split file, `.fr0` to `.fr5`, holds.
pub fn split_direction(name: &str) -> Option<usize> {
    extension(name).to_ascii_lowercase().strip_prefix("fr")?.parse().ok().filter(|direction| *direction < 6)
}

impl Format {
    /// Tells the format from the extension of a game file's name.
    pub fn of(name: &str) -> Option<Format> {
        match &*extension(name).to_ascii_lowercase() {
            "map" => Some(Format::Map),
            "pro" => Some(Format::Pro),
            "frm" | "fr0" | "fr1" | "fr2" | "fr3" | "fr4" | "fr5" => Some(Format::Frm),
            "pal" => Some(Format::Pal),
            "int" => Some(Format::Int),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        ["map", "pro", "frm", "pal", "int"][self as usize]
    }
}

/// Gives the editable form of the game file `name`. It depends on nothing but the file's bytes.
pub fn decode(format: Format, name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let json = match format {
        Format::Int => return script::print(name, bytes),
        Format::Map => Map::from_bytes(bytes, &mut |_| None).map(|(map, _)| json::print(&EditableMap::new(&map))),
        Format::Pro => Pro::from_bytes(bytes).map(|pro| {
            serde_json::to_string_pretty(&EditableProto::new(pro)).expect("a prototype is plain data") + "\n"
        }),
        Format::Frm => Frm::from_bytes(bytes).map(|frm| json::print(&EditableFrm::new(&frm))),
        Format::Pal => Pal::from_bytes(bytes).map(|pal| json::print(&EditablePalette::new(pal))),
    };
    json.map_err(|error| Diagnostic::malformed(name, &error))
}

/// Gives the bytes of a game file, from its editable form in the file `source`.
pub fn encode(format: Format, source: &str, json: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    let document = JsonDocument::new(source, json);
    check_heading(&document, format.name())?;
    let bytes: Result<Result<_, BinaryError>, Wrong> = match format {
        Format::Int => return script::encode(&document),
        Format::Map => {
            document.parse::<EditableMap>()?.with_sids().and_then(|map| map.to_map()).map(|map| map.to_bytes())
        }
        Format::Pro => Ok(proto::parse(&document)?.to_bytes()),
        Format::Frm => document.parse::<EditableFrm>()?.to_frm().map(|frm| frm.to_bytes()),
        Format::Pal => document.parse::<EditablePalette>()?.into_pal().map(|pal| pal.to_bytes()),
    };
    bytes
        .and_then(|bytes| bytes.map_err(|error| Wrong::new(error.field, error.problem)))
        .map_err(|wrong| document.refuse(wrong))
}

/// Whether this is some other program's JSON. Ours deserves its error though it is broken, or lacks
/// one of its marks: `format`, `version`, and a field that is particular to us.
pub fn is_foreign(json: &[u8]) -> bool {
    JsonDocument::new("", json).parse::<BTreeMap<String, IgnoredAny>>().is_ok_and(|fields| {
        let has = |name: &str| fields.contains_key(name);
        let marks = [has("format"), has("version"), has("map_version") || has("message_id") || has("shifts")];
        let is_sheet = has("meta") && has("frames");
        !is_sheet && marks.into_iter().filter(|mark| *mark).count() < 2
    })
}

fn check_heading(document: &JsonDocument, wanted: &str) -> Result<(), Diagnostic> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object")]
    struct Heading {
        format: Option<String>,
        version: Option<u32>,
    }
    const MISSING: &str = "it is missing; start from what `vaultbake inspect --format json` prints";
    let Heading { format: given, version } = document.parse()?;
    Err(document.refuse(match given {
        None => Wrong::new("format", MISSING),
        Some(given) if given != wanted => {
            Wrong::new("format", format!("it is `{given}`, but the output needs `{wanted}`"))
        }
        _ if version.is_none() => Wrong::new("version", MISSING),
        _ if version != Some(VERSION) => Wrong::new("version", format!("this vaultbake reads version {VERSION} only")),
        _ => return Ok(()),
    }))
}
