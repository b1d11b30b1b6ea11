//! Where a change would show to the inputs that lie outside the layers, such as headers and a palette.

use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use vaultbake_engine::Engine;
use vaultbake_keys::file_name;
use vaultbake_source::{nearest_folder, resolve_folder};

#[derive(Default)]
pub struct Outside {
    pub folders: FxHashSet<PathBuf>,
}

impl Outside {
    pub fn of(engine: &Engine) -> Self {
        // The missing files of one folder would all appear in the same place, so one of them stands for the rest.
        let (stamps, mut folders) = (engine.tree().stamps_outside(engine.outside_names()), FxHashSet::default());
        let names =
            stamps.iter().filter(|(name, stamp)| stamp.is_some() || folders.insert(name.strip_suffix(file_name(name))));
        // A link's own folder sees it replaced, and its target's folder sees it edited.
        let paths = names.filter_map(|(name, _)| engine.tree().outside_path(name));
        let paths = paths.flat_map(|path| [resolve_folder(&path), path]);
        Outside { folders: paths.filter_map(|path| nearest_folder(&path)).collect() }
    }

    pub fn is_near(&self, place: &Path) -> bool {
        self.folders.contains(place) || place.parent().is_some_and(|folder| self.folders.contains(folder))
    }
}
