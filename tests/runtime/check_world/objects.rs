//! Mistakes in maps, prototypes and critters' art.

use super::{HERDER, MIDDLE, SPEAR, edit, expect, herder_holding, object, world, write_map, write_proto, write_weapon};
use crate::common::Project;
use vaultbake_schemas::map::{Object, Place};
use vaultbake_schemas::pro::{Body, ItemData, Subtype};

const EXIT_GRID: i32 = 0x0500_0010;
const SHELLS: i32 = 8;

#[track_caller]
fn expect_of_mill(project: &Project, objects: Vec<Object>, expected: &[&str]) {
    write_map(project, "mill", objects);
    expect(project, expected);
}

#[test]
fn an_exit_has_to_lead_somewhere() {
    let project = world();
    let exit = |map, hex, elevation| vec![object(EXIT_GRID, MIDDLE, &[map, hex, elevation, 0])];
    for harmless in [exit(1, MIDDLE, 1), exit(1, -1, 2), exit(-2, 99999, 7)] {
        expect_of_mill(&project, harmless, &[]);
    }
    for (objects, expected) in [
        (exit(2, MIDDLE, 0), "not-in-table maps/mill.map: map 2"),
        (exit(-3, MIDDLE, 0), "bad-destination maps/mill.map: …map -3"),
        (
            exit(1, MIDDLE, 2),
            "bad-destination maps/mill.map: hex 20100 of elevation 0: an exit grid leads to elevation 2",
        ),
        (exit(1, MIDDLE, 3), "bad-destination maps/mill.map: …they are 0, 1 and 2"),
        (exit(1, 40000, 0), "bad-destination maps/mill.map: …they end at 39999"),
        (exit(1, 39600, 0), "bad-destination maps/mill.map: …has no floor"),
    ] {
        expect_of_mill(&project, objects, &[expected]);
    }
    edit(&project, "data/city.txt", "Mill Yard", "Salt Flat");
    expect_of_mill(&project, exit(1, MIDDLE, 0), &["map-without-area maps/mill.map"]);
}

#[test]
fn stairs_within_a_map_have_to_lead_to_one_of_its_elevations() {
    let (project, stairs) = (world(), 0x0200_0001);
    write_proto(&project, stairs, Some(Subtype::Stairs), |_| {});
    let to = |elevation| vec![object(stairs, MIDDLE, &[Place { tile: 20100, rotation: 0, elevation }.pack(), 0])];
    expect_of_mill(&project, to(1), &[]);
    expect_of_mill(&project, to(2), &["bad-destination maps/mill.map: …stairs or a ladder lead to elevation 2"]);
}

#[test]
fn one_grid_of_a_strip_leads_elsewhere() {
    let project = world();
    let strip = |strays: i32| {
        let map = |step| if step < strays { -2 } else { 1 };
        Vec::from_iter((0..8).map(|step| object(EXIT_GRID, MIDDLE + step, &[map(step), -1, 0, 0])))
    };
    expect_of_mill(&project, strip(1), &["stray-exit maps/mill.map: hex 20100 …and the 7 beside it to map 1"]);
    expect_of_mill(&project, strip(4), &[]);
}

#[test]
fn objects_that_cannot_be() {
    let project = world();
    let spear = || object(SPEAR, MIDDLE, &[0, -1]);
    expect_of_mill(&project, vec![herder_holding(spear(), 1), spear()], &[]);
    expect_of_mill(&project, vec![herder_holding(spear(), 0)], &["odd-object maps/mill.map: …holds 0 of pid"]);
    expect_of_mill(&project, vec![herder_holding(spear(), 1); 2], &["odd-object maps/mill.map: …two critters"]);
    expect_of_mill(&project, vec![Object { tile: 40000, ..spear() }], &["odd-object maps/mill.map: …off the map"]);
    expect_of_mill(&project, vec![Object { fid: 0x0100_0000, ..spear() }], &["wrong-object-type maps/mill.map"]);
}

#[test]
fn a_wielded_weapon_needs_its_animations() {
    let project = world();
    write_map(&project, "mill", vec![herder_holding(object(SPEAR, 0, &[0, -1]), 1)]);
    project.remove("art/critters/herdergb.frm");
    let places = ["art/critters/critters.lst:1", "data/worldmap.txt:14", "maps/mill.map"];
    let each = |places: &[&str], rest| Vec::from_iter(places.iter().map(|it| format!("missing-animation {it}…{rest}")));
    expect(&project, &Vec::from_iter(each(&places, "no herdergb.frm").iter().map(String::as_str)));
    project.remove("art/critters/herdergf.frm");
    expect(&project, &Vec::from_iter(each(&places[1..], "herdergf.frm, so the").iter().map(String::as_str)));

    // On a line of the base game's list, the rest of the set may be in the base game.
    project.write("art/critters/critters.lst", "herder,0\n".to_owned() + &"other,0\n".repeat(117));
    expect(&project, &[]);
}

#[test]
fn a_critter_needs_the_art_of_its_pose_and_of_its_alias() {
    let project = world();
    let fallen = Object { fid: 0x0130_0000, ..object(HERDER, MIDDLE, &[0, 0, 0, 0x80, 1, 0, 0, 0, 0, 0]) };
    expect_of_mill(&project, vec![fallen], &["missing-animation maps/mill.map: …herderra.frm"]);
    project.write("art/critters/critters.lst", "herder,11\n");
    expect_of_mill(&project, Vec::new(), &["past-list-end art/critters/critters.lst:1"]);
}

#[test]
fn a_prototype_has_to_agree_with_its_list() {
    let (project, list) = (world(), "proto/critters/critters.lst");
    write_proto(&project, HERDER + 2, None, |pro| (pro.pid, pro.message_id) = (HERDER, 100));
    expect(&project, &["proto-pid proto/critters/00000003.pro: `pid` is 0x01000001, but this is line 3"]);
    edit(&project, list, "00000003", "00000002");
    expect(&project, &[&format!("proto-pid {list}:3"), &format!("unlisted-file {list}: …00000003.pro")]);
    project.remove("proto/critters/00000003.pro");
    project.write(list, "00000001.pro\n00000002.pro\n00000003.pro\n");
    expect(&project, &[&format!("missing-file {list}:3")]);
}

#[test]
fn only_the_new_lines_of_a_list_need_files() {
    let lines = |count| String::from_iter((1..=count).map(|number: usize| format!("{number:08}.pro\n")));
    let list = "proto/items/items.lst";
    expect(&Project::with(&[(list, &lines(531))]), &[]);
    expect(&Project::with(&[(list, &lines(532))]), &[&format!("missing-file {list}:532")]);
    // So many point to an archive that is not among the layers.
    expect(&Project::with(&[(list, &lines(600))]), &[]);
}

#[test]
fn values_of_a_prototype_that_cannot_work() {
    let (project, spear) = (world(), "proto/items/00000007.pro");
    write_weapon(&project, |weapon| weapon.min_damage = 9);
    expect(&project, &[&format!("odd-proto {spear}: `min_damage` 9")]);
    write_weapon(&project, |weapon| weapon.animation_code = 0);
    expect(&project, &[&format!("odd-proto {spear}: …nobody can wield it")]);
    write_weapon(&project, |weapon| weapon.ammo_pid = SPEAR);
    expect(&project, &[&format!("wrong-object-type {spear}: field `ammo_pid`")]);

    write_proto(&project, SHELLS, Some(Subtype::Ammo), |pro| {
        let Body::Item(item) = &mut pro.body else { unreachable!() };
        let ItemData::Ammo(ammo) = &mut item.data else { unreachable!() };
        (ammo.caliber, ammo.quantity) = (3, 10);
    });
    write_weapon(&project, |weapon| (weapon.ammo_pid, weapon.ammo_capacity, weapon.caliber) = (SHELLS, 6, 3));
    expect(&project, &[]);
    write_weapon(&project, |weapon| (weapon.ammo_pid, weapon.ammo_capacity) = (SHELLS, 6));
    let loaded = vec![object(SPEAR, MIDDLE, &[6, SHELLS])];
    expect_of_mill(&project, loaded, &[&format!("wrong-ammo {spear}"), "wrong-ammo maps/mill.map"]);

    write_weapon(&project, |weapon| weapon.caliber = 2);
    edit(&project, "data/worldmap.txt", "(0-10)41", "(0-10)8");
    expect_of_mill(&project, Vec::new(), &["wrong-ammo data/worldmap.txt:14"]);

    let (project, second) = (world(), "proto/critters/00000002.pro");
    write_proto(&project, HERDER + 1, None, |pro| pro.message_id = 100);
    expect(&project, &[&format!("no-name {second}: …another's name")]);
    write_proto(&project, HERDER + 1, None, |pro| pro.fid = 5);
    expect(&project, &[&format!("wrong-object-type {second}: `fid`")]);
    write_proto(&project, HERDER + 1, None, |pro| {
        let Body::Critter(critter) = &mut pro.body else { unreachable!() };
        critter.ai_packet = 99;
    });
    expect(&project, &[&format!("not-in-table {second}: AI packet 99")]);
}
