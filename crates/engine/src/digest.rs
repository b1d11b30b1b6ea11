//! The hash by which contents and settings are compared, and outputs are named.

use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};

/// A hash of 128 bits. That of contents is the first half of their BLAKE3 hash.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest([u8; 16]);

impl Digest {
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Digest(*blake3::hash(bytes).as_bytes().first_chunk().expect("a hash has 32 bytes"))
    }

    pub fn of(value: impl Hash) -> Self {
        Digest::of_bytes(&bytes_of(value))
    }

    /// This is quicker than [`Digest::of`], and is for what only the cache holds.
    pub(crate) fn quickly_of(value: impl Hash) -> Self {
        Digest(xxhash_rust::xxh3::xxh3_128(&bytes_of(value)).to_le_bytes())
    }

    /// The 16 hex digits in an output's name.
    pub fn short(self) -> String {
        format!("{:016x}", u64::from_be_bytes(*self.0.first_chunk().expect("a digest has 16 bytes")))
    }
}

fn bytes_of(value: impl Hash) -> Vec<u8> {
    let mut bytes = Bytes(Vec::with_capacity(256));
    value.hash(&mut bytes);
    bytes.0
}

struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("the bytes are hashed all at once")
    }
}
