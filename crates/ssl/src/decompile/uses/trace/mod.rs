//! Follows each push to the instruction that takes it, in one pass down the code.

mod functions;

use super::{Role, Uses};
use crate::ast::Binary;
use crate::decompile::file::{IntFile, ProcedureRow};
use crate::decompile::opcodes::{self as op, Operation};
use crate::decompile::{ItemAccess, ItemKind, ScriptItem};
use std::ops::Range;

/// What is known of a value on the stack.
#[derive(Clone, Default)]
enum Slot {
    #[default]
    Unknown,
    /// The value is a constant, which the instruction with this index pushed.
    Pushed(usize),
    /// The value is the result of a conditional expression, and these instructions push its constant results.
    OneOf(Vec<usize>),
    ValueOf(ScriptItem),
    NumberOf(ItemKind),
    OwnObject,
}

impl Slot {
    fn pushes(&self) -> &[usize] {
        match self {
            Slot::Pushed(index) => std::slice::from_ref(index),
            Slot::OneOf(indexes) => indexes,
            _ => &[],
        }
    }
}

/// A conditional expression with more constant results than this loses track of the rest.
const RESULTS: usize = 64;

struct Trace<'a> {
    file: &'a IntFile,
    procedure: Option<&'a ProcedureRow>,
    uses: &'a mut Uses,
    stack: Vec<Slot>,
    /// Each open `if` has the address that it jumps to, and the depth of the stack there.
    branches: Vec<(u32, usize)>,
    /// Each open conditional expression has the address at which it ends, and its first result.
    results: Vec<(u32, Slot)>,
}

pub fn run(file: &IntFile, procedure: Option<&ProcedureRow>, indexes: Range<usize>, uses: &mut Uses) {
    let mut trace = Trace { file, procedure, uses, stack: Vec::new(), branches: Vec::new(), results: Vec::new() };
    for index in indexes {
        let offset = file.code[index].offset;
        while trace.branches.pop_if(|(target, _)| *target <= offset).is_some() {}
        while let Some((_, first)) = trace.results.pop_if(|(end, _)| *end <= offset) {
            let second = trace.pop();
            let constants = first.pushes().iter().chain(second.pushes()).copied().take(RESULTS);
            trace.stack.push(Slot::OneOf(constants.collect()));
        }
        let result = trace.step(index);
        trace.stack.extend(result);
    }
}

impl Trace<'_> {
    fn pop(&mut self) -> Slot {
        self.stack.pop().unwrap_or_default()
    }

    fn integer(&self, slot: &Slot) -> Option<u32> {
        let Slot::Pushed(index) = *slot else { return None };
        Some(self.file.code[index]).filter(|push| push.is(op::PUSH_INT)).map(|push| push.operand)
    }

    /// Gives each integer that `slot` may be the role that `role_of` finds for it.
    fn assign(&mut self, slot: &Slot, role_of: impl Fn(u32) -> Option<Role>) {
        for &index in slot.pushes().iter().filter(|&&index| self.file.code[index].is(op::PUSH_INT)) {
            self.uses.roles[index] = role_of(self.file.code[index].operand).unwrap_or(self.uses.roles[index]);
        }
    }

    fn assign_item(&mut self, slot: &Slot, access: ItemAccess, item_of: impl Fn(u32) -> Option<ScriptItem>) {
        // A macro for a negative number would not compile to one push.
        self.assign(slot, |number| Some(Role::Item(item_of(number).filter(|_| number as i32 >= 0)?, access)));
    }

    fn assign_procedure(&mut self, slot: &Slot, access: ItemAccess) {
        let file = self.file;
        self.assign_item(slot, access, |number| Some(file.numbered(number)?.item));
    }

    fn assign_number(&mut self, slot: &Slot, kind: ItemKind, access: ItemAccess) {
        let has_zero = !matches!(kind, ItemKind::Prototype | ItemKind::Script);
        self.assign_item(slot, access, |number| (has_zero || number > 0).then(|| ScriptItem::new(kind, number)));
    }

    fn pop_address(&mut self, role: Role) -> Option<u32> {
        let slot = self.pop();
        self.assign(&slot, |_| Some(role));
        self.integer(&slot)
    }

    /// Drops a count, and that many values.
    fn pop_counted(&mut self) {
        let count = self.pop();
        self.stack.truncate(self.stack.len().saturating_sub(self.integer(&count).unwrap_or(0) as usize));
    }

    /// Returns what the instruction pushes.
    fn step(&mut self, index: usize) -> Option<Slot> {
        let code = &self.file.code;
        let instruction = code[index];
        match instruction.opcode {
            _ if instruction.size == 6 => return Some(Slot::Pushed(index)),
            op::FETCH_LOCAL | op::FETCH_GLOBAL | op::FETCH_EXTERNAL => {
                let variable = self.pop_variable(instruction.opcode, ItemAccess::Read);
                return Some(variable.map_or(Slot::Unknown, |(item, _)| Slot::ValueOf(item)));
            }
            op::STORE_LOCAL | op::STORE_GLOBAL | op::STORE_EXTERNAL => {
                let (variable, value) = (self.pop_variable(instruction.opcode, ItemAccess::Write), self.pop());
                let (item, push) = variable?;
                self.store(item, push, &value);
            }
            op::EXPORT_VARIABLE => drop(self.pop_variable(instruction.opcode, ItemAccess::Declare)),
            op::IF | op::WHILE => {
                self.pop();
                let target = self.pop_address(Role::Address)?;
                self.branches.push((target, self.stack.len()));
            }
            // A jump that stands alone is a `break`, whose address the loop's test has accounted for.
            op::JUMP if index > 0 && code[index - 1].is(op::PUSH_INT) => {
                let target = self.pop_address(Role::Address)?;
                let gives_result =
                    |&(end, depth): &(u32, usize)| end == instruction.end() && depth + 1 == self.stack.len();
                if self.branches.last().is_some_and(gives_result) {
                    let first = self.pop();
                    self.results.push((target, first));
                }
            }
            op::TO_RETURN_STACK if !code.get(index + 1).is_some_and(|next| next.is(op::SWAP_RETURN_STACK)) => {
                self.pop_address(Role::ReturnAddress);
            }
            op::CALL | op::CALL_AT | op::CALL_WHEN | op::CANCEL | op::EXPORT_PROCEDURE => {
                return self.procedure_operation(instruction.opcode);
            }
            op::DUPLICATE => return self.stack.last().cloned(),
            op::SWAP => {
                let (top, below) = (self.pop(), self.pop());
                self.stack.push(top);
                return Some(below);
            }
            op::POP | op::TO_RETURN_STACK | op::STOP => drop(self.pop()),
            op::CHECK_ARGUMENT_COUNT => drop((self.pop(), self.pop())),
            op::AND | op::OR => {
                drop((self.pop(), self.pop()));
                return Some(Slot::Unknown);
            }
            opcode => match op::operation(opcode)? {
                Operation::Builtin(builtin) => return self.function(builtin, index),
                Operation::Binary(operator, _) => return Some(self.binary(operator)),
                Operation::Machine(_) if opcode != op::FIND_PROCEDURE => {}
                _ => *self.stack.last_mut()? = Slot::Unknown,
            },
        }
        None
    }

    fn procedure_operation(&mut self, opcode: u16) -> Option<Slot> {
        let callee = self.pop();
        let access = match opcode {
            op::CALL => ItemAccess::Call,
            op::CALL_AT | op::CALL_WHEN => ItemAccess::Timer,
            _ => ItemAccess::Use,
        };
        self.assign_procedure(&callee, access);
        match opcode {
            op::CALL => self.pop_counted(),
            op::CALL_WHEN => drop(self.pop_address(Role::Address)),
            op::CANCEL => {}
            _ => drop(self.pop()),
        }
        (opcode == op::CALL).then_some(Slot::Unknown)
    }

    /// Returns the variable, and the instruction that pushed its number.
    fn pop_variable(&mut self, opcode: u16, access: ItemAccess) -> Option<(ScriptItem, usize)> {
        let Slot::Pushed(index) = self.pop() else { return None };
        let push = self.file.code[index];
        let item = match opcode {
            _ if op::takes_name(opcode) => ScriptItem::new(ItemKind::External, push.operand),
            _ if !push.is(op::PUSH_INT) => return None,
            op::FETCH_LOCAL | op::STORE_LOCAL => self.procedure?.local(push.operand),
            _ => ScriptItem::new(ItemKind::Variable, push.operand),
        };
        self.uses.roles[index] = Role::Item(item, access);
        Some((item, index))
    }

    fn store(&mut self, variable: ScriptItem, push: usize, value: &Slot) {
        // A statement ends here. What is left are locals, which faulty code may pop but which are no addresses.
        self.stack.clear();
        self.assign_item(value, ItemAccess::Write, |number| Some(variable.with_value(number)));
        let constants = value.pushes().iter().filter_map(|&index| self.integer(&Slot::Pushed(index)));
        let constants: Vec<i32> = constants.map(|number| number as i32).collect();
        if !constants.is_empty() {
            self.uses.stored.insert(push, constants);
        }
    }

    fn binary(&mut self, operator: Binary) -> Slot {
        use Binary::*;
        let (right, left) = (self.pop(), self.pop());
        for (known, other) in [(&left, &right), (&right, &left)] {
            match (known, operator) {
                (_, Add | Subtract | Multiply | Divide | Modulo | Power | UnsignedDivide) => {}
                (&Slot::ValueOf(item), _) => {
                    self.assign_item(other, ItemAccess::Use, |value| Some(item.with_value(value)))
                }
                (&Slot::NumberOf(kind), Equal | NotEqual) => self.assign_number(other, kind, ItemAccess::Use),
                _ => {}
            }
        }
        match (left, operator) {
            (flags @ Slot::ValueOf(_), BitAnd | BitOr) => flags,
            _ => Slot::Unknown,
        }
    }
}
