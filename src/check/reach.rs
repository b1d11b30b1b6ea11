//! Walks the code of a script that can run, and works out the numbers that it hands to the engine.

use std::ops::RangeInclusive;
use vaultbake_ssl::ast::{Binary, Constant, Expr, ScriptTree, Stmt, StmtKind, Unary};

/// Each expression that can be evaluated, with its statement. Left out are procedures that nothing reaches,
/// branches that a constant rules out, and what follows a `return`, `break` or `continue`.
pub fn visit<'a, 't>(program: &'a ScriptTree<'t>, visitor: &mut dyn FnMut(&'a Expr<'t>, Option<&'a Stmt<'t>>)) {
    let mut walk = ReachWalk { program, reached: vec![false; program.procedures.len()], queue: Vec::new(), visitor };
    for (index, procedure) in program.procedures.iter().enumerate() {
        let runs_by_itself = procedure.delay.is_some() || procedure.condition.is_some();
        if procedure.is_handler() || procedure.traits.exported || runs_by_itself {
            walk.reach(index);
        }
    }
    let variables = program.globals.iter().chain(program.externals.iter().map(|external| &external.variable));
    variables.for_each(|variable| walk.name(variable.initial));
    while let Some(procedure) = walk.queue.pop().map(|index| &program.procedures[index]) {
        procedure.locals.iter().for_each(|local| walk.name(local.initial));
        procedure.condition.iter().for_each(|condition| walk.expression(condition, None));
        walk.statements(procedure.body.as_deref().unwrap_or_default());
    }
}

struct ReachWalk<'a, 't, 'v> {
    program: &'a ScriptTree<'t>,
    reached: Vec<bool>,
    queue: Vec<usize>,
    visitor: &'v mut dyn FnMut(&'a Expr<'t>, Option<&'a Stmt<'t>>),
}

impl<'a, 't> ReachWalk<'a, 't, '_> {
    fn reach(&mut self, procedure: usize) {
        if !std::mem::replace(&mut self.reached[procedure], true) {
            self.queue.push(procedure);
        }
    }

    /// A string may be the name by which a procedure is called.
    fn name(&mut self, constant: Constant) {
        let Constant::String(index) = constant else { return };
        let text = &self.program.strings[index as usize];
        if let Some(named) = self.program.procedures.iter().position(|known| known.name.text.eq_ignore_ascii_case(text))
        {
            self.reach(named);
        }
    }

    /// Returns whether the end can be reached.
    fn statements(&mut self, body: &'a [Stmt<'t>]) -> bool {
        let mut alive = true;
        for statement in body {
            // `continue` comes to a loop's step.
            alive |= matches!(statement.kind, StmtKind::LoopStep);
            alive = alive && self.statement(statement);
        }
        alive
    }

    fn statement(&mut self, statement: &'a Stmt<'t>) -> bool {
        if !matches!(statement.kind, StmtKind::Ignored(_)) {
            statement.expressions().iter().for_each(|expr| self.expression(expr, Some(statement)));
        }
        match &statement.kind {
            StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue | StmtKind::Exit => false,
            StmtKind::Block(body) => self.statements(body),
            StmtKind::If { test, then, otherwise } => {
                let holds = truth(test);
                let through_then = holds != Some(false) && self.statements(then);
                through_then | (holds != Some(true) && self.statements(otherwise.as_deref().unwrap_or_default()))
            }
            StmtKind::While { test, body } if truth(test) != Some(false) => {
                self.statements(body);
                true
            }
            _ => true,
        }
    }

    fn expression(&mut self, expr: &'a Expr<'t>, statement: Option<&'a Stmt<'t>>) {
        (self.visitor)(expr, statement);
        let skipped = match expr {
            Expr::Procedure(index) | Expr::ProcedureName(index) => return self.reach(*index as usize),
            Expr::Constant(constant) => return self.name(*constant),
            Expr::Conditional(parts) => truth(&parts[0]).map(|holds| if holds { 2 } else { 1 }),
            Expr::Logical(logical, pair) if logical.always_short || self.program.short_circuit => {
                (truth(&pair[0]) == Some(logical.is_or)).then_some(1)
            }
            _ => None,
        };
        for (position, operand) in expr.operands().iter().enumerate() {
            if skipped != Some(position) {
                self.expression(operand, statement);
            }
        }
    }
}

/// Returns a test's value if it is the same on every run.
fn truth(expr: &Expr) -> Option<bool> {
    match expr {
        Expr::Unary(Unary::Not, operand) => truth(operand).map(|holds| !holds),
        Expr::Logical(logical, pair) => match (truth(&pair[0]), truth(&pair[1])) {
            (left, right) if [left, right].contains(&Some(logical.is_or)) => Some(logical.is_or),
            (left, right) => left.and(right),
        },
        _ => integer(expr).map(|value| value != 0),
    }
}

pub fn integer(expr: &Expr) -> Option<i32> {
    match expr {
        Expr::Constant(Constant::Int(value)) => Some(*value),
        Expr::Sealed(operand) => integer(operand),
        Expr::Unary(Unary::Negate, operand) => integer(operand)?.checked_neg(),
        Expr::Conditional(parts) => integer(&parts[if truth(&parts[0])? { 1 } else { 2 }]),
        Expr::Binary(operator, pair) => {
            // The right first: a long chain leans left, and this ends the search at its top.
            let (b, a) = (integer(&pair[1])?, integer(&pair[0])?);
            match operator {
                Binary::Add => a.checked_add(b),
                Binary::Subtract => a.checked_sub(b),
                Binary::Multiply => a.checked_mul(b),
                Binary::Divide => a.checked_div(b),
                Binary::Modulo => a.checked_rem(b),
                Binary::BitAnd => Some(a & b),
                Binary::BitOr => Some(a | b),
                Binary::BitXor => Some(a ^ b),
                Binary::Equal => Some((a == b).into()),
                Binary::NotEqual => Some((a != b).into()),
                Binary::Less => Some((a < b).into()),
                Binary::Greater => Some((a > b).into()),
                Binary::LessEqual => Some((a <= b).into()),
                Binary::GreaterEqual => Some((a >= b).into()),
                Binary::Power | Binary::UnsignedDivide => None,
            }
        }
        _ => None,
    }
}

/// Values that an expression is known to take: `100 + random(0, 3)` takes four. It may take others too.
pub fn integers(expr: &Expr) -> Vec<RangeInclusive<i32>> {
    if let Some(value) = integer(expr) {
        return vec![value..=value];
    }
    let shifted = |expr, by: i32| {
        let shift = |range: RangeInclusive<i32>| Some(range.start().checked_add(by)?..=range.end().checked_add(by)?);
        integers(expr).into_iter().filter_map(shift).collect()
    };
    match (expr, expr.operands()) {
        (Expr::Builtin(builtin, _), [low, high]) if builtin.name == "random" => {
            // The engine answers a backwards range with its first number.
            integer(low).zip(integer(high)).map(|(low, high)| low..=high.max(low)).into_iter().collect()
        }
        (Expr::Binary(Binary::Add, _), [left, right]) => match (integer(left), integer(right)) {
            (Some(by), _) => shifted(right, by),
            (_, Some(by)) => shifted(left, by),
            _ => Vec::new(),
        },
        (Expr::Conditional(_), [test, then, otherwise]) => {
            let taken = [(then, true), (otherwise, false)].into_iter().filter(|(_, when)| truth(test) != Some(!when));
            taken.flat_map(|(branch, _)| integers(branch)).collect()
        }
        _ => Vec::new(),
    }
}
