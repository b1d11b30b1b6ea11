//! Collects one file's diagnostics, by byte offset in its text.

use vaultbake_diagnostics::{Code, Diagnostic, Location, Note};

/// Past this many errors, or warnings, in one file, no more are shown.
const MOST_SHOWN: usize = 100;

pub struct DialectReport<'a> {
    file: &'a str,
    text: &'a [u8],
    /// Counts the warnings first and the errors second.
    counts: [usize; 2],
    diagnostics: Vec<Diagnostic>,
}

/// The text need not be UTF-8.
pub fn locate(file: &str, text: &[u8], offset: usize) -> Location {
    let (head, tail) = text.split_at(offset.min(text.len()));
    let line = memchr::memchr_iter(b'\n', head).count() as u32 + 1;
    let before = String::from_utf8_lossy(&head[memchr::memrchr(b'\n', head).map_or(0, |end| end + 1)..]);
    let rest = String::from_utf8_lossy(&tail[..memchr::memchr(b'\n', tail).unwrap_or(tail.len())]);
    let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
    let (marked, after) = rest.split_at(rest.ceil_char_boundary(word.max(1)));
    Location::in_line(file, line, [&before, marked, after])
}

pub fn malformed(name: &str, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Malformed, message).at(Location::file(name))
}

/// Serves callers that take one diagnostic, by returning the first error with the others as its notes.
pub fn first_error(diagnostics: Vec<Diagnostic>) -> Result<(), Diagnostic> {
    let errors = diagnostics.into_iter().filter(Diagnostic::is_error);
    errors.reduce(|first, next| first.note(format!("also: {}", next.message), next.location)).map_or(Ok(()), Err)
}

impl<'a> DialectReport<'a> {
    pub fn new(file: &'a str, text: &'a [u8]) -> Self {
        DialectReport { file, text, counts: [0; 2], diagnostics: Vec::new() }
    }

    pub fn add(&mut self, code: Code, offset: usize, message: impl Into<String>) {
        self.push(Diagnostic::new(code, message), offset);
    }

    /// Adds a diagnostic with a note that points at a second place.
    pub fn add_pair(&mut self, code: Code, (offset, message): (usize, String), (other, note): (usize, &str)) {
        let (file, text) = (self.file, self.text);
        if let Some(added) = self.push(Diagnostic::new(code, message), offset) {
            added.notes.push(Note { message: note.into(), location: Some(locate(file, text, other)) });
        }
    }

    /// Returns the diagnostic, if it is shown.
    fn push(&mut self, diagnostic: Diagnostic, offset: usize) -> Option<&mut Diagnostic> {
        let count = &mut self.counts[usize::from(diagnostic.is_error())];
        *count += 1;
        if *count <= MOST_SHOWN {
            self.diagnostics.push(diagnostic.at(locate(self.file, self.text, offset)));
            return self.diagnostics.last_mut();
        }
        if *count == MOST_SHOWN + 1 {
            let what = if diagnostic.is_error() { "errors" } else { "warnings" };
            let message = format!("this file has more than {MOST_SHOWN} {what}; the rest are not shown");
            self.diagnostics.push(Diagnostic::new(diagnostic.code, message).at(Location::file(self.file)));
        }
        None
    }

    /// Returns the diagnostics in the order of their places.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by(|a, b| a.location.cmp(&b.location));
        self.diagnostics
    }
}
