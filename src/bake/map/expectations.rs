//! What a map's objects expect of other assets, and what is wrong with them whatever those hold.

use super::MapJson;
use super::object::{ObjectDataJson, ObjectJson};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_facts::{ArrivalWay, Expected, FactSite, FactWriter, ObjectClass, Thing};
use vaultbake_schemas::fid::Fid;
use vaultbake_schemas::map::HEXES;
use vaultbake_schemas::pro::{ObjectType, Subtype};

const HIDDEN: u32 = 1;
const IN_A_HAND: u32 = 0x0300_0000;
/// This is among a critter's `combat_results`.
const DEAD: i32 = 0x80;
/// Exits lead to the town map with -1, and to the world map with this or 0.
const WORLD_MAP: i32 = -2;
/// An exit grid is a stray if its strip has this many times as many that lead elsewhere.
const STRAY_RATIO: usize = 5;

/// What several objects have in common is recorded once, at the first of them.
#[derive(Default)]
struct ObjectNeeds {
    /// These are the elevation and the hex of the object at hand.
    place: (u8, i32),
    expected: BTreeMap<Expected<'static>, (u8, i32, u32)>,
    problems: BTreeMap<(Code, String), (u8, i32, u32)>,
}

pub fn record(source: &str, map: &MapJson, facts: &mut FactWriter) {
    let mut needs = ObjectNeeds::default();
    for (elevation, level) in (0..).zip(&map.elevations) {
        let mut standing = FxHashSet::default();
        for object in level.objects.iter().filter(|object| object.pid != -1) {
            needs.place = (elevation, object.tile);
            if !(0..HEXES).contains(&object.tile) {
                needs.warn(Code::OddObject, format!("pid {:#010x} is off the map", object.pid));
            }
            let is_alive = matches!(object.data.as_deref(), Some(ObjectDataJson::Critter { combat_results, .. }) if combat_results & DEAD == 0);
            if is_alive && object.flags & HIDDEN == 0 && !standing.insert((object.tile, object.pid)) {
                needs.warn(Code::OddObject, format!("two critters with pid {:#010x} stand here", object.pid));
            }
            needs.object(object);
        }
        needs.stray_exits(elevation, &level.objects);
    }
    for (that, (elevation, hex, times)) in needs.expected {
        facts.expect(FactSite::Hex { elevation, hex, times }, that);
    }
    let mut warn = |code, message| facts.findings.push(Diagnostic::new(code, message).at(Location::file(source)));
    for ((code, problem), (elevation, hex, times)) in needs.problems {
        warn(code, format!("{}{problem}", FactSite::Hex { elevation, hex, times }.as_prefix()));
    }
    let start = map.start.elevation;
    if map.elevations.get(start as usize).is_some_and(|level| level.floor.is_none()) {
        warn(Code::BadDestination, format!("field `start.elevation`: this map has no elevation {start}"));
    }
}

impl ObjectNeeds {
    fn expect(&mut self, that: Expected<'static>) {
        self.expected.entry(that).or_insert((self.place.0, self.place.1, 0)).2 += 1;
    }

    fn warn(&mut self, code: Code, problem: String) {
        self.problems.entry((code, problem)).or_insert((self.place.0, self.place.1, 0)).2 += 1;
    }

    fn object(&mut self, object: &ObjectJson) {
        let (pid, fid) = (object.pid, object.fid);
        // The game tells a critter now by its pid and now by its fid, and reads other objects' data wrongly as one's.
        let is_critter = object.object_type == Some(ObjectType::Critter);
        if is_critter != (Fid(fid).folder() == Some("critters")) {
            let problem = format!("of pid {pid:#010x} and its fid {fid:#010x}, only one is a critter's");
            self.warn(Code::WrongObjectType, problem);
        }
        match object.data.as_deref() {
            Some(&ObjectDataJson::Critter { combat_results, .. }) if combat_results & DEAD == 0 => {
                for item in object.inventory.iter().filter(|item| item.flags & IN_A_HAND != 0) {
                    self.expect(Expected::Wielding { critter: Thing::Fid(Fid(fid).standing().0), weapon: item.pid });
                }
            }
            Some(&ObjectDataJson::Weapon { ammo_pid: ammo @ 1.., ammo_count: 1.. }) => {
                self.expect(Expected::Object { pid: ammo, class: ObjectClass::Ammo, purpose: "loaded in a weapon" });
                self.expect(Expected::Ammo { weapon: pid, ammo });
            }
            Some(&ObjectDataJson::ExitGrid { map, tile, elevation, .. }) => {
                self.leads_to(ArrivalWay::ExitGrid, map, elevation, tile)
            }
            // A script may take the player elsewhere, and then the numbers mean nothing.
            Some(&ObjectDataJson::Passage { destination: Some(to), destination_map }) if object.sid.is_none() => {
                let (map, elevation, hex) = (destination_map.unwrap_or(0), to.elevation as i32, to.tile as i32);
                if map == 0 || map < 0 && object.subtype == Some(Subtype::Stairs) {
                    self.expect(Expected::Arrival { way: ArrivalWay::Stairs, map: None, elevation, hex: Some(hex) });
                } else {
                    self.leads_to(ArrivalWay::Stairs, map, elevation, hex);
                }
            }
            _ => {}
        }
        for item in object.inventory.iter().filter(|item| item.pid != -1) {
            if item.object_type != Some(ObjectType::Item) {
                self.expect(Expected::Object { pid: item.pid, class: ObjectClass::Item, purpose: "carried" });
            }
            if let Some(quantity @ ..=0) = item.quantity {
                self.warn(Code::OddObject, format!("an inventory holds {quantity} of pid {:#010x}", item.pid));
            }
            self.object(item);
        }
    }

    fn leads_to(&mut self, way: ArrivalWay, map: i32, elevation: i32, hex: i32) {
        if map < WORLD_MAP {
            self.warn(Code::BadDestination, format!("an exit leads to map {map}, which cannot exist"));
        } else if map > 0 {
            self.expect(Expected::MapInArea(map));
            // With these two the game takes the map's own start.
            if !matches!(hex, -1 | 0) {
                self.expect(Expected::Arrival { way, map: Some(Thing::Map(map)), elevation, hex: Some(hex) });
            }
        }
    }

    /// The editor sets the destination of each grid of a strip by itself, so it is easy to miss one.
    fn stray_exits(&mut self, elevation: u8, objects: &[ObjectJson]) {
        let exit = |object: &ObjectJson| match object.data.as_deref()? {
            &ObjectDataJson::ExitGrid { map, .. } if (0..HEXES).contains(&object.tile) => {
                Some((object.tile, map.max(0)))
            }
            _ => None,
        };
        let mut left = BTreeMap::from_iter(objects.iter().filter_map(exit));
        while let Some(first) = left.pop_first() {
            let (mut strip, mut next) = (vec![first], 0);
            while let Some(&(hex, _)) = strip.get(next) {
                let around = [-201, -200, -199, -1, 1, 199, 200, 201].map(|step| hex + step);
                strip.extend(around.iter().filter_map(|hex| left.remove_entry(hex)));
                next += 1;
            }
            let mut counts: FxHashMap<i32, usize> = FxHashMap::default();
            strip.iter().for_each(|&(_, map)| *counts.entry(map).or_default() += 1);
            let Some((&usual, &most)) = counts.iter().max_by_key(|&(map, count)| (count, map)) else { continue };
            for (hex, map) in strip.into_iter().filter(|(_, map)| counts[map] <= 2 && counts[map] * STRAY_RATIO <= most)
            {
                let [own, usual] =
                    [map, usual].map(|map| if map == 0 { "the world map".into() } else { format!("map {map}") });
                self.place = (elevation, hex);
                self.warn(Code::StrayExit, format!("an exit grid leads to {own}, and the {most} beside it to {usual}"));
            }
        }
    }
}
