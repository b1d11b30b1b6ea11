//! Fallout 1's archive: a directory of folders, then the files' data.

use super::{Entry, Method};
use crate::BinaryError;
use crate::binary::{self, counted, raw_bytes};
use binrw::binread;

/// [`begins`] needs this many bytes of a file.
pub const OPENING_SIZE: u64 = 16 + 256;

#[binread]
struct Dat1Directory {
    #[br(temp)]
    header: TableHeader,
    #[br(parse_with = counted(header.count as usize, 18))]
    names: Vec<CountedName>,
    #[br(parse_with = counted(header.count as usize, 16))]
    folders: Vec<Folder>,
}

/// One of the engine's sorted tables, saved as it was in memory.
#[binread]
struct TableHeader {
    count: u32,
    /// This is 0 for folders and 16 for files. It follows the table's capacity, and precedes a stale pointer.
    #[br(pad_before = 4, pad_after = 4)]
    value_size: u32,
}

#[binread]
struct CountedName {
    #[br(temp)]
    length: u8,
    #[br(parse_with = raw_bytes, args(length.into()))]
    text: Vec<u8>,
}

#[binread]
struct Folder {
    #[br(temp)]
    header: TableHeader,
    #[br(parse_with = counted(header.count as usize, 17))]
    files: Vec<Dat1File>,
}

#[binread]
struct Dat1File {
    name: CountedName,
    #[br(assert(matches!(flags & 0xF0, 0x10 | 0x20 | 0x40) || flags == 0, "{flags:#x} is no way of packing"))]
    flags: u32,
    offset: u32,
    size: u32,
    /// This is 0 for a file that is stored without compression.
    packed_size: u32,
}

/// Whether a file that begins with these bytes is meant as such an archive, whole or not.
pub fn begins(opening: &[u8]) -> bool {
    binary::read::<(TableHeader, CountedName)>(opening).is_ok_and(|(header, CountedName { text })| {
        let is_name = !text.is_empty() && !text.iter().any(u8::is_ascii_control);
        (1..=0xFFFF).contains(&header.count) && header.value_size == 0 && is_name
    })
}

/// Parses the directory, which must be wholly within `opening`, of a file of `length`.
pub fn entries(opening: &[u8], length: u64) -> Result<Vec<Entry>, BinaryError> {
    let Dat1Directory { names, folders } = binary::read(opening)?;
    let mut entries = Vec::new();
    for (folder, Folder { files }) in names.iter().zip(folders) {
        for Dat1File { name, flags, offset, size, packed_size } in files {
            let (method, packed_size) = match flags & 0xF0 {
                0x20 => (Method::Stored, size),
                0x40 => (Method::LzssBlocks, packed_size),
                _ => (Method::LzssStream, packed_size),
            };
            let path = if folder.text == b"." { name.text } else { [&folder.text[..], b"\\", &name.text].concat() };
            entries.push(Entry { path, method, size, offset: offset.into(), packed_size });
        }
    }
    match entries.iter().map(Entry::end).max() {
        Some(end) if end > length => {
            let problem = format!("it is cut short: its files need {end} bytes, and it has {length}");
            Err(BinaryError { field: String::new(), offset: length, problem })
        }
        _ => Ok(entries),
    }
}
