//! PAL: 256 colours of six bits a channel.

use crate::{BinaryError, binary};
use binrw::binrw;

#[binrw]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pal {
    #[br(parse_with = binary::counted(256, 3))]
    #[bw(assert(colors.len() == 256, "a palette has 256 colours"))]
    pub colors: Vec<[u8; 3]>,
    /// Most files have this table of 32,768 bytes, from 15-bit colour to index. Some have none.
    #[br(parse_with = binary::rest)]
    pub reverse_table: Vec<u8>,
}

/// The eight-bit colour that the engine shows. An entry with a channel above 63 is black.
pub fn screen_color(color: [u8; 3]) -> [u8; 3] {
    if color.iter().all(|&v| v < 64) { color.map(|v| v * 4) } else { [0; 3] }
}

impl Pal {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BinaryError> {
        binary::read(bytes)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, BinaryError> {
        binary::write(self)
    }

    pub fn screen_colors(&self) -> impl Iterator<Item = [u8; 3]> {
        self.colors.iter().copied().map(screen_color)
    }
}
