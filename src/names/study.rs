//! One script, with all that is known of its items.

use super::file::{NameNote, NamesFile, Status};
use super::refusal;
use super::seeds::{self, Seeds};
use crate::config::Config;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use vaultbake_diagnostics::{Diagnostic, Location};
use vaultbake_engine::Context;
use vaultbake_keys::{file_stem, parent};
use vaultbake_ssl::decompile::{CompiledScript, ItemKind, Naming, ScriptItem};

/// The engine looks for scripts nowhere else.
pub fn is_compiled_script(key: &str) -> bool {
    key.ends_with(".int") && parent(key) == "scripts"
}

pub fn mod_file(config: &Config, context: &mut Context) -> Result<Arc<NamesFile>, Diagnostic> {
    let file = NamesFile::consult(&format!("{}/mod.toml", config.names.folder), context)?;
    match file.notes.keys().find(|item| !item.is_shared()) {
        Some(&item) => {
            Err(refusal(format!("`{item}` belongs in a script's own names file")).at(file.location_of(item)))
        }
        None => Ok(file),
    }
}

/// A name that is not used, because another item has it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Clash {
    pub name: String,
    /// The first item wants the name, and the second has it. They are the same if an unused import has it.
    pub items: [ScriptItem; 2],
}

pub struct Study {
    pub script: CompiledScript,
    pub naming: Naming,
    pub(super) file: Arc<NamesFile>,
    pub(super) mod_file: Arc<NamesFile>,
    /// The script's names file was given on the command line, so it takes even the names that a mod would share.
    pub(super) is_alone: bool,
    pub(super) clashes: BTreeSet<Clash>,
    seeds: Seeds,
}

/// Records which items have each lower-case name, both outside the procedures and in each one.
#[derive(Default)]
struct Holders(FxHashMap<String, Vec<ScriptItem>>);

impl Holders {
    /// Returns the item in the way, if there is one.
    fn claim(&mut self, name: &str, item: ScriptItem) -> Option<ScriptItem> {
        let holders = self.0.entry(name.to_ascii_lowercase()).or_default();
        let is_in_the_way =
            |other: &ScriptItem| *other != item && other.scope().zip(item.scope()).is_none_or(|(a, b)| a == b);
        let rival = holders.iter().copied().find(is_in_the_way);
        holders.extend(rival.is_none().then_some(item));
        rival
    }
}

impl Study {
    /// `own_file` is the name of an input, in place of the project's file for this script.
    pub fn load(
        config: &Config,
        script: CompiledScript,
        own_file: Option<&str>,
        context: &mut Context,
    ) -> Result<Study, Diagnostic> {
        let usual = format!("{}/scripts/{}.toml", config.names.folder, file_stem(&script.name).to_lowercase());
        let file = NamesFile::consult(own_file.unwrap_or(&usual), context)?;
        let (mod_file, seeds) = (mod_file(config, context)?, seeds::find(config, &script, context));
        let (naming, clashes) = Default::default();
        let mut study = Study { script, naming, file, mod_file, is_alone: own_file.is_some(), clashes, seeds };
        study.resolve();
        study.check_file()?;
        Ok(study)
    }

    pub fn checksum(&self) -> String {
        format!("blake3:{}", blake3::hash(self.script.bytes()))
    }

    pub fn stem(&self) -> &str {
        file_stem(&self.script.name)
    }

    fn check_file(&self) -> Result<(), Diagnostic> {
        let (file, script) = (&self.file, &self.script);
        if file.exists() && file.checksum.as_ref() != Some(&self.checksum()) {
            let message = format!("this names file was made for another binary than {}", script.name);
            let advice =
                format!("move it away, or, if its identities still hold, set checksum = \"{}\"", self.checksum());
            return Err(refusal(message).at(Location::file(&file.name)).note(advice, None));
        }
        for (&item, note) in &file.notes {
            let problem = match (script.found_by(item), self.clashes.iter().find(|clash| clash.items[0] == item)) {
                _ if !item.is_shared() && !script.has(item) => format!("{} has no `{item}`", script.name),
                (Some(finder), _) if note.name.is_some() => {
                    format!("`{item}` cannot be renamed: {finder} must find it by its name")
                }
                (_, Some(clash)) if note.name.is_some() => self.describe(clash),
                _ => continue,
            };
            return Err(refusal(problem).at(file.location_of(item)));
        }
        Ok(())
    }

    pub(super) fn describe(&self, Clash { name, items: [first, second] }: &Clash) -> String {
        match first == second {
            true => format!("the name `{name}` clashes with an unused import of {}", self.script.name),
            false => format!(
                "the name `{name}` clashes: `{first}` and `{second}` of {} would both have it",
                self.script.name
            ),
        }
    }

    /// Returns the notes on an item, starting with the one that wins.
    fn notes(&self, item: ScriptItem) -> impl Iterator<Item = &NameNote> {
        [&self.file.notes, &self.mod_file.notes, &self.seeds.notes]
            .into_iter()
            .filter_map(move |notes| notes.get(&item))
    }

    /// Returns the script's items, and the labels and values that have notes.
    pub(super) fn items(&self) -> BTreeSet<ScriptItem> {
        let noted = self.file.notes.keys().chain(self.mod_file.notes.keys()).filter(|&&item| self.script.has(item));
        self.script.items.iter().chain(noted).copied().collect()
    }

    pub(super) fn comment(&self, item: ScriptItem) -> Option<&str> {
        self.notes(item).find_map(|note| note.comment.as_deref())
    }

    pub(super) fn earlier_names(&self, item: ScriptItem) -> impl Iterator<Item = &String> {
        self.notes(item).flat_map(|note| &note.was)
    }

    pub(super) fn status(&self, item: ScriptItem) -> Status {
        let name = self.naming.names.get(&item);
        let mut applicable = self.notes(item).filter(|note| note.name.is_none() || note.name.as_ref() == name);
        let stated = applicable.find_map(NameNote::stated_status);
        // `Node012` says no more than a placeholder does.
        let is_numbered = |name: &str| {
            name.to_ascii_lowercase()
                .strip_prefix("node")
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let is_telling = name.is_some_and(|name| self.naming.stored.get(&item) == Some(name) && !is_numbered(name));
        stated.unwrap_or(if is_telling { Status::Named } else { Status::Unnamed })
    }

    /// Describes each group as `speed(Hi Lo)`, under its first variable.
    pub(super) fn groups(&self) -> BTreeMap<ScriptItem, String> {
        let mut members: BTreeMap<&str, Vec<ScriptItem>> = BTreeMap::new();
        for item in self.items() {
            if let Some(stem) = self.notes(item).find_map(|note| note.group.as_deref()) {
                members.entry(stem).or_default().push(item);
            }
        }
        let show = |(stem, items): (&str, Vec<ScriptItem>)| {
            let names: Vec<_> = items.iter().map(|&item| self.naming.name(item)).collect();
            let endings: Vec<&str> = names.iter().map(|name| name.strip_prefix(stem).unwrap_or(name)).collect();
            (items[0], format!("{stem}({})", endings.join(" ")))
        };
        members.into_iter().map(show).collect()
    }

    /// Works out `naming` and `clashes` from the notes. Of two items that want one name, the
    /// script's own file beats the mod's, and that beats the layers.
    pub(super) fn resolve(&mut self) {
        let mut naming = Naming::of(&self.script);
        let (mut holders, mut clashes, items) = (Holders::default(), BTreeSet::new(), self.items());
        // The source spells the file's own names even for items that go by others.
        for (&item, name) in naming.stored.iter().chain(&naming.names) {
            holders.claim(name, item);
        }
        let mut settled = BTreeSet::new();
        for notes in [&self.file.notes, &self.mod_file.notes, &self.seeds.notes] {
            for (&item, name) in items.iter().filter_map(|item| Some((item, notes.get(item)?.name.as_ref()?))) {
                if settled.contains(&item) {
                    continue;
                }
                let lower_case = name.to_ascii_lowercase();
                let is_unused_import = naming.in_file.contains(&lower_case) && !holders.0.contains_key(&lower_case);
                if let Some(rival) = is_unused_import.then_some(item).or_else(|| holders.claim(name, item)) {
                    clashes.insert(Clash { name: name.clone(), items: [item, rival] });
                } else {
                    settled.insert(item);
                    naming.names.insert(item, name.clone());
                }
            }
        }
        naming.messages.clone_from(&self.seeds.messages);
        (self.naming, self.clashes) = (naming, clashes);
        self.annotate(&items);
    }

    fn annotate(&mut self, items: &BTreeSet<ScriptItem>) {
        let mut comments = self.groups();
        for &item in items {
            let Some(comment) = self.comment(item) else { continue };
            // A value without a name has no line of its own, so its comment goes on its variable's line.
            let (holder, text) = match item.value.filter(|_| !self.naming.names.contains_key(&item)) {
                Some(value) => (item.without_value(), format!("{value}: {comment}")),
                None => (item, comment.to_owned()),
            };
            comments.entry(holder).and_modify(|earlier| *earlier = format!("{earlier}; {text}")).or_insert(text);
        }
        let labels = self.file.notes.iter().filter(|(item, _)| item.kind == ItemKind::Label);
        self.naming.titles = labels.filter_map(|(item, note)| Some((item.number, note.title.clone()?))).collect();
        self.naming.comments = comments;
    }
}
