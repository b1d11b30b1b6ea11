//! Objects, as an object layer over a tileset with one picture for each frame in use.

use super::{Pictures, properties};
use crate::bake::map::ObjectJson;
use crate::bake::sprite::Sprite;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_keys::stem;
use vaultbake_pixels::Canvas;
use vaultbake_schemas::map::HEXES;

const HIDDEN: u32 = 0x01;
const FLAT: u32 = 0x08;

pub struct ObjectArt {
    first_gid: u32,
    pub last_id: u32,
    sprites: FxHashMap<Arc<str>, Option<Sprite>>,
    /// Holds the id that each picture has in Tiled, by its key, direction and frame.
    tile_ids: FxHashMap<(Arc<str>, usize, usize), u32>,
    tiles: Vec<Value>,
}

fn hex_centre(tile: i32) -> [i64; 2] {
    let (row, column) = (i64::from(tile / 200), 199 - i64::from(tile % 200));
    [48 * (column / 2) + 32 * (column % 2) + 16 * row + 32, 12 * (row - column / 2) + 1198]
}

impl ObjectArt {
    pub fn new(first_gid: u32) -> Self {
        ObjectArt {
            first_gid,
            last_id: 0,
            sprites: FxHashMap::default(),
            tile_ids: FxHashMap::default(),
            tiles: Vec::new(),
        }
    }

    /// Lists the objects in the order in which the engine draws them. With no objects there is no layer.
    pub fn layer(&mut self, objects: &[ObjectJson], pictures: &mut Pictures) -> Result<Option<Value>, Diagnostic> {
        let is_placed = |object: &&ObjectJson| object.object_type.is_some() && (0..HEXES).contains(&object.tile);
        let mut placed: Vec<_> = objects.iter().filter(is_placed).collect();
        placed.sort_by_key(|object| (object.flags & FLAT == 0, object.tile));
        let objects = placed.into_iter().map(|object| self.object(object, pictures)).collect::<Result<Vec<_>, _>>()?;
        Ok((!objects.is_empty()).then(|| json!({ "draworder": "index", "objects": objects })))
    }

    fn object(&mut self, object: &ObjectJson, pictures: &mut Pictures) -> Result<Value, Diagnostic> {
        self.last_id += 1;
        let mut json = self.shape(object, pictures)?;
        json["id"] = self.last_id.into();
        json["name"] = "".into();
        json["type"] = json!(object.object_type);
        json["rotation"] = 0.into();
        json["visible"] = (object.flags & HIDDEN == 0).into();
        json["properties"] = properties(json!({
            "pid": object.pid,
            "fid": object.fid,
            "tile": object.tile,
            "direction": object.rotation,
            "subtype": object.subtype,
            "art": object.art,
            "proto": object.proto,
            "script": object.script,
        }))
        .into();
        Ok(json)
    }

    /// An object with art becomes a tile, placed by its bottom-left corner. One without art becomes a point.
    fn shape(&mut self, object: &ObjectJson, pictures: &mut Pictures) -> Result<Value, Diagnostic> {
        let [x, y] = hex_centre(object.tile);
        let point = json!({ "point": true, "x": x, "y": y, "width": 0, "height": 0 });
        let Some(key) = &object.art else { return Ok(point) };
        let Some(sprite) = self.sprites.entry(key.clone()).or_insert_with(|| pictures.sprite(key)) else {
            return Ok(point);
        };
        let direction =
            usize::try_from(object.rotation).ok().filter(|&way| way < sprite.direction_count()).unwrap_or(0);
        let index = usize::try_from(object.frame).unwrap_or(0);
        let Some(frame) = sprite.frames(direction).get(index).filter(|frame| !frame.pixels.is_empty()) else {
            return Ok(point);
        };
        let next = self.tiles.len() as u32;
        let id = *self.tile_ids.entry((key.clone(), direction, index)).or_insert(next);
        let (width, height) = (frame.width, frame.height);
        if id == next {
            let canvas = Canvas::of_pixels(width.into(), &frame.pixels);
            let image = pictures.emit(stem(key), &canvas)?;
            self.tiles.push(json!({ "id": id, "image": image, "imagewidth": width, "imageheight": height }));
        }
        let [shift_x, shift_y] = sprite.shift(direction);
        Ok(json!({
            "gid": self.first_gid + id,
            "x": x + shift_x + i64::from(object.x) - i64::from(width / 2),
            "y": y + shift_y + i64::from(object.y) + 1,
            "width": width,
            "height": height,
        }))
    }

    /// There is no tileset if no object has art.
    pub fn tileset(&self) -> Option<Value> {
        let largest = |side: &str| self.tiles.iter().filter_map(|tile| tile[side].as_u64()).max();
        Some(json!({
            "firstgid": self.first_gid,
            "name": "objects",
            "tilewidth": largest("imagewidth")?,
            "tileheight": largest("imageheight")?,
            "tilecount": self.tiles.len(),
            "columns": 0,
            "margin": 0,
            "spacing": 0,
            "tiles": self.tiles,
        }))
    }
}
