//! MSK: where one tile of the world map cannot be walked. There is no header.

use crate::{BinaryError, binary};
use binrw::binrw;

pub const WIDTH: usize = 350;
pub const HEIGHT: usize = 300;
const ROW_BYTES: usize = WIDTH.div_ceil(8);

#[binrw]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Msk {
    /// Each pixel is one bit, high bit first, and 1 means blocked.
    #[br(parse_with = binary::raw_bytes, args(ROW_BYTES * HEIGHT))]
    pub rows: Vec<u8>,
}

impl Msk {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BinaryError> {
        binary::read(bytes)
    }

    /// Returns one byte for each pixel, by rows from the top.
    pub fn pixels(&self) -> Vec<u8> {
        binary::unpack_rows(&self.rows, WIDTH).collect()
    }
}
