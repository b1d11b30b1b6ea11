//! Tests `check` on a small world that is clean, with one mistake planted at a time.

mod objects;
mod tables;

use crate::common::Project;
use crate::findings;
use vaultbake_schemas::map::{Header, InventoryEntry, Layout, Map, Object, Objects, SQUARES, Square};
use vaultbake_schemas::pro::{Body, ItemData, Pro, Subtype, Weapon};

const HERDER: i32 = 0x0100_0001;
const SPEAR: i32 = 7;
const MIDDLE: i32 = 20100;

/// The tables of `tests/cases/world`, with all that they refer to.
fn world() -> Project {
    let project = Project::from_case("world");
    let numbered = |count: usize, line: fn(usize) -> String| String::from_iter((1..=count).map(line));
    let messages = |numbers: &[std::ops::Range<i32>]| {
        String::from_iter(numbers.iter().cloned().flatten().map(|number| format!("{{{number}}}{{}}{{Text}}\n")))
    };
    project.remove("sound");
    edit(&project, "data/enddeath.txt", "6, 4, 0, 1", "6, 4, 0, -1");
    edit(&project, "data/party.txt", "none, berserk", "none");
    project.write("data/vault13.gam", "GAME_GLOBAL_VARS:\n".to_owned() + &numbered(9, |n| format!("G{n} :=0;\n")));
    for (name, text) in [
        ("map", messages(&[200..206, 1500..1502])),
        ("worldmap", messages(&[200..202, 3000..3002, 3050..3052])),
        ("quests", messages(&[100..101, 110..111])),
        ("pipboy", messages(&[400..401, 1000..1003]) + "{1003}{}{**END-DISK**}"),
        ("editor", messages(&[1000..1002, 1100..1102, 3000..3002])),
        ("combatai", messages(&[0..0, 100..400])),
        ("pro_crit", messages(&[100..101, 200..201, 300..301])),
    ] {
        project.write(&format!("text/english/game/{name}.msg"), text);
    }
    project.write("art/intrface/intrface.lst", numbered(328, |n| format!("art{n}.frm\n")));
    project.write("art/critters/critters.lst", "herder,0\n");
    for suffix in ["aa", "ga", "gb", "gc", "gd", "ge", "gf"] {
        project.write(&format!("art/critters/herder{suffix}.frm"), "");
    }
    project.write("proto/critters/critters.lst", numbered(3, |n| format!("{n:08}.pro\n")));
    for number in 0..3 {
        write_proto(&project, HERDER + number, None, |_| {});
    }
    write_weapon(&project, |_| {});
    for name in ["saltflat", "mill"] {
        write_map(&project, name, Vec::new());
    }
    project
}

fn write_proto(project: &Project, pid: i32, subtype: Option<Subtype>, change: impl FnOnce(&mut Pro)) {
    let mut pro = Pro::blanks().find(|pro| pro.pid >> 24 == pid >> 24 && pro.subtype() == subtype).unwrap();
    (pro.pid, pro.message_id, pro.fid) = (pid, (pid & 0xFFF) * 100, pid & 0x0F00_0000);
    match &mut pro.body {
        Body::Critter(critter) => (critter.script_id, critter.head_fid, critter.ai_packet) = (-1, -1, 1),
        Body::Item(item) => (item.script_id, item.inventory_fid) = (-1, -1),
        Body::Scenery(scenery) => scenery.script_id = -1,
        _ => {}
    }
    change(&mut pro);
    project.write(&format!("proto/{}/{:08}.pro", pro.object_type().folder(), pid & 0xFFF), pro.to_bytes().unwrap());
}

/// Writes a spear, which is thrust.
fn write_weapon(project: &Project, change: impl FnOnce(&mut Weapon)) {
    write_proto(project, SPEAR, Some(Subtype::Weapon), |pro| {
        let Body::Item(item) = &mut pro.body else { unreachable!() };
        let ItemData::Weapon(weapon) = &mut item.data else { unreachable!() };
        (item.common.extended_flags, weapon.animation_code, weapon.projectile_pid, weapon.ammo_pid) = (4, 4, -1, -1);
        change(weapon);
    });
}

/// The map has the elevations 0 and 1, and a floor on all but its last row of squares.
fn write_map(project: &Project, name: &str, objects: Vec<Object>) {
    let mut header = Header { version: 20, start_tile: MIDDLE, flags: 8, ..Header::default() };
    header.name[..name.len()].copy_from_slice(name.as_bytes());
    let square = |index| Square { roof: 1, floor: if index % SQUARES < SQUARES - 100 { 2 } else { 1 } };
    let (squares, scripts) = ((0..2 * SQUARES).map(square).collect(), Default::default());
    let layout = Layout { header, global_vars: Vec::new(), local_vars: Vec::new(), squares, scripts };
    let mut map = Map { layout, objects: Objects::default(), trailing: Vec::new() };
    map.objects.total = objects.len() as i32;
    map.objects.elevations[0].objects = objects;
    project.write(&format!("maps/{name}.map"), map.to_bytes().unwrap());
}

fn object(pid: i32, tile: i32, tail: &[i32]) -> Object {
    Object { pid, tile, fid: pid & 0x0F00_0000, sid: -1, script_index: -1, tail: tail.into(), ..Object::default() }
}

fn herder_holding(item: Object, quantity: i32) -> Object {
    let inventory = vec![InventoryEntry { quantity, object: Object { tile: -1, flags: 0x0200_0000, ..item } }];
    Object { inventory, inventory_capacity: 1, ..object(HERDER, MIDDLE, &[0, 0, 0, 0, 1, 0, 0, 9, 0, 0]) }
}

fn edit(project: &Project, path: &str, from: &str, to: &str) {
    let text = project.text(path);
    assert!(text.contains(from), "{path} has no {from}");
    project.write(path, text.replacen(from, to, 1));
}

/// Each finding has to start with its part of `expected`, and to hold what follows a `…` there.
#[track_caller]
fn expect(project: &Project, expected: &[&str]) {
    let found = findings(project, &["."]);
    let fits = |wanted: &&str| {
        let (start, rest) = wanted.split_once('…').unwrap_or((wanted, ""));
        found.iter().any(|finding| finding.starts_with(start) && finding.contains(rest))
    };
    assert!(found.len() == expected.len() && expected.iter().all(fits), "{expected:#?}\n{found:#?}");
}

#[test]
fn the_world_is_clean() {
    expect(&world(), &[]);
}
