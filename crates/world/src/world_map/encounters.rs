//! The `[Encounter Table N]` sections: what may happen on a square.

use super::conditions::{EncounterCondition, conditions};
use super::groups::GroupReader;
use crate::AtLine;
use crate::maps::lookup_name;
use crate::syntax::fields::TableValue;
use crate::syntax::sections::TableSection;
use crate::syntax::{leading_number, words};
use schemars::JsonSchema;
use serde::Serialize;

const MOST_MAPS: usize = 6;
const MOST_ENCOUNTERS: usize = 40;
const MOST_PARTIES: usize = 6;
const FIRST_MESSAGE: usize = 3000;
const MESSAGES_PER_TABLE: usize = 50;

words!(EncounterScenery { None = "none", Light = "light", Normal = "normal", Heavy = "heavy" });
words!(EncounterRelation { Nothing = "nothing", Ambush = "ambush", Fighting = "fighting", And = "and" });

#[derive(Debug, Serialize, JsonSchema)]
pub struct EncounterTable {
    /// In lower case.
    pub name: AtLine<String>,
    /// Where an encounter without a map of its own takes place. Each is the `name` of a map in `maps.txt`.
    pub maps: Vec<AtLine<String>>,
    pub encounters: Vec<WorldEncounter>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WorldEncounter {
    /// Its description, in `game/worldmap.msg`. If sfall's `EncounterTableSize` is over 50, each table has 100
    /// numbers, so add 50 times the table's number.
    pub message: AtLine<i32>,
    /// The file's `Chance`: its share of the sum over those of the table that can happen.
    pub weight: i32,
    /// How many times it can happen. Without this, there is no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i32>,
    pub special: bool,
    /// The `name` of a map in `maps.txt`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<AtLine<String>>,
    pub parties: Vec<EncounterParty>,
    pub scenery: EncounterScenery,
    /// It can happen only if all of these hold.
    pub conditions: Vec<EncounterCondition>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct EncounterParty {
    /// The `name` of one of `groups`. Without this, the party is the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<AtLine<String>>,
    /// Its count is a random number from `min` to `max`, before the difficulty changes it.
    pub min: i32,
    pub max: i32,
    /// The word between it and the next party.
    pub relation: EncounterRelation,
}

impl WorldEncounter {
    /// A mod whose scripts make its encounters leaves the lines of its tables empty.
    pub fn is_empty(&self) -> bool {
        self.parties.is_empty() && self.map.is_none()
    }
}

impl EncounterTable {
    pub(super) fn read(number: usize, section: &TableSection, name: TableValue, groups: &mut GroupReader) -> Self {
        let lines = section.numbered("enc_", 2);
        if let Some(extra) = lines.get(MOST_ENCOUNTERS) {
            extra.fail(format!(
                "a table has room for {MOST_ENCOUNTERS} encounters, so the game does not start, \
                 unless sfall's `EncounterTableSize` is raised"
            ));
        }
        let messages = FIRST_MESSAGE + MESSAGES_PER_TABLE * number..;
        let table = EncounterTable {
            name: lookup_name(name),
            maps: section.get("maps").map(maps).unwrap_or_default(),
            encounters: lines
                .into_iter()
                .zip(messages)
                .map(|(line, message)| encounter(line, message, groups))
                .collect(),
        };
        section.check_spelling(&["maps"]);
        table
    }
}

fn maps(mut value: TableValue) -> Vec<AtLine<String>> {
    let maps = (0..MOST_MAPS).map_while(|_| (!value.rest.is_empty()).then(|| value.name())).collect();
    value.finish(&format!("a table has room for {MOST_MAPS} maps"));
    maps
}

fn encounter(mut value: TableValue, message: usize, groups: &mut GroupReader) -> WorldEncounter {
    let mut encounter = WorldEncounter {
        message: value.at(message as i32),
        weight: 0,
        limit: None,
        special: false,
        map: None,
        parties: Vec::new(),
        scenery: EncounterScenery::Normal,
        conditions: Vec::new(),
    };
    if !value.rest.is_empty() && value.find("chance").is_none() {
        value.warn("there is no `Chance`, so this encounter has a share of 0".into());
    }
    // The game starts over after each `Enc:`, so a `Chance` or a `Counter` may also come last.
    loop {
        encounter.weight = value.labelled_number("chance").unwrap_or(encounter.weight);
        encounter.limit = value.labelled_number("counter").or(encounter.limit).filter(|&limit| limit >= 0);
        encounter.special |= take_special(&mut value);
        if value.seek("map:") {
            encounter.map = Some(value.name());
        }
        if !value.take("enc:") {
            value.finish(
                "it reads `Chance`, `Counter`, `Special`, `Map` and `Enc` (with no space before it), \
                 and only after that `Scenery` and three `If`s joined by `And`",
            );
            return encounter;
        }
        let (list, rest) = value.rest.split_once(',').unwrap_or((value.rest, ""));
        value.rest = rest;
        if let Err(cause) = read_parties(TableValue { rest: list, ..value }, groups, &mut encounter.parties) {
            value.warn(format!("{cause}, so the game ignores the rest of this line, conditions included"));
            return encounter;
        }
        if value.seek("scenery:") {
            let word = value.field();
            encounter.scenery = value.word_in(word, "the game sets up no encounter").unwrap_or(encounter.scenery);
        }
        encounter.conditions.extend(conditions(&mut value));
        if encounter.conditions.iter().any(|condition| matches!(condition, EncounterCondition::CritterCount { .. })) {
            value.fail("`Enctr(Num_Critters)` works only in a group; in a table it crashes the game".into());
        }
    }
}

/// The game looks for the word anywhere in the line, and then steps over as many characters from where it stands.
fn take_special(value: &mut TableValue) -> bool {
    const WORD: &str = "special,";
    let Some(offset) = value.find("special") else { return false };
    let (skipped, rest) = value.rest.split_at(value.rest.ceil_char_boundary(WORD.len()));
    if !value.rest[..offset].trim().is_empty() {
        value.warn(format!(
            "this line has `special` in it, so the game makes the encounter special and skips `{skipped}`"
        ));
    }
    value.rest = rest;
    true
}

/// Reads `(min-max) group relation`, over and over. The game keeps those before one that it cannot read.
fn read_parties(
    mut list: TableValue,
    groups: &mut GroupReader,
    parties: &mut Vec<EncounterParty>,
) -> Result<(), String> {
    loop {
        let (mut min, mut max) = (1, 1);
        if list.take("(") {
            let (low, rest) = list.rest.split_once('-').ok_or("a count needs both ends, as in `(2-2)`")?;
            let (high, rest) = rest.split_once(')').ok_or("a count has no `)`")?;
            (min, max, list.rest) = (list.number_in(low), leading_number(high, 10).0, rest);
            list.check_range(min, max);
        }
        let rest = list.rest.trim_start_matches(' ');
        let (name, rest) = rest.split_once(' ').unwrap_or((rest, ""));
        let (word, rest) = rest.split_once(' ').unwrap_or((rest, ""));
        let group = Some(name.to_ascii_lowercase()).filter(|name| name != "player");
        group.iter().try_for_each(|name| groups.load(name))?;
        if parties.len() == MOST_PARTIES {
            list.fail(format!("an encounter has room for {MOST_PARTIES} parties, so the game overwrites other memory"));
            return Ok(());
        }
        let relation =
            Some(word).filter(|word| !word.is_empty()).and_then(|word| list.word_in(word, "the game skips it"));
        let relation = relation.unwrap_or(EncounterRelation::Nothing);
        parties.push(EncounterParty { group: group.map(|name| list.at(name)), min, max, relation });
        list.rest = rest.trim_start_matches(' ');
        if list.rest.is_empty() {
            return Ok(());
        }
    }
}
