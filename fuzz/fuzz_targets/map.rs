//! Fuzzes the MAP reader, with and without prototypes. What can be read must be written back byte for byte.
#![no_main]

use std::hint::black_box;
use vaultbake_schemas::fid::Fid;
use vaultbake_schemas::map::Map;
use vaultbake_schemas::pro::Subtype;

/// There is one subtype for each length of tail, and `None` stands for a missing prototype.
const SUBTYPES: [Option<Subtype>; 5] =
    [Some(Subtype::Generic), Some(Subtype::Door), Some(Subtype::Weapon), Some(Subtype::LadderUp), None];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for subtypes in [&[None], &SUBTYPES[..]] {
        let Ok((map, _)) = Map::from_bytes(bytes, &mut |pid| subtypes[pid as usize % subtypes.len()]) else { continue };
        assert!(map.to_bytes().unwrap() == bytes);
        assert!(map.layout.header.elevations().all(|elevation| map.squares(elevation).is_some()));
        for object in map.objects.elevations.iter().flat_map(|list| &list.objects) {
            black_box(Fid(object.fid).file_names("name"));
        }
    }
});
