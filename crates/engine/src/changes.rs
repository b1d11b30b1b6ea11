//! How a long-lived engine learns that its inputs or its outputs have changed under it.

use super::{Engine, MANIFEST, Touched};
use crate::mirror::Mirror;
use rustc_hash::FxHashSet;
use std::path::PathBuf;
use std::sync::Arc;
use vaultbake_source::{Change, OUTPUT_MARKER, Stamp};

impl Engine {
    /// Looks again at the real paths `places`, or at everything.
    pub fn rescan(&mut self, places: Option<&FxHashSet<PathBuf>>) -> Vec<Change> {
        let changes = match places {
            Some(places) => self.tree.rescan_places(places),
            None => self.tree.rescan_all(),
        };
        for change in &changes {
            self.input_changed(&change.key);
            self.urgency.note_save(&change.key);
            self.has_moved_inputs |= self.tree.files(&change.key).iter().any(|file| self.tree.is_archive(file.layer));
            self.replan |=
                change.old_size.is_none() || change.new_size.is_none() || self.recipes.plan_depends_on(change);
        }
        changes
    }

    /// The next build reads `name` from memory; see [`vaultbake_source::Tree::hold_in_memory`].
    pub fn hold_in_memory(&mut self, name: &str, bytes: Option<Arc<[u8]>>) {
        self.tree.hold_in_memory(name, bytes);
        self.shared.outside_stamps.remove(name);
        self.input_changed(name);
    }

    pub(super) fn input_changed(&mut self, name: &str) {
        self.cache.inputs.mark_changed(name);
        self.shared.forget(name);
        self.replan |= self.plan_inputs.contains(name);
    }

    /// The names outside the layers that some job looked up, found or not.
    pub fn outside_names(&self) -> impl Iterator<Item = &Arc<str>> {
        self.cache.inputs.outside_names()
    }

    pub fn has_unstamped_outside_names(&self) -> bool {
        self.outside_names().any(|name| !self.shared.outside_stamps.contains_key(name))
    }

    /// Looks again at the inputs outside the layers, and returns whether any may have changed.
    pub fn rescan_outside(&mut self) -> bool {
        let stamps = self.tree.stamps_outside(self.outside_names());
        let known = std::mem::take(&mut self.shared.outside_stamps);
        let mut any = false;
        for (name, stamp) in &stamps {
            if known.get(name) != Some(stamp) || stamp.is_some_and(|stamp| !stamp.settled) {
                self.input_changed(name);
                any = true;
            }
        }
        // What is no longer followed must not be remembered, in case a job asks for it again.
        known.keys().filter(|name| !stamps.contains_key(*name)).for_each(|name| self.shared.forget(name));
        self.shared.outside_stamps = stamps;
        self.has_moved_inputs |= any;
        any
    }

    /// Whether the last build met a fault that may pass by itself, so that it is worth another try.
    pub fn wants_retry(&self) -> bool {
        !self.doubts.is_empty()
            || self.outcomes.iter().any(|outcome| outcome.wants_retry)
            || self.tree.unlisted_places().next().is_some()
            || self.mirrors().iter().any(|mirror| !mirror.is_current())
    }

    /// The real paths to look at again before such a try.
    pub fn troubled_places(&self) -> impl Iterator<Item = PathBuf> {
        let files = self.doubts.iter().filter_map(|name| self.tree.winner(name));
        files.map(|file| self.tree.disk_path(file)).chain(self.tree.unlisted_places())
    }

    pub fn mirrors(&self) -> Vec<&Mirror> {
        self.recipes.mirrors()
    }

    /// Returns whether something else has been at the outputs or the mirrors. Our own writes are told
    /// apart by their stamps. The next build restores what is lost.
    ///
    /// When any output may have been touched, it looks at `most` of them, and leaves the others to later calls.
    pub fn recheck_outputs(&mut self, touched: &Touched, most: usize) -> bool {
        let out = &self.store.folder;
        let is_disturbed =
            self.manifest_stamp.is_some_and(|known| Stamp::identity_at(&out.join(MANIFEST)).ok() != Some(known))
                || !out.join(OUTPUT_MARKER).exists()
                || self.store.is_disturbed(touched, most);
        let is_news = is_disturbed && !self.distrusts_outputs;
        self.distrusts_outputs |= is_disturbed;
        self.mirrors().iter().fold(is_news, |any, mirror| mirror.recheck(touched) || any)
    }

    /// Whether [`Engine::recheck_outputs`] has left some for a later call.
    pub fn has_outputs_to_recheck(&self) -> bool {
        !self.distrusts_outputs && self.store.has_suspects()
    }
}
