//! What the index needs to know of an asset as a whole.

use crate::{FactSite, MacroDefinition};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Synopsis<'a> {
    #[default]
    None,
    #[serde(borrow)]
    Script(ScriptSynopsis<'a>),
    Map(MapSynopsis<'a>),
    List(ListSynopsis<'a>),
    Messages(MessagesSynopsis<'a>),
    /// The entries of `maps.txt`, in the order of their numbers.
    MapTable(Vec<MapTableLine<'a>>),
    /// The packets of `ai.txt`, in the order in which the game searches them.
    Packets(Vec<PacketLine<'a>>),
    /// The width and height of the world map, in pixels.
    WorldMap([i64; 2]),
    Proto(ProtoSynopsis),
    /// The value with which each variable of a `.gam` starts.
    Variables(Vec<i32>),
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScriptSynopsis<'a> {
    /// Each engine function and sfall metarule that the script can call is on a line of this.
    pub functions: &'a str,
    pub needs_sfall: bool,
    /// The first procedure of the bytecode's table, if it takes arguments.
    pub awkward_first: Option<(&'a str, FactSite<'a>)>,
    /// This is false for JavaScript and for bytecode that cannot be structured, whose uses are not known.
    pub is_analysed: bool,
    /// Only the script's own macros are here, and not its headers'.
    pub macros: Vec<MacroDefinition<'a>>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct MapSynopsis<'a> {
    /// The key of the `.gam` that the game loads with it, which goes by the name in its header.
    pub variables_key: &'a str,
    /// Without a `.gam`, the map has as many variables as it stores itself.
    pub stored_variables: u32,
    /// An elevation that the map lacks has none.
    #[serde(borrow)]
    pub floors: [Option<FloorPlan<'a>>; 3],
    /// Each pid of a critter on the map, with each AI packet that one of those has.
    pub critter_packets: Vec<(i32, i32)>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct ListSynopsis<'a> {
    /// The name on each line in lower case, as the game reads this list. It is empty for a line that has none.
    #[serde(borrow)]
    pub names: Vec<&'a str>,
    /// Only `scripts.lst` has these.
    pub local_vars: Vec<u32>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct MapTableLine<'a> {
    /// The other tables call the map by this name, which is in lower case.
    pub name: &'a str,
    pub key: &'a str,
}

impl MapTableLine<'_> {
    /// The messages of `game/map.msg` that name the elevations of the map with this number.
    pub fn name_messages(number: i32) -> [i32; 3] {
        [0, 1, 2].map(|elevation| 200 + 3 * number + elevation)
    }
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MessagesSynopsis<'a> {
    /// The entries are in the order of their numbers.
    pub entries: Vec<MessageLine>,
    /// The entries that end the text of a holodisk.
    pub disk_ends: Vec<i32>,
    /// The number and the audio name of each entry that has one.
    #[serde(borrow)]
    pub speech: Vec<(i32, &'a str)>,
    /// The number of each entry that has `%` specifiers, and their letters in order.
    pub specifiers: Vec<(i32, String)>,
}

impl MessagesSynopsis<'_> {
    pub fn entry(&self, number: i32) -> Option<&MessageLine> {
        Some(&self.entries[self.entries.binary_search_by_key(&number, |entry| entry.number).ok()?])
    }

    pub fn specifiers_of(&self, number: i32) -> &str {
        let found = self.specifiers.binary_search_by_key(&number, |(known, _)| *known);
        found.map_or("", |position| &self.specifiers[position].1)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct MessageLine {
    pub number: i32,
    pub line: u32,
    pub has_text: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct PacketLine<'a> {
    pub number: i32,
    pub name: &'a str,
    /// This is a position in the game's list of dispositions, which begins with `none`.
    pub disposition: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ProtoSynopsis {
    pub pid: i32,
    pub message_id: i32,
    pub fid: i32,
    pub traits: ProtoTraits,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ProtoTraits {
    /// `script` is a line of `scripts.lst`, counted from 1.
    Critter {
        ai_packet: i32,
        script: Option<i32>,
    },
    /// `attack` is the animation of its primary attack.
    Weapon {
        animation_code: i32,
        attack: Option<u8>,
        caliber: i32,
    },
    Ammo {
        caliber: i32,
    },
    Drug,
    Other,
}

/// Has a bit for each square of an elevation, which is set where there is a floor.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct FloorPlan<'a>(#[serde(with = "serde_bytes")] pub &'a [u8]);

impl FloorPlan<'_> {
    pub fn pack(floors: impl Iterator<Item = bool>) -> Vec<u8> {
        let floors = Vec::from_iter(floors);
        floors.chunks(8).map(|eight| eight.iter().rfold(0, |byte, &floor| byte << 1 | u8::from(floor))).collect()
    }

    pub fn has_floor(self, square: usize) -> bool {
        self.0.get(square / 8).is_some_and(|byte| byte >> (square % 8) & 1 == 1)
    }
}
