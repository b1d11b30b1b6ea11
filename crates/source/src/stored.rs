//! Gets the bytes of an input, wherever it is kept.

use super::{Archive, Stamp};
use flate2::bufread::MultiGzDecoder;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use vaultbake_diagnostics::{Code, Diagnostic, Location};

/// No file of these games comes near this; a larger one is refused unread.
pub const MAX_FILE_SIZE: u64 = 256 << 20;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Where an input's bytes are. It can be kept, and read later on any thread.
#[derive(Debug, Clone)]
pub struct Stored(StoragePlace);

#[derive(Debug, Clone)]
enum StoragePlace {
    Loose(PathBuf),
    Packed(Arc<Archive>, usize),
    Memory(Arc<[u8]>),
}

impl Stored {
    pub fn loose(path: PathBuf) -> Self {
        Stored(StoragePlace::Loose(path))
    }

    pub fn in_memory(bytes: Arc<[u8]>) -> Self {
        Stored(StoragePlace::Memory(bytes))
    }

    pub(super) fn packed(archive: Arc<Archive>, entry: usize) -> Self {
        Stored(StoragePlace::Packed(archive, entry))
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        Ok(self.read_stamped()?.0)
    }

    /// The stamp is that of the file that was opened, which may not be the one that a scan saw.
    pub fn read_stamped(&self) -> io::Result<(Vec<u8>, Stamp)> {
        match &self.0 {
            StoragePlace::Loose(path) => read_loose(path),
            StoragePlace::Packed(archive, entry) => Ok((archive.read(*entry)?, archive.stamp_of(*entry))),
            StoragePlace::Memory(bytes) => {
                check_size(bytes.len() as u64).map(|()| (bytes.to_vec(), Stamp::of_bytes(bytes)))
            }
        }
    }

    /// Asks the system to start fetching the file from the disk, if the system has a way to ask.
    pub fn read_soon(&self) {
        #[cfg(target_os = "linux")]
        if let StoragePlace::Loose(path) = &self.0
            && let Ok(file) = std::fs::File::open(path)
        {
            _ = rustix::fs::fadvise(file, 0, None, rustix::fs::Advice::WillNeed);
        }
    }
}

pub fn cannot_read(name: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::new(Code::Unreadable, format!("cannot read this file: {error}")).at(Location::file(name))
}

pub(super) fn check_size(size: u64) -> io::Result<()> {
    if size > MAX_FILE_SIZE {
        return Err(io::Error::other(format!("it is larger than the limit of {} MB", MAX_FILE_SIZE >> 20)));
    }
    Ok(())
}

/// Reads a loose file as the game does. A gzipped file is decompressed, unless its name says that it is gzipped.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    Ok(read_loose(path)?.0)
}

fn read_loose(path: &Path) -> io::Result<(Vec<u8>, Stamp)> {
    let (now, file) = (SystemTime::now(), std::fs::File::open(path)?);
    let stamp = Stamp::of_open(&file, now)?;
    check_size(stamp.size)?;
    let mut bytes = Vec::with_capacity(stamp.size as usize + 1);
    file.take(MAX_FILE_SIZE).read_to_end(&mut bytes)?;
    if !bytes.starts_with(&GZIP_MAGIC) || path.to_string_lossy().to_lowercase().ends_with("gz") {
        return Ok((bytes, stamp));
    }
    let mut plain = Vec::new();
    MultiGzDecoder::new(bytes.as_slice())
        .take(MAX_FILE_SIZE + 1)
        .read_to_end(&mut plain)
        .map_err(|error| io::Error::other(format!("it begins as a gzip file, but is not a whole one ({error})")))?;
    check_size(plain.len() as u64)?;
    Ok((plain, stamp))
}
