//! `vaultbake check`

use super::print::{PrintFormat, Printer, count, to_stdout};
use super::{Outcome, build, start_workers, status_of};
use crate::bake::Kind;
use crate::check::{self, CheckFindings};
use crate::config::Config;
use crate::findings::{Found, Pass};
use crate::index::{self, ModIndex};
use std::mem::ManuallyDrop;
use std::time::Instant;
use vaultbake_engine::Report;

/// Find the mistakes between files that would show only in play; writes nothing
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  vaultbake check
  vaultbake check --deny warnings --format github")]
pub struct Arguments {
    #[command(flatten)]
    pub build: build::Arguments,
}

pub fn run(Arguments { build: arguments }: &Arguments, printer: &Printer) -> Outcome {
    let started = Instant::now();
    start_workers(arguments.jobs)?;
    let config = Config::load(&arguments.overrides())?;
    let mut sieve = arguments.findings.open_sieve(&config)?;
    // Freeing these piece by piece would take longer than the checks do.
    let run = ManuallyDrop::new(index::gather(&config));
    let index = ManuallyDrop::new(ModIndex::new(&config, run.results()));
    let covers = |kind: Kind| arguments.only.is_empty() || arguments.only.iter().any(|only| only == kind.name());
    let CheckFindings { diagnostics, checked, failed } = check::check(&index, covers);
    let found = Found::by_check(index.tree, config.policy.apply(&diagnostics), &arguments.only);
    let diagnostics = arguments.findings.report(&mut sieve, Pass::Check, found, printer)?;
    let status = status_of(&diagnostics);
    if printer.format == PrintFormat::Json {
        printer.summary(&Report { built: checked, failed, ..Report::default() }, started.elapsed());
    } else {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let counts = [(checked + failed, "asset"), (errors, "error"), (diagnostics.len() - errors, "warning")];
        let [assets, errors, warnings] = counts.map(|(number, noun)| count(number, noun));
        to_stdout(&format!("{assets} checked, {errors}, {warnings} ({} ms)\n", started.elapsed().as_millis()));
    }
    Ok(status)
}
