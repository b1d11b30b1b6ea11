//! A map's objects as clients see them.

use crate::read::references::References;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;
use vaultbake_editable::is_default;
use vaultbake_schemas::map::{Map, Object, Place};
use vaultbake_schemas::pro::{ObjectType, Subtype};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "MapObject")]
pub struct ObjectJson<'a> {
    /// Several objects of a map may have the same id.
    id: i32,
    pub pid: i32,
    #[serde(rename = "type")]
    pub object_type: Option<ObjectType>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subtype: Option<Subtype>,
    /// Lists the subtypes that the object may have, when neither a prototype nor the record's length settles it.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    possible_subtypes: &'static [Subtype],
    pub proto: Option<Arc<str>>,
    /// The hex, `row * 200 + column`.
    pub tile: i32,
    /// The object is drawn `x` and `y` pixels from the centre of its hex.
    pub x: i32,
    pub y: i32,
    pub rotation: i32,
    pub frame: i32,
    pub fid: i32,
    /// The sprite that the engine draws; null when no layer has the list that names it.
    pub art: Option<Arc<str>>,
    /// 0x01 is hidden, 0x08 flat and 0x10 passable.
    pub flags: u32,
    #[serde(skip_serializing_if = "is_default")]
    data_flags: u32,
    #[serde(skip_serializing_if = "is_default")]
    light_radius: i32,
    #[serde(skip_serializing_if = "is_default")]
    light_intensity: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sid: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    script_index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) data: Option<Box<ObjectDataJson<'a>>>,
    /// Only an object in an inventory has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) quantity: Option<i32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) inventory: Vec<ObjectJson<'a>>,
}

/// The record's tail, by what it means.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "ObjectData")]
pub(super) enum ObjectDataJson<'a> {
    Critter {
        damage_last_turn: i32,
        maneuver: i32,
        action_points: i32,
        combat_results: i32,
        ai_packet: i32,
        team: i32,
        last_attacker: i32,
        hit_points: i32,
        radiation: i32,
        poison: i32,
    },
    Weapon {
        ammo_count: i32,
        ammo_pid: i32,
    },
    Ammo {
        rounds: i32,
    },
    Misc {
        charges: i32,
    },
    Key {
        key_code: i32,
    },
    Door {
        open_flags: i32,
    },
    Passage {
        destination: Option<Place>,
        destination_map: Option<i32>,
    },
    Elevator {
        elevator_type: i32,
        level: i32,
    },
    ExitGrid {
        map: i32,
        tile: i32,
        elevation: i32,
        rotation: i32,
    },
    Unknown {
        words: &'a [i32],
    },
}

pub struct ObjectDescriber<'a, 'r, 'c, 'tree> {
    map: &'a Map,
    references: &'r mut References<'c, 'tree>,
    script_by_sid: FxHashMap<i32, i32>,
}

impl<'a, 'r, 'c, 'tree> ObjectDescriber<'a, 'r, 'c, 'tree> {
    pub fn new(map: &'a Map, references: &'r mut References<'c, 'tree>) -> Self {
        let mut script_by_sid = FxHashMap::default();
        for (_, script) in map.layout.scripts_in_use() {
            script_by_sid.entry(script.sid).or_insert(script.script_index);
        }
        ObjectDescriber { map, references, script_by_sid }
    }

    pub fn on_elevation(&mut self, elevation: usize) -> Vec<ObjectJson<'a>> {
        self.map.objects.elevations[elevation].objects.iter().map(|object| self.json(object, None)).collect()
    }

    fn json(&mut self, object: &'a Object, quantity: Option<i32>) -> ObjectJson<'a> {
        let object_type = ObjectType::of(object.pid);
        let prototype = self.references.prototype(object.pid);
        let version = self.map.layout.header.version;
        let subtype = subtype(object, prototype.subtype, version);
        // The engine drops the link to a script that the map does not have.
        let script_index = self
            .script_by_sid
            .get(&object.sid)
            .filter(|_| object.sid != -1)
            .and_then(|&index| usize::try_from(index).ok());
        ObjectJson {
            id: object.id,
            pid: object.pid,
            object_type,
            subtype,
            possible_subtypes: if subtype.is_some() { &[] } else { subtypes_with_tail(object, version) },
            proto: prototype.key,
            tile: object.tile,
            x: object.x,
            y: object.y,
            rotation: object.rotation,
            frame: object.frame,
            fid: object.fid,
            art: object_type.and_then(|_| self.references.art(object.drawn_fid())),
            flags: object.flags,
            data_flags: object.effective_data_flags(),
            light_radius: object.light_radius,
            light_intensity: object.light_intensity,
            sid: script_index.map(|_| object.sid),
            script_index,
            script: script_index.and_then(|index| self.references.script(index)),
            data: data(object, subtype).map(Box::new),
            quantity,
            inventory: object.inventory.iter().map(|entry| self.json(&entry.object, Some(entry.quantity))).collect(),
        }
    }
}

/// Returns the subtype that the record's length settles, or else the prototype's if that fits the length.
pub fn subtype(object: &Object, of_prototype: Option<Subtype>, version: u32) -> Option<Subtype> {
    match subtypes_with_tail(object, version) {
        [only] => Some(*only),
        fitting => of_prototype.filter(|subtype| fitting.contains(subtype)),
    }
}

fn subtypes_with_tail(object: &Object, version: u32) -> &'static [Subtype] {
    use Subtype::*;
    match (ObjectType::of(object.pid), object.tail.len(), version) {
        (Some(ObjectType::Item), 0, _) => &[Armor, Container, Drug],
        (Some(ObjectType::Item), 1, _) => &[Ammo, Misc, Key],
        (Some(ObjectType::Item), ..) => &[Weapon],
        (Some(ObjectType::Scenery), 0, _) => &[Generic],
        (Some(ObjectType::Scenery), 1, 19) => &[Door, LadderUp, LadderDown],
        (Some(ObjectType::Scenery), 1, _) => &[Door],
        (Some(ObjectType::Scenery), _, 19) => &[Stairs, Elevator],
        (Some(ObjectType::Scenery), ..) => &[Stairs, Elevator, LadderUp, LadderDown],
        _ => &[],
    }
}

fn data(object: &Object, subtype: Option<Subtype>) -> Option<ObjectDataJson<'_>> {
    let passage =
        |place, destination_map| ObjectDataJson::Passage { destination: Place::unpack(place), destination_map };
    Some(match (subtype, &object.tail[..]) {
        (_, []) => return None,
        (Some(Subtype::Weapon), &[ammo_count, ammo_pid]) => ObjectDataJson::Weapon { ammo_count, ammo_pid },
        (Some(Subtype::Ammo), &[rounds]) => ObjectDataJson::Ammo { rounds },
        (Some(Subtype::Misc), &[charges]) => ObjectDataJson::Misc { charges },
        (Some(Subtype::Key), &[key_code]) => ObjectDataJson::Key { key_code },
        (Some(Subtype::Door), &[open_flags]) => ObjectDataJson::Door { open_flags },
        (Some(Subtype::Stairs), &[place, map]) => passage(place, Some(map)),
        (Some(Subtype::Elevator), &[elevator_type, level]) => ObjectDataJson::Elevator { elevator_type, level },
        (Some(Subtype::LadderUp | Subtype::LadderDown), &[map, place]) => passage(place, Some(map)),
        (Some(Subtype::LadderUp | Subtype::LadderDown), &[place]) => passage(place, None),
        (_, &[map, tile, elevation, rotation]) => ObjectDataJson::ExitGrid { map, tile, elevation, rotation },
        (
            _,
            &[
                damage_last_turn,
                maneuver,
                action_points,
                combat_results,
                ai_packet,
                team,
                last_attacker,
                hit_points,
                radiation,
                poison,
            ],
        ) => ObjectDataJson::Critter {
            damage_last_turn,
            maneuver,
            action_points,
            combat_results,
            ai_packet,
            team,
            last_attacker,
            hit_points,
            radiation,
            poison,
        },
        (_, words) => ObjectDataJson::Unknown { words },
    })
}
