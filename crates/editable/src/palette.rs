//! A PAL file as JSON.

use super::{Format, VERSION};
use crate::json::Hex;
use serde::{Deserialize, Serialize};
use vaultbake_diagnostics::json::Wrong;
use vaultbake_schemas::pal::Pal;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct EditablePalette {
    format: Format,
    version: u32,
    /// The colours are as the file stores them, with six bits a channel.
    colors: Vec<[u8; 3]>,
    #[serde(default)]
    reverse_table: Hex,
}

impl EditablePalette {
    pub fn new(Pal { colors, reverse_table }: Pal) -> Self {
        EditablePalette { format: Format::Pal, version: VERSION, colors, reverse_table: Hex(reverse_table) }
    }

    pub fn into_pal(self) -> Result<Pal, Wrong> {
        if self.colors.len() != 256 {
            return Err(Wrong::new("colors", format!("there are {}, and must be 256", self.colors.len())));
        }
        Ok(Pal { colors: self.colors, reverse_table: self.reverse_table.0 })
    }
}
