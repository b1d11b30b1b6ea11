//! A game's folder as layers, in the order in which the engine and sfall search them.

use super::{Archive, ini, join_case_blind, resolve_folder};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use vaultbake_keys::has_extension;

const MODS_ORDER: &str = "mods/mods_order.txt";
const PATCH_NAME: &str = "patch%03d.dat";
/// The keys of `[Misc]` in `ddraw.ini` that the script runtime follows.
const RUNTIME_KEYS: [&str; 4] = ["ExtraGameMsgFileList", "StartYear", "StartMonth", "StartDay"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Install {
    pub folder: PathBuf,
    /// The layers are listed with the lowest priority first.
    pub layers: Vec<PathBuf>,
    /// Where the base game's archive should be, whether or not it is.
    pub master: PathBuf,
    pub language: Option<String>,
    pub is_fallout_1: bool,
    /// Those of sfall's settings that change what a script sees.
    pub runtime_settings: BTreeMap<&'static str, String>,
    /// The folder that the game also writes to, which is the cfg's `master_patches`.
    data_folder: PathBuf,
    music_folders: Vec<PathBuf>,
    /// Each path that was looked at, whether or not it exists. A change to one may change the layers.
    pub consulted: Vec<PathBuf>,
}

impl Install {
    /// Whether a folder has any of the files that make it a game's.
    pub fn is_at(folder: &Path) -> bool {
        ["master.dat", "fallout2.cfg", "fallout.cfg", MODS_ORDER]
            .iter()
            .any(|name| join_case_blind(folder, name).is_file())
    }

    /// `folder` is absolute and free of links.
    pub fn read(folder: &Path) -> Install {
        let mut reader = InstallReader { folder, consulted: Vec::new() };
        let ddraw = reader.text("ddraw.ini").unwrap_or_default();
        let cfg_name = ini::value(&ddraw, "Misc", "ConfigFile").filter(|name| !name.is_empty());
        let (second, first) = (reader.text(cfg_name.unwrap_or("fallout2.cfg")), reader.text("fallout.cfg"));
        let is_first_by_name = second.is_none() && first.is_some();
        let cfg = second.or(first).unwrap_or_default();
        let system = |key, default: &str| ini::value(&cfg, "system", key).unwrap_or(default).to_owned();
        let (master, critter) = (system("master_dat", "master.dat"), system("critter_dat", "critter.dat"));
        let (master_patches, critter_patches) = (system("master_patches", "data"), system("critter_patches", "data"));
        let master_path = reader.path(&master);

        let high_res = reader.text("f2_res.ini").unwrap_or_default();
        let high_res = [("f2_res_dat", "f2_res.dat"), ("f2_res_patches", "")]
            .map(|(key, default)| ini::value(&high_res, "Main", key).unwrap_or(default).to_owned());
        let order = reader.text(MODS_ORDER);
        let (data_folder, music_folders) = (reader.path(&master_patches), music_folders(folder, &cfg, &ddraw));
        let is_fallout_1 = is_first_by_name || Archive::is_dat1(&master_path);
        let names: Vec<String> = if is_fallout_1 {
            vec![master, critter, critter_patches, master_patches]
        } else if order.is_some() || reader.path("ddraw.dll").exists() {
            let resources = reader.names_in("").into_iter().find(|name| is_localized_resources(name));
            let below = [critter, resources.unwrap_or("sfall.dat".into())];
            let (patches, added) = (reader.patches(&ddraw, 100), reader.added_by_sfall(&ddraw, order));
            [&[master][..], &high_res, &below, &patches, &added, &[critter_patches, master_patches]].concat()
        } else {
            [&[master, master_patches][..], &high_res, &[critter, critter_patches], &reader.patches(&ddraw, 1000)]
                .concat()
        };
        let named = names.iter().filter(|name| !name.is_empty());
        let layers = named.map(|name| reader.path(name)).filter(|path| path.exists()).collect();
        let setting = |key| Some((key, ini::value(&ddraw, "Misc", key)?.to_owned()));
        Install {
            runtime_settings: RUNTIME_KEYS.into_iter().filter_map(setting).collect(),
            folder: folder.to_path_buf(),
            layers: keep_last(layers),
            master: master_path,
            language: ini::value(&cfg, "system", "language").map(str::to_lowercase),
            is_fallout_1,
            data_folder,
            music_folders,
            consulted: reader.consulted,
        }
    }

    pub fn is_data_folder(&self, real_path: &Path) -> bool {
        folded(&self.data_folder) == folded(real_path)
    }

    pub fn plays_music_from(&self, folder: &Path) -> bool {
        self.music_folders.contains(&folded(&resolve_folder(folder)))
    }

    /// Whether an event at the real path `place` could change the layers.
    pub fn is_near(&self, place: &Path) -> bool {
        // A file that is not there yet may come in any letter case, so its whole folder counts.
        self.consulted.iter().any(|path| place.parent().is_some_and(|folder| path.starts_with(folder)))
    }
}

/// Puts a path in a form that ignores letter case, so that paths which do not exist yet can be compared.
fn folded(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

fn music_folders(folder: &Path, cfg: &str, ddraw: &str) -> Vec<PathBuf> {
    const USUAL: &str = "data/sound/music";
    let is_overridden = ini::value(ddraw, "Sound", "OverrideMusicDir") == Some("2");
    let typed = ["music_path1", "music_path2"].into_iter().flat_map(|key| match ini::value(cfg, "sound", key) {
        _ if is_overridden => vec![USUAL],
        // An installer's whole path leads nowhere once the folder is copied.
        Some(path) if !path.contains(':') || join_case_blind(folder, path).exists() => vec![path],
        // sfall and fallout2-ce default to the first of these folders, and the original engine to the second.
        _ => vec![USUAL, "sound/music"],
    });
    typed.map(|typed| folded(&resolve_folder(&join_case_blind(folder, typed)))).collect()
}

/// A layer that is named twice is searched at its higher place.
fn keep_last(layers: Vec<PathBuf>) -> Vec<PathBuf> {
    let is_last = |&(index, layer): &(usize, &PathBuf)| !layers[index + 1..].contains(layer);
    layers.iter().enumerate().filter(is_last).map(|(_, layer)| layer.clone()).collect()
}

/// Whether this is a name such as `sfall_ru.dat`, which sfall loads in place of `sfall.dat`.
fn is_localized_resources(name: &str) -> bool {
    let name = name.to_lowercase();
    name.strip_prefix("sfall_").and_then(|rest| rest.strip_suffix(".dat")).is_some_and(|code| code.len() == 2)
}

/// A line of `mods_order.txt` as sfall reads it. It refuses paths that could leave the folder.
fn mod_entry(line: &str) -> Option<String> {
    let path = line.split([';', '#']).next()?.trim().replace('\\', "/");
    let path = path.trim_start_matches('/');
    (!path.is_empty() && !path.contains(':') && !path.contains("../")).then(|| path.to_owned())
}

/// The mods that the text of `mods_order.txt` names, lowest priority first.
pub fn mods_in_order(text: &str) -> Vec<String> {
    text.split(['\r', '\n']).filter_map(mod_entry).collect()
}

struct InstallReader<'a> {
    folder: &'a Path,
    consulted: Vec<PathBuf>,
}

impl InstallReader<'_> {
    fn path(&mut self, typed: &str) -> PathBuf {
        let mut path = join_case_blind(self.folder, typed);
        // Installers write whole paths into the cfg, which lead nowhere once the folder is copied.
        if typed.contains(':') && !path.exists() {
            let name = typed.rsplit(['/', '\\', ':']).find(|name| !name.is_empty()).unwrap_or(typed);
            path = join_case_blind(self.folder, name);
        }
        let real = resolve_folder(&path);
        self.consulted.push(real.clone());
        real
    }

    fn text(&mut self, typed: &str) -> Option<String> {
        ini::read_text(&self.path(typed))
    }

    /// Lists the names in a folder of the install, sorted.
    fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(join_case_blind(self.folder, folder)).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        names.sort();
        names
    }

    /// Finds `patch000.dat` and its successors, under whatever names `ddraw.ini` gives them. The engine tries `tries`
    /// numbers.
    fn patches(&mut self, ddraw: &str, tries: usize) -> Vec<String> {
        let pattern = ini::value(ddraw, "Misc", "PatchFile").filter(|name| !name.is_empty()).unwrap_or(PATCH_NAME);
        let tries = ini::value(ddraw, "Misc", "NumberPatchLoop").and_then(|count| count.parse().ok()).unwrap_or(tries);
        let numbered =
            pattern.split_once('%').and_then(|(before, rest)| Some((before, rest.split_once(['d', 'i', 'u'])?)));
        let Some((before, (width, after))) = numbered else { return vec![pattern.to_owned()] };
        let width = width.parse::<u8>().map_or(0, usize::from);
        let names = (0..tries.clamp(1, 1000)).map(|number| format!("{before}{number:0width$}{after}"));
        // The folder is listed once, which is cheaper than a search for each name.
        let folder_length = before.rfind(['/', '\\']).map_or(0, |at| at + 1);
        let present = self.names_in(&before[..folder_length]);
        self.path(pattern);
        names.filter(|name| present.iter().any(|file| file.eq_ignore_ascii_case(&name[folder_length..]))).collect()
    }

    fn added_by_sfall(&self, ddraw: &str, order: Option<String>) -> Vec<String> {
        let extra = (0..100).filter_map(|number| ini::value(ddraw, "ExtraPatches", &format!("PatchFile{number}")));
        let mods: Vec<String> = match order {
            Some(order) => mods_in_order(&order),
            // This is the list that sfall would write on its first start.
            None => self.names_in("mods").into_iter().filter(|name| has_extension(name, "dat")).collect(),
        };
        extra.filter_map(mod_entry).chain(mods.into_iter().map(|name| format!("mods/{name}"))).collect()
    }
}
