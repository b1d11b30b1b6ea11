//! Replaces each global that nothing assigns by its initial value.

use super::{Kept, Optimizer};
use crate::ast::{self, Constant, Expr, ScriptTree, StmtKind, Var};
use vaultbake_diagnostics::Code;

impl Optimizer<'_> {
    /// Returns the procedures that it changed.
    pub(super) fn propagate_constant_globals(&mut self, program: &mut ScriptTree, kept: &Kept) -> Vec<usize> {
        let ScriptTree { procedures, globals, .. } = program;
        let mut values: Vec<Option<Constant>> = globals.iter().map(|global| Some(global.initial)).collect();
        let bodies = procedures.iter_mut().enumerate().filter(|(index, _)| kept.procedures[*index]);
        let mut bodies: Vec<_> =
            bodies.filter_map(|(index, procedure)| Some((index, procedure.body.as_mut()?))).collect();
        for (_, body) in &bodies {
            ast::visit_statements(body, &mut |statement| {
                if let StmtKind::Assign(Var::Global(global), _) = statement.kind {
                    values[global as usize] = None;
                }
            });
        }
        if !values.iter().zip(&kept.globals).any(|(value, kept)| *kept && value.is_some()) {
            return Vec::new();
        }
        bodies.retain_mut(|(_, body)| {
            let mut changed = false;
            ast::visit_statements_mut(body, &mut |statement| {
                self.spend(1, 0);
                let pos = statement.pos;
                let has_callee =
                    matches!(statement.kind, StmtKind::CallAfter(_) | StmtKind::CallWhen(_) | StmtKind::Cancel(_));
                changed |= substitute(statement.expressions_mut(), has_callee, &values, &mut |global| {
                    let name = globals[global].name.map(|name| name.spelling()).unwrap_or_default();
                    let message = format!("`{name}` is called as a procedure, but is never assigned");
                    self.report(Code::NeverAssigned, pos, message);
                });
            });
            changed
        });
        bodies.into_iter().map(|(index, _)| index).collect()
    }
}

/// When `has_callee`, the last of `operands` is called, and has to stay a variable.
fn substitute(
    operands: &mut [Expr],
    has_callee: bool,
    values: &[Option<Constant>],
    called: &mut impl FnMut(usize),
) -> bool {
    let callee = operands.len().checked_sub(1).filter(|_| has_callee);
    let mut changed = false;
    for (position, operand) in operands.iter_mut().enumerate() {
        match *operand {
            Expr::Var(Var::Global(global)) => match values[global as usize] {
                Some(_) if callee == Some(position) => called(global as usize),
                Some(value) => (*operand, changed) = (Expr::Constant(value), true),
                None => {}
            },
            _ => {
                let is_call = matches!(operand, Expr::Call { .. });
                changed |= substitute(operand.operands_mut(), is_call, values, called);
            }
        }
    }
    changed
}
