//! Floors and roofs, as tile layers over one tileset.

use super::{Pictures, properties};
use crate::bake::map::MapJson;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_pixels::Canvas;
use vaultbake_schemas::map::HIDDEN_SQUARE;

/// A cell is this many pixels wide and high.
pub const CELL: [usize; 2] = [16, 12];
/// This many cells cover the floor's 8000 x 3600 pixels.
pub const GRID: [usize; 2] = [500, 300];
pub const ROOF_HEIGHT: i32 = 96;
const TILE: [u32; 2] = [80, 36];

pub struct TileSheet {
    gids: BTreeMap<u16, u16>,
    /// A map that has only blank squares has no tileset.
    pub tileset: Option<Value>,
    capacity: u32,
}

impl TileSheet {
    /// A tile whose art is in no layer is clear, but keeps its number.
    pub fn new(map: &MapJson, stem: &str, pictures: &mut Pictures) -> Result<Self, Diagnostic> {
        let gids = map.tile_art.keys().copied().zip(1..).collect();
        let count = map.tile_art.len() as u32;
        if count == 0 {
            return Ok(TileSheet { gids, tileset: None, capacity: 0 });
        }
        let columns = (count / 2).isqrt() + 1;
        let rows = count.div_ceil(columns);
        let mut canvas = Canvas::new(columns * TILE[0], rows * TILE[1]);
        let mut tiles = Vec::new();
        for (id, (number, art)) in (0..).zip(&map.tile_art) {
            tiles.push(json!({ "id": id, "properties": properties(json!({ "number": number, "art": art })) }));
            let Some(sprite) = art.as_ref().and_then(|key| pictures.sprite(key)) else { continue };
            let frame = &sprite.frames(0)[0];
            let width = u32::from(frame.width).min(TILE[0]);
            for (y, row) in (0..TILE[1]).zip(frame.pixels.chunks(usize::from(frame.width).max(1))) {
                canvas.draw([id % columns * TILE[0], id / columns * TILE[1] + y], width, &row[..width as usize]);
            }
        }
        let tileset = json!({
            "firstgid": 1,
            "name": "tiles",
            "image": pictures.emit(stem, &canvas)?,
            "imagewidth": canvas.width,
            "imageheight": canvas.height,
            "tilewidth": TILE[0],
            "tileheight": TILE[1],
            "tilecount": columns * rows,
            "columns": columns,
            "margin": 0,
            "spacing": 0,
            "tiles": tiles,
        });
        Ok(TileSheet { gids, tileset: Some(tileset), capacity: columns * rows })
    }

    pub fn next_gid(&self) -> u32 {
        self.capacity + 1
    }

    /// There is no layer if there is nothing to draw.
    pub fn layer(&self, tiles: &Option<Vec<u16>>, flags: &BTreeMap<u16, u16>, height: i32) -> Option<Value> {
        let is_shown = |square: &u16| flags.get(square).is_none_or(|flags| flags & HIDDEN_SQUARE == 0);
        let squares = (0..).zip(tiles.as_ref()?).filter(|(square, _)| is_shown(square));
        let mut drawn = squares.filter_map(|(square, tile)| Some((square, *self.gids.get(tile)?))).peekable();
        drawn.peek()?;
        let mut data = vec![0; GRID[0] * GRID[1]];
        for (square, gid) in drawn {
            let (row, column) = (usize::from(square / 100), usize::from(square % 100));
            let [left, top] = [4752 + 32 * row - 48 * column, 12 * column + 24 * row];
            // Tiled stands a tile on the bottom-left corner of its cell.
            data[((top + TILE[1] as usize) / CELL[1] - 1) * GRID[0] + left / CELL[0]] = gid;
        }
        Some(json!({ "width": GRID[0], "height": GRID[1], "offsety": -height, "data": data }))
    }
}
