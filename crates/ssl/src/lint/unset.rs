//! Finds tests of a local variable that nothing sets. Only its own script can set one, so it stays 0.

use super::Linter;
use super::effects::{LOCAL_VAR, SET_LOCAL_VAR};
use crate::ast::{Constant, Expr, visit_statements};
use crate::lex::Pos;
use vaultbake_diagnostics::Code;

/// Each set has a bit for each of the first 64 local variables.
#[derive(Default)]
pub struct LocalVariableUses {
    tested: u64,
    set: u64,
    first_tests: Vec<(i32, Pos)>,
}

/// The local variables that the first of these arguments may stand for.
#[inline]
fn named_by(arguments: &[Expr]) -> u64 {
    match arguments.first() {
        Some(Expr::Constant(Constant::Int(number))) => 1u64.checked_shl(*number as u32).unwrap_or(0),
        _ => u64::MAX,
    }
}

impl LocalVariableUses {
    #[inline]
    pub fn note_set(&mut self, arguments: &[Expr]) {
        self.set |= named_by(arguments);
    }
}

impl Linter<'_, '_> {
    #[inline]
    pub(super) fn note_tested(&mut self, subject: &Expr) {
        // The engine sets variable 0 to a critter's reaction, and a macro tests for all the scripts that use it.
        if let Expr::Builtin(function, arguments @ [Expr::Constant(Constant::Int(number @ 1..64))]) = subject
            && function.opcode == LOCAL_VAR
            && named_by(arguments) & !(self.local_variables.tested | self.local_variables.set) != 0
            && !self.is_in_macro()
        {
            self.local_variables.tested |= named_by(arguments);
            self.local_variables.first_tests.push((*number, self.pos));
        }
    }

    pub(super) fn report_unset(&mut self) {
        let mut uses = std::mem::take(&mut self.local_variables);
        if uses.tested & !uses.set == 0 {
            return;
        }
        // The walk left out dead code. A write there shows that the author turned it off on purpose.
        for body in self.tree.procedures.iter().filter_map(|procedure| procedure.body.as_deref()) {
            visit_statements(body, &mut |statement| {
                if let [Expr::Builtin(function, arguments)] = statement.expressions()
                    && function.opcode == SET_LOCAL_VAR
                {
                    uses.note_set(arguments);
                }
            });
        }
        for (number, pos) in uses.first_tests.into_iter().filter(|(number, _)| uses.set >> number & 1 == 0) {
            self.pos = pos;
            self.report(
                Code::NeverSet,
                format!("nothing sets local variable {number}, so it is always 0 in this test"),
            );
        }
    }
}
