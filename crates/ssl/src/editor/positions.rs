//! Places in a file as an editor counts them, and the tokens at those places.

use super::Analysis;
use crate::Unit;
use crate::lex::{Token, TokenKind};
use crate::preprocess::Macro;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

/// Both count from 0, and `character` is in the units of UTF-16.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TextPosition {
    pub line: u32,
    pub character: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TextRange {
    pub start: TextPosition,
    pub end: TextPosition,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub file: Arc<str>,
    pub range: TextRange,
}

impl TextPosition {
    pub fn line_start(line: u32) -> Self {
        TextPosition { line, character: 0 }
    }

    /// The position that follows `before`, which starts its line.
    pub fn after(line: u32, before: &str) -> Self {
        TextPosition { line, character: before.encode_utf16().count() as u32 }
    }

    /// The byte offset in the text of this position's line. One past the line's end is at that end.
    pub fn offset_in(self, line: &str) -> usize {
        let mut passed = 0;
        let mut letters = line.char_indices();
        let found = letters.find(|(_, letter)| {
            passed += letter.len_utf16();
            passed > self.character as usize
        });
        found.map_or(line.len(), |(offset, _)| offset)
    }
}

impl TextRange {
    pub fn empty(at: TextPosition) -> Self {
        TextRange { start: at, end: at }
    }

    /// A position at either end counts.
    pub fn contains(self, position: TextPosition) -> bool {
        (self.start..=self.end).contains(&position)
    }
}

pub(super) fn end_of(token: Token) -> u32 {
    token.offset + token.text().len() as u32
}

impl Unit {
    pub(super) fn slice(&self, range: Range<usize>) -> &str {
        str::from_utf8(self.text.bytes.get(range).unwrap_or_default()).unwrap_or_default()
    }

    pub(super) fn offset_of(&self, position: TextPosition) -> u32 {
        let line = self.text.line_range(position.line);
        (line.start + position.offset_in(self.slice(line))) as u32
    }

    pub(super) fn position_of(&self, offset: u32) -> TextPosition {
        let (line, column) = self.text.line_and_column(offset);
        TextPosition::after(line, self.slice((offset - column) as usize..offset as usize))
    }

    pub(super) fn range_of(&self, start: u32, end: u32) -> TextRange {
        // A token that touches the backslash of a continued line ends where the next line starts.
        let line = self.text.line_and_column(end.saturating_sub(1).max(start)).0;
        let before = self.slice(self.text.line_range(line).start..end as usize);
        TextRange { start: self.position_of(start), end: TextPosition::after(line, before) }
    }

    pub(super) fn range_of_tokens(&self, first: usize, last: usize) -> TextRange {
        self.range_of(self.tokens[first].offset, end_of(self.tokens[last]))
    }

    /// The index of the first token that starts at `offset` or later.
    pub(super) fn index_from(&self, offset: u32) -> usize {
        self.tokens.partition_point(|token| token.offset < offset)
    }

    /// The index of the token that covers `offset`.
    pub(super) fn index_over(&self, offset: u32) -> Option<usize> {
        self.index_from(offset + 1).checked_sub(1).filter(|&index| offset < end_of(self.tokens[index]))
    }

    /// The index of the word, number or string that a cursor is in or just after.
    pub(super) fn word_at(&self, position: TextPosition) -> Option<usize> {
        let offset = self.offset_of(position);
        let is_word = |&index: &usize| {
            let token = self.tokens[index];
            token.is_identifier() || matches!(token.kind(), TokenKind::Int | TokenKind::String)
        };
        self.index_over(offset).filter(is_word).or_else(|| self.index_over(offset.checked_sub(1)?).filter(is_word))
    }

    /// The `#define` that has the token with this index.
    pub(super) fn macro_around(&self, index: usize) -> Option<&Macro> {
        let before = &self.macros[..self.macros.partition_point(|known| known.first_token as usize <= index)];
        before.last().filter(|known| index < known.body().end)
    }

    /// Whether the token with this index is the first of a line, where continued lines count as one.
    pub(super) fn starts_line(&self, index: usize) -> bool {
        let gap_start = index.checked_sub(1).map(|before| end_of(self.tokens[before]));
        gap_start.is_none_or(|start| {
            super::comments::ends_line(self.slice(start as usize..self.tokens[index].offset as usize))
        })
    }

    /// The index of the last token of the call that the name with this index starts. Without one, it is the name's.
    pub(super) fn end_of_call(&self, name: usize) -> usize {
        let mut depth = 0;
        let rest = self.tokens[name + 1..].iter().take_while(|token| token.kind() != TokenKind::Procedure);
        let length = rest.clone().position(|token| {
            depth += i32::from(token.kind() == TokenKind::LeftParen) - i32::from(token.kind() == TokenKind::RightParen);
            depth <= 0
        });
        length.filter(|&length| length > 0).map_or(name, |length| name + 1 + length)
    }
}

impl Analysis {
    /// The place of the token that covers an offset of a source.
    pub(super) fn place(&self, (source, offset): (usize, u32)) -> Place {
        let crate::SourceFile { name, unit } = &self.sources()[source];
        let end = unit.index_over(offset).map_or(offset, |index| end_of(unit.tokens[index]));
        Place { file: name.clone(), range: unit.range_of(offset, end) }
    }

    /// The extent of the call at the site of a fact, whose line counts from 1 and whose column is in bytes.
    pub fn call_at_site(&self, file: &str, line: u32, column: u32) -> Option<TextRange> {
        let unit = self.unit(file)?;
        let name = unit.index_over(unit.text.line_range(line.checked_sub(1)?).start as u32 + column)?;
        Some(unit.range_of_tokens(name, unit.end_of_call(name)))
    }
}
