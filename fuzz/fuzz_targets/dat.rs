//! Fuzzes the directories of DAT1 and DAT2 archives, and DAT1's compression.
#![no_main]

use vaultbake_schemas::dat::{self, Entry, Method, dat1, dat2};

/// The main crate refuses sizes that the packed bytes cannot hold, before it expands anything.
const MOST_EXPANDED: usize = 1 << 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    first_game(bytes);
    second_game(bytes);
});

fn first_game(bytes: &[u8]) {
    dat1::begins(bytes);
    for entry in dat1::entries(bytes, bytes.len() as u64).unwrap_or_default() {
        let packed = &bytes[entry.offset as usize..entry.end() as usize];
        let size = MOST_EXPANDED.min(entry.size as usize);
        let plain = match entry.method {
            Method::LzssStream => dat::expand_stream(packed, size),
            Method::LzssBlocks => dat::expand_blocks(packed, size),
            Method::Stored | Method::Zlib => None,
        };
        assert!(plain.is_none_or(|plain| plain.len() <= size));
    }
}

fn second_game(bytes: &[u8]) {
    let Some(mut entries) = second_directory(bytes) else { return };
    entries.retain(|entry| entry.end() <= bytes.len() as u64);
    let ending = dat2::ending(entries.clone(), bytes.len() as u64).unwrap();
    entries.sort_by(|a, b| dat2::compare_paths(&a.path, &b.path));
    assert_eq!(second_directory(&[bytes, &ending].concat()), Some(entries));
}

fn second_directory(bytes: &[u8]) -> Option<Vec<Entry>> {
    let length = bytes.len() as u64;
    let footer = dat2::Footer::from_bytes(bytes.last_chunk::<{ dat2::FOOTER_SIZE as usize }>()?, length)?;
    let place = footer.directory(length);
    footer.entries(&bytes[place.start as usize..place.end as usize], length).ok()
}
