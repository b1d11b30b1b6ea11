//! What the file system says of a file without our reading it.

use std::fs::{File, Metadata};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// A file must have been left alone for this long before a further write is sure to change its time.
const FINE_CLOCK: Duration = Duration::from_millis(100);
const WHOLE_SECOND_CLOCK: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub size: u64,
    /// Equal identities mean equal contents, provided that the older stamp was settled.
    pub identity: u64,
    pub settled: bool,
}

/// Tools restore modification times. These facts tell such a file from the one that was there.
struct History {
    /// This is when anything about the file last changed, from the Unix epoch.
    changed: Duration,
    node: u64,
}

impl Stamp {
    /// `now` must have been read before the call.
    pub fn of_open(file: &File, now: SystemTime) -> io::Result<Self> {
        let metadata = file.metadata()?;
        #[cfg(windows)]
        let history = windows::history(&metadata, Some(file));
        #[cfg(unix)]
        let history = unix_history(&metadata);
        Ok(Stamp::new(&metadata, history, now))
    }

    /// `now` must have been read before `metadata`. Only Windows needs the path, as its metadata tells too little.
    #[cfg_attr(unix, expect(unused_variables))]
    pub fn of(metadata: &Metadata, path: impl FnOnce() -> PathBuf, now: SystemTime) -> Self {
        #[cfg(windows)]
        return (windows::open_for_attributes(&path()).and_then(|file| Stamp::of_open(&file, now)))
            .unwrap_or_else(|_| Stamp::new(metadata, windows::history(metadata, None), now));
        #[cfg(unix)]
        Stamp::new(metadata, unix_history(metadata), now)
    }

    fn new(metadata: &Metadata, History { changed, node }: History, now: SystemTime) -> Self {
        let modified = metadata.modified().map(since_epoch).unwrap_or_default();
        let margin = if changed.subsec_nanos() == 0 { WHOLE_SECOND_CLOCK } else { FINE_CLOCK };
        let identity = identity(metadata.len(), modified, History { changed, node });
        Stamp { size: metadata.len(), identity, settled: since_epoch(now).abs_diff(changed) > margin }
    }

    /// Bytes in memory have no times, so their identity is made from the bytes themselves.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Stamp { size: bytes.len() as u64, identity: hash(bytes), settled: true }
    }

    /// The identity of the file that is at `path` now.
    pub fn identity_at(path: &Path) -> io::Result<u64> {
        Ok(Stamp::of(&path.metadata()?, || path.into(), UNIX_EPOCH).identity)
    }

    /// Returns the stamp of one entry of the archive that has this stamp.
    pub fn of_part(self, index: usize, size: u64) -> Self {
        Stamp { size, identity: hash((self.identity, index)), settled: self.settled }
    }
}

/// The size and time that a write left. Unlike a stamp, they outlast a rename and a change of permissions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LastWrite(u64, Option<SystemTime>);

impl LastWrite {
    pub fn of(metadata: &Metadata) -> Self {
        LastWrite(metadata.len(), metadata.modified().ok())
    }

    /// The identity of the file at `path`, or one that no file has if something else has written it since.
    pub fn identity_at(self, path: &Path) -> io::Result<u64> {
        let metadata = path.metadata()?;
        let is_same_write = LastWrite::of(&metadata) == self;
        Ok(if is_same_write { Stamp::of(&metadata, || path.into(), UNIX_EPOCH).identity } else { 0 })
    }
}

/// Reads a file, and tells which write the bytes are from.
pub fn read_with_last_write(path: &Path) -> io::Result<(Vec<u8>, LastWrite)> {
    let last_write = LastWrite::of(&path.metadata()?);
    Ok((std::fs::read(path)?, last_write))
}

fn identity(size: u64, modified: Duration, History { changed, node }: History) -> u64 {
    hash((size, modified, changed, node))
}

/// Gives the identities of many files below one folder. Linux then need not follow the folder's path for each.
pub struct OpenFolder<'a> {
    path: &'a Path,
    #[cfg(target_os = "linux")]
    handle: Option<File>,
}

impl<'a> OpenFolder<'a> {
    pub fn at(path: &'a Path) -> Self {
        OpenFolder {
            path,
            #[cfg(target_os = "linux")]
            handle: File::open(path).ok(),
        }
    }

    /// This is what [`Stamp::identity_at`] gives for that path from the folder.
    pub fn identity_of(&self, relative: &str) -> Option<u64> {
        #[cfg(target_os = "linux")]
        {
            use rustix::fs::{AtFlags, StatxFlags, StatxTimestamp, statx};
            let time = |time: StatxTimestamp| Duration::new(time.tv_sec.max(0) as u64, time.tv_nsec);
            let look = |handle| statx(handle, relative, AtFlags::empty(), StatxFlags::BASIC_STATS).ok();
            if let Some(found) = self.handle.as_ref().and_then(look) {
                let history = History { changed: time(found.stx_ctime), node: found.stx_ino };
                return Some(identity(found.stx_size, time(found.stx_mtime), history));
            }
        }
        Stamp::identity_at(&self.path.join(relative)).ok()
    }
}

fn hash(facts: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(facts)
}

fn since_epoch(time: SystemTime) -> Duration {
    time.duration_since(UNIX_EPOCH).unwrap_or_default()
}

#[cfg(unix)]
fn unix_history(metadata: &Metadata) -> History {
    use std::os::unix::fs::MetadataExt;
    let changed = Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
    History { changed, node: metadata.ino() }
}

#[cfg(windows)]
mod windows {
    use super::History;
    use std::fs::{File, Metadata};
    use std::io;
    use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
    use std::os::windows::io::AsRawHandle;
    use std::path::Path;
    use std::time::Duration;
    use windows_sys::Win32::Storage::FileSystem::{
        FILE_BASIC_INFO, FILE_READ_ATTRIBUTES, FileBasicInfo, GetFileInformationByHandleEx,
    };

    /// Windows counts in tenths of a microsecond, from the year 1601.
    const TICKS_BEFORE_UNIX_EPOCH: u64 = 116_444_736_000_000_000;

    /// This works even while another program has the file to itself.
    pub fn open_for_attributes(path: &Path) -> io::Result<File> {
        File::options().access_mode(FILE_READ_ATTRIBUTES).open(path)
    }

    /// FAT keeps no time of change, so the time of the last write stands in for it.
    pub fn history(metadata: &Metadata, file: Option<&File>) -> History {
        let ticks = file.and_then(change_time).unwrap_or(metadata.last_write_time());
        let changed = Duration::from_nanos(ticks.saturating_sub(TICKS_BEFORE_UNIX_EPOCH).saturating_mul(100));
        History { changed, node: metadata.creation_time() }
    }

    fn change_time(file: &File) -> Option<u64> {
        let (mut info, size) = (FILE_BASIC_INFO::default(), size_of::<FILE_BASIC_INFO>() as u32);
        // SAFETY: the handle is open, and the buffer has the type and the size that this class of information needs.
        let status =
            unsafe { GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, (&raw mut info).cast(), size) };
        (status != 0 && info.ChangeTime > 0).then_some(info.ChangeTime as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_the_same_identity_through_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        crate::write_atomically(&folder.path().join("a/b.txt"), b"text").unwrap();
        let open = OpenFolder::at(folder.path());
        assert_eq!(open.identity_of("a/b.txt"), Some(Stamp::identity_at(&folder.path().join("a/b.txt")).unwrap()));
        assert_eq!(open.identity_of("a/c.txt"), None);
    }
}
