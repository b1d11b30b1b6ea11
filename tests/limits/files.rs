use crate::assert_refused;
use crate::common::{Project, repository};
use serde_json::{Value, json};
use vaultbake_schemas::acm::Sound;
use vaultbake_schemas::dat::dat2;
use vaultbake_schemas::font::Font;
use vaultbake_schemas::frm::{Frame, Frm};
use vaultbake_schemas::map::{InventoryEntry, Map, Object};

fn with_palette() -> Project {
    let project = Project::new();
    project.copy(&repository("sample/color.pal"), "color.pal");
    project
}

/// Writes a blank PNG that is indexed and has the game's colours.
fn blank_png(project: &Project, width: u32, height: u32) -> Vec<u8> {
    let colors = vaultbake_schemas::pal::Pal::from_bytes(&project.read("color.pal")).unwrap();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colors.screen_colors().flatten().collect::<Vec<_>>());
    encoder.write_header().unwrap().write_image_data(&vec![0; (width * height) as usize]).unwrap();
    bytes
}

/// Encodes `count` frames, each the whole of a square page.
fn encode_sheet(count: usize, side: u32) -> crate::Run {
    let project = with_palette();
    project.write("page.png", blank_png(&project, side, side));
    let frame = |index| (format!("a.frm#0.{index}"), json!({ "frame": { "x": 0, "y": 0, "w": side, "h": side } }));
    let frames: serde_json::Map<_, _> = (0..count).map(frame).collect();
    project.write("a.json", json!({ "frames": frames, "meta": { "image": "page.png" } }).to_string());
    project.run(&["encode", "a.json", "-o", "a.frm"])
}

#[test]
fn lines_and_entries_of_a_text_file() {
    for (name, item) in [("a.lst", "\n"), ("a.gam", "\r\n"), ("a.msg", "{1}{}{}")] {
        let build = |count| Project::with(&[(name, &item.repeat(count))]).build(&[]);
        build(1_000_000).expect(0);
        assert_refused(build(1_000_001), "limit of 1000000");
    }
}

#[test]
fn sides_of_an_imported_picture() {
    let project = with_palette();
    let encode = |width, height| {
        project.write("a.png", blank_png(&project, width, height));
        project.run(&["encode", "a.png", "-o", "a.frm"])
    };
    assert_refused(encode(16_385, 1), "limit of 16384 a side");
    assert_refused(encode(1, 16_385), "limit of 16384 a side");
    encode(16_384, 1).expect(0);
}

#[test]
fn pixels_of_an_imported_sprite() {
    assert_refused(encode_sheet(257, 1024), "limit of 268435456 pixels");
}

#[test]
fn frames_of_an_imported_sprite() {
    assert_refused(encode_sheet(65_536, 1), "65536 frames are more than an FRM holds");
}

#[test]
fn pixels_of_a_strip_for_darkfo() {
    let project = Project::with(&[("config.toml", "layers = ['mod']\nexport.darkfo = 'darkfo'")]);
    project.copy(&repository("sample/color.pal"), "mod/color.pal");
    let frame = |width, height| Frame { width, height, step_x: 0, step_y: 0, pixels: vec![1; 4096] };
    let frames = [vec![frame(4096, 1)], vec![frame(1, 4096); 16]].concat();
    project.write("mod/art/items/a.frm", Frm::new(10, vec![frames]).to_bytes().unwrap());
    assert_refused(project.build(&[]), "limit of 268435456 pixels");
}

#[test]
fn containers_within_containers() {
    let project = Project::new();
    let encode = |depth| {
        let holding = |inside: Value| json!({ "pid": 1, "tile": 1, "fid": 1, "inventory": inside });
        let object = (0..depth).fold(holding(json!([])), |inner, _| holding(json!([inner])));
        let map = json!({
            "format": "map", "version": 1, "map_version": 20, "name": "A.MAP", "id": 1, "darkness": 1,
            "start": { "tile": 1, "elevation": 0, "rotation": 0 },
            "elevations": [{ "floor": vec![1; 10_000], "objects": [object] }, {}, {}],
        });
        project.write("a.json", map.to_string());
        project.run(&["encode", "a.json", "-o", "a.map"])
    };
    assert_refused(encode(33), "deeper than 32");
    encode(32).expect(0);

    let read = |bytes: &[u8]| Map::from_bytes(bytes, &mut |_| Some(vaultbake_schemas::pro::Subtype::Container));
    let (mut map, _) = read(&project.read("a.map")).unwrap();
    let outermost = &mut map.objects.elevations[0].objects[0];
    let inventory = vec![InventoryEntry { quantity: 1, object: outermost.clone() }];
    *outermost = Object { inventory, ..outermost.clone() };
    assert!(read(&map.to_bytes().unwrap()).unwrap_err().problem.contains("deeper than 32"));
}

#[test]
fn samples_of_a_sound_and_of_its_blocks() {
    let problem = |samples: u32, rows: u16| {
        let shape = rows << 4 | 10;
        let header = [&b"\x97\x28\x03\x01"[..], &samples.to_le_bytes(), b"\x01\0\x22\x56", &shape.to_le_bytes()];
        Sound::from_bytes(&header.concat()).unwrap_err().problem
    };
    assert!(problem(1 << 27, 1024).starts_with("the file ends"));
    assert!(problem((1 << 27) + 1, 1024).contains("limit of 134217728"));
    assert!(problem(1 << 27, 1025).contains("1 to 1048576 samples"));
}

#[test]
fn sides_of_a_glyph() {
    let pixels = vec![0; 255 * 255];
    let aaf =
        |width, height| Font::from_aaf(&[&b"AAFF"[..], &[0; 8], &[0, width, 0, height], &[0; 2044], &pixels].concat());
    let fon = |width: u8, height: u8| {
        let words = [1, height, 0, 0, 0, width, 0].map(|word| u32::from(word).to_le_bytes());
        Font::from_fon(&[words.as_flattened(), &pixels].concat())
    };
    assert!(aaf(254, 254).is_ok() && fon(254, 254).is_ok());
    for font in [aaf(255, 1), aaf(1, 255), fon(255, 1), fon(1, 255)] {
        assert!(font.unwrap_err().problem.contains("limit of 254"));
    }
}

#[test]
fn size_of_a_packed_archive() {
    let most_data = (1 << 31) - 1 - dat2::ending(Vec::new(), 0).unwrap().len() as u64;
    assert!(dat2::ending(Vec::new(), most_data).is_ok());
    assert!(dat2::ending(Vec::new(), most_data + 1).unwrap_err().problem.contains("2 GB"));
}

#[test]
fn size_of_a_save_from_the_viewer() {
    let project = Project::with(&[("mod/a.msg", "")]);
    let watching = project.watch(&["--listen", "0", "--edit", "mod"]);
    let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
    let save = |length| {
        let request = agent.put(format!("{}/@edit/file/a.pal", watching.url)).header("origin", &watching.url);
        let request = request.header("x-vaultbake-edit", "1").header("if-none-match", "*");
        request.send(vec![b'x'; length]).unwrap().status().as_u16()
    };
    assert_eq!([save(64 << 20), save((64 << 20) + 1)], [422, 413]);
}
