//! The mistakes that plays show.

use super::{Agenda, Explorer, Priced};
use crate::formula::Term;
use crate::inputs::{Argument, Inputs, MOST_ARGUMENTS, PLAYER, STAT_INTELLIGENCE, Settings, Subject};
use crate::machine::{Attempt, Ending, Incident, Move, Reward, Trace, Turn};
use crate::program::{Cell, MarkKind};
use crate::reach::FAR;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use vaultbake_diagnostics::Code;
use vaultbake_ssl::ast::Binary;

/// The window has room for options of this many pixels with sfall, which allows 2 more than the game does by itself.
pub const OPTIONS_ROOM: usize = 108;
const LINE_HEIGHT: usize = 10;
const OPTION_GAP: usize = 2;
/// A line of the window is 383 pixels wide, and a character of the game's font takes about 6. This errs towards fitting.
const CHARACTERS_A_LINE: usize = 70;
const LOWEST_ORDINARY_INTELLIGENCE: i32 = 4;
/// Looking for the way out of a turn, or for the way back to a reward, plays at most this many times.
const PLAYS_FOR_EXIT: u32 = 120;
const PLAYS_FOR_REWARD: u32 = 24;

#[derive(Clone)]
pub struct Suspicion {
    pub message: String,
    pub best: Priced,
}

#[derive(Default)]
pub struct Witnessed {
    /// The findings, by place and code.
    pub findings: BTreeMap<(u32, Code), Suspicion>,
    rewards: BTreeMap<u32, (Priced, Reward)>,
    /// A play that waits at each different turn with no plain way out.
    turns: BTreeMap<u64, Priced>,
}

pub fn intelligence(inputs: &Inputs, settings: &Settings) -> Option<i32> {
    let mut arguments = [Argument::Absent; MOST_ARGUMENTS];
    arguments[..2].copy_from_slice(&[Argument::Object(PLAYER), Argument::Int(STAT_INTELLIGENCE)]);
    settings.get(inputs.find(Subject::Answer("get_critter_stat", arguments))?)
}

pub fn is_dim(inputs: &Inputs, settings: &Settings) -> bool {
    intelligence(inputs, settings).is_some_and(|value| value < LOWEST_ORDINARY_INTELLIGENCE)
}

enum Wandered {
    Found(Attempt, Box<Trace>),
    /// Every state has been seen. These are the lines of the replies on the way.
    Closed(Vec<u32>),
    Unsettled,
}

impl Explorer<'_> {
    /// The pixels that a turn's options take.
    pub fn height_of(&self, trace: &Trace, turn: &Turn) -> usize {
        let lengths = turn.offers.iter().filter_map(|offer| offer.said);
        let lengths = lengths.map(|said| trace.length_of(said, self.program, &self.inputs) + "• ".chars().count());
        lengths.map(|length| length.div_ceil(CHARACTERS_A_LINE) * LINE_HEIGHT + OPTION_GAP).sum()
    }

    fn suspect(&mut self, place: u32, code: Code, attempt: Attempt, message: impl FnOnce() -> String) {
        let best = Priced { cost: self.cost_of(&attempt), attempt };
        if self.witnessed.findings.get(&(place, code)).is_none_or(|known| best.cost < known.best.cost) {
            self.witnessed.findings.insert((place, code), Suspicion { message: message(), best });
        }
    }

    /// A state that no script can bring about proves no mistake.
    fn is_plausible(&self, attempt: &Attempt) -> bool {
        !attempt.settings.0.iter().any(|&(input, value)| self.inputs[input].is_invented(value))
    }

    /// A computed value can be made faulty by almost any state, so it takes one that surely comes about. Variables
    /// are often set together, so one at its first value is not to be trusted beside another that has been set.
    fn is_credible(&self, attempt: &Attempt, trace: &Trace, culprit: Term) -> bool {
        let (settings, is_variable) = (&attempt.settings, |input| self.inputs[input].stored.is_some());
        let causes = Vec::from_iter(trace.formulas.inputs_below([culprit].into_iter()));
        let has_unset_cause = causes.iter().any(|&input| is_variable(input) && settings.get(input).is_none());
        let is_doubtful = |&(input, value): &(_, i32)| {
            self.inputs[input].is_guessed(value) || has_unset_cause && is_variable(input) && !causes.contains(&input)
        };
        !settings.0.iter().any(is_doubtful) && !causes.iter().any(|&input| self.inputs[input].is_bound_to_others())
    }

    fn code_for_stuck(&self, attempt: &Attempt, usual: Code) -> Code {
        if is_dim(&self.inputs, &attempt.settings) { Code::LowIqDeadEnd } else { usual }
    }

    pub(super) fn witness(&mut self, attempt: &Attempt, trace: &Trace) {
        if !self.is_plausible(attempt) || trace.ending == Ending::GaveUp {
            return;
        }
        for happening in trace.incidents.iter().filter(|happening| happening.incident != Incident::Change) {
            if happening.culprit.is_some_and(|culprit| !self.is_credible(attempt, trace, culprit)) {
                continue;
            }
            let (place, attempt) = (happening.place, attempt.until(trace, happening.moves));
            match &happening.incident {
                Incident::Error(problem) => {
                    self.suspect(place, Code::ScriptError, attempt, || format!("the script stops here: {problem}"));
                }
                Incident::MissingMessage(_, number) => self.suspect(place, Code::MissingMessage, attempt, || {
                    format!("there is no message {number}, so the player reads \"Error\"")
                }),
                Incident::DeadEnd(_) => {
                    self.suspect(place, self.code_for_stuck(&attempt, Code::DeadEnd), attempt, || {
                        "this reply gets no option, so the game ends the conversation without showing it".into()
                    })
                }
                Incident::Reward(reward) => {
                    let priced = Priced { cost: self.cost_of(&attempt), attempt };
                    let known = self.witnessed.rewards.entry(place).or_insert_with(|| (priced.clone(), *reward));
                    if priced.cost < known.0.cost {
                        *known = (priced, *reward);
                    }
                }
                Incident::Change => {}
            }
        }
        let Some(turn) = trace.waiting_turn() else { return };
        let attempt = || attempt.until(trace, turn.moves);
        if let Some(reply) = turn.reply.filter(|_| turn.offers.len() > 2 && self.height_of(trace, turn) > OPTIONS_ROOM)
        {
            let count = turn.offers.len();
            self.suspect(self.program.lines[reply.line as usize].place, Code::TooManyOptions, attempt(), || {
                format!("the {count} options of this reply do not fit in the window, so the game leaves some out")
            });
        }
        let lines = Vec::from_iter(turn.offers.iter().filter_map(|offer| Some(offer.said?.line)));
        let ends_talk =
            |&line: &u32| self.program.lines[line as usize].target.is_none_or(|to| !self.reach.may_offer[to as usize]);
        if !lines.iter().any(ends_talk) {
            let key = FxBuildHasher.hash_one((&lines, is_dim(&self.inputs, &attempt().settings)));
            let priced = Priced { cost: self.cost_of(&attempt()), attempt: attempt() };
            self.witnessed.turns.entry(key).or_insert(priced);
        }
    }

    pub(super) fn confirm_suspicions(&mut self) {
        self.find_traps();
        for (place, (Priced { attempt, .. }, reward)) in std::mem::take(&mut self.witnessed.rewards) {
            if let Some(twice) = self.repeat_reward(&attempt, place, reward) {
                self.suspect(place, Code::RepeatableReward, twice, || match reward {
                    Reward::Experience(points) => {
                        format!("the player can take these {points} experience points again and again")
                    }
                    Reward::Item(pid) => format!("the player can take this item, pid {pid}, again and again"),
                    Reward::Money(sum) => format!("the player can take these {sum} caps again and again"),
                });
            }
        }
        self.find_impossible_values();
        let findings = std::mem::take(&mut self.witnessed.findings);
        for (&(place, code), suspicion) in &findings {
            let is_twin = code == Code::LowIqDeadEnd && findings.contains_key(&(place, Code::DeadEnd));
            if !is_twin && self.survives_prelude(&suspicion.best.attempt, place) {
                self.witnessed.findings.insert((place, code), suspicion.clone());
            }
        }
    }

    /// In the game the script has set itself up before anyone talks, which may be all that a mistake lacked.
    fn survives_prelude(&mut self, attempt: &Attempt, place: u32) -> bool {
        let prelude = self.prelude();
        if attempt.moves.starts_with(&prelude) {
            return true;
        }
        let prepared = Attempt { settings: attempt.settings.clone(), moves: [&prelude[..], &attempt.moves].concat() };
        let happens = |trace: Trace| trace.incidents.iter().any(|happening| happening.place == place);
        !happens(self.try_out(attempt)) || happens(self.try_out(&prepared))
    }

    /// Plays on with the same settings, by the options nearest to the goal first, until `is_goal`.
    fn wander(
        &mut self,
        from: &Attempt,
        distances: &[u32],
        may_talk_again: bool,
        budget: u32,
        is_goal: impl Fn(&Trace) -> bool,
    ) -> Wandered {
        let (mut agenda, mut states, mut replies) = (Agenda::new(), FxHashSet::default(), Vec::new());
        let entry = from.moves.iter().rfind(|made| matches!(made, Move::Call(_))).copied();
        agenda.push(0, from.clone(), ());
        for _ in 0..budget {
            let Some((attempt, ())) = agenda.pop() else { return Wandered::Closed(replies) };
            let trace = self.try_out(&attempt);
            if is_goal(&trace) {
                return Wandered::Found(attempt, Box::new(trace));
            }
            let moves = match trace.waiting_turn() {
                Some(turn) => {
                    replies.extend(turn.reply.map(|reply| reply.line));
                    Vec::from_iter(turn.choices().map(|(_, choice)| choice))
                }
                None => Vec::from_iter(entry.filter(|_| may_talk_again && trace.ending == Ending::Finished)),
            };
            for next in moves.into_iter().filter(|&next| states.insert((next, trace.state))) {
                let target =
                    if let Move::Choose(line, _) = next { self.program.lines[line as usize].target } else { None };
                let distance = target.map_or(0, |target| distances[target as usize]).min(FAR / 100);
                agenda.push(trace.moves.len() as u32 + 2 * distance, attempt.followed_by(&trace, next), ());
            }
        }
        Wandered::Unsettled
    }

    /// Whether, after so many moves, the play depends on luck or changes what the engine would answer.
    fn may_go_otherwise(&self, trace: &Trace, moves: usize) -> bool {
        let later = trace.decisions.iter().filter(|decision| decision.moves > moves);
        let is_luck = |input| input == Inputs::SEED || self.inputs[input].is_roll();
        let is_steered =
            |decision: &&crate::machine::Decision| self.kind_of(decision.edge) != crate::program::BranchKind::Hazard;
        trace.formulas.inputs_below(later.filter(is_steered).map(|decision| decision.test)).any(is_luck)
            || trace.incidents.iter().any(|happening| {
                happening.moves > moves && matches!(happening.incident, Incident::Change | Incident::Reward(_))
            })
    }

    fn find_traps(&mut self) {
        let silent = (0..self.program.procedures.len() as u32).filter(|&at| !self.reach.may_offer[at as usize]);
        let offered = |&at: &u32| self.program.lines.iter().any(|line| line.target == Some(at));
        let to_exit = self.reach.distances_to(silent.filter(offered));
        let mut turns = Vec::from_iter(std::mem::take(&mut self.witnessed.turns).into_values());
        turns.sort_by(|a, b| (a.cost, &a.attempt).cmp(&(b.cost, &b.attempt)));
        let mut trapped = FxHashSet::default();
        for Priced { attempt, .. } in turns {
            let code = self.code_for_stuck(&attempt, Code::EndlessConversation);
            if code == Code::LowIqDeadEnd && !self.limits.seeks_dim_dead_ends {
                continue;
            }
            let Wandered::Closed(replies) =
                self.wander(&attempt, &to_exit, false, PLAYS_FOR_EXIT, |trace| trace.ending != Ending::Waiting)
            else {
                continue;
            };
            let is_new = replies.last().is_some_and(|last| !trapped.contains(&(*last, code)));
            trapped.extend(replies.iter().map(|&line| (line, code)));
            if is_new && self.is_certain_trap(&attempt) {
                let place = self.program.lines[replies[0] as usize].place;
                self.suspect(place, code, attempt, || {
                    "from this reply on, no choice of options ends the conversation".into()
                });
            }
        }
    }

    fn is_certain_trap(&mut self, attempt: &Attempt) -> bool {
        let (mut pending, mut states) = (vec![attempt.clone()], FxHashSet::default());
        while let Some(next) = pending.pop() {
            let trace = self.try_out(&next);
            let Some(turn) = trace.waiting_turn().filter(|_| !self.may_go_otherwise(&trace, attempt.moves.len()))
            else {
                return false;
            };
            let fresh = turn.choices().filter(|&(_, choice)| states.insert((choice, trace.state)));
            pending.extend(fresh.map(|(_, choice)| next.followed_by(&trace, choice)));
            if states.len() > 4 * PLAYS_FOR_EXIT as usize {
                return false;
            }
        }
        true
    }

    /// Gives an attempt that takes a reward twice, if taking it a third time leaves all as it was after the second.
    fn repeat_reward(&mut self, once: &Attempt, place: u32, reward: Reward) -> Option<Attempt> {
        let times = |trace: &Trace| {
            let rewards =
                trace.incidents.iter().filter(|one| one.place == place && matches!(one.incident, Incident::Reward(_)));
            let mut moves = Vec::from_iter(rewards.map(|happening| happening.moves));
            moves.dedup();
            moves.len()
        };
        let first = self.try_out(once);
        if first.incidents.iter().any(|one| one.incident == Incident::Change && one.moves == once.moves.len()) {
            return None;
        }
        let distances = self.reach.distances(self.program, |mark| mark.place == place && mark.kind == MarkKind::Effect);
        let Wandered::Found(twice, second) =
            self.wander(once, &distances, true, PLAYS_FOR_REWARD, |trace| times(trace) > times(&first))
        else {
            return None;
        };
        let round = &twice.moves[once.moves.len()..];
        let third =
            self.try_out(&Attempt { settings: once.settings.clone(), moves: [&twice.moves[..], round].concat() });
        let has_price =
            third.incidents.iter().any(|one| one.incident == Incident::Change && one.moves >= once.moves.len());
        // The engine's answers are fixed here, but in the game the reward changes some of them.
        let later = third.decisions.iter().filter(|decision| decision.moves > once.moves.len());
        let notices = third.formulas.inputs_below(later.map(|decision| decision.test)).any(|input| {
            match (self.inputs[input].subject, reward) {
                (Subject::Answer(_, arguments), Reward::Item(pid)) => arguments.contains(&Argument::Int(pid)),
                (Subject::Answer(name, _), Reward::Money(_)) => name == "item_caps_total",
                _ => false,
            }
        });
        let is_endless = times(&third) > times(&second) && third.state == second.state;
        (is_endless && !has_price && !notices && !self.alerts_other_handlers(&third, once.moves.len())).then_some(twice)
    }

    /// Whether a play changes a variable that the script acts on between talks, as when the speaker then attacks or leaves.
    fn alerts_other_handlers(&self, trace: &Trace, moves: usize) -> bool {
        let handlers = ["critter_p_proc", "timed_event_p_proc", "map_update_p_proc"];
        let handlers = handlers.iter().filter_map(|name| self.program.procedure_named(name));
        let read = Vec::from_iter(handlers.flat_map(|at| &self.program.procedures[at as usize].reads));
        trace.writes.iter().any(|(cell, value, when)| *when >= moves && value.is_true() && read.contains(&cell))
    }

    fn find_impossible_values(&mut self) {
        for (branch, visit) in self.program.branches.iter().zip(self.visited.clone()) {
            let Some(attempt) = visit else { continue };
            for &(global, operator, constant) in &branch.tested_globals {
                let id = self.inputs.id_of(Subject::Cell(Cell::Global(global)), None);
                let Some(stored) = self.inputs[id].stored.clone().filter(|stored| !stored.is_open) else { continue };
                let mut values = stored.constants.iter().chain([&stored.initial]);
                let wanted = match operator {
                    Binary::Equal | Binary::NotEqual if !stored.allows(constant) => format!("to {constant}"),
                    Binary::Greater | Binary::GreaterEqual
                        if stored.bits == 0
                            && !values.any(|value| operator.compare(value, &constant) == Some(true)) =>
                    {
                        format!("to {} or more", constant.saturating_add(i32::from(operator == Binary::Greater)))
                    }
                    Binary::BitAnd
                        if values.fold(stored.bits, |bits, value| bits | value) & constant == 0 && constant != 0 =>
                    {
                        format!("to a value with the bits {constant:#x}")
                    }
                    _ => continue,
                };
                self.suspect(branch.place, Code::ImpossibleValue, attempt.clone(), || {
                    format!("this tests global variable {global}, which no script sets {wanted}")
                });
            }
        }
    }
}
