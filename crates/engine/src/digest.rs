//! The hash by which contents and settings are compared, and outputs are named.

use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};

/// The first half of a BLAKE3 hash.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest([u8; 16]);

impl Digest {
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Digest(*blake3::hash(bytes).as_bytes().first_chunk().expect("a hash has 32 bytes"))
    }

    pub fn of(value: impl Hash) -> Self {
        let mut bytes = Bytes(Vec::with_capacity(256));
        value.hash(&mut bytes);
        Digest::of_bytes(&bytes.0)
    }

    /// The 16 hex digits in an output's name.
    pub fn short(self) -> String {
        format!("{:016x}", u64::from_be_bytes(*self.0.first_chunk().expect("a digest has 16 bytes")))
    }
}

struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("the bytes are hashed by BLAKE3")
    }
}
