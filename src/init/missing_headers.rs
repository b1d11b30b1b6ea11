//! Says why headers are missing, and where they belong.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use vaultbake_keys::{file_name, normalize, parent};
use vaultbake_source::{Tree, join_case_blind, resolve_folder};

const SFALL_HEADERS: &str = "They are `scripting_docs/headers` in sfall's modders pack \
    (https://sourceforge.net/projects/sfall/files/), and `artifacts/scripting/headers` in \
    https://github.com/sfall-team/sfall";
const GAME_HEADERS: &str = "They come with the game's mapper, and are `scripts_src/headers` in the Unofficial Patch and in \
    the Restoration Project";
/// A file that stands for a link holds one path, and no more.
const LONGEST_LINK: u64 = 260;

/// A header that was not found.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct MissingHeader {
    /// This is as it was typed, but with `/`.
    pub path: String,
    pub includer: String,
}

/// Headers come in sets that include each other, so a user who copies only the named ones would soon lack the next few.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum HeaderSet {
    Sfall,
    Game,
    Other,
}

impl HeaderSet {
    fn of(path: &str) -> HeaderSet {
        const OF_SFALL: &str = "sfall.h define_extra.h define_lite.h command_lite.h dik.h";
        const OF_THE_GAME: &str = "define.h command.h animcomd.h artfid.h aipacket.h condtion.h critrpid.h exppoint.h \
            global.h itempid.h maps.h miscpid.h modreact.h party.h reppoint.h scenepid.h scripts.h teams.h updatmap.h";
        let (key, is_among) = (normalize("", path), |names: &str, name: &str| names.split(' ').any(|it| it == name));
        match file_name(&key) {
            // Mods keep headers of their own among sfall's, so the folder's name tells nothing.
            name if name.starts_with("lib.") || is_among(OF_SFALL, name) => HeaderSet::Sfall,
            name if is_among(OF_THE_GAME, name) => HeaderSet::Game,
            _ => HeaderSet::Other,
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    DanglingLink {
        link: PathBuf,
        target: PathBuf,
    },
    /// Git writes a link as a file that holds its target, where the system has no links.
    FlattenedLink {
        link: PathBuf,
        target: String,
    },
    WholePath(String),
    Absent(PathBuf),
}

pub fn is_for_headers(folder_name: &str) -> bool {
    matches!(folder_name, "headers" | "header" | "include" | "includes")
}

fn climbs(path: &str) -> bool {
    path.starts_with("../")
}

fn is_whole_path(path: &str) -> bool {
    path.starts_with('/') || path.as_bytes().get(1) == Some(&b':')
}

/// Finds the link that stands in the way of a path.
fn link_on_the_way(start: &Path, path: &str) -> Option<Cause> {
    let full = resolve_folder(&join_case_blind(start, path));
    full.ancestors().find_map(|link| {
        let metadata = link.symlink_metadata().ok()?;
        if metadata.is_symlink() && !link.exists() {
            return Some(Cause::DanglingLink { link: link.into(), target: link.read_link().ok()? });
        }
        let is_small = metadata.is_file() && metadata.len() <= LONGEST_LINK;
        let target = is_small.then(|| std::fs::read_to_string(link).ok())??;
        (!target.is_empty() && !target.contains('\n')).then(|| Cause::FlattenedLink { link: link.into(), target })
    })
}

/// How many of the folders of a path exist below `start`.
fn existing_depth(start: &Path, path: &str) -> usize {
    let folders = path.match_indices('/').map(|(at, _)| &path[..at]);
    folders.take_while(|folder| join_case_blind(start, folder).is_dir()).count()
}

pub struct HeaderAdvice {
    pub needs: Vec<String>,
    /// The folders that must be searched for the advice to work, beside those that already are.
    pub includes: BTreeSet<PathBuf>,
}

/// `header_folders` are the repository's folders that look made for headers, the likeliest first.
pub fn advise(
    whole: &Tree,
    tree: &Tree,
    missing: &BTreeSet<MissingHeader>,
    header_folders: &[PathBuf],
) -> HeaderAdvice {
    let project = &tree.roots.project;
    let usual = tree.roots.includes.iter().chain(header_folders).next().cloned().unwrap_or(project.join("headers"));
    let link_folders =
        BTreeSet::from_iter(whole.dangling_links().filter_map(|link| Some(link.parent()?.to_path_buf())));
    let mut includers: BTreeMap<&str, BTreeSet<PathBuf>> = BTreeMap::new();
    for MissingHeader { path, includer } in missing {
        let beside = tree.locate(includer).map(|(file, _)| resolve_folder(&file.with_file_name("")));
        includers.entry(path).or_default().extend(beside);
    }

    let (mut causes, mut includes) = (BTreeMap::<Cause, BTreeSet<&str>>::new(), BTreeSet::new());
    for (&path, besides) in &includers {
        for beside in besides {
            let searched = tree.roots.includes.iter().chain(header_folders).chain(&link_folders);
            let starts = [beside].into_iter().chain(searched.filter(|_| !climbs(path)));
            let linked = starts.clone().find_map(|start| Some((start, link_on_the_way(start, path)?)));
            let (start, cause) = linked.unwrap_or_else(|| {
                // A path that starts with `headers/` does not belong within another folder of that name.
                let is_self_describing =
                    path.split_once('/').is_some_and(|(first, _)| is_for_headers(&first.to_lowercase()));
                let begun = starts.rev().max_by_key(|start| existing_depth(start, path));
                let start = match begun.filter(|start| existing_depth(start, path) > 0) {
                    _ if climbs(path) => beside,
                    Some(start) => start,
                    None if is_self_describing && besides.len() == 1 => beside,
                    None if is_self_describing => project,
                    None => &usual,
                };
                (start, Cause::Absent(resolve_folder(&join_case_blind(start, parent(path)))))
            });
            if is_whole_path(path) {
                causes.entry(Cause::WholePath(parent(path).into())).or_default().insert(path);
                continue;
            }
            includes.extend((start != beside && !tree.roots.includes.contains(start)).then(|| start.clone()));
            causes.entry(cause).or_default().insert(path);
        }
    }
    let needs = causes.iter().flat_map(|(cause, paths)| describe(project, cause, paths)).collect();
    HeaderAdvice { needs, includes }
}

fn describe(project: &Path, cause: &Cause, paths: &BTreeSet<&str>) -> Vec<String> {
    let shown = |path: &Path| match path.strip_prefix(project) {
        Ok(inner) => inner.display().to_string(),
        Err(_) => format!("{}, which is outside this folder", path.display()),
    };
    let names_in = |set: Option<HeaderSet>| {
        let meant = paths.iter().filter(|path| set.is_none_or(|set| HeaderSet::of(path) == set));
        Vec::from_iter(BTreeSet::from_iter(meant.map(|path| file_name(path).to_lowercase()))).join(", ")
    };
    let (names, has) = (names_in(None), |set| paths.iter().any(|path| HeaderSet::of(path) == set));
    let folder = match cause {
        Cause::Absent(folder) => shown(folder),
        Cause::DanglingLink { link, target } => {
            let source = if has(HeaderSet::Sfall) { format!(". {SFALL_HEADERS}") } else { String::new() };
            return vec![format!(
                "the link {} leads to {}, which does not exist. The scripts include headers through it ({names}): \
                 put them there, or point the link at them{source}",
                shown(link),
                target.display()
            )];
        }
        Cause::FlattenedLink { link, target } => {
            return vec![format!(
                "{} is a link to {target} that Git has written as a plain file. The scripts include headers through it \
                 ({names}): replace it with a copy of that folder, or clone with `core.symlinks` on",
                shown(link)
            )];
        }
        Cause::WholePath(folder) => {
            return vec![format!(
                "headers that the scripts seek in {folder} ({names}): include them by a relative path"
            )];
        }
    };
    let of_set = |set| {
        let names = names_in(Some(set));
        match set {
            HeaderSet::Sfall => format!("sfall's headers ({names}): copy them all into {folder}. {SFALL_HEADERS}"),
            HeaderSet::Game => format!(
                "the game's headers ({names}): copy them all into {folder}, since they include each other. {GAME_HEADERS}. \
                 Those two also need sfall's, in a folder `sfall` beside that one"
            ),
            HeaderSet::Other => format!(
                "headers that the scripts include ({names}): put them in {folder}, with the others that they come with"
            ),
        }
    };
    [HeaderSet::Sfall, HeaderSet::Game, HeaderSet::Other].into_iter().filter(|set| has(*set)).map(of_set).collect()
}
