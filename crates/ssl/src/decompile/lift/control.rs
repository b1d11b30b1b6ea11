//! Branches, loops and jumps.

use super::{Lifted, LiftedBlock, Lifter, StackOperand};
use crate::ast::Unary;
use crate::decompile::opcodes as op;
use crate::decompile::tree::{Continues, LiftedExpr, LiftedStmt, LiftedStmtKind, Loop};

pub(super) struct OpenLoop {
    test: u32,
    /// The offset of the jump back to the test.
    last: u32,
    end: u32,
    /// The address that the loop's `continue` statements lead to.
    continued_at: Option<u32>,
}

impl Lifter<'_> {
    fn run_within(&mut self, outer: &LiftedBlock, end: u32, else_limit: Option<u32>) -> Lifted<LiftedBlock> {
        if !(self.offset()..=outer.end).contains(&end) {
            return self.refuse("a branch leads out of the statement that it is in");
        }
        self.run(end, else_limit)
    }

    /// Lifts an `and` or an `or` that short-circuits, from just after its left operand was duplicated.
    pub(super) fn short_circuit(&mut self, block: &mut LiftedBlock) -> Lifted<LiftedExpr> {
        let end = self.code.get(self.next).map_or(0, |push| push.operand);
        let is_or = self.take(&[op::PUSH_INT, op::SWAP, op::of_unary(Unary::Not), op::IF, op::POP]);
        if !is_or && !self.take(&[op::PUSH_INT, op::SWAP, op::IF, op::POP]) {
            return self.refuse("no statement has `duplicate` here");
        }
        let (left, right) = (self.pop(block)?, self.run_within(block, end, None)?);
        Ok(LiftedExpr::Logical { is_or, is_short: true, operands: Box::new([left, self.value(right)?]) })
    }

    /// Lifts an `if`, or a conditional expression.
    pub(super) fn branch(&mut self, block: &mut LiftedBlock) -> Lifted<()> {
        let (test, if_false) = (self.pop(block)?, self.pop_number(block)?);
        let then = self.run_within(block, if_false, Some(block.end))?;
        let otherwise = then.else_end.map(|end| self.run(end, None)).transpose()?;
        let is_value = |branch: &LiftedBlock| branch.statements.is_empty() && branch.stack.len() == 1;
        match otherwise {
            Some(otherwise) if is_value(&then) && is_value(&otherwise) => {
                let parts = [test, self.value(then)?, self.value(otherwise)?];
                self.push(block, StackOperand::Value(LiftedExpr::Conditional(Box::new(parts))))
            }
            _ => {
                let (then, otherwise) = (self.statements(then)?, otherwise.map(|branch| self.statements(branch)));
                self.emit(block, LiftedStmtKind::If { test, then, otherwise: otherwise.transpose()? })
            }
        }
    }

    pub(super) fn repeat(&mut self, block: &mut LiftedBlock) -> Lifted<()> {
        let test = self.pop(block)?;
        let top = self.code[block.start].offset;
        let end = self.pop_number(block)?;
        let last = end.saturating_sub(8);
        self.loops.push(OpenLoop { test: top, last, end, continued_at: None });
        let body = self.run_within(block, last, None)?;
        let body = self.statements(body)?;
        if !self.take(&[op::PUSH_INT, op::JUMP]) || self.code[self.next - 2].operand != top {
            return self.refuse("a loop does not end with a jump to its test");
        }
        let continues = match self.loops.pop().and_then(|open| open.continued_at) {
            None => Continues::Nowhere,
            Some(target) if target == top => Continues::ToTest,
            Some(target) => {
                match body.iter().map(|statement| statement.offset).chain([last]).position(|at| at == target) {
                    Some(step) if !jumps_out(&body[step..]) => Continues::ToStep(step),
                    _ => return self.refuse("a jump leads into the middle of a statement"),
                }
            }
        };
        let mut found = Loop { test, body, continues };
        recover_continues(&mut found);
        self.emit(block, LiftedStmtKind::Loop(found))
    }

    pub(super) fn jump(&mut self, block: &mut LiftedBlock) -> Lifted<()> {
        // The address of a loop's end is on the stack for as long as the loop runs.
        if block.stack.is_empty() && !self.loops.is_empty() {
            return self.emit(block, LiftedStmtKind::Keyword("break"));
        }
        let (target, here) = (self.pop_number(block)?, self.offset());
        if here == block.end && block.else_limit.is_some_and(|limit| (here..=limit).contains(&target)) {
            block.else_end = Some(target);
            return Ok(());
        }
        if self.code.get(self.next).is_some_and(|next| next.is(op::CRITICAL_START)) {
            return self.conditional_call(block, target);
        }
        let is_nested = self.loops.len() > 1;
        let keyword = match self.loops.last_mut() {
            // Until 2025 sslc left that address behind, where an outer loop takes it for its own.
            Some(open) if target == open.end && is_nested => {
                return self
                    .refuse("an old compiler's `break` leaves an address behind, which misleads the outer loop");
            }
            Some(open) if target == open.end => "break",
            Some(open)
                if (target == open.test || (here..=open.last).contains(&target))
                    && open.continued_at.is_none_or(|earlier| earlier == target) =>
            {
                open.continued_at = Some(target);
                "continue"
            }
            _ if target == here => return Ok(()),
            _ => return self.refuse("a jump belongs to no `if` or loop"),
        };
        self.emit(block, LiftedStmtKind::Keyword(keyword))
    }

    /// Lifts a test that the engine runs by itself from time to time, up to the offset `end`.
    pub(super) fn condition(&mut self, end: u32) -> Lifted<LiftedExpr> {
        // The test must not pass for the procedure's body.
        self.depth += 1;
        let test = self.take(&[op::CRITICAL_START]).then(|| self.run(end.saturating_sub(4), None)).transpose()?;
        self.depth -= 1;
        match test {
            Some(test) if self.take(&[op::CRITICAL_DONE, op::STOP]) => self.value(test),
            _ => self.refuse("a condition does not end as it should"),
        }
    }

    fn conditional_call(&mut self, block: &mut LiftedBlock, end: u32) -> Lifted<()> {
        let address = self.offset();
        let condition = self.condition(end)?;
        let is_call = self.code[self.next..].iter().take(8).find(|instruction| instruction.is(op::CALL_WHEN));
        let mut operands = self.run_within(block, is_call.map_or(0, |call| call.offset), None)?;
        let callee = self.pop_callee(&mut operands)?;
        if self.value(operands)?.integer() != Some(address as i32) || !self.take(&[op::CALL_WHEN]) {
            return self.refuse("a condition belongs to no call");
        }
        self.emit(block, LiftedStmtKind::CallWhen([condition, callee]))
    }
}

/// Whether these statements have a `break` or `continue` of the loop that they are in.
fn jumps_out(body: &[LiftedStmt]) -> bool {
    body.iter().any(|statement| match statement.kind {
        LiftedStmtKind::Keyword(keyword) => matches!(keyword, "break" | "continue"),
        LiftedStmtKind::Loop(_) => false,
        _ => statement.bodies().into_iter().any(jumps_out),
    })
}

/// `if x then continue;` in a `for` has the code of an empty branch whose `else` reaches the step.
fn recover_continues(found: &mut Loop) {
    loop {
        let step = match found.continues {
            Continues::ToStep(step) => step,
            Continues::Nowhere if found.body.last().is_some_and(|last| last.assignment().is_some()) => {
                found.body.len() - 1
            }
            _ => return,
        };
        let Some(LiftedStmt { offset, kind: LiftedStmtKind::If { then, otherwise, .. } }) =
            found.body[..step].last_mut()
        else {
            return;
        };
        let Some(rest) = otherwise.take_if(|_| then.is_empty()) else { return };
        then.push(LiftedStmt { offset: *offset, kind: LiftedStmtKind::Keyword("continue") });
        found.continues = Continues::ToStep(step + rest.len());
        found.body.splice(step..step, rest);
    }
}
