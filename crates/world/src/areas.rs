//! `city.txt`: the towns and other places of the world map.

use crate::AtLine;
use crate::syntax::fields::{NO_START, TableValue};
use crate::syntax::sections::{TableSection, TableSections, at_most};
use crate::syntax::text::TableText;
use crate::syntax::{is_elevation, is_hex, words};
use schemars::JsonSchema;
use serde::Serialize;

const MOST_ENTRANCES: usize = 10;
const FIRST_NAME_MESSAGE: i32 = 1500;

words!(OnOrOff { Off = "off", On = "on" });
words!(AreaSize { Large = "large", Medium = "medium", Small = "small" });

/// `data/city.txt`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct AreaTable {
    /// An area's number, which scripts use, is its position here.
    pub areas: Vec<WorldArea>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WorldArea {
    /// The author's name for it. Players see `name_message`.
    pub name: String,
    /// In `game/map.msg`.
    pub name_message: AtLine<i32>,
    /// The file's `world_pos`, in pixels. The square around its circle has its top-left corner at
    /// (`x` - 22, `y` - 21) of the world map.
    pub x: i32,
    pub y: i32,
    /// The size of its circle.
    pub size: AreaSize,
    /// Whether a new game shows it.
    pub known: bool,
    /// Whether `known` changes only when a script forces it.
    pub locked: bool,
    /// Its town map: a position in `art/intrface/intrface.lst`, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub art_index: Option<AtLine<i32>>,
    /// Its label in the list of towns, likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label_art_index: Option<AtLine<i32>>,
    pub entrances: Vec<AreaEntrance>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct AreaEntrance {
    /// Whether a new game shows it.
    pub known: bool,
    /// Its place on the town map, in pixels. It has no button if this or `y` is -1.
    pub x: i32,
    pub y: i32,
    /// The `name` of a map in `maps.txt`.
    pub map: AtLine<String>,
    /// This is -1 for the map's own start.
    pub elevation: i32,
    /// The number of a hex. It and `rotation` count only if `elevation` is not -1.
    pub tile: i32,
    pub rotation: i32,
}

impl AreaEntrance {
    /// Only a button of a town map takes the player to `tile`.
    pub fn has_button(&self) -> bool {
        self.x != -1 && self.y != -1
    }
}

impl AreaTable {
    pub(crate) fn read(text: &TableText) -> Self {
        let sections = TableSections::parse(text);
        let areas = sections.numbered("Area", 2, "townmap_art_idx").into_iter().zip(FIRST_NAME_MESSAGE..);
        AreaTable { areas: areas.map(|((section, art), message)| area(section, art, message)).collect() }
    }
}

fn is_on(value: &mut TableValue) -> bool {
    value.required_word::<OnOrOff>() == OnOrOff::On
}

fn area(section: &TableSection, art: TableValue, name_message: i32) -> WorldArea {
    let required = |key| section.require(key, NO_START);
    let [x, y] = required("world_pos").map_or([0; 2], |mut value| [value.number(), value.number()]);
    let art_index = art.whole_number().unless_none();
    let area = WorldArea {
        name: required("area_name").map(|value| value.rest.to_owned()).unwrap_or_default(),
        name_message: AtLine { value: name_message, line: section.line },
        x,
        y,
        size: required("size").map_or(AreaSize::Large, |mut value| value.required_word()),
        known: required("start_state").is_some_and(|mut value| is_on(&mut value)),
        locked: section.get("lock_state").is_some_and(|mut value| is_on(&mut value)),
        art_index,
        label_art_index: section.get("townmap_label_art_idx").and_then(|value| value.whole_number().unless_none()),
        entrances: at_most(MOST_ENTRANCES, "entrances", section.numbered("entrance_", 1))
            .into_iter()
            .map(|value| entrance(value, art_index.is_some()))
            .collect(),
    };
    section.check_spelling(&["lock_state", "townmap_label_art_idx"]);
    area
}

fn entrance(mut value: TableValue, has_town_map: bool) -> AreaEntrance {
    let entrance = AreaEntrance {
        known: is_on(&mut value),
        x: value.number(),
        y: value.number(),
        map: value.name(),
        elevation: value.number(),
        tile: value.number(),
        rotation: value.number(),
    };
    value.finish("an entrance has seven values");
    let AreaEntrance { elevation, tile, .. } = entrance;
    if elevation != -1 && !is_elevation(elevation) {
        value.warn(format!("a map has no elevation {elevation}; they are 0, 1 and 2"));
    } else if has_town_map && entrance.has_button() {
        if elevation == -1 && tile != -1 {
            value.warn(format!("with the elevation -1 the game takes the map's own start, and not hex {tile}"));
        } else if elevation != -1 && !is_hex(tile) {
            value
                .warn(format!("with an elevation the game needs a hex, and {tile} is none, so it cannot load the map"));
        }
    }
    entrance
}
