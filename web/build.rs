//! Lists the files of this folder for `lib.rs` to embed.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=.");
    let mut table = String::from("&[\n");
    for entry in walkdir::WalkDir::new(".").sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().to_string_lossy()[2..].replace('\\', "/");
            table += &format!("({name:?}, include_str!({:?})),\n", std::path::absolute(entry.path())?);
        }
    }
    fs::write(PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("web.rs"), table + "]")
}

/// The crate's own files are left out, and so is what cargo and npm put beside them.
fn is_wanted(entry: &walkdir::DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_foreign = name.starts_with('.') || name.starts_with("Cargo.") || name.ends_with(".rs");
    entry.depth() == 0 || !is_foreign && name != "node_modules" && name != "target"
}
