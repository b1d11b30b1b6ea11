//! What one run leaves for the next. It holds no absolute path, so it is valid in any checkout.
//!
//! The file has a checksum, the length of the body, the body, and then the facts of each record. Facts are most of
//! the file, so they stay in the buffer that they were read into.

use super::inputs::Inputs;
use super::record::Records;
use super::store::Stamps;
use bytes::{Buf, Bytes};
use postcard::ser_flavors::Flavor;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::thread::JoinHandle;
use xxhash_rust::xxh3::Xxh3;

pub const FILE: &str = ".cache/index";

#[derive(Default, Deserialize)]
pub struct Cache {
    pub inputs: Inputs,
    pub records: Records,
}

/// This ends the body, so that a run which writes nothing need not decode it.
#[derive(Default, Deserialize)]
pub struct KnownOutputs {
    /// These are the stamps of the outputs when they were last known to be whole.
    pub stamps: Stamps,
    /// The manifest's file with this identity lists exactly the assets of the records, so it need not be parsed.
    pub manifest: Option<u64>,
}

pub struct EncodedCache {
    body: Vec<u8>,
    facts: Vec<Bytes>,
}

/// It covers the code's identity too, so a cache from other code reads as damaged.
fn checksum(identity: &str, body: &[u8], facts: &[u8]) -> u128 {
    let mut hasher = Xxh3::new();
    [identity.as_bytes(), body, facts].into_iter().for_each(|part| hasher.update(part));
    hasher.digest128()
}

const HEAD_BYTES: usize = size_of::<u128>() + size_of::<u64>();

/// Gives the body and the facts of a file that is whole.
fn read(out: &Path, identity: &str) -> Option<(Vec<u8>, Bytes)> {
    let (mut file, mut head) = (File::open(out.join(FILE)).ok()?, [0; HEAD_BYTES]);
    file.read_exact(&mut head).ok()?;
    let mut head = &head[..];
    let (sum, length) = (head.get_u128_le(), head.get_u64_le());
    let (mut body, mut facts) = (Vec::with_capacity(length.min(file.metadata().ok()?.len()) as usize), Vec::new());
    file.by_ref().take(length).read_to_end(&mut body).and_then(|_| file.read_to_end(&mut facts)).ok()?;
    (checksum(identity, &body, &facts) == sum).then(|| (body, facts.into()))
}

impl EncodedCache {
    fn into_bytes(self, identity: &str) -> Vec<u8> {
        let facts_start = HEAD_BYTES + self.body.len();
        let length = facts_start + self.facts.iter().map(|facts| size_of::<u32>() + facts.len()).sum::<usize>();
        let mut bytes = Vec::with_capacity(length);
        bytes.extend(0_u128.to_le_bytes());
        bytes.extend((self.body.len() as u64).to_le_bytes());
        bytes.extend(self.body);
        for facts in self.facts {
            bytes.extend((facts.len() as u32).to_le_bytes());
            bytes.extend_from_slice(&facts);
        }
        let sum = checksum(identity, &bytes[HEAD_BYTES..facts_start], &bytes[facts_start..]);
        bytes[..size_of::<u128>()].copy_from_slice(&sum.to_le_bytes());
        bytes
    }
}

impl Cache {
    /// A cache that is missing or damaged is an empty one: that costs a rebuild and nothing else. `Outputs` is
    /// [`KnownOutputs`], or `()` to leave those out.
    pub fn load<Outputs: DeserializeOwned + Default>(out: &Path, identity: &str) -> (Cache, Outputs) {
        let decode = |(body, mut facts): (Vec<u8>, Bytes)| {
            let (mut cache, outputs): (Cache, Outputs) = postcard::from_bytes(&body).ok()?;
            for record in cache.records.values_mut() {
                let length = facts.get_u32_le();
                record.facts = facts.split_to(length as usize);
            }
            Some((cache, outputs))
        };
        read(out, identity).and_then(decode).unwrap_or_default()
    }

    /// `outputs` has the fields of [`KnownOutputs`], which spares a copy. Gives nothing if it was called off.
    pub fn encode(
        &mut self,
        outputs: (&Stamps, Option<u64>),
        is_called_off: &dyn Fn() -> bool,
    ) -> Option<EncodedCache> {
        let bytes = Interruptible { bytes: Vec::new(), next_look: 0, is_called_off };
        self.inputs.compact(&mut self.records, is_called_off);
        let body = postcard::serialize_with_flavor(&(&self.inputs, &self.records, outputs), bytes).ok()?;
        Some(EncodedCache { body, facts: self.records.values().map(|record| record.facts.clone()).collect() })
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
    pub fn start(&mut self, out: &Path, identity: &str, cache: EncodedCache) {
        let (path, identity) = (out.join(FILE), identity.to_owned());
        self.0 = Some(std::thread::spawn(move || {
            vaultbake_source::write_atomically(&path, &cache.into_bytes(&identity)).map(drop)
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
