//! Frames are read back with a PNG decoder, as a client would.

use crate::common::{Project, repository};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use vaultbake_schemas::frm::{Frame, Frm};

/// The sheets and decoded pages of an output folder.
pub struct Atlases {
    out: PathBuf,
    sheets: HashMap<String, Value>,
    pages: HashMap<PathBuf, (usize, Vec<u8>)>,
}

fn decoder(path: &Path) -> png::Decoder<std::io::Cursor<Vec<u8>>> {
    png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap()))
}

fn decode(decoder: png::Decoder<std::io::Cursor<Vec<u8>>>) -> (usize, Vec<u8>) {
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut bytes).unwrap().width as usize, bytes)
}

impl Atlases {
    pub fn new(project: &Project) -> Self {
        Atlases { out: project.path("out"), sheets: HashMap::new(), pages: HashMap::new() }
    }

    /// A frame's JSON and its palette indices.
    fn frame(&mut self, entry: &Value, name: &str) -> Option<(Value, Vec<u8>)> {
        let files = [&entry["file"]].into_iter().chain(entry["assets"].as_array().unwrap());
        files.map(|file| file.as_str().unwrap()).filter(|file| file.ends_with(".json")).find_map(|file| {
            let path = self.out.join(file);
            let read = || serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
            let sheet = &*self.sheets.entry(file.to_owned()).or_insert_with(read);
            let frame = sheet["frames"].get(name)?;
            let image = path.with_file_name(sheet["meta"]["image"].as_str().unwrap());
            let (width, page) = &*self.pages.entry(image).or_insert_with_key(|image| decode(decoder(image)));
            let [x, y, w, h] = ["x", "y", "w", "h"].map(|field| frame["frame"][field].as_u64().unwrap() as usize);
            Some((frame.clone(), (y..y + h).flat_map(|row| &page[row * width + x..][..w]).copied().collect()))
        })
    }

    /// Checks the pixels, steps and places of one direction against the engine's rule.
    pub fn assert_holds(&mut self, key: &str, entry: &Value, frm: &Frm, direction: usize) {
        let named = if self.frame(entry, &format!("{key}#{direction}.0")).is_some() { direction } else { 0 };
        let mut place = [frm.shift_x[direction], frm.shift_y[direction]].map(i64::from);
        for (index, source) in frm.direction(direction).iter().enumerate() {
            let name = format!("{key}#{named}.{index}");
            let (frame, pixels) = self.frame(entry, &name).unwrap_or_else(|| panic!("no {name}"));
            assert!(pixels == source.pixels && frame["frame"]["w"] == source.width, "{name}");
            assert_eq!(frame["step"], json!({"x": source.step_x, "y": source.step_y}));
            place = [place[0] + i64::from(source.step_x), place[1] + i64::from(source.step_y)];
            let corner = [("x", "w"), ("y", "h")].map(|(axis, size)| {
                let [offset, anchor, size] =
                    [&frame["spriteSourceSize"][axis], &frame["anchor"][axis], &frame["sourceSize"][size]]
                        .map(Value::as_f64);
                (offset.unwrap() - anchor.unwrap() * size.unwrap()).round() as i64
            });
            let expected = [place[0] - i64::from(source.width / 2), place[1] - i64::from(source.height) + 1];
            assert_eq!(corner, if key.starts_with("art/tiles/") { [0, 0] } else { expected }, "{name}");
        }
    }
}

/// A still's pixels as a browser would show them.
fn colors(project: &Project, key: &str) -> Vec<[u8; 4]> {
    let (assets, sheet) = (project.assets(), project.asset(key));
    let mut decoder = decoder(&project.path("out").join(assets[key]["assets"][0].as_str().unwrap()));
    decoder.set_transformations(png::Transformations::ALPHA);
    let (width, bytes) = decode(decoder);
    let frame = &sheet["frames"][format!("{key}#0.0")]["frame"];
    let [x, y, w, h] = ["x", "y", "w", "h"].map(|field| frame[field].as_u64().unwrap() as usize);
    (y..y + h).flat_map(|row| &bytes.as_chunks().0[row * width + x..][..w]).copied().collect()
}

fn with_palette() -> Project {
    let project = Project::new();
    project.copy(&repository("tests/cases/art/color.pal"), "color.pal");
    project
}

pub fn still(pixels: &[u8]) -> Vec<u8> {
    let frame = Frame { width: pixels.len() as u16, height: 1, step_x: 0, step_y: 0, pixels: pixels.to_vec() };
    Frm::new(0, vec![vec![frame]]).to_bytes().unwrap()
}

#[test]
fn the_art_cases() {
    let project = Project::from_case("art");
    project.remove("split");
    let run = project.build(&[]).expect(1);
    assert_eq!(run.problems(), ["malformed truecolor.frm"]);
    assert!(run.stdout.contains("32-bit"));

    let [clear, red, green, black] = colors(&project, "size_zero.frm")[..] else { panic!() };
    assert_eq!((clear[3], red, green, black), (0, [252, 0, 0, 255], [0, 252, 0, 255], [0, 0, 0, 255]));
    assert_eq!(colors(&project, "flame.frm")[1..], [[68, 0, 0, 255], [240, 0, 0, 255]]);
    let cycling = |key: &str| project.asset(key)["meta"]["sprites"][key]["cycling"].clone();
    assert_eq!((cycling("flame.frm"), cycling("size_zero.frm")), (true.into(), false.into()));
}

#[test]
fn cycling_entries_have_the_engines_colours() {
    let project = with_palette();
    project.write("a.frm", still(&[229, 237, 238, 254]));
    project.build(&[]).expect(0);
    assert_eq!(colors(&project, "a.frm"), [[0, 108, 0, 255], [104, 184, 252, 255], [252, 0, 0, 255], [240, 0, 0, 255]]);
}

#[test]
fn a_split_set_is_one_sprite_beside_the_whole_file() {
    let project = Project::from_case("art");
    project.build(&["split/base", "split/mod", "--palette", "color.pal"]).expect(0);
    let key = "art/critters/zzmolebd.fr0";
    let frames = &project.asset(key)["frames"];
    for direction in 0..6 {
        assert_eq!(frames[format!("{key}#{direction}.0")]["spriteSourceSize"]["x"], direction);
    }
    assert_eq!(project.assets().as_object().unwrap().len(), 2);
}

#[test]
fn a_picture_with_its_own_palette_is_opaque() {
    let project = with_palette();
    project.write("art/intrface/END.FRM", still(&[0, 230]));
    project.write("art/intrface/end.pal", [5; 768]);
    project.build(&[]).expect(0);
    assert_eq!(colors(&project, "art/intrface/end.frm"), [[20, 20, 20, 255]; 2]);
}

#[test]
fn art_without_a_palette_is_one_error() {
    let project = Project::with(&[("a.msg", "{1}{}{a}")]);
    (0..5).for_each(|index| project.write(&format!("art/critters/{index}.frm"), still(&[1])));
    let run = project.build(&[]).expect(1);
    assert_eq!((run.problems(), &run.built()["built"]), (vec!["missing-palette".into()], &1.into()));
}

#[test]
fn random_sprites_read_back_from_small_pages() {
    let project = with_palette();
    project.write("config.toml", "[atlas]\nmax_size = 48");
    let mut random = fastrand::Rng::with_seed(5);
    let mut sprites = Vec::new();
    for index in 0..120 {
        let (directions, length) = (*random.choice(&[1, 1, 6]).unwrap(), *random.choice(&[1, 1, 2, 9]).unwrap());
        let mut frame = |_| {
            let (width, height) = (random.u16(0..=48), random.u16(0..20));
            let pixels = (0..width * height).map(|_| if random.bool() { 0 } else { random.u8(..) }).collect();
            Frame { width, height, step_x: random.i16(-9..9), step_y: random.i16(-9..9), pixels }
        };
        let mut frm = Frm::new(0, (0..directions).map(|_| (0..length).map(&mut frame).collect()).collect());
        frm.shift_x = [0; 6].map(|_| if index % 2 == 0 { 3 } else { random.i16(-9..9) });
        let key = format!("art/{}/s{index}.frm", ["critters", "scenery"][index % 3 % 2]);
        project.write(&key, frm.to_bytes().unwrap());
        sprites.push((key, frm));
    }
    project.build(&[]).expect(0);
    let (assets, mut atlases) = (project.assets(), Atlases::new(&project));
    for (key, frm) in &sprites {
        (0..6).for_each(|direction| atlases.assert_holds(key, &assets[key], frm, direction));
    }
    assert!(atlases.pages.values().all(|(width, bytes)| *width <= 48 && bytes.len() / width <= 48));

    project.write("art/wide.frm", still(&[1; 49]));
    assert_eq!(project.build(&[]).expect(1).problems(), ["limit art/wide.frm"]);
}

#[test]
fn one_edit_of_small_art_changes_one_page() {
    let project = with_palette();
    (0..600_u16).for_each(|index| project.write(&format!("art/tiles/t{index}.frm"), still(&index.to_le_bytes())));
    let pages = || -> std::collections::BTreeSet<String> {
        project.build(&[]).expect(0);
        project
            .assets()
            .as_object()
            .unwrap()
            .values()
            .filter_map(|entry| Some(entry["assets"][0].as_str()?.into()))
            .collect()
    };
    let before = pages();
    assert!((2..20).contains(&before.len()));
    project.write("art/tiles/t300.frm", still(&[9, 9, 9]));
    let edited = pages();
    project.write("art/tiles/new.frm", still(&[7]));
    assert_eq!((before.difference(&edited).count(), edited.difference(&pages()).count()), (1, 1));
}
