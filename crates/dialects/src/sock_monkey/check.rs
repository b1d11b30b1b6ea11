//! Finds circular calls, bad jumps, and other faults that are plain before a script runs.

use super::clause::operands;
use super::operand::Operand;
use super::{ParsedSockMonkey, clauses, script_number, without_residue};
use crate::{Chosen, cycles};
use rustc_hash::FxHashMap;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_schemas::dialects::scr;

/// `goto` takes these as the next line and as three ways to return.
const SPECIAL_TARGETS: std::ops::RangeInclusive<i32> = -4..=-1;
const NEXT_LINE: i32 = -1;

struct CheckedStep {
    name: &'static str,
    operands: Vec<Operand>,
}

struct CheckedLine {
    /// There is no condition if the game does not have its opcode.
    condition: Option<CheckedStep>,
    /// Lists only the actions that can run.
    actions: Vec<CheckedStep>,
}

struct CheckedScript<'a> {
    name: &'a str,
    parsed: &'a ParsedSockMonkey,
    lines: Vec<CheckedLine>,
}

impl CheckedStep {
    fn literal(&self, slot: usize) -> Option<i32> {
        self.operands.get(slot)?.literal()
    }
}

impl CheckedLine {
    fn new(line: &scr::Line) -> CheckedLine {
        let [condition, then, otherwise] = clauses(line).map(|(clause, table)| {
            table
                .by_code(clause.opcode)
                .map(|op| CheckedStep { name: op.name, operands: operands(clause, op.live_signature()) })
        });
        let count = condition.as_ref().map_or(0, |condition| if condition.name == "always" { 1 } else { 2 });
        let nothing = || CheckedStep { name: "nothing", operands: Vec::new() };
        CheckedLine {
            condition,
            actions: [then, otherwise].into_iter().take(count).map(|action| action.unwrap_or_else(nothing)).collect(),
        }
    }

    fn ends_a_loop(&self) -> bool {
        matches!(&self.actions[..], [only] if only.name == "end_loop")
    }
}

impl CheckedScript<'_> {
    fn warn(&self, code: Code, line: usize, message: String) -> Diagnostic {
        Diagnostic::new(code, format!("line {line}: {message}")).at(self.parsed.place(self.name, line))
    }

    fn line_index(&self, line: i32) -> Option<usize> {
        usize::try_from(line).ok().filter(|&line| line < self.lines.len())
    }

    /// The lines that a run from `start` may reach. A computed `goto` may lead anywhere.
    fn reach(&self, start: usize) -> Vec<usize> {
        let (mut is_reached, mut pending) = (vec![false; self.lines.len()], vec![start]);
        while let Some(number) = pending.pop() {
            if is_reached.get_mut(number).is_none_or(|is_reached| std::mem::replace(is_reached, true)) {
                continue;
            }
            pending.extend(self.lines[number].actions.is_empty().then_some(number + 1));
            for action in &self.lines[number].actions {
                match (action.name, action.literal(0)) {
                    ("return" | "return_default" | "dialog", _) => {}
                    ("goto", None) => return (0..self.lines.len()).collect(),
                    ("goto", Some(target)) if target != NEXT_LINE => pending.extend(self.line_index(target)),
                    ("loop", _) => {
                        let end = self.lines[number + 1..].iter().position(CheckedLine::ends_a_loop);
                        pending.extend([number + 1].into_iter().chain(end.map(|end| number + end + 2)));
                    }
                    _ => pending.push(number + 1),
                }
            }
        }
        (0..self.lines.len()).filter(|&line| is_reached[line]).collect()
    }

    fn faults(&self, find: impl Fn(i32) -> Option<usize>, all: &[CheckedScript]) -> Vec<Diagnostic> {
        let (mut faults, last_loop_end) = (Vec::new(), self.lines.iter().rposition(CheckedLine::ends_a_loop));
        for (number, line) in self.lines.iter().enumerate() {
            let mut warn = |code, message| faults.push(self.warn(code, number, message));
            for step in line.condition.iter().chain(&line.actions) {
                let flag_count = match step.name {
                    "local_flag" | "set_local" | "clear_local" => Some(32),
                    "global_flag" | "set_global" | "clear_global" => Some(3200),
                    _ => None,
                };
                for (index, count) in
                    step.operands.iter().filter_map(Operand::bounds).chain(step.literal(0).zip(flag_count))
                {
                    if !(0..count).contains(&index) {
                        warn(
                            Code::PastListEnd,
                            format!("the index {index} is not from 0 to {}, which stops the script", count - 1),
                        );
                    }
                }
                let target_slot = if step.name == "attach" { 2 } else { 0 };
                match (step.name, step.literal(target_slot)) {
                    ("goto", Some(target))
                        if self.line_index(target).is_none() && !SPECIAL_TARGETS.contains(&target) =>
                    {
                        warn(
                            Code::BadJump,
                            format!("this jumps to line {target}, but the last is {}", self.lines.len() - 1),
                        );
                    }
                    ("loop", _) if last_loop_end.is_none_or(|end| end < number) => {
                        warn(Code::BadJump, "this loop has no plain `end_loop` below it to go on from".into());
                    }
                    ("headline", _) if step.operands[0].to_string() != step.operands[1].to_string() => {
                        warn(
                            Code::NoEffect,
                            format!("the game ignores this operand, and has `{}` say the headline", step.operands[1]),
                        );
                    }
                    ("become" | "attach", Some(0)) => {}
                    (name @ ("call" | "call_in" | "call_at" | "become" | "attach"), Some(callee)) => {
                        match (find(callee), step.literal(1).filter(|_| name.starts_with("call"))) {
                            (None, _) => warn(Code::MissingScript, format!("no file is script {callee}")),
                            (Some(index), Some(start)) if all[index].line_index(start).is_none() => {
                                warn(Code::BadJump, format!("script {callee} has no line {start} to start at"));
                            }
                            _ => {}
                        }
                    }
                    _ => {}
                }
            }
        }
        faults
    }
}

pub fn check(files: &[(Chosen, ParsedSockMonkey)]) -> Vec<Diagnostic> {
    let (mut scripts, mut by_number, mut diagnostics) = (Vec::<CheckedScript>::new(), FxHashMap::default(), Vec::new());
    for (chosen, parsed) in files {
        let number = script_number(&chosen.source);
        let first = *by_number.entry(number).or_insert(scripts.len());
        if number != 0 && first != scripts.len() {
            let clash = Diagnostic::new(Code::ScriptNumber, format!("two files are script {number}"))
                .at(Location::file(&chosen.source));
            diagnostics.push(clash.note("this is the other", Some(Location::file(scripts[first].name))));
        }
        let lines = without_residue(&parsed.script).lines.iter().map(CheckedLine::new).collect();
        scripts.push(CheckedScript { name: &chosen.source, parsed, lines });
    }
    let find = |number: i32| by_number.get(&number).copied().filter(|_| number != 0);
    diagnostics.extend(scripts.iter().flat_map(|script| script.faults(find, &scripts)));
    diagnostics.extend(circular_calls(&scripts, find));
    diagnostics
}

/// A script may use a later part of itself as a subroutine, so a node is a script and a line to start at.
fn circular_calls(scripts: &[CheckedScript], find: impl Fn(i32) -> Option<usize>) -> Vec<Diagnostic> {
    let callees = |line: &CheckedLine| -> Vec<(usize, usize)> {
        let calls = line.actions.iter().filter(|action| action.name == "call");
        let target = |call: &CheckedStep| {
            find(call.literal(0)?).and_then(|index| Some((index, scripts[index].line_index(call.literal(1)?)?)))
        };
        calls.filter_map(target).collect()
    };
    let mut entries: Vec<_> = scripts.iter().flat_map(|script| &script.lines).flat_map(callees).collect();
    entries.sort_unstable();
    entries.dedup();
    let calls_from = |&(index, start): &(usize, usize)| {
        let calls = scripts[index]
            .reach(start)
            .into_iter()
            .flat_map(|line| callees(&scripts[index].lines[line]).into_iter().map(move |callee| (callee, line)));
        calls.filter_map(|(callee, line)| Some((entries.binary_search(&callee).ok()?, (index, line)))).collect()
    };
    let edges: Vec<Vec<_>> = entries.iter().map(calls_from).collect();
    let warn = |cycle: cycles::ReferenceCycle<(usize, usize)>| {
        let circle = cycle.describe(|node| script_number(scripts[entries[node].0].name).to_string());
        let (index, line) = *cycle.closing;
        scripts[index].warn(Code::CircularCall, line, format!("these scripts can call one another for ever: {circle}"))
    };
    cycles::find(&edges).into_iter().map(warn).collect()
}
