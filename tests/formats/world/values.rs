//! Tests the values that are published for each clean table.

use super::{clean, read};
use serde_json::{Value, json};
use vaultbake_world::TableKind::{self, *};
use vaultbake_world::world_map::conditions::EncounterCondition;
use vaultbake_world::{AtLine, WorldTable};

fn table(kind: TableKind) -> Value {
    let (table, warnings) = read(kind, clean(kind));
    assert_eq!(warnings, [""; 0]);
    table
}

#[test]
fn the_world_map() {
    let world = table(WorldMap);
    assert_eq!(
        world["frequencies"],
        json!({ "none": 0, "rare": 5, "uncommon": 10, "common": 20, "frequent": 40, "forced": 100 })
    );
    assert_eq!(
        world["terrains"],
        json!([{ "name": "salt", "difficulty": 1, "maps": ["salt flat"] }, { "name": "hills", "difficulty": 3, "maps": [] }])
    );
    let tile = &world["tiles"][0];
    assert_eq!(
        json!([world["tiles_across"], tile["art_index"], tile["mask"], tile["encounter_difficulty"]]),
        json!([1, 2, "data/land0.msk", -10])
    );
    assert_eq!(
        tile["squares"][1][6],
        json!({ "terrain": "hills", "fill": "fill_e", "morning": "none", "afternoon": "rare", "night": "frequent", "table": "ridge" })
    );
    assert_eq!(tile["squares"][2][6]["terrain"], "salt");
    assert_eq!(world["tables"][0]["maps"], json!(["salt flat", "mill yard"]));
    assert_eq!(
        world["tables"][0]["encounters"][1],
        json!({
            "message": 3001, "weight": 30, "special": false, "scenery": "normal",
            "parties": [
                { "group": "crows", "min": 2, "max": 4, "relation": "ambush" },
                { "min": 1, "max": 1, "relation": "nothing" },
            ],
            "conditions": [
                { "type": "global", "global": 6, "operator": "<", "value": -1 },
                { "type": "player_level", "operator": ">", "value": 3 },
            ],
        })
    );
    assert_eq!(
        world["tables"][1]["encounters"][0],
        json!({
            "message": 3050, "weight": 2, "limit": 1, "special": true, "map": "mill yard", "scenery": "light",
            "parties": [{ "group": "herders", "min": 1, "max": 1, "relation": "nothing" }],
            "conditions": [
                { "type": "hour", "operator": ">", "value": 19 },
                { "type": "days_played", "operator": "!=", "value": 0 },
            ],
        })
    );
    assert_eq!(
        world["groups"],
        json!([
            { "name": "crows", "formation": "surrounding", "spacing": 1, "members": [{
                "pid": 16777219, "dead": false, "items": [],
                "conditions": [{ "type": "critter_count", "operator": ">", "value": 2 }],
            }] },
            { "name": "herders", "formation": "huddle", "spacing": 2, "team": 9, "members": [
                { "pid": 16777217, "ratio": 60, "dead": false, "script_index": 2, "conditions": [], "items": [
                    { "pid": 7, "min": 1, "max": 1, "equipped": true },
                    { "pid": 41, "min": 0, "max": 10, "equipped": false },
                ] },
                { "pid": 16777218, "dead": true, "distance": 4, "items": [], "conditions": [{ "type": "random", "chance": 25 }] },
            ] },
        ])
    );
}

#[test]
fn maps_and_areas() {
    assert_eq!(
        table(Maps)["maps"],
        json!([
            {
                "name": "salt flat", "key": "maps/saltflat.map", "ambient_sounds": [], "saved": false,
                "dead_bodies_age": true, "can_rest_here": [false, true, false], "pipboy_active": true,
                "random_start_points": [{ "elevation": 0, "tile": 20100 }, { "elevation": 1, "tile": 300 }],
            },
            {
                "name": "mill yard", "key": "maps/mill.map", "music": "sound/music/07wind.acm", "saved": true,
                "ambient_sounds": [{ "sound": "sound/sfx/creak.acm", "weight": 60 }, { "sound": "sound/sfx/crow.acm", "weight": 40 }],
                "dead_bodies_age": true, "can_rest_here": [true, true, true], "pipboy_active": true, "automap": true,
                "random_start_points": [],
            },
        ])
    );
    assert_eq!(
        table(Areas)["areas"],
        json!([{
            "name": "Mill", "name_message": 1500, "x": 172, "y": 121, "size": "medium", "known": true, "locked": false,
            "label_art_index": 3,
            "entrances": [
                { "known": true, "x": 120, "y": 80, "map": "mill yard", "elevation": -1, "tile": -1, "rotation": 0 },
                { "known": false, "x": -1, "y": -1, "map": "salt flat", "elevation": 1, "tile": 300, "rotation": 2 },
            ],
        }])
    );
}

#[test]
fn packets_and_party_members() {
    let mut packets = table(Ai)["packets"].take();
    assert_eq!(packets[0]["name"], "Crow");
    let taunts = packets[1].as_object_mut().unwrap().remove("taunts").unwrap();
    assert_eq!(
        packets[1],
        json!({
            "name": "Miller", "number": 1, "aggression": 40, "max_dist": 12, "min_to_hit": 20, "min_hp": 5,
            "secondary_freq": 8, "called_freq": 9, "hurt_too_much": ["blind", "crippled_arms"], "best_weapon": "melee",
            "run_away_mode": "bleeding", "chem_primary_desire": [40],
        })
    );
    assert_eq!(
        json!([taunts["chance"], taunts["move"], taunts["hit_left_leg"]]),
        json!([15, { "first": 110, "last": 115 }, { "first": 190, "last": 195 }])
    );
    let members = table(Party)["members"].take();
    assert_eq!(members[0]["level_pids"], json!([]));
    assert_eq!(
        members[1],
        json!({
            "pid": 16777217, "area_attack_mode": [], "attack_who": [], "best_weapon": [], "chem_use": [],
            "distance": ["charge", "stay"], "run_away_mode": [], "disposition": ["none", "berserk"],
            "level_minimum": 4, "level_up_every": 3, "level_pids": [16777218, 16777219],
        })
    );
}

#[test]
fn the_tables_of_rows() {
    assert_eq!(
        table(Quests)["quests"],
        json!([
            { "location_message": 1500, "description_message": 100, "global": 6, "shown_from": 2, "completed_from": 4 },
            { "location_message": 1501, "description_message": 110, "global": 7, "shown_from": 1, "completed_from": 3 },
        ])
    );
    assert_eq!(table(Holodisks)["holodisks"], json!([{ "global": 8, "name_message": 400, "text_message": 1000 }]));
    assert_eq!(
        table(Karma)["titles"][0],
        json!({ "global": 0, "art_index": 48, "name_message": 1000, "description_message": 1100 })
    );
    assert_eq!(
        table(Reputations)["reputations"],
        json!([{ "min_karma": 250, "name_message": 3000 }, { "min_karma": -100, "name_message": 3001 }])
    );
    assert_eq!(
        table(Endings)["slides"],
        json!([
            { "global": 6, "value": 4, "art_index": 12, "narration": "nar_mill" },
            { "global": 7, "value": 3, "art_index": 327, "narration": "nar_salt", "pan": -1 },
        ])
    );
    assert_eq!(
        table(Deaths)["deaths"],
        json!([
            { "below": 0, "min_level": 0, "weight": 20, "narration": "nar_dust" },
            { "global": 6, "below": 4, "known_area": 0, "unknown_area": 1, "min_level": 5, "weight": 10, "narration": "nar_debt" },
        ])
    );
    assert_eq!(
        table(Sounds)["sounds"][1],
        json!({ "sound": "sound/sfx/crow.acm", "decoded_size": 4000, "file_size": 600 })
    );
}

#[test]
fn a_reference_keeps_its_line() {
    let (WorldTable::WorldMap(world), _) = WorldMap.read("", clean(WorldMap).as_bytes(), encoding_rs::UTF_8) else {
        panic!()
    };
    let herder = &world.groups[1].members[0];
    assert_eq!(
        (herder.items[1].pid, herder.script_index),
        (AtLine { value: 41, line: 14 }, Some(AtLine { value: 2, line: 14 }))
    );
    let EncounterCondition::Global { global, .. } = world.tables[0].encounters[1].conditions[0] else { panic!() };
    assert_eq!(global, AtLine { value: 6, line: 26 });
}

#[test]
fn the_way_a_file_was_saved_changes_no_value() {
    for &kind in TableKind::ALL {
        let (text, expected) = (clean(kind), table(kind));
        for same in
            [text.replace('\n', "\r\n"), text.trim_end().to_owned(), text.replace('=', " =\t").replace(" =\t 0", "= 0")]
        {
            assert_eq!(read(kind, same), (expected.clone(), Vec::new()), "{kind:?}");
        }
        for recased in [text.to_uppercase(), text.to_lowercase()] {
            let (table, warnings) = read(kind, recased);
            assert_eq!((table.to_string().to_lowercase(), warnings), (expected.to_string().to_lowercase(), Vec::new()));
        }
        let utf16 = Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes));
        for (bytes, cause) in [(utf16, "UTF-16"), (text.replace('\n', "\r").into_bytes(), "CR alone")] {
            let (table, warnings) = read(kind, bytes);
            assert!(table == expected && warnings.len() == 1 && warnings[0].contains(cause), "{kind:?} {warnings:?}");
        }
        // The mark does no harm before a comment that starts with `;`.
        let (table, warnings) = read(kind, format!("\u{FEFF}{text}"));
        assert_eq!((table, warnings.len()), (expected, usize::from(kind != Maps)), "{kind:?}");
        assert!(warnings.iter().all(|warning| warning.contains("byte order mark")));
    }
}
