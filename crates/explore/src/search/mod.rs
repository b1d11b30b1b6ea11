//! Decides what to play next.
//!
//! `sweep` takes every option and turns every test once, the cheapest ways first. `pursuit` then goes after each line
//! that is left, with the state that matters to that line in view. `findings` keeps the mistakes that plays show, and
//! plays on to confirm those that take more than one.

mod findings;
mod options;
mod pursuit;
mod sweep;

pub use findings::{Suspicion, Witnessed};

use crate::inputs::{Inputs, Settings, cost};
use crate::machine::{Attempt, Ending, Move, Trace, Watched, play};
use crate::program::{BranchKind, Edge, Program};
use crate::reach::Reach;
use crate::solve::{Requirement, solve};
use crate::{SearchLimits, Surroundings};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

/// A play of an attempt, and what that cost.
#[derive(Clone)]
pub struct Priced {
    pub cost: u32,
    pub attempt: Attempt,
}

pub struct Explorer<'a> {
    pub program: &'a Program,
    pub reach: &'a Reach,
    pub inputs: Inputs<'a>,
    limits: SearchLimits,
    /// The cheapest attempt that shows each line.
    pub shown: Vec<Option<Priced>>,
    /// The first attempt that ran each line's code.
    pub prepared: Vec<Option<Attempt>>,
    /// The first attempt that came to each branch.
    pub visited: Vec<Option<Attempt>>,
    /// Whether some play has taken each edge.
    pub is_taken: Vec<bool>,
    pub witnessed: Witnessed,
    pub plays: u32,
}

/// Attempts that wait to be played, with a note for the search. Equal priorities go in the order of their arrival.
struct Agenda<T> {
    order: BinaryHeap<Reverse<(u32, usize)>>,
    entries: Vec<Option<(Attempt, T)>>,
    seen: FxHashSet<u64>,
}

impl<T> Agenda<T> {
    fn new() -> Self {
        Agenda { order: BinaryHeap::new(), entries: Vec::new(), seen: FxHashSet::default() }
    }

    fn push(&mut self, priority: u32, attempt: Attempt, note: T) {
        self.order.push(Reverse((priority, self.entries.len())));
        self.entries.push(Some((attempt, note)));
    }

    fn pop(&mut self) -> Option<(Attempt, T)> {
        self.entries[self.order.pop()?.0.1].take()
    }

    fn is_new(&mut self, attempt: &Attempt) -> bool {
        self.seen.insert(rustc_hash::FxBuildHasher.hash_one(attempt))
    }
}

fn cost_of_moves(moves: &[Move]) -> u32 {
    moves.iter().map(|made| if matches!(made, Move::Call(_)) { cost::CALL } else { cost::CHOICE }).sum()
}

impl Attempt {
    /// The same play, up to so many moves.
    pub fn until(&self, trace: &Trace, moves: usize) -> Attempt {
        Attempt { settings: self.settings.clone(), moves: trace.moves[..moves].to_vec() }
    }

    fn followed_by(&self, trace: &Trace, next: Move) -> Attempt {
        Attempt { settings: self.settings.clone(), moves: [&trace.moves[..], &[next]].concat() }
    }
}

impl<'a> Explorer<'a> {
    pub fn new(
        program: &'a Program,
        surroundings: &'a dyn Surroundings,
        reach: &'a Reach,
        limits: SearchLimits,
    ) -> Self {
        Explorer {
            program,
            reach,
            inputs: Inputs::new(program, surroundings),
            limits,
            shown: vec![None; program.lines.len()],
            prepared: vec![None; program.lines.len()],
            visited: vec![None; program.branches.len()],
            is_taken: vec![false; program.branches.len() * 2],
            witnessed: Witnessed::default(),
            plays: 0,
        }
    }

    pub fn search(&mut self) {
        let mut sweep = sweep::Sweep::new(self.program);
        self.sweep(&mut sweep, self.openings());
        self.pursue_the_rest(&mut sweep);
        self.pursue_dead_ends(sweep.hidings.into_keys());
        self.confirm_suspicions();
    }

    fn cost_of(&self, attempt: &Attempt) -> u32 {
        self.inputs.cost_of(&attempt.settings) + cost_of_moves(&attempt.moves)
    }

    /// The handlers that the game runs before anyone can talk, if they set up anything that a test may read.
    fn prelude(&self) -> Vec<Move> {
        let handlers = ["start", "map_enter_p_proc"].into_iter().filter_map(|name| self.program.procedure_named(name));
        let sets_up = |&at: &u32| {
            self.reach.writes[at as usize] != 0
                && self.program.procedures[at as usize].parameters == 0
                && !self.reach.entries.contains(&at)
        };
        handlers.filter(sets_up).map(Move::Call).collect()
    }

    /// The first moves of every way: each entry by itself, and after the prelude.
    fn openings(&self) -> Vec<Attempt> {
        let prelude = self.prelude();
        let mut entries = self.reach.entries.clone();
        entries.sort_by_key(|&at| !self.program.procedures[at as usize].name.eq_ignore_ascii_case("talk_p_proc"));
        let alone = entries.iter().map(|&entry| vec![Move::Call(entry)]);
        let prepared = entries.iter().map(|&entry| [&prelude[..], &[Move::Call(entry)]].concat());
        alone
            .chain(prepared.filter(|_| !prelude.is_empty()))
            .map(|moves| Attempt { moves, ..Attempt::default() })
            .collect()
    }

    /// Plays without taking note of anything.
    pub fn try_out(&mut self, attempt: &Attempt) -> Trace {
        self.plays += 1;
        play(self.program, &mut self.inputs, attempt, &Watched::default())
    }

    fn play(&mut self, attempt: &Attempt, watched: &Watched) -> Trace {
        self.plays += 1;
        let trace = play(self.program, &mut self.inputs, attempt, watched);
        for decision in &trace.decisions {
            self.is_taken[decision.edge.index()] = true;
            self.visited[decision.edge.branch as usize].get_or_insert_with(|| attempt.until(&trace, decision.moves));
        }
        for said in &trace.prepared {
            self.prepared[said.line as usize].get_or_insert_with(|| attempt.until(&trace, trace.moves.len()));
        }
        // The runtime would not come back from what the machine gave up on.
        let usable = trace.moves.len() + usize::from(trace.ending != Ending::GaveUp);
        let settings_cost = self.inputs.cost_of(&attempt.settings);
        for turn in trace.turns.iter().filter(|turn| turn.moves < usable) {
            let cost = settings_cost + cost_of_moves(&trace.moves[..turn.moves]);
            for said in turn.lines() {
                let best = &mut self.shown[said.line as usize];
                if best.as_ref().is_none_or(|best| cost < best.cost) {
                    *best = Some(Priced { cost, attempt: attempt.until(&trace, turn.moves) });
                }
            }
        }
        self.witness(attempt, &trace);
        trace
    }

    /// The decisions without which the play would not have come as far as the one at `end`.
    fn course(&self, trace: &Trace, end: usize) -> Vec<u32> {
        let (under, moves) = trace.decisions.get(end).map_or((None, usize::MAX), |last| (last.under, last.moves));
        let earlier = trace.turns.iter().filter(|turn| turn.moves < moves);
        let chosen = earlier.filter_map(|turn| turn.offers[turn.chosen?].said?.under);
        let steers = |&at: &u32| {
            let branch = &self.program.branches[trace.decisions[at as usize].edge.branch as usize];
            branch.may_leave || branch.kind == BranchKind::Hazard
        };
        let mut course = Vec::from_iter(under.into_iter().chain(chosen).flat_map(|at| trace.ancestry(Some(at))));
        course.extend((0..end as u32).filter(steers));
        course
    }

    /// Finds settings with which a decision goes the other way, and those on the course to it and in `also_kept` stay.
    fn turn(
        &self,
        attempt: &Attempt,
        trace: &Trace,
        at: usize,
        also_kept: &[u32],
        frozen: &Settings,
    ) -> Option<Settings> {
        let decision = &trace.decisions[at];
        if decision.test == crate::formula::Term::FIXED {
            return None;
        }
        let mut kept = self.course(trace, at);
        kept.extend(also_kept);
        kept.retain(|&other| other as usize != at);
        kept.sort_unstable();
        kept.dedup();
        let requirement = |&at: &u32| (trace.decisions[at as usize].test, trace.decisions[at as usize].edge.holds);
        let kept: Vec<Requirement> = kept.iter().map(requirement).collect();
        let is_strict = self.kind_of(decision.edge) == BranchKind::Hazard;
        let goal = (decision.test, !decision.edge.holds);
        solve(&trace.formulas, &self.inputs, (goal, &kept), &attempt.settings, frozen, is_strict)
    }

    fn kind_of(&self, edge: Edge) -> BranchKind {
        self.program.branches[edge.branch as usize].kind
    }

    /// Drops the settings without which a play still does what is wanted.
    pub fn simplify(&mut self, mut attempt: Attempt, is_wanted: impl Fn(&Self, &Trace) -> bool) -> (Attempt, Trace) {
        let mut trace = self.try_out(&attempt);
        attempt.settings.0.retain(|(input, _)| trace.asked.contains(input));
        for at in (0..attempt.settings.0.len()).rev() {
            let mut simpler = attempt.clone();
            simpler.settings.0.remove(at);
            let played = self.try_out(&simpler);
            if played.ending != Ending::GaveUp && is_wanted(self, &played) {
                (attempt, trace) = (simpler, played);
            }
        }
        (attempt, trace)
    }
}
