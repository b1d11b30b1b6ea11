//! Rewrites the tree as sslc's `-O1` and `-O2` do, so that the bytes come out the same.
//!
//! Each pass finds what sslc would change, and then checks that the change keeps the script's
//! meaning. Where it would not, the code stays and the author is told. `docs/scripts/sslc.md` lists those
//! cases.

mod dead_code;
mod dead_stores;
mod fold;
mod globals;
mod locals;
mod reach;
mod warnings;

pub use reach::Kept;

use super::ast::{self, Arena, Expr, Procedure, ScriptTree, Stmt, StmtKind};
use super::lex::Pos;
use super::limits;
use super::preprocess::Origins;
use reach::ReachSearch;
use rustc_hash::FxHashSet;
use vaultbake_diagnostics::{Code, Diagnostic};

/// A visit to a statement takes about as long as visits to this many operands.
const OPERANDS_IN_STEP: usize = 16;

struct Optimizer<'a> {
    origins: &'a Origins,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// The passes run many times, so this keeps them from reporting one place twice.
    reported: FxHashSet<(Code, u32, u32)>,
    /// Whether each procedure is declared `pure`, by the procedure's index.
    pure: Vec<bool>,
    /// The work so far, counted in visits to operands.
    work: usize,
    /// The places that the latest round of passes left alone, though sslc would change them.
    differences: Vec<Difference>,
    lasting_differences: Vec<Difference>,
}

/// A place, and what sslc does wrong there.
type Difference = (Pos, &'static str);

#[derive(Clone, Default)]
struct Rewritten {
    differences: Vec<Difference>,
    /// Another round would leave the procedure as it is.
    is_final: bool,
}

/// Returns which declarations the bytecode keeps. Nothing is renumbered here.
pub fn optimize(program: &mut ScriptTree, level: u8, origins: &Origins, diagnostics: &mut Vec<Diagnostic>) -> Kept {
    let pure = program.procedures.iter().map(|procedure| procedure.traits.pure).collect();
    let mut optimizer = Optimizer {
        origins,
        diagnostics,
        reported: FxHashSet::default(),
        pure,
        work: 0,
        differences: Vec::new(),
        lasting_differences: Vec::new(),
    };
    let has_inline = program.procedures.iter().any(|procedure| procedure.traits.inline);
    program.procedures.iter_mut().for_each(|procedure| prepare(procedure, level, has_inline, program.arena));
    let kept = match level {
        0 => Kept::everything(program),
        1 => Kept::reachable(program),
        _ => optimizer.rewrite(program),
    };
    optimizer.check_result(program, &kept, level);
    kept
}

/// Settles the calls of `inline` procedures, and adds the implied `return 0`.
fn prepare<'t>(procedure: &mut Procedure<'t>, level: u8, has_inline: bool, arena: &'t Arena) {
    let Some(body) = &mut procedure.body else { return };
    body.push(Stmt { pos: procedure.pos, kind: StmtKind::Return(arena.keep(Expr::ZERO)) });
    if has_inline && level > 0 {
        ast::expand_inlined(body);
    } else if has_inline {
        let keep: Vec<bool> = procedure.locals.iter().map(|local| !local.for_inlining).collect();
        locals::retain(body, &mut procedure.locals, &keep);
    }
}

impl Optimizer<'_> {
    /// Rewrites what can be reached, round after round, until no more globals turn out constant.
    fn rewrite(&mut self, program: &mut ScriptTree) -> Kept {
        let mut rewritten = vec![Rewritten::default(); program.procedures.len()];
        let kept = loop {
            let mut search = ReachSearch::new(program);
            while let Some(index) = search.next_procedure() {
                if !rewritten[index].is_final {
                    rewritten[index] = self.procedure(&mut program.procedures[index]);
                }
                let operands = search.follow(&program.procedures[index]);
                self.spend(0, operands);
                if self.is_exhausted() {
                    let limit = limits::OPTIMIZER_STEPS;
                    let message =
                        format!("optimising this passes the limit of {limit} steps; use optimisation level 1");
                    self.report(Code::Limit, program.procedures[index].pos, message);
                    return Kept::reachable(program);
                }
            }
            self.spend(program.declarations.len(), program.strings.len());
            let kept = search.finish(program);
            let changed = self.propagate_constant_globals(program, &kept);
            if changed.is_empty() {
                break kept;
            }
            changed.into_iter().for_each(|index| rewritten[index].is_final = false);
        };
        let of_kept = rewritten.into_iter().zip(&kept.procedures).filter(|(_, kept)| **kept);
        let differences = of_kept.flat_map(|(rewritten, _)| rewritten.differences);
        for (pos, fault) in differences.chain(std::mem::take(&mut self.lasting_differences)) {
            let message = format!("sslc -O2 miscompiles this: it {fault}; the bytes here differ from sslc's");
            self.report(Code::DiffersFromSslc, pos, message);
        }
        kept
    }

    fn procedure(&mut self, procedure: &mut Procedure) -> Rewritten {
        let Procedure { body: Some(body), locals, parameters, .. } = procedure else {
            return Rewritten::default();
        };
        self.fold(body);
        // The other passes make nothing new to fold, but may remove a place that folding left alone.
        let left_unfolded = !self.differences.is_empty();
        while self.remove_dead_stores(body, locals, *parameters) | self.remove_dead_code(body) {
            self.differences.clear();
            if left_unfolded {
                self.fold(body);
            }
        }
        let count = locals.len();
        self.remove_unused_locals(body, locals, *parameters);
        Rewritten { differences: std::mem::take(&mut self.differences), is_final: locals.len() == count }
    }

    #[inline(always)]
    fn spend(&mut self, statements: usize, operands: usize) {
        self.work += statements * OPERANDS_IN_STEP + operands;
    }

    fn is_exhausted(&self) -> bool {
        self.work > limits::OPTIMIZER_STEPS * OPERANDS_IN_STEP
    }

    fn has_effects(&self, expr: &Expr) -> bool {
        expr.has_effects(&|index| self.pure[index as usize])
    }

    /// Applies sslc's test for "no effects". That reads only as far as the first bracketed part, and takes a call
    /// through a variable for harmless, so it may say yes wrongly.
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
