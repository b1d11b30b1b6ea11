//! Prints what the daemon does.

use super::unseen::{FindingsByAge, SeenFindings};
use crate::cli::overview::{Overview, print_reminders};
use crate::cli::print::{PrintFormat, Printer, to_stdout};
use crate::cli::progress::Progress;
use crate::daemon::Frontend;
use crate::event::Event;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Listed, Observer, Report};
use vaultbake_source::Tree;

pub struct Terminal<'a> {
    printer: &'a Printer,
    progress: Progress,
    overview: Overview,
    /// There is none before the first build.
    seen: Mutex<Option<SeenFindings>>,
}

impl<'a> Terminal<'a> {
    pub fn new(printer: &'a Printer, overview: Overview) -> Self {
        Terminal { printer, progress: Progress::new(), overview, seen: Mutex::default() }
    }
}

impl Observer for Terminal<'_> {
    fn start(&self, jobs: usize) {
        self.progress.start(jobs);
    }

    fn advance(&self) {
        self.progress.advance();
    }

    fn updated(&self, entries: &BTreeMap<Arc<str>, Listed>, _: &Tree) {
        if self.printer.format == PrintFormat::Json {
            to_stdout(&(Event::updated(entries).to_json() + "\n"));
        }
    }
}

impl Frontend for Terminal<'_> {
    /// Programs get the whole set each time. People see each finding once, and are reminded of errors.
    fn built(&self, report: &Report, elapsed: Duration, tree: &Tree) {
        self.progress.clear();
        if self.printer.format == PrintFormat::Json {
            self.printer.diagnostics(&report.diagnostics, Some(tree));
        } else {
            let mut seen = self.seen.lock().expect("only one thread prints");
            let overview = Overview { is_brief: seen.is_none(), ..self.overview.clone() };
            let FindingsByAge { new, old_errors } = seen.get_or_insert_default().sort_out(&report.diagnostics, tree);
            overview.print(new, tree, self.printer);
            print_reminders(&old_errors, tree, self.printer);
        }
        self.printer.summary(report, elapsed);
    }

    fn notice(&self, diagnostic: &Diagnostic) {
        self.progress.clear();
        self.printer.diagnostics([diagnostic], None);
    }

    fn ready(&self, url: Option<&str>) {
        to_stdout(&match (self.printer.format, url) {
            (PrintFormat::Json, _) => Event::Ready { url }.to_json() + "\n",
            (_, Some(url)) => format!("watching, and serving at {url}; Ctrl-C stops\n"),
            (_, None) => "watching; Ctrl-C stops\n".into(),
        });
    }
}
