//! Brings a tree up to date with the disk, and says what changed.

use super::layer::Keyed;
use super::tree::rank;
use super::{File, Tree};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use vaultbake_diagnostics::Code;
use vaultbake_keys::normalize;

/// One file that appeared, went, or may have new contents. An empty key means that
/// [`Tree::problems`] or [`Tree::lost_layer`] has changed.
#[derive(Debug)]
pub struct Change {
    pub key: Arc<str>,
    pub old_size: Option<u64>,
    pub new_size: Option<u64>,
}

impl Change {
    pub fn is_arrival(&self) -> bool {
        self.old_size.is_none() && self.new_size.is_some()
    }

    pub fn is_removal(&self) -> bool {
        self.old_size.is_some() && self.new_size.is_none()
    }
}

impl Tree {
    /// The layers and links that have been swapped or moved in a way that sends no event.
    pub fn swapped_places(&self) -> impl Iterator<Item = PathBuf> {
        self.layers.iter().zip(&self.roots.layers).flat_map(|(layer, root)| layer.swapped_places(root))
    }

    /// The folders and archives that could not be listed, for a cause that may pass.
    pub fn unlisted_places(&self) -> impl Iterator<Item = PathBuf> {
        self.layers.iter().zip(&self.roots.layers).flat_map(|(layer, root)| {
            let unlisted = layer.problems.iter().filter(|(_, problem)| problem.code == Code::Unreadable);
            unlisted.map(|(path, _)| root.iter().chain(path).collect())
        })
    }

    pub fn rescan_all(&mut self) -> Vec<Change> {
        (0..self.layers.len()).flat_map(|layer| self.rescan(layer, Path::new(""))).collect()
    }

    /// Looks again at whatever parts of the tree the real paths `places` stand for.
    pub fn rescan_places<'a>(&mut self, places: impl IntoIterator<Item = &'a PathBuf>) -> Vec<Change> {
        let mut parts = Vec::new();
        for place in places {
            for (index, (root, layer)) in self.roots.layers.iter().zip(&self.layers).enumerate() {
                let links = layer.links.iter().map(|(link, target)| (link.as_path(), target));
                for (alias, real) in links.chain([(Path::new(""), root)]) {
                    if real.starts_with(place) {
                        parts.push((index, alias.to_path_buf()));
                    } else if let Ok(rest) = place.strip_prefix(real) {
                        // Start below the last folder that we know: those between are new, or skipped.
                        let path = alias.join(rest);
                        let known =
                            |path: &&Path| path.parent().is_none_or(|folder| layer.folders.contains_key(folder));
                        parts.extend(path.ancestors().find(known).map(|path| (index, path.to_path_buf())));
                    }
                }
            }
        }
        self.widen_respelled(&mut parts);
        parts.sort();
        parts.dedup_by(|inner, outer| inner.0 == outer.0 && inner.1.starts_with(&outer.1));
        parts.into_iter().flat_map(|(layer, path)| self.rescan(layer, &path)).collect()
    }

    /// After a rename that changes only the letter case, Windows and macOS find the file by both names. Only the
    /// listing of its folder tells which is right, so a path that we know in two spellings gives way to that folder.
    fn widen_respelled(&self, parts: &mut [(usize, PathBuf)]) {
        let mut first_spellings = BTreeMap::new();
        for (layer, path) in parts.iter_mut().filter(|(_, path)| path.parent().is_some()) {
            let key = normalize("", &path.to_string_lossy());
            let folder = format!("{key}/");
            let known = self.files(&key).iter().chain(self.keys_from(&folder).flat_map(|(_, files)| files));
            let has_twin = known.filter(|file| file.layer == *layer).any(|file| !file.path.starts_with(&*path));
            if has_twin || *first_spellings.entry((*layer, key)).or_insert_with(|| path.clone()) != *path {
                path.pop();
            }
        }
    }

    fn rescan(&mut self, layer: usize, path: &Path) -> Vec<Change> {
        let (problems, was_lost) = (self.layers[layer].problems.clone(), self.layers[layer].is_lost);
        let path = if was_lost { Path::new("") } else { path };
        let listed = self.layers[layer].list(&self.roots, layer, path);
        let mut changes = Vec::new();
        if problems != self.layers[layer].problems || was_lost != self.layers[layer].is_lost {
            changes.push(Change { key: "".into(), old_size: None, new_size: None });
        }
        let Some(listed) = listed else { return changes };
        let stamp_before = |(key, file): &(Arc<str>, File)| {
            let is_same = |old: &&File| old.layer == layer && old.path.as_os_str() == file.path.as_os_str();
            self.files(key).iter().find(is_same).map(|old| old.stamp)
        };
        let stamps_before = Vec::from_iter(listed.iter().map(stamp_before));
        let gone = self.files_gone(layer, path, &listed, stamps_before.iter().flatten().count());
        for ((key, file), before) in listed.into_iter().zip(stamps_before) {
            // An event that names the file itself outranks its stamp.
            if before != Some(file.stamp) || !file.stamp.settled || file.path == path {
                changes.push(Change {
                    key: key.clone(),
                    old_size: before.map(|stamp| stamp.size),
                    new_size: Some(file.stamp.size),
                });
                let mut files = self.files(&key).to_vec();
                files.retain(|other| rank(other) != rank(&file));
                files.push(file);
                files.sort_by(|a, b| rank(a).cmp(&rank(b)));
                self.files.set(&key, Some(files.into()));
            }
        }
        for (key, gone) in gone {
            let mut files = self.files(&key).to_vec();
            files.retain(|file| *file != gone);
            self.files.set(&key, (!files.is_empty()).then(|| files.into()));
            changes.push(Change { key, old_size: Some(gone.stamp.size), new_size: None });
        }
        changes
    }

    /// The known files below `path` that are not `listed`. So many of those are `found_again`.
    fn files_gone(&self, layer: usize, path: &Path, listed: &Keyed, found_again: usize) -> Keyed {
        let prefix = normalize("", &path.to_string_lossy());
        let known = || {
            let files = self.keys_from(&prefix).flat_map(|(key, files)| files.iter().map(move |file| (key, file)));
            files.filter(|(_, file)| file.layer == layer && file.path.starts_with(path))
        };
        if known().count() == found_again {
            return Keyed::new();
        }
        let listed = FxHashSet::from_iter(listed.iter().map(|(_, file)| file.path.as_os_str()));
        // A folder that cannot be listed just now has not lost its files.
        let is_unlisted = |path: &Path| path.ancestors().any(|folder| self.layers[layer].problems.contains_key(folder));
        let gone = known().filter(|(_, file)| !listed.contains(file.path.as_os_str()) && !is_unlisted(&file.path));
        gone.map(|(key, file)| (key.clone(), file.clone())).collect()
    }
}
