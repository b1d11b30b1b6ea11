//! Turns the compiler's tree into a [`Program`].

use crate::formula::{integer_binary, integer_unary};
use crate::machine::{changes_the_game, changes_the_player};
use crate::outline::parts_of;
use crate::program::*;
use encoding_rs::Encoding;
use std::ops::Range;
use vaultbake_ssl::ast::{Binary, Constant, Expr, ScriptTree, Stmt, StmtKind, Var};
use vaultbake_ssl::builtins::Builtin;
use vaultbake_ssl::{Origins, Pos};

/// A shorter string would be the start of some procedure's name by chance.
const SHORTEST_NAME_PREFIX: usize = 3;

struct Lowering<'a, 't> {
    tree: &'a ScriptTree<'t>,
    program: Program,
    procedure: u32,
    place: u32,
    guard: Option<Edge>,
    /// This many statements so far leave their procedure or their loop early.
    departures: usize,
    /// Whether any call or option picks its procedure by a string.
    uses_names: bool,
    /// The position of each procedure's name among the strings.
    first_name: u32,
}

impl Program {
    pub fn lower(tree: &ScriptTree, origins: &Origins, encoding: &'static Encoding) -> Program {
        let texts = tree.strings.iter().map(|bytes| encoding.decode_without_bom_handling(bytes).0.into_owned());
        let names = tree.procedures.iter().map(|procedure| procedure.name.spelling().into_owned());
        let own = tree.globals.iter().map(|variable| (variable, false));
        let variables = own.chain(tree.externals.iter().map(|external| (&external.variable, true)));
        let variables = variables.map(|(variable, is_shared)| ScriptVariable {
            name: variable.name.map(|name| name.spelling().into_owned()),
            initial: literal(variable.initial),
            is_shared,
        });
        let program =
            Program { strings: texts.chain(names).collect(), variables: variables.collect(), ..Program::default() };
        let (first_name, uses_names) = (tree.strings.len() as u32, uses_names(tree));
        let mut lowering =
            Lowering { tree, program, procedure: 0, place: 0, guard: None, departures: 0, uses_names, first_name };
        (0..tree.procedures.len()).for_each(|index| lowering.add_procedure(index, origins));
        lowering.program
    }
}

fn literal(constant: Constant) -> Literal {
    match constant {
        Constant::Int(value) => Literal::Int(value),
        Constant::Float(value) => Literal::Float(value),
        Constant::String(index) => Literal::Text(index),
    }
}

fn uses_names(tree: &ScriptTree) -> bool {
    let is_plain = |target: &Expr| matches!(target, Expr::Procedure(_) | Expr::Constant(Constant::Int(_)));
    let mut found = false;
    for procedure in &tree.procedures {
        procedure.visit_expressions(&mut |expr| match expr {
            Expr::Call { operands: [.., callee], .. } => found |= !is_plain(callee),
            Expr::Builtin(function, arguments) => {
                found |= arguments.iter().enumerate().any(|(at, one)| function.takes_procedure(at) && !is_plain(one));
            }
            _ => {}
        });
    }
    found
}

fn cell_kind(name: &str) -> Option<fn(i32) -> Cell> {
    match name {
        "global_var" => Some(Cell::Global),
        "map_var" => Some(Cell::Map),
        "local_var" => Some(Cell::Local),
        _ => None,
    }
}

impl Lowering<'_, '_> {
    fn add_procedure(&mut self, index: usize, origins: &Origins) {
        let procedure = &self.tree.procedures[index];
        self.procedure = index as u32;
        self.enter(procedure.pos);
        let (place, first_mark, first_branch) = (self.place, self.program.marks.len(), self.program.branches.len());
        let is_entry = procedure.is_handler()
            || procedure.traits.exported
            || procedure.delay.is_some()
            || procedure.condition.is_some();
        // A variable may hold a procedure's name from the start.
        for variable in self.tree.globals.iter().filter(|_| is_entry).chain(&procedure.locals) {
            self.note_literal(literal(variable.initial));
        }
        let body = procedure.body.as_deref().map(|body| self.block(body));
        let reads = self.program.branches[first_branch..].iter().flat_map(|branch| branch.reads.clone());
        let mut reads = Vec::from_iter(reads);
        for statement in body.iter().flatten() {
            if let Action::Return(value) = &statement.action {
                value.visit(&mut |part| reads.extend(part.cell(index as u32)));
            }
        }
        self.program.procedures.push(Routine {
            name: procedure.name.spelling().into_owned(),
            place,
            is_in_header: self.is_in_header(index, origins),
            parameters: procedure.parameters,
            temporaries: procedure.locals.iter().map(|local| literal(local.initial)).collect(),
            body,
            marks: first_mark..self.program.marks.len(),
            is_entry,
            reads,
        });
    }

    fn is_in_header(&self, index: usize, origins: &Origins) -> bool {
        let procedure = &self.tree.procedures[index];
        let first = procedure.body.iter().flatten().next().map_or(procedure.pos, |statement| statement.pos);
        origins.written_at(first).0 != 0
    }

    fn enter(&mut self, pos: Pos) {
        self.place = self.program.places.len() as u32;
        self.program.places.push(pos);
    }

    fn mark(&mut self, kind: MarkKind) {
        self.program.marks.push(Mark { kind, procedure: self.procedure, place: self.place, guard: self.guard });
    }

    fn add_branch(&mut self, kind: BranchKind, test: Option<&Formed>) -> u32 {
        let (mut reads, mut calls, mut tested_globals) = (Vec::new(), Vec::new(), Vec::new());
        test.into_iter().for_each(|test| {
            test.visit(&mut |part| {
                reads.extend(part.cell(self.procedure));
                match part {
                    Formed::Call(callee, _) => calls.push(*callee),
                    Formed::Binary(operator, pair) => {
                        if let (Some(Cell::Global(number)), Some(value)) = (pair[0].cell(0), pair[1].integer()) {
                            tested_globals.push((number, *operator, value));
                        }
                    }
                    _ => {}
                }
            })
        });
        let (procedure, place, guard, sides) = (self.procedure, self.place, self.guard, [0..0, 0..0]);
        let branch = Branch { kind, procedure, place, guard, sides, may_leave: false, reads, calls, tested_globals };
        self.program.branches.push(branch);
        self.program.branches.len() as u32 - 1
    }

    /// Lowers what lies on one side of a branch.
    fn on_side<T>(&mut self, branch: u32, holds: bool, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (first, departures) = (self.program.marks.len(), self.departures);
        let outer = self.guard.replace(Edge { branch, holds });
        let lowered = lower(self);
        self.guard = outer;
        let marks: Range<usize> = first..self.program.marks.len();
        let branch = &mut self.program.branches[branch as usize];
        branch.sides[usize::from(holds)] = marks;
        branch.may_leave |= self.departures > departures;
        lowered
    }

    fn block(&mut self, body: &[Stmt]) -> Vec<Statement> {
        let mut statements = Vec::with_capacity(body.len());
        body.iter().for_each(|statement| self.statement(statement, &mut statements));
        statements
    }

    fn statement(&mut self, statement: &Stmt, lowered: &mut Vec<Statement>) {
        self.enter(statement.pos);
        let place = self.place;
        let action = match &statement.kind {
            StmtKind::Assign(target, value) => {
                let (target, value) = (self.variable(*target), self.expression(value));
                self.note_write(target.cell(self.procedure), &value);
                match target {
                    Formed::Temporary(index) => Action::SetTemporary(index, value),
                    Formed::Variable(index) => Action::SetVariable(index, value),
                    _ => return,
                }
            }
            StmtKind::Evaluate(call) | StmtKind::Inlined { call, .. } => match self.expression(call) {
                // Scripts spend much of their time on joining these texts.
                Formed::Engine(call) if call.function.name == "debug_msg" && call.arguments[0].is_inert() => return,
                call => Action::Evaluate(call),
            },
            StmtKind::If { test, then, otherwise } => {
                let test = self.expression(test);
                let branch = self.add_branch(BranchKind::If, Some(&test));
                let then = self.on_side(branch, true, |this| this.block(then));
                let otherwise = self.on_side(branch, false, |this| this.block(otherwise.as_deref().unwrap_or(&[])));
                Action::If { branch, test, sides: [otherwise, then] }
            }
            StmtKind::While { test, body } => {
                let test = self.expression(test);
                let branch = self.add_branch(BranchKind::Loop, Some(&test));
                let marker = body.iter().position(|statement| matches!(statement.kind, StmtKind::LoopStep));
                let (body, step) = body.split_at(marker.unwrap_or(body.len()));
                let (body, step) = self.on_side(branch, true, |this| (this.block(body), this.block(step)));
                Action::While { branch, test, body, step }
            }
            StmtKind::Return(value) => Action::Return(self.expression(value)),
            StmtKind::Break => Action::Break,
            StmtKind::Continue => Action::Continue,
            StmtKind::Exit => Action::Exit,
            StmtKind::Block(body) => return body.iter().for_each(|inner| self.statement(inner, lowered)),
            StmtKind::CallAfter([_, callee]) | StmtKind::CallWhen([_, callee]) => return drop(self.expression(callee)),
            StmtKind::Cancel(_) | StmtKind::CancelAll | StmtKind::LoopStep | StmtKind::Ignored(_) => return,
        };
        self.departures +=
            usize::from(matches!(action, Action::Return(_) | Action::Break | Action::Continue | Action::Exit));
        lowered.push(Statement { place, action });
    }

    fn note_write(&mut self, cell: Option<Cell>, value: &Formed) {
        let written = match value {
            Formed::Literal(Literal::Int(value)) => Written::Constant(*value),
            Formed::Binary(operator, pair) if pair[0].cell(self.procedure) == cell => {
                match (operator, pair[1].integer()) {
                    (Binary::BitOr, Some(bits)) => Written::SetsBits(bits),
                    (Binary::BitAnd, Some(_)) => Written::ClearsBits,
                    _ => Written::Computed,
                }
            }
            _ => Written::Computed,
        };
        self.mark(cell.map_or(MarkKind::Effect, |cell| MarkKind::Write(cell, written)));
    }

    fn variable(&self, variable: Var) -> Formed {
        match variable {
            Var::Local(index) => Formed::Temporary(index),
            Var::Global(index) => Formed::Variable(index),
            Var::External(index) => Formed::Variable(self.tree.globals.len() as u32 + index),
        }
    }

    fn note_literal(&mut self, literal: Literal) {
        let (Literal::Text(index), true) = (literal, self.uses_names) else { return };
        let text = self.tree.strings[index as usize];
        for (procedure, known) in (0..).zip(&self.tree.procedures) {
            let starts_name = known.name.text.get(..text.len()).is_some_and(|start| start.eq_ignore_ascii_case(text));
            if starts_name && (text.len() >= SHORTEST_NAME_PREFIX || text.len() == known.name.text.len()) {
                self.mark(MarkKind::Mention(procedure));
            }
        }
    }

    fn name_of(&self, procedure: u32) -> Formed {
        Formed::Literal(Literal::Text(self.first_name + procedure))
    }

    fn all(&mut self, operands: &[Expr]) -> Vec<Formed> {
        operands.iter().map(|operand| self.expression(operand)).collect()
    }

    fn expression(&mut self, expr: &Expr) -> Formed {
        let int = |value| Formed::Literal(Literal::Int(value));
        match expr {
            Expr::Constant(constant) => {
                self.note_literal(literal(*constant));
                Formed::Literal(literal(*constant))
            }
            Expr::Var(variable) => self.variable(*variable),
            Expr::Procedure(index) | Expr::ProcedureName(index) => {
                self.mark(MarkKind::Mention(*index));
                self.name_of(*index)
            }
            Expr::Call { operands: [arguments @ .., Expr::Procedure(callee)], .. } => {
                let arguments = self.all(arguments);
                self.mark(MarkKind::Call(*callee));
                Formed::Call(*callee, arguments)
            }
            Expr::Call { operands, .. } => {
                let operands = self.all(operands);
                self.mark(MarkKind::Show);
                Formed::CallNamed(operands)
            }
            Expr::Builtin(function, arguments) => self.engine_call(function, arguments),
            Expr::Unary(operator, operand) => {
                let operand = self.expression(operand);
                let folded = operand.integer().map(|value| int(integer_unary(*operator, value)));
                folded.unwrap_or_else(|| Formed::Unary(*operator, Box::new(operand)))
            }
            Expr::Binary(operator, [left, right]) => {
                let pair = [self.expression(left), self.expression(right)];
                match (pair[0].integer().zip(pair[1].integer()), operator) {
                    (Some((a, b)), _) if let Some(value) = integer_binary(*operator, a, b) => int(value),
                    (_, Binary::Divide | Binary::Modulo) if pair[1].integer().is_none() => {
                        let branch = self.add_branch(BranchKind::Hazard, None);
                        Formed::Division(*operator, Box::new(pair), branch)
                    }
                    _ => Formed::Binary(*operator, Box::new(pair)),
                }
            }
            Expr::Logical(logical, [left, right]) => {
                let (is_or, short) = (logical.is_or, logical.always_short || self.tree.short_circuit);
                let left = self.expression(left);
                if !short || is_safe_to_work_out(right) {
                    return Formed::Logical { is_or, short, pair: Box::new([left, self.expression(right)]) };
                }
                let branch = self.add_branch(BranchKind::Expression, Some(&left));
                let right = self.on_side(branch, !is_or, |this| this.expression(right));
                Formed::ShortCircuit { is_or, branch, pair: Box::new([left, right]) }
            }
            Expr::Conditional([test, then, otherwise]) => {
                let test = self.expression(test);
                let branch = self.add_branch(BranchKind::Expression, Some(&test));
                let then = self.on_side(branch, true, |this| this.expression(then));
                let otherwise = self.on_side(branch, false, |this| this.expression(otherwise));
                Formed::Conditional(branch, Box::new([test, then, otherwise]))
            }
            Expr::Sum(terms) => {
                let sum = self.all(terms).into_iter().reduce(|a, b| Formed::Binary(Binary::Add, Box::new([a, b])));
                sum.unwrap_or(int(0))
            }
            Expr::Sealed(operand) => self.expression(operand),
        }
    }

    fn engine_call(&mut self, function: &'static Builtin, operands: &[Expr]) -> Formed {
        let is_option = matches!(function.name, "gsay_option" | "giq_option");
        let mut target = None;
        let arguments = Vec::from_iter(operands.iter().map(|operand| match operand {
            Expr::Procedure(index) if is_option => self.name_of(*target.insert(*index)),
            _ => self.expression(operand),
        }));
        let message = &arguments[usize::from(function.name == "giq_option")..];
        let role = match function.name {
            "gsay_reply" => Role::Reply(self.add_line(LineKind::Reply, message, None)),
            "gsay_message" => Role::Message(self.add_line(LineKind::Message, message, None)),
            "gsay_option" => Role::Option(self.add_line(LineKind::Option, message, target), None),
            "giq_option" => {
                let branch = self.add_branch(BranchKind::Intelligence(arguments[0].integer()), None);
                let line = self.on_side(branch, true, |this| this.add_line(LineKind::Option, message, target));
                Role::Option(line, Some(branch))
            }
            name if let Some(cell) = cell_kind(name) => Role::Get(cell),
            name if let Some(cell) = name.strip_prefix("set_").and_then(cell_kind) => {
                self.note_write(arguments[0].integer().map(cell), &arguments[1]);
                Role::Set(cell)
            }
            name => {
                self.program.changes_player |= changes_the_player(name, arguments.get(2).and_then(Formed::integer));
                match name {
                    "gsay_end" => self.mark(MarkKind::Show),
                    "dialogue_system_enter" => self.mark(MarkKind::StartsTalk),
                    _ if changes_the_game(function) => self.mark(MarkKind::Effect),
                    _ => {}
                }
                Role::Other
            }
        };
        let has_message =
            function.name == "message_str" || matches!(role, Role::Reply(_) | Role::Message(_)) || is_option;
        let missing =
            (has_message && message[1].integer().is_none()).then(|| self.add_branch(BranchKind::Hazard, None));
        Formed::Engine(Box::new(EngineCall { function, role, arguments, place: self.place, missing }))
    }

    /// `message` starts with the list and the message.
    fn add_line(&mut self, kind: LineKind, message: &[Formed], target: Option<u32>) -> u32 {
        let (line, mark) = (self.program.lines.len() as u32, self.program.marks.len());
        let parts = parts_of(&message[0], &message[1], &self.program.strings);
        self.program.lines.push(Line { kind, place: self.place, procedure: self.procedure, parts, mark, target });
        self.mark(MarkKind::Line(line));
        target.into_iter().for_each(|target| self.mark(MarkKind::Offer(target)));
        line
    }
}

/// Whether an operand that the game would skip may be worked out all the same, to learn what it asks.
fn is_safe_to_work_out(expr: &Expr) -> bool {
    !expr.any(&|part| match part {
        Expr::Builtin(function, _) => !function.query || matches!(function.name, "random" | "message_str"),
        Expr::Call { .. } | Expr::Binary(Binary::Divide | Binary::Modulo, _) => true,
        _ => false,
    })
}
