//! Merges the JSON of maps.

mod handles;
mod objects;
mod squares;
mod thing;

use crate::Three;
use crate::judge::{ConflictPlace, Judge, Subject};
use crate::values::{self, ours_unless_unchanged, uncontested};
use serde_json::{Value, json};
use squares::Level;
use thing::{Fields, Thing, ThingReader, into_fields, into_items, take};
use vaultbake_editable::map::print_loose;
use vaultbake_schemas::map::ScriptType;

const MIDDLE_HEX: i64 = 20_100;

struct MapVersion {
    header: Value,
    /// These are the fields of the header that the game makes no use of.
    extras: Fields,
    local_vars: Vec<Value>,
    levels: [Level; 3],
    things: Vec<Thing>,
}

impl MapVersion {
    fn read(side: usize, map: Value) -> MapVersion {
        let mut header = into_fields(map);
        let mut reader = ThingReader::new(side, into_items(header.remove("scripts")));
        let (mut elevations, mut things) = (into_items(header.remove("elevations")).into_iter(), Vec::new());
        let levels = [0, 1, 2].map(|index| {
            let mut elevation = into_fields(elevations.next().unwrap_or_default());
            let objects = into_items(elevation.remove("objects")).into_iter();
            things.extend(objects.map(|object| reader.object(object, Some(index))));
            Level::read(&mut elevation)
        });
        things.extend(reader.into_loose());
        for (name, usual) in [("saved_game", json!(false)), ("global_vars", json!([])), ("last_visit_time", json!(0))] {
            header.entry(name).or_insert(usual);
        }
        let (extras, local_vars) =
            (take(&mut header, &["leftovers", "last_visit_time"]), into_items(header.remove("local_vars")));
        // Fallout 1's doors have no name for their word, and a side may have saved the map as Fallout 2's.
        if header.get("map_version") == Some(&json!(19)) {
            things.iter_mut().for_each(name_door_word);
        }
        MapVersion { header: header.into(), extras, local_vars, levels, things }
    }

    fn things_on(&self, elevation: usize) -> impl Iterator<Item = &Thing> {
        self.things.iter().filter(move |thing| is_on(thing, elevation))
    }

    fn has_changed(&self, base: &MapVersion, elevation: usize) -> bool {
        let [own, old] = [self, base].map(|version| {
            let mut things = Vec::from_iter(version.things_on(elevation).map(|thing| (thing.place, thing.contents())));
            things.sort();
            things
        });
        self.levels[elevation] != base.levels[elevation] || own != old
    }

    fn take_back(&mut self, base: &MapVersion, elevation: usize) {
        self.things.retain(|thing| !is_on(thing, elevation));
        self.things.extend(base.things_on(elevation).cloned());
        self.levels[elevation] = base.levels[elevation].clone();
    }

    /// Its scripts will get new room for their variables when they first run.
    fn forget_local_vars(&mut self) {
        let mut forget = |thing: &mut Thing| {
            thing.script.iter_mut().for_each(|script| drop(script.state.remove("local_var_offset")));
        };
        self.things.iter_mut().for_each(|thing| thing.visit_mut(&mut forget));
    }

    fn write(self) -> Value {
        let (mut scripts, mut lists) = (Vec::new(), <[Vec<Value>; 3]>::default());
        for thing in self.things {
            let elevation = thing.place.map_or(0, |place| place.elevation);
            let record = thing::write(thing, &mut scripts);
            lists.get_mut(elevation).into_iter().zip(record).for_each(|(list, record)| list.push(record));
        }
        let list_of =
            |script: &Fields| ScriptType::ALL.iter().position(|list| script.get("type") == Some(&json!(list)));
        scripts.sort_by_cached_key(|(rank, script)| (list_of(script), *rank));
        let elevations = self.levels.into_iter().zip(lists).map(|(level, objects)| {
            Value::from_iter(level.write().into_iter().chain([("objects".into(), objects.into())]))
        });
        let mut map = into_fields(self.header);
        map.insert("elevations".into(), elevations.collect());
        map.insert("scripts".into(), scripts.into_iter().map(|(_, script)| script).collect());
        map.insert("local_vars".into(), self.local_vars.into());
        map.entry("script_index").or_insert(Value::Null);
        map.into_iter().chain(self.extras).collect()
    }
}

fn is_on(thing: &Thing, elevation: usize) -> bool {
    thing.place.is_some_and(|place| place.elevation == elevation)
}

fn name_door_word(thing: &mut Thing) {
    if let (Some(2), Some([word])) =
        (thing.number().map(|pid| pid >> 24), thing.fields["data"]["words"].as_array().map(Vec::as_slice))
    {
        thing.fields["data"] = json!({ "open_flags": word });
    }
}

/// An elevation that one side removed and the other worked on is kept or removed whole.
fn settle_removals(judge: &mut Judge, versions: &mut Three<MapVersion>) {
    for elevation in 0..3 {
        let remover = match versions.each_ref().map(|version| version.levels[elevation].is_present) {
            [true, false, true] => 1,
            [true, true, false] => 2,
            _ => continue,
        };
        if versions[3 - remover].has_changed(&versions[0], elevation) {
            let places = Some([ConflictPlace { elevation, tile: MIDDLE_HEX }; 2]);
            let accounts =
                [1, 2].map(|side| if side == remover { "removed it" } else { "changed what is on it" }.into());
            let loser = judge
                .settle(&Subject { places, ..Subject::whole(&format!("elevation {elevation}")) }, accounts)
                .other();
            let [base, sides @ ..] = versions;
            sides[loser as usize - 1].take_back(base, elevation);
        }
    }
}

/// Scripts point into the table of local variables, so the table comes whole from one side, and only its pointers hold.
fn settle_local_vars(judge: &mut Judge, versions: &mut Three<MapVersion>) -> Vec<Value> {
    let tables = versions.each_ref().map(|version| &version.local_vars);
    let has_values = |table: &Vec<Value>| table.iter().any(|value| *value != 0);
    let side = match uncontested(tables) {
        None if !has_values(tables[1]) || !has_values(tables[2]) => 1 + usize::from(has_values(tables[2])),
        _ => judge.pick(
            tables,
            || Subject::default().field("local_vars"),
            |side| format!("keep {} values there", tables[side].len()),
        ),
    };
    let table = tables[side].clone();
    versions.iter_mut().filter(|version| version.local_vars != table).for_each(MapVersion::forget_local_vars);
    table
}

pub fn merge(judge: &mut Judge, [base, ours, theirs]: Three<Value>) -> String {
    let mut versions = [MapVersion::read(0, base), MapVersion::read(1, ours), MapVersion::read(2, theirs)];
    settle_removals(judge, &mut versions);
    let local_vars = settle_local_vars(judge, &mut versions);
    let versions = versions.each_ref();
    let header = values::merge(judge, &Subject::default, "", versions.map(|version| &version.header));
    let levels = [0, 1, 2].map(|index| Level::merge(judge, index, versions.map(|version| &version.levels[index])));
    let lists = versions.map(|version| version.things.as_slice());
    let mut things = objects::merge(judge, lists, None);
    handles::renumber(&mut things);
    judge.notes.extend(handles::doubtful_numbers(lists));
    let extras = ours_unless_unchanged(versions.map(|version| &version.extras)).clone();
    print_loose(&MapVersion { header, extras, local_vars, levels, things }.write())
}
