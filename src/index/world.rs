//! Follows numbers and names to prototypes and maps, and tells the mod's own entries from the base game's.

use super::lists::ListName;
use super::{IndexedAsset, ModIndex};
use std::ops::Range;
use vaultbake_facts::{ProtoSynopsis, Synopsis, Thing};
use vaultbake_schemas::pro::ObjectType;

/// Fallout 2's `maps.txt` has this many entries.
pub const BASE_GAME_MAPS: usize = 151;

/// Fallout 2's own list is no longer than this, and Fallout 1's is shorter.
pub fn base_game_lines(list: ListName) -> usize {
    match list {
        ("proto", "items") => 531,
        ("proto", "critters") => 483,
        ("proto", "scenery") => 1851,
        ("proto", "walls") => 1633,
        ("proto", "misc") => 50,
        ("art", "items") => 192,
        ("art", "critters") => 118,
        ("art", "scenery") => 1863,
        ("art", "walls") => 1690,
        ("art", "misc") => 56,
        ("art", "intrface") => 469,
        ("art", "inven") => 367,
        ("art", "heads") => 13,
        ("art", "backgrnd") => 21,
        ("art", "skilldex") => 176,
        (_, "tiles") => 3102,
        _ => usize::MAX,
    }
}

/// The positions in a list or table that the mod added, given the length of the base game's. One that is far shorter
/// did not grow from a game's, and nor did a shorter one whose files are nearly all in the layers.
pub fn own_positions(length: usize, base: usize, is_present: impl Fn(usize) -> bool) -> Range<usize> {
    let is_nearly_whole = || (0..length).filter(|&position| !is_present(position)).nth(length / 10).is_none();
    if length < base / 4 || length < base && is_nearly_whole() { 0..length } else { base.min(length)..length }
}

impl<'a> IndexedAsset<'a> {
    pub fn as_proto(&self) -> Option<ProtoSynopsis> {
        if let Synopsis::Proto(proto) = self.facts.synopsis { Some(proto) } else { None }
    }
}

impl<'a> ModIndex<'a> {
    /// Whether the base game's own files are among the layers.
    pub fn has_base_game(&self) -> bool {
        let mut stems = self.config.roots.layers.iter().filter_map(|layer| layer.file_stem());
        stems.any(|stem| stem.eq_ignore_ascii_case("master"))
    }

    /// The prototype of a pid, if a layer has it. Without the list, that is the file named after the number.
    pub fn proto(&self, pid: i32) -> Option<ProtoSynopsis> {
        let folder = ObjectType::of(pid)?.folder();
        if self.list(("proto", folder)).is_some() {
            return self.asset(&self.key_of(Thing::Pid(pid))?)?.as_proto();
        }
        let numbered = self.asset(&format!("proto/{folder}/{:08}.pro", pid & 0xFF_FFFF))?;
        numbered.as_proto().filter(|proto| proto.pid == pid)
    }

    /// The file that `maps.txt` has for the number or the name of a map.
    pub fn map_key(&self, map: Thing) -> Option<&'a str> {
        let number = match map {
            Thing::Map(number) => number,
            Thing::NamedMap(name) => self.map_number(name)?,
            _ => return None,
        };
        Some(self.map_table()?.get(usize::try_from(number).ok()?)?.key)
    }

    /// The number of the first entry of `maps.txt` that has this name.
    pub fn map_number(&self, name: &str) -> Option<i32> {
        Some(self.map_table()?.iter().position(|line| line.name == name)? as i32)
    }
}
