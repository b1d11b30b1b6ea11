//! The calls around a cursor, and the kind of value that each wants there, however macros wrap them.

use super::{Analysis, FunctionHelp, Named, TextPosition};
use crate::builtins::{SelectingArgument, Signature, ValueKind};
use crate::lex::{Token, TokenKind};
use crate::preprocess::parameter_of;
use std::cell::Cell;

/// No call starts more tokens than this before a place in it.
const LONGEST_CALL: usize = 2000;
/// Macros may call one another in a circle, and each may name a parameter many times.
const MOST_MACROS_FOLLOWED: usize = 200;

/// Its numbers are indices among the tokens that were searched.
#[derive(Clone, Copy)]
pub(super) struct CallAround {
    pub name: usize,
    pub argument: usize,
}

pub struct OpenCall {
    pub callee: Named,
    pub argument: usize,
}

/// The calls whose parentheses are open before the token with this index, innermost first.
pub(super) fn around(tokens: &[Token], index: usize) -> impl Iterator<Item = CallAround> {
    use TokenKind::*;
    let (mut depth, mut commas) = (0, 0);
    let before = (index.saturating_sub(LONGEST_CALL)..index).rev();
    let before = before.take_while(|&at| !matches!(tokens[at].kind(), Semicolon | Begin | End | Then | Do | Procedure));
    before.filter_map(move |at| {
        match tokens[at].kind() {
            RightParen | RightBracket | RightBrace => depth += 1,
            LeftParen | LeftBracket | LeftBrace if depth > 0 => depth -= 1,
            Comma if depth == 0 => commas += 1,
            open @ (LeftParen | LeftBracket | LeftBrace) => {
                let (argument, name) = (std::mem::take(&mut commas), at.checked_sub(1)?);
                let is_call = open == LeftParen && matches!(tokens[name].kind(), Name | Builtin);
                return is_call.then_some(CallAround { name, argument });
            }
            _ => {}
        }
        None
    })
}

/// The index of the `(` that the last token closes.
fn opening(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().rposition(|token| {
        depth += i32::from(token.kind() == TokenKind::RightParen) - i32::from(token.kind() == TokenKind::LeftParen);
        depth <= 0
    })
}

struct KindSearch<'a> {
    analysis: &'a Analysis,
    macros_followed: Cell<usize>,
}

impl KindSearch<'_> {
    /// Gives the body of the macro that a token names, and whether that takes arguments.
    fn follow(&self, name: Token) -> Option<(&[Token], bool)> {
        let id = self.analysis.preprocessed.macros.find(name.symbol).filter(|_| parameter_of(name).is_none())?;
        let (unit, definition) = self.analysis.macro_of(id);
        let followed = self.macros_followed.replace(self.macros_followed.get() + 1);
        (followed < MOST_MACROS_FOLLOWED).then(|| (&unit.tokens[definition.body()], definition.parameters.is_some()))
    }

    fn wanted(&self, tokens: &[Token], index: usize) -> Option<ValueKind> {
        if let [compared @ .., operator] = &tokens[..index]
            && matches!(operator.kind(), TokenKind::Equal | TokenKind::NotEqual)
        {
            return self.result(compared);
        }
        let call = around(tokens, index).next()?;
        self.parameter(tokens[call.name], &tokens[call.name + 2..], call.argument)
    }

    fn parameter(&self, callee: Token, arguments: &[Token], position: usize) -> Option<ValueKind> {
        match self.follow(callee) {
            Some((body, true)) => {
                let mut uses = (0..body.len()).filter(|&at| parameter_of(body[at]) == Some(position));
                uses.find_map(|at| self.wanted(body, at))
            }
            Some(([alias], false)) => self.parameter(*alias, arguments, position),
            _ => {
                Some(self.signature(callee, arguments)?.parameter_kind(position)).filter(|kind| *kind != ValueKind::Any)
            }
        }
    }

    /// The kind of the operand with which the tokens end.
    fn result(&self, tokens: &[Token]) -> Option<ValueKind> {
        let (name, arguments) = match tokens.last()?.kind() {
            TokenKind::RightParen => {
                let (before, list) = tokens.split_at(opening(tokens)?);
                match before.last().filter(|name| matches!(name.kind(), TokenKind::Name | TokenKind::Builtin)) {
                    Some(name) => (*name, &list[1..]),
                    None => return self.result(&list[1..list.len() - 1]),
                }
            }
            _ => (*tokens.last()?, &[][..]),
        };
        match self.follow(name) {
            Some((body, _)) => self.result(body),
            None => Some(self.signature(name, arguments)?.result_kind()).filter(|kind| *kind != ValueKind::Any),
        }
    }

    fn signature(&self, function: Token, arguments: &[Token]) -> Option<&'static Signature> {
        let mut depth = 0;
        let parts = Vec::from_iter(
            arguments
                .split(|token| {
                    depth += i32::from(token.kind() == TokenKind::LeftParen)
                        - i32::from(token.kind() == TokenKind::RightParen);
                    depth < 0 || depth == 0 && token.kind() == TokenKind::Comma
                })
                .take(4),
        );
        Some(function.symbol.meaning.builtin?.signature(|position| self.selector(parts.get(position)?)))
    }

    fn selector(&self, tokens: &[Token]) -> Option<SelectingArgument<'static>> {
        match tokens {
            [open, inner @ .., _] if open.kind() == TokenKind::LeftParen => self.selector(inner),
            [only] if only.kind() == TokenKind::Int => Some(SelectingArgument::Number(only.symbol.meaning.bits as i32)),
            [only] if only.kind() == TokenKind::String => {
                Some(SelectingArgument::Name(str::from_utf8(only.text()).ok()?.trim_matches('"')))
            }
            [only] => self.selector(self.follow(*only)?.0),
            _ => None,
        }
    }
}

impl Analysis {
    /// The kind of value that belongs where the word at this position is, or where one would be typed.
    pub fn wanted_kind(&self, file: &str, position: TextPosition) -> Option<ValueKind> {
        let unit = self.unit(file)?;
        let index = unit.word_at(position).unwrap_or_else(|| unit.index_from(unit.offset_of(position)));
        let in_macro =
            index.checked_sub(1).and_then(|before| unit.macro_around(before)).filter(|it| index < it.body().end);
        let start = in_macro.map_or(0, |around| around.body().start.min(index));
        KindSearch { analysis: self, macros_followed: Cell::new(0) }.wanted(&unit.tokens[start..], index - start)
    }

    /// Counts the arguments that follow the name at a position.
    pub fn argument_count(&self, file: &str, position: TextPosition) -> usize {
        let count = self.unit(file).and_then(|unit| {
            let name = unit.word_at(position)?;
            let close = Some(unit.end_of_call(name)).filter(|close| *close > name + 2)?;
            Some(around(&unit.tokens, close).next()?.argument + 1)
        });
        count.unwrap_or(0)
    }

    pub fn open_call(&self, file: &str, position: TextPosition) -> Option<OpenCall> {
        let unit = self.unit(file)?;
        around(&unit.tokens, unit.index_from(unit.offset_of(position))).find_map(|CallAround { name, argument }| {
            let mut callee = self.by_spelling(file, unit, name)?;
            if callee.parameters.is_none() {
                // A macro may be only another name for a function.
                let (home, alias) = self.macro_of(self.preprocessed.macros.find(unit.tokens[name].symbol)?);
                let [function] = home.tokens[alias.body()] else { return None };
                callee = Named::of_function(function.symbol)?;
            }
            if let Some(rule) = FunctionHelp::of_rule_in(&unit.tokens[name..]).filter(|_| argument > 0) {
                let parameters =
                    [format!("\"{}\"", rule.name)].into_iter().chain(rule.parameters().into_iter().flatten());
                (callee.parameters, callee.remark) = (Some(parameters.collect()), rule.text.into());
            }
            Some(OpenCall { callee, argument })
        })
    }
}
