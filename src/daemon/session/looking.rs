//! Waits for a save to end, and finds out what it means for the settings, the inputs and the outputs.

use super::Session;
use crate::daemon::inbox::News;
use crate::daemon::outside::Outside;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use vaultbake_engine::Touched;
use vaultbake_source::Change;

/// A save is over when no event has come for this long.
const QUIET: Duration = Duration::from_millis(8);
/// A file that is gone or empty is probably in the middle of a save, so it gets longer.
const QUIET_MID_SAVE: Duration = Duration::from_millis(120);
/// Constant writes delay a build by no more than this.
const LONGEST_WAIT: Duration = Duration::from_millis(250);
/// A save does not delete this many files, and whatever is deleting them may pause for longer.
const MASS_DELETION: usize = 10;
const QUIET_MID_MASS_DELETION: Duration = Duration::from_millis(600);
/// A run of nothing but deletions may be a whole layer on its way out, and the layer's outputs should outlive it.
const LONGEST_WAIT_FOR_DELETIONS: Duration = Duration::from_secs(30);
/// A look at this many outputs takes a few milliseconds, which is all that a save should wait.
const MOST_RECHECKED_IN_A_TURN: usize = 2048;

#[derive(Clone, Copy, Default)]
pub(super) struct Looked {
    pub is_changed: bool,
    /// This counts the files that have gone, provided that none has come.
    deletions: usize,
}

impl Session<'_> {
    /// Returns whether the events really ended, which is not sure if it gave up waiting.
    pub(super) fn let_events_settle(&self) -> bool {
        let until = Instant::now() + LONGEST_WAIT;
        let is_mid_save = |place: &PathBuf| {
            self.is_input(place) && place.metadata().map_or(true, |metadata| metadata.is_file() && metadata.len() == 0)
        };
        loop {
            self.inbox.settle(QUIET, until);
            let places = self.inbox.peek().places.clone();
            if !places.iter().any(is_mid_save) {
                return false;
            } else if !self.inbox.wait_for_more(until.min(Instant::now() + QUIET_MID_SAVE)) {
                return Instant::now() < until;
            }
        }
    }

    fn is_input(&self, place: &Path) -> bool {
        self.engine.tree().holds(place)
            || self.outside.is_near(place)
            || self.watch.config_path.file_name() == place.file_name()
    }

    /// The first look `is_settled` if the events before it had really ended.
    pub(super) fn wait_for_deletions_to_end(&mut self, first: Looked, is_settled: bool) {
        if is_settled && first.deletions < MASS_DELETION {
            return;
        }
        let (until, mut latest, mut total) = (Instant::now() + LONGEST_WAIT_FOR_DELETIONS, first.deletions, 0);
        while latest > 0 && Instant::now() < until && !self.inbox.peek().stop {
            total += latest;
            std::thread::sleep(if total < MASS_DELETION { QUIET_MID_SAVE } else { QUIET_MID_MASS_DELETION });
            let mut news = self.inbox.take();
            news.everything |= self.watcher.is_none();
            latest = self.look_at_news(news).deletions;
        }
    }

    /// Looks for what no event tells of: a link pointed elsewhere, a folder above ours that was moved,
    /// a disk that was mounted. Without a watcher, that is everything. Returns whether it found a change.
    pub(super) fn patrol(&mut self, news: &mut News) -> bool {
        if self.watcher.is_none() {
            (news.everything, news.outputs) = (true, Touched::Any);
            return false;
        }
        news.places.extend(self.engine.tree().swapped_places());
        let mut is_changed =
            self.reload_config(self.engine.tree().roots.is_outdated(None)) | self.engine.rescan_outside();
        if is_changed {
            self.outside = Outside::of(&self.engine);
            self.look(News::default());
        }
        if std::mem::take(&mut self.has_unseen_outputs) {
            is_changed |= self.engine.recheck_outputs(&Touched::Any, MOST_RECHECKED_IN_A_TURN);
        }
        is_changed
    }

    /// Most news is only the echo of our own writes, and costs no look at the inputs.
    pub(super) fn look_at_news(&mut self, news: News) -> Looked {
        let lost_watches = self.watcher.as_mut().is_some_and(|watcher| watcher.forget(&news, &self.output_folders));
        // Polls are paced by the time that they take, so a poll looks at all the outputs at once.
        let most = if self.watcher.is_some() { MOST_RECHECKED_IN_A_TURN } else { usize::MAX };
        let is_disturbed = self.engine.recheck_outputs(&news.outputs, most);
        if is_disturbed {
            // Whoever is deleting or saving there should not have to race with the repair.
            self.inbox.settle(QUIET_MID_SAVE, Instant::now() + LONGEST_WAIT);
        }
        let looked = if news.is_about_inputs() || lost_watches { self.look(news) } else { Looked::default() };
        Looked { is_changed: looked.is_changed || is_disturbed, ..looked }
    }

    pub(super) fn look(&mut self, mut news: News) -> Looked {
        let (mut is_changed, mut changes) = (false, Vec::new());
        // A folder is covered only once it is known, so look again until no new one turns up.
        loop {
            let places = (!news.everything).then_some(&news.places);
            is_changed |= self.reload_config(self.engine.tree().roots.is_outdated(places));
            changes.extend(self.engine.rescan(places));
            if places.is_none_or(|places| places.iter().any(|place| self.outside.is_near(place)))
                || self.engine.has_unstamped_outside_names()
            {
                is_changed |= self.engine.rescan_outside();
                self.outside = Outside::of(&self.engine);
            }
            news = News::of_places(self.cover());
            if !news.is_about_inputs() {
                break;
            }
        }
        let deletions = changes.iter().filter(|change| change.is_removal()).count();
        let deletions = if changes.iter().any(Change::is_arrival) { 0 } else { deletions };
        Looked { is_changed: is_changed || !changes.is_empty(), deletions }
    }
}
