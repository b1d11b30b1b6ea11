//! LIP: which phoneme a talking head shows at each moment of one line of speech.
//!
//! Version 1 is laid out from the engine's source alone (`lips.cc`), since no real file of it was at hand.

use crate::BinaryError;
use crate::binary::{self, counted, raw_bytes, rest};
use binrw::binrw;

/// An hour of speech has fewer phonemes than this.
pub const MOST_MARKERS: u32 = 1 << 16;

/// The frame of a head's phoneme animation that shows each phoneme (`game_dialog.cc`).
pub const FRAME_OF_PHONEME: [u8; 42] = [
    0, 3, 1, 1, 3, 1, 1, 1, 7, 8, 7, 3, 1, 8, 1, 7, 7, 6, 6, 2, 2, 2, 2, 4, 4, 5, 5, 2, 2, 2, 2, 2, 6, 2, 2, 5, 8, 2,
    2, 2, 2, 8,
];

/// How many of the words that the engine reads and then ignores a version has: before the length, before the count of
/// phonemes, before the count of markers, and before the name.
const fn unused_words(version: u32) -> [usize; 4] {
    if version == 1 { [6, 1, 1, 8] } else { [3, 0, 1, 0] }
}

/// Returns the size of the extensions that follow the name. In version 1 a path follows them.
pub const fn extensions_size(version: u32) -> usize {
    if version == 1 { 3 * 4 + 260 } else { 4 }
}

#[binrw]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lip {
    #[br(assert(matches!(version, 1 | 2), "the game reads versions 1 and 2, and this is {}", version))]
    pub version: u32,
    #[br(count = unused_words(version)[0])]
    unused_first: Vec<i32>,
    /// This is the size of the speech in bytes, as samples of 16 bits.
    pub length: i32,
    #[br(count = unused_words(version)[1])]
    unused_second: Vec<i32>,
    #[br(temp, assert(phoneme_count <= MOST_MARKERS, "{} is more than the limit of {}", phoneme_count, MOST_MARKERS))]
    #[bw(calc = phonemes.len() as u32)]
    phoneme_count: u32,
    #[br(count = unused_words(version)[2])]
    unused_third: Vec<i32>,
    #[br(temp, assert(marker_count <= MOST_MARKERS, "{} is more than the limit of {}", marker_count, MOST_MARKERS))]
    #[bw(calc = markers.len() as u32)]
    marker_count: u32,
    #[br(count = unused_words(version)[3])]
    unused_fourth: Vec<i32>,
    /// The engine plays the ACM of this name, whatever the LIP itself is called.
    pub name: [u8; 8],
    #[br(parse_with = raw_bytes, args(extensions_size(version)))]
    pub extensions: Vec<u8>,
    #[br(parse_with = raw_bytes, args(phoneme_count as usize))]
    pub phonemes: Vec<u8>,
    /// Each phoneme starts at its marker, and one more marker ends the speech.
    #[br(parse_with = counted(marker_count as usize, 8))]
    pub markers: Vec<LipMarker>,
    #[br(parse_with = rest)]
    pub trailing: Vec<u8>,
}

#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LipMarker {
    /// This is 1 at the start of a word and 0 within one. The engine only checks it.
    pub kind: i32,
    /// The position counts bytes of the speech, as samples of 16 bits.
    pub position: i32,
}

impl Lip {
    /// Makes a file with no phonemes. It returns `None` unless `unused` has as many words as the version has.
    pub fn blank(version: u32, unused: &[i32]) -> Option<Lip> {
        let mut words = unused.iter().copied();
        let [unused_first, unused_second, unused_third, unused_fourth] =
            unused_words(version).map(|count| words.by_ref().take(count).collect());
        (unused.len() == unused_words(version).iter().sum::<usize>()).then(|| Lip {
            version,
            unused_first,
            length: 0,
            unused_second,
            unused_third,
            unused_fourth,
            name: [0; 8],
            extensions: vec![0; extensions_size(version)],
            phonemes: Vec::new(),
            markers: Vec::new(),
            trailing: Vec::new(),
        })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BinaryError> {
        binary::read(bytes)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, BinaryError> {
        binary::write(self)
    }

    /// The words of the header that make no difference, in the file's order.
    pub fn unused(&self) -> Vec<i32> {
        [&self.unused_first[..], &self.unused_second, &self.unused_third, &self.unused_fourth].concat()
    }
}
