//! Copies of a real mod, which a benchmark may edit and multiply.

use super::common::{Project, extension, files_below};
use super::given;
use std::path::PathBuf;

pub const LAYERS: [&str; 2] = ["data", "scripts"];
const CONFIG: &str = "layers = ['data', 'scripts']
exclude = ['template', 'docs']
[scripts]
include = ['scripts/headers']
short_circuit = true";
/// These are the offsets of the low bytes of fields that may hold anything, so an edit there leaves the file valid.
const ACM_RATE: usize = 10;
const MAP_LAST_VISIT: usize = 59;
const PROTO_TEXT_NUMBER: usize = 7;
/// Files with these extensions become no asset or a tiny one, so their copies need not differ.
const SAME_IN_EVERY_COPY: [&str; 12] =
    ["h", "int", "edg", "txt", "gcd", "sve", "pcx", "bio", "png", "json", "lip", "md"];

/// Returns a version of the file that differs from that of any nearby round.
pub fn edited((path, original): &(PathBuf, Vec<u8>), round: usize) -> Vec<u8> {
    let flipped = |place: usize| {
        let mut bytes = original.clone();
        bytes[place] ^= (round % 200 + 1) as u8;
        bytes
    };
    match &*extension(path) {
        "ssl" => [original, format!("\nvariable edited := {round};\n").as_bytes()].concat(),
        "msg" => [original, format!("\n{{99999}}{{}}{{{round}}}\n").as_bytes()].concat(),
        "gam" | "lst" => [original, format!("\n// {round}\n").as_bytes()].concat(),
        "acm" => flipped(ACM_RATE),
        "map" => flipped(MAP_LAST_VISIT),
        "pro" => flipped(PROTO_TEXT_NUMBER),
        _ => flipped(original.len() - 1),
    }
}

/// Makes a project with `copies` copies of the files in `VAULTBAKE_DATA` and `VAULTBAKE_SCRIPTS`, and lists those of
/// the first. Every asset's source differs from one copy to the next.
pub fn copy_of_mod(copies: usize) -> Option<(Project, Vec<PathBuf>)> {
    let project = Project::with(&[("config.toml", CONFIG)]);
    project.copy(&given("VAULTBAKE_DATA")?, "data");
    project.copy(&given("VAULTBAKE_SCRIPTS")?, "scripts");
    let files = sources_of(&project);
    for file in &files {
        let original = (file.clone(), std::fs::read(file).unwrap());
        let can_differ = !SAME_IN_EVERY_COPY.contains(&&*extension(file));
        for copy in 1..copies {
            let name = file.with_file_name(format!("c{copy}_{}", file.file_name().unwrap().display()));
            std::fs::write(name, if can_differ { edited(&original, copy) } else { original.1.clone() }).unwrap();
        }
    }
    Some((project, files))
}

pub fn sources_of(project: &Project) -> Vec<PathBuf> {
    LAYERS.into_iter().flat_map(|folder| files_below(&project.path(folder))).collect()
}

pub fn describe(project: &Project) -> String {
    format!("{} files, {} assets", sources_of(project).len(), project.assets().as_object().unwrap().len())
}
