//! Fuzzes LIP, SVE, GCD, BIO and EDG, and their JSON.
#![no_main]

use vaultbake_editable::small::SmallFormat;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let code_pages = [encoding_rs::WINDOWS_1251, encoding_rs::UTF_8, encoding_rs::BIG5];
    for format in SmallFormat::ALL {
        if let Ok(json) = format.decode("file", bytes, code_pages[bytes.len() % code_pages.len()]) {
            assert_eq!(format.encode("json", json.as_bytes()).unwrap(), bytes);
        }
        drop(format.encode("json", bytes));
    }
    drop(vaultbake_schemas::sve::lines(&String::from_utf8_lossy(bytes)));
});
