//! Procedures that return without a value, which SSL cannot say.
//!
//! sslc writes no `return 0` for an `inline` procedure, yet really calls one that was declared ahead.
//! The caller then pops a result that is not there, and loses its own last local. That does no harm
//! if the caller has a local to lose and never looks at it again.

use super::Lifted;
use crate::decompile::file::ProcedureRow;
use crate::decompile::tree::{LiftedExpr, LiftedProcedure, LiftedStmt, LiftedStmtKind};
use crate::decompile::{BytecodeFault, CompiledScript, ScriptItem};
use rustc_hash::FxHashMap;

pub const PROBLEM: &str = "it can reach its end without a value to return";

/// Refuses each such procedure, unless every mention of it is a call that does no harm.
pub fn refuse_harmful(script: &CompiledScript, procedures: &mut [(&ProcedureRow, Lifted<LiftedProcedure>)]) {
    let end_of = |lifted: &Lifted<LiftedProcedure>| lifted.as_ref().ok()?.returns_nothing_at;
    let valueless = procedures.iter().filter(|(_, lifted)| end_of(lifted).is_some());
    let mut unexplained: FxHashMap<ScriptItem, usize> = valueless.map(|(entry, _)| (entry.item, 0)).collect();
    if unexplained.is_empty() {
        return;
    }
    for item in script.uses.items() {
        unexplained.entry(item).and_modify(|mentions| *mentions += 1);
    }
    for (entry, lifted) in procedures.iter() {
        let Ok(procedure) = lifted else { continue };
        let mut caller = Caller { valueless: &unexplained, calls: Vec::new() };
        if caller.locals_after(&procedure.body, entry.parameter_count + procedure.locals.len() as u32).is_some() {
            for callee in caller.calls {
                unexplained.entry(callee).and_modify(|mentions| *mentions = mentions.saturating_sub(1));
            }
        }
    }
    for (entry, lifted) in procedures {
        if let Some(end) = end_of(lifted)
            && (unexplained[&entry.item] > 0 || script.file.is_entry_point(entry))
        {
            *lifted = Err(BytecodeFault::new(end, PROBLEM));
        }
    }
}

struct Caller<'a> {
    valueless: &'a FxHashMap<ScriptItem, usize>,
    /// The callee of each `call` statement so far that costs a local.
    calls: Vec<ScriptItem>,
}

impl Caller<'_> {
    /// Returns how many locals are surely left after `body`, or `None` if losing one could matter.
    fn locals_after(&mut self, body: &[LiftedStmt], mut left: u32) -> Option<u32> {
        for statement in body {
            let is_lost = |item: ScriptItem| item.kind.is_local() && item.number >= left;
            let mut uses_lost = statement.assignment().is_some_and(|(target, _)| is_lost(target));
            for expr in statement.expressions() {
                expr.visit(&mut |expr| uses_lost |= expr.variable().is_some_and(is_lost));
            }
            let calls_before = self.calls.len();
            let [first, second] = statement.bodies();
            left = self.locals_after(first, left)?.min(self.locals_after(second, left)?);
            match &statement.kind {
                _ if uses_lost => return None,
                // Inside a loop the pop would take the address of the loop's end.
                LiftedStmtKind::Loop(_) if self.calls.len() > calls_before => return None,
                LiftedStmtKind::Evaluate(LiftedExpr::Call(operands))
                    if let Some(LiftedExpr::Procedure(callee)) = operands.last()
                        && self.valueless.contains_key(callee) =>
                {
                    self.calls.push(*callee);
                    left = left.checked_sub(1)?;
                }
                _ => {}
            }
        }
        Some(left)
    }
}
