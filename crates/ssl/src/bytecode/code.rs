//! The code of procedures, statements and expressions.

use super::{Patch, Writer, op};
use crate::ast::{Binary, Constant, Expr, Logical, Procedure, Stmt, StmtKind, Unary, Var};

impl Writer<'_, '_> {
    pub(super) fn procedure(&mut self, procedure: &Procedure, condition_field: Patch) {
        let Some(body) = &procedure.body else { return };
        if let Some(condition) = &procedure.condition {
            let address = self.condition(condition);
            self.fill(condition_field, address);
        }
        self.in_critical = procedure.traits.critical;
        self.op(op::PUSH_BASE);
        procedure.locals.iter().skip(procedure.parameters).for_each(|local| self.constant(local.initial));
        self.statements(body);
        // This code is never reached, but sslc writes it.
        self.leave(&[]);
    }

    fn leave(&mut self, after_unwinding: &[u16]) {
        let critical = self.in_critical.then_some(op::CRITICAL_DONE);
        let opcodes =
            [op::POP_TO_BASE, op::POP_BASE].into_iter().chain(after_unwinding.iter().copied()).chain(critical);
        opcodes.chain([op::RETURN]).for_each(|opcode| self.op(opcode));
    }

    /// Writes a test that the engine runs by itself from time to time, and so the normal flow jumps over it.
    fn condition(&mut self, condition: &Expr) -> u32 {
        let over = self.jump();
        let address = self.here();
        self.op(op::CRITICAL_START);
        self.expression(condition);
        self.op(op::CRITICAL_DONE);
        self.op(op::STOP);
        self.land(over);
        address
    }

    fn statements(&mut self, body: &[Stmt]) {
        body.iter().for_each(|statement| self.statement(&statement.kind));
    }

    fn statement(&mut self, statement: &StmtKind) {
        match statement {
            StmtKind::Assign(target, value) => {
                self.expression(value);
                self.access(*target, [op::STORE_LOCAL, op::STORE_GLOBAL, op::STORE_EXTERNAL]);
            }
            StmtKind::Evaluate(call) | StmtKind::Inlined { call, .. } => {
                self.expression(call);
                if !matches!(call, Expr::Builtin(builtin, _) if !builtin.gives_value) {
                    self.op(op::POP);
                }
            }
            StmtKind::CallAfter([delay, callee]) => {
                self.expression(delay);
                self.scheduled(callee, op::CALL_AT);
            }
            StmtKind::CallWhen([condition, callee]) => {
                let address = self.condition(condition);
                self.push_int(address);
                self.scheduled(callee, op::CALL_WHEN);
            }
            StmtKind::Cancel(callee) => {
                self.callee(callee, None);
                self.op(op::CANCEL);
            }
            // sslc writes it twice, which does no harm.
            StmtKind::CancelAll => (0..2).for_each(|_| self.op(op::CANCEL_ALL)),
            StmtKind::Exit => self.op(op::EXIT),
            StmtKind::Return(value) => {
                self.expression(value);
                self.op(op::TO_RETURN_STACK);
                self.op(op::SWAP_RETURN_STACK);
                self.leave(&[op::FROM_RETURN_STACK]);
            }
            StmtKind::If { test, then, otherwise } => {
                let mut end = self.unless(test);
                self.statements(then);
                if let Some(otherwise) = otherwise {
                    end = self.otherwise(end);
                    self.statements(otherwise);
                }
                self.land(end);
            }
            StmtKind::While { test, body } => self.while_loop(test, body),
            StmtKind::LoopStep => {
                let continues = self.loops.last_mut().map(|(_, continues)| std::mem::take(continues));
                continues.into_iter().flatten().for_each(|jump| self.land(jump));
            }
            // The address of the loop's end is on the stack for as long as the loop runs.
            StmtKind::Break => self.op(op::JUMP),
            StmtKind::Continue => {
                let jump = self.jump();
                self.loops.last_mut().expect("the parser allows `continue` only in a loop").1.push(jump);
            }
            StmtKind::Block(body) => self.statements(body),
            StmtKind::Ignored(_) => {}
        }
    }

    fn while_loop(&mut self, test: &Expr, body: &[Stmt]) {
        let end = self.push_later();
        self.loops.push((self.here(), Vec::new()));
        self.expression(test);
        self.op(op::WHILE);
        self.statements(body);
        let back = self.jump();
        let (top, continues) = self.loops.pop().expect("pushed above");
        continues.into_iter().chain([back]).for_each(|jump| self.fill(jump, top));
        self.land(end);
    }

    /// Jumps if `test` is false.
    fn unless(&mut self, test: &Expr) -> Patch {
        let target = self.push_later();
        self.expression(test);
        self.op(op::IF);
        target
    }

    /// Ends a true branch and starts the false one. Returns the jump over that.
    fn otherwise(&mut self, if_false: Patch) -> Patch {
        let end = self.jump();
        self.land(if_false);
        end
    }

    fn access(&mut self, var: Var, [local, global, external]: [u16; 3]) {
        let (push, operand, opcode) = match var {
            Var::Local(index) => (op::PUSH_INT, index, local),
            Var::Global(index) => (op::PUSH_INT, self.global_numbers[index as usize], global),
            Var::External(index) => (op::PUSH_STRING, self.external_names[index as usize], external),
        };
        self.push(push, operand);
        self.op(opcode);
    }

    pub(super) fn constant(&mut self, constant: Constant) {
        match constant {
            Constant::Int(value) => self.push_int(value as u32),
            Constant::Float(value) => self.push(op::PUSH_FLOAT, value.to_bits()),
            Constant::String(index) => self.push(op::PUSH_STRING, self.string_offsets[index as usize]),
        }
    }

    /// Leaves a procedure's number on the stack. If a count is given, the engine checks the parameters against it.
    fn callee(&mut self, callee: &Expr, checked_count: Option<u32>) {
        self.expression(callee);
        if !matches!(callee, Expr::Procedure(_)) {
            self.op(op::FIND_PROCEDURE);
        }
        if let Some(count) = checked_count {
            self.op(op::DUPLICATE);
            self.push_int(count);
            self.op(op::CHECK_ARGUMENT_COUNT);
        }
    }

    fn scheduled(&mut self, callee: &Expr, opcode: u16) {
        self.callee(callee, (!matches!(callee, Expr::Procedure(_))).then_some(0));
        self.op(opcode);
    }

    fn expressions(&mut self, operands: &[Expr]) {
        operands.iter().for_each(|operand| self.expression(operand));
    }

    fn expression(&mut self, expr: &Expr) {
        match expr {
            Expr::Constant(constant) => self.constant(*constant),
            Expr::Var(var) => self.access(*var, [op::FETCH_LOCAL, op::FETCH_GLOBAL, op::FETCH_EXTERNAL]),
            Expr::Procedure(index) => self.push_int(self.procedure_numbers[*index as usize]),
            Expr::ProcedureName(index) => {
                let name = self.program.procedures[*index as usize].name_string.expect("`@` adds the string");
                self.constant(Constant::String(name));
            }
            Expr::Call { operands, check_count } => {
                let (callee, arguments) = operands.split_last().expect("a call has a callee");
                let back = self.push_later();
                self.op(op::TO_RETURN_STACK);
                self.expressions(arguments);
                self.push_int(arguments.len() as u32);
                self.callee(callee, check_count.then_some(arguments.len() as u32));
                self.op(op::CALL);
                self.land(back);
            }
            Expr::Builtin(builtin, arguments) => {
                self.expressions(arguments);
                if builtin.takes_region() {
                    self.push_int(arguments.len() as u32);
                }
                self.op(builtin.opcode);
            }
            Expr::Unary(operator, operand) => {
                self.expression(operand);
                self.op(op::of_unary(*operator));
            }
            Expr::Binary(operator, pair) => {
                self.expressions(&pair[..]);
                self.op(op::of_binary(*operator));
            }
            Expr::Logical(logical, pair) => self.logical(*logical, pair),
            Expr::Conditional(parts) => {
                let if_false = self.unless(&parts[0]);
                self.expression(&parts[1]);
                let end = self.otherwise(if_false);
                self.expression(&parts[2]);
                self.land(end);
            }
            Expr::Sum(terms) => {
                self.expression(&terms[0]);
                for term in &terms[1..] {
                    self.expression(term);
                    self.op(op::of_binary(Binary::Add));
                }
            }
            Expr::Sealed(operand) => self.expression(operand),
        }
    }

    fn logical(&mut self, Logical { is_or, always_short }: Logical, [left, right]: &[Expr; 2]) {
        self.expression(left);
        if !always_short && !self.program.short_circuit {
            self.expression(right);
            return self.op(if is_or { op::OR } else { op::AND });
        }
        // The left value is the result if it settles the matter.
        self.op(op::DUPLICATE);
        let end = self.push_later();
        self.op(op::SWAP);
        if is_or {
            self.op(op::of_unary(Unary::Not));
        }
        self.op(op::IF);
        self.op(op::POP);
        self.expression(right);
        self.land(end);
    }
}
