//! What the code alone proves: which lines can never show, and why. It also knows how far procedures are apart.

use crate::formula::{integer_binary, integer_unary};
use crate::inputs::{PERK_SMOOTH_TALKER, STAT_INTELLIGENCE};
use crate::program::*;
use std::collections::VecDeque;
use vaultbake_ssl::ast::{Binary, Unary};

/// Has a bit for each Intelligence from 1 to 10 with each of the four ranks of Smooth Talker.
type Talkers = u64;
const EVERYONE: Talkers = (1 << 40) - 1;

/// No chain of calls and options leads from the one procedure to the other.
pub const FAR: u32 = 1000;

fn talkers(holds: impl Fn(i32, i32) -> bool) -> Talkers {
    (0..40).fold(0, |set, bit| set | Talkers::from(holds(bit / 4 + 1, bit % 4)) << bit)
}

pub fn passes_limit(limit: i32, intelligence: i32) -> bool {
    if limit < 0 { -intelligence >= limit } else { intelligence >= limit }
}

pub struct Reach {
    /// Says for each line why it can never show, if that is certain.
    pub obstacles: Vec<Option<String>>,
    /// Whether anything leads to each procedure, whatever the conditions.
    pub is_linked: Vec<bool>,
    /// These procedures take no arguments, can be started from outside, and may lead to a conversation.
    pub entries: Vec<u32>,
    /// Whether each procedure, or one that it calls, may offer an option.
    pub may_offer: Vec<bool>,
    /// Holds the [`Cell::bit`] of each cell that a procedure, or one that it calls, may write.
    pub writes: Vec<u128>,
    /// The procedures that link to each, and whether they do so by an option.
    sources: Vec<Vec<(u32, bool)>>,
}

pub fn linked_procedures(program: &Program) -> Vec<bool> {
    let mut is_linked = Vec::from_iter(program.procedures.iter().map(|procedure| procedure.is_entry));
    let mut pending = Vec::from_iter((0..is_linked.len() as u32).filter(|&at| is_linked[at as usize]));
    while let Some(procedure) = pending.pop() {
        let linked = program.marks_of(procedure).iter().filter_map(|mark| mark.kind.linked());
        pending.extend(linked.filter(|&to| !std::mem::replace(&mut is_linked[to as usize], true)));
    }
    is_linked
}

impl Reach {
    pub fn find(program: &Program) -> Reach {
        let mut sources = vec![Vec::new(); program.procedures.len()];
        for mark in &program.marks {
            let is_option = matches!(mark.kind, MarkKind::Offer(_));
            mark.kind.linked().into_iter().for_each(|to| sources[to as usize].push((mark.procedure, is_option)));
        }
        let is_linked = linked_procedures(program);
        let (obstacles, entries, may_offer, writes) = Default::default();
        let mut reach = Reach { obstacles, is_linked, entries, may_offer, writes, sources };
        reach.writes =
            reach.with_callees(program, |kind| if let MarkKind::Write(cell, _) = kind { cell.bit() } else { 0 });
        let offers = |kind| match kind {
            MarkKind::Line(line) => u128::from(program.lines[line as usize].kind == LineKind::Option),
            _ => u128::from(kind == MarkKind::Show),
        };
        reach.may_offer = reach.with_callees(program, offers).into_iter().map(|found| found != 0).collect();
        let talks = reach.distances(program, |mark| matches!(mark.kind, MarkKind::Line(_) | MarkKind::StartsTalk));
        let is_entry = |(procedure, distance): &(&Routine, u32)| {
            procedure.is_entry && procedure.parameters == 0 && procedure.body.is_some() && *distance < FAR
        };
        let entries = (0..).zip(program.procedures.iter().zip(talks)).filter(|(_, entry)| is_entry(entry));
        reach.entries = entries.map(|(at, _)| at).collect();
        reach.obstacles = reach.find_obstacles(program);
        reach
    }

    /// Joins for each procedure the bits of its own marks and of those of all that it may call.
    fn with_callees(&self, program: &Program, bits_of: impl Fn(MarkKind) -> u128) -> Vec<u128> {
        let mut bits = vec![0; program.procedures.len()];
        program.marks.iter().for_each(|mark| bits[mark.procedure as usize] |= bits_of(mark.kind));
        let mut pending = Vec::from_iter(0..bits.len());
        while let Some(callee) = pending.pop() {
            for &(caller, _) in self.sources[callee].iter().filter(|(_, is_option)| !is_option) {
                let before = bits[caller as usize];
                bits[caller as usize] |= bits[callee];
                pending.extend((bits[caller as usize] != before).then_some(caller as usize));
            }
        }
        bits
    }

    /// The fewest options between each procedure and one that has a wanted mark.
    pub fn distances(&self, program: &Program, is_wanted: impl Fn(&Mark) -> bool) -> Vec<u32> {
        self.distances_to(program.marks.iter().filter(|mark| is_wanted(mark)).map(|mark| mark.procedure))
    }

    pub fn distances_to(&self, goals: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut distances = vec![FAR; self.sources.len()];
        let mut pending = VecDeque::from_iter(goals.map(|goal| (goal, 0)));
        while let Some((procedure, distance)) = pending.pop_front() {
            if distance < distances[procedure as usize] {
                distances[procedure as usize] = distance;
                for &(source, is_option) in &self.sources[procedure as usize] {
                    if is_option {
                        pending.push_back((source, distance + 1))
                    } else {
                        pending.push_front((source, distance))
                    }
                }
            }
        }
        distances
    }

    pub fn has_sources(&self, procedure: u32) -> bool {
        self.sources[procedure as usize].iter().any(|&(source, _)| source != procedure)
    }

    fn find_obstacles(&self, program: &Program) -> Vec<Option<String>> {
        let possible = Audience::follow(program, false);
        let bright_enough = Audience::follow(program, !program.changes_player);
        let obstacle = |(at, line): (usize, &Line)| {
            let name = &program.procedures[line.procedure as usize].name;
            Some(if !self.is_linked[line.procedure as usize] && self.has_sources(line.procedure) {
                format!("only procedures that nothing leads to lead to `{name}`")
            } else if !self.is_linked[line.procedure as usize] {
                format!("nothing leads to `{name}`")
            } else if possible[at] == 0 {
                "it is in code that never runs, past a `return` or a constant condition".into()
            } else if bright_enough[at] == 0 {
                "no Intelligence passes all the tests on the way to it".into()
            } else if line.kind != LineKind::Message && self.is_always_replaced(program, line) {
                "a later reply always replaces it before it is shown".into()
            } else if line.kind == LineKind::Reply && !self.may_be_shown_after(program, line.mark, &mut Vec::new()) {
                "no option follows it, so the game ends the conversation without showing it".into()
            } else {
                return None;
            })
        };
        program.lines.iter().enumerate().map(obstacle).collect()
    }

    /// A reply clears the reply and the options before it.
    fn is_always_replaced(&self, program: &Program, line: &Line) -> bool {
        let own_guards = Vec::from_iter(program.guards(program.marks[line.mark].guard));
        let marks = &program.marks[line.mark + 1..program.procedures[line.procedure as usize].marks.end];
        let may_leave = |branch: &Branch| branch.procedure == line.procedure && branch.may_leave;
        let is_reply = |line: u32| program.lines[line as usize].kind != LineKind::Option;
        for mark in marks {
            match mark.kind {
                MarkKind::Line(later)
                    if is_reply(later) && mark.guard.is_none_or(|guard| own_guards.contains(&guard)) =>
                {
                    return !program.branches.iter().any(may_leave);
                }
                MarkKind::Show | MarkKind::Call(_) => return false,
                _ => {}
            }
        }
        false
    }

    /// Whether an option or `gsay_end` may follow a mark, in its procedure or in one that calls it.
    fn may_be_shown_after(&self, program: &Program, position: usize, seen: &mut Vec<u32>) -> bool {
        let Mark { procedure, guard, .. } = program.marks[position];
        let routine = &program.procedures[procedure as usize];
        let guards = Vec::from_iter(program.guards(guard));
        let is_in_loop = guards.iter().any(|edge| program.branches[edge.branch as usize].kind == BranchKind::Loop);
        let is_elsewhere =
            |mark: &Mark| !is_in_loop && program.guards(mark.guard).any(|edge| guards.contains(&edge.opposite()));
        let shows = |mark: &Mark| match mark.kind {
            MarkKind::Line(line) => program.lines[line as usize].kind == LineKind::Option,
            MarkKind::Call(callee) => {
                self.may_offer[callee as usize] || program.procedures[callee as usize].body.is_none()
            }
            kind => kind == MarkKind::Show,
        };
        let later = &program.marks[if is_in_loop { routine.marks.start } else { position + 1 }..routine.marks.end];
        if routine.is_entry || later.iter().any(|mark| shows(mark) && !is_elsewhere(mark)) {
            return true;
        } else if seen.contains(&procedure) {
            return false;
        }
        seen.push(procedure);
        program.marks.iter().enumerate().any(|(at, mark)| match mark.kind {
            MarkKind::Call(callee) if callee == procedure => self.may_be_shown_after(program, at, seen),
            kind => kind == MarkKind::Mention(procedure),
        })
    }
}

/// Works out who can come to each line, as far as constants and tests of Intelligence tell.
struct Audience<'a> {
    program: &'a Program,
    minds_intelligence: bool,
    of_procedures: Vec<Talkers>,
    of_lines: Vec<Talkers>,
    pending: Vec<u32>,
}

impl Audience<'_> {
    fn follow(program: &Program, minds_intelligence: bool) -> Vec<Talkers> {
        let (of_procedures, of_lines) = (vec![0; program.procedures.len()], vec![0; program.lines.len()]);
        let mut audience = Audience { program, minds_intelligence, of_procedures, of_lines, pending: Vec::new() };
        for (at, _) in (0..).zip(&program.procedures).filter(|(_, procedure)| procedure.is_entry) {
            audience.admit(at, EVERYONE);
        }
        while let Some(at) = audience.pending.pop() {
            for mark in program.marks_of(at) {
                if let MarkKind::Mention(to) = mark.kind {
                    audience.admit(to, EVERYONE);
                }
            }
            let body = program.procedures[at as usize].body.as_deref().unwrap_or_default();
            audience.block(body, audience.of_procedures[at as usize]);
        }
        audience.of_lines
    }

    fn admit(&mut self, procedure: u32, talkers: Talkers) {
        if talkers & !self.of_procedures[procedure as usize] != 0 {
            self.of_procedures[procedure as usize] |= talkers;
            self.pending.push(procedure);
        }
    }

    /// Returns those who may come to the end of the block.
    fn block(&mut self, body: &[Statement], talkers: Talkers) -> Talkers {
        body.iter().fold(talkers, |talkers, statement| match &statement.action {
            _ if talkers == 0 => 0,
            Action::SetTemporary(_, value) | Action::SetVariable(_, value) | Action::Evaluate(value) => {
                self.expression(value, talkers);
                talkers
            }
            Action::If { test, sides: [otherwise, then], .. } => {
                self.expression(test, talkers);
                self.block(then, talkers & self.those(test, true))
                    | self.block(otherwise, talkers & self.those(test, false))
            }
            Action::While { test, body, step, .. } => {
                self.expression(test, talkers);
                self.block(body, talkers);
                self.block(step, talkers);
                talkers
            }
            Action::Return(value) => {
                self.expression(value, talkers);
                0
            }
            Action::Break | Action::Continue | Action::Exit => 0,
        })
    }

    fn expression(&mut self, expr: &Formed, present: Talkers) {
        expr.visit(&mut |part| match part {
            Formed::Call(callee, _) => self.admit(*callee, present),
            Formed::Engine(call) if let Role::Reply(line) | Role::Message(line) | Role::Option(line, _) = call.role => {
                let is_limited = self.minds_intelligence && matches!(call.role, Role::Option(_, Some(_)));
                let limit = call.arguments[0].integer().filter(|_| is_limited);
                let shown =
                    present & limit.map_or(EVERYONE, |limit| talkers(|iq, perk| passes_limit(limit, iq + perk)));
                self.of_lines[line as usize] |= shown;
                self.program.lines[line as usize].target.into_iter().for_each(|target| self.admit(target, shown));
            }
            _ => {}
        });
    }

    /// Those for whom a test may come out this way.
    fn those(&self, test: &Formed, holds: bool) -> Talkers {
        let allows = |talker| known_truth(test, talker).is_none_or(|known| known == holds);
        let mut is_about_player = false;
        test.visit(&mut |part| is_about_player |= trait_of_player(part, (0, 0)).is_some());
        match is_about_player && self.minds_intelligence {
            true => talkers(|iq, perk| allows(Some((iq, perk)))),
            false => EVERYONE * Talkers::from(allows(None)),
        }
    }
}

/// Gives the Intelligence or the rank of Smooth Talker, if the expression asks for one of them.
fn trait_of_player(expr: &Formed, (intelligence, perk): (i32, i32)) -> Option<i32> {
    let Formed::Engine(call) = expr else { return None };
    let is_player = |who: &Formed| matches!(who, Formed::Engine(call) if call.function.name == "dude_obj");
    match (call.function.name, &call.arguments[..]) {
        ("get_critter_stat", [who, stat]) if is_player(who) && stat.integer()? == STAT_INTELLIGENCE => {
            Some(intelligence)
        }
        ("has_trait", [kind, who, which]) if is_player(who) && kind.integer()? == 0 => {
            (which.integer()? == PERK_SMOOTH_TALKER).then_some(perk)
        }
        _ => None,
    }
}

fn known_value(expr: &Formed, talker: Option<(i32, i32)>) -> Option<i32> {
    match expr {
        Formed::Unary(Unary::Not, operand) => known_truth(operand, talker).map(|holds| i32::from(!holds)),
        Formed::Unary(operator, operand) => Some(integer_unary(*operator, known_value(operand, talker)?)),
        Formed::Binary(operator, pair) | Formed::Division(operator @ (Binary::Divide | Binary::Modulo), pair, _) => {
            let right = known_value(&pair[1], talker)?;
            integer_binary(*operator, known_value(&pair[0], talker)?, right)
        }
        Formed::Logical { short: false, .. } => known_truth(expr, talker).map(i32::from),
        // A true result is one of the operands, and so has no known value.
        Formed::Logical { .. } | Formed::ShortCircuit { .. } => (!known_truth(expr, talker)?).then_some(0),
        _ => expr.integer().or_else(|| trait_of_player(expr, talker?)),
    }
}

fn known_truth(expr: &Formed, talker: Option<(i32, i32)>) -> Option<bool> {
    let (Formed::Logical { is_or, pair, .. } | Formed::ShortCircuit { is_or, pair, .. }) = expr else {
        return known_value(expr, talker).map(|value| value != 0);
    };
    let sides = [known_truth(&pair[0], talker), known_truth(&pair[1], talker)];
    if sides.contains(&Some(*is_or)) { Some(*is_or) } else { sides[0].and(sides[1]) }
}
