//! Whether the game can make an encounter of each table, on the squares that have it.

use super::conditions::EncounterCondition;
use super::encounters::{EncounterTable, WorldEncounter};
use super::satisfy::state_without_any;
use super::{EncounterFrequency, WorldMapTable};
use crate::syntax::text::TableText;
use std::collections::{BTreeMap, BTreeSet};

pub(super) fn check_tables(world: &WorldMapTable, text: &TableText) {
    // These are the tables that some square has, each with the terrains on which the game draws from it.
    let mut placed = BTreeMap::<&str, BTreeSet<&str>>::new();
    for square in world.tiles.iter().flat_map(|tile| &tile.squares).flatten() {
        let terrains = placed.entry(&square.table.value).or_default();
        if [square.morning, square.afternoon, square.night] != [EncounterFrequency::None; 3] {
            terrains.insert(&square.terrain.value);
        }
    }
    let bare_terrains = world.terrains.iter().filter(|terrain| terrain.maps.is_empty());
    let bare_terrains = BTreeSet::from_iter(bare_terrains.map(|terrain| &*terrain.name));
    for table in &world.tables {
        match placed.get(&*table.name.value) {
            Some(terrains) if !terrains.is_empty() => {
                check_supply(table, text);
                let mapless =
                    table.encounters.iter().find(|encounter| table.maps.is_empty() && encounter.map.is_none());
                if let Some((encounter, terrain)) = mapless.zip(terrains.intersection(&bare_terrains).next()) {
                    let message = format!(
                        "neither this, nor its table, nor the terrain `{terrain}` names a map, so the game has none to load"
                    );
                    text.fail(encounter.message.line, message);
                }
            }
            None if !placed.is_empty() && !table.encounters.iter().all(WorldEncounter::is_empty) => {
                text.warn(table.name.line, "no square has this table, so its encounters never happen".into());
            }
            _ => {}
        }
    }
}

/// With no encounter to choose from, the game takes one from outside the table.
fn check_supply(table: &EncounterTable, text: &TableText) {
    let is_luck = |condition: &_| matches!(condition, EncounterCondition::Random { chance: ..100 });
    let lasting = table.encounters.iter().filter(|encounter| encounter.limit.is_none());
    let dependable = lasting.map(|encounter| &encounter.conditions[..]).filter(|list| !list.iter().any(is_luck));
    let Some(state) = state_without_any(&Vec::from_iter(dependable)) else { return };
    let cause = match (table.encounters.is_empty(), &*state) {
        (true, _) => "this table has no encounter".to_owned(),
        (false, "") => "each encounter of this table has a `Counter` or a `Rand`, so none may be left".to_owned(),
        (false, _) => format!("this table may have no encounter to offer when {state}"),
    };
    text.warn(table.name.line, format!("{cause}; without sfall the game then strands the player on an empty map"));
}
