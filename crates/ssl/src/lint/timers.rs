//! Finds a repeating timer that is started once more whenever a saved game is loaded.
//!
//! Loading runs `map_enter_p_proc` and then adds the saved timers to those that it started (`queueLoad`).

use super::Linter;
use super::effects::{self, ADD_TIMER_EVENT, METARULE, METARULE3, RM_TIMER_EVENT, SELF_OBJ};
use crate::ast::{Constant, Expr, Stmt, StmtKind, visit_statements};
use vaultbake_diagnostics::Code;

const REMOVE_FIXED_TIMERS: i32 = 100;

/// The parameter of a call that starts a timer for the script's own object.
fn started_timer(expr: &Expr) -> Option<i32> {
    match expr {
        Expr::Builtin(function, [Expr::Builtin(owner, _), _, Expr::Constant(Constant::Int(parameter))])
            if function.opcode == ADD_TIMER_EVENT && owner.opcode == SELF_OBJ =>
        {
            Some(*parameter)
        }
        _ => None,
    }
}

fn may_remove_timer(expr: &Expr, parameter: i32) -> bool {
    match expr {
        Expr::Builtin(function, [Expr::Constant(Constant::Int(REMOVE_FIXED_TIMERS)), _, removed, _]) => {
            function.opcode == METARULE3
                && !matches!(removed, Expr::Constant(Constant::Int(other)) if *other != parameter)
        }
        Expr::Builtin(function, _) => function.opcode == RM_TIMER_EVENT,
        _ => false,
    }
}

/// Whether a test could tell a loaded game from a first visit, by asking the engine or by remembering.
fn may_tell_loading(test: &Expr) -> bool {
    test.any(&|part| match part {
        Expr::Builtin(function, _) => {
            function.opcode == METARULE || function.is_modern() || effects::reads_numbered_variable(function.opcode)
        }
        _ => matches!(part, Expr::Var(_) | Expr::Call { .. }),
    })
}

fn may_return(statement: &Stmt) -> bool {
    let mut found = false;
    visit_statements(std::slice::from_ref(statement), &mut |inner| found |= matches!(inner.kind, StmtKind::Return(_)));
    found
}

impl Linter<'_, '_> {
    pub(super) fn check_timers(&mut self) {
        if let Some(entering) = self.procedure_named(b"map_enter_p_proc")
            && let Some(timed) = self.procedure_named(b"timed_event_p_proc")
        {
            self.check_timers_in(self.tree.procedures[entering].body.as_deref().unwrap_or_default(), entering, timed);
        }
    }

    fn check_timers_in(&mut self, body: &[Stmt], entering: usize, timed: usize) {
        for statement in body {
            match &statement.kind {
                StmtKind::Evaluate(call) => {
                    if let Some(parameter) = started_timer(call)
                        && self.leads_to(&[timed], |expr| started_timer(expr) == Some(parameter))
                        && !self.leads_to(&[entering, timed], |expr| may_remove_timer(expr, parameter))
                    {
                        let message = "this timer repeats, and each load of a saved game starts one more; \
                                       test `is_loading_game`, or remove the timer before it is repeated";
                        self.report_at(statement, Code::DuplicateTimer, message);
                    }
                }
                StmtKind::If { test, .. }
                    if may_tell_loading(test) || !test.any(&|part| matches!(part, Expr::Builtin(..))) => {}
                _ => statement
                    .bodies()
                    .into_iter()
                    .flatten()
                    .for_each(|inner| self.check_timers_in(inner, entering, timed)),
            }
            if may_return(statement) {
                return;
            }
        }
    }

    /// Whether these procedures, or those that they name, hold an expression that `is_sought`.
    fn leads_to(&self, procedures: &[usize], is_sought: impl Fn(&Expr) -> bool) -> bool {
        let (mut pending, mut is_seen, mut found) =
            (procedures.to_vec(), vec![false; self.tree.procedures.len()], false);
        while let Some(index) = pending.pop().filter(|_| !found) {
            if std::mem::replace(&mut is_seen[index], true) {
                continue;
            }
            visit_statements(self.tree.procedures[index].body.as_deref().unwrap_or_default(), &mut |statement| {
                for expr in statement.expressions() {
                    expr.visit(&mut |part| match part {
                        Expr::Procedure(callee) => pending.push(*callee as usize),
                        _ => found |= is_sought(part),
                    });
                }
            });
        }
        found
    }
}
