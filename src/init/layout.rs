//! Which folders of a tree are its layers.

use super::{depth, is_art, is_inside, scripts, spelled};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use vaultbake_keys::{extension, file_name, file_stem, normalize, parent};
use vaultbake_source::{Install, Roots, Tree, resolve_folder};

#[derive(Default)]
pub struct ProjectLayout {
    pub install: Option<String>,
    pub layers: Vec<String>,
    /// Other folders of game data that no load order switches on or off.
    pub options: Vec<String>,
    /// Patterns for the folders of game data that lie inside a layer, and are not its own.
    pub nested: Vec<String>,
}

/// The folder that the game would have to search to find this file.
fn data_root(key: &str) -> Option<&str> {
    let folder = match extension(key) {
        _ if is_art(key) => "art",
        _ if file_name(key) == "scripts.lst" => "scripts",
        "int" if file_name(parent(key)) == "scripts" => "scripts",
        "map" => "maps",
        "pro" => "proto",
        "msg" => "text",
        "acm" => "sound",
        _ => return None,
    };
    ancestors(key).find(|above| file_name(above) == folder).map(parent)
}

/// The folders above a key, nearest first and ending with the empty one.
pub fn ancestors(key: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(parent(key)), |folder| (!folder.is_empty()).then(|| parent(folder)))
}

impl ProjectLayout {
    pub fn find(whole: &Tree) -> ProjectLayout {
        let keys = || whole.keys().filter(|(_, files)| !files[0].excluded).map(|(key, _)| &**key);
        let mut sizes: BTreeMap<&str, usize> = BTreeMap::new();
        keys().filter_map(data_root).for_each(|root| *sizes.entry(root).or_default() += 1);
        let main = sizes.iter().min_by_key(|&(root, size)| (Reverse(size), depth(root))).map(|(root, _)| *root);

        let on_disk = |folder: &str| resolve_folder(&whole.roots.layers[0].join(spelled(whole, folder)));
        // A game's folder has settings or archives of its own, or the list in `mods`.
        let signs = keys().filter(|key| matches!(extension(key), "dat" | "cfg") || key.ends_with("mods_order.txt"));
        let folders: BTreeSet<&str> = signs.flat_map(|key| ancestors(key).take(2)).collect();
        let installs = folders.into_iter().filter(|folder| main.is_none_or(|main| is_inside(main, folder)));
        let install = installs.filter(|folder| Install::is_at(&on_disk(folder))).min_by_key(|folder| depth(folder));

        let mut layout =
            ProjectLayout { install: install.map(|folder| spelled(whole, folder)), ..ProjectLayout::default() };
        let loaded = install.map(|folder| Install::read(&on_disk(folder)).layers).unwrap_or_default();
        let is_loaded = |folder: &str| loaded.contains(&on_disk(folder));
        let mut layers = Vec::from_iter(main.filter(|_| install.is_none()));
        let mods = install.map(|folder| normalize(folder, "mods"));
        let is_mod = |key: &str| mods.as_ref().is_some_and(|mods| is_inside(key, mods));
        let others: Vec<&str> = sizes.keys().copied().filter(|root| !layers.contains(root)).collect();
        let taken: Vec<&str> = sizes.keys().copied().filter(|root| layers.contains(root) || is_loaded(root)).collect();

        layout.layers = layers.iter().map(|layer| spelled(whole, layer)).collect();
        if install.is_none() && main.is_none() {
            let archives = keys().filter(|key| extension(key) == "dat" && depth(key) == 1);
            layout.layers.extend(archives.map(|key| whole.display_name(key)));
        }
        let is_free = |key: &&str| !is_mod(key) && !taken.iter().any(|root| is_inside(key, root));
        let sources: Vec<&str> = keys().filter(|key| extension(key) == "ssl").filter(is_free).collect();
        if !sources.is_empty() {
            let below = Tree::scan(layout.roots(&whole.roots.layers[0]));
            let root = source_root(&sources, &scripts::listed(&below), &Vec::from_iter(sizes.keys().copied()));
            layout.layers.push(spelled(whole, root));
            layers.push(root);
            let stems = sources.iter().filter(|key| is_inside(key, root)).map(|key| file_stem(key)).collect();
            layout.layers.extend(replacing_mods(&below, &stems));
        }
        for layer in &layers {
            let inner = sizes.keys().filter(|root| *root != layer && is_inside(root, layer));
            layout.nested.extend(inner.flat_map(|root| patterns(whole, layer, root)));
        }
        if install.is_none() {
            let is_option = |root: &&&str| !layers.iter().any(|layer| is_inside(layer, root));
            layout.options = others.iter().filter(is_option).map(|root| spelled(whole, root)).collect();
        }
        layout
    }
}

/// The deepest folder that has nearly all of the listed scripts, so that examples and spare
/// scripts elsewhere in the repository stay out.
fn source_root<'a>(sources: &[&'a str], listed: &BTreeSet<String>, data_roots: &[&str]) -> &'a str {
    let is_listed = |key: &&str| listed.contains(file_stem(key));
    let any_listed = sources.iter().any(is_listed);
    let mut stems: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for key in sources.iter().copied().filter(|key| !any_listed || is_listed(key)) {
        ancestors(key).for_each(|folder| _ = stems.entry(folder).or_default().insert(file_stem(key)));
    }
    let full = stems.iter().filter(|(_, held)| held.len() * 20 >= stems[""].len() * 19).map(|(folder, _)| *folder);
    let root = full.min_by_key(|folder| Reverse(depth(folder))).unwrap_or_default();
    // One town's folder may have them all, with the global scripts beside it.
    let has_towns = sources.iter().any(|key| is_inside(key, root) && parent(key) != root);
    let holds_data = data_roots.iter().any(|data| is_inside(data, parent(root)));
    if has_towns || holds_data { root } else { parent(root) }
}

/// The install's layers that replace some of these scripts. They lie above the one that has most of
/// them compiled, and must therefore lie above the sources too.
fn replacing_mods(install: &Tree, stems: &BTreeSet<&str>) -> Vec<String> {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    let is_rival = |key: &str| matches!(extension(key), "int" | "ssl") && stems.contains(file_stem(key));
    let files = install.keys().filter(|(key, _)| is_rival(key)).flat_map(|(_, files)| files);
    let Roots { layers, project, .. } = &install.roots;
    let in_mods = |layer: &usize| {
        layers[*layer].parent().and_then(Path::file_name).is_some_and(|name| name.eq_ignore_ascii_case("mods"))
    };
    files.map(|file| file.layer).filter(in_mods).for_each(|layer| *counts.entry(layer).or_default() += 1);
    let home = counts.iter().max_by_key(|(_, count)| **count).map(|(layer, _)| *layer);
    let above = counts.into_keys().filter(|layer| Some(*layer) > home).map(|layer| &layers[layer]);
    above.map(|layer| layer.strip_prefix(project).unwrap_or(layer).to_string_lossy().replace('\\', "/")).collect()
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
