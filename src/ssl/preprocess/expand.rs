//! Finds macro calls in the stream of tokens, and puts their expansions back into it.

use super::definition::{Macro, Shape};
use super::origins::Frame;
use super::substitute::Arguments;
use super::unit::{pragma, unquoted};
use super::{Definition, Preprocessor, Stop};
use crate::diagnostic::Code;
use crate::ssl::lex::{self, END_OF_MACRO, Kind, Pos, Token, intern};

/// These are defined before anything else, in this order, and worked out at each use.
pub const DYNAMIC_MACROS: [&str; 6] = ["__LINE__", "__FILE__", "__COUNTER__", "__DATE__", "__TIME__", "_Pragma"];
const DEFINES: u16 = 2;

impl Preprocessor<'_, '_> {
    /// Expands all that is left: of the script, or of the argument in hand.
    pub(super) fn expand_into(&mut self, output: &mut Vec<Token>) -> Result<(), Stop> {
        let mut inherited_space = false;
        loop {
            let token = match self.next_pending() {
                Some(token) => token,
                None if self.floor.is_some() || !self.next_text(false)? => return Ok(()),
                None if inherited_space => self.take_from_file(),
                None => {
                    self.reading.text = self.pass_on(self.reading.text, Some(self.reading.frame), output)?;
                    if self.reading.text.is_empty() {
                        continue;
                    }
                    self.take_from_file()
                }
            };
            let token = if inherited_space { token.spaced(true) } else { token };
            inherited_space = false;
            match self.ask(token) {
                None => output.push(token),
                Some(definition) if definition.expanding || token.is_painted() => output.push(token.painted()),
                Some(definition) => inherited_space = self.expand(token, definition, output)? && token.is_spaced(),
            }
        }
    }

    /// The short way for most tokens: outputs them up to the first macro that needs scanning again,
    /// and returns the rest. They are put in `frame`, if one is given.
    #[inline(always)]
    fn pass_on<'t>(
        &mut self,
        tokens: &'t [Token],
        frame: Option<u32>,
        output: &mut Vec<Token>,
    ) -> Result<&'t [Token], Stop> {
        for (index, &token) in tokens.iter().enumerate() {
            let token = frame.map_or(token, |frame| token.in_frame(frame));
            match self.ask(token).map(|definition| (definition, self.macro_and_body(definition))) {
                None => output.push(token),
                Some((definition, (called, body))) if called.shape == Shape::Literal && !body.is_empty() => {
                    let frame = self.enter(token, definition, body)?;
                    output.push(body[0].in_frame(frame).spaced(token.is_spaced()));
                    output.extend(body[1..].iter().map(|token| token.in_frame(frame)));
                }
                Some(_) => return Ok(&tokens[index..]),
            }
        }
        Ok(&[])
    }

    /// Returns the frame of a new expansion.
    #[inline]
    fn enter(&mut self, name: Token, definition: Definition, body: &[Token]) -> Result<u32, Stop> {
        self.spend(body.len() + 1, name.pos())?;
        let frame = Frame { source: u32::from(definition.source) - 1, call: Some((name.symbol, name.pos())) };
        self.origins.frames.push(frame);
        Ok(self.origins.frames.len() as u32 - 1)
    }

    /// Expands tokens as if nothing came after them.
    pub(super) fn expand_alone(&mut self, tokens: &[Token]) -> Result<Vec<Token>, Stop> {
        let mut output = self.spare_tokens.pop().unwrap_or_default();
        let tokens = self.pass_on(tokens, None, &mut output)?;
        let Some(first) = tokens.first() else { return Ok(output) };
        self.nest(first.pos())?;
        self.spend(tokens.len(), first.pos())?;
        let outer = self.floor.replace(self.pending.len());
        self.pending.extend(tokens.iter().rev());
        self.expand_into(&mut output)?;
        self.floor = outer;
        self.nesting -= 1;
        Ok(output)
    }

    #[inline]
    fn next_pending(&mut self) -> Option<Token> {
        while self.pending.len() > self.floor.unwrap_or(0) {
            let token = self.pending.pop()?;
            if !std::ptr::eq(token.symbol, &END_OF_MACRO) {
                return Some(token);
            }
            self.table[token.offset as usize].expanding = false;
        }
        None
    }

    #[inline]
    fn take_from_file(&mut self) -> Token {
        let token = self.reading.text[0].in_frame(self.reading.frame);
        self.reading.text = &self.reading.text[1..];
        token
    }

    /// Takes a `(` if one comes next. A directive in between ends the search.
    fn take_open_paren(&mut self) -> bool {
        if let Some(token) = self.next_pending() {
            let found = token.kind() == Kind::LeftParen;
            self.pending.extend((!found).then_some(token));
            return found;
        }
        let found =
            self.floor.is_none() && self.reading.text.first().is_some_and(|token| token.kind() == Kind::LeftParen);
        if found {
            self.take_from_file();
        }
        found
    }

    /// Returns true if the name gave way to nothing, so that the next token takes its place.
    #[inline]
    fn expand(&mut self, name: Token, definition: Definition, output: &mut Vec<Token>) -> Result<bool, Stop> {
        if definition.source == DEFINES && (definition.index as usize) < DYNAMIC_MACROS.len() {
            return self.expand_dynamic(name, output);
        }
        let (called, body) = self.macro_and_body(definition);
        let arguments = match called.parameters {
            None => None,
            Some(_) if !self.take_open_paren() => {
                output.push(name);
                return Ok(false);
            }
            Some(count) => match self.collect_arguments(name, called, count, definition)? {
                None => return Ok(true),
                arguments => arguments,
            },
        };
        let frame = self.enter(name, definition, body)?;
        let mut expansion = self.spare_tokens.pop().unwrap_or_default();
        match (called.shape, arguments) {
            (Shape::Template, arguments) => {
                let mut arguments = arguments.unwrap_or_default();
                self.substitute(called, body, frame, &mut arguments, &mut expansion)?;
                self.spare_arguments.extend(arguments.emptied());
            }
            _ => expansion.extend(body.iter().map(|token| token.in_frame(frame))),
        }
        let is_empty = expansion.first_mut().map(|first| *first = first.spaced(name.is_spaced())).is_none();
        let rest = self.pass_on(&expansion, None, output)?;
        if !rest.is_empty() {
            let slot = name.symbol.macro_slot();
            self.pending.push(Token::new(&END_OF_MACRO, Pos { frame: 0, offset: slot as u32 }));
            self.pending.extend(rest.iter().rev());
            self.table[slot].expanding = true;
        }
        self.recycle(expansion);
        Ok(is_empty)
    }

    /// Reads up to the closing `)`. `None` if the count is wrong, which has been reported.
    fn collect_arguments(
        &mut self,
        name: Token,
        called: &Macro,
        count: usize,
        definition: Definition,
    ) -> Result<Option<Arguments>, Stop> {
        let mut arguments = self.spare_arguments.pop().unwrap_or_default();
        let mut depth = 0usize;
        loop {
            let mut token = match self.next_pending() {
                Some(token) => token,
                None if self.floor.is_none() && self.next_text(true)? => self.take_from_file(),
                None => {
                    let message = format!("the arguments of macro `{}` have no closing `)`", name.symbol.spelling());
                    return Err(self.stop(Code::MacroArguments, name.pos(), message));
                }
            };
            match token.kind() {
                Kind::LeftParen => depth += 1,
                Kind::RightParen if depth == 0 => break,
                Kind::RightParen => depth -= 1,
                Kind::Comma if depth == 0 && !(called.variadic && arguments.count() + 1 == count) => {
                    arguments.end_argument();
                    continue;
                }
                _ if self.ask(token).is_some_and(|definition| definition.expanding) => token = token.painted(),
                _ => {}
            }
            arguments.push(token);
        }
        if count > 0 || arguments.count() > 0 || !arguments.is_empty() {
            arguments.end_argument();
        }
        if called.variadic && arguments.count() + 1 == count {
            arguments.omit_variadic();
        }
        if arguments.count() == count {
            return Ok(Some(arguments));
        }
        let message =
            format!("macro `{}` takes {count} argument(s), but is given {}", name.symbol.spelling(), arguments.count());
        let defined = self.origins.location_in(usize::from(definition.source) - 1, called.name.offset);
        self.report(Code::MacroArguments, name.pos(), message)?;
        let error = self.diagnostics.pop().map(|error| error.note("it is defined here", Some(defined)));
        self.diagnostics.extend(error);
        Ok(None)
    }

    #[cold]
    fn expand_dynamic(&mut self, name: Token, output: &mut Vec<Token>) -> Result<bool, Stop> {
        let (source, offset) = self.origins.written_at(name.pos());
        let source = &self.origins.sources[source];
        let spelling = match name.text() {
            b"__LINE__" => source.unit.shown_line(offset).0.to_string(),
            b"__FILE__" => {
                format!("\"{}\"", source.name.rsplit(['/', '\\']).next().unwrap_or_default().replace('"', "\\\""))
            }
            b"__COUNTER__" => {
                self.counter += 1;
                (self.counter - 1).to_string()
            }
            // Output may not depend on the clock. These are what gcc gives when it has none.
            b"__DATE__" => "\"??? ?? ????\"".into(),
            b"__TIME__" => "\"??:??:??\"".into(),
            _ => {
                let mut next = || {
                    self.next_pending().or_else(|| {
                        (self.floor.is_none() && !self.reading.text.is_empty()).then(|| self.take_from_file())
                    })
                };
                let (open, text, close) = (next().map(Token::kind), next().and_then(unquoted), next().map(Token::kind));
                let (Some(Kind::LeftParen), Some(text), Some(Kind::RightParen)) = (open, text, close) else {
                    return Err(self.stop(Code::Directive, name.pos(), "`_Pragma` needs one string in parentheses"));
                };
                let text = String::from_utf8_lossy(text).replace("\\\"", "\"");
                pragma(&lex::tokens_of(text.as_bytes())).map_or(Ok(()), |item| self.obey(&item))?;
                return Ok(true);
            }
        };
        output.push(Token::new(intern(spelling.as_bytes()), name.pos()).spaced(name.is_spaced()));
        Ok(false)
    }
}
