//! The flags that `build`, `check`, `explore` and `watch` share for choosing which findings to show.

use super::overview::Overview;
use super::print::{PrintFormat, Printer, count, to_stderr};
use crate::config::{Config, Overrides};
use crate::findings::{Found, Pass, Sieve};
use std::path::PathBuf;
use vaultbake_diagnostics::{Code, Diagnostic};

#[derive(clap::Args)]
pub struct FindingArguments {
    /// Print each finding of these codes, even of one that is off; `all` folds none
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = Unfolded::parse)]
    show: Vec<Unfolded>,
    /// Hide the warnings that this file lists, in place of the config's
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Show the warnings in the baseline too
    #[arg(long, conflicts_with_all = ["baseline", "write_baseline"])]
    no_baseline: bool,
    /// Accept the warnings of this run, by writing them into the baseline
    #[arg(long, value_name = "FILE")]
    pub write_baseline: Option<Option<PathBuf>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Unfolded {
    All,
    Code(Code),
}

impl Unfolded {
    fn parse(word: &str) -> Result<Unfolded, String> {
        if word == "all" { Ok(Unfolded::All) } else { Code::named(word).map(Unfolded::Code) }
    }
}

impl FindingArguments {
    fn codes(&self) -> Vec<Code> {
        self.show.iter().filter_map(|shown| if let Unfolded::Code(code) = shown { Some(*code) } else { None }).collect()
    }

    pub fn lay_over(&self, overrides: Overrides) -> Overrides {
        let baseline = self.write_baseline.clone().flatten().or(self.baseline.clone());
        Overrides { shown: self.codes(), baseline, no_baseline: self.no_baseline, ..overrides }
    }

    pub fn overview(&self) -> Overview {
        Overview { unfolds_all: self.show.contains(&Unfolded::All), unfolded: self.codes(), is_brief: false }
    }

    pub fn open_sieve(&self, config: &Config) -> Result<Sieve, Diagnostic> {
        if self.write_baseline.is_some() { Sieve::open_to_write(config) } else { Sieve::open(config) }
    }

    /// Prints what the comments and the baseline leave of a run's findings, and returns that.
    pub fn report(
        &self,
        sieve: &mut Sieve,
        pass: Pass,
        found: Found,
        printer: &Printer,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let tree = found.tree;
        let sifted = if self.write_baseline.is_some() { sieve.accept(found, pass)? } else { sieve.sift(found) };
        self.overview().print(Vec::from_iter(&sifted.diagnostics), tree, printer);
        match sieve.baseline_path().filter(|_| self.write_baseline.is_some()) {
            Some(path) => {
                to_stderr(&format!("accepted {} in {}\n", count(sifted.in_baseline, "warning"), path.display()))
            }
            None => tell_of_baseline(sifted.in_baseline, printer),
        }
        Ok(sifted.diagnostics)
    }
}

pub fn tell_of_baseline(hidden: usize, printer: &Printer) {
    if hidden > 0 && printer.format == PrintFormat::Human {
        to_stderr(&format!("the baseline hides {}; --no-baseline shows all\n", count(hidden, "warning")));
    }
}
