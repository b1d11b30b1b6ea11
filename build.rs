//! Embeds `web/`, and names this build so that a cache made by other code is never trusted.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn files_below(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if !path.is_dir() {
            found.push(path);
        } else if !path.ends_with("node_modules") {
            files_below(&path, found)?;
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let mut files = Vec::new();
    // A packaged crate has no `schemas/`; there the version number stands for it.
    for folder in ["src", "schemas/src", "web"].map(Path::new).into_iter().filter(|folder| folder.is_dir()) {
        println!("cargo::rerun-if-changed={}", folder.display());
        files_below(folder, &mut files)?;
    }
    files.sort();

    let mut identity = DefaultHasher::new();
    env!("CARGO_PKG_VERSION").hash(&mut identity);
    let mut table = String::from("&[\n");
    for path in &files {
        fs::read(path)?.hash(&mut identity);
        if let Ok(name) = path.strip_prefix("web") {
            let name = name.to_string_lossy().replace('\\', "/");
            table += &format!("({name:?}, include_str!({:?})),\n", std::path::absolute(path)?);
        }
    }
    println!("cargo::rustc-env=VAULTBAKE_BUILD={:016x}", identity.finish());
    fs::write(PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("web.rs"), table + "]")
}
