//! The records that make a zip of deflated files. Every file has the same date, so that a zip can be made again exactly.

use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_schemas::dat::{Entry, Method, dat2};

/// A zip with more files needs extensions that not every program reads.
const MOST_FILES: usize = 65_534;
const LOCAL_HEADER_SIZE: u64 = 30;
const VERSION: u16 = 20;
const MADE_ON_UNIX: u16 = 3 << 8;
const NAMES_ARE_UTF8: u16 = 1 << 11;
const DEFLATED: u16 = 8;
/// This is 1 January 1980, the first date that a zip can hold.
const DATE: u16 = 1 << 5 | 1;

fn halves(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// The fields that both of a file's records have.
fn description(entry: &Entry, checksum: u32) -> Vec<u8> {
    let method = if entry.method == Method::Stored { 0 } else { DEFLATED };
    let sizes = words(&[checksum, entry.packed_size, entry.size]);
    [halves(&[VERSION, NAMES_ARE_UTF8, method, 0, DATE]), sizes, halves(&[entry.path.len() as u16, 0])].concat()
}

/// This comes directly before the file's data.
pub fn local_header(entry: &Entry, checksum: u32) -> Vec<u8> {
    [&b"PK\x03\x04"[..], &description(entry, checksum), &entry.path].concat()
}

/// Returns the directory and its end, which follow `data_size` bytes of headers and data.
pub fn ending(entries: &[Entry], checksums: &[u32], data_size: u64) -> Result<Vec<u8>, Diagnostic> {
    if entries.len() > MOST_FILES || data_size > dat2::MAX_SIZE {
        return Err(Diagnostic::new(
            Code::Limit,
            format!("a zip must have at most {MOST_FILES} files, and under 2 GB"),
        ));
    }
    let mut bytes = Vec::new();
    for (entry, &checksum) in entries.iter().zip(checksums) {
        // A checkout on Windows has no such bit, so the name decides what can be run.
        let is_program = [&b".sh"[..], b".command"].iter().any(|ending| entry.path.ends_with(ending));
        let mode = if is_program { 0o100_755 } else { 0o100_644 };
        let start = entry.offset - LOCAL_HEADER_SIZE - entry.path.len() as u64;
        let parts = [halves(&[MADE_ON_UNIX | VERSION]), description(entry, checksum), halves(&[0; 3])];
        bytes.extend([&b"PK\x01\x02"[..], &parts.concat(), &words(&[mode << 16, start as u32]), &entry.path].concat());
    }
    let (count, place) = (entries.len() as u16, words(&[bytes.len() as u32, data_size as u32]));
    bytes.extend([&b"PK\x05\x06"[..], &halves(&[0, 0, count, count]), &place, &halves(&[0])].concat());
    Ok(bytes)
}
