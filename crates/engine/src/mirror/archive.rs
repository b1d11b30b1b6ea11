//! Keeps an archive equal to a wanted set. Only new files are compressed: the rest come from the last archive.

use super::{Made, Mirror, Wanted, version};
use crate::Digest;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_schemas::dat::Method;
use vaultbake_source::{ArchiveFormat, Packed, Stamp, Tree, write_atomically};

/// Where each version of a file is in the archive that has `digest`. Losing it only costs compressing everything again.
#[derive(Default, Serialize, Deserialize)]
struct ArchiveIndex {
    digest: Digest,
    parts: FxHashMap<u64, Part>,
}

#[derive(Serialize, Deserialize)]
struct Part {
    is_compressed: bool,
    size: u32,
    checksum: u32,
    place: Range<usize>,
}

impl ArchiveIndex {
    /// Empty unless it is whole, and is that of `archive`.
    fn load(path: &Path, archive: &[u8]) -> ArchiveIndex {
        let bytes = fs::read(path).unwrap_or_default();
        let whole =
            postcard::take_from_bytes::<Digest>(&bytes).ok().filter(|(sum, body)| *sum == Digest::of_bytes(body));
        let index = whole.and_then(|(_, body)| postcard::from_bytes::<ArchiveIndex>(body).ok());
        index.filter(|index| index.digest == Digest::of_bytes(archive)).unwrap_or_default()
    }

    fn save(&self, path: &Path) {
        let body = postcard::to_stdvec(self).expect("an index is plain data");
        let sum = postcard::to_stdvec(&Digest::of_bytes(&body)).expect("a digest is plain data");
        drop(write_atomically(path, &[sum, body].concat()));
    }
}

pub struct ArchiveMirror {
    pub mirror: Mirror,
    path: PathBuf,
    format: ArchiveFormat,
    index: PathBuf,
    /// Another release may compress in another way, so this is a part of every version.
    identity: &'static str,
    /// The identity of the file after the last update.
    last: Mutex<Option<u64>>,
}

pub struct ArchiveUpdate {
    pub problems: Vec<Diagnostic>,
    /// The file is not the one that an earlier update of this process left.
    pub changed_since_last: bool,
}

/// This is a sum, since the files come in no fixed order.
fn version_of_all<'a>(mut files: impl Iterator<Item = (&'a str, Option<u64>)>) -> Option<u64> {
    files.try_fold(0u64, |sum, (path, own)| Some(sum.wrapping_add(version((path, own?)))))
}

impl ArchiveMirror {
    /// `index` is a file among the caches, which no other archive uses.
    pub fn new(path: PathBuf, format: ArchiveFormat, index: PathBuf, identity: &'static str) -> Self {
        ArchiveMirror { mirror: Mirror::of_archive(&path), path, format, index, identity, last: Mutex::default() }
    }

    pub fn update<T: Sync>(
        &self,
        tree: &Tree,
        files: &[Wanted<T>],
        make: impl Fn(&Wanted<T>) -> Result<Made, Diagnostic> + Sync,
    ) -> ArchiveUpdate {
        let sum = version_of_all(files.iter().map(|file| (&*file.path, self.packed(file.version))));
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let problems = self.mirror.update(tree, &[Wanted::new(name, sum, ())], |_| self.pack(files, &make));
        let now = Stamp::identity_at(&self.path).ok();
        let before = std::mem::replace(&mut *self.last.lock().expect("nothing panics under this lock"), now);
        ArchiveUpdate { problems, changed_since_last: before.zip(now).is_some_and(|(before, now)| before != now) }
    }

    fn packed(&self, plain: Option<u64>) -> Option<u64> {
        Some(version((self.identity, self.format, plain?)))
    }

    fn pack<T: Sync>(
        &self,
        files: &[Wanted<T>],
        make: impl Fn(&Wanted<T>) -> Result<Made, Diagnostic> + Sync,
    ) -> Result<Made, Diagnostic> {
        let old = fs::read(&self.path).unwrap_or_default();
        let known = ArchiveIndex::load(&self.index, &old).parts;
        // Beside each file is the version that it turned out to have, if it had to be made.
        let named: Vec<_> = files.iter().map(|file| (&*file.path, (file, OnceLock::new()))).collect();
        let (archive, entries) = self.format.pack(&named, |(file, made_version)| {
            match self.packed(file.version).and_then(|version| known.get(&version)) {
                Some(&Part { is_compressed, size, checksum, ref place }) => {
                    Ok(Packed { is_compressed, size, checksum, bytes: old[place.clone()].into() })
                }
                None => make(file).map(|made| {
                    made_version.get_or_init(|| made.version);
                    self.format.compress(made.bytes)
                }),
            }
        })?;
        let versions = || {
            named.iter().map(|(path, (file, made))| (*path, self.packed(made.get().copied().unwrap_or(file.version))))
        };
        let parts = versions().zip(entries).filter_map(|((_, version), (entry, checksum))| {
            let place = entry.offset as usize..entry.end() as usize;
            Some((version?, Part { is_compressed: entry.method != Method::Stored, size: entry.size, checksum, place }))
        });
        ArchiveIndex { digest: Digest::of_bytes(&archive), parts: parts.collect() }.save(&self.index);
        Ok(Made { bytes: archive, version: version_of_all(versions()) })
    }
}
