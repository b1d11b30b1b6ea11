//! A map's objects with their scripts inside them, so that the two are moved, copied and removed together.

use crate::judge::ConflictPlace;
use crate::pairing::Evidence;
use crate::values::shown;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value, json};
use vaultbake_schemas::map::Object;
use vaultbake_schemas::pro::ObjectType;

pub type Fields = Map<String, Value>;

/// These fields of a script's record only tell how its last run ended.
const SCRIPT_STATE: [&str; 5] = ["flags", "owner_id", "local_var_offset", "local_var_count", "leftovers"];
/// A script's state has the object's own copy of its `script_index` under this name.
pub const COPY: &str = "copy";
/// These fields of an object are 0 if they are left out.
const ZEROES: [&str; 8] = ["x", "y", "rotation", "frame", "flags", "data_flags", "light_radius", "light_intensity"];

#[derive(Clone)]
pub struct OwnedScript {
    /// JSON that someone typed may have none.
    pub sid: Option<i64>,
    pub meaning: Fields,
    pub state: Fields,
    /// Its position in its version's list, where theirs all come after ours.
    pub rank: (usize, usize),
}

/// An object, or a script that belongs to none. The fields of such a script are the thing's own.
#[derive(Clone)]
pub struct Thing {
    /// This is null for a script.
    pub pid: Value,
    pub id: Option<i64>,
    pub place: Option<ConflictPlace>,
    pub fields: Value,
    /// These are the fields that the game makes no use of.
    pub extras: Fields,
    pub script: Option<OwnedScript>,
    pub inventory: Vec<Thing>,
    /// Only their side has it, so its id may be one that ours has given out too.
    pub is_theirs_alone: bool,
}

pub fn take(fields: &mut Fields, names: &[&str]) -> Fields {
    names.iter().filter_map(|name| fields.remove_entry(*name)).filter(|(_, value)| !value.is_null()).collect()
}

pub fn into_fields(value: Value) -> Fields {
    if let Value::Object(fields) = value { fields } else { Fields::new() }
}

pub fn into_items(value: Option<Value>) -> Vec<Value> {
    if let Some(Value::Array(items)) = value { items } else { Vec::new() }
}

impl OwnedScript {
    /// An object's `script` field, which stands for a record that `encode` makes.
    pub fn is_shorthand(&self) -> bool {
        self.meaning.contains_key("script")
    }

    pub fn line(&self) -> Option<&Value> {
        self.meaning.get("script_index").or(self.meaning.get("script"))
    }
}

impl Thing {
    pub fn contents(&self) -> String {
        let mut carried = Vec::from_iter(self.inventory.iter().map(Thing::contents));
        carried.sort();
        let script = json!(self.script.as_ref().map(|script| &script.meaning));
        format!("{} {} {script} [{}]", self.pid, self.fields, carried.join(","))
    }

    pub fn number(&self) -> Option<i32> {
        self.pid.as_i64().map(|pid| pid as i32)
    }

    pub fn is_critter(&self) -> bool {
        self.fields["data"].get("hit_points").is_some()
    }

    pub fn noun(&self) -> String {
        let of_type = |object_type| json!(object_type).as_str().map(|noun| noun.replace("misc", "object"));
        match self.number() {
            _ if self.pid.is_null() => format!("{} script", self.fields["type"].as_str().unwrap_or_default()),
            _ if self.is_critter() => "critter".into(),
            Some(pid) if Object::is_exit_grid(pid) => "exit grid".into(),
            pid => pid.and_then(ObjectType::of).and_then(of_type).unwrap_or("object".into()),
        }
    }

    pub fn identity(&self) -> String {
        match &self.pid {
            Value::Null => format!("script_index {}", shown(&self.fields["script_index"])),
            Value::String(name) => name.clone(),
            pid => format!("pid {pid}"),
        }
    }

    pub fn evidence(&self) -> Evidence {
        let place = self.place.map(|place| (place.elevation as u64, place.tile));
        Evidence { identity: self.identity(), class: self.noun(), id: self.id, place, contents: self.contents() }
    }

    /// Visits it and all that it carries.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Thing)) {
        visitor(self);
        self.inventory.iter().for_each(|item| item.visit(visitor));
    }

    pub fn visit_mut(&mut self, visitor: &mut impl FnMut(&mut Thing)) {
        visitor(self);
        self.inventory.iter_mut().for_each(|item| item.visit_mut(visitor));
    }
}

pub struct ThingReader {
    side: usize,
    scripts: Vec<OwnedScript>,
    /// As in the engine, a sid leads to the first record that has it.
    by_sid: FxHashMap<i64, usize>,
    owned: FxHashSet<usize>,
}

impl ThingReader {
    pub fn new(side: usize, records: Vec<Value>) -> Self {
        let script = |(position, record): (usize, Value)| {
            let mut meaning = into_fields(record);
            let (sid, mut state) =
                (meaning.remove("sid").and_then(|sid| sid.as_i64()), take(&mut meaning, &SCRIPT_STATE));
            meaning.retain(|name, value| !value.is_null() && (name != "rotation" || *value != 0));
            for name in ["flags", "owner_id", "local_var_count"] {
                state.entry(name).or_insert(0.into());
            }
            OwnedScript { sid, meaning, state, rank: (side, position) }
        };
        let scripts = Vec::from_iter(records.into_iter().enumerate().map(script));
        let sids = scripts.iter().enumerate().rev().filter_map(|(position, script)| Some((script.sid?, position)));
        ThingReader { side, by_sid: sids.collect(), scripts, owned: FxHashSet::default() }
    }

    /// An object in an inventory has no `elevation`. A sid that leads nowhere is dropped, as the engine drops it.
    pub fn object(&mut self, record: Value, elevation: Option<usize>) -> Thing {
        let mut fields = into_fields(record);
        let mut number = |name| fields.remove(name).and_then(|value| value.as_i64());
        let (id, sid, tile) = (number("id"), number("sid"), number("tile").unwrap_or(-1));
        let mut extras = take(&mut fields, &["leftovers", "script_index"]);
        let shorthand = Some(take(&mut fields, &["script"])).filter(|meaning| !meaning.is_empty());
        let recorded = sid.and_then(|sid| self.by_sid.get(&sid)).map(|&position| {
            self.owned.insert(position);
            let mut script = self.scripts[position].clone();
            script.state.retain(|name, value| name != "owner_id" || value.as_i64() != id);
            script.state.extend(extras.remove("script_index").map(|copy| (COPY.into(), copy)));
            script
        });
        let rank = (self.side, 0);
        let script =
            recorded.or(shorthand.map(|meaning| OwnedScript { sid: None, meaning, state: Fields::new(), rank }));
        let inventory =
            into_items(fields.remove("inventory")).into_iter().map(|item| self.object(item, None)).collect();
        if elevation.is_none() {
            extras.insert("tile".into(), tile.into());
        }
        let pid = fields.remove("pid").unwrap_or(0.into());
        fields.retain(|_, value| !value.is_null() && *value != json!({}));
        for name in ZEROES {
            fields.entry(name).or_insert(0.into());
        }
        if elevation.is_none() {
            fields.entry("quantity").or_insert(1.into());
        }
        let place = elevation.map(|elevation| ConflictPlace { elevation, tile });
        Thing { pid, id, place, fields: fields.into(), extras, script, inventory, is_theirs_alone: false }
    }

    /// The scripts that no object has claimed.
    pub fn into_loose(self) -> impl Iterator<Item = Thing> {
        let loose = self.scripts.into_iter().filter(move |script| !self.owned.contains(&script.rank.1));
        loose.map(|mut script| {
            let mut fields = std::mem::take(&mut script.meaning);
            let mut number = |name| fields.remove(name).and_then(|value| value.as_i64());
            let (tile, elevation) = (number("tile"), number("elevation").unwrap_or(0) as usize);
            Thing {
                pid: Value::Null,
                id: script.sid,
                place: tile.map(|tile| ConflictPlace { elevation, tile }),
                fields: fields.into(),
                extras: Fields::new(),
                script: Some(script),
                inventory: Vec::new(),
                is_theirs_alone: false,
            }
        })
    }
}

/// Turns a thing back into its record, and adds that of its script to `scripts`. A loose script has no record of its own.
pub fn write(thing: Thing, scripts: &mut Vec<((usize, usize), Fields)>) -> Option<Value> {
    let mut record = into_fields(thing.fields);
    record.extend(thing.place.map(|place| ("tile".into(), place.tile.into())));
    let sid = thing.script.as_ref().and_then(|script| script.sid).map(|sid| ("sid".to_owned(), json!(sid)));
    record.extend(sid.clone());
    match thing.script {
        Some(script) if thing.pid.is_null() => {
            record.extend(thing.place.map(|place| ("elevation".into(), place.elevation.into())));
            scripts.push((script.rank, record.into_iter().chain(script.state).collect()));
            return None;
        }
        Some(script) if script.is_shorthand() => record.extend(script.meaning),
        Some(OwnedScript { meaning, mut state, rank, .. }) => {
            record.extend(state.remove(COPY).map(|copy| ("script_index".into(), copy)));
            state.entry("owner_id").or_insert(thing.id.unwrap_or(0).into());
            scripts.push((rank, meaning.into_iter().chain(state).chain(sid).collect()));
        }
        None => {}
    }
    for (name, value) in thing.extras {
        record.entry(name).or_insert(value);
    }
    record
        .retain(|name, value| *value != 0 || !ZEROES.contains(&name.as_str()) || name == "rotation" || name == "flags");
    record.extend(thing.id.map(|id| ("id".into(), id.into())));
    record.insert("pid".into(), thing.pid);
    let inventory = Vec::from_iter(thing.inventory.into_iter().filter_map(|item| write(item, scripts)));
    record.extend((!inventory.is_empty()).then(|| ("inventory".into(), inventory.into())));
    Some(record.into())
}
