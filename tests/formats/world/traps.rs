//! Each slip gets one warning, on its line, and the JSON holds what the game reads.

use super::{clean, read};
use serde_json::{Value, json};
use vaultbake_world::TableKind::{self, *};

/// Makes one edit to a clean table, and checks the start of its only warning and the value at a JSON pointer.
#[track_caller]
fn trap(kind: TableKind, [from, to]: [&str; 2], warning: &str, pointer: &str, value: Value) {
    assert!(clean(kind).contains(from));
    let (table, warnings) = read(kind, clean(kind).replacen(from, to, 1));
    assert!(warnings.len() == 1 && warnings[0].starts_with(warning), "{warnings:#?}");
    assert_eq!(table.pointer(pointer).unwrap_or(&Value::Null), &value);
}

const AMBUSH: &str = "/tables/0/encounters/1";

#[test]
fn a_line_is_cut_after_255_bytes() {
    let padded = |length: usize| format!("{:>length$}", "music=07Wind");
    assert_eq!(read(Maps, clean(Maps).replace("music=07Wind", &padded(255))), read(Maps, clean(Maps)));
    let cut = "13 odd-table: the game cuts a line after 255 bytes, and takes `d`";
    trap(Maps, ["music=07Wind", &padded(256)], cut, "/maps/1/music", json!("sound/music/07win.acm"));

    let comment = format!("automap=yes\n;{}", "-".repeat(254));
    assert_eq!(read(Maps, clean(Maps).replace("automap=yes", &format!("{comment} goes on"))).1, [""; 0]);
    trap(
        Maps,
        ["automap=yes", &format!("{comment}saved=No")],
        "16 odd-table: the game cuts",
        "/maps/1/saved",
        json!(false),
    );
    let row = format!("#{}9, 8, 7\n8,", "-".repeat(254));
    trap(Holodisks, ["8,", &row], "2 odd-table: the game cuts", "/holodisks/0/global", json!(9));
}

#[test]
fn a_semicolon_cuts_a_value_and_starts_no_comment_in_a_row() {
    let warning = "14 odd-table: `;` starts a comment anywhere, so the game ignores `Script:3";
    trap(WorldMap, ["41, Script", "41; Script"], warning, "/groups/1/members/0/script_index", Value::Null);
    assert_eq!(read(Maps, clean(Maps).replace("No   ;", "No;")), read(Maps, clean(Maps)));
    trap(Holodisks, ["8,", "; 8,"], "2 odd-table: only `#` starts a comment", "/holodisks/0/name_message", json!(8));
}

#[test]
fn numbers_stop_at_a_gap_and_have_their_own_padding() {
    let gone = Value::Null;
    trap(
        Maps,
        ["Map 001", "Map 002"],
        "10 odd-table: there is no `[Map 001]`, so the game stops",
        "/maps/1",
        gone.clone(),
    );
    trap(Maps, ["Map 001", "Map 1"], "10 odd-table: the game asks for `[Map 001]`", "/maps/1", gone.clone());
    trap(Areas, ["Area 00", "Area 000"], "1 odd-table: the game asks for `[Area 00]`", "/areas", json!([]));
    trap(
        Party,
        ["Member 1", "Member 01"],
        "6 odd-table: the game asks for `[Party Member 1]`",
        "/members/1",
        gone.clone(),
    );
    let lost =
        "2 odd-table: `[Map 000]` has no `lookup_name`, so the game stops there and loses this section and 1 more";
    trap(Maps, ["lookup_name=Salt Flat", ""], lost, "/maps", json!([]));
    trap(WorldMap, ["enc_01", "enc_02"], "26 odd-table: there is no `enc_01`", AMBUSH, gone.clone());
    trap(WorldMap, ["enc_01", "enc_1"], "26 odd-table: the game asks for `enc_01`", AMBUSH, gone);
}

#[test]
fn the_later_of_two_keys_wins_and_the_earlier_of_two_names() {
    trap(
        WorldMap,
        ["enc_01", "ENC_00"],
        "26 odd-table: `ENC_00` is also on line 25",
        "/tables/0/encounters/0/weight",
        json!(30),
    );
    trap(
        Maps,
        ["Map 001", "Map 000"],
        "10 odd-table: line 2 has this heading too",
        "/maps/0/key",
        json!("maps/mill.map"),
    );
    trap(
        Maps,
        ["Mill Yard", "SALT flat"],
        "11 odd-table: line 3 has this name too",
        "/maps/1/name",
        json!("salt flat"),
    );
    trap(Ai, ["packet_num=2", "packet_num=1"], "2 odd-table: `[Crow]` is packet 1 too", "/packets/0/number", json!(1));
}

#[test]
fn one_missing_key_or_unknown_word_fails_a_whole_file() {
    let no_packet = "1 broken-table: `[Miller]` has no `min_hp`, so the game loads no AI packet at all";
    trap(Ai, ["min_hp=5", ""], no_packet, "/packets/1/min_hp", json!(0));
    trap(
        Areas,
        ["size=Medium", ""],
        "1 broken-table: `[Area 00]` has no `size`, so the game does not start",
        "/areas/0/size",
        json!("large"),
    );
    trap(Areas, ["=On,120", "=On ,120"], "8 broken-table: `On ` is no word", "/areas/0/entrances/0/x", json!(120));
    trap(Maps, ["No,Yes,No", "No,Yes"], "6 broken-table: a word is missing", "/maps/0/can_rest_here/0", json!(false));
    trap(Maps, ["creak:60, Crow:40", ""], "14 broken-table: this names no sound", "/maps/1/ambient_sounds", json!([]));
    trap(
        WorldMap,
        ["3_4=", "3_9="],
        "35 broken-table: `[Tile 0]` has no `3_4`",
        "/tiles/0/squares/4/3/table",
        json!(""),
    );
    let no_table =
        "39 broken-table: the game has no encounter table named `flatz`, so it does not start; did you mean `flats`?";
    trap(WorldMap, ["Common,Flats", "Common,Flatz"], no_table, "/tiles/0/squares/0/0/table", json!("flatz"));
}

#[test]
fn fields_out_of_order_are_lost() {
    let corpse = "/groups/1/members/1/pid";
    trap(
        WorldMap,
        ["Dead, pid", "Dead, ratio:5%, pid"],
        "15 odd-table: the game ignores `ratio:5%, pid",
        corpse,
        Value::Null,
    );
    trap(
        WorldMap,
        ["Dead, pid", "ratio:5%, Dead, pid"],
        "15 odd-table: the game ignores `Dead, pid",
        corpse,
        Value::Null,
    );
    trap(
        WorldMap,
        ["30%,Enc", "30%, Enc"],
        "26 odd-table: the game ignores `Enc:",
        &format!("{AMBUSH}/parties"),
        json!([]),
    );
    trap(
        WorldMap,
        [", Item:(0", " Item:(0"],
        "14 odd-table: the game ignores `Item:(0-10)41`",
        "/groups/1/members/0/items/1",
        Value::Null,
    );
    let unknown = "26 odd-table: there is no group `crowz` (did you mean `crows`?), so the game ignores the rest";
    trap(WorldMap, ["Crows AMBUSH", "Crowz AMBUSH"], unknown, &format!("{AMBUSH}/conditions"), json!([]));
    let no_hex = "8 odd-table: the game expects `elev:N, tile_num:N`";
    trap(Maps, ["tile_num:300", "hex:300"], no_hex, "/maps/0/random_start_points/14/tile", json!(-1));
}

#[test]
fn conditions_are_those_that_decide() {
    let (all, level) =
        (format!("{AMBUSH}/conditions"), json!([{ "type": "player_level", "operator": ">", "value": 3 }]));
    trap(WorldMap, ["-1) And", "-1) Or"], "26 odd-table: `Or` does not work", &all, level.clone());
    trap(WorldMap, ["Global(6)", "Local(6)"], "26 odd-table: the game does not know the condition", &all, level);
    trap(WorldMap, ["< -1", "= -1"], "26 odd-table: the game compares only with", &all, json!([]));
    trap(WorldMap, ["> 3", ">= 3"], "26 odd-table: the game has no `>=`", &format!("{all}/1/value"), json!(0));
    trap(WorldMap, ["-1) And", "-1),"], "26 odd-table: the game ignores `If(Player", &format!("{all}/1"), Value::Null);
}

#[test]
fn the_game_has_only_so_much_room() {
    let entrances = String::from_iter((0..11).map(|number| format!("entrance_{number}=On,1,1,Mill Yard,0,0,0\n")));
    let both = "entrance_0=On,120,80,Mill Yard,-1,-1,0\nentrance_1=Off,-1,-1,Salt Flat,1,300,2";
    trap(
        Areas,
        [both, &entrances],
        "18 odd-table: the game reads at most 10 entrances",
        "/areas/0/entrances/10",
        Value::Null,
    );
    trap(
        WorldMap,
        ["Flat, Mill Yard", "Flat,b,c,d,e,f,g"],
        "24 odd-table: the game ignores `g`",
        "/tables/0/maps/6",
        Value::Null,
    );
    trap(
        Party,
        ["16777219", "2,3,4,5,6,7"],
        "12 odd-table: the game ignores `7`",
        "/members/1/level_pids/6",
        Value::Null,
    );
    trap(
        Ai,
        ["40,-1", "1,2,3,"],
        "12 odd-table: there is room for three",
        "/packets/1/chem_primary_desire",
        json!([1, 2]),
    );
    let many = String::from_iter((1..41).map(|number| format!("enc_{number:02}=Chance:1%\n"))) + "[Tile Data]";
    let full = "71 broken-table: a table has room for 40";
    trap(WorldMap, ["[Tile Data]", &many], full, "/tables/1/encounters/40/message", json!(3090));
}

#[test]
fn smaller_slips() {
    trap(Ai, ["min_hp=5", "min_hp=010"], "6 odd-table: fallout2-ce reads `010` as 8", "/packets/1/min_hp", json!(8));
    trap(Ai, ["=melee", "=mele"], "10 odd-table: `mele` is no word", "/packets/1/best_weapon", Value::Null);
    trap(
        Maps,
        ["saved=", "savd="],
        "5 odd-table: the game does not read `savd`; did you mean `saved`?",
        "/maps/0/saved",
        json!(true),
    );
    trap(
        Areas,
        ["=Mill", "=Mill [old]"],
        "2 odd-table: the original game takes any line",
        "/areas/0/name",
        json!("Mill [old]"),
    );
    trap(
        Party,
        ["level_up_every=3", ""],
        "12 odd-table: there is no `level_up_every`",
        "/members/1/level_minimum",
        json!(0),
    );
    trap(Quests, ["7, 1, 3", "7, 1"], "2 odd-table: a row needs 5 values and this has 4", "/quests/1", Value::Null);
    trap(
        Quests,
        ["7, 1", "GVAR_SALT, 1"],
        "2 odd-table: the game reads `GVAR_SALT` as 0",
        "/quests/1/global",
        json!(0),
    );
    trap(Endings, [", -1", " # Salt."], "3 odd-table: the game takes what follows", "/slides/1/pan", json!(0));
    trap(Sounds, ["2\n", "1\n"], "1 odd-table: the count is 1 and 2 sounds follow", "/sounds/1", Value::Null);
    trap(Sounds, ["CROW", "BELL"], "6 odd-table: this is out of alphabetical order", "/sounds/1/file_size", json!(600));
}
