//! Where on a map its changes are.

use super::objects::{Thing, pair};
use super::{items, things};
use rustc_hash::FxHashSet;
use serde_json::Value;
use vaultbake_render::{Change, Mark, Spot};
use vaultbake_schemas::map::{BLANK_TILE, SQUARES};

pub fn marks(maps: [&Value; 2]) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut mark_thing = |side, thing: &Thing, change| {
        let fid = thing.fields["fid"].as_i64().map(|fid| fid as i32);
        marks.extend(thing.place.map(|(elevation, hex)| Mark {
            side,
            elevation: elevation as usize,
            spot: Spot::Hex(hex as i32, fid),
            change,
        }));
    };
    let [old, new] = maps.map(things);
    let partners = pair(&old, &new);
    for (before, partner) in old.iter().zip(&partners) {
        match partner.map(|index| &new[index]) {
            None => mark_thing(0, before, Change::Removed),
            Some(after) if before.place != after.place || before.contents() != after.contents() => {
                mark_thing(0, before, Change::Changed);
                mark_thing(1, after, Change::Changed);
            }
            Some(_) => {}
        }
    }
    let paired = FxHashSet::from_iter(partners.into_iter().flatten());
    (0..new.len()).filter(|index| !paired.contains(index)).for_each(|index| mark_thing(1, &new[index], Change::Added));
    for (side, map) in maps.into_iter().enumerate().filter(|_| maps[0]["start"] != maps[1]["start"]) {
        let [elevation, hex] = ["elevation", "tile"].map(|field| map["start"][field].as_i64().unwrap_or(-1));
        marks.push(Mark {
            side,
            elevation: elevation as usize,
            spot: Spot::Hex(hex as i32, None),
            change: Change::Changed,
        });
    }
    for elevation in 0..3 {
        mark_squares(maps, elevation, "floor", Spot::Floor, &mut marks);
        mark_squares(maps, elevation, "roof", Spot::Roof, &mut marks);
    }
    marks
}

fn mark_squares(maps: [&Value; 2], elevation: usize, half: &str, spot: fn(usize) -> Spot, marks: &mut Vec<Mark>) {
    let levels = maps.map(|map| &map["elevations"][elevation]);
    let (tiles, flags) = (levels.map(|level| items(&level[half])), levels.map(|level| &level[format!("{half}_flags")]));
    for square in 0..SQUARES {
        let [old, new] = tiles.map(|tiles| tiles.get(square).filter(|tile| **tile != BLANK_TILE));
        let (sides, change) = match (old, new) {
            (None, None) => continue,
            (Some(_), None) => (0..1, Change::Removed),
            (None, Some(_)) => (1..2, Change::Added),
            _ if old == new && flags[0][square.to_string()] == flags[1][square.to_string()] => continue,
            _ => (0..2, Change::Changed),
        };
        marks.extend(sides.map(|side| Mark { side, elevation, spot: spot(square), change }));
    }
}
