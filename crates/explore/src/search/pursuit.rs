//! The second search, which goes after one edge or one line at a time.
//!
//! The sweep passes each option once, so it misses what needs an earlier choice or a particular player. Here an
//! option counts as new whenever the variables that the goal reads hold something new.

use super::findings::is_dim;
use super::options::OptionTests;
use super::sweep::Sweep;
use super::{Agenda, Explorer};
use crate::formula::Term;
use crate::inputs::Settings;
use crate::machine::{Attempt, Ending, Move, Trace, Watched};
use crate::program::{BranchKind, Cell, Edge, LineKind, Mark, MarkKind};
use crate::reach::FAR;
use crate::solve::solve;
use rustc_hash::FxHashSet;
use vaultbake_diagnostics::Code;

/// An option nearer to the goal is worth this much of a way's cost.
const WORTH_OF_A_STEP: u32 = 6;
/// An attempt that cannot lead to the goal within its talk counts as this many options away.
const DETOUR: u32 = 4;
/// All the pursuits of a script together play at most this many times the budget of one.
const BUDGETS_A_SCRIPT: u32 = 60;
/// Those of dead ends get this many more.
const BUDGETS_FOR_DEAD_ENDS: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Goal {
    Edge(Edge),
    /// The line's code has run, but something kept it from being shown.
    Line(u32),
    /// The reply of this line gets no option.
    DeadEnd(u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Novelty {
    Edge(Edge),
    Move(Move),
}

struct Pursuit {
    goal: Goal,
    watched: Watched,
    watched_bits: u128,
    /// These settings would meet the goal's own test, so the search looks for a way that has them.
    frozen: Settings,
    to_goal: Vec<u32>,
    to_writer: Vec<u32>,
    /// The goal was missed with the watched cells in these states.
    failed: FxHashSet<u64>,
    seen: FxHashSet<(Novelty, u64)>,
    agenda: Agenda<()>,
}

impl Pursuit {
    /// In a state that is known to fail, the way leads first to something that changes it.
    fn distance(&self, procedure: u32, signature: u64) -> u32 {
        let distances = if self.failed.contains(&signature) { &self.to_writer } else { &self.to_goal };
        distances[procedure as usize]
    }
}

impl Explorer<'_> {
    pub(super) fn pursue_the_rest(&mut self, sweep: &mut Sweep) {
        let end = self.plays.saturating_add(self.limits.plays_a_line.saturating_mul(BUDGETS_A_SCRIPT));
        let mut pursued = FxHashSet::default();
        // A cheap try at every goal comes before a thorough one at any.
        for is_thorough in [false, true] {
            while let Some(goal) = self.goals().into_iter().find(|&goal| pursued.insert((goal, is_thorough))) {
                if self.plays >= end {
                    return;
                }
                let budget = self.limits.plays_a_line / if is_thorough { 2 } else { 4 };
                let pinned = self.settings_for(goal);
                let tries = if pinned.0.is_empty() { vec![pinned] } else { vec![pinned, Settings::default()] };
                let share = budget / tries.len() as u32;
                let found = tries.into_iter().find_map(|frozen| self.pursue(goal, frozen, is_thorough, share));
                self.sweep(sweep, found);
            }
        }
    }

    /// The sweep comes to a reply by few ways, and what happened on another may take its last option away.
    pub(super) fn pursue_dead_ends(&mut self, replies: impl Iterator<Item = u32>) {
        let end = self.plays.saturating_add(self.limits.plays_a_line.saturating_mul(BUDGETS_FOR_DEAD_ENDS));
        for goal in replies.map(Goal::DeadEnd) {
            if self.plays < end && !self.is_met(goal) {
                self.pursue(goal, Settings::default(), false, self.limits.plays_a_line / 4);
            }
        }
    }

    fn is_sought(&self, line: u32) -> bool {
        self.shown[line as usize].is_none() && self.reach.obstacles[line as usize].is_none()
    }

    fn goals(&self) -> Vec<Goal> {
        let program = self.program;
        let has_sought_line = |mark: &Mark| matches!(mark.kind, MarkKind::Line(line) if self.is_sought(line));
        let mut is_entered = vec![false; program.procedures.len()];
        for (line, _) in program.lines.iter().zip(&self.prepared).filter(|(_, prepared)| prepared.is_some()) {
            is_entered[line.procedure as usize] = true;
        }
        let to_sought =
            self.reach.distances(program, |mark| has_sought_line(mark) && !is_entered[mark.procedure as usize]);
        let leads_on = |mark: &Mark| {
            has_sought_line(mark)
                || mark.kind.linked().is_some_and(|to| !is_entered[to as usize] && to_sought[to as usize] < FAR)
        };
        let visited = (0..).zip(&self.visited).filter(|(_, attempt)| attempt.is_some());
        let edges = visited.flat_map(|(branch, _)| [true, false].map(|holds| Edge { branch, holds }));
        let edges = edges.filter(|edge| !self.is_taken[edge.index()]).filter(|&edge| {
            let branch = &program.branches[edge.branch as usize];
            let later = || program.marks_of(branch.procedure).iter().filter(|mark| mark.place > branch.place);
            program.marks_on(edge).iter().any(leads_on) || branch.may_leave && later().any(leads_on)
        });
        let lines = (0..program.lines.len() as u32)
            .filter(|&line| self.is_sought(line) && self.prepared[line as usize].is_some());
        edges.map(Goal::Edge).chain(lines.map(Goal::Line)).collect()
    }

    fn is_met(&self, goal: Goal) -> bool {
        match goal {
            Goal::Edge(edge) => self.is_taken[edge.index()],
            Goal::Line(line) => self.shown[line as usize].is_some(),
            Goal::DeadEnd(line) => {
                self.witnessed.findings.contains_key(&(self.program.lines[line as usize].place, Code::DeadEnd))
            }
        }
    }

    fn witness_of(&self, goal: Goal) -> Attempt {
        let witness = match goal {
            Goal::Edge(edge) => &self.visited[edge.branch as usize],
            Goal::Line(line) | Goal::DeadEnd(line) => &self.prepared[line as usize],
        };
        witness.clone().unwrap_or_default()
    }

    /// The inputs that the goal's test needs, whatever the way to it needs.
    fn settings_for(&mut self, goal: Goal) -> Settings {
        let Goal::Edge(edge) = goal else { return Settings::default() };
        let witness = self.witness_of(goal);
        let trace = self.try_out(&witness);
        let Some(decision) = trace.decisions.iter().rfind(|decision| decision.edge.branch == edge.branch) else {
            return Settings::default();
        };
        let procedure = self.program.branches[edge.branch as usize].procedure;
        let outer = trace.ancestry(decision.under).map(|at| &trace.decisions[at as usize]);
        let outer = outer.take_while(|outer| self.program.branches[outer.edge.branch as usize].procedure == procedure);
        let kept = Vec::from_iter(outer.map(|outer| (outer.test, outer.edge.holds)));
        let requirements = ((decision.test, edge.holds), &kept[..]);
        let solution =
            solve(&trace.formulas, &self.inputs, requirements, &witness.settings, &Settings::default(), false);
        let Some(solution) = solution else { return Settings::default() };
        let tested = trace.formulas.inputs_below([decision.test].into_iter());
        let changed = tested.map(|input| (input, self.inputs.value(input, &solution)));
        let changed = changed.filter(|&(input, value)| value != self.inputs.value(input, &witness.settings));
        Settings(changed.filter(|(input, _)| *input != crate::inputs::Inputs::SEED).collect())
    }

    /// The cells that decide about the goal. A thorough search adds those that decide what is written to them.
    fn cells_of(&self, goal: Goal, is_thorough: bool) -> Vec<Cell> {
        let program = self.program;
        let read_by = |edge: Edge| {
            let branch = &program.branches[edge.branch as usize];
            let in_calls = branch.calls.iter().flat_map(|&callee| &program.procedures[callee as usize].reads);
            branch.reads.iter().chain(in_calls).copied()
        };
        let mut cells = Vec::from_iter(match goal {
            Goal::Edge(edge) => Vec::from_iter(program.guards(Some(edge)).flat_map(read_by)),
            Goal::Line(line) | Goal::DeadEnd(line) => {
                program.procedures[program.lines[line as usize].procedure as usize].reads.clone()
            }
        });
        if is_thorough {
            let writes = program
                .marks
                .iter()
                .filter(|mark| matches!(mark.kind, MarkKind::Write(cell, _) if cells.contains(&cell)));
            let further = Vec::from_iter(writes.flat_map(|mark| program.guards(mark.guard)).flat_map(read_by));
            cells.extend(further);
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn pursue(&mut self, goal: Goal, frozen: Settings, is_thorough: bool, budget: u32) -> Option<Attempt> {
        let (procedure, line) = match goal {
            Goal::Edge(edge) => (self.program.branches[edge.branch as usize].procedure, None),
            Goal::Line(line) => (self.program.lines[line as usize].procedure, Some(line)),
            Goal::DeadEnd(line) => (self.program.lines[line as usize].procedure, None),
        };
        let cells = self.cells_of(goal, is_thorough);
        let writes = |mark: &Mark| matches!(mark.kind, MarkKind::Write(cell, _) if cells.contains(&cell));
        let to_goal = self.reach.distances_to([procedure].into_iter());
        let to_writer = self.reach.distances(self.program, writes);
        let mut pursuit = Pursuit {
            goal,
            watched_bits: cells.iter().fold(0, |bits, cell| bits | cell.bit()),
            to_writer: to_writer
                .iter()
                .zip(&to_goal)
                .map(|(&writer, &goal)| writer.min(goal.saturating_add(2)).min(FAR))
                .collect(),
            to_goal,
            watched: Watched { cells, line },
            frozen,
            failed: FxHashSet::default(),
            seen: FxHashSet::default(),
            agenda: Agenda::new(),
        };
        for (at, mut attempt) in [self.witness_of(goal)].into_iter().chain(self.openings()).enumerate() {
            pursuit.frozen.0.iter().for_each(|&(input, value)| self.inputs.set(&mut attempt.settings, input, value));
            pursuit.agenda.push(at as u32, attempt, ());
        }
        let end = self.plays + budget;
        while let Some((attempt, ())) = pursuit.agenda.pop().filter(|_| self.plays < end) {
            if pursuit.agenda.is_new(&attempt) {
                let trace = self.play(&attempt, &pursuit.watched);
                if self.is_met(goal) {
                    let met = trace.decisions.iter().find(|decision| Goal::Edge(decision.edge) == goal);
                    return Some(attempt.until(&trace, met.map_or(trace.moves.len(), |decision| decision.moves)));
                }
                self.hide_options(&mut pursuit, &attempt, &trace);
                self.turn_towards(&mut pursuit, &attempt, &trace);
                self.move_towards(&mut pursuit, &attempt, &trace);
            }
        }
        None
    }

    fn hide_options(&self, pursuit: &mut Pursuit, attempt: &Attempt, trace: &Trace) {
        let Goal::DeadEnd(reply) = pursuit.goal else { return };
        let tests = trace.waiting_turn().and_then(|turn| OptionTests::new(self, attempt, trace, turn));
        if let Some(tests) = tests.filter(|tests| tests.reply == reply && tests.may_all_fail()) {
            pursuit.failed.insert(trace.signature);
            tests.with_fewer_options().into_iter().for_each(|next| pursuit.agenda.push(0, next, ()));
        }
    }

    /// How promising it is to take an edge, if it can matter to the goal at all.
    fn promise_of(&self, pursuit: &Pursuit, edge: Edge, signature: u64) -> Option<u32> {
        let branch = &self.program.branches[edge.branch as usize];
        let writes = |mark: &Mark| match mark.kind {
            MarkKind::Write(cell, _) => pursuit.watched.cells.contains(&cell),
            MarkKind::Call(callee) => self.reach.writes[callee as usize] & pursuit.watched_bits != 0,
            _ => false,
        };
        let (gained, lost) = (self.program.marks_on(edge), self.program.marks_on(edge.opposite()));
        let is_on_the_way = match pursuit.goal {
            Goal::Edge(goal) => self.program.guards(Some(goal)).any(|guard| guard == edge),
            Goal::Line(line) | Goal::DeadEnd(line) => gained.iter().any(|mark| mark.kind == MarkKind::Line(line)),
        };
        // A reply needs an option after it, and any line needs to be spared a later reply.
        let says = |mark: &Mark, kind: LineKind| match mark.kind {
            MarkKind::Line(line) => {
                (self.program.lines[line as usize].kind == LineKind::Option) == (kind == LineKind::Option)
            }
            kind => matches!(kind, MarkKind::Call(_) | MarkKind::Show),
        };
        let helps_line = pursuit.watched.line.is_some()
            && (gained.iter().any(|mark| says(mark, LineKind::Option))
                || lost.iter().any(|mark| says(mark, LineKind::Reply)));
        let steers = branch.may_leave || branch.kind == BranchKind::Expression;
        if is_on_the_way || gained.iter().any(writes) {
            return Some(0);
        }
        let onward = gained.iter().filter_map(|mark| {
            let distance = pursuit.distance(mark.kind.linked()?, signature);
            Some(distance + u32::from(matches!(mark.kind, MarkKind::Offer(_)))).filter(|_| distance < FAR)
        });
        let here = pursuit.to_goal[branch.procedure as usize].min(DETOUR);
        onward.chain((helps_line || steers || lost.iter().any(writes)).then_some(here)).min()
    }

    fn turn_towards(&self, pursuit: &mut Pursuit, attempt: &Attempt, trace: &Trace) {
        for decision in &trace.decisions {
            pursuit.seen.insert((Novelty::Edge(decision.edge), decision.signature));
            if pursuit.goal == Goal::Edge(decision.edge.opposite()) {
                pursuit.failed.insert(decision.signature);
            }
        }
        let prepared = trace.prepared.iter().find(|said| Some(said.line) == pursuit.watched.line);
        let of_line = Vec::from_iter(trace.ancestry(prepared.and_then(|said| said.under)));
        for (at, decision) in trace.decisions.iter().enumerate().filter(|(_, decision)| decision.test != Term::FIXED) {
            let (wanted, signature) = (decision.edge.opposite(), decision.signature);
            let is_goal = pursuit.goal == Goal::Edge(wanted);
            if !is_goal && pursuit.seen.contains(&(Novelty::Edge(wanted), signature)) || of_line.contains(&(at as u32))
            {
                continue;
            }
            pursuit.seen.insert((Novelty::Edge(wanted), signature));
            let Some(promise) = self.promise_of(pursuit, wanted, signature) else { continue };
            let frozen = if is_goal { &Settings::default() } else { &pursuit.frozen };
            let is_useful =
                |settings: &Settings| !matches!(pursuit.goal, Goal::DeadEnd(_)) || !is_dim(&self.inputs, settings);
            if let Some(settings) = self.turn(attempt, trace, at, &of_line, frozen).filter(is_useful) {
                let turned = Attempt { settings, moves: trace.moves.clone() };
                let priority = if is_goal { 0 } else { self.cost_of(&turned) + promise * WORTH_OF_A_STEP };
                pursuit.agenda.push(priority, turned, ());
            }
        }
    }

    fn move_towards(&self, pursuit: &mut Pursuit, attempt: &Attempt, trace: &Trace) {
        let target_of = |choice| match choice {
            Move::Choose(line, _) => self.program.lines[line as usize].target,
            Move::Call(entry) => Some(entry),
        };
        let moves = match trace.waiting_turn() {
            Some(turn) => Vec::from_iter(turn.choices().map(|(_, choice)| choice)),
            None if trace.ending == Ending::Finished => {
                self.reach.entries.iter().map(|&entry| Move::Call(entry)).collect()
            }
            None => Vec::new(),
        };
        for next in moves {
            let distance = target_of(next).map_or(1, |target| pursuit.distance(target, trace.signature));
            let is_useless = distance == FAR && pursuit.watched.cells.is_empty();
            if !is_useless && pursuit.seen.insert((Novelty::Move(next), trace.signature)) {
                let (next, distance) =
                    (attempt.followed_by(trace, next), if distance == FAR { DETOUR } else { distance });
                pursuit.agenda.push(self.cost_of(&next) + distance * WORTH_OF_A_STEP, next, ());
            }
        }
    }
}
