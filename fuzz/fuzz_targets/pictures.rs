//! Fuzzes the readers of RIX, MSK, AAF and FON.
#![no_main]

use vaultbake_schemas::font::{FULL_COVERAGE, Font};
use vaultbake_schemas::msk::{self, Msk};
use vaultbake_schemas::rix::Rix;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(rix) = Rix::from_bytes(bytes) {
        assert_eq!(rix.pixels.len(), usize::from(rix.width) * usize::from(rix.height));
    }
    if let Ok(mask) = Msk::from_bytes(bytes) {
        assert_eq!(mask.pixels().len(), msk::WIDTH * msk::HEIGHT);
    }
    for glyph in [Font::from_aaf(bytes), Font::from_fon(bytes)].iter().flatten().flat_map(|font| &font.glyphs) {
        assert_eq!(glyph.coverage.len(), (glyph.width * glyph.height) as usize);
        assert!(glyph.coverage.iter().all(|&shade| shade <= FULL_COVERAGE));
    }
});
