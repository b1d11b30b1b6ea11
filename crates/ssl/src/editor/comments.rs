//! Comments. The lexer drops them, but they are all that lies between tokens.

use super::positions::end_of;
use crate::Unit;
use std::ops::Range;

/// Gives the extent of each comment in the text between two tokens.
fn comments_in(gap: &str) -> impl Iterator<Item = Range<usize>> {
    let next = |from: usize| {
        let start = from + gap[from..].find('/')?;
        let length = match gap[start..].strip_prefix("/*") {
            Some(inside) => inside.find("*/").map(|length| length + 4),
            None => gap[start..].find('\n'),
        };
        Some(start..length.map_or(gap.len(), |length| start + length))
    };
    std::iter::successors(next(0), move |last| next(last.end))
}

/// A line break inside `/* */` does not end a directive.
fn first_line_end(gap: &str) -> Option<usize> {
    let mut from = 0;
    for comment in comments_in(gap).chain(std::iter::once(gap.len()..gap.len())) {
        if let Some(found) = gap[from..comment.start].find('\n') {
            return Some(from + found);
        }
        from = comment.end;
    }
    None
}

pub(super) fn ends_line(gap: &str) -> bool {
    first_line_end(gap).is_some()
}

/// Gives the lines of a comment without its marks, and without the rows of signs that frame it.
fn prose(comment: &str) -> impl Iterator<Item = &str> {
    let lines = comment.lines().map(|line| line.trim_matches(|sign: char| sign.is_whitespace() || "/*".contains(sign)));
    lines.filter(|line| line.contains(char::is_alphanumeric))
}

impl Unit {
    /// The text before the token with this index, or after the last, and its offset.
    pub(super) fn gap_before(&self, index: usize) -> (usize, &str) {
        let start = index.checked_sub(1).map_or(0, |before| end_of(self.tokens[before]) as usize);
        let end = self.tokens.get(index).map_or(self.text.bytes.len(), |token| token.offset as usize);
        (start, self.slice(start..end))
    }

    pub(super) fn comments_before(&self, index: usize) -> impl Iterator<Item = Range<usize>> {
        let (start, gap) = self.gap_before(index);
        comments_in(gap).map(move |comment| start + comment.start..start + comment.end)
    }

    /// The comment on the lines directly above the token `first`, and the one that follows `last` on its line.
    pub(super) fn remark_on(&self, first: usize, last: usize) -> String {
        let (above, after) = (self.gap_before(first).1, self.gap_before(last + 1).1);
        let above = if first == 0 { above } else { &above[first_line_end(above).unwrap_or(above.len())..] };
        let (mut touching, mut end) = (Vec::new(), above.len());
        for comment in Vec::from_iter(comments_in(above)).into_iter().rev() {
            // Code that was commented out says nothing about its neighbour.
            let is_code = prose(&above[comment.clone()]).any(|line| line.starts_with('#') || line.ends_with(';'));
            if is_code || above[comment.end..end].matches('\n').count() > 1 {
                break;
            }
            end = comment.start;
            touching.insert(0, &above[comment]);
        }
        let after = &after[..first_line_end(after).unwrap_or(after.len())];
        touching.extend(comments_in(after).map(|comment| &after[comment]));
        Vec::from_iter(touching.into_iter().flat_map(prose)).join("\n")
    }
}
