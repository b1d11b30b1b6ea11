//! Sweeps old outputs and saves the cache between builds, and gives way to any save.

use super::Session;
use std::time::{Duration, Instant};
use vaultbake_engine::Sweeping;

/// The cache is saved and old outputs are swept at least this long after a build.
const TIDY_DELAY: Duration = Duration::from_secs(2);
/// And this many times as long as that last took, so that it takes little of a huge tree's time.
const TIDY_RARITY: u32 = 50;
/// One header can retire tens of thousands of outputs, and each deletion comes back as an event.
const MOST_SWEPT_IN_A_TURN: usize = 500;
/// Sweeps that have been behind for this long no longer give way, so that constant writes cannot fill the disk.
const LONGEST_BACKLOG: Duration = Duration::from_secs(600);

impl Session<'_> {
    pub(super) fn tidy_delay(&self) -> Duration {
        TIDY_DELAY.max(self.last_tidy_took * TIDY_RARITY)
    }

    pub(super) fn tidy_for_now(&mut self) {
        let (started, inbox, grace) = (Instant::now(), self.inbox.clone(), self.watch.grace);
        let has_save = || inbox.peek().is_about_inputs();
        let may_yield = self.sweeps_behind_since.get_or_insert(started).elapsed() < LONGEST_BACKLOG;
        let next_sweep = match self.sweep(grace, MOST_SWEPT_IN_A_TURN, &|| may_yield && has_save()) {
            Sweeping::Unfinished => return,
            Sweeping::Ended { next_due } => next_due,
        };
        self.sweeps_behind_since = None;
        let swept = self.engine.take_swept();
        if let Some(site) = &self.site {
            site.forget_swept(swept);
        }
        self.review.save();
        let is_saved = self.engine.start_saving_cache(&has_save).unwrap_or_else(|error| {
            self.complain(&error);
            true
        });
        self.last_tidy_took = started.elapsed();
        let next_sweep = next_sweep.map(|due| due.max(Instant::now() + self.tidy_delay().min(grace)));
        self.tidy_at = next_sweep.into_iter().chain((!is_saved).then(|| Instant::now() + self.tidy_delay())).min();
    }

    /// Call it before leaving this output folder.
    pub(super) fn tidy_for_good(&mut self) {
        self.sweep(Duration::ZERO, usize::MAX, &|| false);
        if let Err(error) = self.engine.save_cache() {
            self.complain(&error);
        }
        self.review.save();
    }

    fn sweep(&mut self, grace: Duration, most: usize, is_called_off: &dyn Fn() -> bool) -> Sweeping {
        // Until a build is published, its finished outputs are in no manifest, yet are wanted.
        let swept = self.dirty_since.is_none().then(|| self.engine.sweep(grace, most, is_called_off));
        swept
            .and_then(|swept| swept.map_err(|error| self.complain(&error)).ok())
            .unwrap_or(Sweeping::Ended { next_due: None })
    }

    /// While builds fail, the user already knows what is wrong with the disk.
    fn complain(&self, error: &vaultbake_diagnostics::Diagnostic) {
        if self.failure.is_none() {
            self.frontend.notice(error);
        }
    }
}
