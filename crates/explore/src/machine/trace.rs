//! What one play did.

use super::Move;
use super::values::{Datum, TextPiece, Value};
use crate::TextPart;
use crate::formula::{Formulas, Term};
use crate::inputs::{InputId, Inputs};
use crate::program::{Cell, Edge, Program};

/// No more pieces of a text are looked at. A script can double a text many times.
const MOST_PIECES: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    /// The last call returned.
    Finished,
    /// The last turn waits for a choice.
    Waiting,
    Failed,
    /// The play ran too long, or did what the machine cannot follow.
    GaveUp,
}

/// In the things of a trace, `moves` is the number of moves that had been made by then.
pub struct Decision {
    pub edge: Edge,
    pub test: Term,
    pub under: Option<u32>,
    pub moves: usize,
    pub signature: u64,
}

#[derive(Clone, Copy)]
pub struct Said {
    pub line: u32,
    pub list: i32,
    pub message: Datum,
    /// The decision that its code lay under.
    pub under: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Offer {
    /// The options that the engine adds itself have no line.
    pub said: Option<Said>,
    /// The name of its procedure, or 0.
    pub target: Value,
}

pub struct Turn {
    pub reply: Option<Said>,
    pub offers: Vec<Offer>,
    pub moves: usize,
    /// The position of the option that a move chose.
    pub chosen: Option<usize>,
}

#[derive(Clone, PartialEq)]
pub enum Incident {
    Error(String),
    /// The list, and the number that it lacks.
    MissingMessage(i32, i32),
    /// The reply of this line got no option, and so was not shown.
    DeadEnd(u32),
    Reward(Reward),
    /// The game changes in a way that the machine does not follow.
    Change,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reward {
    Experience(i32),
    Item(i32),
    Money(i32),
}

pub struct Happening {
    pub place: u32,
    pub incident: Incident,
    /// The computed value that is at fault, in an error or a missing message.
    pub culprit: Option<Term>,
    pub moves: usize,
}

pub struct Trace {
    pub moves: Vec<Move>,
    pub decisions: Vec<Decision>,
    pub turns: Vec<Turn>,
    /// The lines whose code ran, whether or not they were then shown.
    pub prepared: Vec<Said>,
    pub incidents: Vec<Happening>,
    pub writes: Vec<(Cell, Value, usize)>,
    pub ending: Ending,
    pub formulas: Formulas,
    pub(super) texts: Vec<TextPiece>,
    pub pinned: Vec<Term>,
    /// The inputs that were read, in order.
    pub asked: Vec<InputId>,
    /// These functions are stubs in `run`, though the machine works them out: a name, an argument and the result.
    pub worked_out: Vec<(&'static str, i32, i32)>,
    /// A digest of the values that have been written to the watched cells, and one of those written to all.
    pub signature: u64,
    pub state: u64,
}

impl Turn {
    pub fn lines(&self) -> impl Iterator<Item = Said> {
        self.reply.into_iter().chain(self.offers.iter().filter_map(|offer| offer.said))
    }

    /// The move that picks each option that has a line.
    pub fn choices(&self) -> impl Iterator<Item = (usize, Move)> {
        let line_of = |offer: &Offer| offer.said.map(|said| said.line);
        self.offers.iter().enumerate().filter_map(move |(at, offer)| {
            let twins = self.offers[..at].iter().filter(|other| line_of(other) == line_of(offer)).count();
            Some((at, Move::Choose(line_of(offer)?, twins as u32)))
        })
    }
}

impl Trace {
    pub(super) fn new() -> Trace {
        Trace {
            moves: Vec::new(),
            decisions: Vec::with_capacity(128),
            turns: Vec::new(),
            prepared: Vec::with_capacity(32),
            incidents: Vec::new(),
            writes: Vec::with_capacity(32),
            ending: Ending::Finished,
            formulas: Formulas::new(),
            texts: Vec::with_capacity(64),
            pinned: Vec::new(),
            asked: Vec::with_capacity(32),
            worked_out: Vec::new(),
            signature: 0,
            state: 0,
        }
    }

    pub fn waiting_turn(&self) -> Option<&Turn> {
        self.turns.last().filter(|_| self.ending == Ending::Waiting)
    }

    /// Whether a player could not tell the two plays apart.
    pub fn looks_like(&self, other: &Trace) -> bool {
        let shown = |trace: &Trace| {
            let lines = trace.turns.iter().flat_map(Turn::lines);
            let lines = lines.map(|said| (said.line, said.list, Value::fixed(said.message).integer()));
            let pieces = trace.texts.iter().filter_map(|piece| match *piece {
                TextPiece::Message(list, number) => Some((list, number)),
                _ => None,
            });
            let incidents = trace.incidents.iter().map(|happening| (happening.place, happening.incident.clone()));
            (
                trace.ending,
                trace.moves.clone(),
                Vec::from_iter(lines),
                Vec::from_iter(pieces),
                Vec::from_iter(incidents),
            )
        };
        shown(self) == shown(other)
    }

    /// A decision, and those that it lies under.
    pub fn ancestry(&self, innermost: Option<u32>) -> impl Iterator<Item = u32> {
        std::iter::successors(innermost, |&at| self.decisions[at as usize].under)
    }

    /// The inputs on which the course of the play depends.
    pub fn decisive_inputs(&self) -> Vec<InputId> {
        let tests = self.decisions.iter().map(|decision| decision.test);
        self.formulas.inputs_below(tests.chain(self.pinned.iter().copied())).collect()
    }

    pub(super) fn pieces(&self, text: u32) -> Vec<TextPiece> {
        let (mut pending, mut pieces) = (vec![text], Vec::new());
        for _ in 0..MOST_PIECES {
            match pending.pop().map(|text| self.texts[text as usize]) {
                Some(TextPiece::Joined(first, second)) => pending.extend([second, first]),
                Some(piece) => pieces.push(piece),
                None => return pieces,
            }
        }
        pieces.push(TextPiece::Unknown);
        pieces
    }

    pub fn parts(&self, said: Said, program: &Program) -> Vec<TextPart> {
        let part = |piece| match piece {
            TextPiece::Message(list, number) | TextPiece::Reworked(list, number) => {
                TextPart::Message { list, first: number, last: number }
            }
            TextPiece::Literal(index) => TextPart::Text(program.strings[index as usize].clone()),
            _ => TextPart::Computed,
        };
        match said.message {
            Datum::Int(number) => vec![part(TextPiece::Message(said.list, number))],
            Datum::Text(text) => self.pieces(text).into_iter().map(part).collect(),
            Datum::Float(_) => vec![TextPart::Computed],
        }
    }

    /// The known pieces of a text in order. The runtime may have anything between two of them.
    pub fn spelled(&self, text: u32, program: &Program, inputs: &Inputs) -> Vec<String> {
        let mut known = vec![String::new()];
        for piece in self.pieces(text) {
            let words = match piece {
                TextPiece::Literal(index) => Some(program.strings[index as usize].clone()),
                TextPiece::Message(list, number) => inputs.messages(list).and_then(|texts| texts.get(&number).cloned()),
                TextPiece::Number(value) if value.term == Term::FIXED => {
                    value.integer().map(|number| number.to_string())
                }
                _ => None,
            };
            match (words, known.last_mut()) {
                (Some(words), Some(last)) => *last += &words,
                _ => known.push(String::new()),
            }
        }
        known
    }

    /// The fewest characters that a line has.
    pub fn length_of(&self, said: Said, program: &Program, inputs: &Inputs) -> usize {
        let length = |text: &String| text.chars().count();
        match said.message {
            Datum::Int(number) => inputs.messages(said.list).and_then(|texts| texts.get(&number)).map_or(0, length),
            Datum::Text(text) => self.spelled(text, program, inputs).iter().map(length).sum(),
            Datum::Float(_) => 0,
        }
    }
}
