//! Follows pids, fids and script numbers through their lists.

use super::ModIndex;
use rustc_hash::FxHashMap;
use vaultbake_facts::{ListSynopsis, Synopsis, Thing};
use vaultbake_keys::{extension, file_stem, normalize, parent, stem};
use vaultbake_schemas::fid::{ART_FOLDERS, Fid};
use vaultbake_schemas::pro::ObjectType;

/// A list is named by `art`, `proto` or `scripts`, and the folder below that.
pub type ListName = (&'static str, &'static str);

pub const SCRIPTS: ListName = ("scripts", "");

pub fn list_key((top, folder): ListName) -> String {
    if folder.is_empty() { format!("{top}/{top}.lst") } else { format!("{top}/{folder}/{folder}.lst") }
}

/// The line that a number stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ListLine {
    pub list: ListName,
    /// This counts from 1. The player's pid has 0.
    pub line: usize,
}

impl ListLine {
    pub fn of(thing: Thing) -> Option<ListLine> {
        let (list, line) = match thing {
            Thing::Pid(pid) => (("proto", ObjectType::of(pid)?.folder()), pid as usize & 0xFF_FFFF),
            Thing::Fid(fid) => (("art", Fid(fid).folder()?), Fid(fid).line() + 1),
            Thing::Script(number) => (SCRIPTS, usize::try_from(number).ok()?),
            _ => return None,
        };
        Some(ListLine { list, line })
    }

    fn thing(&self) -> Thing<'static> {
        let (line, kind) = (self.line as i32, ART_FOLDERS.iter().position(|folder| *folder == self.list.1));
        match (self.list.0, kind) {
            ("art", Some(kind)) => Thing::Fid((kind as i32) << 24 | (line - 1)),
            (_, Some(kind)) => Thing::Pid((kind as i32) << 24 | line),
            (_, None) => Thing::Script(line),
        }
    }
}

/// The position among the assets of each list that the layers have.
pub struct ListPositions(FxHashMap<ListName, usize>);

impl ListPositions {
    pub fn find(positions: &FxHashMap<&str, usize>) -> Self {
        let names = ["art", "proto"].into_iter().flat_map(|top| ART_FOLDERS.map(|folder| (top, folder)));
        let found = names.chain([SCRIPTS]).filter_map(|name| Some((name, *positions.get(list_key(name).as_str())?)));
        ListPositions(found.collect())
    }
}

impl<'a> ModIndex<'a> {
    /// A list in a layer replaces the base game's whole, so its end is known without the base game.
    pub fn list(&self, name: ListName) -> Option<&ListSynopsis<'a>> {
        match &self.assets[*self.lists.0.get(&name)?].facts.synopsis {
            Synopsis::List(list) => Some(list),
            _ => None,
        }
    }

    pub fn listed_name(&self, ListLine { list, line }: ListLine) -> Option<&'a str> {
        self.list(list)?.names.get(line.checked_sub(1)?).copied().filter(|name| !name.is_empty())
    }

    /// The key that a thing leads to, whether or not a layer has it. Messages are those of the config's language.
    pub fn key_of(&self, thing: Thing) -> Option<String> {
        let text = |name: &str| format!("text/{}/{name}.msg", self.config.language);
        let script_name = |number| self.script_list.as_ref()?.name(number);
        Some(match thing {
            Thing::File(key) => key.into(),
            Thing::Message { file, .. } => text(file),
            Thing::Dialogue { script, .. } | Thing::ComputedDialogue(script) => {
                text(&format!("dialog/{}", script_name(script)?))
            }
            Thing::Map(_) => self.map_key(thing)?.into(),
            Thing::Script(number) => format!("scripts/{}.int", script_name(number)?),
            _ => {
                let line = ListLine::of(thing)?;
                let (folder, name) = (format!("{}/{}", line.list.0, line.list.1), self.listed_name(line)?);
                match thing {
                    Thing::Fid(fid) => normalize(&folder, Fid(fid).file_names(name).first()?),
                    _ => normalize(&folder, name),
                }
            }
        })
    }

    /// What a line of the list with this key stands for. The line counts from 1.
    pub fn thing_on_line(&self, key: &str, line: usize) -> Option<Thing<'static>> {
        let list = *self.lists.0.keys().find(|list| list_key(**list) == key)?;
        Some(ListLine { list, line }.thing())
    }

    /// The numbers that lead to a file, through a list or through `maps.txt`.
    pub fn things_of(&self, key: &str) -> Vec<Thing<'static>> {
        let maps = (0..).zip(self.map_table().unwrap_or_default()).filter(|(_, line)| line.key == key);
        let scripts = self.script_list.iter().filter(|_| parent(key) == "scripts" && extension(key) == "int");
        let scripts = scripts.flat_map(|list| list.numbers_of(file_stem(key))).copied().map(Thing::Script);
        let lines = self.listed_files().lines_of(key).unwrap_or_default();
        (maps.map(|(number, _)| Thing::Map(number)).chain(scripts)).chain(lines.iter().map(ListLine::thing)).collect()
    }

    pub fn listed_files(&self) -> ListedFiles<'a> {
        let names = self.lists.0.keys().filter(|name| **name != SCRIPTS);
        let lines_by_name = |&list: &ListName| {
            let mut lines: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (line, name) in (1..).zip(&self.list(list)?.names) {
                lines.entry(stem(name)).or_default().push(ListLine { list, line });
            }
            Some((format!("{}/{}", list.0, list.1), lines))
        };
        ListedFiles(names.filter_map(lines_by_name).collect())
    }
}

/// The lines of the art and prototype lists, by their folder and then by the name on them without its extension.
pub struct ListedFiles<'a>(FxHashMap<String, FxHashMap<&'a str, Vec<ListLine>>>);

impl ListedFiles<'_> {
    /// The lines that lead to a file. They are unknown if no layer has its folder's list.
    pub fn lines_of(&self, key: &str) -> Option<Vec<ListLine>> {
        let (lines, name) = (self.0.get(parent(key))?, file_stem(key));
        // The engine adds two letters for the animation of a critter or a head, and a digit for a head's fidget.
        let (name, suffix_length) = match parent(key) {
            "art/critters" => (name, 2),
            "art/heads" => (name.strip_suffix(|last: char| last.is_ascii_digit()).unwrap_or(name), 2),
            _ => (name, 0),
        };
        let listed = name.len().checked_sub(suffix_length).and_then(|length| lines.get(name.get(..length)?));
        Some(listed.cloned().unwrap_or_default())
    }
}
