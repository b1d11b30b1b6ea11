//! Keeps a watch on every folder that matters, or else polls.

use super::Session;
use crate::daemon::watcher::Watcher;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_engine::mirror::Mirror;
use vaultbake_engine::{Listed, Report};
use vaultbake_source::{OUTPUT_MARKER, nearest_folder, resolve_folder};

impl Session<'_> {
    pub(super) fn start_watcher(&mut self) {
        self.forget_output_folders();
        if !self.watch.poll {
            self.watcher = Watcher::new(self.inbox.clone()).map_err(|error| self.fall_back(&error)).ok();
        }
    }

    fn fall_back(&mut self, error: &notify::Error) {
        let message =
            format!("polling for changes, because the system's watch limit is reached or it gives no events ({error})");
        self.frontend
            .notice(&Diagnostic::new(Code::Polling, message).note("on Linux, raise fs.inotify.max_user_watches", None));
        (self.watcher, self.watch.poll) = (None, true);
    }

    /// Watches every folder that matters, and returns the input folders that are new.
    pub(super) fn cover(&mut self) -> FxHashSet<PathBuf> {
        let Some(watcher) = &mut self.watcher else { return FxHashSet::default() };
        let tree = self.engine.tree();
        let config = [self.watch.config_path.clone(), resolve_folder(&self.watch.config_path)];
        let anchors = tree.anchors().chain(&config).chain(&self.output_places);
        let above: Vec<PathBuf> = anchors.filter_map(|path| nearest_folder(path)).collect();
        let inputs: FxHashSet<&Path> = tree.folders().map(PathBuf::as_path).collect();
        let trees = inputs.iter().copied().chain(self.output_folders.iter().map(PathBuf::as_path)).collect();
        let single = above.iter().chain(&self.outside.folders);
        match watcher.cover(trees, single.map(PathBuf::as_path)) {
            Ok(added) => {
                let (outputs, inputs): (FxHashSet<_>, _) =
                    added.into_iter().partition(|folder| self.output_folders.contains(folder));
                // Something may have happened there before the watch began.
                self.has_unseen_outputs |= !outputs.is_empty();
                inputs
            }
            Err(error) => {
                self.fall_back(&error);
                FxHashSet::default()
            }
        }
    }

    pub(super) fn forget_output_folders(&mut self) {
        self.output_folders.clear();
        self.note_output_places();
    }

    fn note_output_places(&mut self) {
        let mirrored = self.engine.mirrors().into_iter().flat_map(Mirror::places);
        self.output_places = mirrored.chain([self.engine.tree().roots.out.clone()]).collect();
        self.inbox.set_output_places(self.output_places.clone());
    }

    /// Returns whether any is to be watched anew.
    pub(super) fn note_output_folders(&mut self, report: &Report) -> bool {
        self.note_output_places();
        let out = &self.engine.tree().roots.out;
        let entries: Vec<&Listed> = match self.output_folders.is_empty() {
            true => self.engine.manifest().iter().map(|(_, listed)| listed).collect(),
            false => report.changed.values().collect(),
        };
        let files = entries.iter().flat_map(|listed| listed.entry.files()).map(String::as_str).chain([OUTPUT_MARKER]);
        let folders: FxHashSet<&Path> = files.flat_map(|file| Path::new(file).ancestors().skip(1)).collect();
        let known = self.output_folders.len();
        self.output_folders.extend(folders.into_iter().map(|folder| out.iter().chain(folder).collect::<PathBuf>()));
        self.output_folders.extend(self.engine.mirrors().into_iter().flat_map(Mirror::folders));
        // A folder that was deleted could not be watched, and this build may have brought it back.
        let is_back =
            |watcher: &Watcher| self.output_folders.iter().any(|folder| watcher.has_missed(folder) && folder.exists());
        self.output_folders.len() != known || self.watcher.as_ref().is_some_and(is_back)
    }
}
