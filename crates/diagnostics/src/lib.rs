//! Errors and warnings about users' files, as data. A front end turns them into text.

mod allow;
mod code;
mod comments;
pub mod json;
mod suggest;

pub use allow::AllowComments;
pub use code::{Code, Rank};
pub use comments::CommentStyle;
pub use suggest::{did_you_mean, suggested_in, unseen_character};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use vaultbake_schemas::BinaryError;

/// Longer source lines are cut to a window around the place, so a diagnostic stays small.
const EXCERPT_CHARS: usize = 200;
const EXPANDED_FROM: &str = "expanded from macro";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub location: Option<Location>,
    pub notes: Vec<Note>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Note {
    pub message: String,
    pub location: Option<Location>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Location {
    /// The name by which the file was looked up, so a cached diagnostic is valid in any checkout.
    pub file: Arc<str>,
    pub position: Position,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Position {
    WholeFile,
    Offset(u64),
    /// Line and column count from 1, the column in characters.
    Text {
        line: u32,
        column: u32,
        excerpt: Box<Excerpt>,
    },
}

/// The source line, split around the part to point at.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Excerpt {
    pub before: String,
    pub marked: String,
    pub after: String,
}

impl Location {
    pub fn file(file: &str) -> Self {
        Location { file: file.into(), position: Position::WholeFile }
    }

    pub fn offset(file: &str, offset: u64) -> Self {
        Location { file: file.into(), position: Position::Offset(offset) }
    }

    /// Points at `marked` on a line whose text is `before`, then `marked`, then `after`.
    pub fn in_line(file: &str, line: u32, [before, marked, after]: [&str; 3]) -> Self {
        let skipped = before.chars().count();
        let head = |text: &str| text.trim_end_matches(['\r', '\n']).chars().take(EXCERPT_CHARS).collect();
        let excerpt = Box::new(Excerpt {
            before: before.chars().skip(skipped.saturating_sub(EXCERPT_CHARS)).collect(),
            marked: head(marked),
            after: head(after),
        });
        Location { file: file.into(), position: Position::Text { line, column: skipped as u32 + 1, excerpt } }
    }

    /// The place of the character at a byte offset of `text`.
    pub fn in_text(file: &str, text: &str, offset: usize) -> Self {
        let (head, tail) = text.split_at(text.floor_char_boundary(offset));
        let line = memchr::memchr_iter(b'\n', head.as_bytes()).count() as u32 + 1;
        let before = head.rsplit('\n').next().unwrap_or_default();
        let rest = tail.lines().next().unwrap_or_default();
        let (marked, after) = rest.split_at(rest.ceil_char_boundary(1));
        Location::in_line(file, line, [before, marked, after])
    }
}

impl Diagnostic {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Diagnostic { severity: code.severity(), code, message: message.into(), location: None, notes: Vec::new() }
    }

    pub fn malformed(file: &str, error: &BinaryError) -> Self {
        Diagnostic::new(Code::Malformed, error.to_string()).at(Location::offset(file, error.offset))
    }

    pub fn at(mut self, location: Location) -> Self {
        self.location = Some(location);
        self
    }

    pub fn note(mut self, message: impl Into<String>, location: Option<Location>) -> Self {
        self.notes.push(Note { message: message.into(), location });
        self
    }

    pub fn expanded_from(self, macro_name: &str, location: Location) -> Self {
        self.note(format!("{EXPANDED_FROM} `{macro_name}`"), Some(location))
    }

    /// Its own place, and then its place in each macro that it came through.
    pub fn places(&self) -> impl Iterator<Item = &Location> {
        let macros = self.notes.iter().filter(|note| note.message.starts_with(EXPANDED_FROM));
        self.location.iter().chain(macros.filter_map(|note| note.location.as_ref()))
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Which warnings to hide, and which to count as errors.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Policy {
    pub allow: Vec<Code>,
    /// These are shown though they are off by default.
    pub warn: Vec<Code>,
    pub deny: Vec<Code>,
    pub deny_warnings: bool,
}

impl Policy {
    /// Whether findings of this code are wanted. A costly check may ask first.
    pub fn shows(&self, code: Code) -> bool {
        !self.allow.contains(&code)
            && (code.is_on_by_default() || self.warn.contains(&code) || self.deny.contains(&code))
    }

    /// Shows the same codes, and counts none as an error.
    pub fn lenient(&self) -> Policy {
        Policy { warn: [&self.warn[..], &self.deny].concat(), deny: Vec::new(), deny_warnings: false, ..self.clone() }
    }

    /// Picks which of a run's diagnostics to show. One that many assets share, through a header or a palette, is shown
    /// once.
    pub fn apply<'a>(&self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Diagnostic> {
        let mut seen = FxHashSet::default();
        diagnostics
            .into_iter()
            .filter(|diagnostic| diagnostic.is_error() || self.shows(diagnostic.code))
            .filter(|diagnostic| seen.insert((diagnostic.code, &diagnostic.message, &diagnostic.location)))
            .map(|diagnostic| {
                let denied = self.deny_warnings || self.deny.contains(&diagnostic.code);
                Diagnostic {
                    severity: if denied { Severity::Error } else { diagnostic.severity },
                    ..diagnostic.clone()
                }
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_explains_every_code() {
        let manual = include_str!("../../../docs/setup/diagnostics.md");
        let missing: Vec<_> =
            Code::ALL.iter().filter(|code| !manual.contains(&format!("| `{}` |", code.name()))).collect();
        assert!(missing.is_empty(), "{missing:?}");
    }

    #[test]
    fn columns_count_characters() {
        let Position::Text { line, column, excerpt } = Location::in_text("f", "a\r\néé}x\r\n", 7).position else {
            panic!()
        };
        assert_eq!((line, column, &*excerpt.marked, &*excerpt.after), (2, 3, "}", "x"));
    }
}
