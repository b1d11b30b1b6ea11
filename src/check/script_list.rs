//! `scripts.lst`, and what it says about the base game.

use super::Survey;
use serde::Deserialize;
use vaultbake_diagnostics::{Diagnostic, Location};

pub const KEY: &str = "scripts/scripts.lst";
/// The first line of the games' own list, and so of every list that grew from it.
const PLAYER_SCRIPT: &str = "obj_dude";
/// No game's own list is longer: this is Fallout 2's with the Unofficial Patch's few additions.
const BASE_GAME_LINES: usize = 1308;

#[derive(Deserialize)]
pub struct PublishedScriptList {
    lines: Vec<String>,
    pub names: Vec<String>,
    pub local_vars: Vec<u32>,
    /// How many of the lines may stand for files of a base game that is not among the layers.
    #[serde(skip)]
    unseen_lines: usize,
}

impl PublishedScriptList {
    pub fn read(survey: &Survey) -> Result<Option<PublishedScriptList>, Diagnostic> {
        let Some(job) = survey.job(KEY) else { return Ok(None) };
        let mut list: PublishedScriptList = survey.read(job)?;
        let is_master =
            |layer: &std::path::PathBuf| layer.file_stem().is_some_and(|s| s.eq_ignore_ascii_case("master"));
        if list.name(1) == Some(PLAYER_SCRIPT) && !survey.config.roots.layers.iter().any(is_master) {
            list.unseen_lines = BASE_GAME_LINES;
        }
        Ok(Some(list))
    }

    /// Scripts count its lines from 1.
    pub fn name(&self, number: usize) -> Option<&str> {
        self.names.get(number.checked_sub(1)?).map(String::as_str).filter(|name| !name.is_empty())
    }

    pub fn numbered(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..=self.names.len()).filter_map(|number| Some((number, self.name(number)?)))
    }

    /// Whether the layers are the whole game.
    pub fn is_whole(&self) -> bool {
        self.unseen_lines == 0
    }

    /// Whether a script of this name, and its messages, may be in the base game.
    pub fn may_be_unseen(&self, name: &str) -> bool {
        self.names.iter().take(self.unseen_lines).any(|known| known == name)
    }

    pub fn location(&self, number: usize) -> Location {
        let line = &self.lines[number - 1];
        let (name, rest) = line.split_at(line.find([' ', '\t', ';', '#']).unwrap_or(line.len()));
        Location::in_line(KEY, number as u32, ["", name, rest])
    }
}
