//! How a path typed in a file or a setting leads to a name, and a name outside the tree to a file.

use super::{Stored, Tree};
use std::path::{Path, PathBuf};
use vaultbake_keys::{is_scanned, normalize, parent};

fn split_outside(name: &str) -> Option<(&str, &str)> {
    name.strip_prefix('/')?.split_once('/')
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
