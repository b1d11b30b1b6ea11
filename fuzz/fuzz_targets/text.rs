//! Fuzzes the readers of MSG, LST and GAM. Every offset must be one that a diagnostic can point at.
#![no_main]

use std::hint::black_box;
use vaultbake_schemas::{gam, lst, msg};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match msg::entries(&text, str::len) {
        Ok(entries) => assert!(entries.iter().all(|entry| text[entry.offset..].starts_with('{'))),
        Err(error) => assert!(text.is_char_boundary(error.offset)),
    }
    for line in lst::lines(&text).unwrap_or_default() {
        assert!(line.starts_with(lst::art_name(line)) && line.starts_with(lst::proto_name(line)));
        black_box((lst::critter_alias(line), lst::script_stem(line), lst::script_local_vars(line)));
    }
    for heading in [gam::GAME_HEADING, gam::MAP_HEADING] {
        match gam::variables(&text, heading) {
            Ok(variables) => assert!(variables.iter().flatten().all(|variable| text.is_char_boundary(variable.offset))),
            Err(error) => assert!(text.is_char_boundary(error.offset)),
        }
    }
});
