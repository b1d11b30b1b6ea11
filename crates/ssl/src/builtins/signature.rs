//! What the values that an engine function takes and gives stand for.

use serde::Deserialize;
use std::ops::RangeInclusive;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ValueKind {
    /// Several kinds will do, or the table does not say.
    #[default]
    Any,
    Integer,
    /// An integer or a float.
    Number,
    Text,
    Procedure,
    /// An object in the game, or 0 for none.
    Object,
    /// One of the 40,000 hexes of an elevation, or -1 for none.
    Hex,
    Elevation,
    /// One of the six directions.
    Rotation,
    Pid,
    Fid,
    /// A line of `scripts.lst` counted from 1, or 0 or -1 for none.
    Script,
    /// The script, as a line of `scripts.lst` counted from 1, whose dialogue file has the next argument's message.
    MessageList,
    /// A message's number. The dialogue functions take a text here too.
    Message,
    /// sfall's number for a file in `text/<language>/game`, which has the next argument's message.
    GameMessageList,
    GameMessage,
    /// A number of `maps.txt`. `load_map` takes a file's name here too.
    Map,
    /// A number of `city.txt`.
    Area,
    /// A `packet_num` of `ai.txt`.
    AiPacket,
    /// The name of a file in `sound/sfx`, without its extension.
    Sound,
    /// The name of a file in `sound/music`, without its extension.
    Music,
    /// A line of `heads.lst` counted from 0, or -1 for none.
    Head,
    /// A line of `backgrnd.lst` counted from 0, or -1 for none.
    Background,
    GlobalVariable,
    MapVariable,
    LocalVariable,
    Stat,
    Skill,
    Perk,
    Trait,
    Animation,
    /// From 0 to 3: a critical failure, a failure, a success or a critical success.
    Roll,
    Seconds,
    /// Tenths of a second.
    Ticks,
}

impl ValueKind {
    /// The kind that a macro has, going by how the games' headers and all mods since name them.
    #[inline]
    pub fn of_macro(name: &[u8]) -> Option<ValueKind> {
        Some(match name {
            [b'G', b'V', b'A', b'R', b'_', ..] => ValueKind::GlobalVariable,
            [b'M', b'V', b'A', b'R', b'_', ..] => ValueKind::MapVariable,
            [b'L', b'V', b'A', b'R', b'_', ..] => ValueKind::LocalVariable,
            _ => {
                const PREFIXES: [(&[u8], ValueKind); 9] = [
                    (b"PID_", ValueKind::Pid),
                    (b"STAT_", ValueKind::Stat),
                    (b"SKILL_", ValueKind::Skill),
                    (b"PERK_", ValueKind::Perk),
                    (b"SCRIPT_", ValueKind::Script),
                    (b"FID_", ValueKind::Fid),
                    (b"MAP_", ValueKind::Map),
                    (b"AREA_", ValueKind::Area),
                    (b"ONE_GAME_", ValueKind::Ticks),
                ];
                PREFIXES.iter().find(|(prefix, _)| name.starts_with(prefix))?.1
            }
        })
    }

    /// Whether its constants have macros with a prefix of their own, such as `GVAR_`, or are confused with such.
    #[inline]
    pub fn has_named_constants(self) -> bool {
        use ValueKind::*;
        matches!(
            self,
            GlobalVariable
                | MapVariable
                | LocalVariable
                | Pid
                | Fid
                | Script
                | Map
                | Area
                | Stat
                | Skill
                | Perk
                | Trait
                | Seconds
        )
    }
}

#[derive(Debug)]
pub struct Signature {
    pub(super) takes: &'static [ValueKind],
    pub(super) gives: ValueKind,
    pub(super) range: Option<[i32; 2]>,
}

impl Signature {
    #[inline]
    pub fn parameter_kind(&self, position: usize) -> ValueKind {
        self.takes.get(position).copied().unwrap_or_default()
    }

    #[inline]
    pub fn result_kind(&self) -> ValueKind {
        self.gives
    }

    /// The results that the function can give, if it cannot give every integer.
    #[inline]
    pub fn result_range(&self) -> Option<RangeInclusive<i32>> {
        self.range.map(|[least, most]| least..=most)
    }
}

/// A constant argument that picks what a function does, such as the first of `metarule` or of `sfall_func1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(untagged)]
pub enum SelectingArgument<'a> {
    Number(i32),
    Name(&'a str),
}

/// The signature that a function has when some of its arguments have certain values.
#[derive(Debug)]
pub(super) struct SignatureVariant {
    pub when: &'static [Option<SelectingArgument<'static>>],
    pub signature: Signature,
}
