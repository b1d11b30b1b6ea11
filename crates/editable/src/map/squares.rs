//! An elevation's floor and roof: tile numbers apart from their flags.

use super::EditableElevation;
use std::collections::BTreeMap;
use vaultbake_diagnostics::json::{Wrong, in_range};
use vaultbake_schemas::map::{BLANK_TILE, SQUARES, Square, TILE_BITS};

impl EditableElevation {
    pub fn has_squares(&self) -> bool {
        self.floor.is_some() || self.roof.is_some()
    }
}

/// An elevation with these squares and no objects.
pub fn split(squares: &[Square]) -> EditableElevation {
    let split_half = |mut tiles: Vec<u16>| {
        let flags = (0..).zip(&tiles).map(|(index, tile)| (index, tile & !TILE_BITS));
        let flags = flags.filter(|(_, flags)| *flags != 0).collect();
        tiles.iter_mut().for_each(|tile| *tile &= TILE_BITS);
        (Some(tiles), flags)
    };
    let (floor, floor_flags) = split_half(squares.iter().map(|square| square.floor).collect());
    let (roof, roof_flags) = split_half(squares.iter().map(|square| square.roof).collect());
    EditableElevation { floor, roof, floor_flags, roof_flags, objects: Vec::new() }
}

/// An absent elevation has no squares. If only one of floor and roof is given, the other is blank.
pub fn join(elevation: &EditableElevation) -> Result<Vec<Square>, Wrong> {
    if !elevation.has_squares() {
        return Ok(Vec::new());
    }
    let floor = join_half("floor", &elevation.floor, &elevation.floor_flags)?;
    let roof = join_half("roof", &elevation.roof, &elevation.roof_flags)?;
    Ok(floor.into_iter().zip(roof).map(|(floor, roof)| Square { roof, floor }).collect())
}

fn join_half(field: &str, tiles: &Option<Vec<u16>>, flags: &BTreeMap<u16, u16>) -> Result<Vec<u16>, Wrong> {
    let mut tiles = tiles.clone().unwrap_or_else(|| vec![BLANK_TILE; SQUARES]);
    if tiles.len() != SQUARES {
        return Err(Wrong::new(field, format!("there are {} tile numbers, and must be {SQUARES}", tiles.len())));
    }
    if let Some(index) = tiles.iter().position(|&tile| tile > TILE_BITS) {
        in_range(&format!("{field}[{index}]"), tiles[index], 0..=TILE_BITS)?;
    }
    for (&square, &flags) in flags {
        let field = format!("{field}_flags.{square}");
        in_range(&field, usize::from(square), 0..=SQUARES - 1)?;
        if flags & TILE_BITS != 0 {
            return Err(Wrong::new(field, "flags are multiples of 4096"));
        }
        tiles[usize::from(square)] |= flags;
    }
    Ok(tiles)
}
