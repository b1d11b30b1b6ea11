//! The archives of both games. Neither has a magic number.
//!
//! Only the directory is parsed here, so that a caller can read each file in place.

pub mod dat1;
pub mod dat2;
mod lzss;

pub use lzss::{compress_blocks, expand_blocks, expand_stream};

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
    /// The path may hold any bytes, and has `\` between its parts.
    pub path: Vec<u8>,
    pub method: Method,
    pub size: u32,
    /// The offset counts from the start of the file that holds the archive.
    pub offset: u64,
    /// The entry takes up this many bytes at `offset`.
    pub packed_size: u32,
}

impl Entry {
    pub fn end(&self) -> u64 {
        self.offset + u64::from(self.packed_size)
    }
}
