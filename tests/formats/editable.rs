//! `inspect --format json` and `encode`.

use crate::common::{Project, repository};
use crate::{DOOR, WALL, assert_has, map_with, sample};
use serde_json::{Value, json};
use vaultbake_schemas::map::{Map, Object, Script, ScriptList};

fn read_map(project: &Project, path: &str) -> Map {
    Map::from_bytes(&project.read(path), &mut |_| None).unwrap().0
}

#[test]
fn an_unedited_file_comes_back_byte_for_byte() {
    let project = Project::new();
    for case in
        ["map/maps/padded.map", "art/size_zero.frm", "art/color.pal", "art/split/base/art/critters/zzmolebd.fr3"]
    {
        let (original, name) = (repository("tests/cases").join(case), case.rsplit('/').next().unwrap());
        project.encode(&project.editable(original.to_str().unwrap()), name).expect(0);
        assert_eq!(project.read(name), std::fs::read(original).unwrap(), "{case}");
    }
}

#[test]
fn a_compiled_script_comes_back_and_can_be_compared() {
    let script = |text: &str| format!("procedure start begin display_msg(\"{text}\"); end");
    let project = Project::with(&[("a.ssl", &script("old")), ("b.ssl", &script("new"))]);
    project.build(&[]).expect(0);
    let [old, new] = ["scripts/a.int", "scripts/b.int"].map(|key| project.output(key, ".int"));
    project.encode(&project.editable(&old), "back.int").expect(0);
    assert_eq!(project.read("back.int"), project.read(&old));
    assert_has(&project.run(&["diff", &old, &new]).expect(0).stdout, "display_msg(\"new\")");
}

/// Any word may hold anything in a real file, and must come back.
#[test]
fn a_map_with_garbage_in_any_word_comes_back_or_is_refused() {
    let project = sample("");
    let (map, original) = (read_map(&project, "game/maps/camp.map"), project.read("game/maps/camp.map"));
    let squares = 236 + 4 * (map.layout.global_vars.len() + map.layout.local_vars.len());
    let scripts = squares + 4 * map.layout.squares.len();
    let mut random = fastrand::Rng::with_seed(6);
    let mut read = 0;
    for _ in 0..60 {
        let mut bytes = original.clone();
        for range in [4..56, scripts..scripts + 2400, scripts + 2400..bytes.len(), squares..scripts] {
            let word = [random.i32(..), random.i32(-3..20), -1, 0xCCCC_CCCCu32 as i32][random.usize(..4)];
            bytes[random.usize(range) & !3..][..4].copy_from_slice(&word.to_be_bytes());
        }
        project.write("odd.map", &bytes);
        let printed = project.run(&["inspect", "odd.map", "--format", "json"]);
        if printed.status == 0 {
            project.write("odd.json", printed.stdout);
            project.run(&["encode", "odd.json", "-o", "back.map"]).expect(0);
            assert!(project.read("back.map") == bytes);
            read += 1;
        }
    }
    assert!(read >= 25, "only {read} could be read");
}

#[test]
fn odd_counts_and_junk_records_come_back() {
    let project = Project::new();
    project.encode(&map_with(json!([{ "pid": WALL, "tile": 5, "fid": WALL }])), "a.map").expect(0);
    let mut map = read_map(&project, "a.map");
    map.layout.header.name = *b"SIXTEEN LETTERS!";
    map.layout.scripts[3] = ScriptList::new(&vec![Script { sid: 3 << 24, ..Script::default() }; 18]);
    map.layout.scripts[3].extents[0].used = 9;
    map.layout.scripts[0].count = -4;
    map.objects.elevations[0].objects.push(Object { pid: -1, tile: -77, rotation: 90, ..Object::default() });
    map.trailing = vec![1, 2, 3];
    project.write("odd.map", map.to_bytes().unwrap());
    project.encode(&project.editable("odd.map"), "back.map").expect(0);
    assert_eq!(project.read("back.map"), project.read("odd.map"));
}

#[test]
fn counts_and_padding_follow_from_the_content() {
    let project = Project::from_case("map");
    let mut json = project.editable("maps/padded.map");
    json["global_vars"] = json!([4, 5, 6]);
    json["elevations"][2]["roof"] = json!(vec![9; 10_000]);
    json["elevations"][2]["objects"] = json!([
        { "pid": 1, "tile": 9, "fid": 1, "inventory": [{ "pid": 2, "tile": -1, "fid": 2, "quantity": 3, "data": { "rounds": 24 } }] },
    ]);
    let spatial = |n: i32| json!({ "sid": (1 << 24) + 100 + n, "type": "spatial", "script_index": 1, "tile": n, "elevation": 2, "radius": 1 });
    json["scripts"].as_array_mut().unwrap().extend((0..16).map(spatial));
    project.encode(&json, "new.map").expect(0);

    let map = read_map(&project, "new.map");
    assert_eq!((map.layout.header.global_var_count, map.objects.total), (3, 2));
    assert_eq!(map.squares(2).map(|squares| (squares[0].floor, squares[0].roof)), Some((1, 9)));
    let list = &map.layout.scripts[1];
    assert_eq!((list.count, list.extents[0].used, list.extents[1].used), (17, 16, 1));
    assert_eq!(list.extents[1].slots[0].spatial.unwrap().place, 2 << 29 | 15);
    let chest = &map.objects.elevations[2].objects[0];
    assert_eq!((chest.elevation, chest.sid, chest.inventory_capacity), (2, -1, 1));
    assert_eq!((chest.inventory[0].quantity, &chest.inventory[0].object.tail[..]), (3, &[24][..]));
    assert!(chest.id > map.objects.elevations[0].objects[0].id);
}

#[test]
fn moving_one_object_changes_one_line() {
    let project = sample("");
    let text = |path| project.run(&["inspect", path, "--format", "json"]).expect(0).stdout;
    let mut json = project.editable("game/maps/camp.map");
    json["elevations"][0]["objects"][3]["tile"] = 77.into();
    project.encode(&json, "moved.map").expect(0);
    let (before, after) = (text("game/maps/camp.map"), text("moved.map"));
    assert_eq!(before.lines().zip(after.lines()).filter(|(before, after)| before != after).count(), 1);
}

fn assert_refusals(project: &Project, good: &Value, output: &str, cases: &[(&str, Value, &str)]) {
    for (pointer, value, message) in cases {
        let mut json = good.clone();
        let (outer, field) = pointer.rsplit_once('/').unwrap();
        match (json.pointer_mut(outer).unwrap(), value) {
            (Value::Object(fields), Value::Null) => drop(fields.remove(field)),
            (Value::Array(items), _) => items[field.parse::<usize>().unwrap()] = value.clone(),
            (outer, _) => outer[field] = value.clone(),
        }
        assert_has(&project.encode(&json, output).expect(1).stderr, message);
        assert!(!project.path(output).exists());
    }
}

#[test]
fn a_wrong_map_gets_an_error_that_names_the_field() {
    let door = json!({ "pid": DOOR, "tile": 5, "fid": DOOR, "data": { "open_flags": 0 } });
    let mut good = map_with(json!([door, door]));
    good["scripts"] = json!([{ "sid": 1 << 24, "type": "spatial", "script_index": 0, "tile": 1, "radius": 1 }]);
    let cases = [
        ("/elevations/0/objects/1/tile", json!("5"), "field `elevations[0].objects[1].tile`: invalid type"),
        (
            "/elevations/0/objects/1/tile",
            json!(40_000),
            "`elevations[0].objects[1].tile`: 40000 is not from -1 to 39999",
        ),
        ("/elevations/0/objects/1/rotaton", json!(1), "rotaton`: unknown field; did you mean `rotation`?"),
        ("/elevations/0/objects/1/fid", Value::Null, "`elevations[0].objects[1]`: missing field `fid`"),
        ("/elevations/0/objects/1/flags", json!(-1), "expected a whole number from 0 to 4294967295"),
        ("/elevations/0/objects/1/pid", json!(9 << 24), "`elevations[0].objects[1].pid`"),
        ("/elevations/0/objects/1/pid", json!(1 << 24), "`elevations[0].objects[1].data.open_flags`: unknown field"),
        ("/elevations/0/objects/1/data", Value::Null, "`elevations[0].objects[1].data`: its length is 0, but 1"),
        ("/elevations/0/objects/1/data", json!({ "level": 1 }), "data.elevator_type`"),
        ("/elevations/0/floor", json!([1, 2]), "`elevations[0].floor`: there are 2"),
        ("/elevations/0/floor/12", json!(4096), "`elevations[0].floor[12]`"),
        ("/scripts/0/radius", Value::Null, "`scripts[0].radius`"),
        ("/scripts/0/type", json!("item"), "`scripts[0].sid`"),
        ("/name", json!("A NAME THAT IS TOO LONG"), "`name`"),
        ("/format", json!("pro"), "`format`"),
        ("/version", json!(2), "`version`"),
    ];
    assert_refusals(&Project::new(), &good, "x.map", &cases);
}

#[test]
fn a_prototype_can_be_edited_and_a_wrong_one_names_the_field() {
    let project = Project::new();
    let mut weapon = [0; 122];
    (weapon[3], weapon[35]) = (8, 3);
    project.write("gun.pro", weapon);
    let mut good = project.editable("gun.pro");
    good["cost"] = 0x0102.into();
    project.encode(&good, "dear.pro").expect(0);
    weapon[50..52].copy_from_slice(&[1, 2]);
    assert_eq!(project.read("dear.pro"), weapon);

    let cases = [
        ("/cost", json!("a lot"), "field `cost`: invalid type"),
        ("/cots", json!(1), "`cots`: unknown field; did you mean `cost`?"),
        ("/weight", Value::Null, "`weight`: it is missing"),
        (
            "/weapon/sound_code",
            json!(256),
            "`weapon.sound_code`: invalid value: integer `256`, expected a whole number from 0",
        ),
        ("/weapon/perk", json!(1.5), "`weapon.perk`"),
        ("/weapon", Value::Null, "needs one of the fields `armor`"),
        ("/type", json!("door"), "`type`"),
        ("/pid", json!(WALL), "`pid`"),
    ];
    assert_refusals(&project, &good, "x.pro", &cases);
}

#[test]
fn json_may_be_saved_as_windows_tools_save_it() {
    let project = Project::from_case("map");
    let text = format!(
        "\u{FEFF}{}",
        project.run(&["inspect", "maps/padded.map", "--format", "json"]).stdout.replace('\n', "\r\n")
    );
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        project.write("Saved.JSON", bytes);
        project.run(&["encode", "saved.json", "-o", "new\\BACK.MAP"]).expect(0);
        assert_eq!(project.read("new/BACK.MAP"), project.read("maps/padded.map"));
    }
    project.write("cut.json", "{\n\"format\": \"map\",\n\"version\": ");
    assert_has(&project.run(&["encode", "cut.json", "-o", "x.map"]).expect(1).stderr, "cut.json:3:");
}

#[test]
fn a_record_that_does_not_fit_its_prototype_gets_a_warning() {
    let project = sample("");
    let objects = project.editable("game/maps/camp.map")["elevations"][0]["objects"].take();
    let door = objects.as_array().unwrap().iter().find(|object| object["data"]["open_flags"].is_number()).unwrap();
    let map = map_with(json!([{ "pid": door["pid"], "tile": 5, "fid": door["fid"] }]));
    let message = "`elevations[0].objects[0].data`: its length is 0";
    assert_has(&project.encode(&map, "x.map").expect(0).stderr, message);
    project.write("game/maps/yard.map.json", map.to_string());
    assert_has(&project.build(&["--only", "map"]).expect(0).stdout, message);
}
