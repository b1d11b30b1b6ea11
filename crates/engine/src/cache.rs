//! What one run leaves for the next. It holds no absolute path, so it is valid in any checkout.

use super::inputs::Inputs;
use super::record::Record;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::io;
use std::path::Path;
use std::sync::Arc;

pub const FILE: &str = ".cache/index";

#[derive(Default, Serialize, Deserialize)]
pub struct Cache {
    pub inputs: Inputs,
    /// By job name.
    pub records: FxHashMap<Arc<str>, Record>,
    /// The stamp of each output when it was last known to be whole.
    pub output_stamps: FxHashMap<String, u64>,
}

/// It covers the code's identity too, so a cache from other code reads as damaged.
fn checksum(body: &[u8], identity: &str) -> [u8; 32] {
    blake3::Hasher::new().update(identity.as_bytes()).update(body).finalize().into()
}

impl Cache {
    /// A cache that is missing or damaged is an empty one: that costs a rebuild and nothing else.
    pub fn load(out: &Path, identity: &str) -> Cache {
        let bytes = std::fs::read(out.join(FILE)).unwrap_or_default();
        let whole = bytes.split_last_chunk().filter(|(body, sum)| checksum(body, identity) == **sum);
        whole.and_then(|(body, _)| postcard::from_bytes(body).ok()).unwrap_or_default()
    }

    pub fn save(&mut self, out: &Path, identity: &str) -> io::Result<()> {
        self.inputs.compact(&mut self.records);
        let mut bytes = postcard::to_stdvec(self).map_err(io::Error::other)?;
        bytes.extend(checksum(&bytes, identity));
        vaultbake_source::write_atomically(&out.join(FILE), &bytes).map(drop)
    }
}
