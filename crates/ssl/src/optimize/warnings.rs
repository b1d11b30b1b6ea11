//! Reports what is wrong with a script as the bytecode will hold it, which is known only after optimising.

use super::{Kept, Optimizer};
use crate::ast::{Expr, Procedure, ScriptTree, StmtKind, visit_statements};
use rustc_hash::FxHashSet;
use vaultbake_diagnostics::{Code, Diagnostic, Location};

impl Optimizer<'_> {
    pub(super) fn check_result(&mut self, program: &ScriptTree, kept: &Kept, level: u8) {
        for (procedure, _) in program.procedures.iter().zip(&kept.procedures).filter(|(_, kept)| **kept) {
            procedure.differences.iter().for_each(|&(pos, message)| self.report(Code::DiffersFromSslc, pos, message));
            if procedure.lacks_body() {
                let message = format!("procedure `{}` is declared, but never defined", procedure.name.spelling());
                self.diagnostics.push(self.origins.diagnostic(Code::MissingBody, procedure.pos, message));
            }
        }
        if !program.procedures.iter().any(Procedure::is_start) {
            let script = Location::file(&self.origins.sources[0].name);
            self.diagnostics.push(Diagnostic::new(Code::NoStart, "this script has no `start` procedure").at(script));
        }
        if level == 0 { self.warn_of_unused(program) } else { self.warn_of_stripped(program, kept) }
    }

    fn warn_of_unused(&mut self, program: &ScriptTree) {
        let mut mentioned = vec![false; program.procedures.len()];
        for procedure in &program.procedures {
            procedure.visit_expressions(&mut |expr| {
                if let Expr::Procedure(index) | Expr::ProcedureName(index) = *expr {
                    mentioned[index as usize] = true;
                }
            });
        }
        for (procedure, mentioned) in program.procedures.iter().zip(mentioned) {
            if !mentioned && procedure.body.is_some() && !procedure.is_handler() && !procedure.traits.exported {
                self.report(
                    Code::UnusedProcedure,
                    procedure.pos,
                    format!("procedure `{}` is never used", procedure.name.spelling()),
                );
            }
        }
    }

    /// A procedure that only a string names is stripped, as sslc strips it; the call then fails in play.
    fn warn_of_stripped(&mut self, program: &ScriptTree, kept: &Kept) {
        let of = |wanted: bool| {
            program
                .procedures
                .iter()
                .zip(&kept.procedures)
                .filter(move |(_, kept)| **kept == wanted)
                .map(|(procedure, _)| procedure)
        };
        let strings = program.strings.iter().zip(&kept.strings).filter(|(_, kept)| **kept);
        let strings: FxHashSet<Vec<u8>> = strings.map(|(string, _)| string.to_ascii_lowercase()).collect();
        let calls_by_name = std::cell::LazyCell::new(|| of(true).any(calls_by_name));
        for procedure in of(false).filter(|procedure| procedure.body.is_some()) {
            // A computed name such as `"node" + n` starts with a string that the script has.
            let name = procedure.name.text.to_ascii_lowercase();
            let stem = &name[..name.len() - name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count()];
            if (strings.contains(&name) || strings.contains(stem)) && *calls_by_name {
                let name = procedure.name.spelling();
                let message = format!(
                    "procedure `{name}` is named only by a string, so the bytecode leaves it out; write `@{name}` to keep it"
                );
                self.report(Code::StrippedProcedure, procedure.pos, message);
            }
        }
    }
}

/// Whether a string could reach a place that takes a procedure.
fn calls_by_name(procedure: &Procedure) -> bool {
    let is_named = |callee: &Expr| !matches!(callee, Expr::Procedure(_) | Expr::Constant(crate::ast::Constant::Int(_)));
    let mut found = false;
    procedure.visit_expressions(&mut |expr| match expr {
        Expr::Call { operands, .. } => found |= operands.last().is_some_and(is_named),
        Expr::Builtin(builtin, arguments) => {
            found |= arguments
                .iter()
                .enumerate()
                .any(|(position, argument)| builtin.takes_procedure(position) && is_named(argument));
        }
        _ => {}
    });
    visit_statements(procedure.body.as_deref().unwrap_or_default(), &mut |statement| {
        if let StmtKind::CallAfter([_, callee]) | StmtKind::CallWhen([_, callee]) = &statement.kind {
            found |= is_named(callee);
        }
    });
    found
}
