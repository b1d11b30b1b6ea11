//! The C preprocessor. It reads shared [`Unit`]s and hands tokens straight to the parser.

mod condition;
mod definition;
mod directives;
mod expand;
mod origins;
mod print;
mod relevance;
mod substitute;
mod unit;

pub use origins::Origins;
pub use print::print;
pub use relevance::relevant_bytes;
pub use unit::Unit;

use super::lex::{self, END_OF_FILE, Pos, Symbol, Token};
use super::{Options, limits};
use crate::diagnostic::{Code, Diagnostic};
use definition::Macro;
use std::sync::Arc;
use substitute::Arguments;
use typed_arena::Arena;

/// The name of the source that holds the options' definitions.
pub const DEFINES_SOURCE: &str = "<defines>";

#[derive(Clone)]
pub struct Source {
    pub name: Arc<str>,
    pub unit: Arc<Unit>,
}

pub trait Headers {
    /// The file that `includer` means by `path`, as typed.
    fn find(&mut self, includer: &str, path: &str) -> Result<Option<Source>, Diagnostic>;
}

pub struct Preprocessed {
    /// Ends with `EndOfFile`.
    pub tokens: Vec<Token>,
    pub origins: Origins,
    /// The hash of each name that was, or could have been, a macro.
    pub asked_names: Vec<u32>,
    /// Macros that are defined at the end, for suggestions. Listed only on request.
    pub macros: MacroNames,
    pub short_circuit: bool,
    /// False if it had to stop early; then the tokens are not worth parsing.
    pub complete: bool,
}

/// Nothing sensible can follow; the diagnostic has been reported.
struct Stop;

#[derive(Clone, Copy, Default)]
struct Definition {
    /// An index into the sources, plus 1; 0 when there is no such macro.
    source: u16,
    expanding: bool,
    index: u32,
}

pub struct MacroNames(Vec<Definition>);

impl MacroNames {
    pub fn list<'a>(&'a self, origins: &'a Origins) -> impl Iterator<Item = Symbol> + 'a {
        let defined = self.0.iter().filter(|definition| definition.source != 0);
        defined.map(|definition| {
            origins.sources[usize::from(definition.source) - 1].unit.macros[definition.index as usize].name.symbol
        })
    }
}

/// How far the reading of one file has come.
#[derive(Clone, Copy)]
struct Reading<'a> {
    source: usize,
    frame: u32,
    next_item: usize,
    /// What is left of the current run of text.
    text: &'a [Token],
}

struct Preprocessor<'a, 'h> {
    arena: &'a Arena<Arc<Unit>>,
    headers: &'h mut dyn Headers,
    diagnostics: &'h mut Vec<Diagnostic>,
    options: &'h Options,
    origins: Origins,
    /// Parallel to `origins.sources`.
    units: Vec<&'a Unit>,
    asked_names: Vec<u32>,
    /// A bit for each identifier's slot: whether it is among `asked_names`.
    asked: Vec<u64>,
    /// By macro slot.
    table: Vec<Definition>,
    reading: Reading<'a>,
    includers: Vec<Reading<'a>>,
    /// Tokens to read before any more of the file, the next one last.
    pending: Vec<Token>,
    /// While an argument is being expanded, the length of `pending` at which it ends.
    floor: Option<usize>,
    /// Emptied buffers, which spare each macro call its allocations.
    spare_tokens: Vec<Vec<Token>>,
    spare_arguments: Vec<Arguments>,
    included_once: Vec<usize>,
    pushed_macros: Vec<(u32, Definition)>,
    short_circuit: bool,
    counter: u32,
    nesting: usize,
    tokens_spent: usize,
    bytes_pasted: usize,
}

pub fn preprocess(
    script: Source,
    headers: &mut dyn Headers,
    options: &Options,
    diagnostics: &mut Vec<Diagnostic>,
) -> Preprocessed {
    let arena = Arena::new();
    let mut tokens = Vec::with_capacity(script.unit.tokens.len() * 3 + 4096);
    let mut preprocessor = Preprocessor {
        arena: &arena,
        headers,
        diagnostics,
        options,
        origins: Origins::default(),
        units: Vec::new(),
        asked_names: Vec::with_capacity(1024),
        asked: vec![0; 1024],
        table: vec![Definition::default(); lex::macro_slots()],
        spare_tokens: Vec::new(),
        spare_arguments: Vec::new(),
        reading: Reading { source: 0, frame: 0, next_item: 0, text: &[] },
        includers: Vec::new(),
        pending: Vec::new(),
        floor: None,
        included_once: Vec::new(),
        pushed_macros: Vec::new(),
        short_circuit: options.short_circuit,
        counter: 0,
        nesting: 0,
        tokens_spent: 0,
        bytes_pasted: 0,
    };
    let end = Pos { frame: 0, offset: script.unit.tokens.last().map_or(0, |last| last.offset) };
    let complete = preprocessor.run(script, &mut tokens).is_ok();
    tokens.push(Token::new(&END_OF_FILE, end));
    let Preprocessor { origins, asked_names, table, short_circuit, .. } = preprocessor;
    Preprocessed { tokens, origins, asked_names, macros: MacroNames(table), short_circuit, complete }
}

impl<'a> Preprocessor<'a, '_> {
    fn run(&mut self, script: Source, tokens: &mut Vec<Token>) -> Result<(), Stop> {
        self.open(script)?;
        let mut defines: String =
            expand::DYNAMIC_MACROS.iter().map(|name| format!("#define {name} {name}\n")).collect();
        defines.push_str("#define __STDC__ 1\n");
        defines.extend(self.options.defines.iter().map(|(name, body)| format!("#define {name} {body}\n")));
        self.includers.push(self.reading);
        self.open(Source { name: DEFINES_SOURCE.into(), unit: Arc::new(Unit::new(defines.as_bytes())) })?;
        self.expand_into(tokens)
    }

    fn report(&mut self, code: Code, pos: Pos, message: impl Into<String>) -> Result<(), Stop> {
        self.diagnostics.push(self.origins.diagnostic(code, pos, message));
        // Warnings count too here, or a runaway macro could make millions.
        if self.diagnostics.len() > limits::ERRORS * 100 { Err(Stop) } else { Ok(()) }
    }

    fn stop(&mut self, code: Code, pos: Pos, message: impl Into<String>) -> Stop {
        self.diagnostics.push(self.origins.diagnostic(code, pos, message));
        Stop
    }

    #[inline]
    fn spend(&mut self, tokens: usize, pos: Pos) -> Result<(), Stop> {
        self.tokens_spent += tokens;
        if self.tokens_spent > limits::TOKENS {
            return Err(self.stop(
                Code::Limit,
                pos,
                format!("expanding this script passes the limit of {} tokens", limits::TOKENS),
            ));
        }
        Ok(())
    }

    fn nest(&mut self, pos: Pos) -> Result<(), Stop> {
        self.nesting += 1;
        if self.nesting > limits::NESTING {
            return Err(self.stop(
                Code::Limit,
                pos,
                format!("this nests deeper than the limit of {}", limits::NESTING),
            ));
        }
        Ok(())
    }

    #[inline]
    fn definition(&self, token: Token) -> Option<Definition> {
        self.table.get(token.symbol.macro_slot()).copied().filter(|definition| definition.source != 0)
    }

    /// Like `definition`, and notes that the script depends on the answer.
    #[inline]
    fn ask(&mut self, token: Token) -> Option<Definition> {
        let slot = token.symbol.slot as usize;
        if self.asked.get(slot / 64).is_none_or(|word| word & 1 << (slot % 64) == 0) {
            self.note_asked(token.symbol);
        }
        self.definition(token)
    }

    #[inline(never)]
    fn note_asked(&mut self, symbol: Symbol) {
        let slot = symbol.slot as usize;
        self.asked.resize(self.asked.len().max(slot / 64 + 1), 0);
        self.asked[slot / 64] |= 1 << (slot % 64);
        self.asked_names.push(symbol.hash);
    }

    /// A name beyond the table is not defined, and cannot have been.
    fn set(&mut self, name: Token, definition: Definition) {
        self.table.get_mut(name.symbol.macro_slot()).into_iter().for_each(|known| *known = definition);
    }

    fn recycle(&mut self, mut tokens: Vec<Token>) {
        tokens.clear();
        self.spare_tokens.push(tokens);
    }

    #[inline]
    fn macro_and_body(&self, definition: Definition) -> (&'a Macro, &'a [Token]) {
        let unit = self.units[usize::from(definition.source) - 1];
        let found = &unit.macros[definition.index as usize];
        (found, &unit.tokens[found.body.clone()])
    }
}
