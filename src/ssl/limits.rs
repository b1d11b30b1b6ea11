//! Bounds that keep a hostile or broken script from exhausting time, memory or the stack.
//! `docs/limits.md` states them.

pub const INCLUDE_DEPTH: usize = 200;
pub const INCLUDES: usize = 10_000;
/// Tokens read and made while expanding one script.
pub const TOKENS: usize = 8_000_000;
/// The bytes in all the tokens of one expanded script. A macro can repeat a long string at the cost of one token.
pub const TEXT_BYTES: usize = 32 << 20;
/// Bytes made by `#` and `##` in one script.
pub const PASTED_BYTES: usize = 1 << 20;
/// Of macro calls in arguments, of brackets, and of statements; each `else if` and `case` counts.
pub const NESTING: usize = 1_000;
/// Binary operators and array steps in one expression.
pub const OPERATORS: usize = 4_000;
/// The bytecode's tables keep a length in 16 bits.
pub const STRING_BYTES: usize = 32_000;
/// Statements and expressions copied by `inline` in one script.
pub const INLINED: usize = 1_000_000;
/// Statements visited while optimising one script.
pub const OPTIMIZER_STEPS: usize = 50_000_000;
/// After this many errors in one script, the rest of it is skipped.
pub const ERRORS: usize = 100;
/// What a thread needs to compile a script at all of these limits.
pub const STACK_BYTES: usize = 64 << 20;
