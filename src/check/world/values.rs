//! The values that quests, holodisks and endings wait for, against those that scripts store.

use super::Problem;
use crate::bake::Kind;
use crate::check::some_of;
use crate::index::{IndexedAsset, ModIndex};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use vaultbake_diagnostics::Code;
use vaultbake_facts::{Expected, FactDetail, FactRole, Synopsis, Thing, ThingFamily};
use vaultbake_schemas::gam;
use vaultbake_world::TableKind;

#[derive(Default)]
pub struct GlobalValues {
    /// Holds the constants stored in each variable that a table waits for and that gets nothing but constants.
    stored: FxHashMap<i32, BTreeSet<i32>>,
    /// Whether some script works out the number of a variable that it writes.
    has_computed_writes: bool,
}

impl GlobalValues {
    pub fn new(index: &ModIndex) -> Self {
        let tables = TableKind::ALL.iter().filter_map(|table| index.asset(table.key()));
        let awaited = tables.flat_map(|table| table.facts.expectations()).filter_map(|expectation| {
            if let Expected::Value { global, .. } = expectation.that { Some(global) } else { None }
        });
        let awaited = FxHashSet::from_iter(awaited);
        if awaited.is_empty() || !index.knows_its_scripts() {
            return GlobalValues::default();
        }
        let writes = |script: &IndexedAsset| {
            let writes = script.live_uses().filter(|fact| fact.role == FactRole::Write);
            Vec::from_iter(writes.filter_map(|fact| match (fact.thing, fact.detail) {
                (Thing::Computed(ThingFamily::Globals), _) => Some((None, None)),
                (Thing::Global(global), FactDetail::Stores(value)) => Some((Some(global), Some(value))),
                (Thing::Global(global), _) => Some((Some(global), None)),
                _ => None,
            }))
        };
        let writes: Vec<_> = index.assets.par_iter().filter(|asset| asset.kind == Kind::Script).map(writes).collect();
        let mut values = GlobalValues::default();
        values.stored.extend(awaited.into_iter().map(|global| (global, BTreeSet::new())));
        for write in writes.into_iter().flatten() {
            match write {
                (Some(global), Some(value)) => drop(values.stored.get_mut(&global).map(|stored| stored.insert(value))),
                (Some(global), None) => drop(values.stored.remove(&global)),
                (None, _) => values.has_computed_writes = true,
            }
        }
        values
    }

    pub fn problem(&self, index: &ModIndex, global: i32, wanted: RangeInclusive<i32>, effect: &str) -> Option<Problem> {
        // A variable that no script names may well be one of those whose number is computed.
        let stored = self.stored.get(&global).filter(|stored| !(stored.is_empty() && self.has_computed_writes))?;
        let Synopsis::Variables(initial) = &index.asset(gam::GAME_KEY)?.facts.synopsis else { return None };
        let initial = initial.get(usize::try_from(global).ok()?)?;
        if stored.iter().chain([initial]).any(|value| wanted.contains(value)) {
            return None;
        }
        let wanted = format!("{}{}", wanted.start(), if wanted.start() == wanted.end() { "" } else { " or more" });
        let others = if stored.is_empty() { String::new() } else { format!("; they store {}", some_of(stored.iter())) };
        Some((
            Code::UnreachedValue,
            format!("no script sets global variable {global} to {wanted}, so {effect}{others}"),
        ))
    }
}
