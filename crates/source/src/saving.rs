//! Where on disk a source is to be written, so that the build sees it.

use super::{MIRROR_MARKER, OUTPUT_MARKER, Tree, join_case_blind, resolve_folder};
use std::path::PathBuf;
use vaultbake_keys::normalize;

impl Tree {
    /// Gives the real path for a file in `layer`, or in the higher layer that has it. A new file is spelled as
    /// `spelling` is. The error says why the build would not see a file there.
    pub fn place_to_write(&self, spelling: &str, layer: Option<usize>) -> Result<PathBuf, String> {
        let (layers, key) = (&self.roots.layers, normalize("", spelling));
        let layer = layer.ok_or("no layer is a folder; add one at the end of `layers` to save in")?;
        let winner = self.winner(&key).filter(|file| file.layer >= layer);
        let root = &layers[winner.map_or(layer, |file| file.layer)];
        if !root.is_dir() {
            return Err(format!("{} would hide the saved file; add a folder after it in `layers`", root.display()));
        }
        let path = resolve_folder(&winner.map_or_else(|| join_case_blind(root, spelling), |file| self.disk_path(file)));
        let mut folders = path.ancestors().skip(1).take_while(|folder| folder != root);
        if !path.starts_with(root) || path.is_symlink() {
            Err(format!("{key} is behind a link that leads out of the layer {}", root.display()))
        } else if folders.any(|folder| [OUTPUT_MARKER, MIRROR_MARKER].iter().any(|marker| folder.join(marker).exists()))
        {
            Err(format!("{key} would be in a folder of outputs"))
        } else if self.roots.exclude.is_match(&key) {
            Err(format!("{key} is excluded by the config"))
        } else {
            Ok(path)
        }
    }
}
