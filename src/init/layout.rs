//! Which folders of a tree are its layers.

use super::{depth, is_inside, scripts, sources, spelled};
use crate::bake::playable::scrutiny::some_of;
use crate::read::game_data::{ancestors, data_root, is_for_authors, is_for_tools};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use vaultbake_keys::{extension, file_name, file_stem, normalize, parent};
use vaultbake_source::{Install, Tree, join_case_blind, resolve_folder};

#[derive(Default)]
pub struct ProjectLayout {
    pub install: Option<String>,
    pub layers: Vec<String>,
    /// Other folders of game data that no load order switches on or off.
    pub options: Vec<String>,
    /// Patterns for what lies inside a layer and is not its own: other folders of game data, tests and tools.
    pub foreign: Vec<String>,
}

const GAME_FOLDERS: &str = "art data maps premade proto scripts sound text";

/// The number of game files in each folder that the game could search.
type DataRoots<'a> = BTreeMap<&'a str, usize>;

fn visible_keys(whole: &Tree) -> impl Iterator<Item = &str> {
    whole.keys().filter(|(_, files)| !files[0].excluded).map(|(key, _)| &**key)
}

fn on_disk(whole: &Tree, folder: &str) -> PathBuf {
    resolve_folder(&whole.roots.layers[0].join(spelled(whole, folder)))
}

/// A path as a config at `base` would name it.
fn from_base(base: &Path, path: &Path) -> String {
    path.strip_prefix(base).unwrap_or(path).to_string_lossy().replace('\\', "/")
}

impl ProjectLayout {
    pub fn find(whole: &Tree, guesses: &mut Vec<String>) -> ProjectLayout {
        let mut sizes = DataRoots::new();
        let roots = visible_keys(whole).filter_map(data_root).filter(|root| !root.split('/').any(is_for_tools));
        roots.for_each(|root| *sizes.entry(root).or_default() += 1);
        let largest = sizes.iter().min_by_key(|&(root, size)| (Reverse(size), depth(root))).map(|(root, _)| *root);
        let mut layout = ProjectLayout::default();

        let game = game_folder(whole, largest);
        let mut taken = game.map(|folder| layout.follow_load_order(whole, folder, &sizes, guesses)).unwrap_or_default();
        // The optional parts of a mod may well be larger than its own `data`.
        let main = if game.is_none() && sizes.contains_key("data") { Some("data") } else { largest };
        if let Some(main) = main.filter(|main| layout.install.is_none() && !taken.contains(main)) {
            layout.layers.insert(0, spelled(whole, main));
            taken.push(main);
        } else if game.is_none() {
            let archives = visible_keys(whole).filter(|key| extension(key) == "dat" && depth(key) == 1);
            layout.layers.extend(archives.map(|key| whole.display_name(key)));
        }

        let mods = game.map(|folder| normalize(folder, "mods"));
        let is_free = |key: &&str| !taken.iter().copied().chain(mods.as_deref()).any(|root| is_inside(key, root));
        let free = Vec::from_iter(visible_keys(whole).filter(|key| extension(key) == "ssl").filter(is_free));
        let mut own = if layout.install.is_some() { Vec::new() } else { taken.clone() };
        let below = Tree::scan(layout.roots(&whole.roots.layers[0], &[]));
        own.extend(layout.add_sources(whole, &below, &free, &sizes, guesses));
        let listed = scripts::listed(&below);

        for layer in &own {
            let inner = sizes.keys().filter(|root| *root != layer && is_inside(root, layer));
            layout.foreign.extend(inner.flat_map(|root| patterns(whole, layer, root)));
            layout.foreign.extend(authors_files(whole, layer, &sizes, &listed));
        }
        layout.foreign = BTreeSet::from_iter(layout.foreign).into_iter().collect();
        if layout.install.is_none() {
            let is_option = |root: &&str| !own.iter().any(|layer| is_inside(layer, root));
            layout.options = sizes.keys().copied().filter(is_option).map(|root| spelled(whole, root)).collect();
        }
        if let Some(main) = main.filter(|_| !layout.options.is_empty()) {
            let (main, others) = (spelled(whole, main), some_of(layout.options.iter().map(String::as_str).collect()));
            guesses.push(format!(
                "{main} is taken for the mod's data. These have game data too, and are no layers: {others}"
            ));
        }
        layout
    }

    /// Takes a folder that is laid out like a game's, and returns the folders of game data that it loads.
    fn follow_load_order<'a>(
        &mut self,
        whole: &Tree,
        folder: &str,
        sizes: &DataRoots<'a>,
        guesses: &mut Vec<String>,
    ) -> Vec<&'a str> {
        let (install, name) = (Install::read(&on_disk(whole, folder)), spelled(whole, folder));
        let loaded =
            Vec::from_iter(sizes.keys().copied().filter(|root| install.layers.contains(&on_disk(whole, root))));
        let has_settings =
            ["fallout2.cfg", "fallout.cfg"].iter().any(|cfg| join_case_blind(&install.folder, cfg).is_file());
        if install.master.exists() {
            self.install = Some(name);
        } else if has_settings && loaded.len() > 1 {
            guesses.push(format!(
                "`{name}` has the game's settings and several mods, so it is taken for an install that lacks its master.dat. \
                 A package or a playable mod has files from an install only if its own `layers` names their folders"
            ));
            self.install = Some(name);
        } else {
            guesses.push(format!(
                "`{name}` is laid out like a game's folder but has no master.dat, so it is not taken for an install. \
                 What it loads is the mod's own, and is in `layers` in that order"
            ));
            self.layers.extend(install.layers.iter().map(|layer| from_base(&whole.roots.layers[0], layer)));
        }
        loaded
    }

    /// Lays the folders of the `free` sources over the data, which is `below`, and returns those folders.
    fn add_sources<'a>(
        &mut self,
        whole: &Tree,
        below: &Tree,
        free: &[&'a str],
        sizes: &DataRoots,
        guesses: &mut Vec<String>,
    ) -> Vec<&'a str> {
        if free.is_empty() {
            return Vec::new();
        }
        let is_all_there_is = self.layers.is_empty() && self.install.is_none();
        let roots =
            sources::roots(free, &scripts::listed(below), &Vec::from_iter(sizes.keys().copied()), is_all_there_is);
        let (kept, left): (Vec<&str>, Vec<&str>) =
            free.iter().partition(|key| roots.iter().any(|root| is_inside(key, root)));
        let names = Vec::from_iter(roots.iter().map(|root| spelled(whole, root)));
        if !left.is_empty() {
            let folders = BTreeSet::from_iter(left.iter().map(|key| spelled(whole, parent(key))));
            let folders = some_of(folders.iter().map(String::as_str).collect());
            guesses.push(format!(
                "the SSL in these folders is taken for tests, examples or spares, and is not built: {folders}"
            ));
        } else if names.len() > 1 || roots.iter().any(|root| sources::is_aside(root)) {
            guesses.push(format!("the scripts in {} are all taken for the mod's own", names.join(", ")));
        }
        let replacing = replacing_mods(below, &kept.into_iter().map(file_stem).collect());
        self.layers.retain(|layer| !replacing.contains(layer));
        self.layers.extend(names.into_iter().chain(replacing));
        roots
    }
}

/// The outermost folder around the largest set of data that has a game's settings or archives, or the list in `mods`.
fn game_folder<'a>(whole: &'a Tree, largest: Option<&str>) -> Option<&'a str> {
    let signs =
        visible_keys(whole).filter(|key| matches!(extension(key), "dat" | "cfg") || key.ends_with("mods_order.txt"));
    let folders: BTreeSet<&str> = signs.flat_map(|key| ancestors(key).take(2)).collect();
    let around = folders.into_iter().filter(|folder| largest.is_none_or(|largest| is_inside(largest, folder)));
    around.filter(|folder| Install::is_at(&on_disk(whole, folder))).min_by_key(|folder| depth(folder))
}

/// What `exclude` must say to keep tests and tools out of `layer`. At the top of a repository, that also goes for lock
/// files, build scripts and each folder that has such files and nothing of the mod.
fn authors_files(whole: &Tree, layer: &str, sizes: &DataRoots, listed: &BTreeSet<String>) -> BTreeSet<String> {
    let prefix = if layer.is_empty() { String::new() } else { format!("{layer}/") };
    let inner = Vec::from_iter(visible_keys(whole).filter_map(|key| key.strip_prefix(&prefix)));
    let is_tools = |folder: &&str| is_for_tools(file_name(folder));
    let mut found = BTreeSet::from_iter(inner.iter().filter_map(|key| ancestors(key).filter(is_tools).last()));
    let is_played =
        |key: &&&str| data_root(key) == Some("") || extension(key) == "ssl" && listed.contains(file_stem(key));
    inner.iter().filter(is_played).flat_map(|key| ancestors(key)).for_each(|folder| _ = found.remove(folder));
    if layer.is_empty() {
        let top = |key: &str| key.split('/').next().unwrap_or_default().len();
        let is_of_the_mod =
            |key: &&&str| data_root(key).is_some() || extension(key) == "ssl" && !sources::is_aside(parent(key));
        let needed = BTreeSet::from_iter(inner.iter().filter(is_of_the_mod).map(|key| &key[..top(key)]));
        // A pattern holds for every layer, so it must not name one of the game's own folders.
        let is_needed = |name: &str| {
            needed.contains(name) || sizes.contains_key(name) || GAME_FOLDERS.split(' ').any(|folder| folder == name)
        };
        let is_unwanted = |key: &&&str| is_for_authors(key) || extension(key) == "ssl";
        found.extend(inner.iter().filter(is_unwanted).map(|key| &key[..top(key)]).filter(|name| !is_needed(name)));
    }
    let outermost = found.iter().filter(|path| !ancestors(path).any(|folder| found.contains(folder)));
    outermost.map(|path| globset::escape(path)).collect()
}

/// The install's layers that replace some of these scripts. They lie above the one that has most of
/// them compiled, and must therefore lie above the sources too.
fn replacing_mods(install: &Tree, stems: &BTreeSet<&str>) -> Vec<String> {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    let is_rival = |key: &str| matches!(extension(key), "int" | "ssl") && stems.contains(file_stem(key));
    let files = install.keys().filter(|(key, _)| is_rival(key)).flat_map(|(_, files)| files);
    let (layers, project) = (&install.roots.layers, &install.roots.project);
    let in_mods = |layer: &usize| {
        layers[*layer].parent().and_then(Path::file_name).is_some_and(|name| name.eq_ignore_ascii_case("mods"))
    };
    files.map(|file| file.layer).filter(in_mods).for_each(|layer| *counts.entry(layer).or_default() += 1);
    let home = counts.iter().max_by_key(|(_, count)| **count).map(|(layer, _)| *layer);
    let above = counts.into_keys().filter(|layer| Some(*layer) > home).map(|layer| &layers[layer]);
    above.map(|layer| from_base(project, layer)).collect()
}

/// What `exclude` must say to keep the folder `root` out of `layer`, apart from its sources.
fn patterns(whole: &Tree, layer: &str, root: &str) -> Vec<String> {
    let from_layer = |folder: &str| globset::escape(folder[layer.len()..].trim_start_matches('/'));
    let prefix = format!("{root}/");
    // A pattern holds for every layer, and `data` alone would take the game's own `data` folder too.
    let mut has_sources: BTreeMap<&str, bool> = BTreeMap::new();
    for (key, _) in whole.keys_from(&prefix) {
        if let Some(folder) = ancestors(key).find(|folder| depth(folder) == depth(root) + 1) {
            *has_sources.entry(folder).or_default() |= extension(key) == "ssl";
        }
    }
    has_sources.into_iter().filter(|(_, has_sources)| !has_sources).map(|(folder, _)| from_layer(folder)).collect()
}
