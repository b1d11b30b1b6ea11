//! What an expression reads and what a call changes, which decide for how long a test's outcome stays known.

use crate::ast::Var;
use crate::builtins::{Builtin, Signature};

/// A bit for each part of the state. Variables share bits when there are many, which only forgets more.
pub type StateSet = u64;

const LOCAL_BITS: u32 = 36;
const GLOBAL_BITS: u32 = 20;
const EXTERNAL_BITS: u32 = 4;
const GLOBAL_VARS: StateSet = 1 << 60;
const MAP_VARS: StateSet = 1 << 61;
const LOCAL_VARS: StateSet = 1 << 62;
/// All else that the engine keeps.
const WORLD: StateSet = 1 << 63;

pub const EVERYTHING: StateSet = u64::MAX;
/// Another procedure can change all but the locals of this one.
pub const SHARED: StateSet = EVERYTHING << LOCAL_BITS;
/// Another script, which an engine function may run, cannot reach this script's own variables either.
const PUBLIC: StateSet = SHARED << GLOBAL_BITS;

pub const RANDOM: u16 = 0x80b4;
pub const DO_CHECK: u16 = 0x80ae;
pub const IS_CRITICAL: u16 = 0x80b0;
pub const SELF_OBJ: u16 = 0x80bc;
pub const METARULE3: u16 = 0x80e1;
pub const ADD_TIMER_EVENT: u16 = 0x80f0;
pub const RM_TIMER_EVENT: u16 = 0x80f1;
pub const DUDE_OBJ: u16 = 0x80bf;
pub const GET_CRITTER_STAT: u16 = 0x80ca;
pub const GSAY_MESSAGE: u16 = 0x8120;
const DISPLAY_MSG: u16 = 0x80b8;
const SCRIPT_OVERRIDES: u16 = 0x80b9;
pub const LOCAL_VAR: u16 = 0x80c1;
pub const SET_LOCAL_VAR: u16 = 0x80c2;
const MAP_VAR: u16 = 0x80c3;
const SET_MAP_VAR: u16 = 0x80c4;
const GLOBAL_VAR: u16 = 0x80c5;
const SET_GLOBAL_VAR: u16 = 0x80c6;
const FLOAT_MSG: u16 = 0x810a;
pub const METARULE: u16 = 0x810b;
pub const GSAY_REPLY: u16 = 0x811e;
pub const GSAY_OPTION: u16 = 0x811f;
pub const GIQ_OPTION: u16 = 0x8121;
const DEBUG_MSG: u16 = 0x8154;

#[inline]
pub fn variable(var: Var) -> StateSet {
    1 << match var {
        Var::Local(index) => index % LOCAL_BITS,
        Var::Global(index) => LOCAL_BITS + index % GLOBAL_BITS,
        Var::External(index) => LOCAL_BITS + GLOBAL_BITS + index % EXTERNAL_BITS,
    }
}

#[inline]
pub fn reads_numbered_variable(opcode: u16) -> bool {
    matches!(opcode, GLOBAL_VAR | MAP_VAR | LOCAL_VAR)
}

pub enum CallEffect {
    /// The call gives the same result for as long as this state and its arguments stay the same.
    Reads(StateSet),
    Changes(StateSet),
}

#[inline]
pub fn of_call(function: &Builtin, signature: &Signature) -> CallEffect {
    use CallEffect::{Changes, Reads};
    match function.opcode {
        GLOBAL_VAR => Reads(GLOBAL_VARS),
        MAP_VAR => Reads(MAP_VARS),
        LOCAL_VAR => Reads(LOCAL_VARS),
        SET_GLOBAL_VAR => Changes(GLOBAL_VARS),
        SET_MAP_VAR => Changes(MAP_VARS),
        SET_LOCAL_VAR => Changes(LOCAL_VARS),
        RANDOM | DISPLAY_MSG | DEBUG_MSG | FLOAT_MSG | SCRIPT_OVERRIDES | GSAY_REPLY | GSAY_OPTION | GIQ_OPTION => {
            Changes(0)
        }
        // The rules that have a range of results only ask.
        METARULE if signature.result_range().is_some() => Reads(WORLD),
        _ if function.query => Reads(WORLD),
        _ if function.blocks => Changes(SHARED),
        _ => Changes(PUBLIC),
    }
}
