//! Writes the palette, art, prototypes, lists and map of `sample/`:
//! `cargo run -p vaultbake-schemas --example sample`. Its text and scripts are not generated.

mod camp;
mod catalog;
mod ground;
mod map;
mod materials;
mod math;
mod models;
mod palette;
mod picture;
mod protos;
mod render;
mod solid;
mod tiles;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Holds each file's bytes, by its path below `sample/`.
#[derive(Default)]
pub struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    fn add(&mut self, path: String, bytes: Result<Vec<u8>, vaultbake_schemas::BinaryError>) {
        let bytes = bytes.unwrap_or_else(|error| panic!("{path}: {error:?}"));
        self.0.insert(path, bytes);
    }

    /// Appends to the list of `top/folder`, and returns the 0-based line.
    fn list(&mut self, top: &str, folder: &str, line: &str) -> i32 {
        let list = self.0.entry(format!("{top}/{folder}/{folder}.lst")).or_default();
        let index = list.iter().filter(|&&byte| byte == b'\n').count();
        list.extend([line, "\r\n"].concat().bytes());
        index as i32
    }
}

fn generate() -> Files {
    let mut files = Files::default();
    files.add("color.pal".into(), palette::palette().to_bytes());
    let protos = protos::write(&mut files);
    let squares = tiles::write(&mut files);
    files.add("maps/camp.map".into(), map::map(&protos, squares).to_bytes());
    files
}

fn sample_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../sample")
}

fn main() -> io::Result<()> {
    let Files(files) = generate();
    for (path, bytes) in &files {
        let path = sample_folder().join(path);
        fs::create_dir_all(path.parent().expect("a path below sample/"))?;
        fs::write(path, bytes)?;
    }
    println!("wrote {} files, {} KB", files.len(), files.values().map(Vec::len).sum::<usize>() / 1000);
    Ok(())
}

#[test]
fn the_committed_files_are_the_generated_ones() {
    let Files(files) = generate();
    for (path, bytes) in &files {
        let committed = fs::read(sample_folder().join(path)).ok();
        assert!(committed.as_ref() == Some(bytes), "sample/{path} differs; run the `sample` example");
    }
    for top in ["art", "proto"] {
        for folder in fs::read_dir(sample_folder().join(top)).unwrap().map(Result::unwrap) {
            for file in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
                let path = format!("{top}/{}/{}", folder.file_name().display(), file.file_name().display());
                assert!(files.contains_key(&path), "sample/{path} is no longer generated; delete it");
            }
        }
    }
}
