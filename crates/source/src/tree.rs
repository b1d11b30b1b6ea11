//! Which files the layers hold, and which of them wins each key.

use super::layer::Layer;
use super::{Roots, Stamp, Stored, cannot_read};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_keys::{KeyMap, is_outside, normalize};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    pub layer: usize,
    /// The path from the layer's folder, as it is spelled on disk.
    pub path: PathBuf,
    pub stamp: Stamp,
    /// An excluded file is not an asset, though it can still be found as a header.
    pub excluded: bool,
    /// The file's index in its archive, if the layer is one.
    pub(super) entry: u32,
}

impl File {
    /// Its path as spelled on disk, with `/`.
    pub fn spelling(&self) -> String {
        self.path.to_string_lossy().replace('\\', "/")
    }
}

#[derive(Clone)]
pub struct Tree {
    pub roots: Roots,
    /// Each layer's folder as `normalize` spells it, with a final `/`.
    pub(super) layer_prefixes: Vec<String>,
    pub(super) layers: Vec<Layer>,
    /// Every file of each key, the winner first.
    pub(super) files: KeyMap<[File]>,
    /// These stand in for what is on disk under their names.
    pub(super) unsaved: FxHashMap<Arc<str>, (Stored, Stamp)>,
}

impl Tree {
    pub fn scan(roots: Roots) -> Self {
        let mut tree = Tree {
            layer_prefixes: roots.layers.iter().map(|layer| normalize("", &layer.to_string_lossy()) + "/").collect(),
            layers: roots.layers.iter().map(|_| Layer::default()).collect(),
            roots,
            files: KeyMap::default(),
            unsaved: FxHashMap::default(),
        };
        let layers = tree.layers.par_iter_mut().enumerate();
        let listed: Vec<_> =
            layers.filter_map(|(index, layer)| layer.list(&tree.roots, index, Path::new(""))).collect();
        let mut found: Vec<_> = listed.into_iter().flatten().collect();
        found.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| rank(&a.1).cmp(&rank(&b.1))));
        let mut found = found.into_iter().peekable();
        let next_key = || {
            let (key, winner) = found.next()?;
            let mut hidden = std::iter::from_fn(|| found.next_if(|(next, _)| *next == key)).peekable();
            let files = match hidden.peek() {
                None => Arc::from([winner]),
                Some(_) => [winner].into_iter().chain(hidden.map(|(_, file)| file)).collect(),
            };
            Some((key, files))
        };
        tree.files = std::iter::from_fn(next_key).collect();
        tree
    }

    /// Every file below a folder, as one layer.
    pub fn of_folder(folder: &Path) -> Self {
        let layer = super::resolve_folder(folder);
        // `out` is set to a hidden folder. Those are never scanned anyway, so nothing more is left out.
        Tree::scan(Roots { out: layer.join(".cache"), layers: vec![layer], ..Roots::default() })
    }

    /// Makes `name` read as `bytes`, as an editor's unsaved text should. `None` goes back to the file on disk. A name
    /// that no layer has is then found by look-ups, but is in no listing until it is saved.
    pub fn hold_in_memory(&mut self, name: &str, bytes: Option<Arc<[u8]>>) {
        match bytes {
            Some(bytes) => {
                self.unsaved.insert(name.into(), (Stored::in_memory(bytes.clone()), Stamp::of_bytes(&bytes)))
            }
            None => self.unsaved.remove(name),
        };
    }

    /// Every key in order, with its files, the winner first.
    pub fn keys(&self) -> impl Iterator<Item = (&Arc<str>, &[File])> {
        self.files.iter()
    }

    /// The keys that start with `prefix`, in order.
    pub fn keys_from<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a Arc<str>, &'a [File])> {
        self.files.starting_with(prefix)
    }

    pub fn files(&self, key: &str) -> &[File] {
        self.files.get(key).unwrap_or_default()
    }

    pub fn winner(&self, key: &str) -> Option<&File> {
        self.files(key).first()
    }

    pub fn disk_path(&self, file: &File) -> PathBuf {
        self.roots.layers[file.layer].join(&file.path)
    }

    /// Reads the bytes that a name stands for, in the tree or outside it. Returns `None` if there is no such file.
    pub fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.find(name).map(|stored| stored.read()).transpose()
    }

    /// Does what [`Tree::read`] does, for a file that must be there.
    pub fn require(&self, name: &str) -> Result<Vec<u8>, Diagnostic> {
        let bytes = self.read(name).and_then(|bytes| bytes.ok_or(io::ErrorKind::NotFound.into()));
        bytes.map_err(|error| cannot_read(name, &error))
    }

    /// Returns the place that [`Tree::read`] would read from.
    pub fn find(&self, name: &str) -> Option<Stored> {
        if let Some((stored, _)) = self.unsaved.get(name) {
            Some(stored.clone())
        } else if is_outside(name) {
            self.locate(name).map(|(path, _)| Stored::loose(path))
        } else {
            self.winner(name).map(|file| self.stored(file))
        }
    }

    /// Returns where one of a key's files is stored, even if a higher layer hides it.
    pub fn stored(&self, file: &File) -> Stored {
        match &self.layers[file.layer].archive {
            Some(archive) => Stored::packed(archive.clone(), file.entry as usize),
            None => Stored::loose(self.disk_path(file)),
        }
    }

    pub fn is_archive(&self, layer: usize) -> bool {
        self.layers[layer].archive.is_some()
    }

    /// Whether a key's file is known only from before its archive was damaged.
    pub fn is_in_damaged_archive(&self, key: &str) -> bool {
        self.layers.iter().any(Layer::is_damaged_archive)
            && self.winner(key).is_some_and(|file| self.layers[file.layer].is_damaged_archive())
    }

    /// The path to show for a name. It cannot always be opened: an archive's entry has one too.
    pub fn locate(&self, name: &str) -> Option<(PathBuf, Stamp)> {
        if !is_outside(name) {
            return self.winner(name).map(|file| (self.disk_path(file), file.stamp));
        }
        let (path, now) = (self.outside_path(name)?, SystemTime::now());
        let metadata = std::fs::metadata(&path).ok().filter(std::fs::Metadata::is_file)?;
        let stamp = Stamp::of(&metadata, || path.clone(), now);
        Some((path, stamp))
    }

    pub fn stamp(&self, name: &str) -> Option<Stamp> {
        if let Some((_, stamp)) = self.unsaved.get(name) {
            Some(*stamp)
        } else if is_outside(name) {
            self.locate(name).map(|(_, stamp)| stamp)
        } else {
            self.winner(name).map(|file| file.stamp)
        }
    }

    /// Whether a real path was a file that the tree came from, at the last scan.
    pub fn holds(&self, place: &Path) -> bool {
        let in_layer = |(index, root): (usize, &PathBuf)| {
            let path = place.strip_prefix(root).ok()?;
            self.files(&normalize("", &path.to_string_lossy()))
                .iter()
                .find(|file| file.layer == index && file.path == path)
        };
        self.roots.layers.iter().enumerate().find_map(in_layer).is_some()
            || self.anchors().any(|anchor| anchor == place)
    }

    /// Some layer, header folder or file of the tree that lies in the real folder `folder`.
    pub fn source_below(&self, folder: &Path) -> Option<PathBuf> {
        let mut roots = self.layers_and_links().chain(&self.roots.includes);
        roots.find(|root| root.starts_with(folder) && root.exists()).cloned().or_else(|| {
            let (layer, path) =
                self.layers.iter().enumerate().find_map(|(index, layer)| {
                    Some((index, layer.folders.iter().find(|(_, real)| *real == folder)?.0))
                })?;
            let mut files = self.keys().flat_map(|(_, files)| files);
            let is_hidden = |file: &File| file.path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
            let found = files.find(|file| file.layer == layer && file.path.starts_with(path) && !is_hidden(file))?;
            Some(self.disk_path(found))
        })
    }

    /// The real path of every folder in the layers.
    pub fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.layers.iter().flat_map(|layer| layer.folders.values())
    }

    /// The places on disk that the tree hangs from: the layers, what their links point at, and what
    /// decides an install's order.
    pub fn anchors(&self) -> impl Iterator<Item = &PathBuf> {
        self.layers_and_links().chain(self.roots.install.iter().flat_map(|install| &install.consulted))
    }

    fn layers_and_links(&self) -> impl Iterator<Item = &PathBuf> {
        self.roots.layers.iter().chain(self.layers.iter().flat_map(|layer| layer.links.values()))
    }

    /// The place on disk of each link in the layers whose target does not exist.
    pub fn dangling_links(&self) -> impl Iterator<Item = PathBuf> {
        self.layers.iter().zip(&self.roots.layers).flat_map(|(layer, root)| {
            layer.links.iter().filter(|(_, target)| !target.exists()).map(|(link, _)| root.join(link))
        })
    }

    /// A layer that has been renamed, deleted or unmounted.
    pub fn lost_layer(&self) -> Option<&Path> {
        self.layers.iter().position(|layer| layer.is_lost).map(|index| &*self.roots.layers[index])
    }

    /// The real path of each folder in the layers that another build has taken for its outputs.
    pub fn other_outputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.layers.iter().flat_map(|layer| layer.outputs.values())
    }

    /// Reports the places that could not be listed. The tree lacks their files, or has them as they last were.
    pub fn problems(&self) -> impl Iterator<Item = Diagnostic> {
        self.layers.iter().flat_map(|layer| layer.problems.values().cloned())
    }
}

pub(super) fn rank(file: &File) -> (Reverse<usize>, &Path) {
    (Reverse(file.layer), &file.path)
}
