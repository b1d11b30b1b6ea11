//! What an asset needs of other assets, beyond their being there.

use crate::{FactSite, Thing};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expectation<'a> {
    #[serde(borrow)]
    pub site: FactSite<'a>,
    pub that: Expected<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Expected<'a> {
    /// `maps.txt` has a map of this name. `effect` says what the game does otherwise.
    MapName { name: &'a str, effect: &'a str, is_fatal: bool },
    /// A map has this elevation, and a floor on this hex. Without `map`, it is the asset itself.
    Arrival { way: ArrivalWay, map: Option<Thing<'a>>, elevation: i32, hex: Option<i32> },
    /// Some area of `city.txt` has an entrance to the map with this number.
    MapInArea(i32),
    /// The world map reaches this pixel.
    OnWorldMap { x: i32, y: i32 },
    /// A prototype is of this class. `purpose` is what the asset takes it for.
    Object { pid: i32, class: ObjectClass, purpose: &'a str },
    /// The art of a critter, which is a pid or a fid, has the animations for a weapon.
    Wielding { critter: Thing<'a>, weapon: i32 },
    /// A weapon takes this ammunition.
    Ammo { weapon: i32, ammo: i32 },
    /// If the pids that are carried along with a weapon include ammunition, some of that fits. The rest are 0.
    Supply { weapon: i32, carried: [i32; 10] },
    /// A party member has a packet for each disposition whose bit is set.
    Dispositions { pid: i32, offered: u8, gains_levels: bool },
    /// The text of a holodisk starts at this message, and has an end.
    DiskText(i32),
    /// A global variable can come to lie in this range. `effect` says what the game does otherwise.
    Value { global: i32, least: i32, most: i32, effect: &'a str },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ArrivalWay {
    ExitGrid,
    /// This stands for ladders too.
    Stairs,
    Entrance,
    StartPoint,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ObjectClass {
    Critter,
    Item,
    Drug,
    Ammo,
    /// This is a weapon, armour, or a tool that is held.
    Equipment,
    /// This is anything that can stand on a hex, which a tile cannot.
    Placeable,
    Projectile,
}
