//! The names that a playthrough may use for numbers.

use crate::index::{DefinedMacro, ModIndex};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use vaultbake_diagnostics::did_you_mean;
use vaultbake_playthrough::ModNames;
use vaultbake_schemas::gam;

/// A macro may stand for another, but not without end.
const MOST_ALIASES: usize = 16;

pub struct IndexedNames<'i> {
    index: &'i ModIndex<'i>,
    /// The macros that stand for a number or for another name, by their names in lower case.
    macros: FxHashMap<String, Vec<DefinedMacro<'i>>>,
}

impl<'i> IndexedNames<'i> {
    pub fn new(index: &'i ModIndex<'i>) -> Self {
        let mut macros: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for defined in index.macros().filter(|one| one.definition.number.is_some() || one.definition.alias.is_some()) {
            macros.entry(defined.definition.name.to_ascii_lowercase()).or_default().push(defined);
        }
        IndexedNames { index, macros }
    }

    /// The numbers that the `.gam` files with fitting keys give to a name.
    fn in_variables(&self, name: &str, is_wanted: impl Fn(&str) -> bool) -> BTreeSet<i32> {
        let files = self.index.assets.iter().filter(|asset| asset.key.ends_with(".gam") && is_wanted(asset.key));
        let named = files.flat_map(|file| file.definitions());
        let named = named.filter(|fact| fact.detail.name().is_some_and(|known| known.eq_ignore_ascii_case(name)));
        named.filter_map(|fact| Some(fact.thing.numbered()?.1)).collect()
    }

    fn values(&self, name: &str, scripts: &[&str], aliases_left: usize) -> BTreeSet<i32> {
        let Some(all) = self.macros.get(&name.to_ascii_lowercase()).filter(|_| aliases_left > 0) else {
            return self.in_variables(name, |_| true);
        };
        let scripts_files = scripts.iter().filter_map(|stem| self.index.asset(&format!("scripts/{stem}.int")));
        let seen = Vec::from_iter(scripts_files.flat_map(|script| script.facts.files.iter().copied()));
        let rank = |one: &DefinedMacro| (seen.contains(&one.file), one.definition.name == name, one.is_included);
        let best = all.iter().map(rank).max();
        let values = all.iter().filter(|one| Some(rank(one)) == best).flat_map(|one| match one.definition.alias {
            Some(alias) => self.values(alias, scripts, aliases_left - 1),
            None => one.definition.number.into_iter().collect(),
        });
        values.collect()
    }
}

impl ModNames for IndexedNames<'_> {
    fn number(&self, name: &str, scripts: &[&str]) -> Result<i32, String> {
        match Vec::from_iter(self.values(name, scripts, MOST_ALIASES))[..] {
            [only] => Ok(only),
            [first, second, ..] => {
                Err(format!("`{name}` is {first} in one place and {second} in another; write the number"))
            }
            [] => {
                let known = BTreeSet::from_iter(self.macros.values().flatten().map(|one| one.definition.name));
                Err(format!("no macro gives `{name}` a number{}", did_you_mean(name, known)))
            }
        }
    }

    fn global(&self, name: &str) -> Option<i32> {
        self.in_variables(name, |key| key == gam::GAME_KEY).first().copied()
    }
}
