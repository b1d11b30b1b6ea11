use crate::binary::{count_of, counted};
use crate::fid::Fid;
use crate::pro::{ObjectType, Subtype};
use binrw::binrw;
use serde::Serialize;
use std::collections::BTreeMap;

/// A record has this many bytes before its tail.
pub(super) const RECORD_SIZE: usize = 88;
/// How deep containers may lie inside one another.
pub const MAX_INVENTORY_DEPTH: usize = 32;

/// Holds the length in words of the tail of each item and scenery pid in one map.
pub type Tails = BTreeMap<i32, usize>;

/// The tail length that a pid has whatever its prototype says.
pub fn fixed_tail(pid: i32) -> Option<usize> {
    match ObjectType::of(pid) {
        Some(ObjectType::Item | ObjectType::Scenery) => None,
        Some(ObjectType::Critter) => Some(10),
        _ if Object::is_exit_grid(pid) => Some(4),
        _ => Some(0),
    }
}

/// The tail length of an item or a piece of scenery.
pub fn subtype_tail(subtype: Subtype, map_version: u32) -> usize {
    use Subtype::*;
    match subtype {
        Armor | Container | Drug | Generic => 0,
        Ammo | Misc | Key | Door => 1,
        LadderUp | LadderDown if map_version == 19 => 1,
        Weapon | Stairs | Elevator | LadderUp | LadderDown => 2,
    }
}

#[binrw]
#[br(import(tails: &Tails))]
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Objects {
    /// The total leaves out the contents of inventories. The engine does not check it against the lists.
    pub total: i32,
    /// All three elevations have a list, absent ones too.
    #[br(args(tails))]
    pub elevations: [ObjectList; 3],
}

#[binrw]
#[br(import(tails: &Tails))]
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ObjectList {
    #[br(temp)]
    #[bw(calc = objects.len() as i32)]
    count: i32,
    #[br(parse_with = counted(count_of(count), RECORD_SIZE), args(tails))]
    pub objects: Vec<Object>,
}

#[binrw]
#[br(import(tails: &Tails))]
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Object {
    /// Real maps give the same id to several objects.
    pub id: i32,
    /// The object stands on this hex, or on none if it is -1.
    pub tile: i32,
    /// The object is drawn `x` and `y` pixels from the centre of its hex.
    pub x: i32,
    pub y: i32,
    /// These are leftovers from the editor's screen.
    pub screen_x: i32,
    pub screen_y: i32,
    pub frame: i32,
    pub rotation: i32,
    pub fid: i32,
    pub flags: u32,
    pub elevation: i32,
    pub pid: i32,
    pub combat_id: i32,
    pub light_radius: i32,
    pub light_intensity: i32,
    pub outline: i32,
    pub sid: i32,
    /// This is a line of `scripts.lst`, counted from 0. The script record that `sid` names overrides it.
    pub script_index: i32,
    #[br(temp)]
    #[bw(calc = inventory.len() as i32)]
    inventory_length: i32,
    pub inventory_capacity: i32,
    pub inventory_pointer: i32,
    /// These are the lock and jam flags, or for a critter its reaction to the player.
    pub data_flags: u32,
    /// What these words mean depends on the subtype, which the map does not hold.
    #[br(parse_with = counted(fixed_tail(pid).or_else(|| tails.get(&pid).copied()).unwrap_or(0), 4))]
    pub tail: Vec<i32>,
    #[br(parse_with = counted(count_of(inventory_length), RECORD_SIZE + 4), args(tails))]
    pub inventory: Vec<InventoryEntry>,
}

#[binrw]
#[br(import(tails: &Tails))]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InventoryEntry {
    pub quantity: i32,
    #[br(args(tails))]
    pub object: Object,
}

impl Object {
    /// The editor's debug build left this pattern in `data_flags` where it set none.
    pub const FILL: u32 = 0xCCCC_CCCC;

    pub fn effective_data_flags(&self) -> u32 {
        if self.data_flags == Object::FILL { 0 } else { self.data_flags }
    }

    /// An exit grid that leads to no map is drawn in another colour.
    pub fn drawn_fid(&self) -> i32 {
        match self.tail[..] {
            [map, ..] if Object::is_exit_grid(self.pid) && map <= 0 && Fid(self.fid).line() < 33 => self.fid + 16,
            _ => self.fid,
        }
    }

    pub fn is_exit_grid(pid: i32) -> bool {
        (0x0500_0010..=0x0500_0017).contains(&pid)
    }
}

/// A hex, rotation and elevation, which files pack into one word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, schemars::JsonSchema)]
pub struct Place {
    pub tile: u32,
    pub rotation: u32,
    pub elevation: u32,
}

impl Place {
    pub fn pack(self) -> i32 {
        (self.tile & 0x03FF_FFFF | (self.rotation & 7) << 26 | self.elevation << 29) as i32
    }

    pub fn unpack(word: i32) -> Option<Place> {
        let bits = word as u32;
        (word != -1).then_some(Place { tile: bits & 0x03FF_FFFF, rotation: (bits >> 26) & 7, elevation: bits >> 29 })
    }
}
