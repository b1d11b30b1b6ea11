//! `endgame.txt` and `enddeath.txt`: what the narrator says when the game is won or lost.

use crate::AtLine;
use crate::syntax::rows::{TableRow, rows};
use crate::syntax::text::TableText;
use crate::syntax::{is_space, leading_number};
use schemars::JsonSchema;
use serde::Serialize;

/// The game pans across this one picture, and shows all others still.
const PANNED_ART: i32 = 327;
const LONGEST_SLIDE_NARRATION: usize = 11;
const LONGEST_DEATH_NARRATION: usize = 15;

/// `data/endgame.txt`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct EndingTable {
    /// In the order in which they are shown.
    pub slides: Vec<EndingSlide>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct EndingSlide {
    /// It is shown if this global variable equals `value`.
    pub global: AtLine<i32>,
    pub value: i32,
    /// A position in `art/intrface/intrface.lst`, from 0.
    pub art_index: AtLine<i32>,
    /// The stem of `sound/speech/narrator/*.acm` and of `text/<language>/cuts/*.txt`, in lower case.
    pub narration: AtLine<String>,
    /// Only for the picture that the game pans across: 1 is to the right, and -1 to the left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pan: Option<i32>,
}

impl EndingTable {
    pub(crate) fn read(text: &TableText) -> Self {
        let slides = rows(text, 4).into_iter().map(|row| EndingSlide {
            global: row.number(0),
            value: row.number(1).value,
            art_index: row.number(2),
            narration: narration(&row, 3, LONGEST_SLIDE_NARRATION),
            pan: (row.number(2).value == PANNED_ART).then(|| pan(&row)),
        });
        EndingTable { slides: slides.collect() }
    }
}

fn pan(row: &TableRow) -> i32 {
    let direction = row.cells.get(4).map_or(1, |cell| leading_number(cell, 10).0);
    if direction == 0 {
        row.place.warn("the game takes what follows the name for the direction 0, so the picture does not pan".into());
    }
    direction
}

fn narration(row: &TableRow, column: usize, longest: usize) -> AtLine<String> {
    let name = row.cells[column].trim_end_matches(is_space);
    if name.is_empty() || name.contains(['#', ';']) {
        row.place.warn(format!("the game takes `{name}` for the name of the narration"));
    } else if name.len() > longest {
        row.place.warn(format!("the game has room for {longest} characters of this name, so it may not find `{name}`"));
    }
    row.place.at(name.to_lowercase())
}

/// `data/enddeath.txt`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct DeathTable {
    pub deaths: Vec<DeathNarration>,
}

/// It may be chosen if each of the conditions that it has holds.
#[derive(Debug, Serialize, JsonSchema)]
pub struct DeathNarration {
    /// This global variable must be less than `below`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub global: Option<AtLine<i32>>,
    pub below: i32,
    /// The player must know this area of `city.txt`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub known_area: Option<AtLine<i32>>,
    /// The player must not know this area of `city.txt`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unknown_area: Option<AtLine<i32>>,
    pub min_level: i32,
    /// Its share of the sum over all that may be chosen.
    pub weight: i32,
    /// The stem of `sound/speech/narrator/*.acm` and of `text/<language>/cuts/*.txt`, in lower case.
    pub narration: AtLine<String>,
}

impl DeathTable {
    pub(crate) fn read(text: &TableText) -> Self {
        let deaths = rows(text, 7).into_iter().map(|row| DeathNarration {
            global: row.number(0).unless_none(),
            below: row.number(1).value,
            known_area: row.number(2).unless_none(),
            unknown_area: row.number(3).unless_none(),
            min_level: row.number(4).value,
            weight: row.number(5).value,
            narration: narration(&row, 6, LONGEST_DEATH_NARRATION),
        });
        DeathTable { deaths: deaths.collect() }
    }
}
