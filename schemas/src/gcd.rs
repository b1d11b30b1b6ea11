//! GCD: a ready-made player character. It starts with the part of a critter's prototype that follows its team.

use crate::BinaryError;
use crate::binary::{self, rest};
use crate::pro::{Skills, Stats};
use binrw::binrw;

/// Fallout 1's files lack the damage type, and so have this size.
const FALLOUT_1_SIZE: usize = 428;
/// Real files have at most 440 bytes.
pub const MOST_BYTES: usize = 1 << 16;

#[binrw]
#[br(import(has_damage_type: bool))]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Gcd {
    pub flags: u32,
    pub base_stats: Stats,
    pub bonus_stats: Stats,
    pub skills: Skills,
    pub body_type: i32,
    pub experience: i32,
    pub kill_type: i32,
    #[br(if(has_damage_type))]
    pub damage_type: Option<i32>,
    /// The name ends at its first NUL, and leftovers may follow that.
    pub name: [u8; 32],
    /// An unused slot here, and among the traits, has -1.
    pub tagged_skills: [i32; 4],
    pub traits: [i32; 2],
    pub character_points: i32,
    #[br(parse_with = rest)]
    pub trailing: Vec<u8>,
}

impl Gcd {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BinaryError> {
        if bytes.len() > MOST_BYTES {
            let problem = format!("this passes the limit of {MOST_BYTES} bytes for a character");
            return Err(BinaryError { field: String::new(), offset: MOST_BYTES as u64, problem });
        }
        binary::read_at(bytes, 0, (bytes.len() != FALLOUT_1_SIZE,)).map(|(gcd, _)| gcd)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, BinaryError> {
        binary::write(self)
    }
}
