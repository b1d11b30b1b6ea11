//! `karmavar.txt` and `genrep.txt`, which fill the character screen's karma page.

use crate::at_line::{AtLine, repeats};
use crate::syntax::rows::rows;
use crate::syntax::text::TableText;
use schemars::JsonSchema;
use serde::Serialize;
use std::cmp::Reverse;

/// `data/karmavar.txt`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct KarmaTable {
    /// Sorted by `global`, as the game does.
    pub titles: Vec<KarmaTitle>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct KarmaTitle {
    /// It is listed while this global variable is not 0. Variable 0 is the karma itself, which `genrep.txt` names.
    pub global: AtLine<i32>,
    /// A position in `art/skilldex/skilldex.lst`, from 0.
    pub art_index: AtLine<i32>,
    /// In `game/editor.msg`.
    pub name_message: AtLine<i32>,
    /// In `game/editor.msg`.
    pub description_message: AtLine<i32>,
}

impl KarmaTable {
    pub(crate) fn read(text: &TableText) -> Self {
        let mut titles = Vec::from_iter(rows(text, 4).iter().map(|row| KarmaTitle {
            global: row.number(0),
            art_index: row.number(1),
            name_message: row.number(2),
            description_message: row.number(3),
        }));
        for (global, first) in repeats(titles.iter().map(|title| &title.global)) {
            text.warn(global.line, format!("line {first} has this variable too, so one title brings the other"));
        }
        titles.sort_by_key(|title| title.global.value);
        KarmaTable { titles }
    }
}

/// `data/genrep.txt`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct ReputationTable {
    /// The highest comes first. The player has the first whose `min_karma` global variable 0 reaches.
    pub reputations: Vec<Reputation>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Reputation {
    pub min_karma: i32,
    /// In `game/editor.msg`.
    pub name_message: AtLine<i32>,
}

impl ReputationTable {
    pub(crate) fn read(text: &TableText) -> Self {
        let mut reputations = Vec::from_iter(
            rows(text, 2).iter().map(|row| Reputation { min_karma: row.number(0).value, name_message: row.number(1) }),
        );
        reputations.sort_by_key(|reputation| Reverse(reputation.min_karma));
        for pair in reputations.windows(2).filter(|pair| pair[0].min_karma == pair[1].min_karma) {
            let message =
                format!("line {} starts at this karma too, so one of them is never shown", pair[0].name_message.line);
            text.warn(pair[1].name_message.line, message);
        }
        ReputationTable { reputations }
    }
}
