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
        ["enc_01=Chance:9", "ENC_00=Chance:9"],
        "31 odd-table: `ENC_00` is also on line 30",
        "/tables/1/encounters/0/weight",
        json!(9),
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
        "36 broken-table: `[Tile 0]` has no `3_4`",
        "/tiles/0/squares/4/3/table",
        json!(""),
    );
    let no_table =
        "40 broken-table: the game has no encounter table named `flatz`, so it does not start; did you mean `flats`?";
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
    let many = String::from_iter((2..41).map(|number| format!("enc_{number:02}=Chance:1%,Map:x\n"))) + "[Tile Data]";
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
    trap(Quests, ["110, 7", "100, 6"], "3 odd-table: line 2 has this text and variable", "/quests/1/global", json!(6));
    trap(Ai, ["run_end=105", "run_end=15"], "18 odd-table: this is less than", "/packets/1/taunts/run/last", json!(15));
    let second = |line| ["1000", line];
    trap(
        Holodisks,
        second("1000\n8, 401, 2000"),
        "3 odd-table: line 2 has this variable",
        "/holodisks/1/global",
        json!(8),
    );
    trap(Holodisks, second("1000\n9, 401, 1000"), "3 odd-table: line 2 has this text", "/holodisks/1/global", json!(9));
    trap(Karma, ["3, 49", "0, 49"], "3 odd-table: line 2 has this variable", "/titles/1/global", json!(0));
    trap(Sounds, ["2\n", "1\n"], "1 odd-table: the count is 1 and 2 sounds follow", "/sounds/1", Value::Null);
    trap(Sounds, ["CROW.ACM", "CROW.ACM "], "6 odd-table: the game keeps the white", "/sounds/1/file_size", json!(600));
    trap(Party, [&clean(Party), ""], "0 broken-table: no section has a key", "/members", json!([]));
    trap(Sounds, ["CROW", "BELL"], "6 odd-table: this is out of alphabetical order", "/sounds/1/file_size", json!(600));
}

#[test]
fn commas_and_spaces_between_fields() {
    for [from, to] in
        [["30%,Enc", "30%,,Enc"], ["Player, If", "Player,, If"], ["-1) And", "-1), And"], ["17, Item", "17,, Item"]]
    {
        assert_eq!(read(WorldMap, clean(WorldMap).replacen(from, to, 1)), read(WorldMap, clean(WorldMap)), "{to}");
    }
    let skipped = "26 odd-table: the game ignores `And If(Player(Level) > 3)`: after a condition it skips to the next";
    trap(WorldMap, ["> 3)", "> 3), Counter:1"], skipped, &format!("{AMBUSH}/conditions/1"), Value::Null);
    let lost = "14 odd-table: the game ignores `Script:3`: it loses its place";
    trap(WorldMap, ["41, Script", "41,, Script"], lost, "/groups/1/members/0/script_index", Value::Null);
    trap(
        WorldMap,
        ["(0-10)", "( 5-10)"],
        "14 odd-table: the game ignores `-10)41`",
        "/groups/1/members/0/items/1/pid",
        json!(5),
    );
    trap(WorldMap, [", Item:(0", ",  Item:(0"], lost, "/groups/1/members/0/script_index", Value::Null);
}

#[test]
fn misspelt_headings_and_keys() {
    let gone = || Value::Null;
    trap(Maps, ["Map 001", "Mpa 001"], "10 odd-table: the game asks for `[Map 001]` next", "/maps/1", gone());
    let key = "9 odd-table: the game does not read `entrence_1`; did you mean `entrance_1`?";
    trap(Areas, ["entrance_1", "entrence_1"], key, "/areas/0/entrances/1", gone());
    trap(Areas, ["entrance_1=", "entrance_1 "], "9 odd-table: no `=` follows", "/areas/0/entrances/1", gone());
    trap(WorldMap, ["Maps: Salt", "Maps: Sand"], "10 odd-table: the game asks for", "/terrains/0/maps", json!([]));
}

#[test]
fn encounters_that_cannot_happen() {
    let (never, weight) = ("26 odd-table: these conditions never hold", format!("{AMBUSH}/weight"));
    for impossible in ["Global(6) > -2", "Global(6) == -1", "time_of_day > 1900", "Player(Level) < 1"] {
        trap(WorldMap, ["Player(Level) > 3", impossible], never, &weight, json!(30));
    }
    for possible in ["Global(6) > -3", "Global(7) > 5", "time_of_day > 22", "Global(6) != -2"] {
        assert_eq!(read(WorldMap, clean(WorldMap).replace("Player(Level) > 3", possible)).1, [""; 0]);
    }
    let count = "26 broken-table: `Enctr(Num_Critters)` works only in a group";
    trap(WorldMap, ["Player(Level)", "Enctr(Num_Critters)"], count, &weight, json!(30));
    trap(WorldMap, ["Chance:30%,", ""], "26 odd-table: there is no `Chance`", &weight, json!(0));
    trap(WorldMap, ["(2-4)", "(4-2)"], "26 odd-table: `(4-2)` runs backwards", &weight, json!(30));
    trap(WorldMap, ["(0-10)", "(10-0)"], "14 odd-table: `(10-0)` runs backwards", &weight, json!(30));
    trap(WorldMap, ["Distance:4", "TileNum:40000"], "15 odd-table: there is no hex 40000", &weight, json!(30));
}

#[test]
fn tables_that_the_game_cannot_use() {
    let warnings = |from: &str, to: &str| read(WorldMap, clean(WorldMap).replace(from, to)).1.join("\n");
    assert_eq!(warnings(",Ridge", ",Flats"), "29 odd-table: no square has this table, so its encounters never happen");
    let no_map = "31 broken-table: neither this, nor its table, nor the terrain `hills` names a map";
    assert!(warnings("Map:Salt Flat,", "").starts_with(no_map));
    assert!(warnings("9%,", "9%,Counter:3,").starts_with("29 odd-table: each encounter of this table has a `Counter`"));

    let by_level =
        |low: i32| format!("Enc:Crows,If(Player(Level)<{low})\nenc_02=Chance:1,Map:x,Enc:Crows,If(Player(Level)>5)");
    assert_eq!(warnings("Enc:Crows", &by_level(6)), "");
    let gap = "29 odd-table: this table may have no encounter to offer when the player's level is 5;";
    assert!(warnings("Enc:Crows", &by_level(5)).starts_with(gap));

    assert!(warnings("tiles=1", "tiles=0").starts_with("34 broken-table: a row needs at least one tile"));
    assert!(warnings("tiles=1", "tiles=2").starts_with("34 odd-table: the last row has 1 of its 2 tiles"));
}

#[test]
fn places_that_no_map_has() {
    trap(Maps, ["elev:1", "elev:3"], "8 odd-table: a map has no elevation 3", "/maps/1/automap", json!(true));
    trap(Maps, ["num:300", "num:40000"], "8 odd-table: there is no hex 40000", "/maps/1/automap", json!(true));
    trap(Areas, ["Flat,1", "Flat,3"], "9 odd-table: a map has no elevation 3", "/areas/0/x", json!(172));
    let warnings = |art: &str, place: &str| {
        read(Areas, clean(Areas).replace("idx=-1", art).replace("Yard,-1,-1", place)).1.join("\n")
    };
    assert!(warnings("idx=5", "Yard,0,-1").starts_with("8 odd-table: with an elevation the game needs a hex"));
    assert!(warnings("idx=5", "Yard,-1,20100").ends_with("the map's own start, and not hex 20100"));
    assert_eq!([warnings("idx=5", "Yard,0,20100"), warnings("idx=-1", "Yard,0,-1")], [""; 2]);
}

#[test]
fn entries_that_have_no_effect() {
    trap(Maps, ["=mill", "=saltflat"], "12 odd-table: line 4 names this file too", "/maps/1/automap", json!(true));
    trap(Maps, ["=mill", "=mill_by_pond"], "12 odd-table: fallout2-ce has room for 11", "/maps/1/automap", json!(true));
    trap(Maps, ["Crow:40", "Crow"], "14 odd-table: `Crow` has no `:`", "/maps/1/ambient_sounds/1/weight", json!(0));
    trap(Party, ["every=3", "every=0"], "12 odd-table: `level_up_every` is 0", "/members/1/level_minimum", json!(4));
    let twin = "16777219\n[Party Member 2]\nparty_member_pid=16777217";
    trap(Party, ["16777219", twin], "14 odd-table: line 7 has this pid too", "/members/2/pid", json!(16777217));
    trap(
        Quests,
        ["7, 1, 3", "7, 4, 3"],
        "2 odd-table: the quest is completed at a lower",
        "/quests/1/global",
        json!(7),
    );
    trap(
        Reputations,
        ["-100", "250"],
        "3 odd-table: line 2 starts at this karma too",
        "/reputations/1/min_karma",
        json!(250),
    );
    trap(
        Endings,
        ["7, 3, 327, ", "7, 3, 327, long"],
        "3 odd-table: the game has room for 11",
        "/slides/1/pan",
        json!(-1),
    );
}
