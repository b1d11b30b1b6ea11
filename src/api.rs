//! The public Rust API. Its types are its own, so that the inside can change.

use crate::bake::Bakers;
use crate::config::{Config, Overrides};
use crate::event::{EventPlace, note_lines};
use crate::findings::{Found, Sieve};
use std::fmt;
use std::path::PathBuf;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_engine::{Engine, Mode, Observer, Options};
use vaultbake_source::Tree;
use vaultbake_ssl::limits::STACK_BYTES;

/// One build. Without [`config`](Build::config) it reads `./config.toml`, if there is one.
#[derive(Debug, Clone, Default)]
pub struct Build(Overrides);

/// What a build did. Counts are of assets.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Summary {
    /// These were made in this run.
    pub built: usize,
    /// These were already up to date.
    pub cached: usize,
    /// These had errors, and were left out of the manifest.
    pub failed: usize,
    /// The keys whose entries are new or different.
    pub changed: Vec<String>,
    /// The keys that left the manifest.
    pub removed: Vec<String>,
    /// The errors and warnings of every asset, cached ones too.
    pub problems: Vec<Problem>,
}

/// An error or a warning. It displays as one line, with its place and its notes.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Problem {
    /// A stable name, such as `undefined-name`.
    pub code: &'static str,
    /// This is false for a warning.
    pub is_error: bool,
    /// The file's path in its layer.
    pub file: Option<String>,
    /// Lines count from 1. Only a problem in a text file has one.
    pub line: Option<u32>,
    text: String,
}

impl Build {
    /// Starts from the settings that `vaultbake build` has with no arguments.
    pub fn new() -> Self {
        Build::default()
    }

    /// Reads this config.
    pub fn config(mut self, file: impl Into<PathBuf>) -> Self {
        self.0.config = Some(file.into());
        self
    }

    /// Adds a folder or an archive above those added before. These replace the config's layers.
    pub fn layer(mut self, path: impl Into<PathBuf>) -> Self {
        self.0.layers.push(path.into());
        self
    }

    /// Writes to this folder, in place of the config's.
    pub fn out(mut self, folder: impl Into<PathBuf>) -> Self {
        self.0.out = Some(folder.into());
        self
    }

    /// Builds on all cores. Broken inputs are in the summary; an error means that there was no build,
    /// because of the config, the disk or another process.
    pub fn run(&self) -> Result<Summary, Problem> {
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
        let pool = pool.map_err(|error| Diagnostic::new(Code::Config, format!("cannot start threads: {error}")));
        pool.and_then(|pool| pool.install(|| self.run_here())).map_err(|error| Problem::new(&error, None))
    }

    fn run_here(&self) -> Result<Summary, Diagnostic> {
        let config = Config::load(&self.0)?;
        let mut sieve = Sieve::open(&config)?;
        let options = Options { mode: Mode::Build, only: Vec::new(), policy: config.policy.clone() };
        let mut engine = Engine::open(config.roots.clone(), Bakers::new(&config), options)?;
        let report = engine.build_once(&Unobserved)?.expect("nothing calls it off");
        let diagnostics = sieve.sift(Found::by_build(&engine, report.diagnostics, &[])).diagnostics;
        sieve.save();
        Ok(Summary {
            built: report.built,
            cached: report.cached,
            failed: report.failed,
            changed: report.changed.keys().map(ToString::to_string).collect(),
            removed: report.removed.iter().map(ToString::to_string).collect(),
            problems: diagnostics.iter().map(|problem| Problem::new(problem, Some(engine.tree()))).collect(),
        })
    }
}

struct Unobserved;

impl Observer for Unobserved {}

impl Summary {
    /// Returns true if there was no error, which is when `vaultbake build` ends with status 0.
    pub fn succeeded(&self) -> bool {
        !self.problems.iter().any(|problem| problem.is_error)
    }
}

impl Problem {
    fn new(diagnostic: &Diagnostic, tree: Option<&Tree>) -> Self {
        let place = diagnostic.location.as_ref().map(|location| EventPlace::in_layer(location, tree));
        let notes = note_lines(diagnostic, |location| EventPlace::in_layer(location, tree));
        let message = [diagnostic.message.clone()].into_iter().chain(notes).collect::<Vec<_>>().join("; ");
        Problem {
            code: diagnostic.code.name(),
            is_error: diagnostic.is_error(),
            text: place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default() + &message,
            line: place.as_ref().and_then(|place| place.line),
            file: place.map(|place| place.file),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Problem {}
