//! RGBA pages and Tiled maps.

use crate::common::{Project, given};
use crate::{WALL, map_with, palette, sample};
use serde_json::{Value, json};
use vaultbake_schemas::frm::{Frame, Frm};
use vaultbake_test_needs::needs;

#[test]
fn rgba_pages_show_what_the_indexed_ones_do() {
    let project = sample("[export]\nrgba = true\n");
    project.build(&["--only", "sprite"]).expect(0);
    let assets = project.assets();
    let files = assets.as_object().unwrap().values().map(|entry| entry["file"].as_str().unwrap());
    for file in std::collections::BTreeSet::from_iter(files) {
        let (meta, folder) = (project.json(&format!("out/{file}"))["meta"].take(), file.rsplit_once('/').unwrap().0);
        let [rgba, indexed] =
            ["image", "indexed_image"].map(|field| format!("out/{folder}/{}", meta[field].as_str().unwrap()));
        // Byte 25 of a PNG is its colour type.
        assert_eq!([project.read(&rgba)[25], project.read(&indexed)[25]], [6, 3]);
        let [rgba, indexed] = [rgba, indexed].map(|path| project.picture(&path));
        assert!(rgba.pixels().zip(indexed.pixels()).all(|(a, b)| a == b || a[3] == 0 && b[3] == 0), "{file}");
    }
}

#[test]
fn small_pages_have_fewer_bytes_and_the_same_pixels() {
    let project = sample("");
    let [fast, small] = ["fast", "small"].map(|compression| {
        project.write(
            "config.toml",
            format!("layers = ['game/art/walls']\npalette = 'game/color.pal'\natlas.compression = '{compression}'"),
        );
        project.build(&["--only", "sprite"]).expect(0);
        let page = crate::output_in(project.assets().as_object().unwrap().values().next().unwrap(), ".png");
        (project.read(&page).len(), project.picture(&page))
    });
    assert!(small.0 < fast.0 && small.1 == fast.1, "{} and {} bytes", fast.0, small.0);
}

/// Makes a map with a floor and a roof on square 5050, a wall of 3 x 2 on hex 20100, and a wall with no art.
fn yard() -> Project {
    let project = Project::with(&[("config.toml", "layers = ['game']\n[export]\ntiled = true\n")]);
    let block = |width: u16, height: u16, index: u8| {
        let frame = Frame { width, height, step_x: 0, step_y: 0, pixels: vec![index; usize::from(width * height)] };
        Frm { shift_x: [300; 6], ..Frm::new(0, vec![vec![frame]]) }.to_bytes().unwrap()
    };
    project.write("game/color.pal", palette());
    project.write("game/art/tiles/tiles.lst", "reserved.frm\ngrid000.frm\nfloor.frm\nroof.frm\n");
    project.write("game/art/tiles/floor.frm", block(80, 36, 10));
    project.write("game/art/tiles/roof.frm", block(80, 36, 20));
    project.write("game/art/walls/walls.lst", "gone.frm\nwall.frm\n");
    project.write("game/art/walls/wall.frm", block(3, 2, 30));
    let mut map = map_with(
        json!([{ "pid": WALL, "tile": 20_100, "y": 5, "fid": WALL }, { "pid": WALL, "tile": 0, "fid": WALL - 1 }]),
    );
    map["elevations"][0]["roof"] = map["elevations"][0]["floor"].clone();
    (map["elevations"][0]["floor"][5050], map["elevations"][0]["roof"][5050]) = (2.into(), 3.into());
    project.write("game/maps/yard.map.json", map.to_string());
    project.build(&[]).expect(0);
    project
}

#[test]
fn a_tiled_map_is_in_the_engines_plane() {
    let project = yard();
    let map = project.asset("maps/yard.tmj");
    let layers = map["layers"][0]["layers"].as_array().unwrap();
    let cells = |layer: &Value| {
        Vec::from_iter(layer["data"].as_array().unwrap().iter().cloned().enumerate().filter(|(_, gid)| gid != 0))
    };
    // The square's top-left corner is at (3952, 1800).
    let cell = (1836 / 12 - 1) * 500 + 3952 / 16;
    assert_eq!((cells(&layers[0]), cells(&layers[2])), (vec![(cell, json!(1))], vec![(cell, json!(2))]));
    let places = layers[1]["objects"]
        .as_array()
        .unwrap()
        .iter()
        .map(|object| json!([object["x"], object["y"], object["point"]]));
    assert_eq!(places.collect::<Value>(), json!([[4816, 10, true], [4315, 1816, null]]));
    for image in [&map["tilesets"][0]["image"], &map["tilesets"][1]["tiles"][0]["image"]] {
        assert!(project.path(&format!("out/maps/{}", image.as_str().unwrap())).is_file());
    }
}

#[needs(VAULTBAKE_TMXRASTERIZER)]
#[test]
fn tiled_draws_each_pixel_where_the_engine_does() {
    let rasterizer = given("VAULTBAKE_TMXRASTERIZER");
    let project = yard();
    let mut command = std::process::Command::new(rasterizer);
    command.env("QT_QPA_PLATFORM", "offscreen").arg(project.path(&project.output("maps/yard.tmj", ".tmj")));
    assert!(command.arg(project.path("drawn.png")).output().unwrap().status.success());
    let drawn = project.picture("drawn.png");
    // Tiled makes room above the map for the roofs.
    let above = drawn.height() - 3600;
    for (red, [left, top, width, height]) in
        [(40, [3952, 1800, 80, 36]), (80, [3952, 1704, 80, 36]), (120, [4315, 1814, 3, 2])]
    {
        for (x, y) in (left - 1..=left + width).flat_map(|x| (top - 1..=top + height).map(move |y| (x, y))) {
            let is_inside = (left..left + width).contains(&x) && (top..top + height).contains(&y);
            assert_eq!(drawn.get_pixel(x, y + above).0 == [red, 0, 0, 255], is_inside, "{x}, {y}");
        }
    }
}
