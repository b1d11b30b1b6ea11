//! Which layer is the mod's own, for the game files that the viewer and `new` write.

use super::Config;
use std::path::Path;
use vaultbake_keys::extension;
use vaultbake_source::Tree;

/// A layer of script sources has one of these in its folder's name.
const SOURCE_WORDS: [&str; 5] = ["script", "src", "source", "ssl", "header"];

impl Config {
    /// Whether a layer is a folder for scripts' sources, such as `scripts_src`, from which the game gets no data.
    pub fn is_for_sources(&self, tree: &Tree, layer: usize) -> bool {
        let name = self.roots.layers[layer].file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let has = |wanted: &[&str]| {
            tree.keys()
                .any(|(key, files)| wanted.contains(&extension(key)) && files.iter().any(|file| file.layer == layer))
        };
        SOURCE_WORDS.iter().any(|word| name.contains(word))
            && has(&["ssl", "h"])
            && !has(&["lst", "map", "pro", "frm", "msg"])
    }

    /// This is the highest folder of the mod's own that is not for sources. If the mod's data lies in the install, as
    /// when the repository is the game's folder, it is the one there with `scripts.lst`. It is None if no layer is a folder.
    pub fn home_layer(&self, tree: &Tree) -> Option<usize> {
        let layers = &self.roots.layers;
        let folders = || (0..layers.len()).rev().filter(|&layer| layers[layer].is_dir());
        let top = folders().next()?;
        let is_own = |layer: usize| {
            self.game
                .selection
                .layers
                .as_ref()
                .map_or(layer >= self.roots.first_own, |own| own.contains(&layers[layer]))
        };
        let is_in_project = |layer: usize| layers[layer].is_dir() && layers[layer].starts_with(&self.roots.project);
        let own = folders().find(|&layer| {
            is_own(layer) && (layer == top || is_in_project(layer)) && !self.is_for_sources(tree, layer)
        });
        let listing = || {
            Some(tree.winner("scripts/scripts.lst")?.layer)
                .filter(|&layer| is_in_project(layer) && self.is_for_sources(tree, top))
        };
        own.or_else(listing).or(Some(top))
    }

    /// How people are shown a path: from the config's folder if it lies there.
    pub fn shown_path(&self, path: &Path) -> String {
        path.strip_prefix(&self.roots.project).unwrap_or(path).to_string_lossy().replace('\\', "/")
    }
}
