//! Finds mistakes in a script's logic. It walks the checked tree once, before the optimiser rewrites it.
//!
//! Macros make conditions on constants all the time, so a constant is never a finding by itself. It only tells which
//! branch can run.

mod arguments;
mod conditions;
mod describe;
mod effects;
mod facts;
mod layout;
mod options;
#[cfg(test)]
mod tests;
mod timers;
mod unset;
mod values;

use crate::ast::{Expr, Procedure, ScriptTree, Stmt, StmtKind, Var};
use crate::lex::Pos;
use crate::preprocess::Origins;
use conditions::Verdict;
use effects::StateSet;
use facts::PathFacts;
use unset::LocalVariableUses;
use values::KnownValue;
use vaultbake_diagnostics::{Code, Diagnostic, Note};

/// A macro can repeat one mistake without end, so a script gets no more findings than these.
const FINDINGS: usize = 100;

/// `can_run` says which procedures are checked.
pub fn lint(tree: &ScriptTree, origins: &Origins, can_run: &[bool]) -> Vec<Diagnostic> {
    let mut linter = Linter {
        tree,
        origins,
        procedure: None,
        pos: Pos::default(),
        facts: PathFacts::default(),
        assigned: [KnownValue::UNKNOWN; 64],
        known: 0,
        overwritten: 0,
        unrepeatable: 0,
        local_variables: LocalVariableUses::default(),
        findings: Vec::new(),
        last_reported: None,
    };
    for (procedure, can_run) in tree.procedures.iter().zip(can_run) {
        if let (Some(body), true) = (&procedure.body, can_run) {
            linter.procedure = Some(procedure);
            linter.forget(effects::EVERYTHING);
            linter.body(body);
            linter.report_slips(&procedure.slips);
        }
    }
    linter.report_unset();
    linter.check_timers();
    linter.check_options(can_run);
    linter.findings
}

struct Linter<'a, 't> {
    tree: &'a ScriptTree<'t>,
    origins: &'a Origins,
    procedure: Option<&'a Procedure<'t>>,
    /// The place of the statement in hand, since an expression has none of its own.
    pos: Pos,
    facts: PathFacts,
    /// The value last given to a variable, by its bit in a [`StateSet`]. It still holds if that bit is in `known`.
    assigned: [KnownValue; 64],
    known: StateSet,
    /// The variables that have been assigned since the innermost `if` began.
    overwritten: StateSet,
    /// How many expressions have been seen that may give another value each time.
    unrepeatable: u64,
    local_variables: LocalVariableUses,
    findings: Vec<Diagnostic>,
    /// The code of the last finding, and the place in a file's own text that it points at.
    last_reported: Option<(Code, (usize, u32))>,
}

impl Linter<'_, '_> {
    /// Returns whether the statement after `body` can be reached from it.
    fn body(&mut self, body: &[Stmt]) -> bool {
        for (index, statement) in body.iter().enumerate() {
            self.pos = statement.pos;
            match &statement.kind {
                StmtKind::Evaluate(expr) | StmtKind::Inlined { call: expr, .. } => self.evaluate(expr),
                StmtKind::Assign(var, expr) => self.assign(*var, expr),
                StmtKind::If { test, then, otherwise } => {
                    if let Some(next) = body.get(index + 1) {
                        self.check_layout(statement, next);
                    }
                    self.branches(test, then, otherwise.as_deref().unwrap_or_default());
                }
                StmtKind::While { test, body } => self.repeat(test, body),
                StmtKind::Block(inner) if self.body(inner) => {}
                StmtKind::Return(expr) => {
                    self.evaluate(expr);
                    return false;
                }
                StmtKind::Block(_) | StmtKind::Break | StmtKind::Continue => return false,
                StmtKind::LoopStep => self.forget(effects::EVERYTHING),
                _ => {}
            }
        }
        true
    }

    fn assign(&mut self, var: Var, expr: &Expr) {
        let (mut value, bit) = (self.value(expr), effects::variable(var));
        // `x := a or b` is written for a short circuit, which the settings may just not ask for.
        if matches!(expr, Expr::Logical(..)) && !values::is_truth(expr) {
            value = KnownValue::UNKNOWN;
        }
        self.facts.forget(bit);
        self.assigned[bit.trailing_zeros() as usize] = value.held_in(var);
        self.known |= bit;
        self.overwritten |= bit;
    }

    /// Walks both branches of an `if`, each with what its test has shown.
    fn branches<'s>(&mut self, test: &Expr, then: &[Stmt<'s>], otherwise: &[Stmt<'s>]) {
        let (pos, outer_overwritten) = (self.pos, std::mem::take(&mut self.overwritten));
        let mut condition = self.condition(test);
        let mut only = None;
        match condition.verdict {
            Verdict::Constant(holds) => only = Some(holds),
            Verdict::Implied { holds, by } if !(if holds { otherwise } else { then }).is_empty() => {
                self.report_dead_branch(test, holds, by);
            }
            _ => {}
        }
        // The facts can be turned round only once, so the branch in which they hold as they stand goes first.
        let (mut alive_after, mut known_after, known) = (u64::MAX, self.known, self.known);
        for holds in [condition.holds, !condition.holds] {
            let branch = if holds { then } else { otherwise };
            if branch.is_empty() || only == Some(!holds) {
                continue;
            }
            self.pos = pos;
            self.assume(&mut condition, holds);
            let alive = self.facts.alive;
            if condition.verdict.holds() == Some(!holds) {
                // Everything would follow from facts that contradict each other.
                self.facts.alive = 0;
            }
            self.known = known & !self.overwritten;
            if self.body(branch) {
                (alive_after, known_after) = (alive_after & self.facts.alive, known_after & self.known);
            }
            self.facts.alive = alive;
        }
        self.facts.truncate(condition.start);
        self.facts.alive &= alive_after;
        self.known = known_after & !self.overwritten;
        self.overwritten |= outer_overwritten;
    }

    fn repeat(&mut self, test: &Expr, body: &[Stmt]) {
        self.forget(effects::EVERYTHING);
        let condition = self.condition(test);
        self.facts.truncate(condition.start);
        if condition.verdict != Verdict::Constant(false) {
            self.body(body);
        }
        self.forget(effects::EVERYTHING);
    }

    #[inline]
    fn forget(&mut self, changed: StateSet) {
        self.known &= !changed;
        self.facts.forget(changed);
    }

    fn procedure_named(&self, name: &[u8]) -> Option<usize> {
        self.tree.procedures.iter().position(|known| known.name.text.eq_ignore_ascii_case(name))
    }

    /// Whether the statement in hand is in a macro's body, where it serves callers that give other arguments.
    fn is_in_macro(&self) -> bool {
        self.origins.macro_at(self.pos).is_some()
    }

    fn report_at(&mut self, statement: &Stmt, code: Code, message: &str) {
        let outer = std::mem::replace(&mut self.pos, statement.pos);
        self.report(code, message.into());
        self.pos = outer;
    }

    /// Reports a finding that follows from the fact in the slot `by`.
    #[cold]
    fn report_with_cause(&mut self, code: Code, message: String, by: usize) {
        let location = Some(self.origins.location(self.facts.place_of(by)));
        if let Some(finding) = self.report(code, message) {
            finding.notes.push(Note { message: "this test has already decided it".into(), location });
        }
    }

    #[cold]
    fn report(&mut self, code: Code, message: String) -> Option<&mut Diagnostic> {
        // One mistake often shows in several operands of a statement, or in several statements of a macro.
        let this = Some((code, self.origins.written_at(self.pos)));
        if self.findings.len() >= FINDINGS || std::mem::replace(&mut self.last_reported, this) == this {
            return None;
        }
        self.findings.push(self.origins.diagnostic(code, self.pos, message));
        self.findings.last_mut()
    }
}
