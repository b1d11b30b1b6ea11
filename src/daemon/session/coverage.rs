//! Keeps a watch on every folder that matters, or else polls.

use super::Session;
use crate::daemon::watcher::Watcher;
use crate::diagnostic::{Code, Diagnostic};
use crate::engine::{Listed, Report};
use crate::source::{OUTPUT_MARKER, nearest_folder, resolve_folder};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

impl Session<'_> {
    pub(super) fn start_watcher(&mut self) {
        if !self.watch.poll {
            let watcher = Watcher::new(self.inbox.clone(), self.engine.tree().roots.out.clone());
            self.watcher = watcher.map_err(|error| self.fall_back(&error)).ok();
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
    pub(super) fn cover(&mut self) -> Vec<PathBuf> {
        let Some(watcher) = &mut self.watcher else { return Vec::new() };
        let tree = self.engine.tree();
        let config = [self.watch.config_path.clone(), resolve_folder(&self.watch.config_path)];
        let above: Vec<PathBuf> = tree.anchors().chain(&config).filter_map(|path| nearest_folder(path)).collect();
        let inputs: FxHashSet<&Path> = tree.folders().map(PathBuf::as_path).collect();
        let trees = inputs.iter().copied().chain(self.output_folders.iter().map(PathBuf::as_path)).collect();
        match watcher.cover(trees, above.iter().chain(&self.outside.folders).map(PathBuf::as_path)) {
            Ok(added) => added.into_iter().filter(|folder| !self.output_folders.contains(folder)).collect(),
            Err(error) => {
                self.fall_back(&error);
                Vec::new()
            }
        }
    }

    /// Returns whether any is to be watched anew.
    pub(super) fn note_output_folders(&mut self, report: &Report) -> bool {
        let out = &self.engine.tree().roots.out;
        let entries: Vec<&Listed> = match self.output_folders.is_empty() {
            true => self.engine.manifest().iter().map(|(_, listed)| listed).collect(),
            false => report.changed.values().collect(),
        };
        let files = entries.iter().flat_map(|listed| listed.entry.files()).map(String::as_str).chain([OUTPUT_MARKER]);
        let folders: FxHashSet<&Path> = files.flat_map(|file| Path::new(file).ancestors().skip(1)).collect();
        let known = self.output_folders.len();
        self.output_folders
            .extend(folders.into_iter().map(|folder| out.join(folder).components().collect::<PathBuf>()));
        // Folders that were deleted are back after a build that rewrote nothing but files.
        self.output_folders.len() != known || report.changed.is_empty() && report.built > 0
    }
}
