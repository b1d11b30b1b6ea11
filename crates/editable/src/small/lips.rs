//! A LIP file as JSON.

use super::{SmallFormat, stored_text, unwritable};
use crate::json::Hex;
use crate::{VERSION, is_default};
use encoding_rs::WINDOWS_1252;
use serde::{Deserialize, Serialize};
use vaultbake_diagnostics::json::{Wrong, in_range};
use vaultbake_schemas::lip::{Lip, LipMarker, MOST_MARKERS, extensions_size};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct EditableLips {
    format: SmallFormat,
    version: u32,
    lip_version: u32,
    name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    after_name: Hex,
    length: i32,
    unused: Vec<i32>,
    extensions: Hex,
    markers: Vec<MarkerJson>,
    /// A file may have more phonemes than markers, though the game never shows those.
    #[serde(default, skip_serializing_if = "is_default")]
    spare_phonemes: Vec<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    trailing: Hex,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct MarkerJson {
    position: i32,
    kind: i32,
    /// The last marker ends the speech, and usually has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    phoneme: Option<u8>,
}

impl EditableLips {
    pub fn new(lip: Lip) -> Self {
        let mut phonemes = lip.phonemes.iter().copied();
        let marker = |&LipMarker { kind, position }| MarkerJson { position, kind, phoneme: phonemes.next() };
        EditableLips {
            format: SmallFormat::Lip,
            version: VERSION,
            lip_version: lip.version,
            name: stored_text::decode(stored_text::before_nul(&lip.name), WINDOWS_1252).0,
            after_name: stored_text::after_nul(&lip.name),
            length: lip.length,
            unused: lip.unused(),
            markers: lip.markers.iter().map(marker).collect(),
            spare_phonemes: phonemes.collect(),
            extensions: Hex(lip.extensions),
            trailing: Hex(lip.trailing),
        }
    }

    pub fn into_bytes(self) -> Result<Vec<u8>, Wrong> {
        in_range("lip_version", self.lip_version, 1..=2)?;
        let wrong_length =
            |field| Wrong::new(field, format!("it has the wrong length for version {}", self.lip_version));
        let mut lip = Lip::blank(self.lip_version, &self.unused).ok_or_else(|| wrong_length("unused"))?;
        if self.extensions.0.len() != extensions_size(self.lip_version) {
            return Err(wrong_length("extensions"));
        }
        lip.phonemes = self.markers.iter().map_while(|marker| marker.phoneme).collect();
        if self.markers[lip.phonemes.len()..].iter().any(|marker| marker.phoneme.is_some()) {
            let field = format!("markers[{}].phoneme", lip.phonemes.len());
            return Err(Wrong::new(field, "it is missing, and only the last markers may lack it"));
        }
        lip.phonemes.extend(self.spare_phonemes);
        if lip.phonemes.len().max(self.markers.len()) > MOST_MARKERS as usize {
            return Err(Wrong::new("markers", format!("there are more than the limit of {MOST_MARKERS}")));
        }
        lip.markers =
            self.markers.iter().map(|&MarkerJson { position, kind, .. }| LipMarker { kind, position }).collect();
        lip.name =
            stored_text::fixed_field(stored_text::encode("name", &self.name, "windows-1252")?, &self.after_name)?;
        (lip.length, lip.extensions, lip.trailing) = (self.length, self.extensions.0, self.trailing.0);
        lip.to_bytes().map_err(unwritable)
    }
}
