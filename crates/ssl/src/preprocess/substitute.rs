//! Puts arguments into a macro's body, and works out `#`, `##` and `__VA_OPT__`.

use super::arguments::CallArguments;
use super::definition::{Macro, parameter_of};
use super::{Preprocessor, Stopped};
use crate::lex::{self, Pos, Token, TokenKind, TokenMarks, intern};
use crate::limits;
use vaultbake_diagnostics::Code;

impl Preprocessor<'_, '_> {
    /// Appends a macro's body to the output, with the call's arguments in place.
    #[inline(always)]
    pub(super) fn substitute(
        &mut self,
        called: &Macro,
        body: &[Token],
        frame: u32,
        arguments: CallArguments,
    ) -> Result<(), Stopped> {
        if called.has_operators {
            return self.substitute_with_operators(called, body, frame, arguments);
        }
        for &token in body {
            let Some(index) = parameter_of(token) else {
                self.output.push(token.marked(TokenMarks::frame(frame)));
                continue;
            };
            if let [first, rest @ ..] = self.expanded(arguments, index)? {
                self.spend(rest.len() + 1, Pos { frame, offset: token.offset })?;
                self.output.push(first.spaced(token.is_spaced()));
                self.output.extend_from_slice(rest);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn substitute_with_operators(
        &mut self,
        called: &Macro,
        body: &[Token],
        frame: u32,
        arguments: CallArguments,
    ) -> Result<(), Stopped> {
        // This is where the previous operand began. If that was empty, there is nothing to paste onto.
        let (mut operand_start, mut pasting) = (self.output.len(), false);
        let mut rest = body;
        while let Some((&token, after)) = rest.split_first() {
            rest = after;
            let (start, here) = (self.output.len(), token.in_frame(frame));
            let is_pasted = pasting || rest.first().is_some_and(|next| next.kind() == TokenKind::HashHash);
            match (parameter_of(token), token.kind()) {
                (Some(index), _) if is_pasted => {
                    let is_variadic = called.variadic && index + 1 == arguments.count;
                    // In `, ## __VA_ARGS__` nothing is pasted, and the comma goes if nothing follows.
                    if pasting
                        && is_variadic
                        && self.output[operand_start..].last().is_some_and(|last| last.kind() == TokenKind::Comma)
                    {
                        pasting = false;
                        if arguments.variadic_omitted || arguments.count == 1 && self.written(arguments, 0).is_empty() {
                            self.output.pop();
                            continue;
                        }
                    }
                    let written = self.written(arguments, index);
                    self.output.extend_from_slice(written);
                }
                (Some(index), _) => {
                    let expanded = self.expanded(arguments, index)?;
                    self.output.extend_from_slice(expanded);
                }
                (None, TokenKind::HashHash) => {
                    pasting = true;
                    continue;
                }
                (None, TokenKind::Hash) if called.parameters.is_some() => {
                    let index = rest.split_off_first().and_then(|&parameter| parameter_of(parameter)).unwrap_or(0);
                    let string = self.stringify(self.written(arguments, index), here.pos())?;
                    self.output.push(string);
                }
                (None, TokenKind::Name) if called.variadic && token.text() == b"__VA_OPT__" => {
                    let Some((inside, after)) = parenthesized(rest) else {
                        return Err(self.stop(Code::Directive, here.pos(), "`__VA_OPT__` needs parentheses"));
                    };
                    rest = after;
                    if !self.expanded(arguments, arguments.count - 1)?.is_empty() {
                        self.nest(here.pos())?;
                        self.substitute_with_operators(called, inside, frame, arguments)?;
                        self.nesting -= 1;
                    }
                }
                (None, _) if !pasting => {
                    operand_start = start;
                    self.output.push(here);
                    continue;
                }
                (None, _) => self.output.push(here),
            }
            self.spend(self.output.len() - start, here.pos())?;
            if let Some(first) = self.output.get_mut(start) {
                *first = first.spaced(token.is_spaced());
            }
            if !std::mem::take(&mut pasting) {
                operand_start = start;
            } else if operand_start < start && start < self.output.len() {
                self.paste(start, here.pos())?;
            }
        }
        Ok(())
    }

    /// Joins `output[at - 1]` and `output[at]`.
    fn paste(&mut self, at: usize, pos: Pos) -> Result<(), Stopped> {
        let (left, right) = (self.output[at - 1], self.output[at]);
        let text = [left.text(), right.text()].concat();
        self.spend_bytes(text.len(), pos)?;
        match lex::tokens_of(&text)[..] {
            [joined] if joined.text() == text => {
                self.output[at - 1] = Token::new(joined.symbol, pos).spaced(left.is_spaced());
                self.output.remove(at);
                self.asked.note(joined.symbol);
                self.pasted_mixed_number |= joined.kind() == TokenKind::MixedNumber;
                Ok(())
            }
            // gcc refuses this, but sslc's own preprocessor keeps both, and old headers count on it.
            _ => {
                self.output[at] = right.spaced(false);
                let message = format!(
                    "`##` cannot make one token of `{}` and `{}`; both are kept",
                    left.symbol.spelling(),
                    right.symbol.spelling()
                );
                self.report(Code::InvalidPaste, pos, message)
            }
        }
    }

    fn stringify(&mut self, tokens: &[Token], pos: Pos) -> Result<Token, Stopped> {
        let mut text = vec![b'"'];
        for (index, token) in tokens.iter().enumerate() {
            self.spend_bytes(token.text().len() + 1, pos)?;
            text.extend((index > 0 && token.is_spaced()).then_some(b' '));
            for &byte in token.text() {
                let is_quoted = matches!(token.kind(), TokenKind::String | TokenKind::RawString | TokenKind::Char);
                text.extend((byte == b'"' || byte == b'\\' && is_quoted).then_some(b'\\'));
                text.push(byte);
            }
        }
        text.push(b'"');
        Ok(Token::new(intern(&text), pos))
    }

    fn spend_bytes(&mut self, bytes: usize, pos: Pos) -> Result<(), Stopped> {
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

/// Returns what is inside the parentheses that `tokens` start with, and what follows them.
fn parenthesized(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let mut depth = 0;
    let close = tokens.iter().position(|token| {
        depth += i32::from(token.kind() == TokenKind::LeftParen) - i32::from(token.kind() == TokenKind::RightParen);
        depth <= 0
    })?;
    (close > 0).then(|| (&tokens[1..close], &tokens[close + 1..]))
}
