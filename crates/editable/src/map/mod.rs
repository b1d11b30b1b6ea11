//! A map as JSON. Counts and padding follow from the content; what the engine never uses is kept
//! apart in `leftovers`, so that an unedited map comes back byte for byte.

mod data;
mod handles;
mod loose;
mod object;
mod script;
mod squares;

pub use handles::{FreeNumbers, NEW_IDS};
pub use loose::print_loose;
pub use object::EditableObject;
pub use script::EditableScript;
pub use squares::split as split_squares;

use super::{Format, VERSION};
use crate::json::{Hex, is_default, unless};
use encoding_rs::WINDOWS_1252;
use object::ObjectEncoder;
use schemars::JsonSchema;
use script::Padding;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use vaultbake_diagnostics::json::{Wrong, in_range};
use vaultbake_schemas::map::{HEXES, Header, Layout, Map, ObjectList, Objects, ScriptType};

const NAME_SIZE: usize = 16;
const KNOWN_FLAGS: u32 = 0xF;

/// What `inspect --format json` prints for a map, and `encode` reads.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct EditableMap {
    #[schemars(with = "String", extend("const" = "map"))]
    format: Format,
    /// This is the version of this JSON's shape.
    version: u32,
    /// This is 19 for Fallout 1 and 20 for Fallout 2.
    pub map_version: u32,
    /// The name has at most 15 characters.
    pub name: String,
    pub id: i32,
    #[serde(default)]
    pub saved_game: bool,
    pub darkness: i32,
    #[serde(default)]
    pub last_visit_time: u32,
    pub start: EditableStart,
    /// This is a line of `scripts.lst`, counted from 0.
    pub script_index: Option<u32>,
    #[serde(default)]
    pub global_vars: Vec<i32>,
    #[serde(default)]
    pub local_vars: Vec<i32>,
    #[serde(default)]
    pub scripts: Vec<EditableScript>,
    pub elevations: [EditableElevation; 3],
    #[serde(default, skip_serializing_if = "is_default")]
    leftovers: MapLeftovers,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object")]
#[schemars(rename = "EditableStart")]
pub struct EditableStart {
    pub tile: i32,
    pub elevation: i32,
    pub rotation: i32,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct EditableElevation {
    /// Each of the 10,000 squares, at `row * 100 + column`, has a line of `tiles.lst`, and 1 is blank. An absent
    /// elevation has null here.
    pub floor: Option<Vec<u16>>,
    pub roof: Option<Vec<u16>>,
    /// Holds the flags of each square that has any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub floor_flags: BTreeMap<u16, u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roof_flags: BTreeMap<u16, u16>,
    #[serde(default)]
    pub objects: Vec<EditableObject>,
}

/// Bytes that the game never uses. Deleting them is harmless.
#[derive(Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
struct MapLeftovers {
    /// The name or the start was out of range in the file, and is written unchecked.
    #[serde(skip_serializing_if = "is_default")]
    unchecked: bool,
    #[serde(skip_serializing_if = "is_default")]
    after_name: Hex,
    #[serde(skip_serializing_if = "is_default")]
    flags: u32,
    #[serde(skip_serializing_if = "is_default")]
    no_script: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    no_global_vars: i32,
    #[serde(skip_serializing_if = "is_default")]
    no_local_vars: i32,
    #[serde(skip_serializing_if = "is_default")]
    reserved: [[i32; 22]; 2],
    /// Each type of script has its own list, and so its own padding.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "BTreeMap<String, Padding>")]
    script_padding: BTreeMap<ScriptType, Padding>,
    /// Holds the stored total and the true one, if they differed.
    #[serde(skip_serializing_if = "is_default")]
    object_total: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    trailing: Hex,
}

pub fn name_of(header: &Header) -> String {
    WINDOWS_1252.decode_without_bom_handling(header.name()).0.into_owned()
}

fn object_count(lists: &[ObjectList]) -> i32 {
    lists.iter().map(|list| list.objects.len() as i32).sum()
}

impl EditableMap {
    pub fn new(map: &Map) -> Self {
        let (layout, header) = (&map.layout, &map.layout.header);
        let after_name = header.name.get(header.name().len() + 1..).unwrap_or_default();
        let lists = ScriptType::ALL.into_iter().zip(&layout.scripts);
        let count = object_count(&map.objects.elevations);
        let elevation = |index: usize| {
            let objects = map.objects.elevations[index].objects.iter();
            EditableElevation {
                objects: objects.map(|object| EditableObject::new(object, None, index, header.version)).collect(),
                ..map.squares(index).map(squares::split).unwrap_or_default()
            }
        };
        let mut editable = EditableMap {
            format: Format::Map,
            version: VERSION,
            map_version: header.version,
            name: name_of(header),
            id: header.map_id,
            saved_game: header.is_saved_game(),
            darkness: header.darkness,
            last_visit_time: header.last_visit_time,
            start: EditableStart {
                tile: header.start_tile,
                elevation: header.start_elevation,
                rotation: header.start_rotation,
            },
            script_index: header.script_line().map(|line| line as u32),
            global_vars: layout.global_vars.clone(),
            local_vars: layout.local_vars.clone(),
            scripts: layout.scripts_in_use().map(|(list, script)| EditableScript::new(list, script)).collect(),
            elevations: [0, 1, 2].map(elevation),
            leftovers: MapLeftovers {
                unchecked: false,
                after_name: Hex(after_name.iter().copied().skip_while(|&byte| byte == 0).collect()),
                flags: header.flags & !KNOWN_FLAGS,
                no_script: unless(-1, header.script_number).filter(|&number| number <= 0),
                no_global_vars: header.global_var_count.min(0),
                no_local_vars: header.local_var_count.min(0),
                reserved: header.reserved,
                script_padding: lists
                    .filter_map(|(list, scripts)| Some((list, unless(Padding::default(), Padding::of(scripts))?)))
                    .collect(),
                object_total: unless(count, map.objects.total).map(|total| [total, count]),
                trailing: Hex(map.trailing.clone()),
            },
        };
        editable.leftovers.unchecked = editable.check_header().is_err();
        editable
    }

    fn check_header(&self) -> Result<(), Wrong> {
        if self.name.chars().count() >= NAME_SIZE {
            return Err(Wrong::new("name", format!("a name has at most {} characters", NAME_SIZE - 1)));
        }
        in_range("start.tile", self.start.tile, -1..=HEXES - 1)?;
        in_range("start.elevation", self.start.elevation, 0..=2)?;
        in_range("start.rotation", self.start.rotation, 0..=5)
    }

    fn stored_name(&self) -> Result<[u8; NAME_SIZE], Wrong> {
        let (name, _, unmappable) = WINDOWS_1252.encode(&self.name);
        if unmappable || name.contains(&0) || name.len() > NAME_SIZE {
            return Err(Wrong::new("name", "a name is at most 15 characters of code page 1252"));
        }
        let mut stored = [0; NAME_SIZE];
        stored.iter_mut().rev().zip(self.leftovers.after_name.0.iter().rev()).for_each(|(slot, byte)| *slot = *byte);
        stored.iter_mut().zip(name.iter().chain(&[0])).for_each(|(slot, byte)| *slot = *byte);
        Ok(stored)
    }

    fn header(&self) -> Result<Header, Wrong> {
        let leftovers = &self.leftovers;
        in_range("map_version", self.map_version, 19..=20)?;
        in_range("script_index", self.script_index.unwrap_or(0), 0..=i32::MAX as u32 - 1)?;
        if !leftovers.unchecked {
            self.check_header()?;
        }
        let count = |vars: &[i32], none: i32| if vars.is_empty() { none.min(0) } else { vars.len() as i32 };
        let absent = self.elevations.iter().zip([2, 4, 8]).filter(|(elevation, _)| !elevation.has_squares());
        Ok(Header {
            version: self.map_version,
            name: self.stored_name()?,
            start_tile: self.start.tile,
            start_elevation: self.start.elevation,
            start_rotation: self.start.rotation,
            local_var_count: count(&self.local_vars, leftovers.no_local_vars),
            script_number: self.script_index.map_or(leftovers.no_script.unwrap_or(-1).min(0), |line| line as i32 + 1),
            flags: leftovers.flags & !KNOWN_FLAGS
                | u32::from(self.saved_game)
                | absent.map(|(_, flag)| flag).sum::<u32>(),
            darkness: self.darkness,
            global_var_count: count(&self.global_vars, leftovers.no_global_vars),
            map_id: self.id,
            last_visit_time: self.last_visit_time,
            reserved: leftovers.reserved,
        })
    }

    pub fn to_map(&self) -> Result<Map, Wrong> {
        let header = self.header()?;
        let mut encoder = ObjectEncoder::new(self);
        let (mut squares, mut elevations) = (Vec::new(), <[ObjectList; 3]>::default());
        for (index, (elevation, list)) in self.elevations.iter().zip(&mut elevations).enumerate() {
            let place = |wrong: Wrong| wrong.within(format!("elevations[{index}]"));
            squares.extend(squares::join(elevation).map_err(place)?);
            list.objects = encoder.on_elevation(&elevation.objects, index).map_err(place)?;
        }
        let count = object_count(&elevations);
        let total = self.leftovers.object_total.filter(|&[_, then]| then == count).map_or(count, |[total, _]| total);
        let layout = Layout {
            header,
            global_vars: self.global_vars.clone(),
            local_vars: self.local_vars.clone(),
            squares,
            scripts: script::lists(&self.scripts, &self.leftovers.script_padding)?,
        };
        Ok(Map { layout, objects: Objects { total, elevations }, trailing: self.leftovers.trailing.0.clone() })
    }
}
