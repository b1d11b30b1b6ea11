//! A file, lexed and cut into directives and text. It does not depend on who includes it, so one
//! unit serves every script, and including it costs little more than a store for each `#define`.

use super::definition::Macro;
use super::relevance::Outline;
use super::table::Group;
use crate::lex::{self, Interner, Lexer, SourceText, SymbolHolder, Token, TokenKind};
use crate::limits;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use vaultbake_diagnostics::{Code, Location};

/// No system has longer paths, and each diagnostic after a `#line` holds a copy of its file's name.
const LONGEST_PATH: usize = 4096;
/// One warning is enough to learn from, so a file gets no more than these.
const CONTINUATIONS_SHOWN: usize = 20;

pub enum UnitItem {
    /// A run of ordinary text. Like the other ranges of tokens, this one is in `Unit::tokens`.
    Text(Range<usize>),
    Defines(Group),
    Undef(Token),
    Include {
        at: Token,
        operand: Range<usize>,
    },
    /// `#if`, `#elif` or `#else`. `next` is the item that ends its branch.
    Branch {
        at: Token,
        test: Test,
        opens: bool,
        next: usize,
    },
    /// This has the offset of its word, or of the end of a file that lacks it.
    EndIf(u32),
    Once,
    ShortCircuit,
    PushMacro(Token),
    PopMacro(Token),
    /// A problem is reported only if it is reached. sslc without `-p` takes an `unknown` directive for a comment.
    Problem {
        at: Token,
        code: Code,
        message: String,
        unknown: bool,
    },
}

pub enum Test {
    Always,
    Defined(Token, bool),
    Expression(Range<usize>),
}

/// From physical line `from` on, lines count from `line`, in `file` if one is given.
struct LineMark {
    from: u32,
    line: u32,
    file: Option<Arc<str>>,
}

pub struct Unit {
    pub text: SourceText,
    pub tokens: Vec<Token>,
    pub items: Vec<UnitItem>,
    pub macros: Vec<Macro>,
    /// The slot of each macro's name. They are kept apart from the macros so that defining reads little memory.
    pub macro_slots: Vec<u32>,
    /// How many lines are directives.
    pub directives: usize,
    pub has_mixed_numbers: bool,
    /// The length in bytes of the longest token.
    pub longest_token: usize,
    /// The place, code and message of what makes the whole file unusable.
    pub fault: Option<(u32, Code, String)>,
    line_marks: Vec<LineMark>,
    pub(super) outline: OnceLock<Outline>,
    _symbols: SymbolHolder,
}

impl Unit {
    pub fn new(file: &[u8]) -> Unit {
        let mut unit = Unit {
            text: SourceText::new(b""),
            tokens: Vec::with_capacity(limits::TOKENS.min(file.len() / 6)),
            items: Vec::new(),
            macros: Vec::new(),
            macro_slots: Vec::new(),
            directives: 0,
            has_mixed_numbers: false,
            longest_token: 0,
            fault: None,
            line_marks: Vec::new(),
            outline: OnceLock::new(),
            _symbols: SymbolHolder::new(),
        };
        let mut text = SourceText::new(file);
        if let Some(offset) = memchr::memchr(0, &text.bytes) {
            let problem = "a NUL byte: this is not a text file, or it is UTF-16; save it as ANSI or UTF-8";
            unit.fault = Some((offset as u32, Code::Syntax, problem.into()));
        } else {
            let mut lines = Vec::new();
            let (open_comment, block_comments) = Interner::with(|interner| {
                let mut lexer = Lexer::new(&text.bytes, interner);
                let mut start = 0;
                while lexer.line(&mut unit.tokens) {
                    lines.extend((start < unit.tokens.len()).then_some(start..unit.tokens.len()));
                    start = unit.tokens.len();
                }
                (lexer.open_comment, lexer.block_comments)
            });
            unit.fault = open_comment.map(|offset| (offset, Code::Syntax, "this comment is never closed".into()));
            if let Some(excess) = unit.tokens.get(limits::TOKENS) {
                let message = format!("this file passes the limit of {} tokens", limits::TOKENS);
                unit.fault = Some((excess.offset, Code::Limit, message));
                lines.clear();
            }
            for token in &unit.tokens {
                unit.has_mixed_numbers |= token.kind() == TokenKind::MixedNumber;
                unit.longest_token = unit.longest_token.max(token.text().len());
            }
            text.spaced_continuations = continuations_outside(&block_comments, &text);
            unit.read_lines(lines, &text);
        }
        Unit { text, ..unit }
    }

    fn read_lines(&mut self, lines: Vec<Range<usize>>, text: &SourceText) {
        let mut open_branches = Vec::new();
        for line in lines {
            let item = match self.tokens[line.clone()] {
                [hash] if hash.kind() == TokenKind::Hash => None,
                [hash, at, ..] if hash.kind() == TokenKind::Hash => self.directive(at, line.start + 2..line.end, text),
                // SSL has an `include` of its own, from before it had a preprocessor.
                [at, path] if at.kind() == TokenKind::Include && path.kind() == TokenKind::String => {
                    Some(UnitItem::Include { at, operand: line.start + 1..line.end })
                }
                _ => Some(UnitItem::Text(line.clone())),
            };
            match (self.items.last_mut(), item) {
                (_, None) => {}
                (Some(UnitItem::Text(run)), Some(UnitItem::Text(more))) if run.end == more.start => run.end = more.end,
                (Some(UnitItem::Defines(group)), Some(UnitItem::Defines(more)))
                    if group.first_slot + group.macros.len() as u32 == more.first_slot =>
                {
                    group.macros.end = more.macros.end;
                }
                (_, Some(item)) => {
                    self.link_branches(&item, self.tokens[line.start], &mut open_branches);
                    self.items.push(item);
                }
            }
        }
        if let Some(UnitItem::Branch { at, .. }) = open_branches.last().map(|&index| &self.items[index]) {
            self.fault.get_or_insert((
                at.offset,
                Code::Syntax,
                format!("this `#{}` has no `#endif`", at.symbol.spelling()),
            ));
        }
        // An editor reads on in spite of a fault, so every branch has to end somewhere.
        while !open_branches.is_empty() {
            let end = UnitItem::EndIf(text.bytes.len() as u32);
            self.link_branches(&end, self.tokens[0], &mut open_branches);
            self.items.push(end);
        }
    }

    fn link_branches(&mut self, item: &UnitItem, hash: Token, open: &mut Vec<usize>) {
        let index = self.items.len();
        if matches!(item, UnitItem::EndIf(_) | UnitItem::Branch { opens: false, .. }) {
            match (open.pop().map(|branch| &mut self.items[branch]), item) {
                (Some(UnitItem::Branch { test: Test::Always, next, .. }), UnitItem::Branch { .. }) => {
                    *next = index;
                    self.fault.get_or_insert((hash.offset, Code::Syntax, "this directive follows `#else`".into()));
                }
                (Some(UnitItem::Branch { next, .. }), _) => *next = index,
                _ => drop(self.fault.get_or_insert((
                    hash.offset,
                    Code::Syntax,
                    "this directive has no `#if` before it".into(),
                ))),
            }
        }
        if matches!(item, UnitItem::Branch { .. }) {
            open.push(index);
        }
    }

    fn directive(&mut self, at: Token, operand: Range<usize>, text: &SourceText) -> Option<UnitItem> {
        self.directives += 1;
        let problem = |at, code, message| UnitItem::Problem { at, code, message, unknown: false };
        let branch = |test, opens| UnitItem::Branch { at, test, opens, next: 0 };
        let tokens = &mut self.tokens[operand.clone()];
        let name = tokens.first().copied().filter(|token| token.is_identifier());
        // A test with no name is an empty expression, which is an error if it is reached.
        let defined = |wanted| name.map_or(Test::Expression(0..0), |name| Test::Defined(name, wanted));
        Some(match at.text() {
            b"define" => match Macro::parse(at, tokens, operand.start) {
                Ok(definition) => {
                    let (index, slot) = (self.macros.len() as u32, definition.name.symbol.claim_macro_slot());
                    self.macro_slots.push(slot);
                    self.macros.push(definition);
                    UnitItem::Defines(Group { macros: index..index + 1, first_slot: slot })
                }
                Err((token, message)) => problem(token, Code::Directive, message),
            },
            b"undef" => {
                name.map_or_else(|| problem(at, Code::Directive, "`#undef` needs a name".into()), UnitItem::Undef)
            }
            b"include" => UnitItem::Include { at, operand },
            b"if" => branch(Test::Expression(operand), true),
            b"ifdef" => branch(defined(true), true),
            b"ifndef" => branch(defined(false), true),
            b"elif" => branch(Test::Expression(operand), false),
            b"elifdef" => branch(defined(true), false),
            b"elifndef" => branch(defined(false), false),
            b"else" => branch(Test::Always, false),
            b"endif" => UnitItem::EndIf(at.offset),
            b"error" => problem(at, Code::Directive, format!("#error {}", spell(tokens))),
            b"warning" => problem(at, Code::DirectiveWarning, format!("#warning {}", spell(tokens))),
            b"pragma" => pragma(tokens)?,
            b"ident" | b"sccs" => return None,
            // This reads both `#line 5 "f"` and the `# 5 "f"` that `gcc -E` writes.
            word if word == b"line" || at.kind() == TokenKind::Int => {
                let marked = &self.tokens[operand.start - usize::from(word != b"line")..operand.end];
                let line = marked.first().filter(|number| number.kind() == TokenKind::Int)?.symbol.meaning.bits;
                let file = marked
                    .get(1)
                    .and_then(|&name| unquoted(name))
                    .filter(|name| name.len() <= LONGEST_PATH)
                    .map(|name| String::from_utf8_lossy(name).replace("\\\\", "/").into());
                let file = file.or_else(|| self.line_marks.last()?.file.clone());
                self.line_marks.push(LineMark { from: text.line_and_column(at.offset).0 + 1, line, file });
                return None;
            }
            _ => {
                let known =
                    ["define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "error", "pragma"];
                let word = at.symbol.spelling();
                let message =
                    format!("unknown directive `#{word}`{}", vaultbake_diagnostics::did_you_mean(&word, known));
                UnitItem::Problem { at, code: Code::Directive, message, unknown: true }
            }
        })
    }

    /// Returns a definition's text, from the macro's name to the end of the last token on its line.
    pub fn text_of(&self, definition: &Macro) -> &[u8] {
        let last = self.tokens[definition.body().end - 1];
        &self.text.bytes[definition.name.offset as usize..last.offset as usize + last.text().len()]
    }

    /// Returns the line number that users see, counted from 1, and the file if a `#line` names another.
    pub fn shown_line(&self, offset: u32) -> (u32, Option<&str>) {
        self.renumbered(self.text.line_and_column(offset).0)
    }

    fn renumbered(&self, line: u32) -> (u32, Option<&str>) {
        match self.line_marks[..self.line_marks.partition_point(|mark| mark.from <= line)].last() {
            Some(mark) => (mark.line.saturating_add(line - mark.from), mark.file.as_deref()),
            None => (line + 1, None),
        }
    }

    pub fn location(&self, name: &str, offset: u32) -> Location {
        let token =
            self.tokens.binary_search_by_key(&offset, |token| token.offset).ok().map(|index| self.tokens[index]);
        let (line, file) = self.shown_line(offset);
        self.text.location(file.unwrap_or(name), line, offset, token.map_or(1, |token| token.text().len()))
    }

    /// Points at each backslash that continues its line though blanks follow it.
    pub fn spaced_backslashes(&self, name: &str) -> impl Iterator<Item = Location> {
        self.text.spaced_continuations.iter().map(move |&line| {
            let (shown_line, file) = self.renumbered(line);
            self.text.backslash_location(file.unwrap_or(name), shown_line, line)
        })
    }
}

/// Inside `/* */` it makes no difference whether a line is continued.
fn continuations_outside(comments: &[Range<usize>], text: &SourceText) -> Vec<u32> {
    let is_outside = |&line: &u32| {
        let offset = text.continued_at(line) as usize;
        comments[..comments.partition_point(|comment| comment.start < offset)]
            .last()
            .is_none_or(|last| last.end <= offset)
    };
    text.spaced_continuations.iter().copied().filter(is_outside).take(CONTINUATIONS_SHOWN).collect()
}

/// Other pragmas mean nothing here, as in any C compiler that does not know them.
pub fn pragma(tokens: &[Token]) -> Option<UnitItem> {
    let named_macro =
        || lex::tokens_of(unquoted(*tokens.get(2)?)?).first().copied().filter(|name| name.is_identifier());
    match tokens.first()?.text() {
        b"once" => Some(UnitItem::Once),
        b"push_macro" => named_macro().map(UnitItem::PushMacro),
        b"pop_macro" => named_macro().map(UnitItem::PopMacro),
        word => word.eq_ignore_ascii_case(b"sce").then_some(UnitItem::ShortCircuit),
    }
}

/// The text between a string's quotes. Backslashes stay as they are, as they must in a path.
pub fn unquoted(token: Token) -> Option<&'static [u8]> {
    (token.kind() == TokenKind::String).then(|| &token.text()[1..token.text().len() - 1])
}

pub fn spell(tokens: &[Token]) -> String {
    let words =
        tokens.iter().map(|token| format!("{}{}", if token.is_spaced() { " " } else { "" }, token.symbol.spelling()));
    words.collect::<String>().trim_start().to_owned()
}
