//! File-system events. An event only says where to look again.

use crate::engine::TEMPORARY_EXTENSION;
use crate::source::OUTPUT_MARKER;
use notify::event::{ModifyKind, RenameMode};
use notify::{Config, ErrorKind, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// Past this many places, one scan of everything is cheaper, and bounds the memory.
const MOST_PLACES: usize = 4096;
/// inotify watches one folder at a time whatever we ask. Doing that ourselves skips `.git`, and
/// tells us exactly when a new folder is covered. Elsewhere one watch covers a whole tree.
const WATCHES_TREES: bool = !cfg!(target_os = "linux");

/// What has happened since it was last taken.
#[derive(Default)]
pub struct News {
    pub places: FxHashSet<PathBuf>,
    /// Events were lost, or there were too many.
    pub everything: bool,
    pub stop: bool,
    count: u64,
}

impl News {
    pub fn is_empty(&self) -> bool {
        self.places.is_empty() && !self.everything && !self.stop
    }
}

#[derive(Default)]
pub struct Inbox {
    news: Mutex<News>,
    arrived: Condvar,
}

impl Inbox {
    pub fn peek(&self) -> MutexGuard<'_, News> {
        self.news.lock().expect("nothing panics under this lock")
    }

    pub fn post(&self, update: impl FnOnce(&mut News)) {
        let mut news = self.peek();
        update(&mut news);
        news.count += 1;
        if news.places.len() > MOST_PLACES {
            (news.everything, news.places) = (true, FxHashSet::default());
        }
        self.arrived.notify_all();
    }

    /// Returns whether there is news.
    pub fn wait(&self, until: Option<Instant>) -> bool {
        let timeout = until.map_or(Duration::MAX, |until| until.saturating_duration_since(Instant::now()));
        let waited = self.arrived.wait_timeout_while(self.peek(), timeout, |news| news.is_empty());
        !waited.expect("nothing panics under this lock").0.is_empty()
    }

    /// Returns whether anything further comes before `until`.
    pub fn wait_for_more(&self, until: Instant) -> bool {
        let (news, timeout) = (self.peek(), until.saturating_duration_since(Instant::now()));
        let seen = news.count;
        let waited = self.arrived.wait_timeout_while(news, timeout, |news| news.count == seen && !news.stop);
        let (news, _) = waited.expect("nothing panics under this lock");
        news.count != seen && !news.stop
    }

    /// Waits until nothing has come for `quiet`, though not past `until`.
    pub fn settle(&self, quiet: Duration, until: Instant) {
        while self.wait_for_more(until.min(Instant::now() + quiet)) {}
    }

    pub fn take(&self) -> News {
        std::mem::take(&mut self.peek())
    }

    fn hear(&self, event: notify::Result<Event>, out: &Path) {
        match event {
            Ok(event) if !event.need_rescan() => {
                let places: Vec<_> =
                    event.paths.into_iter().filter(|path| !is_our_own_writing(event.kind, path, out)).collect();
                if !places.is_empty() {
                    self.post(|news| news.places.extend(places));
                }
            }
            _ => self.post(|news| news.everything = true),
        }
    }
}

/// We only ever rename finished files into the output folder; anything else there is not our doing.
fn is_our_own_writing(kind: EventKind, path: &Path, out: &Path) -> bool {
    let Ok(inside) = path.strip_prefix(out) else { return false };
    let may_destroy = matches!(
        kind,
        EventKind::Remove(_)
            | EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Name(RenameMode::From | RenameMode::Any))
    );
    let is_scratch =
        inside.extension().is_some_and(|extension| extension == TEMPORARY_EXTENSION) || inside.starts_with(".cache");
    !may_destroy || is_scratch && !Path::new(OUTPUT_MARKER).starts_with(inside)
}

pub struct Watcher {
    watcher: RecommendedWatcher,
    watched: FxHashMap<PathBuf, RecursiveMode>,
}

impl Watcher {
    pub fn new(inbox: Arc<Inbox>, out: PathBuf) -> notify::Result<Watcher> {
        // Without the mask, reading a file would start a build.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        Ok(Watcher {
            watcher: RecommendedWatcher::new(move |event| inbox.hear(event, &out), config)?,
            watched: FxHashMap::default(),
        })
    }

    /// Drops the watches at and below places that had events: a folder made anew needs a new one.
    pub fn forget(&mut self, news: &News) {
        let moved: Vec<&PathBuf> = news.places.iter().filter(|place| self.watched.contains_key(*place)).collect();
        if news.everything || !moved.is_empty() {
            self.unwatch(|folder| news.everything || moved.iter().any(|place| folder.starts_with(place)));
        }
    }

    fn unwatch(&mut self, unwanted: impl Fn(&Path) -> bool) {
        // The watch of a deleted folder has gone with it.
        self.watched
            .extract_if(|folder, _| unwanted(folder))
            .for_each(|(folder, _)| drop(self.watcher.unwatch(&folder)));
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
        wanted.retain(|folder, _| !is_covered(folder));
        self.unwatch(|folder| !wanted.contains_key(folder));

        let mut added = Vec::new();
        for (folder, mode) in wanted {
            if self.watched.get(folder) == Some(&mode) {
                continue;
            }
            match self.watcher.watch(folder, mode) {
                Ok(()) => {
                    self.watched.insert(folder.to_path_buf(), mode);
                    added.push(folder.to_path_buf());
                }
                Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => return Err(error),
                // Gone again, or not ours to read. Its parent's watch tells when that changes.
                Err(_) => {}
            }
        }
        Ok(added)
    }
}
