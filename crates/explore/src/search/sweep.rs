//! The first search: every option is taken and every test turned, each once, the cheapest ways first.

use super::findings::{OPTIONS_ROOM, is_dim};
use super::options::OptionTests;
use super::{Agenda, Explorer};
use crate::formula::Term;
use crate::inputs::{Settings, cost};
use crate::machine::{Attempt, Ending, Move, Trace, Turn, Watched};
use crate::program::{BranchKind, Cell, Edge, Program};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// The sweep plays at most this many times for each line and branch of the script.
const PLAYS_FOR_EACH: usize = 8;
/// An edge is left to the pursuit after this many tries that did not take it.
const MOST_TRIES: u8 = 6;
/// The search for a player who gets no option goes on from this many plays of one reply.
const MOST_HIDINGS: u8 = 16;
/// More options are sought for a turn only when it fills this much of the room for them.
const CROWDED: usize = OPTIONS_ROOM / 3;

/// What an attempt is for. It is not played if another has done that meanwhile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Purpose {
    Edge(Edge),
    /// The option, and whether the player is dim.
    Option(Move, bool),
    /// A reply's line, and the height of the options to beat.
    Crowd(u32, usize),
    Other,
}

pub struct Sweep {
    plays_left: usize,
    agenda: Agenda<Purpose>,
    /// The cost of the cheapest attempt that waits for each purpose.
    offered: FxHashMap<Purpose, u32>,
    tries: Vec<u8>,
    chosen: FxHashSet<(Move, bool)>,
    /// The values that a talk has left in the script's own variables.
    left_behind: FxHashSet<(Cell, i32)>,
    /// For each reply's line, the greatest height of its options so far.
    tallest: FxHashMap<u32, usize>,
    /// The lines of the replies whose options all have conditions, and how often each has been played.
    pub hidings: BTreeMap<u32, u8>,
}

impl Sweep {
    pub fn new(program: &Program) -> Sweep {
        let (offered, chosen, left_behind, tallest, hidings) = Default::default();
        let plays_left = (program.lines.len() + program.branches.len() + 10) * PLAYS_FOR_EACH;
        let tries = vec![0; program.branches.len() * 2];
        Sweep { plays_left, agenda: Agenda::new(), offered, tries, chosen, left_behind, tallest, hidings }
    }

    fn offer(&mut self, cost: u32, attempt: Attempt, purpose: Purpose) {
        if self.is_cheaper(purpose, cost) {
            self.offered.extend(matches!(purpose, Purpose::Edge(_) | Purpose::Option(..)).then_some((purpose, cost)));
            self.agenda.push(cost, attempt, purpose);
        }
    }

    fn is_cheaper(&self, purpose: Purpose, cost: u32) -> bool {
        self.offered.get(&purpose).is_none_or(|&known| cost < known)
    }
}

impl Explorer<'_> {
    /// Goes on from these attempts to all that is new beyond them.
    pub(super) fn sweep(&mut self, sweep: &mut Sweep, starts: impl IntoIterator<Item = Attempt>) {
        starts.into_iter().for_each(|attempt| sweep.offer(self.cost_of(&attempt), attempt, Purpose::Other));
        while let Some((attempt, purpose)) = sweep.agenda.pop().filter(|_| sweep.plays_left > 0) {
            sweep.offered.remove(&purpose);
            let is_needed = match purpose {
                Purpose::Edge(edge) => !self.is_taken[edge.index()],
                Purpose::Option(choice, is_dim) => sweep.chosen.insert((choice, is_dim)),
                Purpose::Crowd(reply, height) => sweep.tallest[&reply] <= height,
                Purpose::Other => true,
            };
            if !is_needed || !sweep.agenda.is_new(&attempt) {
                continue;
            }
            sweep.plays_left -= 1;
            let trace = self.play(&attempt, &Watched::default());
            if let Purpose::Edge(edge) = purpose {
                sweep.tries[edge.index()] += 1;
            }
            self.turn_tests(sweep, &attempt, &trace);
            match (trace.waiting_turn(), trace.ending) {
                (Some(turn), _) => {
                    self.take_options(sweep, &attempt, &trace, turn);
                    self.vary_options(sweep, &attempt, &trace, turn);
                }
                (_, Ending::Finished) => self.talk_again(sweep, &attempt, &trace),
                _ => {}
            }
        }
    }

    fn turn_tests(&self, sweep: &mut Sweep, attempt: &Attempt, trace: &Trace) {
        let settings_cost = self.inputs.cost_of(&attempt.settings);
        for (at, decision) in trace.decisions.iter().enumerate() {
            let wanted = decision.edge.opposite();
            // An option for any ordinary player is hidden only from the dim, who take their own way.
            let only_hides = !wanted.holds
                && match self.kind_of(wanted) {
                    BranchKind::Intelligence(Some(..=4)) => !self.limits.seeks_dim_dead_ends,
                    _ => false,
                };
            let is_open = !self.is_taken[wanted.index()] && sweep.tries[wanted.index()] < MOST_TRIES;
            if !is_open || only_hides || decision.test == Term::FIXED {
                continue;
            }
            let least = settings_cost + super::cost_of_moves(&trace.moves[..decision.moves]) + cost::SETTING;
            if !sweep.is_cheaper(Purpose::Edge(wanted), least) {
                continue;
            }
            match self.turn(attempt, trace, at, &[], &Settings::default()) {
                Some(settings) => {
                    let turned = Attempt { settings, moves: trace.moves[..decision.moves].to_vec() };
                    sweep.offer(self.cost_of(&turned), turned, Purpose::Edge(wanted));
                }
                None => sweep.tries[wanted.index()] += 1,
            }
        }
    }

    fn take_options(&self, sweep: &mut Sweep, attempt: &Attempt, trace: &Trace, turn: &Turn) {
        let is_dim = is_dim(&self.inputs, &attempt.settings);
        for (_, choice) in turn.choices() {
            if !sweep.chosen.contains(&(choice, is_dim)) {
                let next = attempt.followed_by(trace, choice);
                sweep.offer(self.cost_of(&next), next, Purpose::Option(choice, is_dim));
            }
        }
    }

    /// Looks for the player who gets no option at this turn, and for the one who gets the most.
    fn vary_options(&self, sweep: &mut Sweep, attempt: &Attempt, trace: &Trace, turn: &Turn) {
        let Some(tests) = OptionTests::new(self, attempt, trace, turn) else { return };
        let (height, known) = (self.height_of(trace, turn), sweep.tallest.entry(tests.reply).or_default());
        if height > std::mem::replace(known, height.max(*known)) && (CROWDED..=OPTIONS_ROOM).contains(&height) {
            for next in tests.with_more_options() {
                sweep.offer(self.cost_of(&next), next, Purpose::Crowd(tests.reply, height));
            }
        }
        if tests.may_all_fail() {
            let hidings = sweep.hidings.entry(tests.reply).or_default();
            *hidings = hidings.saturating_add(1);
            for next in if *hidings <= MOST_HIDINGS { tests.with_fewer_options() } else { Vec::new() } {
                sweep.offer(self.cost_of(&next), next, Purpose::Other);
            }
        }
    }

    /// Comes back after a talk that left a new value in a variable whose tests have not all gone both ways.
    fn talk_again(&self, sweep: &mut Sweep, attempt: &Attempt, trace: &Trace) {
        let is_awaited = |cell: Cell| {
            let mut branches = self.program.branches.iter().zip(self.is_taken.chunks(2));
            branches.any(|(branch, taken)| taken[0] != taken[1] && branch.reads.contains(&cell))
        };
        let mut is_new = false;
        for &(cell, value, _) in trace.writes.iter().filter(|(_, value, _)| value.term == Term::FIXED) {
            is_new |= value.integer().is_some_and(|value| sweep.left_behind.insert((cell, value))) && is_awaited(cell);
        }
        for &entry in self.reach.entries.iter().filter(|_| is_new) {
            let next = attempt.followed_by(trace, Move::Call(entry));
            sweep.offer(self.cost_of(&next), next, Purpose::Other);
        }
    }
}
