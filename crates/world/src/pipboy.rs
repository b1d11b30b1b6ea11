//! `quests.txt` and `holodisk.txt`, which fill the Pip-Boy's status page.

use crate::at_line::{AtLine, repeats};
use crate::syntax::rows::rows;
use crate::syntax::text::TableText;
use schemars::JsonSchema;
use serde::Serialize;

/// `data/quests.txt`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct QuestTable {
    /// Sorted by `location_message`, as the game does.
    pub quests: Vec<Quest>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Quest {
    /// The name of its town, in `game/map.msg`.
    pub location_message: AtLine<i32>,
    /// In `game/quests.msg`.
    pub description_message: AtLine<i32>,
    /// The number of the global variable that holds its state.
    pub global: AtLine<i32>,
    /// It is listed while the variable is at least this.
    pub shown_from: i32,
    /// It is struck out while the variable is at least this.
    pub completed_from: i32,
}

impl QuestTable {
    pub(crate) fn read(text: &TableText) -> Self {
        let mut quests = Vec::from_iter(rows(text, 5).iter().map(|row| Quest {
            location_message: row.number(0),
            description_message: row.number(1),
            global: row.number(2),
            shown_from: row.number(3).value,
            completed_from: row.number(4).value,
        }));
        for quest in quests.iter().filter(|quest| quest.completed_from < quest.shown_from) {
            let message = "the quest is completed at a lower value than it is shown, so it is never shown as open";
            text.warn(quest.global.line, message.into());
        }
        // One quest may go through several variables, so only a line that repeats both is a slip.
        let pairs = Vec::from_iter(
            quests.iter().map(|quest| quest.global.map(|global| (global, quest.description_message.value))),
        );
        for (pair, first) in repeats(pairs.iter()) {
            text.warn(pair.line, format!("line {first} has this text and variable too, so the quest is listed twice"));
        }
        quests.sort_by_key(|quest| quest.location_message.value);
        QuestTable { quests }
    }
}

/// `data/holodisk.txt`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct HolodiskTable {
    pub holodisks: Vec<Holodisk>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Holodisk {
    /// It is listed while this global variable is not 0.
    pub global: AtLine<i32>,
    /// In `game/pipboy.msg`.
    pub name_message: AtLine<i32>,
    /// Its first line in `game/pipboy.msg`. The text goes on to a message that reads `**END-DISK**`.
    pub text_message: AtLine<i32>,
}

impl HolodiskTable {
    pub(crate) fn read(text: &TableText) -> Self {
        let holodisks = rows(text, 3).into_iter().map(|row| Holodisk {
            global: row.number(0),
            name_message: row.number(1),
            text_message: row.number(2),
        });
        let holodisks = Vec::from_iter(holodisks);
        for (global, first) in repeats(holodisks.iter().map(|disk| &disk.global)) {
            text.warn(global.line, format!("line {first} has this variable too, so one holodisk brings the other"));
        }
        for (message, first) in repeats(holodisks.iter().map(|disk| &disk.text_message)) {
            text.warn(message.line, format!("line {first} has this text too, so both holodisks read the same"));
        }
        HolodiskTable { holodisks }
    }
}
