//! MAP: header, variables, tiles, scripts and objects. No section has an offset or a length.

mod infer;
mod object;
mod script;

pub use object::{InventoryEntry, MAX_INVENTORY_DEPTH, Object, ObjectList, Objects, Place, fixed_tail, subtype_tail};
pub use script::{Extent, SLOTS, Script, ScriptList, ScriptType, Spatial};

use crate::BinaryError;
use crate::binary::{self, count_of, counted};
use crate::pro::Subtype;
use binrw::{BinWrite, binrw};
use std::ops::RangeInclusive;

pub const SQUARES: usize = 10_000;
pub const HEXES: i32 = 40_000;
/// The part of a square's half that is a line of `tiles.lst`.
pub const TILE_BITS: u16 = 0xFFF;
/// This flag hides a square's floor or roof. The engine clears it from roofs when it loads a map.
pub const HIDDEN_SQUARE: u16 = 0x1000;
pub const BLANK_TILE: u16 = 1;
/// A row has this many hexes, and half as many squares.
pub const GRID_WIDTH: i32 = 200;
/// The engine refuses to centre the view on a hex outside these (`tileSetBorder` in `tile.cc`).
pub const CENTRE_COLUMNS: RangeInclusive<i32> = 44..=156;
pub const CENTRE_ROWS: RangeInclusive<i32> = 45..=154;

pub fn can_centre_on(hex: i32) -> bool {
    CENTRE_ROWS.contains(&(hex / GRID_WIDTH)) && CENTRE_COLUMNS.contains(&(hex % GRID_WIDTH))
}

/// The square that a hex of the map lies on.
pub fn square_of(hex: i32) -> usize {
    (hex / GRID_WIDTH / 2 * (GRID_WIDTH / 2) + hex % GRID_WIDTH / 2) as usize
}

#[derive(Debug, Clone, PartialEq, Eq, BinWrite)]
pub struct Map {
    pub layout: Layout,
    pub objects: Objects,
    /// Bytes after the last object, which the engine ignores.
    pub trailing: Vec<u8>,
}

/// Everything before the objects: the part whose length the file itself gives.
#[binrw]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layout {
    pub header: Header,
    #[br(parse_with = counted(count_of(header.global_var_count), 4))]
    #[bw(assert(global_vars.len() == count_of(header.global_var_count), "the header counts other globals"))]
    pub global_vars: Vec<i32>,
    #[br(parse_with = counted(count_of(header.local_var_count), 4))]
    #[bw(assert(local_vars.len() == count_of(header.local_var_count), "the header counts other locals"))]
    pub local_vars: Vec<i32>,
    /// The squares of each elevation that is present, in order.
    #[br(parse_with = counted(header.elevations().count() * SQUARES, 4))]
    #[bw(assert(squares.len() == header.elevations().count() * SQUARES, "the header flags other elevations"))]
    pub squares: Vec<Square>,
    /// The lists hold the system, spatial, timed, item and critter scripts, in that order.
    pub scripts: [ScriptList; 5],
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Header {
    #[br(assert(matches!(version, 19 | 20), "version {} is not 19 (Fallout 1) or 20 (Fallout 2)", version))]
    pub version: u32,
    /// The name ends at a NUL, after which there are leftovers. It need not match the file's name.
    pub name: [u8; 16],
    pub start_tile: i32,
    pub start_elevation: i32,
    pub start_rotation: i32,
    pub local_var_count: i32,
    /// This counts lines of `scripts.lst` from 1, and 0 or less means no script.
    pub script_number: i32,
    /// 1 marks a saved game. 2, 4 and 8 mark elevations 0, 1 and 2 as absent.
    pub flags: u32,
    pub darkness: i32,
    pub global_var_count: i32,
    pub map_id: i32,
    pub last_visit_time: u32,
    pub reserved: [[i32; 22]; 2],
}

impl Layout {
    /// The scripts in use, each with the list that it is in.
    pub fn scripts_in_use(&self) -> impl Iterator<Item = (ScriptType, &Script)> {
        let lists = ScriptType::ALL.into_iter().zip(&self.scripts);
        lists.flat_map(|(script_type, list)| list.scripts().map(move |script| (script_type, script)))
    }
}

impl Header {
    pub fn is_saved_game(&self) -> bool {
        self.flags & 1 != 0
    }

    /// Returns the name without its NUL and the leftovers after it.
    pub fn name(&self) -> &[u8] {
        self.name.split(|&byte| byte == 0).next().unwrap_or_default()
    }

    /// The 0-based line of `scripts.lst` that holds the map's own script.
    pub fn script_line(&self) -> Option<usize> {
        usize::try_from(self.script_number).ok()?.checked_sub(1)
    }

    /// The elevations that have tiles.
    pub fn elevations(&self) -> impl Iterator<Item = usize> + use<> {
        let flags = self.flags;
        (0..3).filter(move |elevation| flags & (2 << elevation) == 0)
    }
}

/// In each half, the low 12 bits are a line of `tiles.lst` and the rest are flags.
#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Square {
    pub roof: u16,
    pub floor: u16,
}

/// What was unusual about a map that could still be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Oddity {
    /// A record has pid -1, which the engine steps over.
    JunkRecord {
        offset: usize,
    },
    /// The records only fit when the given subtypes are ignored.
    SubtypesIgnored {
        offset: usize,
    },
    TrailingBytes {
        offset: usize,
    },
}

impl Map {
    /// Reads a map. The length of a record depends on its prototype's subtype; where `subtype_of`
    /// does not know a pid, the length is inferred from the bytes that follow.
    pub fn from_bytes(
        bytes: &[u8],
        subtype_of: &mut dyn FnMut(i32) -> Option<Subtype>,
    ) -> Result<(Self, Vec<Oddity>), BinaryError> {
        let (layout, start) = binary::read_at::<Layout>(bytes, 0, ())?;
        let reading = infer::find_reading(bytes, start, layout.header.version, subtype_of)?;
        let (objects, end) = binary::read_at(bytes, start, (&reading.tails,))?;
        Ok((Map { layout, objects, trailing: bytes[end..].to_vec() }, reading.oddities))
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, BinaryError> {
        binary::write(self)
    }

    pub fn squares(&self, elevation: usize) -> Option<&[Square]> {
        let index = self.layout.header.elevations().position(|present| present == elevation)?;
        self.layout.squares.chunks(SQUARES).nth(index)
    }
}
