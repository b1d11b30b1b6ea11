//! Which thing a macro stands for, and which macros stand for a thing.

use super::query::{FollowedMacro, Query};
use crate::bake::Kind;
use crate::index::{DefinedMacro, IndexedAsset, ModIndex};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::LazyCell;
use vaultbake_facts::{Fact, FactDetail, MacroHash, Thing, ThingFamily};

/// The games' headers, and so nearly all mods, name their numbers in this way.
const PREFIXES: [(&str, ThingFamily); 9] = [
    ("GVAR_", ThingFamily::Globals),
    ("MVAR_", ThingFamily::MapVariables),
    ("LVAR_", ThingFamily::LocalVariables),
    ("PID_", ThingFamily::Pids),
    ("FID_", ThingFamily::Fids),
    ("SCRIPT_", ThingFamily::Scripts),
    ("MAP_", ThingFamily::Maps),
    ("AREA_", ThingFamily::Areas),
    ("AI_", ThingFamily::AiPackets),
];
/// Aliases may go in a circle.
const LONGEST_ALIAS_CHAIN: usize = 8;

type MacrosByName<'i> = FxHashMap<&'i str, Vec<DefinedMacro<'i>>>;

fn family_by_prefix(name: &str) -> Option<ThingFamily> {
    PREFIXES.iter().find(|(prefix, _)| name.starts_with(prefix)).map(|&(_, family)| family)
}

/// Adds the macros of this name, and whatever their numbers stand for.
pub fn add_by_name<'i>(index: &'i ModIndex<'i>, typed: &str, query: &mut Query<'i>) {
    let mut macros = Vec::from_iter(index.macros().filter(|it| it.definition.name.eq_ignore_ascii_case(typed)));
    let names = macros.iter().map(|defined| defined.definition.name);
    let Some(name) = names.min_by_key(|name| (*name != typed, *name)) else { return };
    macros.retain(|defined| defined.definition.name == name);
    query.add_macro_definitions(index, &macros);

    let by_name = LazyCell::new(|| {
        let mut by_name = MacrosByName::default();
        index.macros().for_each(|defined| by_name.entry(defined.definition.name).or_default().push(defined));
        by_name
    });
    let hash = MacroHash::of(name.as_bytes());
    let mut users_by_file: FxHashMap<&str, Vec<&IndexedAsset>> = FxHashMap::default();
    for script in index.users_of_name(hash) {
        script.facts.files.iter().for_each(|file| users_by_file.entry(file).or_default().push(script));
    }
    let is_any_included = macros.iter().any(|defined| defined.is_included);
    let mut numbers = FxHashSet::default();
    for &defined in macros.iter().filter(|defined| defined.is_included == is_any_included) {
        let number =
            if defined.definition.alias.is_some() { number_of(defined, &by_name) } else { defined.definition.number };
        let Some(number) = number else { continue };
        let own_users = users_by_file.get(defined.file).cloned().unwrap_or_default();
        let family = family_by_prefix(name).or_else(|| family_by_use(hash, number, &own_users));
        match family.and_then(|family| family.member(number)) {
            Some(variable @ Thing::LocalVariable(_)) => {
                own_users.into_iter().chain(defined.script).for_each(|script| query.add_variable(script, variable))
            }
            Some(Thing::MapVariable(_)) => add_map_variable(index, name, number, &own_users, query),
            Some(thing) => query.add_thing(index, thing),
            None => {}
        }
        numbers.insert(number);
    }
    let number = numbers.iter().next().copied().filter(|_| numbers.len() == 1);
    query.macros.push(FollowedMacro { hash, number });
}

fn number_of<'i>(mut defined: DefinedMacro<'i>, by_name: &MacrosByName<'i>) -> Option<i32> {
    for _ in 0..LONGEST_ALIAS_CHAIN {
        let Some(alias) = defined.definition.alias else { break };
        let is_seen = |other: &&DefinedMacro| other.script.is_none() || other.file == defined.file;
        let nearest = |other: &&DefinedMacro| (other.file != defined.file, !other.is_included);
        defined = *by_name.get(alias)?.iter().filter(is_seen).min_by_key(nearest)?;
    }
    defined.definition.number
}

/// A macro with another prefix stands for the thing with its number that most of the lines which use it name.
fn family_by_use(hash: MacroHash, number: i32, users: &[&IndexedAsset]) -> Option<ThingFamily> {
    let (mut votes, mut lines) = (FxHashMap::<ThingFamily, usize>::default(), 0);
    for script in users {
        let is_candidate = |thing: Thing| thing.numbered().is_some_and(|(_, own)| own == number);
        let candidates = Vec::from_iter(script.facts.facts.iter().filter(|fact| is_candidate(fact.thing)));
        for site in script.facts.macro_sites(hash).into_iter().filter(|site| site.is_in_own_source()) {
            // In `set_global_var(3, DONE)`, the macro is the value even if that is 3 too.
            let names_it = |fact: &&&Fact| fact.site.shares_line(site) && fact.detail.constant() != Some(number);
            let family = candidates.iter().find(names_it).and_then(|fact| fact.thing.family());
            family.into_iter().for_each(|family| *votes.entry(family).or_default() += 1);
            lines += 1;
        }
    }
    votes.into_iter().find(|&(_, count)| count * 2 > lines).map(|(family, _)| family)
}

fn add_map_variable<'i>(
    index: &'i ModIndex<'i>,
    name: &str,
    number: i32,
    users: &[&'i IndexedAsset<'i>],
    query: &mut Query<'i>,
) {
    users.iter().for_each(|script| query.add_variable(script, Thing::MapVariable(number)));
    let is_named = |detail| matches!(detail, FactDetail::Named(known) if known.eq_ignore_ascii_case(name));
    if index.of_kind(Kind::Vars).flat_map(IndexedAsset::definitions).any(|fact| is_named(fact.detail)) {
        return;
    }
    // No `.gam` has the name, so the scripts that run on only one map have to tell which is meant.
    let only_map = |script: &&IndexedAsset| <[_; 1]>::try_from(Vec::from_iter(index.maps_of(script))).ok();
    let keys = users.iter().filter_map(only_map).filter_map(|[map]| Some(map.as_map()?.variables_key));
    FxHashSet::from_iter(keys).into_iter().for_each(|key| query.add_map_variable(index, key, number));
}

/// Adds the macros that go by the prefix of this thing's family and have its number, as far as they are `in_scope`.
pub fn add_by_number<'i>(
    index: &'i ModIndex<'i>,
    thing: Thing,
    in_scope: impl Fn(&DefinedMacro) -> bool,
    query: &mut Query<'i>,
) -> Vec<DefinedMacro<'i>> {
    let stands_for_it = |defined: &DefinedMacro| {
        let member = |number| family_by_prefix(defined.definition.name)?.member(number);
        defined.is_included && defined.definition.number.and_then(member) == Some(thing) && in_scope(defined)
    };
    let macros = Vec::from_iter(index.macros().filter(stands_for_it));
    query.add_macro_definitions(index, &macros);
    // A script's macro is also in each of its messages, and the names of variables repeat from script to script.
    if !matches!(thing, Thing::Script(_) | Thing::MapVariable(_) | Thing::LocalVariable(_)) {
        let hashes = FxHashSet::from_iter(macros.iter().map(|it| MacroHash::of(it.definition.name.as_bytes())));
        query.macros.extend(hashes.into_iter().map(|hash| FollowedMacro { hash, number: None }));
    }
    macros
}
