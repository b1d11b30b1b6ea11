//! JSON and PNG sources in a layer.

use crate::common::{Project, outputs};
use crate::{WALL, assert_has, map_with, palette, png};
use serde_json::json;

fn layered() -> Project {
    let project =
        Project::with(&[("config.toml", "layers = ['base', 'mod']\n[export]\ntiled = true\ndarkfo = 'dark'\n")]);
    project.write("base/color.pal", palette());
    project.write("mod/readme.txt", "");
    project
}

/// Builds, and checks that a clean build would give the same.
fn build(project: &Project) -> serde_json::Value {
    let built = project.build(&[]).expect(0).built();
    project.build(&["--out", "clean"]).expect(0);
    assert!(outputs(&project.path("out")) == outputs(&project.path("clean")));
    project.remove("clean");
    built
}

#[test]
fn the_higher_layer_wins_and_within_one_the_source() {
    let project = layered();
    let at = |tile: i32| map_with(json!([{ "pid": WALL, "tile": tile, "fid": WALL }]));
    let built_tile = || {
        build(&project);
        project.asset("maps/yard.map")["elevations"][0]["objects"][0]["tile"].take()
    };
    project.encode(&at(1), "base/maps/yard.map").expect(0);
    assert_eq!(built_tile(), 1);
    project.write("base/Maps/YARD.MAP.json", at(2).to_string());
    assert_eq!(built_tile(), 2);
    project.encode(&at(2), "expected.map").expect(0);
    assert_eq!(project.read(&project.output("maps/yard.map", ".map")), project.read("expected.map"));
    project.encode(&at(3), "mod/maps/yard.map").expect(0);
    assert_eq!(built_tile(), 3);
    assert_eq!(project.assets()["maps/yard.map"]["assets"], json!([]));

    project.write("mod/maps/yard.map.json", at(-5).to_string());
    let failed = project.build(&[]).expect(1);
    assert_eq!(failed.problems(), ["malformed maps/yard.map.json"]);
    assert_has(&failed.stdout, "elevations[0].objects[0].tile");
}

#[test]
fn a_map_follows_the_json_of_its_prototypes() {
    let project = layered();
    let blank = |subtype: u8, length: usize| {
        let mut bytes = vec![0; length];
        (bytes[3], bytes[35]) = (1, subtype);
        project.write("blank.pro", bytes);
        project.editable("blank.pro").to_string()
    };
    let subtype = || {
        build(&project);
        project.asset("maps/yard.map")["elevations"][0]["objects"][0]["subtype"].take()
    };
    project.encode(&map_with(json!([{ "pid": 1, "tile": 1, "fid": 0 }])), "base/maps/yard.map").expect(0);
    assert!(subtype().is_null());
    project.write("mod/proto/items/00000001.pro.json", blank(1, 65));
    assert_eq!(subtype(), "container");
    project.write("mod/proto/items/00000001.pro.json", blank(0, 129));
    assert_eq!(subtype(), "armor");
    assert_eq!(project.read(&project.output("proto/items/00000001.pro", ".pro")), project.read("blank.pro"));
    assert_eq!(project.json("dark/proto/pro.json")["items"]["1"]["extra"]["subType"], 0);
}

#[test]
fn pictures_become_sprites_and_follow_their_files() {
    let project = layered();
    let dot = |index: u8| png(1, &[4 * index, 0, 0, 255], None);
    let pixels = |key: &str| {
        Vec::from_iter(project.frm(&project.output(key, ".frm")).frames.iter().map(|frame| frame.pixels[0]))
    };
    project.write("base/art/walls/walls.lst", "wall.frm\n");
    project.encode(&map_with(json!([{ "pid": WALL, "tile": 1, "fid": 3 << 24 }])), "base/maps/yard.map").expect(0);
    project.write("mod/art/walls/wall.frm/0.png", dot(1));
    project.write("mod/art/items/gem.frm.png", dot(2));
    project.write("mod/art/items/sfall.png", dot(2));
    project.write("mod/art/items/pages/Cup.png", dot(3));
    let sheet = json!({ "frames": { "cup#0.0": { "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } } }, "meta": { "image": "pages\\cup.png" } });
    project.write("mod/art/items/cup.frm.json", sheet.to_string());
    build(&project);
    assert_eq!(["art/walls/wall.frm", "art/items/gem.frm", "art/items/cup.frm"].map(pixels), [[1], [2], [3]]);
    assert!(project.assets().get("art/items/sfall.frm").is_none());

    project.write("mod/art/items/pages/Cup.png", dot(4));
    assert_eq!(build(&project)["changed"], json!(["art/items/cup.frm", "darkfo/art/items/cup.png"]));
    project.remove("mod/art/walls/wall.frm/0.png");
    project.write("mod/art/walls/wall.frm/1.png", dot(5));
    project.write("mod/art/walls/wall.frm/2.png", dot(6));
    assert_eq!(build(&project)["changed"], json!(["art/walls/wall.frm", "darkfo/art/walls/wall.png", "maps/yard.tmj"]));
    assert_eq!(["art/walls/wall.frm", "art/items/cup.frm"].map(pixels), [vec![5, 6], vec![4]]);
}

#[test]
fn another_programs_json_is_no_source_but_broken_json_is() {
    let project = layered();
    project.encode(&map_with(json!([])), "mod/maps/yard.map").expect(0);
    project.write("mod/maps/yard.map.json", r#"{"schemaVersion": 1, "format": "map", "document": {}}"#);
    project.write("mod/maps/alone.map.json", r#"{"version": 20, "meta": {}}"#);
    build(&project);
    assert_eq!(project.assets()["maps/yard.map"]["assets"], json!([]));
    assert!(project.assets().get("maps/alone.map").is_none());
    project.write("mod/maps/yard.map.json", r#"{"format": "map", "vers"#);
    assert_eq!(project.build(&[]).expect(1).problems(), ["malformed maps/yard.map.json:1"]);
}

#[test]
fn a_source_that_lacks_its_format_or_version_gets_an_error() {
    for field in ["format", "version"] {
        let mut map = map_with(json!([]));
        map.as_object_mut().unwrap().remove(field);
        let project = Project::with(&[("maps/yard.map.json", &map.to_string())]);
        assert_has(&project.build(&[]).expect(1).stdout, &format!("field `{field}`: it is missing"));
    }
}
