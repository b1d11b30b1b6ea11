//! PRO: the prototype of an item, critter, piece of scenery, wall, tile or other object.

mod critter;
mod item;
mod scenery;

pub use critter::{Critter, Skills, Stats};
pub use item::{Ammo, Armor, ByDamageType, Container, DelayedEffect, Drug, Item, ItemData, Key, MiscItem, Weapon};
pub use scenery::{Door, Elevator, Generic, Ladder, Scenery, SceneryData, Stairs};

use crate::{BinaryError, binary};
use binrw::{BinRead, BinResult, BinWrite, binrw};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The top byte of a pid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ObjectType {
    Item,
    Critter,
    Scenery,
    Wall,
    Tile,
    Misc,
}

impl ObjectType {
    pub fn of(pid: i32) -> Option<Self> {
        use ObjectType::*;
        [Item, Critter, Scenery, Wall, Tile, Misc].get((pid as u32 >> 24) as usize).copied()
    }

    /// The type that JSON calls `name`.
    pub fn named(name: &str) -> Option<Self> {
        let position = ["item", "critter", "scenery", "wall", "tile", "misc"].iter().position(|own| *own == name)?;
        ObjectType::of((position as i32) << 24)
    }

    /// The message file that has the names and descriptions, below each language's folder.
    pub fn name_file(self) -> &'static str {
        ["game/pro_item", "game/pro_crit", "game/pro_scen", "game/pro_wall", "game/pro_tile", "game/pro_misc"]
            [self as usize]
    }

    /// The folder below `proto/`.
    pub fn folder(self) -> &'static str {
        crate::fid::ART_FOLDERS[self as usize]
    }
}

/// What kind of item or scenery a prototype is. It decides the length of a map's record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Subtype {
    Armor,
    Container,
    Drug,
    Weapon,
    Ammo,
    Misc,
    Key,
    Door,
    Stairs,
    Elevator,
    LadderUp,
    LadderDown,
    Generic,
}

#[binrw]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Pro {
    #[br(assert(ObjectType::of(pid).is_some(), "pid {:#010x} has no object type from 0 to 5", pid))]
    pub pid: i32,
    /// The entry of the name in the type's message file; the description is the next.
    pub message_id: i32,
    pub fid: i32,
    #[br(parse_with = read_body, args(pid))]
    #[serde(flatten)]
    pub body: Body,
    #[br(parse_with = binary::rest)]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub trailing: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq, BinWrite, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Body {
    Item(Item),
    Critter(Box<Critter>),
    Scenery(Scenery),
    Wall(Wall),
    Tile(Tile),
    Misc(Common),
}

#[binrw::parser(reader, endian)]
fn read_body(pid: i32) -> BinResult<Body> {
    Ok(match ObjectType::of(pid) {
        Some(ObjectType::Item) => Body::Item(BinRead::read_options(reader, endian, ())?),
        Some(ObjectType::Critter) => Body::Critter(BinRead::read_options(reader, endian, ())?),
        Some(ObjectType::Scenery) => Body::Scenery(BinRead::read_options(reader, endian, ())?),
        Some(ObjectType::Wall) => Body::Wall(BinRead::read_options(reader, endian, ())?),
        Some(ObjectType::Tile) => Body::Tile(BinRead::read_options(reader, endian, ())?),
        Some(ObjectType::Misc) | None => Body::Misc(BinRead::read_options(reader, endian, ())?),
    })
}

/// Declares a record that is only a run of plain fields, in disk order.
macro_rules! record {
    ($($(#[$meta:meta])* pub struct $name:ident { $($body:tt)* })+) => {$(
        #[derive(
            Debug, Clone, Default, PartialEq, Eq,
            binrw::BinRead, binrw::BinWrite, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
        )]
        $(#[$meta])*
        pub struct $name { $($body)* }
    )+};
}
pub(crate) use record;

record! {
    /// The fields that all types but tiles begin with.
    pub struct Common {
        /// The radius is in hexes.
        pub light_radius: i32,
        /// Full brightness is 65536.
        pub light_intensity: i32,
        pub flags: u32,
        pub extended_flags: u32,
    }

    pub struct Wall {
        #[serde(flatten)]
        pub common: Common,
        /// This is -1 for no script, or else `list << 24 | line`, where the line of `scripts.lst` counts from 0.
        pub script_id: i32,
        pub material: i32,
    }

    pub struct Tile {
        pub flags: u32,
        pub extended_flags: u32,
        pub script_id: i32,
        pub material: i32,
    }
}

impl Pro {
    /// One prototype of each type and subtype, with every other field 0.
    pub fn blanks() -> impl Iterator<Item = Pro> {
        const SUBTYPE_BYTE: usize = 35;
        const SUBTYPES: [u8; 6] = [7, 1, 6, 1, 1, 1];
        let blank = |object_type, subtype| {
            let mut bytes = [0; 416];
            (bytes[0], bytes[SUBTYPE_BYTE]) = (object_type, subtype);
            Pro { trailing: Vec::new(), ..Pro::from_bytes(&bytes).expect("no prototype is longer") }
        };
        (0..)
            .zip(SUBTYPES)
            .flat_map(move |(object_type, count)| (0..count).map(move |subtype| blank(object_type, subtype)))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BinaryError> {
        binary::read(bytes)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, BinaryError> {
        binary::write(self)
    }

    pub fn object_type(&self) -> ObjectType {
        match self.body {
            Body::Item(_) => ObjectType::Item,
            Body::Critter(_) => ObjectType::Critter,
            Body::Scenery(_) => ObjectType::Scenery,
            Body::Wall(_) => ObjectType::Wall,
            Body::Tile(_) => ObjectType::Tile,
            Body::Misc(_) => ObjectType::Misc,
        }
    }

    pub fn subtype(&self) -> Option<Subtype> {
        match &self.body {
            Body::Item(item) => Some(item.data.subtype()),
            Body::Scenery(scenery) => Some(scenery.data.subtype()),
            _ => None,
        }
    }

    /// The 0-based line of `scripts.lst` that holds the prototype's script.
    pub fn script_line(&self) -> Option<usize> {
        let id = match &self.body {
            Body::Item(item) => item.script_id,
            Body::Critter(critter) => critter.script_id,
            Body::Scenery(scenery) => scenery.script_id,
            Body::Wall(wall) => wall.script_id,
            // The engine never runs a tile's script word, and real files keep leftovers in it.
            Body::Tile(_) | Body::Misc(_) => -1,
        };
        (id != -1).then_some(id as usize & 0xFF_FFFF)
    }
}
