use super::{ByDamageType, Common, record};
use crate::binary::bytes_left;
use binrw::{BinRead, BinResult};

record! {
    pub struct Critter {
        #[serde(flatten)]
        pub common: Common,
        pub script_id: i32,
        pub head_fid: i32,
        pub ai_packet: i32,
        pub team: i32,
        pub critter_flags: u32,
        pub base_stats: Stats,
        pub bonus_stats: Stats,
        pub skills: Skills,
        pub body_type: i32,
        pub experience: i32,
        pub kill_type: i32,
        /// Fallout 1's critters lack this field, and deal normal damage.
        #[br(parse_with = word_if_any)]
        pub damage_type: Option<i32>,
    }

    pub struct Stats {
        pub strength: i32,
        pub perception: i32,
        pub endurance: i32,
        pub charisma: i32,
        pub intelligence: i32,
        pub agility: i32,
        pub luck: i32,
        pub max_hit_points: i32,
        pub max_action_points: i32,
        pub armor_class: i32,
        pub unarmed_damage: i32,
        pub melee_damage: i32,
        pub carry_weight: i32,
        pub sequence: i32,
        pub healing_rate: i32,
        pub critical_chance: i32,
        pub better_criticals: i32,
        pub damage_threshold: ByDamageType,
        pub damage_resistance: ByDamageType,
        pub radiation_resistance: i32,
        pub poison_resistance: i32,
        pub age: i32,
        pub gender: i32,
    }

    pub struct Skills {
        pub small_guns: i32,
        pub big_guns: i32,
        pub energy_weapons: i32,
        pub unarmed: i32,
        pub melee_weapons: i32,
        pub throwing: i32,
        pub first_aid: i32,
        pub doctor: i32,
        pub sneak: i32,
        pub lockpick: i32,
        pub steal: i32,
        pub traps: i32,
        pub science: i32,
        pub repair: i32,
        pub speech: i32,
        pub barter: i32,
        pub gambling: i32,
        pub outdoorsman: i32,
    }
}

#[binrw::parser(reader, endian)]
fn word_if_any() -> BinResult<Option<i32>> {
    if bytes_left(reader)? == 0 { Ok(None) } else { i32::read_options(reader, endian, ()).map(Some) }
}
