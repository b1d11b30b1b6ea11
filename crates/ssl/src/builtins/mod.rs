//! The engine's functions, from the table that the script runtime uses too.

mod signature;

pub use signature::{SelectingArgument, Signature, ValueKind};

use rustc_hash::FxHashMap;
use serde::Deserialize;
use signature::SignatureVariant;
use std::sync::LazyLock;

const FIRST_SFALL_OPCODE: u16 = 0x8156;
/// From here on sslc parses any function as a statement, and drops those that only give a value.
const FIRST_DROPPABLE_OPCODE: u16 = 0x8254;
/// Only this many arguments, from the first on, can pick a variant of a function.
const SELECTING_ARGUMENTS: usize = 3;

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
    signature: Signature,
    variants: Vec<SignatureVariant>,
    /// A bit for each parameter whose kind, in some variant, has named constants.
    named_parameters: u32,
}

/// `engine-functions.json` has this shape. `tools/generate-types.js` gives the same file to the runtime.
#[derive(Deserialize)]
struct FunctionTable<'a> {
    #[serde(borrow)]
    functions: Vec<Row<'a>>,
    variants: Vec<VariantRow<'a>>,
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
    #[serde(default)]
    takes: Vec<ValueKind>,
    #[serde(default)]
    gives: ValueKind,
    /// The least and the greatest result. `do_check` also gives 0 when its arguments are wrong, which is left out.
    range: Option<[i32; 2]>,
}

#[derive(Deserialize)]
struct VariantRow<'a> {
    name: &'a str,
    /// The values of the first arguments. Null stands for any.
    #[serde(borrow)]
    when: Vec<Option<SelectingArgument<'a>>>,
    takes: Vec<ValueKind>,
    #[serde(default)]
    gives: ValueKind,
    range: Option<[i32; 2]>,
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
    LazyLock::new(|| serde_json::from_str(include_str!("../engine-functions.json")).expect("the table has its shape"));

static TABLE: LazyLock<FxHashMap<&str, Builtin>> = LazyLock::new(|| {
    let builtin = |row: &'static Row| Builtin {
        name: row.name,
        opcode: u16::from_str_radix(row.opcode, 16).expect("an opcode is in hexadecimal"),
        parameters: row.parameters,
        gives_value: row.r#use != Use::Action,
        is_statement: row.r#use != Use::Value,
        blocks: row.traits.contains(&Trait::Blocks),
        pure: row.traits.contains(&Trait::Pure),
        query: row.traits.contains(&Trait::Pure) || row.traits.contains(&Trait::Query),
        signature: Signature { takes: &row.takes, gives: row.gives, range: row.range },
        variants: Vec::new(),
        named_parameters: named_parameters(&row.takes),
    };
    let mut table: FxHashMap<_, _> = DATA.functions.iter().map(|row| (row.name, builtin(row))).collect();
    for row in &DATA.variants {
        let signature = Signature { takes: &row.takes, gives: row.gives, range: row.range };
        let function = table.get_mut(row.name).expect("a variant names a function");
        function.named_parameters |= named_parameters(&row.takes);
        function.variants.push(SignatureVariant { when: &row.when, signature });
    }
    table
});

fn named_parameters(kinds: &[ValueKind]) -> u32 {
    kinds.iter().rev().fold(0, |bits, kind| bits << 1 | u32::from(kind.has_named_constants()))
}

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

    /// The kind that the parameter has whatever the other arguments are.
    #[inline]
    pub fn parameter_kind(&self, position: usize) -> ValueKind {
        self.signature.parameter_kind(position)
    }

    /// The usual kind of the result. [`Builtin::signature`] knows the exceptions.
    #[inline]
    pub fn result_kind(&self) -> ValueKind {
        self.signature.result_kind()
    }

    /// The signature of one call, in which `constant` gives the argument at a position if that is known. It says more
    /// than [`Builtin::parameter_kind`] of functions such as `metarule`, whose first argument picks what they do.
    #[inline]
    pub fn signature<'a>(&self, constant: impl Fn(usize) -> Option<SelectingArgument<'a>>) -> &Signature {
        if self.variants.is_empty() {
            return &self.signature;
        }
        let known: [_; SELECTING_ARGUMENTS] = std::array::from_fn(|at| (at < self.arity()).then(|| constant(at))?);
        let applies = |variant: &&SignatureVariant| {
            variant.when.iter().zip(&known).all(|(wanted, known)| wanted.is_none() || wanted == known)
        };
        self.variants.iter().find(applies).map_or(&self.signature, |variant| &variant.signature)
    }

    #[inline]
    pub fn may_take_named_constant(&self, position: usize) -> bool {
        position < 32 && self.named_parameters >> position & 1 != 0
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_base_function_states_a_kind_for_each_parameter() {
        for row in DATA.functions.iter().filter(|row| row.parameters != "*") {
            let function = named(row.name);
            if function.opcode < FIRST_SFALL_OPCODE || !row.takes.is_empty() {
                assert_eq!(row.takes.len(), function.arity(), "{}", row.name);
            }
            for (position, kind) in row.takes.iter().enumerate() {
                assert_eq!(*kind == ValueKind::Procedure, function.takes_procedure(position), "{}", row.name);
            }
            assert!(function.gives_value || row.gives == ValueKind::Any && row.range.is_none(), "{}", row.name);
        }
        for row in &DATA.variants {
            assert_eq!(row.takes.len(), named(row.name).arity(), "{}", row.name);
            assert!(row.when.len() <= SELECTING_ARGUMENTS, "{}", row.name);
        }
    }

    #[test]
    fn a_constant_argument_picks_the_signature() {
        let second = |name, first| named(name).signature(|at| (at == 0).then_some(first)).parameter_kind(1);
        assert_eq!(second("mark_area_known", SelectingArgument::Number(0)), ValueKind::Area);
        assert_eq!(second("mark_area_known", SelectingArgument::Number(1)), ValueKind::Map);
        assert_eq!(second("mark_area_known", SelectingArgument::Number(7)), ValueKind::Integer);
        assert_eq!(second("sfall_func1", SelectingArgument::Name("item_weight")), ValueKind::Object);
        assert_eq!(named("get_month").signature(|_| None).result_range(), Some(1..=12));
    }
}
