//! Mistakes in the world's tables.

use super::{edit, expect, findings, world, write_map};
use crate::common::Project;

/// Each row has a table's stem, an edit, and the only finding.
#[track_caller]
fn plant(rows: &[(&str, &str, &str, &str)]) {
    let project = world();
    for &(table, from, to, expected) in rows {
        let path = format!("data/{table}.txt");
        let clean = project.text(&path);
        edit(&project, &path, from, to);
        let (code, rest) = expected.split_once(' ').unwrap();
        expect(&project, &[&format!("{code} {path}:{rest}")]);
        project.write(&path, clean);
    }
}

#[test]
fn each_number_is_held_against_its_target() {
    plant(&[
        ("worldmap", "pid:16777219", "pid:16777220", "past-list-end 20: pid 0x01000004"),
        ("worldmap", "Global(6)", "Global(9)", "missing-variable 26: there is no global variable 9"),
        ("worldmap", "art_idx=2", "art_idx=328", "past-list-end 37: …intrface.lst"),
        ("city", "label_art_idx=3", "label_art_idx=900", "past-list-end 7: …intrface.lst"),
        ("party", "16777218,16777219", "16777218,16777229", "past-list-end 12: pid 0x0100000d"),
        ("quests", "1501, 110", "1502, 110", "missing-message 2: …map.msg has no message 1502"),
        ("quests", "1501, 110", "1501, 111", "missing-message 2: …quests.msg has no message 111"),
        ("quests", "110, 7", "110, 70", "missing-variable 2: there is no global variable 70"),
        ("holodisk", "400", "401", "missing-message 2: …pipboy.msg has no message 401"),
        ("karmavar", "1101", "1102", "missing-message 2: …editor.msg has no message 1102"),
        ("genrep", "3001", "3002", "missing-message 2: …editor.msg has no message 3002"),
        ("endgame", "6, 4, 12", "6, 4, 999", "past-list-end 2: …intrface.lst"),
        ("enddeath", "6, 4, 0, -1", "6, 4, 0, 5", "not-in-table 3: area 5"),
    ]);
}

#[test]
fn a_map_has_to_have_the_name_and_the_place() {
    plant(&[
        ("city", "Mill Yard", "Mill Yart", "broken-table 8: …the game does not start; did you mean `mill yard`?"),
        ("worldmap", "map_00=Salt Flat", "map_00=Salt", "not-in-table 11: data/maps.txt has no map named `salt`"),
        ("worldmap", "Map:Mill Yard", "Map:Barn", "not-in-table 30: …takes place on another map"),
        ("maps", "elev:1", "elev:2", "bad-destination 8: this start point is on elevation 2"),
        ("maps", "tile_num:300", "tile_num:39700", "bad-destination 8: …has no floor"),
        ("city", "172,121", "172,1210", "bad-destination 1: …the world map is 350 by 300 pixels"),
    ]);
    let project = world();
    edit(&project, "data/city.txt", "townmap_art_idx=-1", "townmap_art_idx=5");
    edit(&project, "data/city.txt", "Mill Yard,-1,-1", "Mill Yard,2,20100");
    expect(&project, &["bad-destination data/city.txt:8: this entrance leads to elevation 2"]);
    edit(&project, "data/city.txt", "2,20100", "1,300");
    expect(&project, &["bad-destination data/city.txt:8: …so near the edge"]);
}

#[test]
fn a_pid_has_to_be_of_the_right_sort() {
    plant(&[
        ("worldmap", "(0-10)41", "(0-10)16777217", "wrong-object-type 14: …is carried, but it is not an item"),
        ("party", "16777218,", "7,", "wrong-object-type 12: …not a critter"),
        ("ai", "desire=40", "desire=7", "wrong-object-type …not a drug"),
    ]);
}

#[test]
fn maps_and_their_table_have_to_agree() {
    let project = world();
    write_map(&project, "barn", Vec::new());
    project.remove("maps/mill.map");
    expect(&project, &["unlisted-file maps/barn.map", "missing-file data/maps.txt:12: maps/mill.map is listed"]);

    // A table as long as the base game's may name its maps.
    let entry = |number| format!("[Map {number:03}]\nlookup_name=m{number}\nmap_name=m{number}\n");
    let project = Project::with(&[("data/maps.txt", &String::from_iter((0..152).map(entry)))]);
    expect(&project, &["missing-file data/maps.txt:456: maps/m151.map"]);
}

#[test]
fn a_sound_is_missing_only_if_the_base_game_cannot_have_it() {
    let project = world();
    project.write("sound/sfx/creak.acm", "");
    expect(&project, &["missing-file data/maps.txt:14: sound/sfx/crow.acm"]);
    project.write("sound/sfx/crow.acm", "");
    project.write("sound/sfx/sndlist.lst", "2\nCREAK.ACM\n1\n1\n0\nCROW.ACM\n1\n1\n1\n");
    project.write("sound/sfx/moo.acm", "");
    expect(&project, &["unlisted-file sound/sfx/sndlist.lst: this does not list moo.acm"]);

    let track = |number| if number == 7 { "13carvn" } else { "13carvrn" };
    let entry = |n| format!("[Map {n:03}]\nlookup_name=m{n}\nmap_name=m{n}\nmusic={}\n", track(n));
    let project = Project::with(&[("data/maps.txt", &String::from_iter((0..151).map(entry)))]);
    expect(&project, &["missing-file data/maps.txt:32: …did you mean `13carvrn`?"]);
}

#[test]
fn the_texts_that_the_game_finds_by_position() {
    for (file, from, to, expected) in [
        ("map", "{204}", "{299}", "no-name data/maps.txt:11: …names elevation 1 of maps/mill.map"),
        ("worldmap", "{3001}", "{3999}", "missing-message data/worldmap.txt:26: …no message 3001"),
        ("pipboy", "{1001}", "{1009}", "missing-message data/holodisk.txt:2: …no message 1001"),
        ("pipboy", "END-DISK", "END-DISC", "missing-message data/holodisk.txt:2: …runs on"),
        ("pro_crit", "{200}{}{Text}", "{200}{}{}", "no-name proto/critters/00000002.pro"),
    ] {
        let project = world();
        edit(&project, &format!("text/english/game/{file}.msg"), from, to);
        expect(&project, &[expected]);
    }
    let project = world();
    project.write("text/german/game/pipboy.msg", project.text("text/english/game/pipboy.msg").replace("END", "ENDE"));
    expect(&project, &["missing-message data/holodisk.txt:2: text/german/game/pipboy.msg has no `**END-DISK**`"]);
}

#[test]
fn a_disposition_needs_its_packet_at_the_right_distance() {
    let project = world();
    let clean = project.text("data/ai.txt");
    let body = String::from_iter(clean.lines().filter(|line| line.contains('=')).map(|line| format!("{line}\n")));
    let keys = body.lines().filter(|line| !line.starts_with("packet_num") && !line.starts_with("disposition"));
    let keys = Vec::from_iter(
        std::collections::BTreeMap::from_iter(keys.map(|line| (line.split('=').next(), line))).into_values(),
    );
    let packet = |number, word| format!("[P{number}]\npacket_num={number}\ndisposition={word}\n{}\n", keys.join("\n"));
    project.write("data/ai.txt", packet(1, "aggressive") + &packet(0, "berserk"));
    edit(&project, "data/party.txt", "disposition=none", "disposition=none, berserk");
    expect(&project, &[]);
    project.write("data/ai.txt", packet(1, "aggressive") + &packet(2, "berserk"));
    expect(&project, &["missing-disposition data/party.txt:7: …`berserk` needs packet 0, and that is missing"]);
}

#[test]
fn a_table_waits_in_vain_for_a_value_that_no_script_stores() {
    let project = world();
    project.write("scripts/scripts.lst", "mill.int\nmill.int\nmill.int\n");
    let script = |body: &str| {
        let others = "set_global_var(7, 3); set_global_var(8, 1);";
        project.write("scripts/mill.ssl", format!("procedure start begin {others} {body} end"));
        Vec::from_iter(findings(&project, &["."]).into_iter().filter(|finding| finding.starts_with("unreached-value")))
    };
    assert_eq!(script("set_global_var(6, 4);"), [""; 0]);
    assert_eq!(script("set_global_var(6, global_var(6) + 1);"), [""; 0]);
    let found = script("set_global_var(6, 3);");
    assert!(found.len() == 2 && found.iter().all(|finding| finding.ends_with("they store 3")), "{found:?}");
    assert!(found.iter().any(|one| one.contains("quests.txt:3") && one.contains("never struck out")), "{found:?}");
}

#[test]
fn check_shows_the_warnings_that_build_leaves_out() {
    let project = Project::with(&[("data/genrep.txt", &"5\n".repeat(30))]);
    assert_eq!(findings(&project, &["."]).len(), 30);
}

#[test]
fn refs_finds_the_uses_in_tables() {
    let project = world();
    let places = |thing| {
        let uses = project.run(&["refs", thing, ".", "--format", "json"]).expect(0).events("reference");
        let uses = uses.iter().filter(|found| found["role"] != "define");
        Vec::from_iter(uses.map(|found| format!("{}:{}", found["file"].as_str().unwrap(), found["line"])))
    };
    assert_eq!(places("gvar:7"), ["data/endgame.txt:3", "data/quests.txt:2", "data/quests.txt:2"]);
    assert_eq!(places("pid:16777219"), ["data/party.txt:12", "data/worldmap.txt:20"]);
    assert_eq!(places("map:1"), ["data/city.txt:8", "data/worldmap.txt:24", "data/worldmap.txt:30"]);
}
