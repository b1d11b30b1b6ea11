//! Names this build, so that a cache made by other code is never trusted.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

/// No output depends on the rest of `web/`, so a change to the viewer leaves caches valid.
const CODE: [&str; 4] = ["src", "crates", "schemas/src", "web/runtime"];

fn main() -> io::Result<()> {
    let mut identity = DefaultHasher::new();
    env!("CARGO_PKG_VERSION").hash(&mut identity);
    // A packaged crate has only `src`. There the version stands for the others, which it names exactly.
    for folder in CODE.into_iter().filter(|folder| Path::new(folder).is_dir()) {
        println!("cargo::rerun-if-changed={folder}");
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                fs::read(entry.path())?.hash(&mut identity);
            }
        }
    }
    println!("cargo::rustc-env=VAULTBAKE_BUILD={:016x}", identity.finish());
    Ok(())
}
