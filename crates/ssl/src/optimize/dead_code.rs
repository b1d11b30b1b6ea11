//! Removes branches that are never taken, code that is never reached, and empty branches.

use super::Optimizer;
use crate::ast::{Constant, Expr, Stmt, StmtKind, each_inner_body};
use vaultbake_diagnostics::Code;

impl Optimizer<'_> {
    pub(super) fn remove_dead_code(&mut self, body: &mut Vec<Stmt>) -> bool {
        let changed = settle_constant_tests(body) | self.remove_unreachable(body) | self.remove_empty_branches(body);
        changed && !self.is_exhausted()
    }

    fn remove_unreachable(&mut self, body: &mut Vec<Stmt>) -> bool {
        let mut changed = false;
        self.spend(body.len(), 0);
        let jump = body
            .iter()
            .position(|statement| matches!(statement.kind, StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue));
        if let Some(jump) = jump {
            let step = body.iter().position(|statement| matches!(statement.kind, StmtKind::LoopStep));
            let end = match step {
                Some(step) if step > jump && continues(&body[..=jump]) => {
                    self.differs(body[step].pos, "drops the loop's step, which `continue` needs");
                    step
                }
                _ => body.len(),
            };
            changed = body.drain(jump + 1..end).count() > 0;
        }
        each_inner_body(body, |inner| changed |= self.remove_unreachable(inner));
        changed
    }

    fn remove_empty_branches(&mut self, body: &mut Vec<Stmt>) -> bool {
        let mut changed = false;
        body.retain_mut(|statement| {
            if let StmtKind::If { test, then, otherwise } = &mut statement.kind {
                if then.is_empty() && otherwise.is_none() {
                    match (self.looks_pure(test), self.has_effects(test)) {
                        (true, false) => {
                            changed = true;
                            return false;
                        }
                        (true, true) => {
                            self.differs(statement.pos, "drops this empty `if`, and the effects of its test")
                        }
                        (false, _) => self.report(
                            Code::EmptyIf,
                            statement.pos,
                            "this `if` is empty, but stays because its test may have effects",
                        ),
                    }
                }
                changed |= otherwise.take_if(|otherwise| otherwise.is_empty()).is_some();
            }
            each_inner_body(std::slice::from_mut(statement), |inner| changed |= self.remove_empty_branches(inner));
            true
        });
        changed
    }
}

/// Whether `body` has a `continue` of the loop that it is in.
fn continues(body: &[Stmt]) -> bool {
    body.iter().any(|statement| match statement.kind {
        StmtKind::Continue => true,
        StmtKind::While { .. } => false,
        _ => statement.bodies().into_iter().flatten().any(|inner| continues(inner)),
    })
}

/// Puts the branch that is taken in the place of each `if` with a constant test.
fn settle_constant_tests(body: &mut Vec<Stmt>) -> bool {
    let mut changed = false;
    each_inner_body(body, |inner| changed |= settle_constant_tests(inner));
    if body.iter().any(|statement| matches!(statement.kind, StmtKind::If { test: Expr::Constant(_), .. })) {
        for statement in std::mem::take(body) {
            match statement.kind {
                StmtKind::If { test: Expr::Constant(Constant::Int(0) | Constant::Float(0.0)), otherwise, .. } => {
                    body.extend(otherwise.unwrap_or_default())
                }
                StmtKind::If { test: Expr::Constant(_), then, .. } => body.extend(then),
                _ => body.push(statement),
            }
        }
        changed = true;
    }
    changed
}
