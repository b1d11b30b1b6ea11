//! Sections of keys and values, with their names and places.

use super::value;
use rustc_hash::FxHashMap;
use vaultbake_schemas::dialects::ccf::{self, Ccf, Value};

const PLACEHOLDER: &str = "hash_";

#[derive(Default)]
pub struct ReactionDocument {
    sections: Vec<ReactionSection>,
    section_by_hash: FxHashMap<u32, usize>,
    entry_by_hash: FxHashMap<(usize, u32), usize>,
}

pub struct ReactionSection {
    pub name: String,
    pub hash: u32,
    /// The section's first header is at this offset.
    pub offset: usize,
    entries: Vec<ReactionEntry>,
}

pub struct ReactionEntry {
    pub name: String,
    pub hash: u32,
    pub offset: usize,
    /// A deleted key has no value.
    pub value: Option<Value>,
}

/// Makes a stand-in for a name that is known only by its hash.
pub fn placeholder(hash: u32) -> String {
    format!("{PLACEHOLDER}{hash:08X}")
}

pub fn name_hash(name: &[u8]) -> u32 {
    let digits = name.strip_prefix(PLACEHOLDER.as_bytes()).filter(|digits| digits.len() == 8);
    let spelled = digits.and_then(|digits| u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok());
    spelled.unwrap_or_else(|| ccf::hash(name))
}

/// Whether the INI dialect can spell this as a key and as a section.
pub fn is_name(name: &str) -> bool {
    let is_special = |c: char| c.is_control() || " =#[]@&^\u{FFFD}\u{FEFF}".contains(c);
    !name.is_empty() && !name.starts_with(['+', '-', '<']) && !name.contains(is_special)
}

impl ReactionSection {
    pub fn entries(&self) -> impl Iterator<Item = (&ReactionEntry, &Value)> {
        self.entries.iter().filter_map(|entry| Some((entry, entry.value.as_ref()?)))
    }
}

impl ReactionDocument {
    /// Returns the sections that were ever given a key, in the order of their first headers.
    pub fn sections(&self) -> impl Iterator<Item = &ReactionSection> {
        self.sections.iter().filter(|section| !section.entries.is_empty())
    }

    pub fn defines(&self, hash: u32) -> bool {
        self.section_by_hash.get(&hash).is_some_and(|&index| !self.sections[index].entries.is_empty())
    }

    pub fn section(&self, index: usize) -> &ReactionSection {
        &self.sections[index]
    }

    /// The index of the section with this name's hash, which is added if there is none.
    pub fn open(&mut self, name: &[u8], offset: usize) -> usize {
        let hash = name_hash(name);
        *self.section_by_hash.entry(hash).or_insert_with(|| {
            let name = String::from_utf8_lossy(name).into_owned();
            self.sections.push(ReactionSection { name, hash, offset, entries: Vec::new() });
            self.sections.len() - 1
        })
    }

    pub fn find(&mut self, section: usize, hash: u32) -> Option<&mut ReactionEntry> {
        let index = *self.entry_by_hash.get(&(section, hash))?;
        Some(&mut self.sections[section].entries[index])
    }

    /// No entry of the section may have this one's hash.
    pub fn add(&mut self, section: usize, entry: ReactionEntry) {
        let entries = &mut self.sections[section].entries;
        self.entry_by_hash.insert((section, entry.hash), entries.len());
        entries.push(entry);
    }

    /// Adds a whole section that comes from no text.
    pub fn insert(&mut self, name: &str, keys: Vec<(String, Value)>) -> Result<(), String> {
        let clash = |first: &str, second: &str| format!("`{first}` and `{second}` have the same hash");
        let unusable = |name: &str| format!("`{name}` cannot be a name in the INI dialect");
        if !name.is_empty() && !is_name(name) {
            return Err(unusable(name));
        }
        let section = self.open(name.as_bytes(), 0);
        if !self.sections[section].entries.is_empty() {
            return Err(clash(&self.sections[section].name, name));
        }
        for (name, value) in keys {
            let hash = name_hash(name.as_bytes());
            match self.find(section, hash) {
                Some(first) => return Err(clash(&first.name, &name)),
                None if !is_name(&name) => return Err(unusable(&name)),
                None => self.add(section, ReactionEntry { name, hash, offset: 0, value: Some(value) }),
            }
        }
        // A deleted key keeps an empty section in the baked file.
        if self.sections[section].entries.is_empty() {
            self.add(section, ReactionEntry { name: String::new(), hash: 0, offset: 0, value: None });
        }
        Ok(())
    }

    pub fn to_ccf(&self) -> Ccf {
        let bake = |section: &ReactionSection| {
            let keys =
                section.entries().map(|(entry, value)| ccf::CcfKey { name_hash: entry.hash, value: value.clone() });
            let mut keys: Vec<_> = keys.collect();
            keys.sort_unstable_by_key(|key| key.name_hash);
            ccf::Section { name_hash: section.hash, keys }
        };
        let mut sections: Vec<_> = self.sections().map(bake).collect();
        sections.sort_unstable_by_key(|section| section.name_hash);
        Ccf { sections }
    }

    /// Writes INI text that has no macros and bakes to the same bytes.
    pub fn print(&self) -> Result<Vec<u8>, String> {
        let mut text = Vec::new();
        for section in self.sections() {
            if !text.is_empty() || !section.name.is_empty() {
                text.extend(format!("{}[{}]\n", if text.is_empty() { "" } else { "\n" }, section.name).bytes());
            }
            for (entry, value) in section.entries() {
                text.extend([&entry.name, " = "].concat().bytes());
                value::print(value, &mut text)
                    .map_err(|problem| format!("[{}] {}: {problem}", section.name, entry.name))?;
                text.push(b'\n');
            }
            // Only a deletion leaves a section empty.
            if section.entries().next().is_none() {
                text.extend(b"Deleted = 0\nDeleted = _\n");
            }
        }
        Ok(text)
    }
}
