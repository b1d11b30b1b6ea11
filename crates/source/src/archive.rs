//! A DAT of either game, read in place.

use super::stored::check_size;
use super::{MAX_FILE_SIZE, Stamp};
use libdeflater::{DecompressionError, Decompressor};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_schemas::BinaryError;
use vaultbake_schemas::dat::{self, Entry, Method, dat1, dat2};

/// This many bytes hold the directory of Fallout 1's largest archive. A DAT1 does not say how long its directory is.
const FIRST_READ: u64 = 1 << 20;

/// An archive keeps no handle to its file, so that other programs can replace the file on Windows too.
#[derive(Debug)]
pub struct Archive {
    pub path: PathBuf,
    pub stamp: Stamp,
    pub entries: Vec<Entry>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Archive, Diagnostic> {
        let (name, now) = (path.display().to_string(), SystemTime::now());
        let opened = File::open(path).and_then(|file| {
            let stamp = Stamp::of_open(&file, now)?;
            Ok((stamp, read_directory(&file, stamp.size)?))
        });
        match opened {
            Ok((stamp, Ok(entries))) => Ok(Archive { path: path.to_path_buf(), stamp, entries }),
            Ok((_, Err(error))) => Err(Diagnostic::malformed(&name, &error)),
            Err(error) => Err(Diagnostic::new(Code::Unreadable, format!("cannot read this archive: {error}"))
                .at(Location::file(&name))),
        }
    }

    /// Whether a file is, by its first bytes, an archive of Fallout 1.
    pub fn is_dat1(path: &Path) -> bool {
        File::open(path).and_then(|file| read_range(&file, 0..dat1::OPENING_SIZE)).is_ok_and(|head| dat1::begins(&head))
    }

    /// Each file's index and path, with `/`. A path is as the archive has it, and may lead anywhere.
    pub fn files(&self) -> impl Iterator<Item = (usize, String)> {
        self.entries.iter().enumerate().filter_map(|(index, entry)| {
            let path = encoding_rs::WINDOWS_1252.decode_without_bom_handling(&entry.path).0.replace('\\', "/");
            let is_folder = path.ends_with('/') && entry.size == 0;
            (!is_folder).then(|| (index, path.strip_prefix("./").map(str::to_owned).unwrap_or(path)))
        })
    }

    pub fn stamp_of(&self, index: usize) -> Stamp {
        self.stamp.of_part(index, self.entries[index].size.into())
    }

    pub fn read(&self, index: usize) -> io::Result<Vec<u8>> {
        let entry = &self.entries[index];
        check_size(entry.size.max(entry.packed_size).into())?;
        let file = File::open(&self.path)?;
        if Stamp::of_open(&file, SystemTime::UNIX_EPOCH)?.identity != self.stamp.identity {
            return Err(io::Error::other("its archive has changed since it was listed"));
        } else if entry.end() > self.stamp.size {
            return Err(io::Error::other("it lies past the end of its archive"));
        }
        expand(entry, read_range(&file, entry.offset..entry.end())?)
    }
}

/// Reads a range of the file, or less if the file ends first.
fn read_range(mut file: &File, range: Range<u64>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity((range.end - range.start) as usize);
    file.seek(SeekFrom::Start(range.start))?;
    file.take(range.end - range.start).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_directory(file: &File, length: u64) -> io::Result<Result<Vec<Entry>, BinaryError>> {
    let footer_at = length.saturating_sub(dat2::FOOTER_SIZE);
    let footer = dat2::Footer::from_bytes(&read_range(file, footer_at..length)?, length);
    // Either kind of archive can hold the other uncompressed, so a DAT2 that spans the whole file is tried first.
    let is_dat2 = footer.as_ref().is_some_and(|footer| footer.start(length) == 0);
    if !is_dat2 && dat1::begins(&read_range(file, 0..dat1::OPENING_SIZE)?) {
        let mut opening = FIRST_READ;
        loop {
            let found = dat1::entries(&read_range(file, 0..opening.min(length))?, length);
            if found.is_ok() || opening >= length.min(MAX_FILE_SIZE) {
                return Ok(found);
            }
            opening *= 4;
        }
    }
    let Some(footer) = footer else {
        let problem = "this is cut short, or is not a DAT archive: it does not end with a directory".into();
        return Ok(Err(BinaryError { field: String::new(), offset: footer_at, problem }));
    };
    let directory = footer.directory(length);
    check_size(directory.end - directory.start)?;
    Ok(footer.entries(&read_range(file, directory)?, length))
}

fn expand(entry: &Entry, packed: Vec<u8>) -> io::Result<Vec<u8>> {
    let size = entry.size as usize;
    let plain = match entry.method {
        Method::Stored => Some(packed),
        Method::Zlib if packed.is_empty() => Some(packed),
        Method::Zlib => {
            let mut plain = vec![0; size];
            match Decompressor::new().zlib_decompress(&packed, &mut plain) {
                Ok(length) => {
                    plain.truncate(length);
                    Some(plain)
                }
                Err(DecompressionError::InsufficientSpace) => None,
                Err(DecompressionError::BadData) => return Err(io::Error::other("its compressed data is damaged")),
            }
        }
        Method::LzssStream => dat::expand_stream(&packed, size),
        Method::LzssBlocks => dat::expand_blocks(&packed, size),
    };
    match plain {
        Some(plain) if plain.len() == size => Ok(plain),
        Some(plain) => Err(io::Error::other(format!("it inflates to {} bytes, not the stated {size}", plain.len()))),
        None => Err(io::Error::other(format!("it inflates past its stated size of {size} bytes"))),
    }
}
