//! What merges in a map, and what is a conflict.

use crate::{BARREL, KEEPER, camp, changed, conflicts, decoded, encoded, merge_as, object, objects};
use serde_json::{Value, json};
use vaultbake_editable::{self as editable, Format};
use vaultbake_merge::{MergeSide, Merged, MergedKind};

fn merge_from(
    base: &Value,
    winner: MergeSide,
    ours: impl FnOnce(&mut Value),
    theirs: impl FnOnce(&mut Value),
) -> (Value, Merged) {
    let versions = [base, &changed(base, ours), &changed(base, theirs)].map(|map| encoded(Format::Map, map));
    let merged = merge_as(MergedKind::Binary(Format::Map), versions.each_ref().map(Vec::as_slice), winner);
    (decoded(Format::Map, &merged.bytes), merged)
}

fn merge(ours: impl FnOnce(&mut Value), theirs: impl FnOnce(&mut Value)) -> (Value, Merged) {
    merge_from(&camp(), MergeSide::Ours, ours, theirs)
}

fn add_critter(map: &mut Value, tile: i64, line: i64) {
    let critter = changed(object(map, KEEPER), |critter| {
        let fields = critter.as_object_mut().unwrap();
        fields.retain(|name, _| !["id", "sid", "script_index", "inventory"].contains(&name.as_str()));
        fields.extend([("tile".into(), tile.into()), ("script".into(), line.into())]);
    });
    objects(map).push(critter);
}

fn remove_keeper(map: &mut Value) {
    objects(map).retain(|object| object["pid"] != KEEPER);
    map["scripts"].as_array_mut().unwrap().retain(|script| script["type"] != "critter");
}

#[test]
fn what_both_add_under_one_id_and_sid_is_told_apart() {
    let (mut map, merged) = merge(|map| add_critter(map, 20_110, 2), |map| add_critter(map, 20_120, 3));
    assert_eq!(conflicts(&merged), [""; 0]);
    let [ours, theirs] = objects(&mut map).last_chunk().cloned().unwrap();
    assert_eq!([&ours["tile"], &theirs["tile"]], [20_110, 20_120]);
    assert_eq!([&ours["sid"], &theirs["sid"]], [0x0400_0001, 0x0400_0002]);
    assert_eq!(theirs["id"], ours["id"].as_i64().unwrap() + 1);
    for (critter, line) in [(ours, 2), (theirs, 3)] {
        let script = map["scripts"].as_array().unwrap().iter().find(|script| script["sid"] == critter["sid"]).unwrap();
        assert_eq!([&script["script_index"], &script["owner_id"]], [&json!(line), &critter["id"]]);
    }
}

#[test]
fn what_both_add_alike_is_there_once_and_a_shared_new_number_is_pointed_out() {
    let ours = |map: &mut Value| (add_critter(map, 20_110, 9), map["darkness"] = 2.into()).0;
    let (mut map, merged) = merge(ours, |map| add_critter(map, 20_110, 9));
    assert_eq!(objects(&mut map).len(), objects(&mut camp()).len() + 1);
    assert!(merged.conflicts.is_empty() && merged.notes[0].contains("script_index 9, which is kept as it is"));
}

#[test]
fn fields_flags_and_inventories_of_one_object_merge() {
    let ours = |map: &mut Value| {
        let keeper = object(map, KEEPER);
        (keeper["tile"], keeper["flags"], keeper["data"]["team"]) = (20_105.into(), 0x10.into(), 4.into());
        keeper["inventory"][0]["quantity"] = 3.into();
    };
    let theirs = |map: &mut Value| {
        let keeper = object(map, KEEPER);
        (keeper["rotation"], keeper["flags"], keeper["data"]["hit_points"]) = (5.into(), 0x800.into(), 9.into());
        keeper["inventory"].as_array_mut().unwrap().push(json!({ "pid": 1, "tile": -1, "fid": 0, "quantity": 2 }));
    };
    let (mut map, merged) = merge(ours, theirs);
    let keeper = object(&mut map, KEEPER);
    let fields =
        ["/tile", "/rotation", "/flags", "/data/team", "/data/hit_points", "/inventory/0/quantity", "/inventory/1/pid"];
    assert_eq!(fields.map(|field| keeper.pointer(field).unwrap()), [20_105, 5, 0x810, 4, 9, 3, 1]);
    assert_eq!(conflicts(&merged), [""; 0]);
}

#[test]
fn a_side_that_was_renumbered_and_reordered_still_merges() {
    let resave = |map: &mut Value| {
        objects(map).sort_by_key(|object| -object["tile"].as_i64().unwrap());
        (1000..).zip(objects(map)).for_each(|(id, object)| object["id"] = id.into());
        object(map, KEEPER)["sid"] = 0x0400_0007.into();
        map["scripts"][2]["sid"] = 0x0400_0007.into();
    };
    let (mut map, merged) = merge(|map| object(map, KEEPER)["rotation"] = 0.into(), resave);
    assert_eq!(conflicts(&merged), [""; 0]);
    assert_eq!(objects(&mut map).len(), objects(&mut camp()).len());
    assert_eq!([&object(&mut map.clone(), KEEPER)["rotation"], &map["scripts"][2]["sid"]], [0, 0x0400_0007]);
}

#[test]
fn each_conflict_is_named_and_either_side_can_win() {
    type Edit = fn(&mut Value);
    let barrel = format!("the scenery (pid {BARREL}) on hex {} of elevation 0", object(&mut camp(), BARREL)["tile"]);
    let keeper = format!("the critter (pid {KEEPER}) on hex 20303 of elevation 0");
    let cases: [(Edit, Edit, String); 8] = [
        (
            |map| object(map, BARREL)["tile"] = 7.into(),
            |map| object(map, BARREL)["tile"] = 8.into(),
            format!("{barrel}: we moved it to hex 7 of elevation 0, and they moved it to hex 8 of elevation 0"),
        ),
        (
            remove_keeper,
            |map| object(map, KEEPER)["data"]["team"] = 2.into(),
            format!("{keeper}: we removed it, and they gave it team 2"),
        ),
        (
            |map| map["scripts"][2]["script_index"] = 2.into(),
            |map| map["scripts"][2]["script_index"] = 3.into(),
            format!("`script` of {keeper}: we gave it script_index 2, and they gave it script_index 3"),
        ),
        (
            |map| object(map, KEEPER)["flags"] = 0x2_0000.into(),
            |map| object(map, KEEPER)["flags"] = 0x4_0000.into(),
            format!("`flags` of {keeper}: we set it to 131072, and they set it to 262144"),
        ),
        (
            |map| object(map, BARREL)["pid"] = (BARREL + 1).into(),
            |map| object(map, BARREL)["pid"] = (BARREL + 2).into(),
            format!("{barrel}: we gave it pid {}, and they gave it pid {}", BARREL + 1, BARREL + 2),
        ),
        (
            |map| (200..203).for_each(|square| map["elevations"][0]["floor"][square] = 2.into()),
            |map| (200..203).for_each(|square| map["elevations"][0]["floor"][square] = 3.into()),
            "floor square 200 of elevation 0 and 2 beside it: we laid tile 2, and they laid tile 3".into(),
        ),
        (
            |map| map["global_vars"].as_array_mut().unwrap().push(7.into()),
            |map| map["global_vars"].as_array_mut().unwrap().push(8.into()),
            "`global_vars`: we end it with [7], and they end it with [8]".into(),
        ),
        (
            |map| (map["elevations"][0], map["scripts"]) = (json!({ "floor": null, "roof": null }), json!([])),
            |map| add_critter(map, 20_110, 2),
            "elevation 0: we removed it, and they changed what is on it".into(),
        ),
    ];
    let base = camp();
    for (ours, theirs, words) in cases {
        for (winner, edit) in [(MergeSide::Ours, ours), (MergeSide::Theirs, theirs)] {
            let (_, merged) = merge_from(&base, winner, ours, theirs);
            assert_eq!(conflicts(&merged), [words.as_str()]);
            assert!(merged.bytes == encoded(Format::Map, &changed(&base, edit)), "{winner:?} should win {words}");
        }
    }
}

#[test]
fn an_exit_leads_to_one_sides_destination_whole() {
    let exit = json!({ "pid": 0x0500_0010, "tile": 9, "fid": 0x0500_0011, "data": { "map": 3, "tile": 5, "elevation": 0, "rotation": 0 } });
    let base = decoded(Format::Map, &encoded(Format::Map, &changed(&camp(), |map| objects(map).push(exit))));
    let set = |field: &'static str| move |map: &mut Value| object(map, 0x0500_0010)["data"][field] = 44.into();
    let (mut map, merged) = merge_from(&base, MergeSide::Ours, set("map"), set("tile"));
    assert_eq!((merged.conflicts.len(), &object(&mut map, 0x0500_0010)["data"]["tile"]), (1, &json!(5)));
}

#[test]
fn scripts_point_only_into_the_table_of_variables_that_is_kept() {
    let allot = |script: usize, values: Value| {
        move |map: &mut Value| (map["local_vars"], map["scripts"][script]["local_var_offset"]) = (values, 0.into())
    };
    let (map, merged) = merge(allot(0, json!([0, 0])), allot(1, json!([5])));
    assert!(merged.conflicts.is_empty());
    assert_eq!(
        [&map["local_vars"], &map["scripts"][0]["local_var_offset"], &map["scripts"][1]["local_var_offset"]],
        [&json!([5]), &Value::Null, &json!(0)]
    );
}

#[test]
fn json_keeps_its_names_layout_and_line_ends_without_any_list() {
    let text = editable::decode(Format::Map, "camp", &encoded(Format::Map, &camp())).unwrap();
    let base = text
        .replace("\"pid\":16777218", "\"pid\":\"PID_KEEPER\"")
        .replace("\"flags\":16,", "\"flags\":[\"no_block\"],");
    let base = vaultbake_editable::names::flags_like(Format::Map, &base, &[&base]).replace('\n', "\r\n");
    let ours = |text: &str| text.replace("\"hit_points\":30", "\"hit_points\":31");
    let theirs = |text: &str| text.replace("\"team\":0", "\"team\":\"TEAM_THEIRS_ALONE\"");
    let versions = [base.clone(), ours(&base), theirs(&base)];
    let merged = merge_as(MergedKind::Json(Format::Map), versions.each_ref().map(String::as_bytes), MergeSide::Ours);
    assert_eq!(String::from_utf8(merged.bytes).unwrap(), ours(&theirs(&base)));
}
