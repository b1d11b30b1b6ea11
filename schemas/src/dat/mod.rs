//! The archives of both games. Neither has a magic number.
//!
//! Only the directory is parsed here, so that a caller can read each file in place.

pub mod dat1;
pub mod dat2;
mod lzss;

pub use lzss::{expand_blocks, expand_stream};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Stored,
    Zlib,
    /// See [`expand_stream`].
    LzssStream,
    /// See [`expand_blocks`].
    LzssBlocks,
}

/// One file of either kind of archive.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// Arbitrary bytes, with `\` between the parts.
    pub path: Vec<u8>,
    pub method: Method,
    pub size: u32,
    /// From the start of the archive's file.
    pub offset: u64,
    /// How many bytes at `offset` are its own.
    pub packed_size: u32,
}

impl Entry {
    pub fn end(&self) -> u64 {
        self.offset + u64::from(self.packed_size)
    }
}
