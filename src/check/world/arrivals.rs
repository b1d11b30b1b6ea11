//! The places that exits, stairs, entrances and start points lead to.

use super::Problem;
use crate::index::{IndexedAsset, ModIndex};
use rustc_hash::FxHashSet;
use vaultbake_diagnostics::Code;
use vaultbake_facts::{ArrivalWay, Synopsis, Thing};
use vaultbake_schemas::map::{HEXES, can_centre_on, square_of};
use vaultbake_world::TableKind;

pub fn problem(
    index: &ModIndex,
    asset: &IndexedAsset,
    way: ArrivalWay,
    map: Option<Thing>,
    elevation: i32,
    hex: Option<i32>,
) -> Option<Problem> {
    let key = map.map_or(Some(&**asset.key), |map| index.map_key(map));
    let floors = key.and_then(|key| Some(index.asset(key)?.as_map()?.floors));
    let name = key.unwrap_or("its map");
    let problem = match (hex, floors.and_then(|floors| floors.get(elevation as usize).copied())) {
        _ if !(0..3).contains(&elevation) => format!("elevation {elevation} of {name}, but they are 0, 1 and 2"),
        (Some(hex), _) if !(0..HEXES).contains(&hex) => format!("hex {hex} of {name}, but they end at {}", HEXES - 1),
        (_, Some(None)) => format!("elevation {elevation}, which {name} does not have"),
        (Some(hex), _) if way == ArrivalWay::Entrance && !can_centre_on(hex) => {
            format!("hex {hex} of {name}, which is so near the edge that the game cannot load the map")
        }
        // An elevation without any floor is a sketch, or is built of scenery.
        (Some(hex), Some(Some(plan))) if !plan.has_floor(square_of(hex)) && plan.0.iter().any(|&bits| bits != 0) => {
            format!("hex {hex} of elevation {elevation}, where {name} has no floor")
        }
        _ => return None,
    };
    let subject = match way {
        ArrivalWay::ExitGrid => "an exit grid leads to",
        ArrivalWay::Stairs => "stairs or a ladder lead to",
        ArrivalWay::Entrance => "this entrance leads to",
        ArrivalWay::StartPoint => "this start point is on",
    };
    Some((Code::BadDestination, format!("{subject} {problem}")))
}

/// After an exit the game puts the party in the new map's area, and takes the first if there is none.
pub fn outside_areas(index: &ModIndex, maps_in_areas: &FxHashSet<i32>, map: i32) -> Option<Problem> {
    let key = index.map_key(Thing::Map(map)).filter(|_| !maps_in_areas.contains(&map))?;
    let message = format!(
        "an exit leads to {key}, which no area of data/city.txt has as an entrance, so the party moves to area 0 \
         of the world map"
    );
    Some((Code::MapWithoutArea, message))
}

pub fn off_the_world(index: &ModIndex, x: i32, y: i32) -> Option<Problem> {
    let Synopsis::WorldMap([width, height]) = index.asset(TableKind::WorldMap.key())?.facts.synopsis else {
        return None;
    };
    // A circle is drawn up and to the left of its position, so it may show from a little beyond the edge.
    let is_inside = |place: i32, length: i64| (-50..length + 22).contains(&i64::from(place));
    let message = || format!("this area is at {x}, {y}, but the world map is {width} by {height} pixels");
    (!is_inside(x, width) || !is_inside(y, height)).then(|| (Code::BadDestination, message()))
}
