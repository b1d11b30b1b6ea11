//! What the index needs to know of an asset as a whole.

use crate::{FactSite, MacroDefinition};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Synopsis<'a> {
    #[default]
    None,
    #[serde(borrow)]
    Script(ScriptSynopsis<'a>),
    Map(MapSynopsis<'a>),
    List(ListSynopsis<'a>),
    Messages(MessagesSynopsis<'a>),
    /// The entries of `maps.txt`, in the order of their numbers.
    MapTable(Vec<MapTableLine<'a>>),
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScriptSynopsis<'a> {
    /// Each engine function and sfall metarule that the script can call is on a line of this.
    pub functions: &'a str,
    pub needs_sfall: bool,
    /// The first procedure of the bytecode's table, if it takes arguments.
    pub awkward_first: Option<(&'a str, FactSite<'a>)>,
    /// This is false for JavaScript and for bytecode that cannot be structured, whose uses are not known.
    pub is_analysed: bool,
    /// Only the script's own macros are here, and not its headers'.
    pub macros: Vec<MacroDefinition<'a>>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct MapSynopsis<'a> {
    /// The key of the `.gam` that the game loads with it, which goes by the name in its header.
    pub variables_key: &'a str,
    /// Without a `.gam`, the map has as many variables as it stores itself.
    pub stored_variables: u32,
    pub has_elevation: [bool; 3],
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct ListSynopsis<'a> {
    /// The name on each line in lower case, as the game reads this list. It is empty for a line that has none.
    #[serde(borrow)]
    pub names: Vec<&'a str>,
    /// Only `scripts.lst` has these.
    pub local_vars: Vec<u32>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct MapTableLine<'a> {
    /// The other tables call the map by this name, which is in lower case.
    pub name: &'a str,
    pub key: &'a str,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct MessagesSynopsis<'a> {
    /// The entries are in the order of their numbers.
    pub entries: Vec<MessageLine>,
    /// The number and the audio name of each entry that has one.
    #[serde(borrow)]
    pub speech: Vec<(i32, &'a str)>,
    /// The number of each entry that has `%` specifiers, and their letters in order.
    pub specifiers: Vec<(i32, String)>,
}

impl MessagesSynopsis<'_> {
    pub fn entry(&self, number: i32) -> Option<&MessageLine> {
        Some(&self.entries[self.entries.binary_search_by_key(&number, |entry| entry.number).ok()?])
    }

    pub fn specifiers_of(&self, number: i32) -> &str {
        let found = self.specifiers.binary_search_by_key(&number, |(known, _)| *known);
        found.map_or("", |position| &self.specifiers[position].1)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct MessageLine {
    pub number: i32,
    pub line: u32,
    pub has_text: bool,
}
