//! The parts of a file that fold, its includes, and its branches that are not taken.

use super::{Analysis, TextPosition, TextRange};
use crate::Unit;
use crate::lex::TokenKind;
use crate::preprocess::UnitItem;
use std::ops::Range;

pub struct Fold {
    pub first_line: u32,
    pub last_line: u32,
    pub is_comment: bool,
}

pub struct Include {
    /// This is as it was typed, and `range` has its quotes too.
    pub path: String,
    pub range: TextRange,
    /// It is under no `#if` but the file's own guard.
    pub is_unconditional: bool,
}

/// The offsets from a branch's directive to the one that ends it.
fn branch_offsets(unit: &Unit, item: &UnitItem) -> Option<Range<u32>> {
    let UnitItem::Branch { at, next, .. } = item else { return None };
    match unit.items[*next] {
        UnitItem::Branch { at: end, .. } => Some(at.offset..end.offset),
        UnitItem::EndIf(end) => Some(at.offset..end),
        _ => None,
    }
}

pub fn folds(unit: &Unit) -> Vec<Fold> {
    let line = |offset: u32| unit.text.line_and_column(offset).0;
    // The line with `end` or `#else` stays in view, since it may begin the next part.
    let before_end = |Range { start, end }| (line(start), line(end).saturating_sub(1), false);
    let mut found = Vec::from_iter(unit.items.iter().filter_map(|item| branch_offsets(unit, item)).map(before_end));
    found.extend(
        unit.macros.iter().map(|it| (line(it.name.offset), line(unit.tokens[it.body().end - 1].offset), false)),
    );
    let mut open = Vec::new();
    for item in &unit.items {
        let UnitItem::Text(run) = item else { continue };
        for token in &unit.tokens[run.clone()] {
            match token.kind() {
                TokenKind::Procedure => open.clear(),
                TokenKind::Begin => open.push(token.offset),
                TokenKind::End => found.extend(open.pop().map(|begin| before_end(begin..token.offset))),
                _ => {}
            }
        }
    }
    let comments = (0..=unit.tokens.len()).flat_map(|index| unit.comments_before(index));
    found.extend(comments.map(|comment| (line(comment.start as u32), line(comment.end as u32 - 1), true)));
    found.retain(|(first, last, _)| first < last);
    found.sort_unstable();
    found.into_iter().map(|(first_line, last_line, is_comment)| Fold { first_line, last_line, is_comment }).collect()
}

pub fn includes(unit: &Unit) -> Vec<Include> {
    let guards =
        usize::from(matches!(unit.items[..], [UnitItem::Branch { next, .. }, ..] if next + 1 == unit.items.len()));
    let mut depth = 0_usize;
    let include = |item: &UnitItem| {
        match item {
            UnitItem::Branch { opens: true, .. } => depth += 1,
            UnitItem::EndIf(_) => depth = depth.saturating_sub(1),
            UnitItem::Include { operand, .. } if !operand.is_empty() => {
                let typed = String::from_iter(unit.tokens[operand.clone()].iter().map(|token| token.symbol.spelling()));
                let (path, range) =
                    (typed.trim_matches(['"', '<', '>']).into(), unit.range_of_tokens(operand.start, operand.end - 1));
                return Some(Include { path, range, is_unconditional: depth <= guards });
            }
            _ => {}
        }
        None
    };
    unit.items.iter().filter_map(include).collect()
}

impl Analysis {
    pub(super) fn skipped_offsets(&self, is_wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = Range<u32>> {
        self.preprocessed.skipped.iter().filter(move |(source, _)| is_wanted(*source)).filter_map(|&(source, item)| {
            let unit = &self.sources()[source].unit;
            branch_offsets(unit, &unit.items[item])
        })
    }

    /// The whole lines of a file that an `#if` leaves out. Only the file's first inclusion counts, since a guard
    /// skips all of a later one.
    pub fn inactive_ranges(&self, file: &str) -> Vec<TextRange> {
        let Some(first) = self.sources().iter().position(|source| *source.name == *file) else { return Vec::new() };
        let unit = &self.sources()[first].unit;
        let lines = |Range { start, end }: Range<u32>| {
            let directive_end =
                memchr::memchr(b'\n', &unit.text.bytes[start as usize..]).map_or(end, |length| start + length as u32);
            let (first, next) = (unit.text.line_and_column(directive_end).0 + 1, unit.text.line_and_column(end).0);
            let last = next.checked_sub(1).filter(|&last| first <= last)?;
            Some(TextRange {
                start: TextPosition::line_start(first),
                end: TextPosition::after(last, unit.slice(unit.text.line_range(last))),
            })
        };
        self.skipped_offsets(|source| source == first).filter_map(lines).collect()
    }
}
