//! The instructions of the engine's stack machine. Engine functions have theirs in `builtins`.

use crate::ast::{Binary, Unary};

/// These three are followed by a 32-bit operand; nothing else has one.
pub const PUSH_INT: u16 = 0xC001;
pub const PUSH_FLOAT: u16 = 0xA001;
pub const PUSH_STRING: u16 = 0x9001;

pub const CRITICAL_START: u16 = 0x8002;
pub const CRITICAL_DONE: u16 = 0x8003;
pub const JUMP: u16 = 0x8004;
pub const CALL: u16 = 0x8005;
pub const CALL_AT: u16 = 0x8006;
pub const CALL_WHEN: u16 = 0x8007;
pub const FROM_RETURN_STACK: u16 = 0x800C;
pub const TO_RETURN_STACK: u16 = 0x800D;
pub const EXIT: u16 = 0x800E;
pub const STOP: u16 = 0x8011;
pub const FETCH_GLOBAL: u16 = 0x8012;
pub const STORE_GLOBAL: u16 = 0x8013;
pub const FETCH_EXTERNAL: u16 = 0x8014;
pub const STORE_EXTERNAL: u16 = 0x8015;
pub const EXPORT_VARIABLE: u16 = 0x8016;
pub const EXPORT_PROCEDURE: u16 = 0x8017;
pub const SWAP: u16 = 0x8018;
pub const SWAP_RETURN_STACK: u16 = 0x8019;
pub const POP: u16 = 0x801A;
pub const DUPLICATE: u16 = 0x801B;
pub const RETURN: u16 = 0x801C;
pub const CHECK_ARGUMENT_COUNT: u16 = 0x8027;
pub const FIND_PROCEDURE: u16 = 0x8028;
pub const POP_BASE: u16 = 0x8029;
pub const POP_TO_BASE: u16 = 0x802A;
pub const PUSH_BASE: u16 = 0x802B;
pub const MARK_GLOBALS: u16 = 0x802C;
pub const IF: u16 = 0x802F;
pub const WHILE: u16 = 0x8030;
pub const STORE_LOCAL: u16 = 0x8031;
pub const FETCH_LOCAL: u16 = 0x8032;
pub const AND: u16 = 0x803E;
pub const OR: u16 = 0x803F;
pub const CANCEL: u16 = 0x8048;
pub const CANCEL_ALL: u16 = 0x8049;

/// The engine returns to fixed offsets in here, from 18 to 40, when a procedure that it called ends.
pub const LANDING_PADS: [u16; 12] =
    [0x8010, POP, 0x8020, POP, 0x8021, POP, 0x8022, POP, 0x8023, 0x8024, 0x8025, 0x8026];
pub const EXIT_PAD: u32 = 18;

pub fn of_unary(operator: Unary) -> u16 {
    match operator {
        Unary::BitNot => 0x8043,
        Unary::Floor => 0x8044,
        Unary::Not => 0x8045,
        Unary::Negate => 0x8046,
    }
}

pub fn of_binary(operator: Binary) -> u16 {
    match operator {
        Binary::Equal => 0x8033,
        Binary::NotEqual => 0x8034,
        Binary::LessEqual => 0x8035,
        Binary::GreaterEqual => 0x8036,
        Binary::Less => 0x8037,
        Binary::Greater => 0x8038,
        Binary::Add => 0x8039,
        Binary::Subtract => 0x803A,
        Binary::Multiply => 0x803B,
        Binary::Divide => 0x803C,
        Binary::Modulo => 0x803D,
        Binary::BitAnd => 0x8040,
        Binary::BitOr => 0x8041,
        Binary::BitXor => 0x8042,
        Binary::Power => 0x8263,
        Binary::UnsignedDivide => 0x827F,
    }
}
