//! The objects of `--format json` and of the server's event stream. Their shapes are a contract.

use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use vaultbake_diagnostics::{Code, Diagnostic, Location, Position, Severity};
use vaultbake_engine::{Listed, Report};
use vaultbake_source::Tree;

#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Event<'a> {
    Diagnostic {
        severity: Severity,
        #[schemars(with = "String")]
        code: Code,
        message: &'a str,
        #[serde(flatten)]
        place: Option<EventPlace>,
        notes: Vec<String>,
    },
    Built {
        built: usize,
        cached: usize,
        failed: usize,
        changed: Vec<&'a str>,
        removed: &'a [Arc<str>],
        /// Counts the references to things that are in no layer.
        missing: usize,
        /// Counts the files in the layers that nothing is made from.
        ignored: usize,
        ms: u64,
        /// Holds the manifest's entries for `changed`. Only the event stream has them.
        #[serde(skip_serializing_if = "Option::is_none")]
        assets: Option<&'a BTreeMap<Arc<str>, Listed>>,
    },
    /// These assets are ready ahead of the manifest. The next `built` names each of them again.
    Updated { changed: Vec<&'a str>, assets: &'a BTreeMap<Arc<str>, Listed> },
    Ready {
        #[serde(skip_serializing_if = "Option::is_none")]
        url: Option<&'a str>,
    },
    /// The events that a client missed are gone, so it must load the manifest again.
    Reset,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Place")]
pub struct EventPlace {
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<u64>,
}

impl EventPlace {
    /// With a tree, a file goes by its path in its layer.
    pub fn in_layer(location: &Location, tree: Option<&Tree>) -> EventPlace {
        let file = tree.map_or_else(|| location.file.to_string(), |tree| tree.display_name(&location.file));
        EventPlace::new(file, &location.position)
    }

    pub fn new(file: String, position: &Position) -> EventPlace {
        match *position {
            Position::WholeFile => EventPlace { file, line: None, column: None, offset: None },
            Position::Offset(offset) => EventPlace { file, line: None, column: None, offset: Some(offset) },
            Position::Text { line, column, .. } => {
                EventPlace { file, line: Some(line), column: Some(column), offset: None }
            }
        }
    }
}

impl std::fmt::Display for EventPlace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.line.zip(self.column), self.offset) {
            (Some((line, column)), _) => write!(f, "{}:{line}:{column}", self.file),
            (_, Some(offset)) => write!(f, "{}, offset {offset} ({offset:#x})", self.file),
            _ => f.write_str(&self.file),
        }
    }
}

/// A diagnostic's notes, one line each.
pub fn note_lines(diagnostic: &Diagnostic, place: impl Fn(&Location) -> EventPlace) -> Vec<String> {
    let line = |note: &vaultbake_diagnostics::Note| match &note.location {
        Some(location) => format!("{}, at {}", note.message, place(location)),
        None => note.message.clone(),
    };
    diagnostic.notes.iter().map(line).collect()
}

impl<'a> Event<'a> {
    pub fn diagnostic(diagnostic: &'a Diagnostic, tree: Option<&Tree>) -> Self {
        let place = |location: &Location| EventPlace::in_layer(location, tree);
        Event::Diagnostic {
            severity: diagnostic.severity,
            code: diagnostic.code,
            message: &diagnostic.message,
            place: diagnostic.location.as_ref().map(place),
            notes: note_lines(diagnostic, place),
        }
    }

    pub fn built(report: &'a Report, elapsed: Duration, with_entries: bool) -> Self {
        Event::Built {
            built: report.built,
            cached: report.cached,
            failed: report.failed,
            changed: report.changed.keys().map(|key| &**key).collect(),
            removed: &report.removed,
            missing: report.missing,
            ignored: report.ignored,
            ms: elapsed.as_millis() as u64,
            assets: with_entries.then_some(&report.changed),
        }
    }

    pub fn updated(assets: &'a BTreeMap<Arc<str>, Listed>) -> Self {
        Event::Updated { changed: assets.keys().map(|key| &**key).collect(), assets }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("an event is plain data")
    }
}
