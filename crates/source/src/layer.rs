//! What was last seen of one layer, apart from its files. A layer is a folder or an archive.

use super::footing::{FolderIdentity, link_target};
use super::scan::Scanner;
use super::{Archive, File, Roots, Stamp, check_portable};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_keys::{file_name, normalize};

pub type Keyed = Vec<(Arc<str>, File)>;

/// The keys of its maps are paths from the layer's folder.
#[derive(Clone, Default)]
pub struct Layer {
    /// The real path of each folder, with links resolved.
    pub folders: BTreeMap<PathBuf, PathBuf>,
    /// The path that each link points to.
    pub links: BTreeMap<PathBuf, PathBuf>,
    pub problems: BTreeMap<PathBuf, Diagnostic>,
    /// The real path of each folder that another build uses for its outputs.
    pub outputs: BTreeMap<PathBuf, PathBuf>,
    pub archive: Option<Arc<Archive>>,
    /// The layer was renamed, deleted or unmounted. Its files stay as they were last seen.
    pub is_lost: bool,
    /// This is taken whenever the layer's folder is listed whole.
    identity: Option<FolderIdentity>,
}

impl Layer {
    /// Whether the layer was an archive when it was last listed, and cannot be opened now.
    pub fn is_damaged_archive(&self) -> bool {
        self.archive.is_some() && self.problems.contains_key(Path::new(""))
    }

    /// The places that are no longer what was listed under their names.
    pub fn swapped_places<'a>(&'a self, root: &'a Path) -> impl Iterator<Item = PathBuf> + 'a {
        let is_swapped = self.identity.is_some_and(|known| FolderIdentity::at(root) != Some(known)) || !root.exists();
        let links = self.links.iter().map(|(link, target)| (root.join(link), target));
        let retargeted = links.filter(|(link, target)| link_target(link).as_ref() != Some(target));
        (self.is_lost || is_swapped).then(|| root.to_path_buf()).into_iter().chain(retargeted.map(|(link, _)| link))
    }

    /// An unmounted disk leaves an empty folder behind, which lies on another device.
    fn has_vanished(&self, root: &Path) -> bool {
        FolderIdentity::at(root).is_none_or(|now| {
            self.identity.is_some_and(|known| known.device != now.device)
                && root.read_dir().is_ok_and(|mut entries| entries.next().is_none())
        })
    }

    /// Scans `path` of layer `index`, and returns its files. It returns `None` if the known ones still stand.
    pub fn list(&mut self, roots: &Roots, index: usize, path: &Path) -> Option<Keyed> {
        let (root, now) = (&roots.layers[index], SystemTime::now());
        if path.as_os_str().is_empty()
            && let Some(metadata) = std::fs::metadata(root).ok().filter(std::fs::Metadata::is_file)
        {
            (self.is_lost, self.identity) = (false, None);
            let stamp = Stamp::of(&metadata, || root.clone(), now);
            let is_known = self.archive.as_ref().is_some_and(|known| known.stamp == stamp && stamp.settled);
            return if is_known && !self.is_damaged_archive() { None } else { self.list_archive(roots, index) };
        }
        let identity = if path.as_os_str().is_empty() { FolderIdentity::at(root) } else { self.identity };
        let mut above: Vec<PathBuf> =
            path.ancestors().skip(1).filter_map(|folder| self.folders.get(folder).cloned()).collect();
        above.reverse();
        let listing = Scanner { root, out: &roots.out, now }.scan(path, &above);
        // This comes after the scan, since the layer may go in the middle of it.
        self.is_lost = self.has_vanished(root);
        if self.is_lost {
            return None;
        }
        (self.archive, self.identity) = (None, identity);
        let unlisted = listing.unreadable.into_iter().map(|(path, error)| {
            let message = format!("cannot list the folder {}: {error}", root.join(&path).display());
            (path, Diagnostic::new(Code::Unreadable, message))
        });
        replace_below(&mut self.problems, path, unlisted.collect());
        replace_below(&mut self.folders, path, listing.folders);
        replace_below(&mut self.links, path, listing.links);
        replace_below(&mut self.outputs, path, listing.outputs);
        let keyed = listing.files.into_iter().map(|(path, stamp)| keyed(roots, index, path, stamp, 0));
        // Backslashes in a file's own name could make its key climb out of the tree.
        Some(keyed.filter(|(key, _)| !key.is_empty() && !key.starts_with("../")).collect())
    }

    /// A damaged archive is probably being written, so its old files stay until it is whole.
    fn list_archive(&mut self, roots: &Roots, index: usize) -> Option<Keyed> {
        let archive = match Archive::open(&roots.layers[index]) {
            Ok(archive) => archive,
            Err(problem) => {
                self.problems = BTreeMap::from([(PathBuf::new(), problem)]);
                return None;
            }
        };
        *self = Layer::default();
        let name = archive.path.display().to_string();
        let file = |(entry, path): (usize, String)| {
            let refusal = check_portable(&path).err().map(|why| {
                Diagnostic::new(Code::Malformed, format!("the entry `{path}` is not read: {why}"))
                    .at(Location::file(&name))
            });
            (keyed(roots, index, path.into(), archive.stamp_of(entry), entry), refusal)
        };
        let mut files = Vec::with_capacity(archive.entries.len());
        for ((key, file), refusal) in Vec::from_iter(archive.files()).into_par_iter().map(file).collect::<Vec<_>>() {
            match refusal {
                Some(refusal) if !roots.exclude.is_match(&*key) => drop(self.problems.insert(file.path, refusal)),
                None if vaultbake_keys::is_scanned(&key) => files.push((key, file)),
                _ => {}
            }
        }
        // Nobody can rename one of two entries with the same path, so the first is taken.
        files.sort_by(|a, b| a.0.cmp(&b.0));
        files.dedup_by(|later, first| later.0 == first.0);
        self.archive = Some(Arc::new(archive));
        Some(files)
    }
}

fn keyed(roots: &Roots, layer: usize, path: PathBuf, stamp: Stamp, entry: usize) -> (Arc<str>, File) {
    let key = normalize("", &path.to_string_lossy());
    let hidden = file_name(&key).starts_with('.');
    let excluded = hidden || !roots.exclude.is_empty() && roots.exclude.is_match(&key);
    (key.into(), File { layer, path, stamp, excluded, entry: entry as u32 })
}

fn replace_below<T>(map: &mut BTreeMap<PathBuf, T>, path: &Path, found: Vec<(PathBuf, T)>) {
    let below = map.range::<Path, _>((Bound::Included(path), Bound::Unbounded)).map(|(known, _)| known);
    for known in below.take_while(|known| known.starts_with(path)).cloned().collect::<Vec<_>>() {
        map.remove(&known);
    }
    map.extend(found);
}
