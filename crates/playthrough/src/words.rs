//! Cuts one line into words.

use std::ops::Range;
use vaultbake_diagnostics::{Code, Diagnostic, Location};

/// Word processors turn the first kind of quote into the others.
const OPENING_QUOTES: [char; 3] = ['"', '“', '„'];
const CLOSING_QUOTES: [char; 3] = ['"', '”', '“'];
const OPERATOR_LETTERS: [char; 4] = ['=', '!', '<', '>'];

#[derive(Clone)]
pub struct Words<'a> {
    file: &'a str,
    number: u32,
    text: &'a str,
    spans: Vec<Range<usize>>,
    next: usize,
}

/// The text between the quotes of a word, if it has both.
pub fn unquoted(word: &str) -> Option<&str> {
    word.strip_prefix(OPENING_QUOTES)?.strip_suffix(CLOSING_QUOTES)
}

impl<'a> Words<'a> {
    pub fn new(file: &'a str, number: u32, text: &'a str) -> Self {
        let (mut spans, mut rest) = (Vec::new(), text.trim_start());
        while !rest.is_empty() && !rest.starts_with('#') {
            let length = if let Some(quoted) = rest.strip_prefix(OPENING_QUOTES) {
                let after = quoted.split_once(CLOSING_QUOTES).map_or("", |(_, after)| after);
                rest.len() - after.len()
            } else {
                let is_operator = rest.starts_with(OPERATOR_LETTERS);
                let ends = |letter: char| {
                    letter.is_whitespace()
                        || letter == '#'
                        || OPENING_QUOTES.contains(&letter)
                        || OPERATOR_LETTERS.contains(&letter) != is_operator
                };
                rest.find(ends).unwrap_or(rest.len())
            };
            let start = text.len() - rest.len();
            spans.push(start..start + length);
            rest = rest[length..].trim_start();
        }
        Words { file, number, text, spans, next: 0 }
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.ahead(0)
    }

    pub fn ahead(&self, skipped: usize) -> Option<&'a str> {
        self.spans.get(self.next + skipped).map(|span| &self.text[span.clone()])
    }

    /// `wanted` says what belongs here, for the error if the line has ended.
    pub fn take(&mut self, wanted: &str) -> Result<&'a str, Diagnostic> {
        let word = self.peek().ok_or_else(|| self.error(format!("{wanted} must follow")))?;
        self.next += 1;
        Ok(word)
    }

    pub fn skip(&mut self, keyword: &str) -> bool {
        let is_there = self.peek().is_some_and(|word| word.eq_ignore_ascii_case(keyword));
        self.next += usize::from(is_there);
        is_there
    }

    pub fn require(&mut self, keyword: &str) -> Result<(), Diagnostic> {
        let word = self.take(&format!("`{keyword}`"))?;
        if word.eq_ignore_ascii_case(keyword) { Ok(()) } else { Err(self.error(format!("`{keyword}` belongs here"))) }
    }

    /// Takes the rest of the line as it is written.
    pub fn rest(&mut self) -> &'a str {
        let span = self.span_from(self.next);
        self.next = self.spans.len();
        &self.text[span]
    }

    /// The line without its comment.
    pub fn code(&self) -> &'a str {
        &self.text[self.span_from(0)]
    }

    fn span_from(&self, first: usize) -> Range<usize> {
        self.spans.get(first).zip(self.spans.last()).map_or(0..0, |(first, last)| first.start..last.end)
    }

    fn location(&self, span: Range<usize>) -> Location {
        Location::in_line(
            self.file,
            self.number,
            [&self.text[..span.start], &self.text[span.clone()], &self.text[span.end..]],
        )
    }

    pub fn whole_line(&self) -> Location {
        self.location(self.span_from(0))
    }

    /// Points at the word that was taken last.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        let span = self.spans.get(self.next.saturating_sub(1)).cloned().unwrap_or(0..0);
        Diagnostic::new(Code::Syntax, message).at(self.location(span))
    }
}
