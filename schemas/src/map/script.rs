use crate::BinaryError;
use crate::binary::{self, count_of, counted};
use crate::pro::ObjectType;
use binrw::binrw;
use serde::{Deserialize, Serialize};

/// One extent has room for this many scripts.
pub const SLOTS: usize = 16;
const LEAST_EXTENT_SIZE: usize = SLOTS * 64 + 8;

/// The five lists, in file order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ScriptType {
    System,
    Spatial,
    Timed,
    Item,
    Critter,
}

impl ScriptType {
    pub const ALL: [Self; 5] = [Self::System, Self::Spatial, Self::Timed, Self::Item, Self::Critter];

    /// The list in which the engine keeps the script of an object.
    pub fn for_object(object_type: ObjectType) -> Self {
        if object_type == ObjectType::Critter { Self::Critter } else { Self::Item }
    }
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ScriptList {
    pub count: i32,
    #[br(parse_with = counted(count_of(count).div_ceil(SLOTS), LEAST_EXTENT_SIZE))]
    pub extents: Vec<Extent>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Extent {
    /// Slots past `used` hold stale memory, and are sized by it all the same.
    pub slots: [Script; SLOTS],
    pub used: i32,
    pub next_pointer: i32,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Script {
    /// The top byte is the list, and alone decides which of the next fields are there.
    pub sid: i32,
    pub next_pointer: i32,
    #[br(if(sid >> 24 == 1))]
    pub spatial: Option<Spatial>,
    #[br(if(sid >> 24 == 2))]
    pub time: Option<i32>,
    pub flags: u32,
    /// This is a line of `scripts.lst`, counted from 0.
    pub script_index: i32,
    pub program_pointer: i32,
    pub owner_id: i32,
    pub local_var_offset: i32,
    pub local_var_count: i32,
    pub return_value: i32,
    pub action: i32,
    pub fixed_param: i32,
    pub action_being_used: i32,
    pub script_overrides: i32,
    pub unused: i32,
    pub how_much: i32,
    pub run_flags: i32,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Spatial {
    /// See [`super::Place`].
    pub place: i32,
    pub radius: i32,
}

impl Script {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BinaryError> {
        binary::read(bytes)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        binary::write(self).expect("a script has only plain fields")
    }
}

impl ScriptList {
    pub fn new(scripts: &[Script]) -> Self {
        let extent = |used: &[Script]| Extent {
            slots: std::array::from_fn(|slot| used.get(slot).cloned().unwrap_or_default()),
            used: used.len() as i32,
            next_pointer: 0,
        };
        ScriptList { count: scripts.len() as i32, extents: scripts.chunks(SLOTS).map(extent).collect() }
    }

    /// Leaves out the slots that are not in use.
    pub fn scripts(&self) -> impl Iterator<Item = &Script> {
        self.extents.iter().flat_map(|extent| extent.slots.iter().take(count_of(extent.used)))
    }
}
