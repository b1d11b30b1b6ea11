//! Files that a list or table names and no layer has, and the reverse.
//!
//! What the base game may supply is unknown, so these rules look for the few that are absent among the mod's own.

use crate::check::{AssetReport, some_of};
use crate::index::{BASE_GAME_MAPS, ModIndex, base_game_lines, list_key, own_positions};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use vaultbake_diagnostics::{Code, did_you_mean};
use vaultbake_facts::{Fact, FactRole, FactSite, Synopsis, Thing};
use vaultbake_keys::{file_name, file_stem, normalize, parent};
use vaultbake_schemas::fid::{ART_FOLDERS, Fid};
use vaultbake_world::TableKind;

/// If more new lines than this, and than a tenth, lack their files, then those come from something that is not a layer.
const FEW: usize = 3;

/// The positions that the mod added and whose files are absent.
fn absent_own(length: usize, base: usize, is_present: impl Fn(usize) -> bool) -> Vec<usize> {
    let own = own_positions(length, base, &is_present);
    let absent = Vec::from_iter(own.clone().filter(|&position| !is_present(position)));
    if absent.len() <= FEW || absent.len() * 10 <= own.len() { absent } else { Vec::new() }
}

pub fn check_list(index: &ModIndex, report: &mut AssetReport) -> Option<()> {
    if **report.asset.key == *TableKind::Sounds.key() {
        return check_sound_list(index, report);
    }
    let mut lists = ["art", "proto"].into_iter().flat_map(|top| ART_FOLDERS.map(|folder| (top, folder)));
    let list = lists.find(|&list| **report.asset.key == list_key(list))?;
    let (names, folder, base) = (&index.list(list)?.names, parent(report.asset.key), base_game_lines(list));
    let key = |position: usize| match list {
        ("art", "critters") => normalize(folder, &format!("{}aa.frm", names[position])),
        ("art", "heads") => normalize(folder, &format!("{}nf1.frm", names[position])),
        _ => normalize(folder, names[position]),
    };
    // The games' lists keep line 1, and fill gaps, with a name that has no file.
    let is_present = |position: usize| {
        let name = names[position];
        name.is_empty() || name.starts_with("reser") || index.has_file(&key(position))
    };
    for position in absent_own(names.len(), base, is_present) {
        // A new line may name one of the base game's files again.
        let is_new = position < base || !names[..base].contains(&names[position]);
        if is_new && (position < base || list.0 == "proto" || is_shown(index, list.1, position)) {
            let message = format!("{} is listed, but is in no layer", key(position));
            report.add(Code::MissingFile, FactSite::line(position as u32 + 1), message);
        }
    }
    Some(())
}

/// Mods move lines of the base game's art that they no longer need to the end of a list.
fn is_shown(index: &ModIndex, folder: &str, position: usize) -> bool {
    let is_it =
        |thing| matches!(thing, Thing::Fid(fid) if Fid(fid).line() == position && Fid(fid).folder() == Some(folder));
    index.assets.iter().flat_map(|asset| asset.live_uses()).any(|fact| is_it(fact.thing))
}

fn check_sound_list(index: &ModIndex, report: &mut AssetReport) -> Option<()> {
    let listed = FxHashSet::from_iter(report.asset.definitions().map(|fact| fact.thing));
    let sounds = index.tree.keys_from("sound/sfx/").filter(|(key, files)| key.ends_with(".acm") && !files[0].excluded);
    let unlisted = sounds.filter(|(key, _)| !listed.contains(&Thing::File(key))).map(|(key, _)| file_name(key));
    let unlisted = Some(Vec::from_iter(unlisted)).filter(|names| !names.is_empty() && !listed.is_empty())?;
    let names = some_of(unlisted.into_iter());
    let message = format!("this does not list {names}, so without sfall the game does not play them");
    report.add(Code::UnlistedFile, FactSite::WholeFile, message);
    Some(())
}

pub fn check_map_is_listed(index: &ModIndex, report: &mut AssetReport) {
    let key = &**report.asset.key;
    let is_unlisted = |table: &&[_]| !table.is_empty() && parent(key) == "maps";
    if index.map_table().filter(is_unlisted).is_some_and(|table| table.iter().all(|line| line.key != key)) {
        let message = "no entry of data/maps.txt has this map, so no exit, entrance or script can lead to it";
        report.add(Code::UnlistedFile, FactSite::WholeFile, message.into());
    }
}

pub fn check_table(index: &ModIndex, report: &mut AssetReport) {
    let mut folders: BTreeMap<&str, Vec<(&str, &Fact)>> = BTreeMap::new();
    for fact in report.asset.facts.facts.iter().filter(|fact| fact.role == FactRole::Use) {
        if let Thing::File(key) = fact.thing {
            folders.entry(parent(key)).or_default().push((key, fact));
        }
    }
    if let (Synopsis::MapTable(_), Some(maps)) = (&report.asset.facts.synopsis, folders.remove("maps")) {
        for position in absent_own(maps.len(), BASE_GAME_MAPS, |position| index.has_file(maps[position].0)) {
            let (key, fact) = maps[position];
            report.add(Code::MissingFile, fact.site, format!("{key} is listed, but is in no layer"));
        }
    }
    for (folder, uses) in folders {
        // The check of all references has these.
        let is_covered = index.is_whole() || folder == "sound/sfx" && index.asset(TableKind::Sounds.key()).is_some();
        if folder == "sound/music" || !is_covered {
            check_siblings(index, folder, &uses, report);
        }
    }
}

/// A file is missing if the others that the table names in its folder are there, or if a track's name is a slip.
fn check_siblings(index: &ModIndex, folder: &str, uses: &[(&str, &Fact)], report: &mut AssetReport) {
    let mut named: BTreeMap<&str, (&Fact, usize)> = BTreeMap::new();
    uses.iter().for_each(|&(key, fact)| named.entry(key).or_insert((fact, 0)).1 += 1);
    let absent = Vec::from_iter(named.iter().filter(|(key, _)| !index.has_file(key)));
    let has_own_world = index.map_table().is_some_and(|table| table.len() < BASE_GAME_MAPS / 4);
    // Patches replace hundreds of the base game's effects, so that most being there says nothing.
    let is_supplied =
        absent.len() * 5 <= named.len() && folder != "sound/sfx" || has_own_world && absent.len() < named.len();
    for (key, &(fact, times)) in absent {
        if is_supplied {
            report.add(Code::MissingFile, fact.site, format!("{key} is in no layer"));
        } else if folder == "sound/music" && times <= 2 {
            // Numbered tracks such as `wind1` and `wind2` differ on purpose.
            let letters = |key| file_stem(key).trim_matches(|letter: char| letter.is_ascii_digit());
            let usual = named.iter().filter(|(other, (_, count))| *count > times && letters(other) != letters(key));
            let advice = did_you_mean(file_stem(key), usual.take(256).map(|(other, _)| file_stem(other)));
            if !advice.is_empty() {
                report.add(Code::MissingFile, fact.site, format!("{key} is in no layer{advice}"));
            }
        }
    }
}
