//! Times a build of the art in `VAULTBAKE_DATA`, and compares it with the least work that any tool must do: reading the
//! files, hashing them with BLAKE3, and compressing them with libdeflate at level 1.

mod support;

use nix::sys::resource::UsageWho::RUSAGE_SELF;
use std::path::PathBuf;
use support::common::{Project, extension, files_below};
use support::{cold_builds, cpu_of, given, median, read_hash_and_deflate};

fn megabytes<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> f64 {
    files.into_iter().map(|file| file.metadata().unwrap().len() as f64 / 1e6).sum()
}

fn main() {
    let Some(layer) = given("VAULTBAKE_DATA") else { return };
    let is_art = |path: &PathBuf| matches!(extension(path).as_bytes(), [b'f', b'r', b'm' | b'0'..=b'5']);
    let art: Vec<PathBuf> = files_below(&layer).into_iter().filter(is_art).collect();
    println!("{} files, {:.0} MB", art.len(), megabytes(&art));

    for (compression, runs) in [("fast", 7), ("small", 3)] {
        let project = Project::with(&[("config.toml", &format!("atlas.compression = '{compression}'"))]);
        let build = || cold_builds(&project, &[layer.to_str().unwrap(), "--only", "sprite"], 1);
        // The two run in turn, so that a slow spell of the machine falls on both.
        let round = |_| (cpu_of(RUSAGE_SELF, || read_hash_and_deflate(&art)), build());
        let (floor, cost) = median(runs, round, |(floor, cost)| cost.cpu / floor);
        let pages =
            megabytes(files_below(&project.path("")).iter().filter(|path| extension(path) == "png")) / runs as f64;
        println!("{compression}: {cost}; {:.2} times the floor ({floor:.2} s), {pages:.1} MB of PNG", cost.cpu / floor);
    }
}
