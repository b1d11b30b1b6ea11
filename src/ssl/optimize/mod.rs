//! Rewrites the tree as sslc's `-O1` and `-O2` do, so that the bytes come out the same.
//!
//! Each pass finds what sslc would change, and then checks that the change keeps the script's
//! meaning. Where it would not, the code stays and the author is told. `docs/sslc.md` lists those
//! cases.

mod dead_code;
mod dead_stores;
mod fold;
mod locals;
mod reach;
mod warnings;

pub use reach::Kept;

use super::ast::{self, Constant, Expr, Procedure, Program, Stmt, StmtKind, Var, ZERO};
use super::lex::Pos;
use super::limits;
use super::preprocess::Origins;
use crate::diagnostic::{Code, Diagnostic};
use rustc_hash::FxHashSet;

struct Optimizer<'a> {
    origins: &'a Origins,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// Passes repeat, and should not repeat themselves.
    reported: FxHashSet<(Code, u32, u32)>,
    /// By procedure.
    pure: Vec<bool>,
    steps: usize,
    /// The places that the latest round of passes left alone, though sslc would change them.
    differences: Vec<Difference>,
    lasting_differences: Vec<Difference>,
}

/// A place, and what sslc does wrong there.
type Difference = (Pos, &'static str);

/// Returns which declarations the bytecode keeps. Nothing is renumbered here.
pub fn optimize(program: &mut Program, level: u8, origins: &Origins, diagnostics: &mut Vec<Diagnostic>) -> Kept {
    let pure = program.procedures.iter().map(|procedure| procedure.traits.pure).collect();
    let mut optimizer = Optimizer {
        origins,
        diagnostics,
        reported: FxHashSet::default(),
        pure,
        steps: 0,
        differences: Vec::new(),
        lasting_differences: Vec::new(),
    };
    let has_inline = program.procedures.iter().any(|procedure| procedure.traits.inline);
    program.procedures.iter_mut().for_each(|procedure| prepare(procedure, level, has_inline));
    let mut kept = if level == 0 { Kept::everything(program) } else { Kept::reachable(program) };
    if level >= 2 {
        let differences = loop {
            let procedures = program.procedures.iter_mut().zip(&kept.procedures);
            let differences: Vec<_> =
                procedures.map(|(procedure, kept)| kept.then(|| optimizer.procedure(procedure))).collect();
            kept = Kept::reachable(program);
            if !optimizer.propagate_constant_globals(program, &kept) {
                break differences;
            }
        };
        let of_kept = differences.into_iter().zip(&kept.procedures).filter_map(|(found, kept)| found.filter(|_| *kept));
        for (pos, fault) in of_kept.flatten().chain(std::mem::take(&mut optimizer.lasting_differences)) {
            let message = format!("sslc -O2 miscompiles this: it {fault}; the bytes here differ from sslc's");
            optimizer.report(Code::DiffersFromSslc, pos, message);
        }
    }
    optimizer.check_result(program, &kept, level);
    kept
}

/// Settles the calls of `inline` procedures, and adds the implied `return 0`.
fn prepare(procedure: &mut Procedure, level: u8, has_inline: bool) {
    let Some(body) = &mut procedure.body else { return };
    body.push(Stmt { pos: procedure.pos, kind: StmtKind::Return(ZERO) });
    if has_inline && level > 0 {
        ast::expand_inlined(body);
    } else if has_inline {
        let keep: Vec<bool> = procedure.locals.iter().map(|local| !local.for_inlining).collect();
        locals::retain(body, &mut procedure.locals, &keep);
    }
}

impl Optimizer<'_> {
    /// Returns where the result differs from sslc's.
    fn procedure(&mut self, procedure: &mut Procedure) -> Vec<Difference> {
        let Procedure { body: Some(body), locals, parameters, pos, .. } = procedure else { return Vec::new() };
        while self.fold(body) | self.remove_dead_stores(body, locals, *parameters) | self.remove_dead_code(body) {
            self.differences.clear();
        }
        self.remove_unused_locals(body, locals, *parameters);
        if self.is_exhausted() {
            let message = format!(
                "optimising this passes the limit of {} steps; use optimisation level 1",
                limits::OPTIMIZER_STEPS
            );
            self.report(Code::Limit, *pos, message);
        }
        std::mem::take(&mut self.differences)
    }

    fn is_exhausted(&self) -> bool {
        self.steps > limits::OPTIMIZER_STEPS
    }

    /// Replaces each global that nothing assigns by its initial value.
    fn propagate_constant_globals(&mut self, program: &mut Program, kept: &Kept) -> bool {
        let mut values: Vec<Option<Constant>> = program.globals.iter().map(|global| Some(global.initial)).collect();
        let names: Vec<_> = program.globals.iter().map(|global| global.name).collect();
        let mut bodies: Vec<&mut Vec<Stmt>> =
            kept.procedures_of(program).filter_map(|procedure| procedure.body.as_mut()).collect();
        for body in &bodies {
            ast::visit_statements(body, &mut |statement| {
                if let StmtKind::Assign(Var::Global(global), _) = statement.kind {
                    values[global as usize] = None;
                }
            });
        }
        if !values.iter().zip(&kept.globals).any(|(value, kept)| *kept && value.is_some()) {
            return false;
        }
        let mut changed = false;
        for body in &mut bodies {
            ast::visit_statements_mut(body, &mut |statement| {
                let (pos, has_callee) = (
                    statement.pos,
                    matches!(statement.kind, StmtKind::CallAfter(_) | StmtKind::CallWhen(_) | StmtKind::Cancel(_)),
                );
                changed |= substitute(statement.expressions_mut(), has_callee, &values, &mut |global| {
                    let name = names[global].map(|name| name.spelling()).unwrap_or_default();
                    self.report(
                        Code::NeverAssigned,
                        pos,
                        format!("`{name}` is called as a procedure, but is never assigned"),
                    );
                });
            });
        }
        changed
    }

    fn has_effects(&self, expr: &Expr) -> bool {
        expr.has_effects(&|index| self.pure[index as usize])
    }

    /// sslc's test for "no effects". It reads only as far as the first bracketed part, and takes a
    /// call through a variable for harmless, so it may say yes wrongly.
    fn looks_pure(&self, expr: &Expr) -> bool {
        self.first_verdict(expr).unwrap_or(true)
    }

    fn first_verdict(&self, expr: &Expr) -> Option<bool> {
        let first_of = |operands: &[Expr]| operands.first().map(|first| self.looks_pure(first));
        match expr {
            Expr::Constant(_) | Expr::Var(_) => None,
            Expr::Procedure(index) => (!self.pure[*index as usize]).then_some(false),
            Expr::ProcedureName(_) | Expr::Sum(_) => Some(false),
            Expr::Builtin(builtin, _) if !builtin.pure => Some(false),
            Expr::Builtin(..) | Expr::Conditional(_) | Expr::Sealed(_) => first_of(expr.operands()),
            Expr::Call { operands, .. } => {
                let (callee, arguments) = operands.split_last()?;
                self.first_verdict(callee).or_else(|| first_of(arguments))
            }
            Expr::Unary(..) | Expr::Binary(..) => {
                expr.operands().iter().find_map(|operand| self.first_verdict(operand))
            }
            Expr::Logical(_, pair) => self.first_verdict(&pair[0]).or_else(|| first_of(&pair[1..])),
        }
    }

    fn report(&mut self, code: Code, pos: Pos, message: impl Into<String>) {
        if self.reported.len() < limits::ERRORS * 10 && self.reported.insert((code, pos.frame, pos.offset))
            || code == Code::Limit
        {
            self.diagnostics.push(self.origins.diagnostic(code, pos, message));
        }
    }

    fn differs(&mut self, pos: Pos, fault: &'static str) {
        self.differences.push((pos, fault));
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
