//! A map in Tiled's JSON format, with its tilesets.
//!
//! Every square's corner lies on a 16 x 12 grid, so an orthogonal map with oversized tiles shows the
//! floor exactly, in every version of Tiled and in loaders that know no other orientation.

mod objects;
mod squares;

use super::joined;
use crate::bake::baker::Baker;
use crate::bake::map::{self, MapJson};
use crate::bake::sprite::{self, Sprite};
use crate::config::Config;
use crate::read::references::References;
use crate::read::{authored, palette};
use objects::ObjectArt;
use serde_json::{Value, json};
use squares::{CELL, GRID, TileSheet};
use std::collections::BTreeSet;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::Format;
use vaultbake_engine::{Context, Digest, Job, ManifestEntry};
use vaultbake_keys::stem;
use vaultbake_pixels::Canvas;

const KIND: &str = "tiled";

pub const BAKER: Baker = Baker::new(KIND, |config, job, context| bake(config, job.name(), context));

/// Returns the job that exports the map that `job` makes.
pub fn job(job: &Job, art: Digest) -> Job {
    let keys = vec![format!("{}.tmj", stem(job.name())).into()];
    Job { kind: KIND, keys, settings: Digest::of((job.settings, art)), ..job.clone() }
}

/// The pictures that one map uses.
struct Pictures<'a, 'tree> {
    config: &'a Config,
    context: &'a mut Context<'tree>,
    /// This relative path leads from the map's folder to the output folder.
    climb: String,
    emitted: BTreeSet<String>,
}

impl Pictures<'_, '_> {
    /// Broken art is left out like missing art; its own job reports it.
    fn sprite(&mut self, key: &Arc<str>) -> Option<Sprite> {
        sprite::find(self.config, key, self.context).ok()?
    }

    /// Returns the picture's path from the map.
    fn emit(&mut self, stem: &str, canvas: &Canvas) -> Result<String, Diagnostic> {
        let png = canvas.png(self.config.png_style(), &palette::game_colors(self.config, self.context)?, false);
        let path = self.context.emit(&format!("tiled/{stem}"), "png", png);
        let relative = format!("{}{path}", self.climb);
        self.emitted.insert(path);
        Ok(relative)
    }
}

fn bake(config: &Config, key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let map_key = format!("{}.map", stem(key));
    let bytes = authored::read_record(Format::Map, &map_key, context)?.bytes;
    let mut references = References::new(config, context);
    let (map, _) = map::parse(&map_key, &bytes, &mut references)?;
    let map = map::map_json(&map, &mut references);
    references.record();

    let climb = "../".repeat(key.matches('/').count());
    let mut pictures = Pictures { config, context, climb, emitted: BTreeSet::new() };
    let document = document(&map, stem(key), &mut pictures)?;
    let assets = pictures.emitted.into_iter().collect();
    let file = context.emit(stem(key), "tmj", document.to_string().into_bytes());
    context.publish(key, ManifestEntry { assets, ..ManifestEntry::new(KIND, file) });
    Ok(())
}

fn document(map: &MapJson, stem: &str, pictures: &mut Pictures) -> Result<Value, Diagnostic> {
    let sheet = TileSheet::new(map, stem, pictures)?;
    let mut art = ObjectArt::new(sheet.next_gid());
    let mut groups = Vec::new();
    let mut last_id = 0;
    let mut layer = |name: &str, kind: &str, visible: bool, fields: Value| {
        last_id += 1;
        let common =
            json!({ "id": last_id, "name": name, "type": kind, "visible": visible, "opacity": 1, "x": 0, "y": 0 });
        joined(fields, common)
    };
    let shown = map.elevations.iter().position(|elevation| elevation.floor.is_some());
    let shown =
        usize::try_from(map.start.elevation).ok().filter(|&at| at < 3 && map.elevations[at].floor.is_some()).or(shown);
    for (index, elevation) in map.elevations.iter().enumerate() {
        let floor = sheet.layer(&elevation.floor, &elevation.floor_flags, 0);
        // The engine clears a roof's hiding flag when it loads a map.
        let roof = sheet.layer(&elevation.roof, &Default::default(), squares::ROOF_HEIGHT);
        let objects = art.layer(&elevation.objects, pictures)?;
        let parts = [("floor", "tilelayer", floor), ("objects", "objectgroup", objects), ("roof", "tilelayer", roof)];
        let layers =
            Vec::from_iter(parts.into_iter().filter_map(|(name, kind, fields)| Some(layer(name, kind, true, fields?))));
        if !layers.is_empty() {
            groups.push(layer(
                &format!("elevation {index}"),
                "group",
                shown == Some(index),
                json!({ "layers": layers }),
            ));
        }
    }
    Ok(json!({
        "type": "map",
        "version": "1.8",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": false,
        "width": GRID[0],
        "height": GRID[1],
        "tilewidth": CELL[0],
        "tileheight": CELL[1],
        "nextlayerid": last_id + 1,
        "nextobjectid": art.last_id + 1,
        "properties": properties(json!({
            "name": map.name,
            "script": map.script,
            "start_tile": map.start.tile,
            "start_elevation": map.start.elevation,
            "start_rotation": map.start.rotation,
        })),
        "tilesets": Vec::from_iter(sheet.tileset.into_iter().chain(art.tileset())),
        "layers": groups,
    }))
}

/// Tiled's list of custom properties, from an object of numbers and strings. Nulls are left out.
fn properties(fields: Value) -> Vec<Value> {
    let given = fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let type_of = |value: &Value| if value.is_string() { "string" } else { "int" };
    given.map(|(name, value)| json!({ "name": name, "type": type_of(value), "value": value })).collect()
}
