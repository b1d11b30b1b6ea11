//! Runs made-up procedures on every input, to see that no branch which is reported as dead ever runs.

use super::{line_of, lint_all, with_tree};
use crate::Origins;
use crate::ast::{Binary, Constant, Expr, Stmt, StmtKind, Unary, Var};
use std::collections::HashSet;
use vaultbake_diagnostics::Code;

/// Writes statements from a seed, with each `if` on a line of its own.
struct ProcedureMaker(u64);

impl ProcedureMaker {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    fn condition(&mut self, depth: usize) -> String {
        let operand = ["x", "x", "y", "g", "(x bwand 2)"];
        match self.below(if depth == 0 { 4 } else { 9 }) {
            0 => self.pick(&["x", "y", "g", "x", "y", "0", "1"]).into(),
            1..4 => {
                let (left, operator) = (self.pick(&operand), self.pick(&["==", "!=", "<", ">", "<=", ">="]));
                format!("({left} {operator} {})", self.pick(&["0", "1", "2", "y"]))
            }
            4 => format!("(not {})", self.condition(depth - 1)),
            _ => format!("({} {} {})", self.condition(depth - 1), self.pick(&["and", "or"]), self.condition(depth - 1)),
        }
    }

    fn statement(&mut self, depth: usize) -> String {
        match self.below(if depth == 0 { 1 } else { 7 }) {
            0 => self.pick(&["x := y;", "y := 1;", "call f;", "noop;", "x := (y < 1);", "return;"]).into(),
            1 | 2 => format!("{} {}", self.statement(0), self.statement(depth)),
            3 => format!("{} {}", self.statement(depth - 1), self.statement(depth - 1)),
            _ => {
                let (test, then, otherwise) = (self.condition(2), self.statement(depth - 1), self.statement(depth - 1));
                format!("\nif {test} then begin {then} end else begin {otherwise} end")
            }
        }
    }
}

struct TrialRun<'a> {
    /// The values of `x`, `y` and `g`.
    variables: [i32; 3],
    origins: &'a Origins,
    /// The line and the outcome of each test that has run.
    outcomes: HashSet<(u32, bool)>,
}

fn slot(var: Var) -> usize {
    if let Var::Local(index) = var { index as usize } else { 2 }
}

impl TrialRun<'_> {
    fn value(&self, expr: &Expr) -> i32 {
        let operand = |index: usize| self.value(&expr.operands()[index]);
        i32::from(match expr {
            Expr::Constant(Constant::Int(value)) => return *value,
            Expr::Var(var) => return self.variables[slot(*var)],
            Expr::Binary(Binary::BitAnd, _) => return operand(0) & operand(1),
            Expr::Unary(Unary::Not, _) => operand(0) == 0,
            Expr::Logical(logical, _) if logical.is_or => operand(0) != 0 || operand(1) != 0,
            Expr::Logical(..) => operand(0) != 0 && operand(1) != 0,
            Expr::Binary(Binary::Equal, _) => operand(0) == operand(1),
            Expr::Binary(Binary::NotEqual, _) => operand(0) != operand(1),
            Expr::Binary(Binary::Less, _) => operand(0) < operand(1),
            Expr::Binary(Binary::Greater, _) => operand(0) > operand(1),
            Expr::Binary(Binary::LessEqual, _) => operand(0) <= operand(1),
            Expr::Binary(Binary::GreaterEqual, _) => operand(0) >= operand(1),
            _ => unreachable!("the maker writes nothing else"),
        })
    }

    /// Returns `None` once the procedure has returned.
    fn run(&mut self, body: &[Stmt]) -> Option<()> {
        for statement in body {
            match &statement.kind {
                StmtKind::Assign(var, expr) => self.variables[slot(*var)] = self.value(expr),
                StmtKind::Evaluate(_) => self.variables[2] = 1,
                StmtKind::Return(_) => return None,
                StmtKind::If { test, then, otherwise } => {
                    let holds = self.value(test) != 0;
                    self.outcomes.insert((self.origins.line_of(statement.pos).1 + 1, holds));
                    self.run(if holds { then } else { otherwise.as_ref().unwrap() })?;
                }
                _ => {}
            }
        }
        Some(())
    }
}

#[test]
fn no_branch_that_is_reported_as_dead_ever_runs() {
    let (mut maker, mut reported) = (ProcedureMaker(16), 0);
    for _ in 0..600 {
        let text = maker.statement(4);
        with_tree(&text, |tree, origins| {
            let mut trial = TrialRun { variables: [0; 3], origins, outcomes: HashSet::new() };
            for input in 0..125 {
                trial.variables = [input % 5 - 1, input / 5 % 5 - 1, input / 25 - 1];
                trial.run(tree.procedures[1].body.as_ref().unwrap());
            }
            for finding in lint_all(tree, origins).iter().filter(|finding| finding.code == Code::DeadBranch) {
                let outcome = (line_of(finding), finding.message.starts_with("this branch"));
                assert!(!trial.outcomes.contains(&outcome), "{} at line {} of:\n{text}", finding.message, outcome.0);
                reported += 1;
            }
        });
    }
    assert!(reported > 200, "only {reported} dead branches were put to the test");
}
