//! Fuzzes the readers of PRO, FRM and PAL. What can be read must be written back byte for byte.
#![no_main]

use vaultbake_schemas::frm::Frm;
use vaultbake_schemas::pal::Pal;
use vaultbake_schemas::pro::{ObjectType, Pro};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(pro) = Pro::from_bytes(bytes) {
        assert_eq!(pro.to_bytes().unwrap(), bytes);
        assert_eq!(ObjectType::of(pro.pid), Some(pro.object_type()));
    }
    if let Ok(frm) = Frm::from_bytes(bytes) {
        assert_eq!(frm.to_bytes().unwrap(), bytes);
        assert!((0..6).all(|direction| !frm.direction(direction).is_empty()));
    }
    if let Ok(pal) = Pal::from_bytes(bytes) {
        assert_eq!(pal.to_bytes().unwrap(), bytes);
    }
});
