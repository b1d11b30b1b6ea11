//! Finds a way to each line of a script's conversations, and the mistakes that show on the way.
//!
//! `lower` turns the compiler's tree into a [`Program`], and `reach` proves which of its lines can never show. The
//! `machine` plays the program as the script runtime would, and keeps for each test a formula over the game's state.
//! `search` has `solve` turn those tests the other way, and plays again. The machine is only a guide: `proof` counts a
//! way once the real runtime has shown the same conversation.

mod formula;
mod inputs;
mod lower;
mod machine;
mod outline;
mod program;
mod proof;
mod random;
mod reach;
mod search;
mod solve;
mod way;

pub use inputs::StoredValues;
pub use outline::{OutlineNode, TextPart, outline};
pub use program::{Cell, Line, LineKind, Program};
pub use proof::Replayed;
pub use way::{Way, WayValue};

use serde::{Deserialize, Serialize};
use std::sync::Arc;
use vaultbake_diagnostics::Code;

/// The text of each message of a file, by its number.
pub type MessageTexts = rustc_hash::FxHashMap<i32, String>;

/// What the rest of the mod means to a script.
pub trait Surroundings {
    /// The dialogue file of the script with this number, unless no layer has it.
    fn messages(&self, list: i32) -> Option<Arc<MessageTexts>>;
    /// What the mod stores in a global or a map variable.
    fn stored(&self, cell: Cell) -> StoredValues;
}

#[derive(Clone, Copy, Hash)]
pub struct SearchLimits {
    /// The search for one line that the first sweep missed plays at most this many times.
    pub plays_a_line: u32,
    /// Whether to look for dead ends that only an Intelligence below 4 meets.
    pub seeks_dim_dead_ends: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Exploration {
    /// There is one for each of the program's lines.
    pub lines: Vec<LineState>,
    pub ways: Vec<Way>,
    pub findings: Vec<ConversationFinding>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum LineState {
    /// `way` is a position in the ways, and `shown` is what the line says there.
    Reached {
        way: usize,
        shown: Vec<TextPart>,
    },
    Unreachable(String),
    /// The text says what stood in the way.
    Unknown(String),
}

#[derive(Serialize, Deserialize)]
pub struct ConversationFinding {
    pub code: Code,
    /// This is a position in the program's places.
    pub place: u32,
    pub message: String,
    pub way: Option<usize>,
}

/// `replay` plays a way on the real runtime.
pub fn explore(
    program: &Program,
    surroundings: &dyn Surroundings,
    limits: SearchLimits,
    replay: &mut dyn FnMut(&Way) -> Replayed,
) -> Exploration {
    let reach = reach::Reach::find(program);
    let mut explorer = search::Explorer::new(program, surroundings, &reach, limits);
    explorer.search();
    proof::conclude(explorer, replay)
}
