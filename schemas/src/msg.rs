//! MSG: a run of `{number}{audio}{text}`. Only braces matter; there are no comments or escapes.
//!
//! Decode the file first: in some code pages a character's second byte equals a brace.

use crate::TextError;

/// The engine's buffer for a field, terminator included.
const FIELD_LIMIT: usize = 1024;

#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Entry {
    pub number: i32,
    pub audio: String,
    pub text: String,
    /// Byte offset of the entry's first brace.
    #[serde(skip)]
    pub offset: usize,
}

/// Every entry in file order; in the game a later duplicate wins.
///
/// `stored_length` gives the number of bytes that a piece of text takes in the file.
pub fn entries(text: &str, stored_length: impl Fn(&str) -> usize) -> Result<Vec<Entry>, TextError> {
    TextError::refuse_binary(text)?;
    let mut fields = Fields { text, position: 0, stored_length };
    let mut entries = Vec::new();
    while let Some((offset, number)) = fields.next()? {
        let unfinished =
            || TextError { offset, problem: "the file ends inside this entry, which needs three fields".into() };
        let (_, audio) = fields.next()?.ok_or_else(unfinished)?;
        let (_, text) = fields.next()?.ok_or_else(unfinished)?;
        let number = number.parse().map_err(|_| TextError {
            offset,
            problem: format!("`{number}` is not a message number; an entry is {{number}}{{audio}}{{text}}"),
        })?;
        entries.push(Entry { number, audio, text, offset });
    }
    Ok(entries)
}

struct Fields<'a, F> {
    text: &'a str,
    position: usize,
    stored_length: F,
}

impl<F: Fn(&str) -> usize> Fields<'_, F> {
    fn next(&mut self) -> Result<Option<(usize, String)>, TextError> {
        let rest = &self.text.as_bytes()[self.position..];
        let Some(skipped) = rest.iter().position(|byte| matches!(byte, b'{' | b'}')) else { return Ok(None) };
        let offset = self.position + skipped;
        let error = |problem: &str| TextError { offset, problem: problem.to_owned() };
        if rest[skipped] == b'}' {
            return Err(error("this `}` closes nothing, and the game stops reading here"));
        }
        let (field, _) = self.text[offset + 1..].split_once('}').ok_or_else(|| error("this `{` is never closed"))?;
        self.position = offset + field.len() + 2;
        let field = if field.contains('\n') { field.lines().collect() } else { field.to_owned() };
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
    fn what_stops_the_engine_is_an_error_at_its_place() {
        for (source, offset) in [("{1}{}{a}}", 8), (" {1}{}", 1), ("{1}{}{a", 5), ("{1a}{}{}", 0), ("{ 1}{}{}", 0)] {
            assert_eq!(entries(source, str::len).unwrap_err().offset, offset, "{source}");
        }
        let of_length = |length| entries(&format!("{{1}}{{}}{{{}}}", "x".repeat(length)), str::len);
        assert!(of_length(1023).is_ok());
        assert!(of_length(1024).is_err());
    }
}
