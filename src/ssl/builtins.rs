//! The engine's functions, from the table that the script runtime uses too.

use rustc_hash::FxHashMap;
use std::sync::LazyLock;

const FIRST_SFALL_OPCODE: u16 = 0x8156;
/// From here on sslc parses any function as a statement, and drops those that only give a value.
const FIRST_DROPPABLE_OPCODE: u16 = 0x8254;

#[derive(Debug)]
pub struct Builtin {
    pub name: &'static str,
    pub opcode: u16,
    parameters: &'static str,
    pub gives_value: bool,
    pub is_statement: bool,
    pub blocks: bool,
    /// sslc's optimiser knows that the function has no effect.
    pub pure: bool,
    /// The function changes nothing, whether or not sslc knows that.
    pub query: bool,
}

static TABLE: LazyLock<FxHashMap<&str, Builtin>> = LazyLock::new(|| {
    let script = include_str!("../../web/runtime/functions.js");
    let table =
        script.split("TABLE = `").nth(1).and_then(|rest| rest.split('`').next()).expect("the table is in backticks");
    let row = |line: &'static str| {
        let mut fields = line.split(' ');
        let (opcode, name, parameters, usage) = (fields.next()?, fields.next()?, fields.next()?, fields.next()?);
        let has = |wanted| fields.clone().any(|field| field == wanted);
        Some(Builtin {
            name,
            opcode: u16::from_str_radix(opcode, 16).ok()?,
            parameters: parameters.trim_start_matches('-'),
            gives_value: usage != "action",
            is_statement: usage != "value",
            blocks: has("blocks"),
            pure: has("pure"),
            query: has("pure") || has("query"),
        })
    };
    table
        .trim()
        .lines()
        .map(|line| row(line).expect("a row has four fields"))
        .map(|builtin| (builtin.name, builtin))
        .collect()
});

pub fn find(lower_case_name: &str) -> Option<&'static Builtin> {
    TABLE.get(lower_case_name)
}

/// Finds a function that syntax such as `a[i]` stands for, and which therefore must exist.
pub fn named(name: &str) -> &'static Builtin {
    &TABLE[name]
}

pub fn names() -> impl Iterator<Item = &'static str> {
    TABLE.keys().copied()
}

impl Builtin {
    pub fn arity(&self) -> usize {
        self.parameters.len()
    }

    /// `addregion` takes a list of points in braces.
    pub fn takes_region(&self) -> bool {
        self.parameters == "*"
    }

    pub fn takes_procedure(&self, position: usize) -> bool {
        self.parameters.as_bytes().get(position) == Some(&b'p')
    }

    /// Whether its name is an ordinary name under sslc's `-b`.
    pub fn is_modern(&self) -> bool {
        self.opcode >= FIRST_SFALL_OPCODE || matches!(self.name, "tokenize" | "playmoviealpha")
    }

    pub fn is_dropped_as_statement(&self) -> bool {
        !self.is_statement && self.opcode >= FIRST_DROPPABLE_OPCODE
    }
}
