//! What one run leaves for the next. It holds no absolute path, so it is valid in any checkout.

use super::inputs::Inputs;
use super::record::Record;
use postcard::ser_flavors::Flavor;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::thread::JoinHandle;

pub const FILE: &str = ".cache/index";

#[derive(Default, Deserialize)]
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

    /// `output_stamps` stands in for the field, which spares a copy. Gives nothing if it was called off.
    pub fn encode(
        &mut self,
        output_stamps: &FxHashMap<String, u64>,
        is_called_off: &dyn Fn() -> bool,
    ) -> Option<Vec<u8>> {
        self.inputs.compact(&mut self.records, is_called_off);
        let bytes = Interruptible { bytes: Vec::new(), next_look: 0, is_called_off };
        postcard::serialize_with_flavor(&(&self.inputs, &self.records, output_stamps), bytes).ok()
    }
}

struct Interruptible<'a> {
    bytes: Vec<u8>,
    next_look: usize,
    is_called_off: &'a dyn Fn() -> bool,
}

impl Flavor for Interruptible<'_> {
    type Output = Vec<u8>;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.bytes.push(byte);
        Ok(())
    }

    fn try_extend(&mut self, more: &[u8]) -> postcard::Result<()> {
        const BYTES_BETWEEN_LOOKS: usize = 1 << 16;
        if self.bytes.len() >= self.next_look {
            self.next_look = self.bytes.len() + BYTES_BETWEEN_LOOKS;
            if (self.is_called_off)() {
                return Err(postcard::Error::SerializeBufferFull);
            }
        }
        self.bytes.extend_from_slice(more);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Vec<u8>> {
        Ok(self.bytes)
    }
}

/// Writes the cache on a thread of its own, because the disk can take half a second over a large one.
#[derive(Default)]
pub struct CacheWriter(Option<JoinHandle<io::Result<()>>>);

impl CacheWriter {
    pub fn is_busy(&self) -> bool {
        self.0.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// The write before must have been finished.
    pub fn start(&mut self, out: &Path, identity: &str, mut bytes: Vec<u8>) {
        let (path, identity) = (out.join(FILE), identity.to_owned());
        self.0 = Some(std::thread::spawn(move || {
            bytes.extend(checksum(&bytes, &identity));
            vaultbake_source::write_atomically(&path, &bytes).map(drop)
        }));
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.0.take().map_or(Ok(()), |thread| thread.join().expect("a write does not panic"))
    }
}

impl Drop for CacheWriter {
    fn drop(&mut self) {
        drop(self.finish());
    }
}
