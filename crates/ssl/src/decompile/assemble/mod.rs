//! Turns a listing into an `.int` file.

mod line;

use super::file::TABLE_END;
use super::listing::{before_nul, padded};
use super::{CompiledScript, opcodes as op};
use line::{ListingProblem, number, unquote};
use rustc_hash::FxHashMap;
use vaultbake_diagnostics::{Code, Diagnostic, Location, did_you_mean};

/// A listing's first line.
pub const FORMAT: &str = ".format 1";
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Each word that takes operands, and what these are.
const FORMS: [(&str, &str); 16] = [
    ("push", "a number or a symbol"),
    ("push_float", "a number"),
    ("push_string", "a text or its offset"),
    ("push_name", "a text or its offset"),
    (".format", "a version"),
    (".define", "a symbol and a number"),
    (".opcode", "an opcode, and perhaps its operand"),
    (".word", "a number or a symbol"),
    (".bytes", "a text"),
    (".procedures", "no operand"),
    (".procedure", "a symbol, a name, flags, a delay, two addresses and a number of parameters"),
    (".names", "no operand"),
    (".strings", "no operand"),
    (".text", "a text"),
    (".row", "a text"),
    (".end", "at most a number"),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Space {
    Symbols,
    Names,
    Strings,
}

#[derive(Default)]
struct Assembler<'a> {
    mnemonics: FxHashMap<&'static str, u16>,
    bytes: Vec<u8>,
    values: FxHashMap<(Space, Vec<u8>), u32>,
    /// The places of words that are filled in at the end, and what stands for each.
    pending: Vec<(usize, Space, &'a str)>,
    /// The place of the count of procedures, and that count so far.
    procedures: Option<(usize, u32)>,
    /// The place of the open table's size, and the word that opened it.
    table: Option<(usize, Space, &'a str)>,
}

fn starts_as_listing(text: &str) -> bool {
    let first = text.split(LINE_ENDS).map(str::trim).find(|line| !line.is_empty() && !line.starts_with(';'));
    first.and_then(|line| line.get(..7)).is_some_and(|word| word.eq_ignore_ascii_case(".format"))
}

pub fn is_listing(bytes: &[u8]) -> bool {
    starts_as_listing(&encoding_rs::UTF_8.decode(bytes).0)
}

pub fn assemble(name: &str, listing: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    let (text, ..) = encoding_rs::UTF_8.decode(listing);
    let assembler = Assembler { mnemonics: op::mnemonics().collect(), ..Assembler::default() };
    let bytes = assembler.run(&text).map_err(|(part, problem)| {
        let offset = part.as_ptr().addr() - text.as_ptr().addr();
        Diagnostic::new(Code::Syntax, problem).at(Location::in_text(name, &text, offset))
    })?;
    // The engine finds the tables by their sizes, from a fixed offset on.
    CompiledScript::read(name, bytes).map(|script| script.file.bytes).map_err(|error| {
        if error.code == Code::Limit {
            return error;
        }
        let message =
            format!("the engine could not load this: {}; is the start-up code still 42 bytes?", error.message);
        Diagnostic::new(Code::Malformed, message).at(Location::file(name))
    })
}

impl<'a> Assembler<'a> {
    fn run(mut self, text: &'a str) -> Result<Vec<u8>, ListingProblem<'a>> {
        if !starts_as_listing(text) {
            return Err((text, format!("a listing starts with `{FORMAT}`")));
        }
        for line in text.split(LINE_ENDS) {
            let (label, words) = line::split(line)?;
            label.map_or(Ok(()), |label| self.define(label, self.bytes.len() as u32))?;
            words.split_first().map_or(Ok(()), |(word, operands)| self.statement(word, operands))?;
        }
        if let Some((.., opener)) = self.table {
            return Err((opener, "this table has no `.end`".into()));
        }
        for (place, space, word) in std::mem::take(&mut self.pending) {
            let (key, problem) = match space {
                Space::Symbols => (word.to_ascii_lowercase().into_bytes(), "no label or `.define` has this name"),
                Space::Names => (unquote(word)?, "this text needs a `.text` line under `.names`"),
                Space::Strings => (unquote(word)?, "this text needs a `.text` line under `.strings`"),
            };
            let value = *self.values.get(&(space, key)).ok_or((word, problem.into()))?;
            self.fill(place, value);
        }
        Ok(self.bytes)
    }

    fn define(&mut self, symbol: &'a str, value: u32) -> Result<(), ListingProblem<'a>> {
        match self.values.insert((Space::Symbols, symbol.to_ascii_lowercase().into_bytes()), value) {
            Some(_) => Err((symbol, format!("`{symbol}` is already defined"))),
            None => Ok(()),
        }
    }

    fn fill(&mut self, place: usize, value: u32) {
        self.bytes[place..place + 4].copy_from_slice(&value.to_be_bytes());
    }

    fn word(&mut self, value: u32) -> usize {
        self.bytes.extend(value.to_be_bytes());
        self.bytes.len() - 4
    }

    /// Reads an operand, which is a number or something that stands for one in `space`.
    fn operand(&mut self, word: &'a str, space: Space) -> Result<(), ListingProblem<'a>> {
        if word.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
            self.word(number(word)?);
        } else {
            let place = self.word(0);
            self.pending.push((place, space, word));
        }
        Ok(())
    }

    fn push(&mut self, opcode: u16, operand: &'a str, space: Space) -> Result<(), ListingProblem<'a>> {
        self.bytes.extend(opcode.to_be_bytes());
        self.operand(operand, space)
    }

    fn statement(&mut self, word: &'a str, operands: &[&'a str]) -> Result<(), ListingProblem<'a>> {
        let lower_case = word.to_ascii_lowercase();
        match (lower_case.as_str(), operands) {
            ("push", [value]) => self.push(op::PUSH_INT, value, Space::Symbols)?,
            ("push_string", [text]) => self.push(op::PUSH_STRING, text, Space::Strings)?,
            ("push_name", [text]) => self.push(op::PUSH_STRING, text, Space::Names)?,
            ("push_float", [value]) => {
                let float: f32 = value.parse().map_err(|_| (*value, format!("`{value}` is not a number")))?;
                self.bytes.extend(op::PUSH_FLOAT.to_be_bytes());
                self.word(float.to_bits());
            }
            (".format", ["1"]) => {}
            (".format", [version]) => return Err((version, format!("this release reads only `{FORMAT}`"))),
            (".define", [symbol, value]) => self.define(symbol, number(value)?)?,
            (".opcode", [opcode, operand @ ..]) if operand.len() < 2 => {
                let value = u16::try_from(number(opcode)?).map_err(|_| (*opcode, "an opcode has 16 bits".into()))?;
                self.bytes.extend(value.to_be_bytes());
                operand.iter().try_for_each(|operand| self.operand(operand, Space::Symbols))?;
            }
            (".word", [value]) => self.operand(value, Space::Symbols)?,
            (".bytes", [text]) => self.bytes.extend(unquote(text)?),
            (".procedures", []) => self.procedures = Some((self.word(0), 0)),
            (".procedure", [symbol, name, fields @ ..]) if fields.len() == 5 => {
                let (place, count) = self.procedures.ok_or((word, "this needs `.procedures` before it".into()))?;
                self.define(symbol, count)?;
                self.fill(place, count + 1);
                self.procedures = Some((place, count + 1));
                self.operand(name, Space::Names)?;
                fields.iter().try_for_each(|field| self.operand(field, Space::Symbols))?;
            }
            (".names" | ".strings", []) if self.table.is_some() => {
                return Err((word, "the table before this one has no `.end`".into()));
            }
            (".names", []) => self.table = Some((self.word(0), Space::Names, word)),
            (".strings", []) => self.table = Some((self.word(0), Space::Strings, word)),
            (".text", [text]) => self.row(word, padded(&unquote(text)?))?,
            (".row", [text]) => self.row(word, unquote(text)?)?,
            (".end", [] | [_]) => {
                let (place, ..) = self.table.take().ok_or((word, "no table is open".into()))?;
                self.fill(place, (self.bytes.len() - place - 4) as u32);
                self.word(operands.first().map_or(Ok(TABLE_END), |value| number(value))?);
            }
            (name, _) => match (self.mnemonics.get(name), FORMS.iter().find(|(form, _)| *form == name)) {
                (Some(opcode), _) if operands.is_empty() => self.bytes.extend(opcode.to_be_bytes()),
                (Some(_), _) => return Err((word, format!("`{name}` takes no operand; `push` its values before it"))),
                (_, Some((_, wanted))) => return Err((word, format!("`{name}` takes {wanted}"))),
                _ => {
                    let known = self.mnemonics.keys().copied().chain(FORMS.map(|(form, _)| form));
                    return Err((word, format!("unknown instruction `{word}`{}", did_you_mean(name, known))));
                }
            },
        }
        Ok(())
    }

    fn row(&mut self, word: &'a str, row: Vec<u8>) -> Result<(), ListingProblem<'a>> {
        let (start, space, _) = self.table.ok_or((word, "this belongs under `.names` or `.strings`".into()))?;
        let length = u16::try_from(row.len()).map_err(|_| (word, "a text must be shorter than 64 KB".into()))?;
        self.bytes.extend(length.to_be_bytes());
        self.values.entry((space, before_nul(&row).to_vec())).or_insert((self.bytes.len() - start) as u32);
        self.bytes.extend(row);
        Ok(())
    }
}
