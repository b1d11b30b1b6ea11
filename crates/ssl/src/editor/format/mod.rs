//! Sets the indentation of each line and the blanks between tokens. It never joins or splits lines, and leaves
//! directives and comments as they are.

mod indentation;
mod spacing;

use super::{TextPosition, TextRange};
use crate::Unit;
use crate::lex::TokenKind;
use indentation::Indenter;

pub struct FormatStyle {
    /// This is the text of one level.
    pub indent: String,
    /// `#` keeps the blanks in a macro's argument, so a script that uses it may have to keep its spacing.
    pub sets_spacing: bool,
}

/// Gives the new text of each line that changes. A file whose comment or `#if` is never closed gets none.
pub fn format(unit: &Unit, style: &FormatStyle) -> Vec<(TextRange, String)> {
    let mut formatter =
        Formatter { unit, style, indenter: Indenter::default(), branches: Vec::new(), edits: Vec::new() };
    if unit.fault.is_none() {
        let starts = Vec::from_iter((0..unit.tokens.len()).filter(|&index| unit.starts_line(index)));
        for (&first, &end) in starts.iter().zip(starts.iter().skip(1).chain([&unit.tokens.len()])) {
            formatter.line(first, end);
        }
        formatter.comment_lines(unit.tokens.len(), 0);
    }
    formatter.edits
}

struct Formatter<'a> {
    unit: &'a Unit,
    style: &'a FormatStyle,
    indenter: Indenter,
    /// Each branch of an `#if` starts from the state before the first.
    branches: Vec<Indenter>,
    edits: Vec<(TextRange, String)>,
}

impl Formatter<'_> {
    fn line(&mut self, first: usize, end: usize) {
        let (unit, tokens) = (self.unit, &self.unit.tokens[first..end]);
        let comment_level = self.indenter.level_of_comment(tokens[0].kind());
        self.comment_lines(first, comment_level);
        if tokens[0].kind() == TokenKind::Hash {
            match tokens.get(1).map_or(&[][..], |word| word.text()) {
                b"if" | b"ifdef" | b"ifndef" => self.branches.push(self.indenter.clone()),
                b"else" | b"elif" | b"elifdef" | b"elifndef" => {
                    self.branches.last().into_iter().for_each(|before| self.indenter.clone_from(before))
                }
                b"endif" => drop(self.branches.pop()),
                _ => {}
            }
            return;
        }
        let level = self.indenter.line(tokens);
        let number = unit.text.line_and_column(tokens[0].offset).0;
        let (line, last_end) =
            (unit.text.line_range(number), super::positions::end_of(tokens[tokens.len() - 1]) as usize);
        let lead = unit.slice(line.start..tokens[0].offset as usize);
        if last_end > line.end || !self.is_whole_line(number) || !lead.trim_ascii().is_empty() {
            return;
        }
        let mut text = self.style.indent.repeat(level);
        for (at, token) in tokens.iter().enumerate() {
            let gap = if at == 0 { "" } else { unit.gap_before(first + at).1 };
            let is_settable = at > 0 && self.style.sets_spacing && gap.trim_ascii().is_empty();
            text += if is_settable { spacing::between(&tokens[..at], *token, !gap.is_empty()) } else { gap };
            text += &token.symbol.spelling();
        }
        self.replace(number, text + unit.slice(last_end..line.end).trim_ascii_end());
    }

    /// A line that a backslash joins to another is left alone, since the text here no longer has the backslash.
    fn is_whole_line(&self, number: u32) -> bool {
        let is_ended = |number: u32| {
            let (line, next) = (self.unit.text.line_range(number), self.unit.text.line_range(number + 1));
            line.end < next.start
        };
        is_ended(number) && (number == 0 || is_ended(number - 1))
    }

    /// Indents the comments that have a line to themselves before the token with this index.
    fn comment_lines(&mut self, index: usize, level: usize) {
        for comment in self.unit.comments_before(index) {
            let number = self.unit.text.line_and_column(comment.start as u32).0;
            let line = self.unit.text.line_range(number);
            let text = self.unit.slice(line).trim_ascii();
            if text == self.unit.slice(comment).trim_ascii_end() && self.is_whole_line(number) {
                self.replace(number, self.style.indent.repeat(level) + text);
            }
        }
    }

    fn replace(&mut self, number: u32, text: String) {
        let old = self.unit.slice(self.unit.text.line_range(number));
        if old != text {
            let range = TextRange { start: TextPosition::line_start(number), end: TextPosition::after(number, old) };
            self.edits.push((range, text));
        }
    }
}
