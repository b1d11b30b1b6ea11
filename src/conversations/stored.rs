//! The values that the scripts of a mod store in the variables that they share.

use crate::bake::Kind;
use crate::index::{IndexedAsset, ModIndex};
use rustc_hash::FxHashMap;
use vaultbake_explore::StoredValues;
use vaultbake_facts::{FactDetail, FactRole, Synopsis, Thing, ThingFamily};
use vaultbake_schemas::gam;

/// The engine itself writes these globals: the addictions, the argument of `load_map`, and Arroyo's reputation.
const WRITTEN_BY_ENGINE: [i32; 10] = [21, 22, 23, 24, 25, 26, 27, 47, 295, 296];

pub struct ModValues {
    globals: FxHashMap<i32, StoredValues>,
    /// Some script works out the number of a global that it writes.
    has_computed_writes: bool,
    /// Some scripts are in a base game that is not there, or cannot be read.
    is_partial: bool,
}

fn note_write(stored: &mut StoredValues, detail: FactDetail) {
    match detail {
        FactDetail::Stores(value) => {
            if let Err(at) = stored.constants.binary_search(&value) {
                stored.constants.insert(at, value);
            }
        }
        FactDetail::SetsBits(bits) => stored.bits |= bits,
        FactDetail::ClearsBits(_) => {}
        _ => stored.is_open = true,
    }
}

fn initial_value(index: &ModIndex, key: &str, number: i32) -> i32 {
    let Some(Synopsis::Variables(values)) = index.asset(key).map(|file| &file.facts.synopsis) else { return 0 };
    usize::try_from(number).ok().and_then(|at| values.get(at)).copied().unwrap_or(0)
}

impl ModValues {
    pub fn new(index: &ModIndex) -> Self {
        let mut values = ModValues {
            globals: FxHashMap::default(),
            has_computed_writes: false,
            is_partial: !index.knows_its_scripts(),
        };
        for fact in
            index.of_kind(Kind::Script).flat_map(IndexedAsset::live_uses).filter(|fact| fact.role == FactRole::Write)
        {
            match fact.thing {
                Thing::Global(number) => note_write(values.globals.entry(number).or_default(), fact.detail),
                thing => values.has_computed_writes |= thing == Thing::Computed(ThingFamily::Globals),
            }
        }
        if index.script_list.as_ref().is_some_and(|list| list.name(1).is_some_and(|first| list.is_players(first))) {
            WRITTEN_BY_ENGINE.into_iter().for_each(|number| values.globals.entry(number).or_default().is_open = true);
        }
        values
    }

    pub fn of_global(&self, index: &ModIndex, number: i32) -> StoredValues {
        // A variable that no script names may well be one of those whose number is computed.
        let unnamed = || StoredValues { is_open: self.has_computed_writes, ..StoredValues::default() };
        let stored = self.globals.get(&number).cloned().unwrap_or_else(unnamed);
        StoredValues {
            initial: initial_value(index, gam::GAME_KEY, number),
            is_open: stored.is_open || self.is_partial,
            ..stored
        }
    }

    pub fn of_map_variable(&self, index: &ModIndex, script: &IndexedAsset, number: i32) -> StoredValues {
        let maps = index.maps_of(script);
        let mut initial =
            maps.clone().filter_map(|map| Some(initial_value(index, map.as_map()?.variables_key, number)));
        let first = initial.next();
        let is_open = first.is_none() || self.is_partial || script.may_travel();
        let mut stored = StoredValues { initial: first.unwrap_or(0), is_open, ..StoredValues::default() };
        initial.for_each(|value| note_write(&mut stored, FactDetail::Stores(value)));
        let neighbours = std::collections::BTreeSet::from_iter(maps.flat_map(|map| index.scripts_on(map)));
        let facts = neighbours.into_iter().filter_map(|number| index.script(number)).flat_map(IndexedAsset::live_uses);
        for fact in facts.filter(|fact| fact.role == FactRole::Write) {
            match fact.thing {
                Thing::MapVariable(written) if written == number => note_write(&mut stored, fact.detail),
                thing => stored.is_open |= thing == Thing::Computed(ThingFamily::MapVariables),
            }
        }
        stored
    }
}
