//! Keeps the system's watches on a changing set of folders.

use super::inbox::{Inbox, News};
use notify::{Config, ErrorKind, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use vaultbake_engine::Touched;
use vaultbake_source::{plain_spelling, system_spelling};

/// inotify watches one folder at a time whatever we ask. Doing that ourselves skips `.git`, and
/// tells us exactly when a new folder is covered. Elsewhere one watch covers a whole tree.
const WATCHES_TREES: bool = !cfg!(target_os = "linux");

pub struct Watcher {
    watcher: RecommendedWatcher,
    watched: FxHashMap<PathBuf, RecursiveMode>,
    /// These are the watched folders and all above them. A watch ends when any of those moves, watched or not.
    holders: FxHashSet<PathBuf>,
    /// These were wanted at the last attempt, but could not be watched.
    missed: FxHashSet<PathBuf>,
}

impl Watcher {
    pub fn new(inbox: Arc<Inbox>) -> notify::Result<Watcher> {
        // Without the mask, reading a file would start a build.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let respell = |event: Event| Event { paths: event.paths.into_iter().map(plain_spelling).collect(), ..event };
        Ok(Watcher {
            watcher: RecommendedWatcher::new(
                move |event: notify::Result<Event>| inbox.hear(event.map(respell)),
                config,
            )?,
            watched: FxHashMap::default(),
            holders: FxHashSet::default(),
            missed: FxHashSet::default(),
        })
    }

    /// Drops the watches at and below places that had events, because a folder made anew needs a new
    /// one. Returns whether there were any.
    pub fn forget(&mut self, news: &News, output_folders: &FxHashSet<PathBuf>) -> bool {
        let known = self.watched.len();
        let outputs: Vec<&PathBuf> = match &news.outputs {
            Touched::These(places) => places.iter().collect(),
            Touched::Any => output_folders.iter().collect(),
        };
        let moved: FxHashSet<&Path> = news
            .places
            .iter()
            .chain(outputs)
            .filter(|place| self.holders.contains(*place))
            .map(PathBuf::as_path)
            .collect();
        if news.everything || !moved.is_empty() {
            let has_moved = |folder: &Path| news.everything || folder.ancestors().any(|place| moved.contains(place));
            self.unwatch(has_moved);
            self.holders.retain(|folder| !has_moved(folder));
        }
        self.watched.len() < known
    }

    pub fn has_missed(&self, folder: &Path) -> bool {
        self.missed.contains(folder)
    }

    fn unwatch(&mut self, unwanted: impl Fn(&Path) -> bool) {
        // The watch of a deleted folder has gone with it.
        self.watched
            .extract_if(|folder, _| unwanted(folder))
            .for_each(|(folder, _)| drop(self.watcher.unwatch(&system_spelling(&folder))));
    }

    /// Watches `trees`, given as all their folders, and the `single` folders. Returns the folders
    /// that were not covered before, where something may have been missed.
    pub fn cover<'a>(
        &mut self,
        trees: FxHashSet<&'a Path>,
        single: impl Iterator<Item = &'a Path>,
    ) -> notify::Result<Vec<PathBuf>> {
        let is_covered = |folder: &Path| WATCHES_TREES && folder.ancestors().skip(1).any(|above| trees.contains(above));
        let mut wanted: FxHashMap<&Path, RecursiveMode> =
            single.map(|folder| (folder, RecursiveMode::NonRecursive)).collect();
        let mode = if WATCHES_TREES { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        wanted.extend(trees.iter().map(|folder| (*folder, mode)));
        let covered = Vec::from_iter(wanted.extract_if(|folder, _| is_covered(folder)).map(|(folder, _)| folder));
        self.unwatch(|folder| !wanted.contains_key(folder));

        self.missed.clear();
        let mut added = Vec::new();
        for (folder, mode) in wanted {
            if self.watched.get(folder) == Some(&mode) {
                continue;
            }
            match self.watcher.watch(&system_spelling(folder), mode) {
                Ok(()) => {
                    self.watched.insert(folder.to_path_buf(), mode);
                    self.holders.extend(folder.ancestors().map(Path::to_path_buf));
                    added.push(folder.to_path_buf());
                }
                Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => return Err(error),
                // It is gone again, or is not ours to read. Its parent's watch tells when that changes.
                Err(_) => drop(self.missed.insert(folder.to_path_buf())),
            }
        }
        // A folder of outputs may take over the watch of inputs below it, as one with an archive in it does.
        let taken_over = covered.into_iter().filter(|folder| added.iter().any(|above| folder.starts_with(above)));
        added.extend(Vec::from_iter(taken_over.map(Path::to_path_buf)));
        Ok(added)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_counts_as_new_when_a_watch_above_it_takes_the_place_of_its_own() {
        let root = tempfile::tempdir().unwrap();
        let layer = root.path().join("data");
        std::fs::create_dir(&layer).unwrap();
        let mut watcher = Watcher::new(Arc::default()).unwrap();
        watcher.cover(FxHashSet::from_iter([&*layer]), [].into_iter()).unwrap();
        let added = watcher.cover(FxHashSet::from_iter([&*layer, root.path()]), [].into_iter()).unwrap();
        assert_eq!(added.contains(&layer), WATCHES_TREES);
    }

    #[test]
    fn a_watch_is_renewed_after_an_event_at_a_folder_above_it_that_is_not_watched() {
        let root = tempfile::tempdir().unwrap();
        let (above, layer) = (root.path().join("mod"), root.path().join("mod").join("data"));
        std::fs::create_dir_all(&layer).unwrap();
        let mut watcher = Watcher::new(Arc::default()).unwrap();
        let cover = |watcher: &mut Watcher| watcher.cover(FxHashSet::from_iter([&*layer]), [].into_iter()).unwrap();
        assert_eq!((cover(&mut watcher).len(), cover(&mut watcher).len()), (1, 0));
        for (place, is_renewed) in [(above.join("other"), false), (above.clone(), true), (above, true)] {
            watcher.forget(&News::of_places(FxHashSet::from_iter([place])), &FxHashSet::default());
            assert_eq!(cover(&mut watcher).len(), usize::from(is_renewed));
        }
    }
}
