//! `worldmap.txt`: the land, and who is met on it.

pub mod conditions;
pub mod encounters;
pub mod groups;
mod satisfy;
mod usable;

use crate::AtLine;
use crate::maps::check_names_differ;
use crate::syntax::fields::{NO_START, TableValue};
use crate::syntax::sections::{TableSection, TableSections, at_most};
use crate::syntax::text::TableText;
use crate::syntax::{key_in, words};
use encounters::EncounterTable;
use groups::{EncounterGroup, GroupReader};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeSet;
use vaultbake_diagnostics::did_you_mean;

const SQUARES_ACROSS: usize = 7;
const SQUARES_DOWN: usize = 6;
const TILE_WIDTH: i64 = 350;
const TILE_HEIGHT: i64 = 300;
const MOST_TERRAIN_MAPS: usize = 20;

words!(EncounterFrequency {
    None = "none", Rare = "rare", Uncommon = "uncommon", Common = "common", Frequent = "frequent", Forced = "forced",
});
words!(
    /// The direction in which a visit to a square uncovers others.
    SquareFill {
        None = "no_fill", North = "fill_n", South = "fill_s", East = "fill_e", West = "fill_w",
        NorthWest = "fill_nw", NorthEast = "fill_ne", SouthWest = "fill_sw", SouthEast = "fill_se",
    }
);

/// `data/worldmap.txt`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct WorldMapTable {
    pub frequencies: EncounterChances,
    pub terrains: Vec<WorldTerrain>,
    /// How many of `tiles` make a row.
    pub tiles_across: i32,
    /// By rows, from the top left. Each is 350 by 300 pixels.
    pub tiles: Vec<WorldTile>,
    /// A table's number is its position here.
    pub tables: Vec<EncounterTable>,
    /// Those that some table names, sorted by name. The game reads no others.
    pub groups: Vec<EncounterGroup>,
}

/// The chance of an encounter for each frequency, in percent.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct EncounterChances {
    pub none: i32,
    pub rare: i32,
    pub uncommon: i32,
    pub common: i32,
    pub frequent: i32,
    pub forced: i32,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WorldTerrain {
    /// In lower case.
    pub name: String,
    /// The higher this is, the slower the party travels.
    pub difficulty: i32,
    /// Where an encounter takes place if its table names no map. Each is the `name` of a map in `maps.txt`.
    pub maps: Vec<AtLine<String>>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WorldTile {
    /// A position in `art/intrface/intrface.lst`, from 0.
    pub art_index: AtLine<i32>,
    /// The key of the mask that says where the party cannot go.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mask: Option<AtLine<String>>,
    /// This is added to the Outdoorsman skill when the party may notice an encounter.
    pub encounter_difficulty: i32,
    /// Six rows of seven, from the top left: `squares[y][x]` is the file's `x_y`. Each is 50 by 50 pixels.
    pub squares: Vec<Vec<WorldSquare>>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WorldSquare {
    /// The `name` of one of `terrains`.
    pub terrain: AtLine<String>,
    pub fill: SquareFill,
    pub morning: EncounterFrequency,
    pub afternoon: EncounterFrequency,
    pub night: EncounterFrequency,
    /// The `name` of one of `tables`.
    pub table: AtLine<String>,
}

/// The names that a square may use.
struct SquareNames<'a> {
    terrains: BTreeSet<&'a str>,
    tables: BTreeSet<&'a str>,
}

impl WorldMapTable {
    pub(crate) fn read(text: &TableText) -> Self {
        let sections = TableSections::parse(text);
        let required = |name: &str, key: &str| match sections.get(name) {
            Some(section) => section.require(key, NO_START),
            None => {
                text.fail(0, format!("there is no `[{name}]` with `{key}`, so {NO_START}"));
                None
            }
        };
        let terrains = required("Data", "terrain_types").map(|value| terrains(&sections, value)).unwrap_or_default();
        let mut groups = GroupReader::new(&sections);
        let tables = sections.numbered("Encounter Table", 1, "lookup_name").into_iter().enumerate();
        let tables = Vec::from_iter(
            tables.map(|(number, (section, name))| EncounterTable::read(number, section, name, &mut groups)),
        );
        check_names_differ(text, tables.iter().map(|table| &table.name));
        let names = SquareNames {
            terrains: terrains.iter().map(|terrain| &*terrain.name).collect(),
            tables: tables.iter().map(|table| &*table.name.value).collect(),
        };
        let tiles =
            sections.numbered("Tile", 1, "art_idx").into_iter().map(|(section, art)| tile(section, art, &names));
        let tiles = Vec::from_iter(tiles);
        let across = required("Tile Data", "num_horizontal_tiles");
        let world = WorldMapTable {
            frequencies: sections.get("Data").map(frequencies).unwrap_or_default(),
            tiles_across: across.map_or(0, |value| tiles_across(value, tiles.len())),
            tiles,
            terrains,
            tables,
            groups: groups.into_groups(),
        };
        usable::check_tables(&world, text);
        world
    }

    /// The width and height in pixels, without a last row of tiles that is incomplete.
    pub fn size(&self) -> Option<[i64; 2]> {
        let rows = (self.tiles.len() as i64).checked_div(self.tiles_across.into()).filter(|&rows| rows > 0)?;
        Some([i64::from(self.tiles_across) * TILE_WIDTH, rows * TILE_HEIGHT])
    }
}

fn tiles_across(value: TableValue, tiles: usize) -> i32 {
    let across = value.whole_number().value;
    if across <= 0 {
        value.fail(format!("a row needs at least one tile, so {NO_START}"));
    } else if !tiles.is_multiple_of(across as usize) {
        value.warn(format!(
            "the last row has {} of its {across} tiles, so the game never shows it",
            tiles % across as usize
        ));
    }
    across
}

fn frequencies(data: &TableSection) -> EncounterChances {
    let (keys, mut chances) = (["none", "rare", "uncommon", "common", "frequent", "forced"], [0; 6]);
    for (key, chance) in keys.into_iter().zip(&mut chances) {
        let Some(value) = data.get(key) else {
            data.text
                .warn(data.line, format!("there is no `{key}`, so the game takes 0% for it and each higher frequency"));
            break;
        };
        *chance = value.whole_number().value;
    }
    let [none, rare, uncommon, common, frequent, forced] = chances;
    EncounterChances { none, rare, uncommon, common, frequent, forced }
}

fn terrains(sections: &TableSections, value: TableValue) -> Vec<WorldTerrain> {
    let terrain = |field: &str| {
        let (name, difficulty) = field.split_once(':').unwrap_or((field, ""));
        let maps = sections.get(&format!("Random Maps: {name}")).map(|section| section.numbered("map_", 2));
        let maps = at_most(MOST_TERRAIN_MAPS, "maps for a terrain", maps.unwrap_or_default());
        WorldTerrain {
            name: name.to_ascii_lowercase(),
            difficulty: value.number_in(difficulty),
            maps: maps.into_iter().map(|mut value| value.name()).collect(),
        }
    };
    let terrains = Vec::from_iter(value.fields().map(terrain));
    let names = BTreeSet::from_iter(terrains.iter().map(|terrain| &*terrain.name));
    for (heading, section) in &sections.by_name {
        let Some(rest) = heading.strip_prefix("random maps") else { continue };
        if !rest.strip_prefix(": ").is_some_and(|name| names.contains(name)) {
            let message = "the game asks for `[Random Maps: name]` with a name of `terrain_types`, so it never reads this section";
            sections.text.warn(section.line, message.into());
        }
    }
    terrains
}

fn tile(section: &TableSection, art: TableValue, names: &SquareNames) -> WorldTile {
    section.require_all((0..SQUARES_ACROSS).flat_map(|x| (0..SQUARES_DOWN).map(move |y| format!("{x}_{y}"))), NO_START);
    let square_at = |x, y| match section.get(&format!("{x}_{y}")) {
        Some(value) => square(value, names),
        None => WorldSquare {
            terrain: art.at(String::new()),
            fill: SquareFill::None,
            morning: EncounterFrequency::None,
            afternoon: EncounterFrequency::None,
            night: EncounterFrequency::None,
            table: art.at(String::new()),
        },
    };
    let mask = section.get("walk_mask_name").filter(|value| !value.rest.is_empty());
    let tile = WorldTile {
        art_index: art.whole_number(),
        mask: mask.map(|value| value.at(key_in("data", value.rest, "msk"))),
        encounter_difficulty: section.get("encounter_difficulty").map_or(0, |value| value.whole_number().value),
        squares: (0..SQUARES_DOWN).map(|y| (0..SQUARES_ACROSS).map(|x| square_at(x, y)).collect()).collect(),
    };
    section.check_spelling(&["walk_mask_name", "encounter_difficulty"]);
    tile
}

fn square(mut value: TableValue, names: &SquareNames) -> WorldSquare {
    let known_name = |value: &mut TableValue, known: &BTreeSet<&str>, what: &str| {
        let name = value.field().to_ascii_lowercase();
        if !known.contains(&*name) {
            let advice = advice_among(&name, known.iter().copied());
            value.fail(format!("the game has no {what} named `{name}`, so it does not start{advice}"));
        }
        value.at(name)
    };
    WorldSquare {
        terrain: known_name(&mut value, &names.terrains, "terrain"),
        fill: value.required_word(),
        morning: value.required_word(),
        afternoon: value.required_word(),
        night: value.required_word(),
        table: known_name(&mut value, &names.tables, "encounter table"),
    }
}

/// Only so many names are tried, since a damaged file may have thousands and misspell each.
fn advice_among<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    did_you_mean(name, known.take(256))
}
