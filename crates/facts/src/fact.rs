//! One definition or use.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fact<'a> {
    #[serde(borrow)]
    pub thing: Thing<'a>,
    pub role: FactRole,
    pub site: FactSite<'a>,
    pub detail: FactDetail<'a>,
    /// This is false in code that can never run.
    pub is_live: bool,
    /// The code is under a test of which map the player is on.
    pub is_map_bound: bool,
}

impl<'a> Fact<'a> {
    pub fn new(role: FactRole, thing: Thing<'a>, site: FactSite<'a>) -> Self {
        Fact { thing, role, site, detail: FactDetail::None, is_live: true, is_map_bound: false }
    }

    pub fn with(self, detail: FactDetail<'a>) -> Self {
        Fact { detail, ..self }
    }
}

/// A thing goes by the number or name that the asset has for it. What that leads to is for the index to say, so that
/// an edit of a list leaves the facts of other assets valid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Thing<'a> {
    Global(i32),
    /// It belongs to whichever map the asset runs on.
    MapVariable(i32),
    LocalVariable(i32),
    /// Any one of a range of messages, in the dialogue file of the script with this number.
    Dialogue {
        script: i32,
        first: i32,
        last: i32,
    },
    /// The same in a file such as `game/quests`, below each language's folder.
    Message {
        file: &'a str,
        first: i32,
        last: i32,
    },
    Pid(i32),
    Fid(i32),
    /// A line of `scripts.lst`, counted from 1.
    Script(i32),
    /// A number of `maps.txt`.
    Map(i32),
    /// A map by the name that `maps.txt` gives it, in lower case.
    NamedMap(&'a str),
    /// A number of `city.txt`.
    Area(i32),
    AiPacket(i32),
    /// A file, by its key.
    File(&'a str),
    /// A variable or procedure that scripts share. Its name is in lower case.
    Export(&'a str),
    Procedure(&'a str),
    /// The number is worked out in play.
    Computed(ThingFamily),
    /// The message is worked out in play, but the script whose file has it is known.
    ComputedDialogue(i32),
}

impl<'a> Thing<'a> {
    pub fn message(file: &'a str, number: i32) -> Self {
        Thing::Message { file, first: number, last: number }
    }

    /// Splits a thing that is just a number. [`ThingFamily::member`] goes the other way.
    pub fn numbered(self) -> Option<(ThingFamily, i32)> {
        Some(match self {
            Thing::Global(number) => (ThingFamily::Globals, number),
            Thing::MapVariable(number) => (ThingFamily::MapVariables, number),
            Thing::LocalVariable(number) => (ThingFamily::LocalVariables, number),
            Thing::Pid(number) => (ThingFamily::Pids, number),
            Thing::Fid(number) => (ThingFamily::Fids, number),
            Thing::Script(number) => (ThingFamily::Scripts, number),
            Thing::Map(number) => (ThingFamily::Maps, number),
            Thing::Area(number) => (ThingFamily::Areas, number),
            Thing::AiPacket(number) => (ThingFamily::AiPackets, number),
            _ => return None,
        })
    }

    pub fn family(self) -> Option<ThingFamily> {
        Some(self.numbered()?.0)
    }
}

/// The things among which a computed number picks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ThingFamily {
    Globals,
    MapVariables,
    LocalVariables,
    Dialogue,
    GameMessages,
    Pids,
    Fids,
    Scripts,
    Maps,
    Areas,
    AiPackets,
    Sounds,
}

impl ThingFamily {
    pub fn member(self, number: i32) -> Option<Thing<'static>> {
        Some(match self {
            ThingFamily::Globals => Thing::Global(number),
            ThingFamily::MapVariables => Thing::MapVariable(number),
            ThingFamily::LocalVariables => Thing::LocalVariable(number),
            ThingFamily::Pids => Thing::Pid(number),
            ThingFamily::Fids => Thing::Fid(number),
            ThingFamily::Scripts => Thing::Script(number),
            ThingFamily::Maps => Thing::Map(number),
            ThingFamily::Areas => Thing::Area(number),
            ThingFamily::AiPackets => Thing::AiPacket(number),
            ThingFamily::Dialogue | ThingFamily::GameMessages | ThingFamily::Sounds => return None,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FactRole {
    Define,
    Write,
    Read,
    Use,
}

impl FactRole {
    pub fn word(self) -> &'static str {
        match self {
            FactRole::Define => "define",
            FactRole::Write => "write",
            FactRole::Read => "read",
            FactRole::Use => "use",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FactSite<'a> {
    WholeFile,
    /// `file` is a position in the asset's files. The line counts from 1, and the column in bytes from 0.
    Text {
        file: u32,
        line: u32,
        column: u32,
    },
    /// The first of `times` objects of a map. A carried one is on its carrier's hex.
    Hex {
        elevation: u8,
        hex: i32,
        times: u32,
    },
    /// A field of a binary file.
    Field(&'a str),
    /// A procedure of a script that has no source.
    Procedure(&'a str),
}

impl FactSite<'_> {
    /// Starts a message with the place in a binary file, which has no lines to point at.
    pub fn as_prefix(self) -> String {
        match self {
            FactSite::Hex { elevation, hex, times: 1 } => format!("hex {hex} of elevation {elevation}: "),
            FactSite::Hex { elevation, hex, times } => {
                format!("hex {hex} of elevation {elevation} ({times} times in all): ")
            }
            FactSite::Field(field) => format!("field `{field}`: "),
            _ => String::new(),
        }
    }

    /// A line of the asset's own source, counted from 1.
    pub fn line(line: u32) -> Self {
        FactSite::Text { file: 0, line, column: 0 }
    }

    pub fn is_in_own_source(self) -> bool {
        matches!(self, FactSite::Text { file: 0, .. })
    }

    pub fn shares_line(self, other: FactSite) -> bool {
        let line_of = |site| if let FactSite::Text { file, line, .. } = site { Some((file, line)) } else { None };
        line_of(self).is_some() && line_of(self) == line_of(other)
    }

    pub fn column(self) -> u32 {
        if let FactSite::Text { column, .. } = self { column } else { 0 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FactDetail<'a> {
    None,
    /// This is the name of what is defined.
    Named(&'a str),
    /// A write stores this constant.
    Stores(i32),
    Adds(i32),
    SetsBits(i32),
    ClearsBits(i32),
    /// A read is compared with this constant.
    ComparedWith(i32),
    TestsBits(i32),
    /// The asset gives this script to an object, so that it runs.
    Starts,
    /// The asset only asks whether the thing is there, or is the one at hand.
    Asks,
}

impl<'a> FactDetail<'a> {
    pub fn name(self) -> Option<&'a str> {
        if let FactDetail::Named(name) = self { Some(name) } else { None }
    }

    /// The constant that a variable is given, changed by or held against.
    pub fn constant(self) -> Option<i32> {
        use FactDetail::*;
        match self {
            Stores(value) | Adds(value) | SetsBits(value) | ClearsBits(value) | ComparedWith(value)
            | TestsBits(value) => Some(value),
            _ => Option::None,
        }
    }
}
