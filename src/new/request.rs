//! What to add, as the command line or the viewer asks for it.

use super::changes::refusal;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_source::check_portable;

const LONGEST_NAME: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NewKind {
    Script,
    Gvar,
    Item,
    Critter,
    Scenery,
    Map,
}

#[derive(clap::Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewRequest {
    pub kind: NewKind,
    /// Letters, digits and `_`. It becomes the macro's name, and the file's for a script, a map or art
    pub name: String,
    /// Start from this script, prototype or map
    #[arg(long, value_name = "THING")]
    pub like: Option<String>,
    /// What the game calls it [default: NAME in words]
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Its description in the game, or the remark beside a script or a variable
    #[arg(long, value_name = "TEXT")]
    pub description: Option<String>,
    /// An item's or scenery's subtype, such as weapon or door; or a script's use: critter, object, map or spatial
    #[arg(long = "type", value_name = "TYPE", conflicts_with = "like")]
    #[serde(rename = "type")]
    pub subtype: Option<String>,
    /// A prototype's art: a PNG, a folder of frames, an FRM, or a name on the art list
    #[arg(long, value_name = "ART")]
    pub art: Option<String>,
    /// The same for an item in an inventory [default: the picture given with --art]
    #[arg(long, value_name = "ART")]
    pub inventory_art: Option<String>,
    /// The script that a prototype or a map runs
    #[arg(long, value_name = "STEM")]
    pub script: Option<String>,
    /// How many local variables a script has [default: 8]
    #[arg(long, value_name = "N")]
    pub local_vars: Option<u16>,
    /// The folder for a script's source [default: that of the last script on the list]
    #[arg(long, value_name = "DIR", conflicts_with = "like")]
    #[serde(skip)]
    pub folder: Option<PathBuf>,
    /// The value that a variable starts with [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub value: Option<i32>,
    /// Make it a variable of this map, and not of the whole game
    #[arg(long, value_name = "MAP")]
    pub map: Option<String>,
    /// The area of the world map that a map belongs to, by its name or number in city.txt
    #[arg(long, value_name = "AREA")]
    pub area: Option<String>,
}

impl NewRequest {
    pub fn check(&self) -> Result<(), Diagnostic> {
        use NewKind::*;
        let options: [(&str, bool, &[NewKind]); 11] = [
            ("like", self.like.is_some(), &[Script, Item, Critter, Scenery, Map]),
            ("title", self.title.is_some(), &[Script, Item, Critter, Scenery, Map]),
            ("type", self.subtype.is_some(), &[Script, Item, Scenery]),
            ("art", self.art.is_some(), &[Item, Critter, Scenery]),
            ("inventory-art", self.inventory_art.is_some(), &[Item]),
            ("script", self.script.is_some(), &[Item, Critter, Scenery, Map]),
            ("local-vars", self.local_vars.is_some(), &[Script]),
            ("folder", self.folder.is_some(), &[Script]),
            ("value", self.value.is_some(), &[Gvar]),
            ("map", self.map.is_some(), &[Gvar]),
            ("area", self.area.is_some(), &[Map]),
        ];
        let is_word = self.name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        let problem = match options.into_iter().find(|(_, is_given, kinds)| *is_given && !kinds.contains(&self.kind)) {
            Some((option, ..)) => {
                format!("--{option} is not for `new {}`", serde_json::json!(self.kind).as_str().unwrap_or_default())
            }
            None if !is_word || !(1..=LONGEST_NAME).contains(&self.name.len()) => {
                format!(
                    "a name has 1 to {LONGEST_NAME} letters, digits and `_`, and no extension; give what the game shows with --title"
                )
            }
            None => return Ok(()),
        };
        Err(Diagnostic::new(Code::Config, problem))
    }

    /// The name without a macro's prefix, in case that was typed too.
    pub fn bare_name(&self, prefix: &str) -> &str {
        let (start, rest) = self.name.split_at(prefix.len().min(self.name.len()));
        if start.eq_ignore_ascii_case(prefix) && !rest.is_empty() { rest } else { &self.name }
    }

    /// The name as that of a file, for which the game has room for `longest` characters.
    pub fn file_stem(&self, prefix: &str, longest: usize) -> Result<&str, Diagnostic> {
        // In lower case, what looks like a prefix is a part of the name, as in `map_one`.
        let stem = if self.name.starts_with(prefix) { self.bare_name(prefix) } else { &self.name };
        if stem.len() > longest {
            return Err(refusal(format!(
                "the game has room for {longest} characters of this name, and `{stem}` has {}",
                stem.len()
            )));
        }
        check_portable(stem).map(|()| stem).map_err(|why| refusal(format!("`{stem}` cannot name a file: {why}")))
    }

    pub fn title(&self, bare_name: &str) -> String {
        let word = |word: &str| word[..1].to_uppercase() + &word[1..].to_lowercase();
        let words = || Vec::from_iter(bare_name.split('_').filter(|word| !word.is_empty()).map(word)).join(" ");
        self.title.clone().unwrap_or_else(words)
    }

    pub fn description(&self) -> &str {
        self.description.as_deref().unwrap_or_default()
    }
}
