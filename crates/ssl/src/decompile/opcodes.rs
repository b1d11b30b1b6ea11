//! What each opcode is, and what a listing calls it.

use crate::ast::{Binary, Unary};
use crate::builtins::{self, Builtin};
pub use crate::bytecode::op::*;
use std::sync::LazyLock;

pub const NOOP: u16 = 0x8000;
/// The size of the engine's table of handlers, with sfall's.
const OPCODES: usize = 0x300;

#[derive(Clone, Copy)]
pub enum Operation {
    Machine(&'static str),
    Unary(Unary, &'static str),
    Binary(Binary, &'static str),
    Builtin(&'static Builtin),
}

#[rustfmt::skip]
const MACHINE: [(u16, &str); 49] = [
    (NOOP, "noop"), (CRITICAL_START, "critical_start"), (CRITICAL_DONE, "critical_done"), (JUMP, "jump"),
    (CALL, "call"), (CALL_AT, "call_at"), (CALL_WHEN, "call_when"), (FROM_RETURN_STACK, "from_return_stack"),
    (TO_RETURN_STACK, "to_return_stack"), (EXIT, "exit"), (0x8010, "exit_program"), (STOP, "stop"),
    (FETCH_GLOBAL, "fetch_global"), (STORE_GLOBAL, "store_global"), (FETCH_EXTERNAL, "fetch_external"),
    (STORE_EXTERNAL, "store_external"), (EXPORT_VARIABLE, "export_variable"), (EXPORT_PROCEDURE, "export_procedure"),
    (SWAP, "swap"), (SWAP_RETURN_STACK, "swap_return_stack"), (POP, "pop"), (DUPLICATE, "duplicate"),
    (RETURN, "return"), (0x801D, "pop_exit"), (0x801E, "pop_address"), (0x801F, "pop_flags"),
    (0x8020, "pop_flags_return"), (0x8021, "pop_flags_exit"), (0x8022, "pop_flags_return_extern"),
    (0x8023, "pop_flags_exit_extern"), (0x8024, "pop_flags_return_value_extern"),
    (0x8025, "pop_flags_return_value_exit"), (0x8026, "pop_flags_return_value_exit_extern"),
    (CHECK_ARGUMENT_COUNT, "check_argument_count"), (FIND_PROCEDURE, "find_procedure"), (POP_BASE, "pop_base"),
    (POP_TO_BASE, "pop_to_base"), (PUSH_BASE, "push_base"), (MARK_GLOBALS, "mark_globals"),
    (0x802D, "fetch_procedure_address"), (0x802E, "dump"), (IF, "if"), (WHILE, "while"),
    (STORE_LOCAL, "store_local"), (FETCH_LOCAL, "fetch_local"), (AND, "and"), (OR, "or"), (CANCEL, "cancel"),
    (CANCEL_ALL, "cancel_all"),
];

const UNARY: [(Unary, &str); 4] =
    [(Unary::Negate, "negate"), (Unary::Not, "not"), (Unary::BitNot, "bwnot"), (Unary::Floor, "floor")];

#[rustfmt::skip]
const BINARY: [(Binary, &str); 16] = {
    use Binary::*;
    [
        (Add, "add"), (Subtract, "subtract"), (Multiply, "multiply"), (Divide, "divide"), (Modulo, "modulo"),
        (Power, "power"), (UnsignedDivide, "div"), (BitAnd, "bwand"), (BitOr, "bwor"), (BitXor, "bwxor"),
        (Equal, "equal"), (NotEqual, "not_equal"), (Less, "less"), (Greater, "greater"), (LessEqual, "less_equal"),
        (GreaterEqual, "greater_equal"),
    ]
};

static TABLE: LazyLock<Vec<Option<Operation>>> = LazyLock::new(|| {
    let machine = MACHINE.into_iter().map(|(opcode, name)| (opcode, Operation::Machine(name)));
    let unary = UNARY.map(|(operator, name)| (of_unary(operator), Operation::Unary(operator, name)));
    let binary = BINARY.map(|(operator, name)| (of_binary(operator), Operation::Binary(operator, name)));
    let functions = builtins::names().map(builtins::named).map(|builtin| (builtin.opcode, Operation::Builtin(builtin)));
    let mut table = vec![None; OPCODES];
    for (opcode, operation) in machine.chain(unary).chain(binary).chain(functions) {
        table[usize::from(opcode - NOOP)] = Some(operation);
    }
    table
});

/// Returns `None` for the pushes, and for an opcode that is unknown.
pub fn operation(opcode: u16) -> Option<Operation> {
    *TABLE.get(usize::from(opcode.checked_sub(NOOP)?))?
}

pub fn mnemonic(opcode: u16) -> Option<&'static str> {
    Some(match operation(opcode)? {
        Operation::Machine(name) | Operation::Unary(_, name) | Operation::Binary(_, name) => name,
        Operation::Builtin(builtin) => builtin.name,
    })
}

pub fn mnemonics() -> impl Iterator<Item = (&'static str, u16)> {
    (NOOP..NOOP + OPCODES as u16).filter_map(|opcode| Some((mnemonic(opcode)?, opcode)))
}

/// The engine looks at the top bit and the low ten alone.
pub fn is_possible(opcode: u16) -> bool {
    opcode >= NOOP && usize::from(opcode & 0x3FF) < OPCODES
}

pub fn has_operand(opcode: u16) -> bool {
    opcode & 0x83FF == 0x8001
}

/// Whether the instruction after this one is never run next.
pub fn ends_flow(opcode: u16) -> bool {
    matches!(opcode, JUMP | EXIT | 0x8010 | STOP | RETURN | 0x801D | 0x8020..=0x8026)
}

/// Whether it takes the offset of a name from the stack.
pub fn takes_name(opcode: u16) -> bool {
    matches!(opcode, FETCH_EXTERNAL | STORE_EXTERNAL | EXPORT_VARIABLE)
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_two_opcodes_share_a_mnemonic() {
        let distinct: std::collections::BTreeMap<_, _> = super::mnemonics().collect();
        assert_eq!(distinct.len(), super::mnemonics().count());
    }
}
