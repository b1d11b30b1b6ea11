//! All that one question is about, and the facts that answer it.

use super::Reference;
use crate::index::{DefinedMacro, IndexedAsset, ListLine, ModIndex, PlaceFinder, list_key};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;
use vaultbake_diagnostics::Location;
use vaultbake_facts::{Fact, FactDetail, FactRole, FactSite, MacroHash, Thing, ThingFamily};

pub const ALL_MESSAGES: RangeInclusive<i32> = i32::MIN..=i32::MAX;

pub struct MessageQuery {
    /// This is the file's name below each language's folder.
    pub file: String,
    /// These are the numbers by which scripts name the file.
    pub scripts: Vec<i32>,
    pub numbers: RangeInclusive<i32>,
}

pub struct FollowedMacro {
    pub hash: MacroHash,
    pub number: Option<i32>,
}

#[derive(Default)]
pub struct Query<'i> {
    /// These mean the same in every asset.
    pub things: Vec<Thing<'static>>,
    /// A map's or a script's variable has its number only in the assets with these keys.
    pub variables: FxHashMap<&'i str, Vec<Thing<'static>>>,
    /// The other tables know a map by its name in `maps.txt`.
    pub map_names: Vec<&'i str>,
    /// One line of an art list stands for all the animations of a critter or a head.
    pub art: Vec<ListLine>,
    pub messages: Option<MessageQuery>,
    pub file: Option<String>,
    /// This is the name of an export or a procedure.
    pub name: Option<String>,
    pub macros: Vec<FollowedMacro>,
    /// These are the references that are no facts, such as the definitions of macros and the lines of lists.
    pub places: Vec<Reference<'i>>,
}

impl<'i> Query<'i> {
    pub fn add_thing(&mut self, index: &'i ModIndex<'i>, thing: Thing<'static>) {
        if let (Thing::Map(number), Some(table)) = (thing, index.map_table()) {
            let name = table.get(number as usize).map(|line| line.name);
            self.map_names.extend(name.filter(|name| index.map_number(name) == Some(number)));
        }
        let line = ListLine::of(thing);
        match (thing, line) {
            (Thing::Fid(_), Some(line)) => self.art.push(line),
            _ => self.things.push(thing),
        }
        if let Some(line) = line.filter(|&line| index.listed_name(line).is_some()) {
            let list = index.asset(&list_key(line.list)).expect("it has that line");
            self.add_line(index, FactRole::Define, list, line.line as u32);
        }
    }

    pub fn add_variable(&mut self, asset: &'i IndexedAsset<'i>, variable: Thing<'static>) {
        self.variables.entry(asset.key).or_default().push(variable);
    }

    /// Adds the variable of a `.gam`, as the scripts of the maps that load this file know it.
    pub fn add_map_variable(&mut self, index: &'i ModIndex<'i>, gam_key: &str, number: i32) {
        let scripts = index.maps_with_variables(gam_key).flat_map(|map| index.scripts_on(map));
        for asset in scripts.filter_map(|number| index.script(number)).chain(index.asset(gam_key)) {
            self.add_variable(asset, Thing::MapVariable(number));
        }
    }

    /// The line counts from 1.
    pub fn add_line(&mut self, index: &ModIndex, role: FactRole, asset: &'i IndexedAsset<'i>, line: u32) {
        let (site, detail) = (FactSite::line(line), FactDetail::None);
        let location = PlaceFinder::new(index).in_file(asset.source(), line, 0);
        self.places.push(Reference { role, asset: Some(asset), location, site, detail, is_live: true });
    }

    pub fn add_file_definition(&mut self, key: &str, asset: Option<&'i IndexedAsset<'i>>) {
        let location = Location::file(asset.map_or(key, |asset| asset.source()));
        let (role, site, detail) = (FactRole::Define, FactSite::WholeFile, FactDetail::None);
        self.places.push(Reference { role, asset, location, site, detail, is_live: true });
    }

    pub fn add_macro_definitions(&mut self, index: &ModIndex, macros: &[DefinedMacro<'i>]) {
        let mut places = PlaceFinder::new(index);
        self.places.extend(macros.iter().map(|&DefinedMacro { file, script, definition, .. }| Reference {
            role: FactRole::Define,
            asset: script,
            location: places.in_file(file, definition.line, definition.column),
            site: FactSite::line(definition.line),
            detail: FactDetail::Named(definition.name),
            is_live: true,
        }));
    }

    fn variables_of(&self, asset: &IndexedAsset) -> &[Thing<'static>] {
        self.variables.get(&**asset.key).map_or(&[], Vec::as_slice)
    }

    /// Whichever message a script's number gives, it is then one of those that are asked about.
    fn has_whole_file_of(&self, script: i32) -> bool {
        self.messages.as_ref().is_some_and(|wanted| wanted.numbers == ALL_MESSAGES && wanted.scripts.contains(&script))
    }

    fn is_about(&self, thing: Thing, variables: &[Thing]) -> bool {
        let messages = |first, last| {
            self.messages.as_ref().filter(|wanted| first <= *wanted.numbers.end() && last >= *wanted.numbers.start())
        };
        match thing {
            Thing::Dialogue { script, first, last } => {
                messages(first, last).is_some_and(|wanted| wanted.scripts.contains(&script))
            }
            Thing::ComputedDialogue(script) => self.has_whole_file_of(script),
            Thing::Message { file, first, last } => messages(first, last).is_some_and(|wanted| wanted.file == file),
            Thing::Fid(_) => !self.art.is_empty() && ListLine::of(thing).is_some_and(|line| self.art.contains(&line)),
            Thing::NamedMap(name) => self.map_names.contains(&name),
            Thing::File(key) => self.file.as_deref() == Some(key),
            Thing::Export(name) | Thing::Procedure(name) => {
                self.name.as_ref().is_some_and(|wanted| wanted.eq_ignore_ascii_case(name))
            }
            _ => self.things.contains(&thing) || variables.contains(&thing),
        }
    }

    pub fn facts_in(&self, asset: &'i IndexedAsset<'i>) -> Vec<Fact<'i>> {
        let variables = self.variables_of(asset);
        let procedures = self.name.iter().flat_map(|_| asset.facts.procedures());
        let all = asset.facts.facts.iter().copied().chain(procedures);
        let mut found = Vec::from_iter(all.filter(|fact| self.is_about(fact.thing, variables)));
        let is_loaded = |key: &&String| {
            asset.facts.files.iter().skip(1).any(|header| header == key)
                || asset.as_map().is_some_and(|map| map.variables_key == *key)
        };
        found.extend(self.file.iter().filter(is_loaded).map(|_| mention(FactSite::WholeFile)));
        let spoken = self.file.iter().flat_map(|key| asset.lines_spoken_by(key));
        found.extend(spoken.map(|line| mention(FactSite::line(line))));
        let of_macros = Vec::from_iter(self.macros.iter().flat_map(|wanted| self.macro_uses(asset, wanted, &found)));
        found.extend(of_macros);
        found
    }

    /// Finds the places that lead to a macro, but for the lines that are `known` already.
    fn macro_uses(&self, asset: &IndexedAsset<'i>, wanted: &FollowedMacro, known: &[Fact]) -> Vec<Fact<'i>> {
        let mut sites = asset.facts.macro_sites(wanted.hash);
        // What a header's code does with a thing is among the facts wherever that code can run.
        if !(self.things.is_empty() && self.variables.is_empty() && self.art.is_empty()) {
            sites.retain(|site| site.is_in_own_source());
        }
        sites.retain(|site| !known.iter().any(|fact| fact.site.shares_line(*site)));
        // A macro for a flag or a stage of a quest is read or written along with its variable.
        let with_number = asset.facts.facts.iter().filter(|fact| fact.detail.constant() == wanted.number);
        let with_number = Vec::from_iter(with_number.take_while(|_| wanted.number.is_some() && !sites.is_empty()));
        let explain = |site: FactSite<'i>| {
            let on_line = with_number.iter().filter(|fact| fact.site.shares_line(site));
            on_line.min_by_key(|fact| (fact.site > site, fact.site.column().abs_diff(site.column())))
        };
        sites.iter().map(|&site| explain(site).map_or(mention(site), |fact| Fact { site, ..**fact })).collect()
    }

    pub fn unresolved_in(&self, asset: &IndexedAsset) -> usize {
        let variables = self.variables_of(asset);
        let may_mean_it = |fact: &&Fact| match (fact.thing, &self.messages) {
            (Thing::ComputedDialogue(script), Some(wanted)) => {
                wanted.scripts.contains(&script) && wanted.numbers != ALL_MESSAGES
            }
            (Thing::Computed(ThingFamily::Dialogue), Some(wanted)) => !wanted.scripts.is_empty(),
            (Thing::Computed(ThingFamily::GameMessages), Some(wanted)) => wanted.file.starts_with("game/"),
            (Thing::Computed(ThingFamily::Fids), _) => !self.art.is_empty(),
            (Thing::Computed(ThingFamily::Sounds), _) => {
                self.file.as_ref().is_some_and(|key| key.starts_with("sound/"))
            }
            (Thing::Computed(family), _) => {
                self.things.iter().chain(variables).any(|thing| thing.family() == Some(family))
            }
            _ => false,
        };
        asset.live_uses().filter(may_mean_it).count()
    }
}

/// Only the place and the role of this fact are shown, so its thing is a stand-in.
fn mention(site: FactSite) -> Fact {
    Fact::new(FactRole::Use, Thing::File(""), site)
}
