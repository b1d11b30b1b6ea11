//! Plays saved playthroughs on the runtime's world layer, and counts the lines that they show.

mod names;
mod scripts;

pub use scripts::ScriptCoverage;

use crate::conversations::PlayedProject;
use crate::index::ModIndex;
use names::IndexedNames;
use scripts::BuiltScripts;
use serde::Deserialize;
use serde_json::json;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_playthrough::{self as playthrough, PlayStep};
use vaultbake_runner as runner;

/// A line of a script's module.
#[derive(Deserialize)]
struct ModuleLine {
    key: String,
    line: u32,
}

#[derive(Deserialize)]
struct ShownLine {
    at: ModuleLine,
    number: Option<i32>,
}

#[derive(Deserialize)]
struct Complaint {
    step: usize,
    message: String,
    /// What to say of the script's line, and that line.
    cause: Option<(String, ModuleLine)>,
}

/// This is the `Outcome` of `web/runtime/playthrough/play.js`.
#[derive(Deserialize)]
struct PlayOutcome {
    failure: Option<Complaint>,
    warnings: Vec<Complaint>,
    shown: Vec<ShownLine>,
}

pub struct PlayedFile {
    pub steps: usize,
    /// It passed if none of these is an error.
    pub diagnostics: Vec<Diagnostic>,
    shown: Vec<ShownLine>,
}

pub struct PlaythroughPlayer<'i> {
    index: &'i ModIndex<'i>,
    names: IndexedNames<'i>,
    scripts: Arc<BuiltScripts>,
    step_limit: u64,
}

impl PlayedFile {
    pub fn unplayed(diagnostics: Vec<Diagnostic>) -> Self {
        PlayedFile { steps: 0, diagnostics, shown: Vec::new() }
    }

    pub fn has_passed(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

impl<'i> PlaythroughPlayer<'i> {
    pub fn new(index: &'i ModIndex<'i>, step_limit: u64) -> Self {
        let scripts = Arc::new(BuiltScripts::new(index, PlayedProject::new(index.config)));
        PlaythroughPlayer { index, names: IndexedNames::new(index), scripts, step_limit }
    }

    pub fn play(&self, file: &str, bytes: &[u8]) -> PlayedFile {
        let steps = match playthrough::read(file, bytes, &self.names) {
            Ok(steps) => steps,
            Err(errors) => return PlayedFile::unplayed(errors),
        };
        let (config, scripts) = (self.index.config, self.scripts.clone());
        let ((game, ddraw), actions) =
            (config.runtime_options(), Vec::from_iter(steps.iter().map(|step| &step.action)));
        let request =
            json!({ "steps": actions, "language": config.language, "game": game, "ddraw": ddraw }).to_string();
        let (assets, load) = (scripts.project.assets(), Box::new(move |key: &str| scripts.program(key)));
        let json = runner::play_through(&request, self.step_limit, config.script_encoding, assets, load);
        match json.and_then(|json| serde_json::from_str(&json).map_err(|error| error.to_string())) {
            Ok(PlayOutcome { failure, warnings, shown }) => {
                let warnings = warnings.into_iter().map(|warning| self.diagnostic(Code::ScriptError, warning, &steps));
                let failure = failure.map(|failure| self.diagnostic(Code::Playthrough, failure, &steps));
                let diagnostics = config.policy.apply(&Vec::from_iter(warnings.chain(failure)));
                PlayedFile { steps: steps.len(), diagnostics, shown }
            }
            Err(problem) => {
                PlayedFile::unplayed(vec![Diagnostic::new(Code::Playthrough, problem).at(Location::file(file))])
            }
        }
    }

    fn diagnostic(&self, code: Code, Complaint { step, message, cause }: Complaint, steps: &[PlayStep]) -> Diagnostic {
        let diagnostic = Diagnostic::new(code, message).at(steps[step].location.clone());
        match cause.and_then(|(note, at)| Some((note, self.scripts.location(self.index, &at)?))) {
            Some((note, location)) => diagnostic.note(note, Some(location)),
            None => diagnostic,
        }
    }

    /// Covers the scripts that the files ran, or with `is_whole_mod` all that have conversations.
    pub fn coverage(&self, played: &[PlayedFile], is_whole_mod: bool) -> Vec<ScriptCoverage> {
        self.scripts.coverage(played.iter().flat_map(|file| &file.shown), is_whole_mod)
    }
}
