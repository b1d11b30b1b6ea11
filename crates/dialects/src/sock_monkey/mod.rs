//! Sock Monkey: the scripts of Arcanum, as `.scr` files and as text.

mod check;
mod clause;
pub mod json;
pub mod lists;
mod opcodes;
mod operand;
mod parse;
mod print;
mod tokens;

pub use check::check;
pub use print::print;

use super::Form;
use super::report::{locate, malformed};
use super::text::decode_script;
use opcodes::{ACTIONS, CONDITIONS, Table};
use std::collections::BTreeSet;
use vaultbake_diagnostics::{Diagnostic, Location};
use vaultbake_keys::{file_name, file_stem, normalize, parent};
use vaultbake_schemas::dialects::scr::{Clause, Line, Scr};

const HEADER_BYTES: usize = 64;
const LINE_BYTES: usize = 132;

/// A script as far as it could be understood. It is whole only if there are no diagnostics.
pub struct ParsedSockMonkey {
    pub script: Scr,
    pub diagnostics: Vec<Diagnostic>,
    /// The text form, and where each line starts in it.
    text: Option<(String, Vec<usize>)>,
}

pub fn read(name: &str, form: Form, bytes: &[u8]) -> Result<ParsedSockMonkey, Diagnostic> {
    if form == Form::Sock {
        return Ok(parse::parse(name, &decode_script(name, bytes)?));
    }
    match Scr::from_bytes(bytes) {
        Ok(script) => Ok(ParsedSockMonkey { script, diagnostics: Vec::new(), text: None }),
        Err(_) if !bytes.is_empty() && !bytes.contains(&0) && str::from_utf8(bytes).is_ok() => {
            Err(malformed(name, "this is text, but a .scr file is binary; give the text form the extension .sock"))
        }
        Err(error) => Err(Diagnostic::malformed(name, &error)),
    }
}

impl ParsedSockMonkey {
    fn place(&self, name: &str, line: usize) -> Location {
        match &self.text {
            Some((text, starts)) => locate(name, text.as_bytes(), starts[line]),
            None => Location::offset(name, (HEADER_BYTES + line * LINE_BYTES) as u64),
        }
    }
}

/// The digits that a file's name starts with; 0 means that no other script can name it.
fn script_number(key: &str) -> i32 {
    let digits = file_name(key).split(|c: char| !c.is_ascii_digit()).next();
    digits.and_then(|digits| digits.parse().ok()).unwrap_or(0)
}

/// Where a script's messages are: `scr/00001door.scr` has `dlg/00001door.dlg`.
pub fn dialogue_key(key: &str) -> String {
    normalize(parent(parent(key)), &format!("dlg/{}.dlg", file_stem(key)))
}

fn clauses(line: &Line) -> [(&Clause, &'static Table); 3] {
    [(&line.condition, &CONDITIONS), (&line.then, &ACTIONS), (&line.otherwise, &ACTIONS)]
}

/// Returns a script that behaves the same, with every byte that has no effect made zero.
pub fn without_residue(script: &Scr) -> Scr {
    let clean = |line: &Line| {
        let [condition, then, otherwise] = clauses(line).map(|(clause, table)| clause::without_residue(clause, table));
        Line { condition, then, otherwise: if condition.opcode == 0 { Clause::default() } else { otherwise } }
    };
    let mut description = script.description;
    description.iter_mut().skip_while(|byte| **byte != 0).for_each(|byte| *byte = 0);
    Scr {
        description,
        capacity: script.lines.len() as i32,
        pad: 0,
        lines: script.lines.iter().map(clean).collect(),
        tail: Vec::new(),
        ..*script
    }
}

/// The questions and orders that a script has for the game.
pub fn needs(parsed: &ParsedSockMonkey) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (clause, table) in without_residue(&parsed.script).lines.iter().flat_map(clauses) {
        let Some(op) = table.by_code(clause.opcode) else { continue };
        names.extend((!op.is_built_in()).then_some(op.name));
        names.extend((op.name == "dialog").then_some("is_player"));
        for operand in clause::operands(clause, op.live_signature()) {
            names.extend(operand.needs());
        }
    }
    names.into_iter().map(str::to_owned).collect()
}
