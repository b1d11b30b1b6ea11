//! Fuzzes the readers of the world's tables. Each reader takes every input, and may only warn.
#![no_main]

use vaultbake_world::TableKind;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // In a code page with two bytes to a character, a line may be cut inside one.
    let encoding = if bytes.len().is_multiple_of(2) { encoding_rs::WINDOWS_1252 } else { encoding_rs::GBK };
    for kind in TableKind::ALL {
        let (_, warnings) = kind.read("table", bytes, encoding);
        assert!(warnings.iter().all(|warning| !warning.is_error() && warning.location.is_some()));
    }
});
