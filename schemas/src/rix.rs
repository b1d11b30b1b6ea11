//! RIX: a splash screen with its own palette.

use crate::{BinaryError, binary};
use binrw::binrw;

#[binrw]
#[brw(little)]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rix {
    #[br(assert(&signature == b"RIX3", "this is not a RIX3 file"))]
    pub signature: [u8; 4],
    #[br(assert(width > 0, "the picture is empty"))]
    pub width: u16,
    #[br(assert(height > 0, "the picture is empty"))]
    pub height: u16,
    /// These give the types of the palette and the storage, which the engine skips.
    pub types: [u8; 2],
    /// Each channel has six bits.
    #[br(parse_with = binary::counted(256, 3))]
    pub colors: Vec<[u8; 3]>,
    /// Palette indices, by rows from the top. All are opaque.
    #[br(parse_with = binary::raw_bytes, args(usize::from(width) * usize::from(height)))]
    pub pixels: Vec<u8>,
}

impl Rix {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BinaryError> {
        binary::read(bytes)
    }
}
