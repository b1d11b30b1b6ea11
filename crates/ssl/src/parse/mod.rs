//! Tokens to a checked tree. In SSL what a name means decides how the rest parses, so names are
//! resolved on the way. After an error, parsing resumes at the next statement.

mod arrays;
mod calls;
mod constants;
mod control;
mod declarations;
mod expressions;
mod inlining;
mod names;
mod outline;
mod procedures;
mod slips;
mod statements;

pub use outline::{DeclaredAs, Outline, constant, parse_for_editor};

use super::ast::{Arena, Declared, Expr, ScriptTree, SslVariable, Stmt};
use super::lex::{Pos, Token, TokenKind};
use super::preprocess::Preprocessed;
use super::{CompileOptions, limits};
use rustc_hash::FxHashMap;
use vaultbake_diagnostics::{Code, Diagnostic};

/// The construct in hand cannot be parsed; the error has been reported.
struct Failed;
type ParseResult<T> = Result<T, Failed>;

struct SslParser<'a, 't> {
    arena: &'t Arena,
    input: &'a Preprocessed,
    tokens: &'a [Token],
    position: usize,
    /// The kind of the token at `position`.
    kind: TokenKind,
    backward_compatible: bool,
    /// Whether the bytecode will have `inline` procedures expanded.
    inlines: bool,
    /// Only facts and the linter need the places of calls, and the names of their arguments.
    is_for_facts: bool,
    diagnostics: &'a mut Vec<Diagnostic>,
    errors: usize,
    last_syntax_error: Option<usize>,
    program: ScriptTree<'t>,
    /// This and `local_names` are keyed by a name's folded slot, because SSL ignores letter case.
    declared: FxHashMap<u32, Declared>,
    string_ids: FxHashMap<&'t [u8], u32>,
    /// The operands of the calls that are being read, with those of the innermost last.
    operands: Vec<Expr<'t>>,
    spare_bodies: Vec<Vec<Stmt<'t>>>,
    spare_bytes: Vec<u8>,
    locals: Vec<SslVariable>,
    local_names: FxHashMap<u32, u32>,
    /// The procedure being parsed.
    current: Option<u32>,
    loops: usize,
    /// How many statements are open.
    nesting: usize,
    /// How many expressions are open. All but the first are in brackets or after a sign.
    open_expressions: usize,
    operators: usize,
    statements: usize,
    inlined: usize,
    inlining_steps: usize,
    /// How many bytes the copies of default values and of the subjects of `switch` add to the script.
    repeated_bytes: usize,
    /// A limit was passed, so nothing more is reported.
    has_given_up: bool,
    /// How many array literals are open.
    literals: usize,
    /// In an engine function's argument that takes a procedure, a bare name does not call it.
    wants_procedure: bool,
    /// `x++` is read as `x += 1`, with the 1 still to come.
    implied_one: bool,
    /// Only an editor wants this.
    outline: Option<Outline>,
    /// No number of errors ends the parsing, and none is reported.
    is_tolerant: bool,
}

pub fn parse<'t>(
    input: &Preprocessed,
    options: &CompileOptions,
    is_for_facts: bool,
    arena: &'t Arena,
    diagnostics: &mut Vec<Diagnostic>,
) -> ScriptTree<'t> {
    let mut parser = new_parser(input, options, is_for_facts, arena, diagnostics);
    parser.declarations();
    parser.program
}

fn new_parser<'a, 't>(
    input: &'a Preprocessed,
    options: &CompileOptions,
    is_for_facts: bool,
    arena: &'t Arena,
    diagnostics: &'a mut Vec<Diagnostic>,
) -> SslParser<'a, 't> {
    let mut parser = SslParser {
        arena,
        operands: Vec::new(),
        spare_bodies: Vec::new(),
        spare_bytes: Vec::new(),
        input,
        tokens: &input.tokens,
        position: 0,
        kind: TokenKind::EndOfFile,
        backward_compatible: options.backward_compatible,
        inlines: options.optimize > 0,
        is_for_facts,
        diagnostics,
        errors: 0,
        last_syntax_error: None,
        program: ScriptTree {
            arena,
            procedures: Vec::with_capacity(128),
            globals: Vec::new(),
            externals: Vec::new(),
            declarations: Vec::with_capacity(200),
            strings: Vec::with_capacity(200),
            short_circuit: input.short_circuit,
            call_places: Vec::with_capacity(if is_for_facts { 1024 } else { 0 }),
        },
        declared: FxHashMap::with_capacity_and_hasher(200, Default::default()),
        string_ids: FxHashMap::with_capacity_and_hasher(200, Default::default()),
        locals: Vec::new(),
        local_names: FxHashMap::default(),
        current: None,
        loops: 0,
        nesting: 0,
        open_expressions: 0,
        operators: 0,
        statements: 0,
        inlined: 0,
        inlining_steps: 0,
        repeated_bytes: 0,
        has_given_up: false,
        literals: 0,
        wants_procedure: false,
        implied_one: false,
        outline: None,
        is_tolerant: false,
    };
    parser.move_to(0);
    parser
}

impl SslParser<'_, '_> {
    fn move_to(&mut self, position: usize) {
        self.position = position.min(self.tokens.len() - 1);
        self.kind = self.token().symbol.meaning.kind_with(self.backward_compatible);
    }

    /// Moves on by one token, except at the end.
    #[inline(always)]
    fn step(&mut self) {
        if let Some(next) = self.tokens.get(self.position + 1) {
            (self.position, self.kind) = (self.position + 1, next.symbol.meaning.kind_with(self.backward_compatible));
        }
    }

    #[inline]
    fn token(&self) -> Token {
        self.tokens[self.position]
    }

    fn pos(&self) -> Pos {
        self.token().pos()
    }

    fn next_kind(&self) -> TokenKind {
        self.tokens.get(self.position + 1).map_or(TokenKind::EndOfFile, |token| token.kind())
    }

    #[inline(always)]
    fn advance(&mut self) -> Token {
        let token = self.token();
        self.step();
        token
    }

    #[inline(always)]
    fn take(&mut self, kind: TokenKind) -> bool {
        let found = self.kind == kind;
        if found {
            self.step();
        }
        found
    }

    #[inline(always)]
    fn expect(&mut self, kind: TokenKind) -> ParseResult<()> {
        if self.take(kind) { Ok(()) } else { Err(self.expected_token(kind)) }
    }

    #[cold]
    fn expected_token(&mut self, kind: TokenKind) -> Failed {
        self.expected(&format!("`{}`", kind.spelling()))
    }

    fn name(&mut self) -> ParseResult<Token> {
        match self.kind {
            TokenKind::Name => Ok(self.advance()),
            _ if self.token().is_identifier() => {
                let what = if self.kind == TokenKind::Builtin { "an engine function" } else { "a reserved word" };
                Err(self.syntax_error(
                    self.pos(),
                    format!("expected a name, but `{}` is {what}", self.token().symbol.spelling()),
                ))
            }
            _ => Err(self.expected("a name")),
        }
    }

    #[cold]
    fn expected(&mut self, what: &str) -> Failed {
        let found = match (self.kind, self.token().text()) {
            (TokenKind::EndOfFile, _) => "the end of the file".to_owned(),
            (_, b"\"" | b"'") => "a quote that is not closed on its line".to_owned(),
            (_, b"&&") => "`&&`; SSL writes `and`".to_owned(),
            (_, b"||") => "`||`; SSL writes `or`".to_owned(),
            (_, b"!") => "`!`; SSL writes `not`".to_owned(),
            (_, b"=") => "`=`, which assigns; `==` compares".to_owned(),
            (_, b"\xA0") => "a no-break space".to_owned(),
            _ if let Some(unseen) = vaultbake_diagnostics::unseen_character(&self.token().symbol.spelling()) => unseen,
            _ => format!("`{}`", self.token().symbol.spelling()),
        };
        self.syntax_error(self.pos(), format!("expected {what}, found {found}"))
    }

    /// Reports a syntax error, unless the parser has not moved since the last one, which would be the same mistake.
    fn syntax_error(&mut self, pos: Pos, message: String) -> Failed {
        if self.last_syntax_error.replace(self.position) != Some(self.position) {
            self.report(Code::Syntax, pos, message);
        }
        Failed
    }

    #[cold]
    fn report(&mut self, code: Code, pos: Pos, message: impl Into<String>) {
        if !self.has_given_up && self.errors < limits::ERRORS && self.diagnostics.len() < limits::ERRORS * 100 {
            self.add(self.input.origins.diagnostic(code, pos, message));
        } else if code.severity() == vaultbake_diagnostics::Severity::Error {
            self.too_many_errors(pos);
        }
    }

    fn add(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.is_error());
        if self.errors > limits::ERRORS {
            self.too_many_errors(self.pos());
        } else if !self.has_given_up && (diagnostic.is_error() || self.diagnostics.len() < limits::ERRORS * 100) {
            self.diagnostics.push(diagnostic);
        }
    }

    fn differs(&mut self, pos: Pos, message: &'static str) {
        if let Some(current) = self.current {
            self.program.procedures[current as usize].differences.push((pos, message));
        }
    }

    fn too_many_errors(&mut self, pos: Pos) {
        if !self.is_tolerant {
            self.give_up(pos, format!("too many errors; the limit is {} in one script", limits::ERRORS));
        }
    }

    /// Counts text that the author wrote once, but that the emitters will write again at `pos`.
    fn repeat(&mut self, bytes: usize, pos: Pos) -> ParseResult<()> {
        self.repeated_bytes += bytes;
        if self.repeated_bytes <= limits::TEXT_BYTES {
            return Ok(());
        }
        let limit = limits::TEXT_BYTES;
        Err(self
            .give_up(pos, format!("the default values and names that are repeated pass the limit of {limit} bytes")))
    }

    /// Reports a limit, and skips the rest of the script in silence.
    #[cold]
    fn give_up(&mut self, pos: Pos, message: String) -> Failed {
        if !std::mem::replace(&mut self.has_given_up, true) {
            self.diagnostics.push(self.input.origins.diagnostic(Code::Limit, pos, message));
        }
        self.errors += 1;
        self.move_to(usize::MAX);
        Failed
    }

    /// The limit is on the statements around the one that begins here.
    #[inline(always)]
    fn open_statement(&mut self) -> ParseResult<()> {
        self.nesting += 1;
        if self.nesting > limits::NESTING + 1 { Err(self.too_deep()) } else { self.count_statements(1) }
    }

    #[inline(always)]
    fn count_statements(&mut self, count: usize) -> ParseResult<()> {
        self.statements += count;
        if self.statements > limits::STATEMENTS { Err(self.too_many_statements()) } else { Ok(()) }
    }

    #[cold]
    fn too_many_statements(&mut self) -> Failed {
        self.give_up(self.pos(), format!("this script passes the limit of {} statements", limits::STATEMENTS))
    }

    /// The limit is on the brackets and signs around the expression that begins here.
    #[inline(always)]
    fn open_expression(&mut self) -> ParseResult<()> {
        self.open_expressions += 1;
        if self.open_expressions > limits::NESTING + 1 { Err(self.too_deep()) } else { Ok(()) }
    }

    #[cold]
    fn too_deep(&mut self) -> Failed {
        self.give_up(self.pos(), format!("this nests deeper than the limit of {}", limits::NESTING))
    }

    fn starts_a_line(&self) -> bool {
        let line = |position: usize| self.input.origins.line_of(self.tokens[position].pos());
        self.position == 0 || line(self.position) != line(self.position - 1)
    }
}
