//! A map's objects as JSON. A field that has its usual value is left out.

use super::EditableMap;
use super::data::EditableObjectData;
use super::handles::FreeNumbers;
use crate::json::{is_default, unless};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use vaultbake_diagnostics::json::{Wrong, in_range};
use vaultbake_schemas::map::{HEXES, InventoryEntry, MAX_INVENTORY_DEPTH, Object};
use vaultbake_schemas::pro::ObjectType;

/// The pid of a record that the engine steps over.
const JUNK_PID: i32 = -1;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct EditableObject {
    /// The id need not be unique. Without one, the object gets a free one below 18000.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<i32>,
    pub pid: i32,
    /// The hex, `row * 200 + column`; usually -1 in an inventory.
    pub tile: i32,
    /// The object is drawn `x` and `y` pixels from the centre of its hex.
    #[serde(default, skip_serializing_if = "is_default")]
    pub x: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub y: i32,
    #[serde(default)]
    pub rotation: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub frame: i32,
    pub fid: i32,
    #[serde(default)]
    pub flags: u32,
    /// These are the lock and jam flags, or for a critter its reaction to the player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub data_flags: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub light_radius: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub light_intensity: i32,
    /// Names one of the map's `scripts`.
    #[serde(skip_serializing_if = "is_default")]
    pub sid: Option<i32>,
    /// In place of `sid`, this gives the object a new script from that line of `scripts.lst`. It is never printed.
    #[serde(skip_serializing_if = "is_default")]
    pub script: Option<i32>,
    /// This is a copy of that script's own index, which is the one that counts.
    #[serde(skip_serializing_if = "is_default")]
    pub script_index: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub data: EditableObjectData,
    /// Only an object in an inventory has a quantity, which is 1 if left out.
    #[serde(skip_serializing_if = "is_default")]
    pub quantity: Option<i32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inventory: Vec<EditableObject>,
    #[serde(default, skip_serializing_if = "is_default")]
    leftovers: ObjectLeftovers,
}

/// The game works these out afresh, so deleting them is harmless.
#[derive(Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
struct ObjectLeftovers {
    /// The record had values out of range in the file, and is written unchecked.
    #[serde(skip_serializing_if = "is_default")]
    unchecked: bool,
    #[serde(skip_serializing_if = "is_default")]
    screen: [i32; 2],
    #[serde(skip_serializing_if = "is_default")]
    elevation: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    combat_id: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    outline: i32,
    #[serde(skip_serializing_if = "is_default")]
    capacity: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pointer: i32,
    /// The editor's debug build left a fill pattern where it set no `data_flags`.
    #[serde(skip_serializing_if = "is_default")]
    filled: bool,
}

impl EditableObject {
    pub fn new(object: &Object, quantity: Option<i32>, elevation: usize, map_version: u32) -> Self {
        let carried = |entry: &InventoryEntry| Self::new(&entry.object, Some(entry.quantity), elevation, map_version);
        let length = object.inventory.len() as i32;
        let mut editable = EditableObject {
            id: Some(object.id),
            pid: object.pid,
            tile: object.tile,
            x: object.x,
            y: object.y,
            rotation: object.rotation,
            frame: object.frame,
            fid: object.fid,
            flags: object.flags,
            data_flags: object.effective_data_flags(),
            light_radius: object.light_radius,
            light_intensity: object.light_intensity,
            sid: unless(-1, object.sid),
            script: None,
            script_index: unless(-1, object.script_index),
            data: EditableObjectData::new(object, map_version),
            quantity,
            inventory: object.inventory.iter().map(carried).collect(),
            leftovers: ObjectLeftovers {
                unchecked: false,
                screen: [object.screen_x, object.screen_y],
                elevation: unless(elevation as i32, object.elevation),
                combat_id: unless(-1, object.combat_id),
                outline: object.outline,
                capacity: unless(length, object.inventory_capacity),
                pointer: object.inventory_pointer,
                filled: object.data_flags == Object::FILL,
            },
        };
        editable.leftovers.unchecked = editable.check().is_err() || object.inventory_capacity < length;
        editable
    }

    fn check(&self) -> Result<(), Wrong> {
        if self.pid == JUNK_PID {
            return Err(no_type(self.pid));
        }
        in_range("tile", self.tile, -1..=HEXES - 1)?;
        in_range("rotation", self.rotation, 0..=5)?;
        in_range("quantity", self.quantity.unwrap_or(1), 1..=i32::MAX)
    }
}

fn no_type(pid: i32) -> Wrong {
    Wrong::new("pid", format!("{pid} ({pid:#010x}) has no object type from 0 to 5 in its top byte"))
}

pub struct ObjectEncoder {
    new_ids: FreeNumbers,
    /// The game sizes a record by its prototype, so one pid has one length.
    tail_lengths: FxHashMap<i32, usize>,
}

impl ObjectEncoder {
    pub fn new(map: &EditableMap) -> Self {
        ObjectEncoder { new_ids: FreeNumbers::of_ids(map), tail_lengths: FxHashMap::default() }
    }

    pub fn on_elevation(&mut self, objects: &[EditableObject], elevation: usize) -> Result<Vec<Object>, Wrong> {
        let encode = |(index, object): (usize, &EditableObject)| {
            let encoded = match object.quantity {
                Some(_) => Err(Wrong::new("quantity", "only an object in an inventory has a quantity")),
                None => self.encode(object, elevation, 0),
            };
            encoded.map_err(|wrong| wrong.within(format!("objects[{index}]")))
        };
        objects.iter().enumerate().map(encode).collect()
    }

    fn tail(&mut self, object: &EditableObject) -> Result<Vec<i32>, Wrong> {
        let tail = object.data.words(object.pid).map_err(|wrong| wrong.within("data"))?;
        let usual = *self.tail_lengths.entry(object.pid).or_insert(tail.len());
        if tail.len() != usual {
            let (pid, length) = (object.pid, tail.len());
            let problem = format!("its length is {length}, but {usual} for an earlier object with pid {pid}");
            return Err(Wrong::new("data", problem));
        }
        Ok(tail)
    }

    fn encode(&mut self, object: &EditableObject, elevation: usize, depth: usize) -> Result<Object, Wrong> {
        let leftovers = &object.leftovers;
        if object.pid != JUNK_PID && ObjectType::of(object.pid).is_none() {
            return Err(no_type(object.pid));
        } else if depth == MAX_INVENTORY_DEPTH && !object.inventory.is_empty() {
            return Err(Wrong::new("inventory", format!("inventories nest deeper than {MAX_INVENTORY_DEPTH}")));
        } else if !leftovers.unchecked {
            object.check()?;
        }
        let tail = self.tail(object)?;
        let id = object.id.unwrap_or_else(|| self.new_ids.take());
        let carried = |(index, item): (usize, &EditableObject)| match self.encode(item, elevation, depth + 1) {
            Ok(object) => Ok(InventoryEntry { quantity: item.quantity.unwrap_or(1), object }),
            Err(wrong) => Err(wrong.within(format!("inventory[{index}]"))),
        };
        let length = object.inventory.len() as i32;
        Ok(Object {
            id,
            tile: object.tile,
            x: object.x,
            y: object.y,
            screen_x: leftovers.screen[0],
            screen_y: leftovers.screen[1],
            frame: object.frame,
            rotation: object.rotation,
            fid: object.fid,
            flags: object.flags,
            elevation: leftovers.elevation.unwrap_or(elevation as i32),
            pid: object.pid,
            combat_id: leftovers.combat_id.unwrap_or(-1),
            light_radius: object.light_radius,
            light_intensity: object.light_intensity,
            outline: leftovers.outline,
            sid: object.sid.unwrap_or(-1),
            script_index: object.script_index.unwrap_or(-1),
            // The engine allocates by the capacity, and then reads the whole inventory into that.
            inventory_capacity: leftovers
                .capacity
                .filter(|&room| room >= length || leftovers.unchecked)
                .unwrap_or(length),
            inventory_pointer: leftovers.pointer,
            data_flags: if leftovers.filled && object.data_flags == 0 { Object::FILL } else { object.data_flags },
            tail,
            inventory: object.inventory.iter().enumerate().map(carried).collect::<Result<_, _>>()?,
        })
    }
}
