//! What a watcher has heard about the folders that vaultbake writes.

use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

/// The real paths, among what vaultbake writes, at which something has happened.
pub enum Touched {
    These(FxHashSet<PathBuf>),
    Any,
}

impl Default for Touched {
    fn default() -> Self {
        Touched::These(FxHashSet::default())
    }
}

impl Touched {
    pub fn extend(&mut self, more: Vec<PathBuf>) {
        if let Touched::These(places) = self {
            places.extend(more);
        }
    }

    /// Gives the paths from `folder`, with `/`, or `None` if anything in it may have been touched.
    pub fn below(&self, folder: &Path) -> Option<Vec<String>> {
        let Touched::These(places) = self else { return None };
        let inside = places.iter().filter_map(|place| place.strip_prefix(folder).ok());
        inside.map(|path| Some(path.to_string_lossy().replace('\\', "/")).filter(|path| !path.is_empty())).collect()
    }
}
