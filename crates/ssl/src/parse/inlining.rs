//! Builds the statements that replace a call of an `inline` procedure.

use super::{ParseResult, SslParser};
use crate::ast::{self, Constant, Expr, SslVariable, Stmt, StmtKind, Var};
use crate::flow::may_read_unassigned;
use crate::lex::Pos;
use crate::limits;
use vaultbake_diagnostics::Code;

impl<'t> SslParser<'_, 't> {
    /// Copies the callee's body, with new locals of the caller for its own.
    pub(super) fn inline(&mut self, index: u32, call: &'t mut Expr<'t>, pos: Pos) -> ParseResult<StmtKind<'t>> {
        let callee = &self.program.procedures[index as usize];
        let Some(mut body) = callee.body.as_ref().map(|body| self.arena.copy_body(body)) else {
            self.report(Code::InvalidUse, pos, "an inline procedure cannot call itself");
            return Ok(StmtKind::Ignored(self.arena.keep(Expr::ZERO)));
        };
        // These calls were copied too, even if they expand to nothing.
        ast::visit_statements(&body, &mut |statement| {
            self.inlined += usize::from(matches!(statement.kind, StmtKind::Inlined { .. }));
        });
        ast::expand_inlined(&mut body);
        if self.loops > 0 {
            // `carries_over` walks the whole body once for each local.
            let steps = callee.locals.len().saturating_mul(ast::node_count(&body));
            self.inlining_steps = self.inlining_steps.saturating_add(steps);
            if self.inlining_steps > limits::OPTIMIZER_STEPS {
                let message = format!("inlining inside loops passes the limit of {} steps", limits::OPTIMIZER_STEPS);
                return Err(self.give_up(pos, message));
            }
        }
        let first = self.locals.len() as u32;
        let mut expansion = Vec::new();
        let mut needs_initial_values = false;
        for (local, variable) in (0..).zip(&callee.locals) {
            // A local that starts at 0 needs setting only if an earlier pass of a loop could show.
            let starts_right = variable.initial == Constant::Int(0) && !(self.loops > 0 && carries_over(&body, local));
            let argument = call.operands().get(local as usize).filter(|_| (local as usize) < callee.parameters);
            needs_initial_values |= argument.is_none() && !starts_right;
            let value = argument
                .map(|argument| self.arena.copy(argument))
                .or((!starts_right).then_some(Expr::Constant(variable.initial)));
            expansion.extend(
                value.map(|value| Stmt {
                    pos,
                    kind: StmtKind::Assign(Var::Local(first + local), self.arena.keep(value)),
                }),
            );
            self.locals.push(SslVariable { for_inlining: true, ..SslVariable::temporary(pos) });
        }
        ast::rename_variables(&mut body, &|var| {
            if let Var::Local(local) = var {
                *local += first
            }
        });
        expansion.extend(body);

        self.inlined += callee.locals.len();
        for (pos, message) in callee.differences.clone() {
            self.differs(pos, message);
        }
        if needs_initial_values && self.inlines {
            let message =
                "sslc does not give this inline procedure's variables their initial values; they get them here";
            self.differs(pos, message);
        }
        self.inlined += ast::node_count(&expansion);
        if self.inlined > limits::INLINED || self.nesting + depth(&expansion) > limits::NESTING + 1 {
            let message = format!(
                "inlining passes the limit of {} copied nodes, or of {} levels",
                limits::INLINED,
                limits::NESTING
            );
            return Err(self.give_up(pos, message));
        }
        Ok(StmtKind::Inlined { call, expansion })
    }
}

/// Whether a value that one run of `body` leaves in `local` could be read by the next.
fn carries_over(body: &[Stmt], local: u32) -> bool {
    let mut is_assigned = false;
    ast::visit_statements(body, &mut |statement| {
        is_assigned |= matches!(statement.kind, StmtKind::Assign(target, _) if target == Var::Local(local));
    });
    is_assigned && may_read_unassigned(body, local, None)
}

fn depth(body: &[Stmt]) -> usize {
    body.iter().flat_map(Stmt::bodies).flatten().map(|inner| 1 + depth(inner)).max().unwrap_or(0)
}
