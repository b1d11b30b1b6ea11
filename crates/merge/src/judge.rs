//! Records each conflict in words, and says which side wins it.

use crate::{Merger, Three};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MergeSide {
    Ours = 1,
    Theirs = 2,
}

impl MergeSide {
    pub fn of<T>(self, [_, ours, theirs]: Three<T>) -> T {
        if self == MergeSide::Ours { ours } else { theirs }
    }

    pub fn other(self) -> MergeSide {
        if self == MergeSide::Ours { MergeSide::Theirs } else { MergeSide::Ours }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct ConflictPlace {
    pub elevation: usize,
    pub tile: i64,
}

#[derive(Debug, Clone, Serialize)]
pub struct MergeConflict {
    /// It stays the same in any merge that has the same ancestor and the same dispute.
    pub id: String,
    pub subject: String,
    /// These two say what each side did, as the end of a sentence that starts with the side.
    pub ours: String,
    pub theirs: String,
    /// In a map, this is where each side has the subject.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<[ConflictPlace; 2]>,
}

impl fmt::Display for MergeConflict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: we {}, and they {}", self.subject, self.ours, self.theirs)
    }
}

/// What a conflict is about.
#[derive(Clone, Default)]
pub struct Subject {
    pub id: String,
    pub words: String,
    pub places: Option<[ConflictPlace; 2]>,
}

impl Subject {
    pub fn whole(words: &str) -> Self {
        Subject { id: words.into(), words: words.into(), places: None }
    }

    pub fn field(&self, path: &str) -> Self {
        let words = if self.words.is_empty() { format!("`{path}`") } else { format!("`{path}` of {}", self.words) };
        Subject { id: format!("{}.{path}", self.id), words, places: self.places }
    }
}

pub struct Judge<'a> {
    pub merger: &'a Merger<'a>,
    pub conflicts: Vec<MergeConflict>,
    pub notes: Vec<String>,
}

impl<'a> Judge<'a> {
    pub fn new(merger: &'a Merger<'a>) -> Self {
        Judge { merger, conflicts: Vec::new(), notes: Vec::new() }
    }

    pub fn settle(&mut self, subject: &Subject, [ours, theirs]: [String; 2]) -> MergeSide {
        let Subject { id, words, places } = subject.clone();
        self.conflicts.push(MergeConflict { id, subject: words, ours, theirs, places });
        (self.merger.choose)(&subject.id)
    }

    /// Gives the position of the version to keep, when `values` are what each holds. `account` says what a side did.
    pub fn pick<T: PartialEq>(
        &mut self,
        values: Three<T>,
        subject: impl FnOnce() -> Subject,
        account: impl Fn(usize) -> String,
    ) -> usize {
        match &values {
            [base, ours, theirs] if ours == theirs || base == theirs => 1,
            [base, ours, _] if base == ours => 2,
            _ => self.settle(&subject(), [1, 2].map(account)) as usize,
        }
    }
}
