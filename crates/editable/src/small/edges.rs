//! An EDG file as JSON.

use super::{SmallFormat, unwritable};
use crate::json::Hex;
use crate::{VERSION, is_default};
use serde::{Deserialize, Serialize};
use vaultbake_diagnostics::json::{Wrong, in_range};
use vaultbake_schemas::edg::{Edg, EdgeElevation, MOST_AREAS};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct EditableEdges {
    format: SmallFormat,
    version: u32,
    edg_version: i32,
    elevations: [EdgeElevation; 3],
    #[serde(default, skip_serializing_if = "is_default")]
    trailing: Hex,
}

impl EditableEdges {
    pub fn new(Edg { version, elevations, trailing }: Edg) -> Self {
        let (format, trailing) = (SmallFormat::Edg, Hex(trailing));
        EditableEdges { format, version: VERSION, edg_version: version, elevations, trailing }
    }

    pub fn into_bytes(self) -> Result<Vec<u8>, Wrong> {
        in_range("edg_version", self.edg_version, 1..=2)?;
        if self.elevations.iter().any(|elevation| elevation.areas.len() > MOST_AREAS) {
            return Err(Wrong::new("elevations", format!("one has more than the limit of {MOST_AREAS} areas")));
        }
        let edg = Edg { version: self.edg_version, elevations: self.elevations, trailing: self.trailing.0 };
        edg.to_bytes().map_err(unwritable)
    }
}
