//! Bounds that keep a hostile or broken script from exhausting time, memory or the stack.
//! `docs/setup/limits.md` states them.

pub const INCLUDE_DEPTH: usize = 200;
pub const INCLUDES: usize = 10_000;
/// How many tokens may be read and made while one script is expanded.
pub const TOKENS: usize = 8_000_000;
/// How many bytes all the tokens of one expanded script may hold. A macro can repeat a long string at the cost
/// of one token.
pub const TEXT_BYTES: usize = 32 << 20;
/// How many bytes `#` and `##` may make in one script.
pub const PASTED_BYTES: usize = 1 << 20;
/// How deep macro calls, brackets and statements may each nest. Every `else if` and `case` is a level.
pub const NESTING: usize = 1_000;
/// How many statements one script may have. A few tokens make one, but it takes about 500 bytes to compile.
pub const STATEMENTS: usize = 1_000_000;
/// How many binary operators and array steps one statement may have, since each deepens the tree.
pub const OPERATORS: usize = 4_000;
/// The bytecode's tables keep a length in 16 bits.
pub const STRING_BYTES: usize = 32_000;
/// How many statements and expressions `inline` may copy in one script.
pub const INLINED: usize = 1_000_000;
/// How much work the optimiser may do on one script. A step is a visit to one statement, or to a few operands.
pub const OPTIMIZER_STEPS: usize = 50_000_000;
/// After this many errors in one script, the rest of it is skipped.
pub const ERRORS: usize = 100;
/// The stack that a thread needs to compile a script that is at all of these limits.
pub const STACK_BYTES: usize = 64 << 20;
