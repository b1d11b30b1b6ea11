//! A map's scripts as one flat list, and the padding that the file keeps between them.

use crate::json::{Hex, is_default, unless};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use vaultbake_diagnostics::json::{Wrong, in_range};
use vaultbake_schemas::map::{Extent, HEXES, Place, SLOTS, Script, ScriptList, ScriptType, Spatial};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct EditableScript {
    /// Its top byte is the type's number: 0 system, 1 spatial, 2 timed, 3 item, 4 critter. Without one, the script
    /// gets a free one.
    #[serde(default = "no_sid")]
    #[schemars(!default)]
    pub sid: i32,
    #[serde(rename = "type")]
    pub list: ScriptType,
    /// This is a line of `scripts.lst`, counted from 0.
    pub script_index: i32,
    /// A spatial script lies on this hex, and also has an `elevation` and a `radius`.
    #[serde(skip_serializing_if = "is_default")]
    pub tile: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub elevation: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotation: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub radius: Option<i32>,
    /// Only a timed script has this.
    #[serde(skip_serializing_if = "is_default")]
    pub time: Option<i32>,
    #[serde(default)]
    pub flags: u32,
    /// The `id` of the object that has it.
    #[serde(default)]
    pub owner_id: i32,
    /// The script's variables start here in `local_vars`. This is left out while it has none there.
    #[serde(skip_serializing_if = "is_default")]
    pub local_var_offset: Option<i32>,
    #[serde(default)]
    pub local_var_count: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    leftovers: ScriptLeftovers,
}

/// The state of its last run. Deleting it is harmless.
#[derive(Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
struct ScriptLeftovers {
    /// The record had values out of range in the file, and is written unchecked.
    #[serde(skip_serializing_if = "is_default")]
    unchecked: bool,
    #[serde(skip_serializing_if = "is_default")]
    state: Option<[i32; 10]>,
}

/// The engine gives a new script this state.
const FRESH_STATE: [i32; 10] = [-1, 0, 0, 0, 0, -1, 0, 0, 0, 0];

/// No script that passes the checks has this sid.
const NO_SID: i32 = i32::MIN;

fn no_sid() -> i32 {
    NO_SID
}

impl EditableScript {
    /// A script that has never run.
    pub fn of_object(sid: i32, list: ScriptType, script_index: i32, owner_id: i32) -> Self {
        let script = Script { sid, script_index, owner_id, local_var_offset: -1, ..Script::default() };
        EditableScript { leftovers: ScriptLeftovers::default(), ..EditableScript::new(list, &script) }
    }

    pub fn lacks_sid(&self) -> bool {
        self.sid == NO_SID && !self.leftovers.unchecked
    }

    pub fn new(list: ScriptType, script: &Script) -> Self {
        let place = script.spatial.and_then(|spatial| Place::unpack(spatial.place));
        let state = [
            script.next_pointer,
            script.program_pointer,
            script.return_value,
            script.action,
            script.fixed_param,
            script.action_being_used,
            script.script_overrides,
            script.unused,
            script.how_much,
            script.run_flags,
        ];
        let mut editable = EditableScript {
            sid: script.sid,
            list,
            script_index: script.script_index,
            tile: place.map(|place| place.tile),
            elevation: place.map(|place| place.elevation),
            rotation: place.map_or(0, |place| place.rotation),
            radius: script.spatial.map(|spatial| spatial.radius),
            time: script.time,
            flags: script.flags,
            owner_id: script.owner_id,
            local_var_offset: unless(-1, script.local_var_offset),
            local_var_count: script.local_var_count,
            leftovers: ScriptLeftovers { unchecked: false, state: unless(FRESH_STATE, state) },
        };
        editable.leftovers.unchecked = editable.check().is_err();
        editable
    }

    fn check(&self) -> Result<(), Wrong> {
        let first = (self.list as i32) << 24;
        in_range("sid", self.sid, first..=first + 0xFF_FFFF)?;
        if self.list == ScriptType::Spatial && self.tile.is_none() {
            return Err(Wrong::new("tile", "a spatial script needs this"));
        }
        in_range("tile", self.tile.unwrap_or(0), 0..=HEXES as u32 - 1)?;
        in_range("elevation", self.elevation.unwrap_or(0), 0..=2)?;
        in_range("rotation", self.rotation, 0..=5)
    }

    fn to_script(&self) -> Result<Script, Wrong> {
        if !self.leftovers.unchecked {
            self.check()?;
        }
        let (is_spatial, is_timed) = (self.sid >> 24 == 1, self.sid >> 24 == 2);
        for (field, given, wanted, list) in [
            ("radius", self.radius.is_some(), is_spatial, "spatial"),
            ("tile", self.tile.is_some(), is_spatial && self.tile.is_some(), "spatial"),
            ("time", self.time.is_some(), is_timed, "timed"),
        ] {
            if given != wanted {
                return Err(Wrong::new(field, format!("every {list} script has this, and no other")));
            }
        }
        let place =
            self.tile.map(|tile| Place { tile, rotation: self.rotation, elevation: self.elevation.unwrap_or(0) });
        let state = self.leftovers.state.unwrap_or(FRESH_STATE);
        Ok(Script {
            sid: self.sid,
            next_pointer: state[0],
            spatial: self.radius.map(|radius| Spatial { place: place.map_or(-1, Place::pack), radius }),
            time: self.time,
            flags: self.flags,
            script_index: self.script_index,
            program_pointer: state[1],
            owner_id: self.owner_id,
            local_var_offset: self.local_var_offset.unwrap_or(-1),
            local_var_count: self.local_var_count,
            return_value: state[2],
            action: state[3],
            fixed_param: state[4],
            action_being_used: state[5],
            script_overrides: state[6],
            unused: state[7],
            how_much: state[8],
            run_flags: state[9],
        })
    }
}

/// What one list holds besides its scripts.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
#[schemars(rename = "ScriptPadding")]
pub struct Padding {
    /// The unused slots.
    #[serde(skip_serializing_if = "is_default")]
    slots: Vec<Hex>,
    /// The junk word of each extent.
    #[serde(skip_serializing_if = "is_default")]
    pointers: Vec<i32>,
    /// Holds the list's count and then each extent's, if they are not the usual ones.
    #[serde(skip_serializing_if = "is_default")]
    counts: Option<Vec<i32>>,
}

fn slots_in_use(count: i32) -> usize {
    count.clamp(0, SLOTS as i32) as usize
}

fn usual_counts(scripts: usize) -> Vec<i32> {
    let extents = (0..scripts).step_by(SLOTS).map(|first| (scripts - first).min(SLOTS));
    [scripts].into_iter().chain(extents).map(|count| count as i32).collect()
}

fn unless_all<T: PartialEq>(assumed: &T, values: Vec<T>) -> Vec<T> {
    if values.iter().all(|value| value == assumed) { Vec::new() } else { values }
}

impl Padding {
    pub fn of(list: &ScriptList) -> Self {
        let unused = list.extents.iter().flat_map(|extent| &extent.slots[slots_in_use(extent.used)..]).collect();
        let counts = [list.count].into_iter().chain(list.extents.iter().map(|extent| extent.used)).collect();
        Padding {
            slots: unless_all(&&Script::default(), unused).into_iter().map(|slot| Hex(slot.to_bytes())).collect(),
            pointers: unless_all(&0, list.extents.iter().map(|extent| extent.next_pointer).collect()),
            counts: unless(usual_counts(list.scripts().count()), counts),
        }
    }

    fn around(&self, scripts: Vec<Script>) -> ScriptList {
        let still_fit = |counts: &Vec<i32>| {
            counts.split_first().is_some_and(|(count, extents)| {
                ((*count).max(0) as usize).div_ceil(SLOTS) == extents.len()
                    && extents.iter().copied().map(slots_in_use).sum::<usize>() == scripts.len()
            })
        };
        let counts = self.counts.clone().filter(still_fit).unwrap_or_else(|| usual_counts(scripts.len()));
        let mut scripts = scripts.into_iter();
        let mut unused = self.slots.iter().filter_map(|slot| Script::from_bytes(&slot.0).ok());
        let extent = |(index, &used): (usize, &i32)| Extent {
            slots: std::array::from_fn(|slot| {
                if slot < slots_in_use(used) { scripts.next() } else { unused.next() }.unwrap_or_default()
            }),
            used,
            next_pointer: self.pointers.get(index).copied().unwrap_or(0),
        };
        ScriptList { count: counts[0], extents: counts[1..].iter().enumerate().map(extent).collect() }
    }
}

pub fn lists(scripts: &[EditableScript], padding: &BTreeMap<ScriptType, Padding>) -> Result<[ScriptList; 5], Wrong> {
    let mut lists: [Vec<Script>; 5] = Default::default();
    for (index, script) in scripts.iter().enumerate() {
        lists[script.list as usize]
            .push(script.to_script().map_err(|wrong| wrong.within(format!("scripts[{index}]")))?);
    }
    Ok(ScriptType::ALL
        .map(|list| padding.get(&list).cloned().unwrap_or_default().around(std::mem::take(&mut lists[list as usize]))))
}
