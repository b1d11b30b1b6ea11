//! The engine's functions, from the table that the script runtime uses too.

use rustc_hash::FxHashMap;
use serde::Deserialize;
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

/// `engine-functions.json` has this shape. `tools/generate-types.js` gives the same file to the runtime.
#[derive(Deserialize)]
struct FunctionTable<'a> {
    #[serde(borrow)]
    functions: Vec<Row<'a>>,
    /// These are the names that `sfall_funcN` takes in sfall 4.5.
    metarules: Vec<&'a str>,
}

#[derive(Deserialize)]
struct Row<'a> {
    /// This is in hexadecimal.
    opcode: &'a str,
    name: &'a str,
    /// Each letter is an argument: `v` is a value and `p` a procedure. `*` stands for any number.
    parameters: &'a str,
    r#use: Use,
    traits: Vec<Trait>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Use {
    Value,
    Action,
    Both,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Trait {
    /// It may pause the script.
    Blocks,
    /// It changes nothing that a player could see, so a call whose result is unused may be dropped.
    Query,
    /// It is a query, and sslc's optimiser knows that.
    Pure,
}

static DATA: LazyLock<FunctionTable<'static>> =
    LazyLock::new(|| serde_json::from_str(include_str!("engine-functions.json")).expect("the table has its shape"));

static TABLE: LazyLock<FxHashMap<&str, Builtin>> = LazyLock::new(|| {
    let builtin = |row: &Row<'static>| Builtin {
        name: row.name,
        opcode: u16::from_str_radix(row.opcode, 16).expect("an opcode is in hexadecimal"),
        parameters: row.parameters,
        gives_value: row.r#use != Use::Action,
        is_statement: row.r#use != Use::Value,
        blocks: row.traits.contains(&Trait::Blocks),
        pure: row.traits.contains(&Trait::Pure),
        query: row.traits.contains(&Trait::Pure) || row.traits.contains(&Trait::Query),
    };
    DATA.functions.iter().map(|row| (row.name, builtin(row))).collect()
});

pub fn metarules() -> &'static [&'static str] {
    &DATA.metarules
}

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
