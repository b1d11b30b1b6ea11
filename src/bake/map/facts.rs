//! What a map uses. A thing that many objects use is one fact, at the first of them.

use super::object::{ObjectDataJson, ObjectJson};
use super::{MapJson, expectations};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use vaultbake_facts::{Fact, FactDetail, FactRole, FactSite, FactWriter, FloorPlan, MapSynopsis, Synopsis, Thing};
use vaultbake_keys::normalize;
use vaultbake_schemas::fid::Fid;
use vaultbake_schemas::map::BLANK_TILE;

struct ObjectUses {
    /// Each sid has the script of its first record, as in the engine.
    scripts: FxHashMap<i32, i32>,
    /// Each thing has the elevation and hex of its first user, and the number of its users.
    found: FxHashMap<Thing<'static>, (u8, i32, u32)>,
}

impl ObjectUses {
    fn add(&mut self, thing: Thing<'static>, elevation: u8, hex: i32) {
        self.found.entry(thing).or_insert((elevation, hex, 0)).2 += 1;
    }

    fn add_object(&mut self, object: &ObjectJson, elevation: u8, hex: i32) {
        // The engine steps over a record whose pid is -1.
        if object.pid == -1 {
            return;
        }
        let script =
            object.sid.and_then(|sid| self.scripts.get(&sid)).map(|line| Thing::Script(line.saturating_add(1)));
        let own = match object.data.as_deref() {
            Some(&ObjectDataJson::Critter { ai_packet, .. }) => Some(Thing::AiPacket(ai_packet)),
            Some(&ObjectDataJson::Weapon { ammo_pid: pid @ 1.., .. }) => Some(Thing::Pid(pid)),
            // An exit to map 0 or less stays on this map, or leads to the world map.
            Some(
                &ObjectDataJson::ExitGrid { map: map @ 1.., .. }
                | &ObjectDataJson::Passage { destination_map: Some(map @ 1..), .. },
            ) => Some(Thing::Map(map)),
            _ => None,
        };
        for thing in [Thing::Pid(object.pid), Thing::Fid(object.fid)].into_iter().chain(script).chain(own) {
            self.add(thing, elevation, hex);
        }
        object.inventory.iter().for_each(|item| self.add_object(item, elevation, hex));
    }
}

pub fn facts(source: &str, map: &MapJson) -> Vec<u8> {
    let scripts = map.scripts.iter().rev().map(|record| (record.sid, record.script_index)).collect();
    let mut uses = ObjectUses { scripts, found: FxHashMap::default() };
    for (elevation, level) in (0..).zip(&map.elevations) {
        level.objects.iter().for_each(|object| uses.add_object(object, elevation, object.tile));
    }
    // Of the records that no object owns, only the spatial ones run.
    for record in map.scripts.iter().filter(|record| record.radius.is_some() && record.script_index >= 0) {
        let (elevation, hex) = record.place.map_or((0, -1), |place| (place.elevation as u8, place.tile as i32));
        uses.add(Thing::Script(record.script_index.saturating_add(1)), elevation, hex);
    }
    let on_hexes = uses.found.into_iter();
    let mut sites = Vec::from_iter(
        on_hexes.map(|(thing, (elevation, hex, times))| (thing, FactSite::Hex { elevation, hex, times })),
    );
    sites.extend(map.script_index.map(|line| (Thing::Script(line as i32 + 1), FactSite::Field("script_index"))));
    sites.extend(map.tile_art.keys().map(|&tile| (Thing::Fid(Fid::of_tile(tile).0), FactSite::WholeFile)));
    sites.sort_unstable();

    let mut facts = FactWriter::new(source);
    for (thing, site) in sites {
        let detail = if matches!(thing, Thing::Script(_)) { FactDetail::Starts } else { FactDetail::None };
        facts.add(Fact::new(FactRole::Use, thing, site).with(detail));
    }
    expectations::record(source, map, &mut facts);
    let objects = map.elevations.iter().flat_map(|level| &level.objects);
    let critter_packets = BTreeSet::from_iter(objects.filter_map(|object| match object.data.as_deref()? {
        &ObjectDataJson::Critter { ai_packet, .. } => Some((object.pid, ai_packet)),
        _ => None,
    }));
    let plan = |floor: &Vec<u16>| FloorPlan::pack(floor.iter().map(|&tile| tile != BLANK_TILE));
    let floors = map.elevations.each_ref().map(|level| level.floor.as_ref().map(plan));
    let stem = map.name.split('.').next().unwrap_or_default();
    facts.finish(Synopsis::Map(MapSynopsis {
        variables_key: &normalize("maps", &format!("{stem}.gam")),
        stored_variables: map.global_vars.len() as u32,
        floors: floors.each_ref().map(|plan| plan.as_deref().map(FloorPlan)),
        critter_packets: critter_packets.into_iter().collect(),
    }))
}
