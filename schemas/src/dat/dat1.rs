//! Fallout 1's archive: a directory of folders, then the files' data.

use super::dat2::{MAX_SIZE, compare_paths};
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

/// The engine looks for a file that has no folder in the first one, which goes by this name.
const ROOT: &[u8] = b".";

/// Returns the directory that precedes the data. The offsets of `entries` count from the start of that data.
pub fn directory(entries: &[Entry]) -> Result<Vec<u8>, BinaryError> {
    let refusal = |problem: String| BinaryError { field: String::new(), offset: 0, problem };
    let mut files = Vec::from_iter(entries.iter().map(|entry| {
        let split = entry.path.iter().rposition(|&byte| byte == b'\\');
        let (folder, name) = split.map_or((ROOT, &entry.path[..]), |at| (&entry.path[..at], &entry.path[at + 1..]));
        (folder, name, entry)
    }));
    files.sort_by(|a, b| compare_paths(a.0, b.0).then_with(|| compare_paths(a.1, b.1)));
    let groups = files.chunk_by(|a, b| a.0.eq_ignore_ascii_case(b.0));
    let mut folders = Vec::from_iter(groups.map(|files| (files[0].0, files)));
    if let Some((early, _)) = folders.first().filter(|(name, _)| compare_paths(name, ROOT).is_lt()) {
        return Err(refusal(format!("Fallout 1 cannot have a folder named `{}`", early.escape_ascii())));
    } else if folders.first().is_none_or(|(name, _)| *name != ROOT) {
        folders.insert(0, (ROOT, &[]));
    }
    let names = || folders.iter().map(|(name, _)| *name).chain(files.iter().map(|(_, name, _)| *name));
    if let Some(long) = names().find(|name| name.len() > usize::from(u8::MAX)) {
        return Err(refusal(format!("`{}` is longer than the 255 bytes that Fallout 1 allows", long.escape_ascii())));
    }
    // Each name has a length before it, and 16 bytes that describe its folder or its file.
    let size = 16 + names().map(|name| 17 + name.len() as u64).sum::<u64>();
    if size + entries.iter().map(Entry::end).max().unwrap_or(0) > MAX_SIZE {
        return Err(refusal("the game cannot read an archive of 2 GB or more".into()));
    }

    let words = |words: [u32; 4]| words.into_iter().flat_map(u32::to_be_bytes);
    let counted_name = |name: &[u8]| [name.len() as u8].into_iter().chain(name.to_ascii_uppercase());
    let mut bytes = Vec::from_iter(words([folders.len() as u32, capacity(folders.len()), 0, 0]));
    folders.iter().for_each(|(name, _)| bytes.extend(counted_name(name)));
    for (_, files) in &folders {
        bytes.extend(words([files.len() as u32, capacity(files.len()), 16, 0]));
        for (_, name, entry) in *files {
            let (flags, packed_size) = match entry.method {
                Method::LzssBlocks => (0x40, entry.packed_size),
                Method::LzssStream => (0x10, entry.packed_size),
                Method::Stored | Method::Zlib => (0x20, 0),
            };
            bytes.extend(counted_name(name).chain(words([
                flags,
                (size + entry.offset) as u32,
                entry.size,
                packed_size,
            ])));
        }
    }
    Ok(bytes)
}

/// The engine allocates this many slots for a table. Other tools know a DAT1 by the two values that the game's own
/// archives have, so those are used where they are enough.
fn capacity(count: usize) -> u32 {
    [10, 94].into_iter().find(|usual| *usual >= count).unwrap_or(count) as u32
}
