//! Builds, tells the front end and the clients, and tidies up afterwards.

use super::{Frontend, RETRYING, Session, next_time};
use crate::daemon::inbox::{Inbox, News};
use std::time::{Duration, Instant};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Observer, Report};

/// A build gives way to newer saves only after this long and this often, so it always ends.
const SHORTEST_RUN: Duration = Duration::from_millis(100);
const MOST_RESTARTS: u32 = 4;
/// The cache is saved and old outputs are swept at least this long after a build.
const TIDY_DELAY: Duration = Duration::from_secs(2);
/// And this many times as long as that last took, so that few saves in a huge tree wait for it.
const TIDY_RARITY: u32 = 50;
/// A save waits for the turn under way, and one header can retire tens of thousands of outputs.
const MOST_SWEPT_IN_A_TURN: usize = 500;

impl Session<'_> {
    /// A retry is paced by all the work since `started`.
    pub(super) fn build(&mut self, started: Instant) {
        // The time spent waiting for a fault to pass is no part of a build's.
        let since = self.dirty_since.filter(|_| self.failure.is_none()).unwrap_or(started);
        self.dirty_since = Some(since);
        let observer = Yielding {
            frontend: self.frontend,
            inbox: &self.inbox,
            started: Instant::now(),
            may_yield: self.restarts < MOST_RESTARTS,
        };
        match self.engine.build(&observer) {
            Ok(None) => self.restarts += 1,
            Ok(Some(report)) => {
                (self.dirty_since, self.restarts, self.failure) = (None, 0, None);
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

    fn tidy_delay(&self) -> Duration {
        TIDY_DELAY.max(self.last_tidy_took * TIDY_RARITY)
    }

    pub(super) fn tidy_for_now(&mut self) {
        self.tidy(self.watch.grace, MOST_SWEPT_IN_A_TURN);
    }

    /// Before leaving this output folder.
    pub(super) fn tidy_for_good(&mut self) {
        self.tidy(Duration::ZERO, usize::MAX);
    }

    fn tidy(&mut self, grace: Duration, most: usize) {
        let started = Instant::now();
        // Until a build is published, its finished outputs are in no manifest, yet are wanted.
        let swept = if self.dirty_since.is_none() { self.engine.sweep(grace, most) } else { Ok(None) };
        self.tidy_at = swept.as_ref().ok().copied().flatten();
        let sweep_is_unfinished = self.tidy_at.is_some_and(|due| due <= started);
        if sweep_is_unfinished {
            return;
        }
        if let (Err(error), None) = (swept.and(self.engine.save_cache()), &self.failure) {
            self.frontend.notice(&error);
        }
        self.review.save();
        if let Some(site) = &self.site {
            site.forget_swept(&self.engine);
        }
        self.last_tidy_took = started.elapsed();
        self.tidy_at = self.tidy_at.map(|due| due.max(Instant::now() + self.tidy_delay().min(grace)));
    }
}

/// Calls a build off when there is newer work.
struct Yielding<'a> {
    frontend: &'a dyn Frontend,
    inbox: &'a Inbox,
    started: Instant,
    may_yield: bool,
}

impl Observer for Yielding<'_> {
    fn start(&self, jobs: usize) {
        self.frontend.start(jobs);
    }

    fn advance(&self) {
        self.frontend.advance();
    }

    fn should_stop(&self) -> bool {
        let news = self.inbox.peek();
        news.stop || self.may_yield && news.is_about_inputs() && self.started.elapsed() > SHORTEST_RUN
    }
}
