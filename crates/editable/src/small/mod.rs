//! The editable forms of lips, subtitles, characters, biographies and the edges of maps.

mod character;
mod edges;
mod lips;
mod stored_text;
mod text;

pub use stored_text::before_nul;

use crate::{check_heading, json};
use character::EditableCharacter;
use edges::EditableEdges;
use encoding_rs::Encoding;
use lips::EditableLips;
use serde::{Deserialize, Serialize};
use text::{EditableText, SubtitleJson};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_diagnostics::json::{JsonDocument, Wrong};
use vaultbake_keys::has_extension;
use vaultbake_schemas::{BinaryError, edg::Edg, gcd::Gcd, lip::Lip};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SmallFormat {
    Lip,
    Sve,
    Gcd,
    Bio,
    Edg,
}

impl SmallFormat {
    pub const ALL: [SmallFormat; 5] = [Self::Lip, Self::Sve, Self::Gcd, Self::Bio, Self::Edg];

    /// Tells the format from the extension of a game file's name.
    pub fn of(name: &str) -> Option<SmallFormat> {
        Self::ALL.into_iter().find(|format| has_extension(name, format.name()))
    }

    pub fn name(self) -> &'static str {
        ["lip", "sve", "gcd", "bio", "edg"][self as usize]
    }

    /// Gives the editable form of the game file `name`, whose text is in `code_page`.
    pub fn decode(self, name: &str, bytes: &[u8], code_page: &'static Encoding) -> Result<String, Diagnostic> {
        let json = match self {
            Self::Lip => Lip::from_bytes(bytes).map(|lip| json::print(&EditableLips::new(lip))),
            Self::Gcd => Gcd::from_bytes(bytes).map(|gcd| {
                serde_json::to_string_pretty(&EditableCharacter::new(gcd, code_page)).expect("it is plain data") + "\n"
            }),
            Self::Edg => Edg::from_bytes(bytes).map(|edg| json::print(&EditableEdges::new(edg))),
            Self::Sve => EditableText::<SubtitleJson>::new(self, bytes, code_page).map(|text| json::print(&text)),
            Self::Bio => EditableText::<String>::new(self, bytes, code_page).map(|text| json::print(&text)),
        };
        json.map_err(|error| Diagnostic::malformed(name, &error))
    }

    /// Gives the bytes of a game file, from its editable form in the file `source`.
    pub fn encode(self, source: &str, json: &[u8]) -> Result<Vec<u8>, Diagnostic> {
        let document = JsonDocument::new(source, json);
        check_heading(&document, self.name())?;
        let bytes = match self {
            Self::Lip => document.parse::<EditableLips>()?.into_bytes(),
            Self::Gcd => document.parse::<EditableCharacter>()?.into_bytes(),
            Self::Edg => document.parse::<EditableEdges>()?.into_bytes(),
            Self::Sve => document.parse::<EditableText<SubtitleJson>>()?.into_bytes(),
            Self::Bio => document.parse::<EditableText<String>>()?.into_bytes(),
        };
        bytes.map_err(|wrong| document.refuse(wrong))
    }
}

fn unwritable(error: BinaryError) -> Wrong {
    Wrong::new(error.field, error.problem)
}
