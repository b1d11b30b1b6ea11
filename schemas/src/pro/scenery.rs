use super::{Common, Subtype, record};
use binrw::{BinRead, BinResult, BinWrite, binrw};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[binrw]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Scenery {
    #[serde(flatten)]
    pub common: Common,
    pub script_id: i32,
    #[br(temp, assert(subtype <= 5, "scenery subtype {} is not from 0 to 5", subtype))]
    #[bw(calc = data.subtype() as u32 - Subtype::Door as u32)]
    subtype: u32,
    pub material: i32,
    pub sound_id: u8,
    #[br(parse_with = read_data, args(subtype))]
    #[serde(flatten)]
    pub data: SceneryData,
}

#[derive(Debug, Clone, PartialEq, Eq, BinWrite, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SceneryData {
    Door(Door),
    Stairs(Stairs),
    Elevator(Elevator),
    LadderUp(Ladder),
    LadderDown(Ladder),
    Generic(Generic),
}

#[binrw::parser(reader, endian)]
fn read_data(subtype: u32) -> BinResult<SceneryData> {
    Ok(match subtype {
        0 => SceneryData::Door(BinRead::read_options(reader, endian, ())?),
        1 => SceneryData::Stairs(BinRead::read_options(reader, endian, ())?),
        2 => SceneryData::Elevator(BinRead::read_options(reader, endian, ())?),
        3 => SceneryData::LadderUp(BinRead::read_options(reader, endian, ())?),
        4 => SceneryData::LadderDown(BinRead::read_options(reader, endian, ())?),
        _ => SceneryData::Generic(BinRead::read_options(reader, endian, ())?),
    })
}

impl SceneryData {
    pub fn subtype(&self) -> Subtype {
        match self {
            SceneryData::Door(_) => Subtype::Door,
            SceneryData::Stairs(_) => Subtype::Stairs,
            SceneryData::Elevator(_) => Subtype::Elevator,
            SceneryData::LadderUp(_) => Subtype::LadderUp,
            SceneryData::LadderDown(_) => Subtype::LadderDown,
            SceneryData::Generic(_) => Subtype::Generic,
        }
    }
}

record! {
    pub struct Door {
        pub open_flags: u32,
        pub key_code: i32,
    }

    pub struct Stairs {
        /// This word packs a hex, a rotation and an elevation.
        pub destination: i32,
        pub destination_map: i32,
    }

    pub struct Elevator {
        pub elevator_type: i32,
        pub level: i32,
    }

    pub struct Ladder {
        /// This word packs a hex, a rotation and an elevation.
        pub destination: i32,
    }

    pub struct Generic {
        /// The engine reads this word and does nothing with it.
        pub unused: i32,
    }
}
