//! Builds, and tells the front end and the clients.

use super::{Frontend, RETRYING, Session, next_time};
use crate::daemon::inbox::{Inbox, News};
use crate::daemon::site::Site;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Listed, Observer, Report};
use vaultbake_source::Tree;

/// A build gives way to newer saves only after this long, and only so often without getting further, so it always ends.
const SHORTEST_RUN: Duration = Duration::from_millis(100);
const MOST_RESTARTS: u32 = 4;

impl Session<'_> {
    /// A retry is paced by all the work since `started`.
    pub(super) fn build(&mut self, started: Instant) {
        // The time spent waiting for a fault to pass is no part of a build's.
        let since = self.dirty_since.filter(|_| self.failure.is_none()).unwrap_or(started);
        self.dirty_since = Some(since);
        let observer = Yielding {
            frontend: self.frontend,
            inbox: &self.inbox,
            site: self.site.as_deref(),
            jobs_left: AtomicUsize::new(0),
            started: Instant::now(),
            may_yield: self.restarts < MOST_RESTARTS,
        };
        match self.engine.build(&observer) {
            Ok(None) => {
                let jobs_left = observer.jobs_left.into_inner();
                self.restarts += u32::from(jobs_left >= self.fewest_jobs_left);
                self.fewest_jobs_left = self.fewest_jobs_left.min(jobs_left);
            }
            Ok(Some(report)) => {
                (self.dirty_since, self.failure) = (None, None);
                (self.restarts, self.fewest_jobs_left) = (0, usize::MAX);
                self.retry_at = self.engine.wants_retry().then(|| next_time(RETRYING, started));
                self.tidy_at = self.tidy_at.into_iter().chain([Instant::now() + self.tidy_delay()]).min();
                let found_folders = self.note_output_folders(&report);
                self.announce(report, since.elapsed());
                if (found_folders || self.engine.has_unstamped_outside_names()) && self.look(News::default()).is_changed
                {
                    self.dirty_since = Some(Instant::now());
                }
            }
            Err(error) => {
                if self.failure.as_ref() != Some(&error) {
                    self.frontend.notice(&error);
                    self.announce_failure(&error);
                }
                (self.failure, self.retry_at) = (Some(error), Some(next_time(RETRYING, started)));
            }
        }
    }

    fn announce(&mut self, mut report: Report, elapsed: Duration) {
        report.diagnostics = self.review.review(&self.engine, report.diagnostics);
        report.diagnostics.splice(0..0, self.config_error.clone());
        let state = (report.diagnostics.clone(), report.failed);
        let is_news =
            !report.changed.is_empty() || !report.removed.is_empty() || self.announced.as_ref() != Some(&state);
        if let Some(site) = &self.site {
            site.update(&self.engine, &mut report, is_news.then_some(elapsed));
        }
        if is_news || report.built > 0 && !self.is_retrying {
            self.frontend.built(&report, elapsed, self.engine.tree());
        }
        self.announced = Some(state);
    }

    /// Clients always get the whole set of diagnostics, and then a `built`.
    fn announce_failure(&mut self, error: &Diagnostic) {
        let Some((diagnostics, failed)) = &mut self.announced else { return };
        diagnostics.retain(|known| Some(known) != self.failure.as_ref());
        diagnostics.push(error.clone());
        let mut report = Report { diagnostics: diagnostics.clone(), failed: *failed, ..Report::default() };
        if let Some(site) = &self.site {
            site.update(&self.engine, &mut report, Some(Duration::ZERO));
        }
    }
}

/// Calls a build off when there is newer work.
struct Yielding<'a> {
    frontend: &'a dyn Frontend,
    inbox: &'a Inbox,
    site: Option<&'a Site>,
    jobs_left: AtomicUsize,
    started: Instant,
    may_yield: bool,
}

impl Observer for Yielding<'_> {
    fn start(&self, jobs: usize) {
        self.jobs_left.store(jobs, Ordering::Relaxed);
        self.frontend.start(jobs);
    }

    fn advance(&self) {
        self.jobs_left.fetch_sub(1, Ordering::Relaxed);
        self.frontend.advance();
    }

    fn awaited_keys(&self) -> Vec<Arc<str>> {
        self.site.map(|site| site.awaited.keys()).unwrap_or_default()
    }

    fn updated(&self, entries: &BTreeMap<Arc<str>, Listed>, tree: &Tree) {
        self.site.iter().for_each(|site| site.give_notice(entries, tree));
        self.frontend.updated(entries, tree);
    }

    fn should_stop(&self) -> bool {
        let news = self.inbox.peek();
        news.stop || self.may_yield && news.is_about_inputs() && self.started.elapsed() > SHORTEST_RUN
    }
}
