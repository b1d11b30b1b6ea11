//! Makes statements of a procedure's code by running it on a stack of expressions. It takes only
//! the shapes that compilers write, and refuses all else, so what it gives means what the code does.

mod control;
mod operations;
mod valueless;

use super::file::{self, Instruction, IntFile, ProcedureRow};
use super::tree::{LiftedExpr, LiftedProcedure, LiftedStmt, LiftedStmtKind, visit_statements};
use super::{BytecodeFault, CompiledScript, opcodes as op};
use crate::limits;

/// This limit bounds the depth of an expression, and so of every walk over one.
const INSTRUCTIONS_IN_STATEMENT: usize = 5 * limits::OPERATORS;

type Lifted<T> = Result<T, BytecodeFault>;

enum StackOperand {
    Value(LiftedExpr),
    /// The procedure that this value names.
    Found(LiftedExpr),
    /// The start of a call's arguments, and the address that it returns to.
    Frame(u32),
}

/// A run of code that is entered only at its start.
#[derive(Default)]
struct LiftedBlock {
    statements: Vec<LiftedStmt>,
    /// Each operand is paired with the index of its first instruction.
    stack: Vec<(StackOperand, usize)>,
    /// The first instruction of what has been popped for the instruction in hand.
    start: usize,
    /// The offset at which the block ends.
    end: u32,
    /// The first branch of an `if` has the offset up to which a second branch could reach.
    else_limit: Option<u32>,
    /// If the block ends with a jump over such a second branch, this is the jump's target.
    else_end: Option<u32>,
    is_outermost: bool,
}

struct Lifter<'a> {
    file: &'a IntFile,
    entry: &'a ProcedureRow,
    /// The file's instructions, cut off at the end of the procedure.
    code: &'a [Instruction],
    next: usize,
    /// The locals are not known until the first statement shows where their pushes end.
    locals: Option<Vec<LiftedExpr>>,
    /// The highest local in use, and the offset of that use.
    last_local: Option<(u32, u32)>,
    loops: Vec<control::OpenLoop>,
    depth: usize,
}

/// Lifts each procedure that has code, in the order of the table.
pub fn lift_all(script: &CompiledScript) -> Vec<(&ProcedureRow, Lifted<LiftedProcedure>)> {
    let defined = script.file.procedures.iter().filter(|entry| entry.has_code());
    let mut procedures: Vec<_> = defined.map(|entry| (entry, lift(&script.file, entry))).collect();
    valueless::refuse_harmful(script, &mut procedures);
    procedures
}

fn lift(file: &IntFile, entry: &ProcedureRow) -> Lifted<LiftedProcedure> {
    let indexes = file.indexes_of(entry);
    let (code, next) = (&file.code[..indexes.end], indexes.start);
    Lifter { file, entry, code, next, locals: None, last_local: None, loops: Vec::new(), depth: 0 }.procedure()
}

impl Lifter<'_> {
    fn procedure(mut self) -> Lifted<LiftedProcedure> {
        let mut condition = None;
        if self.entry.has(file::CONDITIONAL) {
            if !self.take(&[op::PUSH_INT, op::JUMP]) || self.offset() != self.entry.condition {
                return self.refuse("its condition is not at its start");
            }
            condition = Some(self.condition(self.code[self.next - 2].operand)?);
            self.last_local.take().map_or(Ok(()), |_| self.refuse("its condition uses a local"))?;
        }
        if !self.take(&[op::PUSH_BASE]) {
            return self.refuse("it does not start as a procedure does");
        }
        let block = self.run(self.entry.end, None)?;
        let mut body = self.statements(block)?;
        let has_epilogue = self.take(&[op::POP_TO_BASE, op::POP_BASE]) && self.take_return();
        if !has_epilogue && self.offset() != self.entry.end {
            return self.refuse("it does not end as a procedure does");
        }
        let is_implied =
            |last: &mut LiftedStmt| matches!(&last.kind, LiftedStmtKind::Return(value) if value.integer() == Some(0));
        let lacks_return = body.pop_if(is_implied).is_none();
        let returns_nothing =
            lacks_return && !body.iter().any(|statement| matches!(statement.kind, LiftedStmtKind::Return(_)));
        let mut has_inner_return = false;
        if returns_nothing {
            visit_statements(&body, &mut |statement| {
                has_inner_return |= matches!(statement.kind, LiftedStmtKind::Return(_))
            });
            if !has_epilogue || has_inner_return {
                return self.refuse(valueless::PROBLEM);
            }
        }
        let returns_nothing_at = returns_nothing.then(|| self.code[self.next - 1].offset);
        let locals = self.locals.unwrap_or_default();
        match self.last_local {
            Some((slot, offset)) if slot as usize >= self.entry.parameter_count as usize + locals.len() => {
                Err(BytecodeFault::new(offset, format!("it uses local {slot}, which it does not have")))
            }
            _ => Ok(LiftedProcedure { condition, locals, body, lacks_return, returns_nothing_at }),
        }
    }

    /// Returns the offset of the next instruction.
    fn offset(&self) -> u32 {
        self.code.get(self.next).map_or(self.entry.end, |instruction| instruction.offset)
    }

    /// Blames the instruction that was taken last.
    fn refuse<T>(&self, problem: &str) -> Lifted<T> {
        let last = self.code.get(self.next.saturating_sub(1)).map_or(0, |instruction| instruction.offset);
        Err(BytecodeFault::new(last.max(self.entry.body), problem))
    }

    /// Moves past these instructions if they come next.
    fn take(&mut self, opcodes: &[u16]) -> bool {
        let coming = self.code.get(self.next..self.next + opcodes.len());
        let found = coming.is_some_and(|coming| coming.iter().zip(opcodes).all(|(next, &opcode)| next.is(opcode)));
        self.next += if found { opcodes.len() } else { 0 };
        found
    }

    fn take_return(&mut self) -> bool {
        self.take(if self.entry.has(file::CRITICAL) { &[op::CRITICAL_DONE, op::RETURN] } else { &[op::RETURN] })
    }

    /// Runs the code up to the offset `end`.
    fn run(&mut self, end: u32, else_limit: Option<u32>) -> Lifted<LiftedBlock> {
        self.depth += 1;
        // The procedure's own body is the first level.
        if self.depth > limits::NESTING + 1 {
            return self.refuse(&format!("it nests deeper than the limit of {}", limits::NESTING));
        }
        let mut block = LiftedBlock { end, else_limit, is_outermost: self.depth == 1, ..LiftedBlock::default() };
        while self.offset() < end.min(self.entry.end) {
            // This is the epilogue, after which there may be anything.
            if block.is_outermost && self.code[self.next].is(op::POP_TO_BASE) {
                block.end = self.offset();
                break;
            }
            block.start = self.next;
            self.next += 1;
            self.step(self.next - 1, &mut block)?;
        }
        self.depth -= 1;
        if self.offset() == block.end { Ok(block) } else { self.refuse("a jump leads into the middle of a statement") }
    }

    fn statements(&mut self, mut block: LiftedBlock) -> Lifted<Vec<LiftedStmt>> {
        self.settle(&mut block)?;
        Ok(block.statements)
    }

    fn value(&self, mut block: LiftedBlock) -> Lifted<LiftedExpr> {
        match (block.stack.pop(), block.stack.len(), block.statements.len()) {
            (Some((StackOperand::Value(value), _)), 0, 0) => Ok(value),
            _ => self.refuse("a branch of an expression does not give one value"),
        }
    }

    fn push(&self, block: &mut LiftedBlock, operand: StackOperand) -> Lifted<()> {
        if self.next - block.start > INSTRUCTIONS_IN_STATEMENT {
            return self.refuse(&format!("an expression passes the limit of {INSTRUCTIONS_IN_STATEMENT} instructions"));
        }
        block.stack.push((operand, block.start));
        Ok(())
    }

    fn pop_operand(&self, block: &mut LiftedBlock) -> Lifted<StackOperand> {
        let Some((operand, start)) = block.stack.pop() else {
            return self.refuse("an instruction takes more values than it is given");
        };
        block.start = start;
        Ok(operand)
    }

    fn pop(&self, block: &mut LiftedBlock) -> Lifted<LiftedExpr> {
        match self.pop_operand(block)? {
            StackOperand::Value(value) => Ok(value),
            _ => self.refuse("an instruction takes more values than it is given"),
        }
    }

    fn pop_number(&self, block: &mut LiftedBlock) -> Lifted<u32> {
        match self.pop(block)?.integer() {
            Some(number) => Ok(number as u32),
            None => self.refuse("an address or a count is computed"),
        }
    }

    fn emit(&mut self, block: &mut LiftedBlock, kind: LiftedStmtKind) -> Lifted<()> {
        self.settle(block)?;
        block.statements.push(LiftedStmt { offset: self.code[block.start].offset, kind });
        Ok(())
    }

    /// Accounts for what lies on the stack between two statements. At first that is the locals.
    /// Later it is a result that was never popped, which is harmless except in a loop, whose end's
    /// address it would hide.
    fn settle(&mut self, block: &mut LiftedBlock) -> Lifted<()> {
        let mut left = std::mem::take(&mut block.stack).into_iter().peekable();
        if block.is_outermost && self.locals.is_none() {
            let mut locals = Vec::new();
            while let Some((StackOperand::Value(initial), _)) =
                left.next_if(|(operand, _)| matches!(operand, StackOperand::Value(LiftedExpr::Constant(..))))
            {
                locals.push(initial);
            }
            self.locals = Some(locals);
        }
        for (operand, start) in left {
            let offset = self.code[start].offset;
            let statement = match operand {
                StackOperand::Value(value) if self.loops.is_empty() => unpopped(value, offset),
                _ => None,
            };
            block.statements.push(statement.ok_or_else(|| BytecodeFault::new(offset, "a value is left on the stack"))?);
        }
        Ok(())
    }
}

/// Returns the statement that left this value. An `if` with one such call in each branch looks like an expression.
fn unpopped(value: LiftedExpr, offset: u32) -> Option<LiftedStmt> {
    let kind = match value {
        LiftedExpr::Builtin(..) | LiftedExpr::Call(_) => LiftedStmtKind::Evaluate(value),
        _ if value.starts_array_literal() => LiftedStmtKind::Evaluate(value),
        LiftedExpr::Conditional(parts) => {
            let [test, then, otherwise] = *parts;
            LiftedStmtKind::If {
                test,
                then: vec![unpopped(then, offset)?],
                otherwise: Some(vec![unpopped(otherwise, offset)?]),
            }
        }
        _ => return None,
    };
    Some(LiftedStmt { offset, kind })
}
