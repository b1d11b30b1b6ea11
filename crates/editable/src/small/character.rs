//! A GCD file as JSON.

use super::{SmallFormat, stored_text, unwritable};
use crate::json::Hex;
use crate::{VERSION, is_default};
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};
use vaultbake_diagnostics::json::Wrong;
use vaultbake_schemas::gcd::Gcd;
use vaultbake_schemas::pro::{Skills, Stats};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct EditableCharacter {
    format: SmallFormat,
    version: u32,
    encoding: String,
    name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    after_name: Hex,
    tagged_skills: [i32; 4],
    traits: [i32; 2],
    character_points: i32,
    flags: u32,
    base_stats: Stats,
    bonus_stats: Stats,
    skills: Skills,
    body_type: i32,
    experience: i32,
    kill_type: i32,
    /// This is null in a file for Fallout 1.
    damage_type: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    trailing: Hex,
}

/// Fills a struct with the fields that the two have in common, and then with those that are spelled out.
macro_rules! with_shared_fields {
    ($to:ident from $from:ident { $($rest:tt)* }) => {
        $to {
            tagged_skills: $from.tagged_skills,
            traits: $from.traits,
            character_points: $from.character_points,
            flags: $from.flags,
            base_stats: $from.base_stats,
            bonus_stats: $from.bonus_stats,
            skills: $from.skills,
            body_type: $from.body_type,
            experience: $from.experience,
            kill_type: $from.kill_type,
            damage_type: $from.damage_type,
            $($rest)*
        }
    };
}

impl EditableCharacter {
    pub fn new(gcd: Gcd, code_page: &'static Encoding) -> Self {
        let (name, encoding) = stored_text::decode(stored_text::before_nul(&gcd.name), code_page);
        let (after_name, trailing) = (stored_text::after_nul(&gcd.name), Hex(gcd.trailing));
        let (format, version) = (SmallFormat::Gcd, VERSION);
        with_shared_fields!(EditableCharacter from gcd { format, version, encoding, name, after_name, trailing })
    }

    pub fn into_bytes(self) -> Result<Vec<u8>, Wrong> {
        if self.damage_type.is_none() && !self.trailing.0.is_empty() {
            return Err(Wrong::new(
                "trailing",
                "a file without `damage_type` is known by its size, so it can have none",
            ));
        }
        let name = stored_text::encode("name", &self.name, &self.encoding)?;
        let name = stored_text::fixed_field(name, &self.after_name)?;
        with_shared_fields!(Gcd from self { name, trailing: self.trailing.0 }).to_bytes().map_err(unwritable)
    }
}
