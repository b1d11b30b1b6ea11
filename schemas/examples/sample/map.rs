//! The camp as a MAP.

use crate::camp::{self, START};
use crate::protos::{HIT_POINTS, SampleProtos};
use vaultbake_schemas::map::{Header, InventoryEntry, Layout, Map, Object, Objects, Script, ScriptList, Square};
use vaultbake_schemas::pro::{Body, Pro, Subtype};

/// The lines of `scripts/scripts.lst`: the map's own script, then the thing that each belongs to.
const SCRIPTS: [&str; 4] = ["camp", "keeper", "door", "campfire"];
const ITEM_SCRIPTS: usize = 3;
const CRITTER_SCRIPTS: usize = 4;
const ONLY_ELEVATION_0: u32 = 4 | 8;
const START_ROTATION: i32 = 4;

fn object(pro: &Pro, id: i32, tile: i32) -> Object {
    let (common, tail) = match &pro.body {
        Body::Critter(critter) => (&critter.common, vec![0, 0, 8, 0, 0, 0, -1, HIT_POINTS, 0, 0]),
        Body::Item(item) => (&item.common, if pro.subtype() == Some(Subtype::Container) { vec![] } else { vec![0] }),
        Body::Scenery(scenery) => {
            (&scenery.common, if pro.subtype() == Some(Subtype::Door) { vec![0] } else { vec![] })
        }
        Body::Wall(wall) => (&wall.common, vec![]),
        Body::Tile(_) | Body::Misc(_) => unreachable!("the catalog has none"),
    };
    Object {
        id,
        tile,
        fid: pro.fid,
        pid: pro.pid,
        flags: common.flags,
        light_radius: common.light_radius,
        light_intensity: common.light_intensity,
        combat_id: -1,
        sid: -1,
        script_index: -1,
        tail,
        ..Object::default()
    }
}

fn contents(name: &str) -> &'static [(&'static str, i32)] {
    match name {
        "chest" => &[("firewood", 3), ("apple", 2)],
        "keeper" => &[("key", 1)],
        _ => &[],
    }
}

pub fn map(protos: &SampleProtos, squares: Vec<Square>) -> Map {
    let mut placed = camp::objects();
    placed.sort_by_key(|&(_, hex)| camp::tile(hex));
    let (mut objects, mut scripts) = (Objects::default(), <[Vec<Script>; 5]>::default());
    let mut last_id = 0;
    let mut create = |name: &str, tile| {
        last_id += 1;
        object(&protos[name], last_id, tile)
    };
    for (name, hex) in placed {
        let mut object = create(name, camp::tile(hex));
        let carried = |&(name, quantity): &(&str, i32)| InventoryEntry { quantity, object: create(name, -1) };
        object.inventory = contents(name).iter().map(carried).collect();
        object.inventory_capacity = object.inventory.len() as i32;
        object.rotation = match name {
            "walker" => START_ROTATION,
            "keeper" => 2,
            _ => 0,
        };
        if let Some(line) = SCRIPTS.iter().position(|&owner| owner == name) {
            let list = if matches!(protos[name].body, Body::Critter(_)) { CRITTER_SCRIPTS } else { ITEM_SCRIPTS };
            (object.sid, object.script_index) = ((list << 24 | scripts[list].len()) as i32, line as i32);
            scripts[list].push(Script {
                sid: object.sid,
                script_index: object.script_index,
                owner_id: object.id,
                local_var_offset: -1,
                action_being_used: -1,
                ..Script::default()
            });
        }
        objects.elevations[0].objects.push(object);
        objects.total += 1;
    }
    let header = Header {
        version: 20,
        name: *b"CAMP.MAP\0\0\0\0\0\0\0\0",
        start_tile: camp::tile(START),
        start_rotation: START_ROTATION,
        script_number: 1,
        flags: ONLY_ELEVATION_0,
        darkness: 1,
        global_var_count: 2,
        ..Header::default()
    };
    let scripts = scripts.map(|list| ScriptList::new(&list));
    let layout = Layout { header, global_vars: vec![0, 2], local_vars: Vec::new(), squares, scripts };
    Map { layout, objects, trailing: Vec::new() }
}
