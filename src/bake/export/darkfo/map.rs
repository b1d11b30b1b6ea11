//! `maps/<name>.json`, and `maps/<name>.images.json`, which lists its tiles.

use super::KIND;
use crate::bake::export::joined;
use crate::bake::{emit_json, map};
use crate::config::Config;
use crate::read::authored;
use crate::read::references::References;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::Format;
use vaultbake_editable::map::name_of;
use vaultbake_engine::{Context, ManifestEntry};
use vaultbake_keys::{file_stem, stem};
use vaultbake_schemas::fid::Fid;
use vaultbake_schemas::map::{BLANK_TILE, InventoryEntry, Map, Object, Place, SQUARES, Square, TILE_BITS};
use vaultbake_schemas::pro::{ObjectType, Subtype};

/// The client draws nothing for a tile of this name.
const BLANK_NAME: &str = "grid000";

struct Converter<'a, 'tree> {
    map: &'a Map,
    references: References<'a, 'tree>,
    tile_names: BTreeMap<u16, String>,
}

pub fn bake(config: &Config, key: &Arc<str>, source: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let bytes = authored::read_record(Format::Map, source, context)?.bytes;
    // The client knows no translated art.
    let config = Config { language: "english".into(), ..config.clone() };
    let mut references = References::new(&config, context);
    let (map, _) = map::parse(source, &bytes, &mut references)?;
    let mut converter = Converter { map: &map, references, tile_names: BTreeMap::new() };
    let header = &map.layout.header;
    let levels = 0..=header.elevations().last().unwrap_or(0);
    let document = json!({
        "version": if header.version == 19 { "FO1" } else { "FO2" },
        "mapID": header.map_id,
        "name": name_of(header),
        "startPosition": position(header.start_tile),
        "startElevation": header.start_elevation,
        "startOrientation": header.start_rotation,
        "levels": levels.map(|elevation| converter.level(elevation)).collect::<Vec<_>>(),
    });
    let images: BTreeSet<_> = converter.tile_names.values().map(|name| format!("art/tiles/{name}")).collect();
    converter.references.record();
    let assets = vec![emit_json(&format!("{}.images", stem(key)), &images, context)];
    let entry = ManifestEntry { assets, ..ManifestEntry::new(KIND, emit_json(stem(key), &document, context)) };
    context.publish(key, entry);
    Ok(())
}

fn position(tile: i32) -> Value {
    json!({ "x": tile.rem_euclid(200), "y": tile.div_euclid(200) })
}

impl Converter<'_, '_> {
    fn level(&mut self, elevation: usize) -> Value {
        let map = self.map;
        let blank = [Square { roof: BLANK_TILE, floor: BLANK_TILE }; SQUARES];
        let squares = map.squares(elevation).unwrap_or(&blank);
        let objects =
            map.objects.elevations[elevation].objects.iter().filter(|object| ObjectType::of(object.pid).is_some());
        json!({
            "tiles": { "floor": self.tiles(squares, |square| square.floor), "roof": self.tiles(squares, |square| square.roof) },
            "spatials": self.spatials(elevation),
            "objects": objects.map(|object| self.object(object)).collect::<Vec<_>>(),
        })
    }

    /// Returns the tiles' names by row, and each row runs from the left of the screen.
    fn tiles(&mut self, squares: &[Square], half: fn(&Square) -> u16) -> Vec<Vec<String>> {
        let mut name = |square: &Square| {
            let name = self.tile_names.entry(half(square) & TILE_BITS).or_insert_with_key(|&tile| {
                self.references.art(Fid::of_tile(tile).0).map_or(BLANK_NAME.into(), |key| file_stem(&key).into())
            });
            name.clone()
        };
        squares.chunks(100).map(|row| row.iter().rev().map(&mut name).collect()).collect()
    }

    fn script_name(&mut self, index: i32) -> Option<String> {
        self.references.script_stem(usize::try_from(index).ok()?)
    }

    fn spatials(&mut self, elevation: usize) -> Vec<Value> {
        let spatials = self.map.layout.scripts_in_use().filter_map(|(_, script)| {
            let spatial = script.spatial?;
            let place = Place::unpack(spatial.place).filter(|place| place.elevation as usize == elevation)?;
            Some(json!({
                "tileNum": place.tile,
                "elevation": elevation,
                "range": spatial.radius,
                "scriptID": script.script_index,
                "script": self.script_name(script.script_index)?,
            }))
        });
        spatials.collect()
    }

    /// The converter believes an object's own copy of the number before the script's record.
    fn script(&mut self, object: &Object) -> Option<String> {
        let mut scripts = self.map.layout.scripts_in_use().map(|(_, script)| script);
        match (object.script_index, object.sid) {
            (-1, -1) => None,
            (-1, sid) => self.script_name(scripts.find(|script| script.sid == sid)?.script_index),
            (index, _) => self.script_name(index),
        }
    }

    fn object(&mut self, object: &Object) -> Value {
        let carried = |entry: &InventoryEntry| joined(self.object(&entry.object), json!({ "amount": entry.quantity }));
        let inventory: Vec<_> = object.inventory.iter().map(carried).collect();
        let subtype = map::subtype(object, self.references.subtype(object.pid), self.map.layout.header.version);
        let extra = extra(object, subtype);
        let mut json = json!({
            "type": ObjectType::of(object.pid),
            "subtype": extra.get("subtype"),
            "pid": object.pid,
            "pidID": object.pid & 0xFFFF,
            "frmPID": object.fid as u32,
            "art": self.references.art(object.fid).as_deref().map(stem),
            "script": self.script(object),
            "flags": object.flags,
            "position": position(object.tile),
            "orientation": object.rotation as u32,
            "lightRadius": object.light_radius as u32,
            "lightIntensity": object.light_intensity as u32,
            "inventory": inventory,
            "extra": extra,
        });
        if let Value::Object(fields) = &mut json {
            fields.retain(|_, value| !value.is_null());
        }
        json
    }
}

fn extra(object: &Object, subtype: Option<Subtype>) -> Value {
    use Subtype::*;
    match (subtype, &object.tail[..]) {
        (Some(Ammo), &[rounds]) => json!({ "subtype": Ammo, "ammoCount": rounds as u32 }),
        (Some(Elevator), &[kind, level]) => json!({ "subtype": Elevator, "type": kind as u32, "level": level as u32 }),
        (Some(Stairs), &[place, map]) => json!({ "subtype": Stairs, "destination": place, "destinationMap": map }),
        (Some(LadderUp | LadderDown), &[map, place]) => json!({ "unknown1": map, "destination": place }),
        (Some(LadderUp | LadderDown), &[place]) => json!({ "destination": place }),
        (Some(subtype), _) => json!({ "subtype": subtype }),
        (None, &[_, _, _, _, ai_packet, team, _, hit_points, _, _]) => {
            json!({ "AInum": ai_packet, "groupID": team as u32, "hp": hit_points as u32 })
        }
        (None, &[map, tile, elevation, rotation]) => json!({
            "exitMapID": map,
            "startingPosition": tile,
            "startingElevation": elevation,
            "startingOrientation": rotation as u32,
        }),
        (None, _) => Value::Null,
    }
}
