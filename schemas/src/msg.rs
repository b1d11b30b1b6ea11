//! MSG: a run of `{number}{audio}{text}`. Only braces matter; there are no comments or escapes.
//!
//! Decode the file first: in some code pages a character's second byte equals a brace.

use crate::TextError;
use std::ops::Range;

/// The engine's buffer for a field has this size, including its terminator.
const FIELD_LIMIT: usize = 1024;

#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct MessageEntry {
    pub number: i32,
    pub audio: String,
    pub text: String,
    /// The entry's first brace is at this byte offset.
    #[serde(skip)]
    pub offset: usize,
}

/// Returns every entry in file order. In the game, the later of two duplicates wins.
///
/// `stored_length` gives the number of bytes that a piece of text takes in the file.
pub fn entries(text: &str, stored_length: impl Fn(&str) -> usize) -> Result<Vec<MessageEntry>, TextError> {
    TextError::refuse_binary(text)?;
    let mut entries = Vec::new();
    match read(Fields { text, position: 0, stored_length }, &mut entries) {
        Ok(()) => Ok(entries),
        Err(error) => Err(earlier_cause(text, entries.last(), &error).unwrap_or(error)),
    }
}

/// Where the inside of each field lies. The game skips all other text, so that text is a comment.
pub fn field_ranges(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let after = |from: usize, brace: u8| Some(from + find_either(&text[from..], brace, brace)? + 1);
    let next = move |from: usize| after(from, b'{').and_then(|start| Some(start..after(start, b'}')? - 1));
    std::iter::successors(next(0), move |field| next(field.end))
}

/// Most braces come within a few bytes, where a search by vectors would only be starting up.
#[inline]
fn find_either(text: &[u8], one: u8, other: u8) -> Option<usize> {
    let (near, far) = text.split_at(text.len().min(8));
    let in_far = || Some(near.len() + memchr::memchr2(one, other, far)?);
    near.iter().position(|&byte| byte == one || byte == other).or_else(in_far)
}

/// An entry that lacks a brace or a field takes the next entry's number for its text, so the game only
/// fails at that next entry. This finds the mistake in `last`, the last entry that could be read.
fn earlier_cause(text: &str, last: Option<&MessageEntry>, error: &TextError) -> Option<TextError> {
    let last = last?;
    let entry = &text[last.offset..];
    let fields: Vec<Range<usize>> = field_ranges(entry.as_bytes()).take(3).collect();
    let is_number = last.text.rsplit('{').next()?.parse::<i32>().is_ok();
    if !is_number || text[last.offset + fields[2].end..error.offset].contains('\n') {
        return None;
    }
    let (offset, problem) = match fields.iter().find(|field| entry[(*field).clone()].contains('{')) {
        Some(field) => (field.start - 1, "this `{` is not closed before the next `{`"),
        None if entry[fields[1].end..fields[2].start].contains('\n') => {
            (0, "this entry has only two fields; an entry is {number}{audio}{text}")
        }
        None => return None,
    };
    Some(TextError {
        offset: last.offset + offset,
        problem: format!("{problem}, and the game stops reading at the next entry"),
    })
}

fn read(mut fields: Fields<impl Fn(&str) -> usize>, entries: &mut Vec<MessageEntry>) -> Result<(), TextError> {
    while let Some((offset, number)) = fields.next()? {
        if entries.len() == TextError::MOST_ITEMS {
            return Err(TextError::too_many("entries", offset));
        }
        let unfinished =
            || TextError { offset, problem: "the file ends inside this entry, which needs three fields".into() };
        let (_, audio) = fields.next()?.ok_or_else(unfinished)?;
        let (_, text) = fields.next()?.ok_or_else(unfinished)?;
        let number = number.parse().map_err(|_| TextError {
            offset,
            problem: format!("`{number}` is not a message number; an entry is {{number}}{{audio}}{{text}}"),
        })?;
        entries.push(MessageEntry { number, audio, text, offset });
    }
    Ok(())
}

struct Fields<'a, F> {
    text: &'a str,
    position: usize,
    stored_length: F,
}

impl<F: Fn(&str) -> usize> Fields<'_, F> {
    fn next(&mut self) -> Result<Option<(usize, String)>, TextError> {
        let rest = &self.text.as_bytes()[self.position..];
        let Some(skipped) = find_either(rest, b'{', b'}') else { return Ok(None) };
        let offset = self.position + skipped;
        let error = |problem: &str| TextError { offset, problem: problem.to_owned() };
        if rest[skipped] == b'}' {
            return Err(error("this `}` closes nothing, and the game stops reading here"));
        }
        let (inside, never_closed) = (&self.text[offset + 1..], || error("this `{` is never closed"));
        let stop = find_either(inside.as_bytes(), b'}', b'\n').ok_or_else(never_closed)?;
        let length = stop + find_either(&inside.as_bytes()[stop..], b'}', b'}').ok_or_else(never_closed)?;
        self.position = offset + length + 2;
        let field = if stop < length { inside[..length].lines().collect() } else { inside[..length].to_owned() };
        if field.len() >= FIELD_LIMIT / 2 && (self.stored_length)(&field) >= FIELD_LIMIT {
            return Err(error("this field has 1,024 bytes or more, and the game stops reading here"));
        }
        Ok(Some((offset, field)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(source: &str) -> Vec<(i32, String)> {
        entries(source, str::len).unwrap().into_iter().map(|entry| (entry.number, entry.text)).collect()
    }

    #[test]
    fn only_braces_matter() {
        assert_eq!(texts("#{1}{}{a{b}\n note {+02} {x} {c\r\nd\ne}"), [(1, "a{b".into()), (2, "cde".into())]);
        assert_eq!(texts("no entries"), []);
    }

    #[test]
    fn a_missing_brace_or_field_is_blamed_and_not_the_entry_after_it() {
        for (first, offset) in [("{1}{}{a", 5), ("{1}{{a}", 3), ("{1}{a}", 0), ("{1{}{a}", 0), ("{1}{}{a\nb", 5)] {
            for rest in ["\n{2}{}{b}", "\r\n# note\r\n{2}{s}{b}\r\n{3}{}{c}\r\n"] {
                let source = format!("{{0}}{{}}{{}}\n{first}{rest}");
                assert_eq!(entries(&source, str::len).unwrap_err().offset, 8 + offset, "{source}");
            }
        }
        assert_eq!(entries("{1}{}{{5}\n{x}{}{}", str::len).unwrap_err().offset, 10);
    }

    #[test]
    fn what_stops_the_engine_is_an_error_at_its_place() {
        for (source, offset) in [("{1}{}{a}}", 8), (" {1}{}", 1), ("{1}{}{a", 5), ("{1a}{}{}", 0), ("{ 1}{}{}", 0)] {
            assert_eq!(entries(source, str::len).unwrap_err().offset, offset, "{source}");
        }
        let of_length = |length| entries(&format!("{{1}}{{}}{{{}}}", "x".repeat(length)), str::len);
        assert!(of_length(1023).is_ok());
        assert!(of_length(1024).is_err());
    }
}
