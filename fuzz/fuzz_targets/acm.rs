//! Fuzzes the decoder of ACM sound.
#![no_main]

use vaultbake_schemas::acm::{MOST_SAMPLES, Sound};

/// A long silence takes few bytes and many seconds, and reaches no code that a short one does not.
const WORTHWHILE_SAMPLES: u32 = 1 << 18;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let stated = bytes.get(4..).and_then(<[u8]>::first_chunk).map_or(0, |word| u32::from_le_bytes(*word));
    if (WORTHWHILE_SAMPLES..=MOST_SAMPLES).contains(&stated) {
        return;
    }
    if let Ok(sound) = Sound::from_bytes(bytes) {
        assert_eq!(sound.samples.len(), stated as usize);
    }
});
