//! The instructions that do not jump, and calls.

use super::{Lifted, LiftedBlock, Lifter, StackOperand};
use crate::ast::{Binary, Constant};
use crate::builtins::Builtin;
use crate::decompile::declarations::constant;
use crate::decompile::opcodes::{self as op, Operation};
use crate::decompile::tree::{LiftedExpr, LiftedStmtKind};
use crate::decompile::{ItemKind, ScriptItem};

impl Lifter<'_> {
    pub(super) fn step(&mut self, index: usize, block: &mut LiftedBlock) -> Lifted<()> {
        let instruction = self.code[index];
        let value = match (instruction.opcode, constant(&instruction)) {
            (_, Some(Constant::Float(value))) if !value.is_finite() => {
                return self.refuse("SSL cannot spell this float");
            }
            (_, Some(constant)) => LiftedExpr::Constant(constant, index),
            (op::FETCH_LOCAL | op::FETCH_GLOBAL | op::FETCH_EXTERNAL, _) => {
                LiftedExpr::Variable(self.pop_variable(instruction.opcode, block)?)
            }
            (op::AND | op::OR, _) => LiftedExpr::Logical {
                is_or: instruction.opcode == op::OR,
                is_short: false,
                operands: self.pop_pair(block)?,
            },
            (op::CALL, _) => self.call(block)?,
            (op::FIND_PROCEDURE, _) => {
                let name = self.pop(block)?;
                return self.push(block, StackOperand::Found(name));
            }
            // Every call of a procedure has its count checked one way or another.
            (op::DUPLICATE, _) if self.take(&[op::PUSH_INT, op::CHECK_ARGUMENT_COUNT]) => return Ok(()),
            (op::DUPLICATE, _) if self.take(&[op::POP]) => return Ok(()),
            (op::DUPLICATE, _) => self.short_circuit(block)?,
            (op::IF, _) => return self.branch(block),
            (op::WHILE, _) => return self.repeat(block),
            (op::JUMP, _) => return self.jump(block),
            (op::NOOP, _) => return Ok(()),
            // Some compilers drop the 0 that each element of an array literal gives, where sslc adds it.
            (op::POP, _) if is_within_array_literal(block) => LiftedExpr::Binary(Binary::Add, self.pop_pair(block)?),
            (op::TO_RETURN_STACK, _) if !self.take(&[op::SWAP_RETURN_STACK]) => {
                let back = self.pop_number(block)?;
                return self.push(block, StackOperand::Frame(back));
            }
            (opcode, _) => match op::operation(opcode).filter(|_| instruction.is_whole()) {
                Some(Operation::Unary(operator, _)) => LiftedExpr::Unary(operator, Box::new(self.pop(block)?)),
                Some(Operation::Binary(operator, _)) => LiftedExpr::Binary(operator, self.pop_pair(block)?),
                Some(Operation::Builtin(builtin)) if builtin.gives_value => self.function(builtin, block)?,
                Some(operation) => {
                    let statement = self.statement(opcode, operation, block)?;
                    return self.emit(block, statement);
                }
                None => return self.refuse(&format!("the opcode {opcode:#06x} is unknown")),
            },
        };
        self.push(block, StackOperand::Value(value))
    }

    fn statement(&mut self, opcode: u16, operation: Operation, block: &mut LiftedBlock) -> Lifted<LiftedStmtKind> {
        Ok(match (opcode, operation) {
            (_, Operation::Builtin(builtin)) => LiftedStmtKind::Evaluate(self.function(builtin, block)?),
            (op::STORE_LOCAL | op::STORE_GLOBAL | op::STORE_EXTERNAL, _) => {
                LiftedStmtKind::Assign(self.pop_variable(opcode, block)?, self.pop(block)?)
            }
            (op::POP, _) => LiftedStmtKind::Evaluate(self.pop(block)?),
            (op::TO_RETURN_STACK, _)
                if self.take(&[op::POP_TO_BASE, op::POP_BASE, op::FROM_RETURN_STACK]) && self.take_return() =>
            {
                LiftedStmtKind::Return(self.pop(block)?)
            }
            (op::CALL_AT, _) => {
                let callee = self.pop_callee(block)?;
                LiftedStmtKind::CallAfter([self.pop(block)?, callee])
            }
            (op::CANCEL, _) => LiftedStmtKind::Cancel(self.pop_callee(block)?),
            (op::CANCEL_ALL, _) => {
                // Compilers write it twice.
                self.take(&[op::CANCEL_ALL]);
                LiftedStmtKind::Keyword("cancelall")
            }
            (op::EXIT, _) => LiftedStmtKind::Keyword("exit"),
            _ => return self.refuse(&format!("no statement has `{}` here", op::mnemonic(opcode).unwrap_or_default())),
        })
    }

    fn pop_pair(&self, block: &mut LiftedBlock) -> Lifted<Box<[LiftedExpr; 2]>> {
        let right = self.pop(block)?;
        Ok(Box::new([self.pop(block)?, right]))
    }

    fn pop_variable(&mut self, opcode: u16, block: &mut LiftedBlock) -> Lifted<ScriptItem> {
        if op::takes_name(opcode) {
            // The engine takes a name's offset with either type.
            return match self.pop(block)? {
                LiftedExpr::Constant(Constant::String(_) | Constant::Int(_), index) if index + 2 == self.next => {
                    Ok(ScriptItem::new(ItemKind::External, self.code[index].operand))
                }
                _ => self.refuse("the name of an external is computed"),
            };
        }
        let number = self.pop_number(block)?;
        if matches!(opcode, op::FETCH_GLOBAL | op::STORE_GLOBAL) {
            return Ok(ScriptItem::new(ItemKind::Variable, number));
        }
        self.last_local = self.last_local.max(Some((number, self.code[block.start].offset)));
        Ok(self.entry.local(number))
    }

    pub(super) fn pop_callee(&self, block: &mut LiftedBlock) -> Lifted<LiftedExpr> {
        match self.pop_operand(block)? {
            StackOperand::Found(name @ (LiftedExpr::Variable(_) | LiftedExpr::Constant(Constant::String(_), _))) => {
                Ok(name)
            }
            StackOperand::Value(LiftedExpr::Constant(Constant::Int(number), _)) => {
                match self.file.numbered(number as u32) {
                    Some(entry) => Ok(LiftedExpr::Procedure(entry.item)),
                    None => self.refuse(&format!("there is no procedure {number}")),
                }
            }
            _ => self.refuse("the number of a procedure is computed"),
        }
    }

    /// Older compilers look up the procedure that a variable names before they hand it to the engine.
    fn pop_arguments(
        &self,
        block: &mut LiftedBlock,
        count: usize,
        takes_procedure: impl Fn(usize) -> bool,
    ) -> Lifted<Vec<LiftedExpr>> {
        let pop = |position| match self.pop_operand(block)? {
            StackOperand::Value(value) => Ok(value),
            StackOperand::Found(name) if takes_procedure(position) => Ok(name),
            _ => self.refuse("a call is given too few arguments"),
        };
        let mut arguments: Vec<LiftedExpr> = (0..count).rev().map(pop).collect::<Lifted<_>>()?;
        arguments.reverse();
        Ok(arguments)
    }

    fn call(&mut self, block: &mut LiftedBlock) -> Lifted<LiftedExpr> {
        let (callee, count) = (self.pop_callee(block)?, self.pop_number(block)?);
        let mut operands = self.pop_arguments(block, count as usize, |_| false)?;
        operands.push(callee);
        match self.pop_operand(block)? {
            StackOperand::Frame(back) if back == self.offset() => Ok(LiftedExpr::Call(operands)),
            _ => self.refuse("a call does not return to the instruction after it"),
        }
    }

    fn function(&mut self, builtin: &'static Builtin, block: &mut LiftedBlock) -> Lifted<LiftedExpr> {
        let count = if builtin.takes_region() { self.pop_number(block)? as usize } else { builtin.arity() };
        Ok(LiftedExpr::Builtin(
            builtin,
            self.pop_arguments(block, count, |position| builtin.takes_procedure(position))?,
        ))
    }
}

fn is_within_array_literal(block: &LiftedBlock) -> bool {
    matches!(
        &block.stack[..],
        [.., (StackOperand::Value(array), _), (StackOperand::Value(element), _)]
            if array.starts_array_literal() && element.extends_array_literal()
    )
}
