//! The C preprocessor. It reads shared [`Unit`]s and hands tokens straight to the parser.

mod arguments;
mod asked;
mod condition;
mod definition;
mod directives;
mod expand;
mod input;
mod origins;
mod predefined;
mod print;
mod relevance;
mod spelling;
mod substitute;
mod table;
mod tolerance;
mod unit;

pub use definition::{Macro, parameter_of};
pub use origins::Origins;
pub use print::print;
pub use relevance::relevant_bytes;
pub use table::MacroId;
pub use unit::{Unit, UnitItem};

use super::lex::{END_OF_FILE, Pos, Token};
use super::recycled::{Recycled, recycled};
use super::{CompileOptions, limits};
use arguments::MacroArgument;
use asked::AskedNames;
use bumpalo::Bump;
use input::TokenRun;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::sync::Arc;
use table::{MacroEntry, MacroTable};
use vaultbake_diagnostics::{Code, Diagnostic};

/// The name of the source that holds the options' definitions.
pub const DEFINES_SOURCE: &str = "<defines>";

#[derive(Clone)]
pub struct SourceFile {
    pub name: Arc<str>,
    pub unit: Arc<Unit>,
}

pub trait Headers {
    /// Finds the file that `includer` means by `path`, which is spelled as the author typed it.
    fn find(&mut self, includer: &str, path: &str) -> Result<Option<SourceFile>, Diagnostic>;
}

pub struct Preprocessed {
    /// The last token is always `EndOfFile`, so the parser need not test for the end.
    pub tokens: Recycled<Vec<Token>>,
    pub origins: Origins,
    pub asked: AskedNames,
    /// The macros that are defined at the end of the script, from which the parser suggests names.
    pub macros: MacroTable,
    pub short_circuit: bool,
    /// If this is false, no token is a `MixedNumber`, which spares the search for one.
    may_have_mixed_numbers: bool,
    /// This is false if the preprocessor had to stop early, and then the tokens are not worth parsing.
    pub complete: bool,
    /// Each branch of an `#if` that was not taken, as the index of a source and that of one of its items.
    pub skipped: Vec<(usize, usize)>,
}

impl Preprocessed {
    pub fn split_mixed_numbers(&mut self) {
        if self.may_have_mixed_numbers {
            crate::lex::split_mixed_numbers(&mut self.tokens);
        }
    }
}

#[derive(Clone, Copy)]
pub enum Task<'a> {
    Compile,
    /// Reads all that can be read of a script that is still being typed.
    Recover,
    /// Expands only these tokens of a unit, with the macros that are in force where they stand.
    Expand(&'a Unit, &'a [Token]),
}

/// Nothing sensible can follow; the diagnostic has been reported.
struct Stopped;

/// How far the reading of one file has come.
#[derive(Clone, Copy, Default, PartialEq)]
struct FileCursor {
    source: usize,
    frame: u32,
    next_item: usize,
}

struct Preprocessor<'a, 'h> {
    /// The arena holds arguments and expansions until the script is done.
    arena: &'a Bump,
    held_units: &'a typed_arena::Arena<Arc<Unit>>,
    headers: &'h mut dyn Headers,
    diagnostics: &'h mut Vec<Diagnostic>,
    options: &'h CompileOptions,
    output: Recycled<Vec<Token>>,
    origins: Origins,
    /// The unit of each of `origins.sources`, at the same index.
    units: Vec<&'a Unit>,
    asked: AskedNames,
    table: MacroTable,
    reading: FileCursor,
    includers: Vec<FileCursor>,
    run: TokenRun<'a>,
    outer_runs: Vec<TokenRun<'a>>,
    /// How many of `outer_runs` lie outside the argument that is being expanded.
    floor: usize,
    /// The arguments of all the open calls, with those of the innermost last.
    arguments: Vec<MacroArgument<'a>>,
    included_once: BTreeSet<usize>,
    pushed_macros: FxHashMap<u32, Vec<MacroEntry>>,
    short_circuit: bool,
    counter: u32,
    nesting: usize,
    tokens_spent: usize,
    bytes_pasted: usize,
    pasted_mixed_number: bool,
    is_tolerant: bool,
    skipped: Vec<(usize, usize)>,
}

pub fn preprocess(
    script: SourceFile,
    headers: &mut dyn Headers,
    options: &CompileOptions,
    task: Task,
    diagnostics: &mut Vec<Diagnostic>,
) -> Preprocessed {
    let (arena, held_units) = (recycled!(Bump), typed_arena::Arena::new());
    let mut preprocessor = Preprocessor {
        arena: &arena,
        held_units: &held_units,
        headers,
        diagnostics,
        options,
        output: recycled!(Vec<Token>),
        origins: Origins::default(),
        units: Vec::with_capacity(32),
        asked: AskedNames::default(),
        table: MacroTable::new(),
        reading: FileCursor::default(),
        includers: Vec::new(),
        run: TokenRun::default(),
        outer_runs: Vec::with_capacity(16),
        floor: 0,
        arguments: Vec::with_capacity(16),
        included_once: BTreeSet::new(),
        pushed_macros: FxHashMap::default(),
        short_circuit: options.short_circuit,
        counter: 0,
        nesting: 0,
        tokens_spent: 0,
        bytes_pasted: 0,
        pasted_mixed_number: false,
        is_tolerant: !matches!(task, Task::Compile),
        skipped: Vec::new(),
    };
    let end = Pos { frame: 0, offset: script.unit.tokens.last().map_or(0, |last| last.offset) };
    let complete = preprocessor.read(script, task).is_ok();
    let may_have_mixed_numbers =
        preprocessor.pasted_mixed_number || preprocessor.units.iter().any(|unit| unit.has_mixed_numbers);
    let Preprocessor { output: mut tokens, origins, asked, table: macros, short_circuit, skipped, .. } = preprocessor;
    tokens.push(Token::new(&END_OF_FILE, end));
    Preprocessed { tokens, origins, asked, macros, short_circuit, may_have_mixed_numbers, complete, skipped }
}

impl<'a> Preprocessor<'a, '_> {
    fn read(&mut self, script: SourceFile, task: Task) -> Result<(), Stopped> {
        self.open(script)?;
        self.includers.push(self.reading);
        // The predefined macros are no part of the script, so they do not count towards its limit.
        let spent = std::mem::take(&mut self.tokens_spent);
        self.open(predefined::source(&self.options.defines))?;
        self.tokens_spent = spent;
        match task {
            Task::Expand(unit, tokens) => self.expand_only(unit, tokens)?,
            Task::Compile | Task::Recover => self.expand_all()?,
        }
        self.check_text_size()
    }

    fn check_text_size(&mut self) -> Result<(), Stopped> {
        let longest = self.units.iter().map(|unit| unit.longest_token).fold(self.bytes_pasted * 2, usize::max);
        // Hardly any script could pass the limit even if all its tokens were of the longest kind.
        if self.output.len().saturating_mul(longest) <= limits::TEXT_BYTES {
            return Ok(());
        }
        let mut size = 0;
        let excess = self.output.iter().find(|token| {
            size += token.text().len();
            size > limits::TEXT_BYTES
        });
        let Some(pos) = excess.map(|token| token.pos()) else { return Ok(()) };
        Err(self.stop(
            Code::Limit,
            pos,
            format!("expanding this script passes the limit of {} bytes", limits::TEXT_BYTES),
        ))
    }

    fn report(&mut self, code: Code, pos: Pos, message: impl Into<String>) -> Result<(), Stopped> {
        self.diagnostics.push(self.origins.diagnostic(code, pos, message));
        // Warnings count too here, or a runaway macro could make millions.
        if self.diagnostics.len() > limits::ERRORS * 100 { Err(Stopped) } else { Ok(()) }
    }

    fn stop(&mut self, code: Code, pos: Pos, message: impl Into<String>) -> Stopped {
        self.diagnostics.push(self.origins.diagnostic(code, pos, message));
        Stopped
    }

    #[inline(always)]
    fn spend(&mut self, tokens: usize, pos: Pos) -> Result<(), Stopped> {
        self.tokens_spent += tokens;
        if self.tokens_spent > limits::TOKENS { Err(self.too_many_tokens(pos)) } else { Ok(()) }
    }

    #[cold]
    fn too_many_tokens(&mut self, pos: Pos) -> Stopped {
        self.stop(Code::Limit, pos, format!("expanding this script passes the limit of {} tokens", limits::TOKENS))
    }

    fn nest(&mut self, pos: Pos) -> Result<(), Stopped> {
        self.nesting += 1;
        if self.nesting > limits::NESTING { Err(self.too_deep(pos)) } else { Ok(()) }
    }

    #[cold]
    fn too_deep(&mut self, pos: Pos) -> Stopped {
        self.stop(Code::Limit, pos, format!("this nests deeper than the limit of {}", limits::NESTING))
    }

    /// Looks a name up for a directive, and notes that the script depends on the answer.
    fn ask(&mut self, name: Token, pos: Pos) -> MacroEntry {
        self.asked.tested.push((name.symbol, pos));
        self.asked.note(name.symbol);
        self.table.get(name.symbol)
    }

    #[inline(always)]
    fn macro_and_body(&self, definition: MacroId) -> (&'a Macro, &'a [Token]) {
        let unit = self.units[definition.source as usize];
        let found = &unit.macros[definition.index as usize];
        (found, &unit.tokens[found.body()])
    }
}
