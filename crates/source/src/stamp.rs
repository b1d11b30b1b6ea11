//! What the file system says of a file without our reading it.

use std::fs::Metadata;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// How long a file must have been left alone before a further write is sure to change its time.
const FINE_CLOCK: Duration = Duration::from_millis(100);
const WHOLE_SECOND_CLOCK: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub size: u64,
    /// Equal identities mean equal contents, provided that the older stamp was settled.
    pub identity: u64,
    pub settled: bool,
}

impl Stamp {
    /// `now` must have been read before `metadata`.
    pub fn of(metadata: &Metadata, now: SystemTime) -> Self {
        let since_epoch = |time: SystemTime| time.duration_since(UNIX_EPOCH).unwrap_or_default();
        let modified = metadata.modified().map(since_epoch).unwrap_or_default();
        // Tools restore modification times; these tell such a file from the one that was there.
        #[cfg(unix)]
        let (changed, node) = {
            use std::os::unix::fs::MetadataExt;
            (Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32), metadata.ino())
        };
        #[cfg(not(unix))]
        let (changed, node) = (modified, metadata.created().map(since_epoch).unwrap_or_default().as_nanos() as u64);

        let margin = if changed.subsec_nanos() == 0 { WHOLE_SECOND_CLOCK } else { FINE_CLOCK };
        let facts = (metadata.len(), modified, changed, node);
        Stamp { size: metadata.len(), identity: hash(facts), settled: since_epoch(now).abs_diff(changed) > margin }
    }

    /// Bytes in memory have no times, so their identity is made from the bytes themselves.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Stamp { size: bytes.len() as u64, identity: hash(bytes), settled: true }
    }

    /// The identity of the file that is at `path` now.
    pub fn identity_at(path: &Path) -> io::Result<u64> {
        Ok(Stamp::of(&path.metadata()?, UNIX_EPOCH).identity)
    }

    /// Of one entry of the archive that has this stamp.
    pub fn of_part(self, index: usize, size: u64) -> Self {
        Stamp { size, identity: hash((self.identity, index)), settled: self.settled }
    }
}

fn hash(facts: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(facts)
}
