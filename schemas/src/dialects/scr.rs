//! SCR: a script of Arcanum. Independent readers agree on this layout, but no real file has been read with it.

use crate::{BinaryError, binary};
use binrw::binrw;

pub const DESCRIPTION_BYTES: usize = 40;
pub const SLOTS: usize = 8;
const LINE_BYTES: usize = 132;

#[binrw]
#[brw(little)]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scr {
    /// The 32 local flags that a slot starts with.
    pub locals: u32,
    pub counters: [u8; 4],
    /// The description ends at a NUL, after which anything may follow.
    pub description: [u8; DESCRIPTION_BYTES],
    pub flags: u32,
    #[br(temp, assert(line_count >= 0, "the line count is negative"))]
    #[bw(try_calc = lines.len().try_into())]
    line_count: i32,
    /// The game makes room for this many lines, so it is at least their count.
    pub capacity: i32,
    /// This word has no meaning.
    pub pad: u32,
    #[br(parse_with = binary::counted(line_count as usize, LINE_BYTES))]
    pub lines: Vec<Line>,
    #[br(parse_with = binary::rest)]
    pub tail: Vec<u8>,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Line {
    pub condition: Clause,
    pub then: Clause,
    pub otherwise: Clause,
}

/// The slots that an opcode does not use hold leftovers.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Clause {
    pub opcode: i32,
    pub kinds: [u8; SLOTS],
    pub values: [i32; SLOTS],
}

impl Default for Scr {
    fn default() -> Self {
        Scr {
            locals: 0,
            counters: [0; 4],
            description: [0; DESCRIPTION_BYTES],
            flags: 0,
            capacity: 0,
            pad: 0,
            lines: Vec::new(),
            tail: Vec::new(),
        }
    }
}

impl Scr {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BinaryError> {
        binary::read(bytes)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, BinaryError> {
        binary::write(self)
    }
}
