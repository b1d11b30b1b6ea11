//! Tests `vaultbake diff`.

use crate::common::{Project, repository};
use crate::{DOOR, WALL, assert_has, map_with, sample};
use serde_json::{Value, json};
use std::process::Command;
use vaultbake_test_needs::needs;

fn door(id: i32, tile: i32) -> Value {
    json!({ "id": id, "pid": DOOR, "tile": tile, "fid": DOOR, "data": { "open_flags": 0 } })
}

fn wall(id: i32, tile: i32) -> Value {
    json!({ "id": id, "pid": WALL, "tile": tile, "fid": WALL })
}

fn map_diff(old: &Value, new: &Value) -> Vec<String> {
    let project = Project::new();
    project.encode(old, "old.map").expect(0);
    project.write("new.map.json", new.to_string());
    project.run(&["diff", "old.map", "new.map.json"]).expect(0).stdout.lines().map(str::to_owned).collect()
}

#[test]
fn objects_are_followed_whatever_their_ids_and_order() {
    let old = map_with(json!([wall(1, 7), wall(1, 8), door(2, 120), door(3, 300)]));
    let renumbered = map_with(json!([door(7, 300), wall(8, 8), wall(9, 7), door(3, 120)]));
    assert_eq!(map_diff(&old, &renumbered), ["no differences"]);
    let moved = map_with(json!([wall(1, 7), wall(1, 8), door(2, 121), door(3, 300)]));
    assert_eq!(map_diff(&old, &moved), ["elevation 0: door moved from hex 120 to 121 (pid 33554433)"]);

    let mut new = map_with(json!([wall(1, 8), door(2, 120), { "pid": WALL + 1, "tile": 9, "fid": WALL }]));
    new["elevations"][0]["objects"][1]["rotation"] = 2.into();
    new["elevations"][1]["objects"] = json!([door(3, 301)]);
    let expected = [
        "elevation 0: wall removed from hex 7 (pid 50331649)",
        "elevation 0: door at hex 120 (pid 33554433): rotation changed from 0 to 2",
        "elevation 0: door moved from hex 300 to 301 on elevation 1 (pid 33554433)",
        "elevation 0: wall added at hex 9 (pid 50331650)",
    ];
    assert_eq!(map_diff(&old, &new), expected);
    let [first, second] = [json!([wall(1, 7), door(2, 7)]), json!([door(2, 7), wall(1, 7)])].map(map_with);
    assert_eq!(map_diff(&first, &second), ["elevation 0: the objects on hex 7 changed order"]);
}

#[test]
fn the_header_squares_scripts_and_inventories_are_compared() {
    let item = |pid: i32, quantity: i32| json!({ "pid": pid, "tile": -1, "fid": 1, "quantity": quantity });
    let mut old =
        map_with(json!([{ "pid": 1, "tile": 5, "fid": 1, "sid": 3 << 24, "inventory": [item(2, 1), item(3, 4)] }]));
    old["scripts"] = json!([
        { "sid": 1 << 24, "type": "spatial", "script_index": 6, "tile": 40, "radius": 1 },
        { "sid": 3 << 24, "type": "item", "script_index": 7 },
    ]);
    let mut new = old.clone();
    (new["start"]["tile"], new["global_vars"]) = (101.into(), json!([3]));
    (new["scripts"][0]["tile"], new["scripts"][1]["script_index"]) = (41.into(), 8.into());
    new["elevations"][0]["floor"][250] = 9.into();
    new["elevations"][0]["roof"] = (0..10_000).map(|square| if (205..235).contains(&square) { 2 } else { 1 }).collect();
    new["elevations"][0]["objects"][0]["inventory"] = json!([item(2, 6)]);
    let expected = [
        "global_vars[0] set to 3",
        "start.tile changed from 20100 to 101",
        "elevation 0: floor square 250 changed from tile 1 to 9",
        "elevation 0: 30 roof squares changed, in rows 2 to 2 and columns 5 to 34",
        "elevation 0: item at hex 5 (pid 1): script_index changed from 7 to 8",
        "elevation 0: item at hex 5 (pid 1): in its inventory, item (pid 2): quantity changed from 1 to 6",
        "elevation 0: item at hex 5 (pid 1): in its inventory, item removed, 4 of them (pid 3)",
        "elevation 0: spatial script moved from hex 40 to 41 (script_index 6)",
    ];
    assert_eq!(map_diff(&old, &new), expected);
}

#[test]
fn prototypes_sprites_and_messages_are_compared() {
    let project = Project::new();
    let diff = |old: &str, new: &str| project.run(&["diff", "--exit-code", old, new]).expect(1).stdout;
    let mut armor = [0; 129];
    project.write("a.pro", armor);
    (armor[51], armor[23]) = (9, 8);
    project.write("b.PRO", armor);
    assert_eq!(diff("a.pro", "b.pro"), "cost changed from 0 to 9\nflags changed from 0x00000000 to 0x00000008\n");

    project.copy(&repository("tests/cases/art/size_zero.frm"), "a.frm");
    let mut frm = project.frm("a.frm");
    (frm.fps, frm.data_size) = (frm.effective_fps(), 16);
    project.write("same.frm", frm.to_bytes().unwrap());
    project.run(&["diff", "--exit-code", "a.frm", "same.frm"]).expect(0);
    frm.frames[0].pixels[3] = 1;
    project.write("b.frm", frm.to_bytes().unwrap());
    assert_eq!(diff("a.frm", "b.frm"), "frame 0: 1 pixel changed, at (1, 1)\n");
    frm.shift_x[2] = 5;
    project.write("c.frm.orig", frm.to_bytes().unwrap());
    assert_eq!(diff("b.frm", "c.frm.orig"), "direction 2: shift changed from (0, 0) to (5, 0)\n");

    project.write("text/russian/a.msg", b"{9}{}{gone}\n{10}{}{\xC4\xE0}\n{11}{}{same}");
    project.write("text/russian/b.msg", b"# note\r\n{11}{a}{sa\r\nme}\r\n{10}{}{\xCD\xE5\xF2}{100}{}{\x1B[m}");
    let expected = "message 9 removed: \"gone\"\nmessage 10 changed from \"Да\" to \"Нет\"\n\
                    audio of message 11 changed from \"\" to \"a\"\nmessage 100 added: \"\\u001b[m\"\n";
    assert_eq!(diff("text/russian/a.msg", "text/russian/b.msg"), expected);
    project.run(&["diff", "a.pro", "a.frm"]).expect(2);
    assert_has(&project.run(&["diff", "a.pro", "gone.pro"]).expect(1).stderr, "gone.pro");
}

#[needs(git)]
#[test]
fn it_serves_as_gits_diff_driver() {
    let project = sample("");
    let git = |arguments: &[&str]| {
        let mut command = Command::new("git");
        let driver = format!("diff.vaultbake.command='{}' diff --", crate::common::BINARY);
        command.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", &driver]);
        command.args(arguments).current_dir(project.path("")).env("GIT_CONFIG_GLOBAL", project.path("none"));
        crate::common::Run::from(command.output().unwrap()).expect(0).stdout
    };
    project.write(".gitattributes", "*.[mM][aA][pP] diff=vaultbake\n");
    ["broken.map", "gone.map"].iter().for_each(|name| project.write(name, name));
    git(&["init", "-q"]);
    git(&["add", "."]);
    git(&["commit", "-qm", "First"]);

    let mut map = project.editable("game/maps/camp.map");
    let objects = map["elevations"][0]["objects"].as_array_mut().unwrap();
    let door = objects.iter_mut().find(|object| object["data"]["open_flags"].is_number()).unwrap();
    let (from, pid) = (std::mem::replace(&mut door["tile"], 121.into()), door["pid"].clone());
    project.encode(&map, "game/maps/camp.map").expect(0);
    project.write("broken.map", "still broken");
    project.remove("gone.map");
    let printed = git(&["diff"]);
    let lines = Vec::from_iter(printed.lines());
    assert!(lines[1].starts_with("cannot compare: "), "{printed}");
    assert_eq!(lines[2], "diff a/game/maps/camp.map b/game/maps/camp.map");
    // The prototype's name, from the layers, comes before the pid.
    assert!(lines[3].starts_with(&format!("elevation 0: door moved from hex {from} to 121 (")), "{printed}");
    assert!(lines[3].ends_with(&format!(", pid {pid})")), "{printed}");
    assert_eq!(lines[4..], ["diff a/gone.map b/gone.map", "deleted file"]);

    git(&["mv", "game/maps/camp.map", "game/maps/NEW.MAP"]);
    let renamed = git(&["diff", "HEAD", "--", "game"]);
    assert_has(&renamed, "diff a/game/maps/camp.map b/game/maps/NEW.MAP\nelevation 0: door moved");
}
