//! The level of each line. It goes by tokens and not by the tree, because skipped branches and unexpanded macros are
//! indented too.

use super::spacing::is_binary_operator;
use crate::lex::{Token, TokenKind};

#[derive(Clone, Copy, PartialEq)]
enum Opener {
    Block,
    /// This is a block that has had a `case`.
    Cases,
    If,
    /// This is an `else` or a loop.
    Other,
}

/// The part of a statement before its body.
#[derive(Clone, Copy, Default, PartialEq)]
enum Head {
    #[default]
    None,
    /// `then`, `do` or `begin` will end it.
    UntilKeyword,
    /// This is a `for` or `foreach`, which may or may not have parentheses.
    Loop,
    UntilParenthesis,
    Label,
}

#[derive(Clone, Default)]
pub struct Indenter {
    /// Each has the level of the line on which it starts.
    open: Vec<(Opener, usize)>,
    head: Head,
    brackets: usize,
    /// This is the level of the first line of the statement that is being read, if one is.
    statement: Option<usize>,
    /// The statement has `a if b`, so an `else` belongs to that.
    has_conditional: bool,
    /// A statement has ended, and what it was the body of ends too unless `else` follows.
    has_ended: bool,
    last: Option<TokenKind>,
}

impl Indenter {
    /// Reads a line, and returns its level.
    pub fn line(&mut self, tokens: &[Token]) -> usize {
        let level = self.start_line(tokens[0].kind());
        tokens.iter().for_each(|token| self.read(token.kind(), level));
        level
    }

    /// A comment lines up with the line after it, unless that line closes something.
    pub fn level_of_comment(&self, next: TokenKind) -> usize {
        let closes = matches!(next, TokenKind::End | TokenKind::Hash);
        self.clone().start_line(if closes { TokenKind::Name } else { next })
    }

    fn start_line(&mut self, first: TokenKind) -> usize {
        use TokenKind::*;
        if first == Procedure && self.last != Some(Import) && self.last != Some(Export) {
            *self = Indenter::default();
        }
        let goes_on = self.brackets > 0 && !matches!(first, Begin | End)
            || matches!(self.head, Head::UntilKeyword)
            || self.last.is_some_and(|last| is_binary_operator(last) || matches!(last, Comma | Not))
            || is_binary_operator(first)
            || first == Else && self.has_conditional;
        match self.statement {
            Some(level) if matches!(first, Then | Do | Begin) && self.brackets == 0 => return level,
            Some(level) if self.brackets == 1 && matches!(first, RightParen | RightBracket | RightBrace) => {
                return level;
            }
            Some(level) if goes_on && first != End => return level + 1,
            Some(_) if self.head == Head::Loop => self.start_body(),
            // A macro may be a whole statement, and need no `;`.
            Some(_) => self.end_statement(),
            None => {}
        }
        self.close_before(first);
        match (self.open.last(), first) {
            (None, _) => 0,
            (Some(&(_, level)), End | Else) | (Some(&(Opener::If | Opener::Other, level)), Begin) => level,
            (Some(&(Opener::Cases, level)), _) if !matches!(first, Case | Default) => level + 2,
            (Some(&(_, level)), _) => level + 1,
        }
    }

    fn start_body(&mut self) {
        (self.statement, self.head, self.brackets, self.has_conditional) = (None, Head::None, 0, false);
    }

    fn end_statement(&mut self) {
        self.start_body();
        self.has_ended = true;
    }

    fn close_before(&mut self, next: TokenKind) {
        if std::mem::take(&mut self.has_ended) || next == TokenKind::End {
            let is_over = |(opener, _): &mut (Opener, usize)| {
                *opener == Opener::Other || *opener == Opener::If && next != TokenKind::Else
            };
            while self.open.pop_if(is_over).is_some() {}
        }
    }

    fn read(&mut self, kind: TokenKind, line_level: usize) {
        use TokenKind::*;
        self.close_before(kind);
        let (is_first, after) = (self.statement.is_none(), self.last.replace(kind));
        let level = *self.statement.get_or_insert(line_level);
        match kind {
            LeftParen | LeftBracket | LeftBrace => {
                self.brackets += 1;
                if matches!(after, Some(For | Foreach)) {
                    self.head = Head::UntilParenthesis;
                }
            }
            RightParen | RightBracket | RightBrace => {
                self.brackets = self.brackets.saturating_sub(1);
                if self.brackets == 0 && self.head == Head::UntilParenthesis {
                    self.start_body();
                }
            }
            _ if self.brackets > 0 => {}
            Begin => {
                // The head of an `if` may take several lines, and its block goes by the first.
                let head =
                    self.open.last().filter(|(opener, _)| is_first && matches!(opener, Opener::If | Opener::Other));
                self.open.push((Opener::Block, head.map_or(level, |(_, level)| *level)));
                self.start_body();
            }
            End => {
                self.open.pop();
                self.end_statement();
            }
            If | While | For | Foreach if is_first => {
                self.open.push((if kind == If { Opener::If } else { Opener::Other }, level));
                self.head = if matches!(kind, If | While) { Head::UntilKeyword } else { Head::Loop };
            }
            If => self.has_conditional = true,
            Else if is_first => {
                if let Some((opener @ Opener::If, _)) = self.open.last_mut() {
                    *opener = Opener::Other;
                }
                self.start_body();
            }
            Then | Do => self.start_body(),
            Case | Default if is_first => {
                if let Some((opener @ Opener::Block, _)) = self.open.last_mut() {
                    *opener = Opener::Cases;
                }
                self.head = Head::Label;
            }
            Colon if self.head == Head::Label => self.start_body(),
            Semicolon if self.head != Head::Loop => self.end_statement(),
            _ => {}
        }
    }
}
