//! Follows the inputs that lie outside the layers, such as headers and a palette.

use crate::engine::Engine;
use crate::source::{Stamp, nearest_folder, resolve_folder};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub struct Outside {
    stamps: FxHashMap<Arc<str>, Option<Stamp>>,
    /// Where a change to any of them would show.
    pub folders: FxHashSet<PathBuf>,
}

impl Outside {
    pub fn is_near(&self, place: &Path) -> bool {
        self.folders.contains(place) || place.parent().is_some_and(|folder| self.folders.contains(folder))
    }

    pub fn has_new_names(&self, engine: &Engine) -> bool {
        engine.outside_names().any(|name| !self.stamps.contains_key(name))
    }

    /// Tells the engine of each one that may have changed, and returns whether there was any.
    pub fn check(&mut self, engine: &mut Engine) -> bool {
        let tree = engine.tree();
        let stamps: FxHashMap<_, _> = engine.outside_names().map(|name| (name.clone(), tree.stamp(name))).collect();
        // A link's own folder sees it replaced, and its target's folder sees it edited.
        let paths =
            stamps.keys().filter_map(|name| tree.outside_path(name)).flat_map(|path| [resolve_folder(&path), path]);
        self.folders = paths.filter_map(|path| nearest_folder(&path)).collect();

        let is_unchanged = |name: &Arc<str>, stamp: &Option<Stamp>| {
            self.stamps.get(name) == Some(stamp) && stamp.is_none_or(|stamp| stamp.settled)
        };
        let changed: Vec<_> =
            stamps.iter().filter(|(name, stamp)| !is_unchanged(name, stamp)).map(|(name, _)| name).collect();
        changed.iter().for_each(|name| engine.outside_changed(name));
        let any = !changed.is_empty();
        self.stamps = stamps;
        any
    }
}
