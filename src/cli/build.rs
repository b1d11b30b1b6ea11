//! `vaultbake build`

use super::findings::FindingArguments;
use super::print::{PrintFormat, Printer, to_stderr};
use super::progress::Progress;
use super::{Deny, Outcome, ProjectArguments, start_workers, status_of, usage_error};
use crate::bake::{Bakers, Kind};
use crate::config::{Config, Overrides};
use crate::findings::{Found, Pass};
use crate::signals;
use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};
use std::time::Instant;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Engine, Mode, Observer, Options};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub project: ProjectArguments,
    /// Worker threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Count warnings as errors
    #[arg(long, value_name = "WHAT")]
    pub deny: Option<Deny>,
    /// Build these kinds, and leave the others' entries and files as they are
    #[arg(long, value_name = "KIND", value_delimiter = ',', conflicts_with = "write_baseline", value_parser = clap::builder::PossibleValuesParser::new(Kind::ALL.iter().map(|kind| kind.name())))]
    pub only: Vec<String>,
    /// How to print diagnostics and results
    #[arg(long, value_enum, default_value_t)]
    pub format: PrintFormat,
    #[command(flatten)]
    pub findings: FindingArguments,
}

impl Arguments {
    pub fn overrides(&self) -> Overrides {
        self.findings.lay_over(Overrides { deny_warnings: self.deny.is_some(), ..self.project.overrides() })
    }
}

pub struct Interruptible {
    pub progress: Progress,
    /// Holds the exit status once a signal has asked the build to stop.
    stopped: Arc<OnceLock<u8>>,
}

impl Interruptible {
    pub fn listening() -> Result<Self, Diagnostic> {
        let observer = Interruptible { progress: Progress::new(), stopped: Arc::default() };
        let stopped = observer.stopped.clone();
        signals::on_stop(move |status| _ = stopped.set(status))
            .map_err(|error| usage_error(format!("cannot start: {error}")))?;
        Ok(observer)
    }

    /// The exit status of a run that was stopped.
    pub fn status(&self) -> u8 {
        self.stopped.get().copied().unwrap_or(130)
    }
}

impl Observer for Interruptible {
    fn start(&self, jobs: usize) {
        self.progress.start(jobs);
    }

    fn advance(&self) {
        self.progress.advance();
    }

    fn should_stop(&self) -> bool {
        self.stopped.get().is_some()
    }
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    let (started, observer) = (Instant::now(), Interruptible::listening()?);
    start_workers(arguments.jobs)?;

    let config = Config::load(&arguments.overrides())?;
    let mut sieve = arguments.findings.open_sieve(&config)?;
    let options = Options { mode: Mode::Build, only: arguments.only.clone(), policy: config.policy.clone() };
    let mut engine = Engine::open(config.roots.clone(), Bakers::new(&config), options)?;
    let built = engine.build_once(&observer);
    observer.progress.clear();
    let Some(mut report) = built? else {
        to_stderr("interrupted; the manifest is unchanged, and finished work is cached\n");
        return Ok(observer.status());
    };
    let found = Found::by_build(&engine, report.diagnostics, &arguments.only);
    report.diagnostics = arguments.findings.report(&mut sieve, Pass::Build, found, printer)?;
    sieve.save();
    printer.summary(&report, started.elapsed());
    // Freeing a large tree piece by piece takes longer than a build with nothing to do.
    std::mem::forget(engine);
    Ok(status_of(&report.diagnostics))
}
