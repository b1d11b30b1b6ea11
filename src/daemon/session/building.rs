//! Builds, tells the front end and the clients, and tidies up afterwards.

use super::{Frontend, Session};
use crate::daemon::watcher::{Inbox, News};
use crate::diagnostic::Diagnostic;
use crate::engine::{Observer, Report};
use std::time::{Duration, Instant};

/// A build gives way to newer saves only after this long and this often, so it always ends.
const SHORTEST_RUN: Duration = Duration::from_millis(100);
const MOST_RESTARTS: u32 = 4;
/// The cache is saved and old outputs are swept this long after a build.
const TIDY_DELAY: Duration = Duration::from_secs(2);

impl Session<'_> {
    pub(super) fn build(&mut self) {
        let Some(since) = self.dirty_since else { return };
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
                self.tidy_at = self.tidy_at.into_iter().chain([Instant::now() + TIDY_DELAY]).min();
                let found_folders = self.note_output_folders(&report);
                self.announce(report, since.elapsed());
                if found_folders || self.outside.has_new_names(&self.engine) {
                    self.look(News::default());
                }
            }
            Err(error) => {
                if self.failure.as_ref() != Some(&error) {
                    self.frontend.notice(&error);
                    self.announce_failure(&error);
                }
                self.failure = Some(error);
            }
        }
    }

    fn announce(&mut self, mut report: Report, elapsed: Duration) {
        report.diagnostics.splice(0..0, self.config_error.clone());
        let state = (report.diagnostics.clone(), report.failed);
        let is_news =
            !report.changed.is_empty() || !report.removed.is_empty() || self.announced.as_ref() != Some(&state);
        if let Some(site) = &self.site {
            site.update(&self.engine, &mut report, is_news.then_some(elapsed));
        }
        if is_news || report.built > 0 {
            self.frontend.built(&report, elapsed, self.engine.tree());
        }
        self.announced = Some(state);
    }

    /// Clients always get the whole set of diagnostics, and then a `built`.
    fn announce_failure(&mut self, error: &Diagnostic) {
        let (Some(site), Some((diagnostics, failed))) = (&self.site, &mut self.announced) else { return };
        diagnostics.retain(|known| Some(known) != self.failure.as_ref());
        diagnostics.push(error.clone());
        let mut report = Report { diagnostics: diagnostics.clone(), failed: *failed, ..Report::default() };
        site.update(&self.engine, &mut report, Some(Duration::ZERO));
    }

    pub(super) fn tidy(&mut self, grace: Duration) {
        // Until a build is published, its finished outputs are in no manifest, yet are wanted.
        let swept = if self.dirty_since.is_none() { self.engine.sweep(grace) } else { Ok(None) };
        self.tidy_at =
            swept.as_ref().ok().copied().flatten().map(|due| due.max(Instant::now() + TIDY_DELAY.min(grace)));
        if let (Err(error), None) = (swept.and(self.engine.save_cache()), &self.failure) {
            self.frontend.notice(&error);
        }
        if let Some(site) = &self.site {
            site.forget_swept(&self.engine);
        }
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
        news.stop || self.may_yield && !news.is_empty() && self.started.elapsed() > SHORTEST_RUN
    }
}
