//! `maps.txt`: the number, file, music and rules of each map.

use crate::at_line::{AtLine, repeats};
use crate::syntax::fields::{NO_START, TableValue};
use crate::syntax::sections::{TableSection, TableSections, at_most};
use crate::syntax::text::TableText;
use crate::syntax::{is_elevation, is_hex, key_in, words};
use schemars::JsonSchema;
use serde::Serialize;

/// This is the room in fallout2-ce. The original game has room for one less.
const MOST_SOUNDS: usize = 7;
const MOST_START_POINTS: usize = 15;
/// The game keeps a name in 40 bytes, with a zero at its end.
const LONGEST_NAME: usize = 39;
/// fallout2-ce puts a map's file name, with `.MAP` and a zero, in 16 bytes.
const LONGEST_STEM: usize = 11;

words!(YesOrNo { Yes = "yes", No = "no" });

/// `data/maps.txt`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct MapTable {
    /// A map's number, which exits and scripts use, is its position here.
    pub maps: Vec<ListedMap>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ListedMap {
    /// What `city.txt` and `worldmap.txt` call it, in lower case.
    pub name: AtLine<String>,
    /// The key of the map.
    pub key: AtLine<String>,
    /// The key of its music.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub music: Option<AtLine<String>>,
    pub ambient_sounds: Vec<AmbientSound>,
    /// Whether it stays as the player left it.
    pub saved: bool,
    pub dead_bodies_age: bool,
    /// For each elevation.
    pub can_rest_here: [bool; 3],
    pub pipboy_active: bool,
    /// Whether the Pip-Boy lists its automap. Without this, the game goes by a list of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automap: Option<bool>,
    /// Where a random encounter may put its critters.
    pub random_start_points: Vec<RandomStartPoint>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct AmbientSound {
    /// The key of the sound.
    pub sound: AtLine<String>,
    /// Its share of the sum over the map's sounds.
    pub weight: i32,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct RandomStartPoint {
    /// fallout2-ce reads this, and puts the critters on the player's elevation.
    pub elevation: i32,
    /// The number of a hex, or -1.
    pub tile: AtLine<i32>,
}

impl MapTable {
    pub(crate) fn read(text: &TableText) -> Self {
        let sections = TableSections::parse(text);
        let maps = sections.numbered("Map", 3, "lookup_name").into_iter().map(|(section, name)| map(section, name));
        let maps = Vec::from_iter(maps);
        check_names_differ(text, maps.iter().map(|map| &map.name));
        for (key, first) in repeats(maps.iter().map(|map| &map.key)) {
            let message = format!(
                "line {first} names this file too, and the game goes by that section's number, music and rules"
            );
            text.warn(key.line, message);
        }
        MapTable { maps }
    }
}

/// Reads the name by which other lines will refer to something.
pub(crate) fn lookup_name(value: TableValue) -> AtLine<String> {
    if value.rest.chars().count() > LONGEST_NAME {
        value
            .warn(format!("the game has room for {LONGEST_NAME} characters of a name, so nothing will match this one"));
    }
    value.at(value.rest.to_ascii_lowercase())
}

pub(crate) fn check_names_differ<'a>(text: &TableText, names: impl Iterator<Item = &'a AtLine<String>>) {
    for (name, first) in repeats(names) {
        text.warn(name.line, format!("line {first} has this name too, so the name never leads the game here"));
    }
}

fn map(section: &TableSection, name: TableValue) -> ListedMap {
    let is_yes = |value: &mut TableValue| value.required_word::<YesOrNo>() == YesOrNo::Yes;
    let flag = |key| section.get(key).map(|mut value| is_yes(&mut value));
    let file = section.require("map_name", NO_START).unwrap_or(TableValue { rest: "", ..name });
    if file.rest.len() > LONGEST_STEM {
        file.warn(format!(
            "fallout2-ce has room for {LONGEST_STEM} characters of a map's file name, so it cannot load this"
        ));
    }
    let music = section.get("music").filter(|value| !value.rest.is_empty());
    let map = ListedMap {
        name: lookup_name(name),
        key: file.at(key_in("maps", file.rest, "map")),
        music: music.map(|value| value.at(key_in("sound/music", value.rest, "acm"))),
        ambient_sounds: section.get("ambient_sfx").map(ambient_sounds).unwrap_or_default(),
        saved: flag("saved").unwrap_or(true),
        dead_bodies_age: flag("dead_bodies_age").unwrap_or(true),
        can_rest_here: section.get("can_rest_here").map_or([true; 3], |mut value| [(); 3].map(|()| is_yes(&mut value))),
        pipboy_active: flag("pipboy_active").unwrap_or(true),
        automap: flag("automap"),
        random_start_points: start_points(section),
    };
    let optional = ["music", "ambient_sfx", "saved", "dead_bodies_age", "can_rest_here", "pipboy_active", "automap"];
    section.check_spelling(&optional);
    map
}

fn ambient_sounds(mut value: TableValue) -> Vec<AmbientSound> {
    if value.rest.is_empty() {
        value.fail(format!("this names no sound, so {NO_START}; remove the line"));
    }
    let mut sounds = Vec::new();
    while !value.rest.is_empty() && sounds.len() < MOST_SOUNDS {
        let field = value.field();
        let (name, weight) = field.split_once(':').unwrap_or_else(|| {
            value.warn(format!("`{field}` has no `:` with a share after it, so the game never plays it"));
            (field, "0")
        });
        sounds
            .push(AmbientSound { sound: value.at(key_in("sound/sfx", name, "acm")), weight: value.number_in(weight) });
    }
    value.finish(&format!("fallout2-ce has room for {MOST_SOUNDS} sounds, and the original game for one less"));
    sounds
}

fn start_points(section: &TableSection) -> Vec<RandomStartPoint> {
    let mut points = Vec::new();
    for mut value in at_most(MOST_START_POINTS, "start points", section.numbered("random_start_point_", 1)) {
        while !value.rest.is_empty() && points.len() < MOST_START_POINTS {
            let (elevation, tile) = (value.labelled_number("elev"), value.labelled_number("tile_num"));
            if tile.is_none() {
                value
                    .warn("the game expects `elev:N, tile_num:N`, and makes start points without a hex of this".into());
            }
            if let Some(tile) = tile.filter(|tile| !is_hex(*tile)) {
                value.warn(format!("there is no hex {tile}, so the game cannot place a group here"));
            }
            if let Some(elevation) = elevation.filter(|elevation| !is_elevation(*elevation)) {
                value.warn(format!("a map has no elevation {elevation}; they are 0, 1 and 2"));
            }
            points.push(RandomStartPoint { elevation: elevation.unwrap_or(0), tile: value.at(tile.unwrap_or(-1)) });
        }
    }
    points
}
