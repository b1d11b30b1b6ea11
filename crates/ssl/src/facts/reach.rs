//! Walks a script's code, and tells what can run from what cannot.

use super::values::truth;
use crate::ast::{Constant, Expr, Procedure, ScriptTree, Stmt, StmtKind};
use crate::lex::{Pos, Symbol};

#[derive(Clone, Copy)]
pub struct Spot {
    pub procedure: Symbol,
    /// The walk knows the place of the statement, and no finer.
    pub pos: Pos,
    /// Dead code is in a procedure that nothing reaches, in a branch that a constant rules out, or after a `return`,
    /// `break` or `continue`.
    pub is_live: bool,
    /// An `if` around it asks which map the player is on.
    pub is_map_bound: bool,
}

impl Spot {
    fn live_if(self, holds: bool) -> Spot {
        Spot { is_live: self.is_live && holds, ..self }
    }
}

pub trait CodeVisitor<'a, 't> {
    fn wants_dead_code(&self, pos: Pos) -> bool;
    fn statement(&mut self, statement: &'a Stmt<'t>, spot: Spot);
    /// An expression comes before its operands.
    fn expression(&mut self, expr: &'a Expr<'t>, spot: Spot);
}

/// Returns whether each procedure can run.
pub fn visit<'a, 't>(program: &'a ScriptTree<'t>, visitor: &mut impl CodeVisitor<'a, 't>) -> Vec<bool> {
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
        walk.procedure(procedure, true);
    }
    for (index, procedure) in program.procedures.iter().enumerate() {
        if !walk.reached[index] {
            walk.procedure(procedure, false);
        }
    }
    walk.reached
}

struct ReachWalk<'a, 't, 'v, V> {
    program: &'a ScriptTree<'t>,
    reached: Vec<bool>,
    queue: Vec<usize>,
    visitor: &'v mut V,
}

impl<'a, 't, V: CodeVisitor<'a, 't>> ReachWalk<'a, 't, '_, V> {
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

    fn procedure(&mut self, procedure: &'a Procedure<'t>, is_live: bool) {
        let spot = Spot { procedure: procedure.name, pos: procedure.pos, is_live, is_map_bound: false };
        procedure.condition.iter().for_each(|condition| self.expression(condition, spot));
        self.statements(procedure.body.as_deref().unwrap_or_default(), spot);
    }

    /// Returns whether the end can be reached.
    fn statements(&mut self, body: &'a [Stmt<'t>], start: Spot) -> bool {
        let mut is_live = start.is_live;
        for statement in body {
            // `continue` comes to a loop's step.
            is_live |= start.is_live && matches!(statement.kind, StmtKind::LoopStep);
            if is_live || self.visitor.wants_dead_code(statement.pos) {
                is_live &= self.statement(statement, Spot { pos: statement.pos, is_live, ..start });
            }
        }
        is_live
    }

    fn statement(&mut self, statement: &'a Stmt<'t>, spot: Spot) -> bool {
        self.visitor.statement(statement, spot);
        let asks_map = |expr: &Expr| matches!(expr, Expr::Builtin(builtin, _) if builtin.name == "cur_map_index");
        let is_map_test = matches!(&statement.kind, StmtKind::If { test, .. } if test.any(&asks_map));
        let spot = Spot { is_map_bound: spot.is_map_bound || is_map_test, ..spot };
        let is_compiled = !matches!(statement.kind, StmtKind::Ignored(_));
        statement.expressions().iter().for_each(|expr| self.expression(expr, spot.live_if(is_compiled)));
        match &statement.kind {
            StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue | StmtKind::Exit => false,
            StmtKind::Block(body) => self.statements(body, spot),
            StmtKind::If { test, then, otherwise } => {
                let holds = truth(test);
                self.statements(then, spot.live_if(holds != Some(false)))
                    | self.statements(otherwise.as_deref().unwrap_or_default(), spot.live_if(holds != Some(true)))
            }
            StmtKind::While { test, body } => {
                self.statements(body, spot.live_if(truth(test) != Some(false)));
                true
            }
            _ => true,
        }
    }

    fn expression(&mut self, expr: &'a Expr<'t>, spot: Spot) {
        if let Expr::Constant(constant) = expr {
            return if spot.is_live {
                self.name(*constant)
            };
        }
        self.visitor.expression(expr, spot);
        let skipped = match expr {
            Expr::Procedure(index) | Expr::ProcedureName(index) if spot.is_live => return self.reach(*index as usize),
            Expr::Conditional(parts) => truth(&parts[0]).map(|holds| if holds { 2 } else { 1 }),
            Expr::Logical(logical, pair) if logical.always_short || self.program.short_circuit => {
                (truth(&pair[0]) == Some(logical.is_or)).then_some(1)
            }
            _ => None,
        };
        for (position, operand) in expr.operands().iter().enumerate() {
            self.expression(operand, spot.live_if(skipped != Some(position)));
        }
    }
}
