//! How a path typed in a file or a setting leads to a name, and a name outside the tree to a file.

use super::{Stamp, Stored, Tree};
use rustc_hash::{FxHashMap, FxHashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use vaultbake_keys::{file_name, is_scanned, normalize, parent};

fn split_outside(name: &str) -> Option<(&str, &str)> {
    name.strip_prefix('/')?.split_once('/')
}

/// Gives the names in a folder in lower case, or nothing if they cannot be known.
fn names_in(folder: &Path) -> Option<FxHashSet<String>> {
    match folder.read_dir() {
        Ok(entries) => entries.map(|entry| Some(entry.ok()?.file_name().to_string_lossy().to_lowercase())).collect(),
        Err(error) => (error.kind() == ErrorKind::NotFound).then(FxHashSet::default),
    }
}

/// A system may know a file by a name that is in no listing, such as `LONGNA~1.H` or one with decomposed accents.
fn is_plain(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte)) && !name.ends_with('.')
}

impl Tree {
    /// The names to try, in order, for a header that `includer` asks for as `path`.
    pub fn header_names<'a, 'b>(&'a self, includer: &str, path: &'b str) -> impl Iterator<Item = String> + use<'a, 'b> {
        let absolute = Path::new(path).is_absolute();
        let beside = match split_outside(includer) {
            _ if absolute => vec![format!("/absolute/{path}")],
            Some(("absolute", file)) => vec![format!("/absolute/{}/{path}", parent(&file.replace('\\', "/")))],
            Some((root, file)) => self.names_below(root, &normalize(parent(file), path)),
            None => self.names_in_layers(normalize(parent(includer), path)),
        };
        let searched = (0..self.roots.includes.len()).filter(move |_| !absolute);
        beside
            .into_iter()
            .chain(searched.flat_map(move |index| self.names_below(&format!("include{index}"), &normalize("", path))))
    }

    /// Returns the names to try for the palette, which is looked for in the layers first and then as a path.
    pub fn palette_names(&self, typed: &str) -> Vec<String> {
        Tree::key_then_path("palette", typed)
    }

    /// Does what [`Tree::palette_names`] does, for any other file that the config names.
    pub fn configured_names(&self, typed: &str) -> Vec<String> {
        Tree::key_then_path("project", typed)
    }

    fn key_then_path(root: &str, typed: &str) -> Vec<String> {
        if Path::new(typed).is_absolute() {
            return vec![format!("/absolute/{typed}")];
        }
        let key = normalize("", typed);
        let on_disk = format!("/{root}/{typed}");
        if is_scanned(&key) { vec![key, on_disk] } else { vec![on_disk] }
    }

    fn names_in_layers(&self, key: String) -> Vec<String> {
        if is_scanned(&key) {
            return vec![key];
        }
        (0..self.roots.layers.len()).rev().flat_map(|index| self.names_below(&format!("layer{index}"), &key)).collect()
    }

    /// A path that leads into a layer goes by its key, so that higher layers can replace it.
    fn names_below(&self, root: &str, path: &str) -> Vec<String> {
        let Some(folder) = self.root_folder(root) else { return Vec::new() };
        let mut start = folder.to_path_buf();
        let mut rest = path;
        while let Some(lower) = rest.strip_prefix("../") {
            start.pop();
            rest = lower;
        }
        let full = normalize("", &format!("{}/{rest}", start.to_string_lossy()));
        let key =
            self.layer_prefixes.iter().rev().find_map(|prefix| full.strip_prefix(prefix)).filter(|key| is_scanned(key));
        vec![key.map_or_else(|| format!("/{root}/{path}"), str::to_owned)]
    }

    fn root_folder(&self, root: &str) -> Option<&Path> {
        let nth = |folders: &'_ [PathBuf], prefix| {
            root.strip_prefix(prefix)?.parse::<usize>().ok().filter(|&i| i < folders.len())
        };
        match root {
            "palette" => Some(&self.roots.palette_base),
            "project" => Some(&self.roots.project),
            "absolute" => Some(Path::new("")),
            _ => nth(&self.roots.layers, "layer")
                .map(|index| &*self.roots.layers[index])
                .or_else(|| nth(&self.roots.includes, "include").map(|index| &*self.roots.includes[index])),
        }
    }

    /// Where an outside name leads on disk, whether or not a file is there.
    pub fn outside_path(&self, name: &str) -> Option<PathBuf> {
        let (root, path) = split_outside(name)?;
        let folder = self.root_folder(root)?;
        Some(match path.strip_prefix("../") {
            // An archive stands for a folder, but the system will not climb out of a file.
            Some(beside) if folder.is_file() => super::join_case_blind(folder.parent()?, beside),
            _ => super::join_case_blind(folder, path),
        })
    }

    /// Gives what [`Tree::stamp`] gives for each outside name. Thousands may be missing, one for each compiled script,
    /// and the search for a missing one in every letter case is slow. So each folder is listed once.
    pub fn stamps_outside<'a>(&self, names: impl Iterator<Item = &'a Arc<str>>) -> FxHashMap<Arc<str>, Option<Stamp>> {
        let mut listings = FxHashMap::default();
        let stamp = |name: &'a Arc<str>| {
            let (folder, file) = name.split_at(name.len() - file_name(name).len());
            let listed = listings.entry(folder).or_insert_with(|| names_in(&self.outside_path(folder)?));
            let is_unlisted = listed.as_ref().is_some_and(|listed| !listed.contains(&file.to_ascii_lowercase()));
            let is_missing = is_unlisted && is_plain(file) && !self.unsaved.contains_key(name);
            (name.clone(), if is_missing { None } else { self.stamp(name) })
        };
        names.map(stamp).collect()
    }

    /// The file that a [`super::url_path`] stands for.
    pub fn find_url_path(&self, path: &str) -> Option<Stored> {
        self.find(path).or_else(|| self.find(&format!("/{}", path.strip_prefix('@')?.replace("/@up", "/.."))))
    }

    /// Returns what messages call a file, which is its path in its layer or from its root.
    pub fn display_name(&self, name: &str) -> String {
        match (split_outside(name), self.winner(name)) {
            (Some((root, path)), _) if self.root_folder(root).is_some() => path.to_owned(),
            (None, Some(file)) => file.spelling(),
            _ => name.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Roots, resolve_folder, write_atomically};

    #[test]
    fn outside_names_have_the_same_stamps_together_as_one_by_one() {
        let folder = tempfile::tempdir().unwrap();
        let project = resolve_folder(folder.path());
        for file in ["top.pal", "Names/Scripts/Door.toml", "Names/Scripts/été.toml", "layer/a.msg"] {
            write_atomically(&project.join(file), file.as_bytes()).unwrap();
        }
        let roots = Roots { layers: vec![project.join("layer")], project: project.clone(), ..Roots::default() };
        let mut tree = Tree::scan(Roots { out: project.join("out"), ..roots });
        tree.hold_in_memory("/project/names/scripts/unsaved.toml", Some(Arc::from([1])));
        let absolute = format!("/absolute/{}/", project.display());
        let starts = ["/project/", "/layer0/../", "/layer7/", &absolute];
        let folders = ["", "names/scripts/", "Names\\SCRIPTS\\", "names/../", "absent/", "top.pal/"];
        let files = ["TOP.pal", "door.TOML", "ÉTÉ.toml", "unsaved.toml", "absent.toml", "names"];
        let in_folder = |start, folder| files.map(|file| Arc::from(format!("{start}{folder}{file}")));
        let names = starts.map(|start| folders.map(|folder| in_folder(start, folder)));
        let stamps = tree.stamps_outside(names.as_flattened().as_flattened().iter());
        let identity = |stamp: Option<Stamp>| stamp.map(|stamp| stamp.identity);
        stamps.iter().for_each(|(name, stamp)| assert_eq!(identity(*stamp), identity(tree.stamp(name)), "{name}"));
        assert_eq!(stamps.values().flatten().count(), 19);
    }
}
