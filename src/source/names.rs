//! The names of inputs, and how a path typed in one file leads to another.

use super::{Stored, Tree};
use std::path::{Path, PathBuf};

pub fn is_outside(name: &str) -> bool {
    name.starts_with('/')
}

pub fn parent(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The last part of a key, or of a path as someone typed it.
pub fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// Without the dot; empty if the file's name has none.
pub fn extension(name: &str) -> &str {
    file_name(name).rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// For a name that may be in any letter case.
pub fn has_extension(name: &str, wanted: &str) -> bool {
    extension(name).eq_ignore_ascii_case(wanted)
}

/// All of `name` but its extension: `art/items/knife`.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').filter(|_| file_name(name).contains('.')).map_or(name, |(stem, _)| stem)
}

/// Without folders or extension: `knife`.
pub fn file_stem(name: &str) -> &str {
    stem(file_name(name))
}

/// `path` from `folder`, in lower case with `/`. Any `..` that is left comes first.
pub fn normalize(folder: &str, path: &str) -> String {
    let mut joined = String::with_capacity(folder.len() + path.len() + 1);
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if !joined.is_empty() && joined.rsplit('/').next() != Some("..") => {
                joined.truncate(parent(&joined).len())
            }
            _ => {
                if !joined.is_empty() {
                    joined.push('/');
                }
                joined.push_str(part);
            }
        }
    }
    if joined.is_ascii() {
        joined.make_ascii_lowercase();
        joined
    } else {
        joined.to_lowercase()
    }
}

/// A name as a relative URL path, unescaped. An outside one starts with `@` and climbs with `@up`,
/// because a browser would resolve `..` itself.
pub fn url_path(name: &str) -> String {
    match name.strip_prefix('/') {
        Some(outside) => {
            let parts: Vec<_> =
                outside.split(['/', '\\']).map(|part| if part == ".." { "@up" } else { part }).collect();
            format!("@{}", parts.join("/"))
        }
        None => name.to_owned(),
    }
}

/// The scan skips hidden folders, and never climbs.
pub(super) fn is_scanned(key: &str) -> bool {
    !key.starts_with("../") && !parent(key).split('/').any(|folder| folder.starts_with('.'))
}

fn split_outside(name: &str) -> Option<(&str, &str)> {
    name.strip_prefix('/')?.split_once('/')
}

impl Tree {
    /// The names to try, in order, for a header that `includer` asks for as `path`.
    pub fn header_names<'a>(&'a self, includer: &str, path: &'a str) -> impl Iterator<Item = String> + use<'a> {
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

    /// The names to try for the palette: a file in the layers, else a path.
    pub fn palette_names(&self, typed: &str) -> Vec<String> {
        if Path::new(typed).is_absolute() {
            return vec![format!("/absolute/{typed}")];
        }
        let key = normalize("", typed);
        let on_disk = format!("/palette/{typed}");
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

    /// The file that a [`url_path`] stands for.
    pub fn find_url_path(&self, path: &str) -> Option<Stored> {
        self.find(path).or_else(|| self.find(&format!("/{}", path.strip_prefix('@')?.replace("/@up", "/.."))))
    }

    /// How to call a file in messages: its path in its layer, or from its root.
    pub fn display_name(&self, name: &str) -> String {
        match (split_outside(name), self.winner(name)) {
            (Some((root, path)), _) if self.root_folder(root).is_some() => path.to_owned(),
            (None, Some(file)) => file.path.to_string_lossy().replace('\\', "/"),
            _ => name.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_backslashes_never_matter() {
        assert_eq!(normalize("", "ART\\CRITTERS\\HMJMPSAA.FRM"), "art/critters/hmjmpsaa.frm");
        assert_eq!(normalize("town", "..\\\\Headers/./Prices.H"), "headers/prices.h");
        assert_eq!(normalize("a", "../../../b/../c"), "../../c");
        assert_eq!(normalize("", "ÉTÉ.msg"), "été.msg");
    }

    #[test]
    fn only_the_last_part_of_a_name_has_an_extension() {
        let parts = |name| [file_name(name), stem(name), file_stem(name), extension(name)];
        assert_eq!(parts("maps/den.map.json"), ["den.map.json", "maps/den.map", "den.map", "json"]);
        assert_eq!(parts("v1.2/readme"), ["readme", "v1.2/readme", "readme", ""]);
        assert_eq!(parts("..\\Scripts\\Door.INT"), ["Door.INT", "..\\Scripts\\Door", "Door", "INT"]);
    }
}
