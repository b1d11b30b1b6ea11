//! Well-formed files that the game reads otherwise than their authors meant.

use crate::common::{Project, Run};
use crate::{WALL, assert_has, map_with};
use serde_json::{Value, json};

fn messages(run: &Run) -> String {
    Vec::from_iter(run.events("diagnostic").iter().map(|found| found["message"].as_str().unwrap())).join("\n")
}

/// Returns what `build` finds, and checks that `check` finds it too.
#[track_caller]
fn found(project: &Project) -> (Vec<String>, String) {
    let (built, checked) = (project.build(&[]).expect(0), project.run(&["check", "--format", "json"]).expect(0));
    assert!(built.problems().iter().all(|problem| checked.problems().contains(problem)), "{built:?}\n{checked:?}");
    (built.problems(), messages(&built))
}

fn wall(sid: Option<i32>) -> Value {
    json!({ "pid": WALL, "fid": WALL, "tile": 20_102, "sid": sid })
}

fn padded(start: &str, length: usize) -> String {
    format!("{start:<length$}")
}

#[test]
fn a_line_of_a_list_that_the_game_misreads_is_named() {
    let (scripts, art, protos) = ("scripts/scripts.lst", "art/walls/walls.lst", "proto/items/items.lst");
    let cases = [
        (scripts, "thirteenchars.int ; fine".into(), None),
        (scripts, "fourteen_chars.int".into(), Some("refuses the whole list")),
        (scripts, "; this was once a.int".into(), Some("refuses the whole list")),
        (scripts, "  ; a remark".into(), None),
        (scripts, "UPPER.int".into(), None),
        (scripts, "upper.INT".into(), Some("lower case")),
        (scripts, "a.INT ;a.int".into(), None),
        (scripts, " spaced.int".into(), Some("blanks")),
        (scripts, "v1.2.int".into(), Some("first dot")),
        (scripts, padded("a.int", 258), None),
        (scripts, padded("a.int", 259), Some("has 259 bytes and the game reads 258")),
        (art, padded("a.frm", 198), None),
        (art, padded("a.frm", 199), Some("every later number shifts")),
        (art, "eightlet.frm;fine".into(), None),
        (art, "ninelette.frm".into(), Some("only the first 12")),
        (art, "\ta.frm".into(), Some("blanks")),
        (protos, padded("a.pro", 254), None),
        (protos, padded("a.pro", 255), Some("every later number shifts")),
        ("sound/other.lst", padded(" a", 300), None),
    ];
    for (key, line, complaint) in cases {
        let (problems, text) = found(&Project::with(&[(key, &format!("\n{line}\n{line}\r\n{line}"))]));
        let expected = (2..=4).filter(|_| complaint.is_some()).map(|number| format!("odd-list {key}:{number}"));
        assert_eq!(problems, Vec::from_iter(expected), "{line}");
        assert_has(&text, complaint.unwrap_or_default());
    }
    assert_has(&found(&Project::with(&[(art, "\u{feff}a.frm\r\n")])).1, "byte order mark");
    assert_eq!(found(&Project::with(&[(art, &" a.frm\n".repeat(500))])).0.len(), 20);
}

#[test]
fn a_copied_map_that_keeps_its_name_is_warned_of() {
    let (project, map) = (Project::new(), map_with(json!([])));
    project.write("maps/.keep", "");
    assert_eq!(project.encode(&map, "maps/Yard.MAP").expect(0).stderr, "");
    assert_eq!(project.encode(&map, "scratch.map").expect(0).stderr, "");
    assert_has(&project.encode(&map, "maps/yard2.map").expect(0).stderr, "make it \"YARD2.MAP\"");
    project.write("maps/yard3.map.json", map.to_string());
    assert_eq!(found(&project).0, ["map-name maps/yard2.map", "map-name maps/yard3.map.json"]);
}

#[test]
fn a_start_at_which_the_view_cannot_be_centred_is_warned_of() {
    let hex = |row: i32, column: i32| row * 200 + column;
    let good = [hex(45, 44), hex(154, 156)].map(|tile| (tile, false));
    let bad = [-1, 0, hex(44, 100), hex(155, 100), hex(100, 43), hex(100, 157)].map(|tile| (tile, true));
    for (tile, is_bad) in good.into_iter().chain(bad) {
        let (project, mut map) = (Project::new(), map_with(json!([])));
        map["start"]["tile"] = tile.into();
        assert_eq!(project.encode(&map, "yard.map").expect(0).stderr.contains("map-start"), is_bad, "{tile}");
        assert_eq!(found(&project).0, Vec::from_iter(is_bad.then_some("map-start yard.map")), "{tile}");
    }
}

#[test]
fn each_broken_link_to_a_script_names_its_object() {
    const SID: i32 = 0x0300_0001;
    let script = |sid: i32| json!({ "sid": sid, "type": "item", "script_index": 0 });
    let mut holder = wall(None);
    holder["inventory"] = json!([wall(Some(SID))]);
    let mut map = map_with(json!([wall(Some(SID)), holder, wall(Some(SID + 1)), wall(Some(SID + 2))]));
    map["scripts"] = json!([script(SID), script(SID + 1), script(SID + 1), script(SID + 3)]);
    let project = Project::new();
    assert_eq!(project.encode(&map, "yard.map").expect(0).stderr.matches("[map-sid]").count(), 3);
    let (problems, text) = found(&project);
    assert_eq!(problems, ["map-sid yard.map"; 3]);
    assert_has(&text, "`scripts[1]` and `scripts[2]` both have sid 50331650");
    assert_has(&text, "objects[0]` (pid 50331649 on hex 20102) and `elevations[0].objects[1].inventory[0]`");
    assert_has(&text, "objects[3]` (pid 50331649 on hex 20102) has sid 50331651, which no script");
}

#[test]
fn a_new_object_gets_a_free_id_below_the_partys() {
    for (given, new) in [(vec![7], [8, 9]), (vec![7, 18_000, 83_536], [8, 9]), (vec![1, 3, 17_998], [17_999, 2])] {
        let numbered = given.iter().map(|id| json!({ "id": id, "pid": WALL, "fid": WALL, "tile": 1 }));
        let project = Project::new();
        project.encode(&map_with([wall(None), wall(None)].into_iter().chain(numbered).collect()), "a.map").expect(0);
        let objects = project.editable("a.map")["elevations"][0]["objects"].take();
        assert_eq!(json!([objects[0]["id"], objects[1]["id"]]), json!(new));
    }
}

#[test]
fn the_hiding_flag_hides_a_floor_but_not_a_roof() {
    let project = crate::sample("[export]\ntiled = true");
    let (mut map, mut tiles) = (map_with(json!([])), vec![1; 10_000]);
    tiles[..3].fill(2);
    let flags = json!({ "0": 0x1000, "1": 0x3000 });
    map["elevations"][0] = json!({ "floor": tiles, "roof": tiles, "floor_flags": flags, "roof_flags": flags });
    project.encode(&map, "game/maps/yard.map").expect(0);
    assert_eq!(project.editable("game/maps/yard.map")["elevations"][0]["roof_flags"], flags);
    project.build(&[]).expect(0);
    let level = project.asset("maps/yard.map")["elevations"][0].take();
    assert_eq!((&level["floor_flags"], &level["roof_flags"]), (&flags, &flags));
    let layers = project.asset("maps/yard.tmj")["layers"][0]["layers"].take();
    let drawn = |layer: &Value| layer["data"].as_array().unwrap().iter().filter(|gid| **gid != 0).count();
    assert_eq!(Vec::from_iter(layers.as_array().unwrap().iter().map(drawn)), [1, 3]);
}

#[test]
fn a_fallout_1_install_cannot_read_what_came_later() {
    let project = Project::with(&[
        ("config.toml", "install = 'game'\nlayers = ['mod']"),
        ("game/fallout2.cfg", ""),
        ("mod/scripts/scripts.lst", "fourteen_chars.INT\n"),
        ("mod/old.ssl", "procedure unused begin set_self(0); end\nprocedure start begin debug_msg(2 / 3); end"),
        ("mod/new.ssl", "procedure start begin\n  debug_msg(1);\n  set_self(random(1, 2) div 2);\nend"),
        ("mod/other.ssl", "procedure start begin set_map_music(1, \"a\"); end"),
    ]);
    let mut map = map_with(json!([]));
    project.encode(&map, "mod/new.map").expect(0);
    map["map_version"] = 19.into();
    project.encode(&map, "mod/old.map").expect(0);
    project.run(&["compile", "-q", "mod/new.ssl", "-o", "mod/scripts/ready.int"]).expect(0);
    assert_eq!(found(&project).0, ["odd-list scripts/scripts.lst:1"]);

    project.remove("game/fallout2.cfg");
    project.write("game/fallout.cfg", "");
    let (mut problems, text) = found(&project);
    problems.sort();
    let places = ["new.map", "new.ssl:3", "other.ssl:1", "scripts/ready.int"];
    assert_eq!(problems, places.map(|place| format!("wrong-game {place}")));
    assert_eq!(text.matches("does not have `div`, `set_self`").count(), 2, "{text}");
    assert_has(&project.encode(&map_with(json!([])), "x.map").expect(0).stderr, "only maps of version 19");
}
