use super::{Common, Subtype, record};
use binrw::{BinRead, BinResult, BinWrite, binrw};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[binrw]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Item {
    #[serde(flatten)]
    pub common: Common,
    pub script_id: i32,
    #[br(temp, assert(subtype <= 6, "item subtype {} is not from 0 to 6", subtype))]
    #[bw(calc = data.subtype() as u32)]
    subtype: u32,
    pub material: i32,
    pub size: i32,
    /// The weight is in pounds.
    pub weight: i32,
    pub cost: i32,
    pub inventory_fid: i32,
    /// This is a single byte, so the fields after it are not aligned to words.
    pub sound_id: u8,
    #[br(parse_with = read_data, args(subtype))]
    #[serde(flatten)]
    pub data: ItemData,
}

#[derive(Debug, Clone, PartialEq, Eq, BinWrite, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ItemData {
    Armor(Armor),
    Container(Container),
    Drug(Drug),
    Weapon(Weapon),
    Ammo(Ammo),
    Misc(MiscItem),
    Key(Key),
}

#[binrw::parser(reader, endian)]
fn read_data(subtype: u32) -> BinResult<ItemData> {
    Ok(match subtype {
        0 => ItemData::Armor(BinRead::read_options(reader, endian, ())?),
        1 => ItemData::Container(BinRead::read_options(reader, endian, ())?),
        2 => ItemData::Drug(BinRead::read_options(reader, endian, ())?),
        3 => ItemData::Weapon(BinRead::read_options(reader, endian, ())?),
        4 => ItemData::Ammo(BinRead::read_options(reader, endian, ())?),
        5 => ItemData::Misc(BinRead::read_options(reader, endian, ())?),
        _ => ItemData::Key(BinRead::read_options(reader, endian, ())?),
    })
}

impl ItemData {
    pub fn subtype(&self) -> Subtype {
        match self {
            ItemData::Armor(_) => Subtype::Armor,
            ItemData::Container(_) => Subtype::Container,
            ItemData::Drug(_) => Subtype::Drug,
            ItemData::Weapon(_) => Subtype::Weapon,
            ItemData::Ammo(_) => Subtype::Ammo,
            ItemData::Misc(_) => Subtype::Misc,
            ItemData::Key(_) => Subtype::Key,
        }
    }
}

record! {
    pub struct ByDamageType {
        pub normal: i32,
        pub laser: i32,
        pub fire: i32,
        pub plasma: i32,
        pub electrical: i32,
        pub emp: i32,
        pub explosion: i32,
    }

    pub struct Armor {
        pub armor_class: i32,
        pub damage_resistance: ByDamageType,
        pub damage_threshold: ByDamageType,
        pub perk: i32,
        pub male_fid: i32,
        pub female_fid: i32,
    }

    pub struct Container {
        pub max_size: i32,
        pub open_flags: u32,
    }

    pub struct DelayedEffect {
        /// The delay is in game minutes.
        pub delay: i32,
        pub amounts: [i32; 3],
    }

    pub struct Drug {
        /// A stat of -1 means none. If the first is -2, the first two amounts are a random range for the second stat.
        pub stats: [i32; 3],
        pub amounts: [i32; 3],
        pub delayed_effects: [DelayedEffect; 2],
        pub addiction_chance: i32,
        pub withdrawal_perk: i32,
        pub withdrawal_onset: i32,
    }

    pub struct Weapon {
        pub animation_code: i32,
        pub min_damage: i32,
        pub max_damage: i32,
        pub damage_type: i32,
        pub primary_range: i32,
        pub secondary_range: i32,
        pub projectile_pid: i32,
        pub min_strength: i32,
        pub primary_ap_cost: i32,
        pub secondary_ap_cost: i32,
        pub critical_failure_table: i32,
        pub perk: i32,
        pub burst_rounds: i32,
        pub caliber: i32,
        pub ammo_pid: i32,
        pub ammo_capacity: i32,
        pub sound_code: u8,
    }

    pub struct Ammo {
        pub caliber: i32,
        pub quantity: i32,
        pub armor_class_modifier: i32,
        pub damage_resistance_modifier: i32,
        pub damage_multiplier: i32,
        pub damage_divisor: i32,
    }

    pub struct MiscItem {
        pub power_pid: i32,
        pub power_type: i32,
        pub charges: i32,
    }

    pub struct Key {
        pub key_code: i32,
    }
}
