//! Puts arguments into a macro's body, and works out `#`, `##` and `__VA_OPT__`.

use super::definition::{Macro, parameter_of};
use super::{Preprocessor, Stop};
use crate::diagnostic::Code;
use crate::ssl::lex::{self, Kind, Pos, Token, intern};
use crate::ssl::limits;
use std::ops::Range;

#[derive(Default)]
pub struct Arguments {
    /// As written, and after them those that have been expanded.
    tokens: Vec<Token>,
    list: Vec<Argument>,
    variadic_omitted: bool,
}

struct Argument {
    written: Range<usize>,
    expanded: Option<Range<usize>>,
}

impl Arguments {
    /// For use again, if it has buffers worth keeping.
    pub fn emptied(mut self) -> Option<Self> {
        self.tokens.clear();
        self.list.clear();
        (self.list.capacity() > 0).then_some(Arguments { variadic_omitted: false, ..self })
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    pub fn push(&mut self, token: Token) {
        self.tokens.push(token);
    }

    pub fn end_argument(&mut self) {
        let start = self.list.last().map_or(0, |last| last.written.end);
        self.list.push(Argument { written: start..self.tokens.len(), expanded: None });
    }

    pub fn omit_variadic(&mut self) {
        self.end_argument();
        self.variadic_omitted = true;
    }

    fn written(&self, index: usize) -> &[Token] {
        &self.tokens[self.list[index].written.clone()]
    }
}

impl Preprocessor<'_, '_> {
    fn expanded<'t>(&mut self, arguments: &'t mut Arguments, index: usize) -> Result<&'t [Token], Stop> {
        let mut range = arguments.list[index].expanded.clone().unwrap_or(arguments.list[index].written.clone());
        if arguments.list[index].expanded.is_none()
            && arguments.written(index).iter().any(|&token| self.definition(token).is_some())
        {
            let expanded = self.expand_alone(arguments.written(index))?;
            range = arguments.tokens.len()..arguments.tokens.len() + expanded.len();
            arguments.tokens.extend_from_slice(&expanded);
            self.recycle(expanded);
        }
        arguments.list[index].expanded = Some(range.clone());
        Ok(&arguments.tokens[range])
    }

    pub(super) fn substitute(
        &mut self,
        called: &Macro,
        body: &[Token],
        frame: u32,
        arguments: &mut Arguments,
        result: &mut Vec<Token>,
    ) -> Result<(), Stop> {
        // Where the operand before began. It may be empty, and then there is nothing to paste onto.
        let (mut operand_start, mut pasting) = (result.len(), false);
        let mut rest = body;
        while let Some((&token, after)) = rest.split_first() {
            rest = after;
            let (start, here) = (result.len(), token.in_frame(frame));
            if !called.has_operators && parameter_of(token).is_none() {
                result.push(here);
                continue;
            }
            let is_pasted = pasting || rest.first().is_some_and(|next| next.kind() == Kind::HashHash);
            match (parameter_of(token), token.kind()) {
                (Some(index), _) if is_pasted => {
                    let is_variadic = called.variadic && index + 1 == arguments.count();
                    // In `, ## __VA_ARGS__` nothing is pasted, and the comma goes if nothing follows.
                    if pasting
                        && is_variadic
                        && result[operand_start..].last().is_some_and(|last| last.kind() == Kind::Comma)
                    {
                        pasting = false;
                        if arguments.variadic_omitted || arguments.count() == 1 && arguments.written(0).is_empty() {
                            result.pop();
                            continue;
                        }
                    }
                    result.extend_from_slice(arguments.written(index));
                }
                (Some(index), _) => result.extend_from_slice(self.expanded(arguments, index)?),
                (None, Kind::HashHash) => {
                    pasting = true;
                    continue;
                }
                (None, Kind::Hash) if called.parameters.is_some() => {
                    let index = rest.split_off_first().and_then(|&parameter| parameter_of(parameter)).unwrap_or(0);
                    result.push(self.stringify(arguments.written(index), here.pos())?);
                }
                (None, Kind::Name) if called.variadic && token.text() == b"__VA_OPT__" => {
                    let Some((inside, after)) = parenthesized(rest) else {
                        return Err(self.stop(Code::Directive, here.pos(), "`__VA_OPT__` needs parentheses"));
                    };
                    rest = after;
                    if !self.expanded(arguments, arguments.count() - 1)?.is_empty() {
                        self.nest(here.pos())?;
                        self.substitute(called, inside, frame, arguments, result)?;
                        self.nesting -= 1;
                    }
                }
                (None, _) if !pasting => {
                    operand_start = start;
                    result.push(here);
                    continue;
                }
                (None, _) => result.push(here),
            }
            self.spend(result.len() - start, here.pos())?;
            if let Some(first) = result.get_mut(start) {
                *first = first.spaced(token.is_spaced());
            }
            if !std::mem::take(&mut pasting) {
                operand_start = start;
            } else if operand_start < start && start < result.len() {
                self.paste(result, start, here.pos())?;
            }
        }
        Ok(())
    }

    /// Joins `tokens[at - 1]` and `tokens[at]`.
    fn paste(&mut self, tokens: &mut Vec<Token>, at: usize, pos: Pos) -> Result<(), Stop> {
        let (left, right) = (tokens[at - 1], tokens[at]);
        let text = [left.text(), right.text()].concat();
        self.spend_bytes(text.len(), pos)?;
        match lex::tokens_of(&text)[..] {
            [joined] if joined.text() == text => {
                tokens[at - 1] = Token::new(joined.symbol, pos).spaced(left.is_spaced());
                tokens.remove(at);
                Ok(())
            }
            // gcc refuses this, but sslc's own preprocessor keeps both, and old headers count on it.
            _ => {
                tokens[at] = right.spaced(false);
                let message = format!(
                    "`##` cannot make one token of `{}` and `{}`; both are kept",
                    left.symbol.spelling(),
                    right.symbol.spelling()
                );
                self.report(Code::InvalidPaste, pos, message)
            }
        }
    }

    fn stringify(&mut self, tokens: &[Token], pos: Pos) -> Result<Token, Stop> {
        let mut text = vec![b'"'];
        for (index, token) in tokens.iter().enumerate() {
            self.spend_bytes(token.text().len() + 1, pos)?;
            text.extend((index > 0 && token.is_spaced()).then_some(b' '));
            for &byte in token.text() {
                let is_quoted = matches!(token.kind(), Kind::String | Kind::RawString | Kind::Char);
                text.extend((byte == b'"' || byte == b'\\' && is_quoted).then_some(b'\\'));
                text.push(byte);
            }
        }
        text.push(b'"');
        Ok(Token::new(intern(&text), pos))
    }

    fn spend_bytes(&mut self, bytes: usize, pos: Pos) -> Result<(), Stop> {
        self.bytes_pasted += bytes;
        if self.bytes_pasted > limits::PASTED_BYTES {
            return Err(self.stop(
                Code::Limit,
                pos,
                format!("`#` and `##` pass the limit of {} bytes in one script", limits::PASTED_BYTES),
            ));
        }
        Ok(())
    }
}

/// What is inside the parentheses that `tokens` start with, and what follows them.
fn parenthesized(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let mut depth = 0;
    let close = tokens.iter().position(|token| {
        depth += i32::from(token.kind() == Kind::LeftParen) - i32::from(token.kind() == Kind::RightParen);
        depth <= 0
    })?;
    (close > 0).then(|| (&tokens[1..close], &tokens[close + 1..]))
}
