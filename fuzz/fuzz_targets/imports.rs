//! Fuzzes the import of WAV, BMP and GIF, and the encoder of ACM.
#![no_main]

use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::art::{self, ArtSource, Surroundings};
use vaultbake_editable::{colors::Paint, sound};
use vaultbake_schemas::{acm::Sound, frm::Frm};

/// A larger picture takes few bytes and many seconds, and reaches no code that a small one does not.
const WORTHWHILE_SIDE: u32 = 256;

struct OneFile<'a>(&'a [u8]);

impl Surroundings for OneFile<'_> {
    fn read(&mut self, _: &str) -> Result<Vec<u8>, Diagnostic> {
        Ok(self.0.to_vec())
    }

    fn beside(&mut self, _: &str, _: &str) -> Option<String> {
        None
    }

    fn paint(&mut self) -> Result<Paint, Diagnostic> {
        Ok(Paint { colors: [[0; 3]; 256], opaque: self.0.len().is_multiple_of(2) })
    }

    fn warn(&mut self, _: Diagnostic) {}
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok((acm, _)) = sound::encode("a.wav", bytes, "sound/sfx/a.acm") {
        Sound::from_bytes(&acm).unwrap();
    }
    let (name, sides) =
        if bytes.starts_with(b"BM") { ("a.bmp", bytes.get(18..26)) } else { ("a.gif", bytes.get(6..10)) };
    let halves = sides.unwrap_or_default().as_chunks().0.iter().map(|half| i16::from_le_bytes(*half));
    if halves.map(i16::unsigned_abs).all(|side| u32::from(side) <= WORTHWHILE_SIDE)
        && let Ok(frm) = art::encode(ArtSource::File(name), "a.frm", &mut OneFile(bytes))
    {
        Frm::from_bytes(&frm).unwrap();
    }
});
