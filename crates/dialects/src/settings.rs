//! What a project can set for these languages.

use serde::Deserialize;
use std::collections::BTreeMap;
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// Says which game's INI dialect to read and write.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum IniGame {
    /// Zeta's dialect has a section stack, `_`, and hexadecimal and octal numbers.
    #[default]
    Zeta,
    Eldritch,
}

/// What to make of a number or bool where an expression belongs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum LiteralForExpression {
    #[default]
    Error,
    Warning,
}

#[derive(Debug, Clone, Default)]
pub struct Reactions {
    pub game: IniGame,
    pub literal_for_expression: LiteralForExpression,
    /// Names each type's positional arguments. These add to the core set, and win over it.
    pub signatures: BTreeMap<String, Vec<String>>,
    /// Holds each source's tag under its key.
    pub tags: BTreeMap<String, String>,
    /// Files and folders whose names are tried when unbaking.
    pub dictionary: Vec<WordSource>,
}

/// A file or a folder, and the way in which files are read.
#[derive(Debug, Clone)]
pub struct WordSource {
    pub path: PathBuf,
    pub read: fn(&Path) -> io::Result<Vec<u8>>,
}

#[derive(Debug, Clone, Default)]
pub struct BlockSettings {
    /// The game's commands, with how many parameters each takes. Without them, any name is accepted.
    pub commands: Option<BTreeMap<String, RangeInclusive<usize>>>,
}
