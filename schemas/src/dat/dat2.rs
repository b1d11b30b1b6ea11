//! Fallout 2's archive holds the files' data, a directory, and a footer. Its numbers are little-endian.

use super::{Entry, Method};
use crate::BinaryError;
use crate::binary::{self, counted, raw_bytes};
use binrw::binrw;
use std::cmp::Ordering;
use std::ops::Range;

pub const FOOTER_SIZE: u64 = 8;
/// The engine reads sizes and offsets as signed words.
pub const MAX_SIZE: u64 = i32::MAX as u64;

#[binrw]
#[brw(little)]
pub struct Footer {
    /// The size includes the count with which the directory starts.
    directory_size: u32,
    /// The archive is this many bytes at the end of the file. Anything before them is not part of it.
    archive_size: u32,
}

#[binrw]
#[brw(little)]
struct Dat2Directory {
    #[br(temp)]
    #[bw(calc = files.len() as u32)]
    count: u32,
    #[br(parse_with = counted(count as usize, 17))]
    files: Vec<Dat2File>,
}

#[binrw]
#[brw(little)]
struct Dat2File {
    #[br(temp)]
    #[bw(calc = path.len() as u32)]
    path_length: u32,
    #[br(parse_with = raw_bytes, args(path_length as usize))]
    path: Vec<u8>,
    /// Method 1 is zlib, and any other means no compression.
    method: u8,
    size: u32,
    /// The engine ignores it for a stored file.
    packed_size: u32,
    /// The offset counts from the start of the archive, which may not be the start of the file.
    offset: u32,
}

impl Footer {
    /// Reads the last bytes of a file of `length`, and returns `None` if they cannot be a footer.
    pub fn from_bytes(bytes: &[u8], length: u64) -> Option<Footer> {
        binary::read::<Footer>(bytes).ok().filter(|footer| {
            let (directory, archive) = (u64::from(footer.directory_size), u64::from(footer.archive_size));
            directory >= 4 && directory + FOOTER_SIZE <= archive && archive <= length
        })
    }

    /// Returns where the archive begins in a file of `length`.
    pub fn start(&self, length: u64) -> u64 {
        length - u64::from(self.archive_size)
    }

    /// Returns where the directory lies in a file of `length`.
    pub fn directory(&self, length: u64) -> Range<u64> {
        length - FOOTER_SIZE - u64::from(self.directory_size)..length - FOOTER_SIZE
    }

    /// Parses the bytes at [`Footer::directory`].
    pub fn entries(&self, directory: &[u8], length: u64) -> Result<Vec<Entry>, BinaryError> {
        let in_file = |error: BinaryError| BinaryError { offset: error.offset + self.directory(length).start, ..error };
        let (Dat2Directory { files }, end) = binary::read_at(directory, 0, ()).map_err(in_file)?;
        // The last bytes of a cut file can pass for a footer, and zeroes before them for a count.
        if files.is_empty() && end < directory.len() {
            let problem = "this is cut short, or is not a DAT archive: its directory lists nothing".into();
            return Err(in_file(BinaryError { field: "count".into(), offset: 0, problem }));
        }
        let entry = |Dat2File { path, method, size, packed_size, offset }| {
            let (method, packed_size) = if method == 1 { (Method::Zlib, packed_size) } else { (Method::Stored, size) };
            Entry { path, method, size, offset: self.start(length) + u64::from(offset), packed_size }
        };
        Ok(files.into_iter().map(entry).collect())
    }
}

/// The engine bisects the directory with `stricmp`, which folds to lower case: `_` precedes letters.
pub fn compare_paths(a: &[u8], b: &[u8]) -> Ordering {
    a.iter().map(u8::to_ascii_lowercase).cmp(b.iter().map(u8::to_ascii_lowercase))
}

/// Returns the directory and the footer, which follow `data_size` bytes of data.
pub fn ending(mut entries: Vec<Entry>, data_size: u64) -> Result<Vec<u8>, BinaryError> {
    entries.sort_by(|a, b| compare_paths(&a.path, &b.path));
    let files = entries.into_iter().map(|Entry { path, method, size, offset, packed_size }| Dat2File {
        path,
        method: u8::from(method == Method::Zlib),
        size,
        packed_size,
        offset: offset as u32,
    });
    let mut bytes = binary::write(&Dat2Directory { files: files.collect() })?;
    let archive_size = data_size + bytes.len() as u64 + FOOTER_SIZE;
    if archive_size > MAX_SIZE {
        let problem = "the game cannot read an archive of 2 GB or more".into();
        return Err(BinaryError { field: String::new(), offset: MAX_SIZE, problem });
    }
    bytes.extend(binary::write(&Footer { directory_size: bytes.len() as u32, archive_size: archive_size as u32 })?);
    Ok(bytes)
}
