//! `scripts.lst`, and what it says about the base game.

use super::ModIndex;
use super::lists::SCRIPTS;
use rustc_hash::FxHashMap;

/// The first line of the games' own list, and so of every list that grew from it.
const PLAYER_SCRIPT: &str = "obj_dude";
/// No game's own list is longer: this is Fallout 2's with the Unofficial Patch's few additions.
const BASE_GAME_LINES: i32 = 1308;

/// Scripts count its lines from 1.
pub struct IndexedScriptList<'a> {
    names: Vec<&'a str>,
    local_vars: Vec<u32>,
    numbers: FxHashMap<&'a str, Vec<i32>>,
    /// How many of the lines may stand for files of a base game that is not among the layers.
    unseen_lines: i32,
}

impl<'a> IndexedScriptList<'a> {
    pub(super) fn read(index: &ModIndex<'a>) -> Option<Self> {
        let list = index.list(SCRIPTS)?;
        let lies_over_a_game = list.names.first() == Some(&PLAYER_SCRIPT) && !index.has_base_game();
        let mut numbers: FxHashMap<_, Vec<_>> = FxHashMap::default();
        (1..).zip(&list.names).for_each(|(number, name)| numbers.entry(*name).or_default().push(number));
        Some(IndexedScriptList {
            names: list.names.clone(),
            local_vars: list.local_vars.clone(),
            numbers,
            unseen_lines: if lies_over_a_game { BASE_GAME_LINES } else { 0 },
        })
    }

    pub fn name(&self, number: i32) -> Option<&'a str> {
        self.names.get(usize::try_from(number).ok()?.checked_sub(1)?).copied().filter(|name| !name.is_empty())
    }

    /// A script may be on several lines, or on none.
    pub fn numbers_of(&self, name: &str) -> &[i32] {
        self.numbers.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn numbered(&self) -> impl Iterator<Item = (i32, &'a str)> {
        (1..=self.names.len() as i32).filter_map(|number| Some((number, self.name(number)?)))
    }

    /// `number` is one of the list's.
    pub fn local_vars(&self, number: i32) -> u32 {
        self.local_vars[number as usize - 1]
    }

    pub(super) fn is_whole(&self) -> bool {
        self.unseen_lines == 0
    }

    /// Whether a script of this name, and its messages, may be in the base game.
    pub fn may_be_unseen(&self, name: &str) -> bool {
        self.numbers_of(name).first().is_some_and(|number| *number <= self.unseen_lines)
    }

    /// The engine gives the first line's script to the player.
    pub fn is_players(&self, name: &str) -> bool {
        self.name(1) == Some(name) && name == PLAYER_SCRIPT
    }
}
