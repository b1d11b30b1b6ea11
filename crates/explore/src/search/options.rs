//! Changes the state so that one turn has more options, or fewer.

use super::Explorer;
use super::findings::is_dim;
use crate::inputs::Settings;
use crate::machine::{Attempt, Move, Trace, Turn};
use crate::program::{BranchKind, MarkKind};

/// The decisions that made up a turn, by their positions in the trace.
pub struct OptionTests<'a> {
    explorer: &'a Explorer<'a>,
    attempt: &'a Attempt,
    trace: &'a Trace,
    /// The line of the reply.
    pub reply: u32,
    of_reply: Vec<u32>,
    /// For each option, the decisions that it lies under and the reply does not.
    showing: Vec<Vec<u32>>,
    /// These kept other options out.
    hiding: Vec<u32>,
}

impl<'a> OptionTests<'a> {
    pub fn new(explorer: &'a Explorer<'a>, attempt: &'a Attempt, trace: &'a Trace, turn: &Turn) -> Option<Self> {
        let reply = turn.reply?;
        let in_turn = |at: &u32| trace.decisions[*at as usize].moves == turn.moves;
        let hides = |at: &u32| {
            let lost = explorer.program.marks_on(trace.decisions[*at as usize].edge.opposite());
            lost.iter().any(|mark| matches!(mark.kind, MarkKind::Offer(_) | MarkKind::Line(_)))
        };
        let hiding = (0..trace.decisions.len() as u32).filter(in_turn).filter(hides).collect();
        let of_reply = Vec::from_iter(trace.ancestry(reply.under));
        let guards_of = |under| trace.ancestry(under).filter(|at| in_turn(at) && !of_reply.contains(at)).collect();
        let showing = turn.offers.iter().filter_map(|offer| offer.said).map(|said| guards_of(said.under)).collect();
        Some(OptionTests { explorer, attempt, trace, reply: reply.line, of_reply, showing, hiding })
    }

    fn turned(&self, at: u32, kept: &[u32]) -> Option<Attempt> {
        let (OptionTests { explorer, attempt, trace, .. }, kept) = (self, [kept, &self.of_reply].concat());
        let settings = explorer.turn(attempt, trace, at as usize, &kept, &Settings::default())?;
        let is_wanted = explorer.limits.seeks_dim_dead_ends || !is_dim(&explorer.inputs, &settings);
        is_wanted.then(|| Attempt { settings, moves: trace.moves.clone() })
    }

    fn may_fail(&self, at: &u32) -> bool {
        match self.explorer.kind_of(self.trace.decisions[*at as usize].edge) {
            BranchKind::Intelligence(Some(0..=4)) => self.explorer.limits.seeks_dim_dead_ends,
            _ => true,
        }
    }

    /// Whether this reply could be a dead end. The first of a talk cannot, since the engine adds an option to it.
    pub fn may_all_fail(&self) -> bool {
        matches!(self.trace.moves.last(), Some(Move::Choose(..)))
            && self.showing.iter().all(|guards| guards.iter().any(|at| self.may_fail(at)))
    }

    pub fn with_more_options(&self) -> Vec<Attempt> {
        let (showing, others) = (self.showing.concat(), self.hiding.iter().filter(|at| !self.of_reply.contains(at)));
        others.filter_map(|&at| self.turned(at, &showing)).collect()
    }

    pub fn with_fewer_options(&self) -> Vec<Attempt> {
        let first = self.showing.first().into_iter().flatten().filter(|at| self.may_fail(at));
        // An option that is hidden now may be hidden by another of its tests then.
        first.filter_map(|&at| self.turned(at, &self.hiding).or_else(|| self.turned(at, &[]))).collect()
    }
}
