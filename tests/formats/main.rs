//! Tests encoding to the game's formats, the smaller formats, exports and `diff`.

#[path = "../common/mod.rs"]
mod common;

mod art;
mod corpus;
mod diff;
mod editable;
mod exports;
mod imports;
mod lips_and_others;
mod pitfalls;
mod small;
mod sound;
mod sources;
mod world;

use common::{Project, repository};
use serde_json::{Value, json};
use vaultbake_schemas::frm::Frm;

const WALL: i32 = 0x0300_0001;
const DOOR: i32 = 0x0200_0001;

/// A copy of the sample game in `game/`, as the one layer.
fn sample(config: &str) -> Project {
    let project = Project::with(&[("config.toml", &format!("layers = ['game']\n{config}"))]);
    project.copy(&repository("sample"), "game");
    project
}

/// Makes a map's editable form with only the fields that are required.
fn map_with(objects: Value) -> Value {
    json!({
        "format": "map", "version": 1, "map_version": 20, "name": "YARD.MAP", "id": 7, "darkness": 1,
        "start": { "tile": 20_100, "elevation": 0, "rotation": 0 },
        "elevations": [{ "floor": vec![1; 10_000], "objects": objects }, {}, {}],
    })
}

/// `pixels` are RGBA, or are indices if there is a `palette`.
fn png(width: u32, pixels: &[u8], palette: Option<&[u8]>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let height = pixels.len() as u32 / width / if palette.is_some() { 1 } else { 4 };
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(if palette.is_some() { png::ColorType::Indexed } else { png::ColorType::Rgba });
    palette.into_iter().for_each(|palette| encoder.set_palette(palette));
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

/// Entry `i` is `(i % 64, i / 64, 0)` in six bits, so on screen `(4 * (i % 64), 4 * (i / 64), 0)`.
fn palette() -> Vec<u8> {
    (0..=255).flat_map(|index| [index % 64, index / 64, 0]).collect()
}

impl Project {
    fn editable(&self, file: &str) -> Value {
        serde_json::from_str(&self.run(&["inspect", file, "--format", "json"]).expect(0).stdout).unwrap()
    }

    /// Writes `edited.json`, and encodes it as `file`.
    fn encode(&self, json: &Value, file: &str) -> common::Run {
        self.write("edited.json", json.to_string());
        self.run(&["encode", "edited.json", "-o", file])
    }

    fn frm(&self, path: &str) -> Frm {
        common::read_frm(&self.path(path))
    }

    /// The path of the file, or else of the first of the `assets`, that a key has with this ending.
    fn output(&self, key: &str, ending: &str) -> String {
        output_in(&self.assets()[key], ending)
    }

    fn picture(&self, path: &str) -> image::RgbaImage {
        image::load_from_memory(&self.read(path)).unwrap().into_rgba8()
    }
}

fn output_in(entry: &Value, ending: &str) -> String {
    let mut files = [&entry["file"]].into_iter().chain(entry["assets"].as_array().into_iter().flatten());
    let found = files.find_map(|file| file.as_str().filter(|file| file.ends_with(ending)));
    format!("out/{}", found.unwrap_or_else(|| panic!("no {ending} in {entry}")))
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
