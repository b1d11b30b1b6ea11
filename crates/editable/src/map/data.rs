//! The words at the end of an object's record, by name where the map alone tells what they mean.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use vaultbake_diagnostics::json::Wrong;
use vaultbake_schemas::map::{Object, fixed_tail};
use vaultbake_schemas::pro::ObjectType;

/// Holds the record's numbers by name. Where their meaning depends on the prototype, the one field is `words`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "EditableData")]
pub struct EditableObjectData(BTreeMap<String, Field>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a whole number from -2147483648 to 2147483647, or for `words` a list of them")]
#[schemars(inline)]
enum Field {
    Word(i32),
    Words(Vec<i32>),
}

type FieldNames = &'static [&'static str];

const WORDS: &str = "words";
const CRITTER: FieldNames = &[
    "damage_last_turn",
    "maneuver",
    "action_points",
    "combat_results",
    "ai_packet",
    "team",
    "last_attacker",
    "hit_points",
    "radiation",
    "poison",
];
const EXIT_GRID: FieldNames = &["map", "tile", "elevation", "rotation"];
const WEAPON: FieldNames = &["ammo_count", "ammo_pid"];
const DOOR: FieldNames = &["open_flags"];

/// The sets of names that may be typed for a pid.
fn shapes(pid: i32) -> &'static [FieldNames] {
    match ObjectType::of(pid) {
        Some(ObjectType::Critter) => &[CRITTER],
        Some(ObjectType::Item) => &[WEAPON, &["rounds"], &["charges"], &["key_code"]],
        Some(ObjectType::Scenery) => &[DOOR, &["elevator_type", "level"]],
        _ if Object::is_exit_grid(pid) => &[EXIT_GRID],
        _ => &[],
    }
}

impl EditableObjectData {
    pub fn new(object: &Object, map_version: u32) -> Self {
        // In Fallout 1 a ladder's record is as long as a door's.
        let is_certain =
            |names: &&FieldNames| names.len() == object.tail.len() && (**names != DOOR || map_version != 19);
        let fields = match shapes(object.pid).first().filter(is_certain) {
            _ if object.tail.is_empty() => BTreeMap::new(),
            Some(names) => {
                names.iter().zip(&object.tail).map(|(name, word)| (name.to_string(), Field::Word(*word))).collect()
            }
            None => BTreeMap::from([(WORDS.into(), Field::Words(object.tail.clone()))]),
        };
        EditableObjectData(fields)
    }

    pub fn words(&self, pid: i32) -> Result<Vec<i32>, Wrong> {
        let words = match self.0.get(WORDS) {
            Some(Field::Words(words)) if self.0.len() == 1 => words.clone(),
            Some(_) => return Err(Wrong::new(WORDS, "this must be a list of numbers, and the only field")),
            None => self.named_words(pid)?,
        };
        match fixed_tail(pid) {
            Some(length) if words.len() != length => Err(Wrong::new(WORDS, format!("pid {pid} has {length} words"))),
            None if words.len() > 2 => Err(Wrong::new(WORDS, "an item or a piece of scenery has at most 2 words")),
            _ => Ok(words),
        }
    }

    fn named_words(&self, pid: i32) -> Result<Vec<i32>, Wrong> {
        let shapes = shapes(pid);
        let begun = shapes.iter().find(|names| names.iter().any(|name| self.0.contains_key(*name)));
        let names = begun.or(fixed_tail(pid).and(shapes.first())).copied().unwrap_or_default();
        if let Some(stranger) = self.0.keys().find(|name| !names.contains(&name.as_str())) {
            let known = shapes.concat().into_iter().filter(|name| name != stranger);
            return Err(Wrong::unknown(stranger, known));
        }
        let word = |name: &&str| match self.0.get(*name) {
            Some(Field::Word(word)) => Ok(*word),
            _ => Err(Wrong::new(name, format!("a number is needed for each of `{}`", names.join("`, `")))),
        };
        names.iter().map(word).collect()
    }
}
