//! Where a change would show to the inputs that lie outside the layers, such as headers and a palette.

use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use vaultbake_engine::Engine;
use vaultbake_source::{nearest_folder, resolve_folder};

#[derive(Default)]
pub struct Outside {
    pub folders: FxHashSet<PathBuf>,
}

impl Outside {
    pub fn of(engine: &Engine) -> Self {
        // A link's own folder sees it replaced, and its target's folder sees it edited.
        let paths = engine.outside_names().filter_map(|name| engine.tree().outside_path(name));
        let paths = paths.flat_map(|path| [resolve_folder(&path), path]);
        Outside { folders: paths.filter_map(|path| nearest_folder(&path)).collect() }
    }

    pub fn is_near(&self, place: &Path) -> bool {
        self.folders.contains(place) || place.parent().is_some_and(|folder| self.folders.contains(folder))
    }
}
