//! `vaultbake render` and `diff --picture`. `tests/web/client/render.test.js` holds the former against a browser.

use crate::common::{Project, read_frm, repository};
use crate::{BARREL, CAMP, KEEPER, camp, changed, encoded, object, objects};
use image::{AnimationDecoder, RgbaImage};
use serde_json::Value;
use vaultbake_editable::Format;
use vaultbake_schemas::map::Object;

const MARKS: [[u8; 4]; 3] = [[255, 80, 72, 255], [80, 230, 110, 255], [255, 200, 60, 255]];

fn picture(project: &Project, line: &str) -> RgbaImage {
    project.run(&Vec::from_iter(line.split(' ').chain(["out.png"]))).expect(0);
    image::load_from_memory(&project.read("out.png")).unwrap().into_rgba8()
}

#[test]
fn each_hex_has_the_engines_light() {
    let cases: Value =
        serde_json::from_slice(&std::fs::read(repository("tests/cases/light/engine.json")).unwrap()).unwrap();
    for scene in cases["scenes"].as_array().unwrap() {
        let records: Vec<[i32; 6]> = serde_json::from_value(scene["objects"].clone()).unwrap();
        let object = |[tile, fid, pid, flags, light_radius, light_intensity]: [i32; 6]| Object {
            tile,
            fid,
            pid,
            flags: flags as u32,
            light_radius,
            light_intensity,
            ..Object::default()
        };
        let mut wall_flags = |pid: i32| if pid & 0xFF > 1 { 0x200_0000 << (pid & 0xFF) } else { 0 };
        let light = vaultbake_render::hex_light(&Vec::from_iter(records.into_iter().map(object)), &mut wall_flags);
        assert_eq!(
            serde_json::json!(Vec::from_iter((0..).zip(light).filter(|(_, light)| *light != 655))),
            scene["light"]
        );
    }
}

#[test]
fn a_map_is_drawn_by_key_or_by_path_in_the_area_asked_for() {
    let project = Project::sample();
    let part = picture(&project, "render MAPS\\Camp.map --around 20303 --size 90x70 -o");
    assert_eq!(part.dimensions(), (90, 70));
    project.write("copy.map.json", camp().to_string());
    assert!(picture(&project, "render copy.map.json --around 20303 --size 90x70 -o") == part);
    assert!(picture(&project, &format!("render {CAMP} -o")).width() > 800);
    for (line, status, words) in [
        ("maps/cmp.map -o a.png", 1, "did you mean `maps/camp.map`?"),
        ("maps/camp.map --elevation 2 -o a.png", 1, "has no elevation 2"),
        ("maps/camp.map --size 16384x16384 -o a.png", 1, "over the limit"),
        ("maps/camp.map -o a.gif", 2, "name it .png"),
        ("art/items/key.frm --roofs -o a.png", 2, "for a map"),
    ] {
        let run = project.run(&Vec::from_iter(["render"].into_iter().chain(line.split(' ')))).expect(status);
        assert!(run.stderr.contains(words) && !project.path("a.png").exists(), "{run:?}");
    }
}

#[test]
fn a_sprite_has_each_frame_at_its_rate() {
    let project = Project::sample();
    let frm = read_frm(&project.path("sample/art/critters/walkerab.frm"));
    picture(&project, "render art/critters/walkerab.frm --direction 2 -o");
    let decoder = image::codecs::png::PngDecoder::new(std::io::Cursor::new(project.read("out.png"))).unwrap();
    let frames = decoder.apng().unwrap().into_frames().collect_frames().unwrap();
    let shown = frames.iter().map(|frame| frame.buffer().pixels().filter(|pixel| pixel[3] == 255).count());
    let stored = frm.direction(2).iter().map(|frame| frame.pixels.iter().filter(|index| **index != 0).count());
    assert_eq!(Vec::from_iter(shown), Vec::from_iter(stored));
    assert_eq!(std::time::Duration::from(frames[0].delay()).as_millis(), 1000 / u128::from(frm.effective_fps()));
}

/// Says which of the marks for removed, added and changed each half has, below the key to them.
fn marks(picture: &RgbaImage) -> [[bool; 3]; 2] {
    let has = |half, color| {
        picture.enumerate_pixels().any(|(x, y, pixel)| y > 28 && 2 * x / picture.width() == half && pixel.0 == color)
    };
    [0, 1].map(|half| MARKS.map(|color| has(half, color)))
}

#[test]
fn a_comparison_marks_what_went_came_and_changed() {
    let project = Project::sample();
    type Edit = fn(&mut Value);
    let cases: [(Edit, _); 4] = [
        (|map| objects(map).retain(|object| object["pid"] != BARREL), [[true, false, false], [false; 3]]),
        (|map| map["elevations"][0]["roof"][9] = 2.into(), [[false; 3], [false, true, false]]),
        (|map| object(map, KEEPER)["tile"] = 20_305.into(), [[false, false, true]; 2]),
        (|map| map["darkness"] = 5.into(), [[false; 3]; 2]),
    ];
    for (edit, wanted) in cases {
        project.write("new.map", encoded(Format::Map, &changed(&camp(), edit)));
        assert_eq!(marks(&picture(&project, &format!("diff {CAMP} new.map --picture"))), wanted);
    }
    let sprites = picture(&project, "diff sample/art/items/key.frm sample/art/items/apple.frm --picture");
    assert_eq!(marks(&sprites), [[false, false, true]; 2]);
}
