//! Global and map variables against the ends of their `.gam` files.

use super::{AssetReport, some_of};
use crate::index::{IndexedAsset, ModIndex};
use rustc_hash::FxHashSet;
use vaultbake_diagnostics::Code;
use vaultbake_facts::Thing;
use vaultbake_schemas::gam;

pub fn check(index: &ModIndex, report: &mut AssetReport) {
    let (asset, mut told) = (report.asset, FxHashSet::default());
    // A `.gam` has no other facts than its variables.
    let length = |key| index.readable(key).map(|file| file.facts.facts.len());
    let (mut globals, mut on_maps) = (None, None);
    for fact in asset.live_uses() {
        let is_past = |number: i32, length: usize| !usize::try_from(number).is_ok_and(|number| number < length);
        let message = match fact.thing {
            Thing::Global(number) => (globals.get_or_insert_with(|| length(gam::GAME_KEY)))
                .filter(|&length| is_past(number, length))
                .map(|length| format!("there is no global variable {number}: {} has {length}", gam::GAME_KEY)),
            // A script that several maps share may tell them apart, so the variable has to fit on just one.
            Thing::MapVariable(number) if !fact.is_map_bound => {
                (on_maps.get_or_insert_with(|| map_lengths(index, asset)).as_ref())
                    .filter(|lengths| lengths.iter().all(|&(_, length)| is_past(number, length)))
                    .map(|lengths| {
                        let each = some_of(lengths.iter().map(|(key, length)| format!("{key} has {length}")));
                        format!("there is no map variable {number} where this script runs: {each}")
                    })
            }
            _ => None,
        };
        if let Some(message) = message.filter(|_| told.insert(fact.thing)) {
            report.add(Code::MissingVariable, fact.site, message);
        }
    }
}

/// The number of variables on each map where a script runs, if it runs on any and all are known.
fn map_lengths<'a>(index: &'a ModIndex<'a>, script: &IndexedAsset) -> Option<Vec<(&'a str, usize)>> {
    let length = |map: &'a IndexedAsset<'a>| {
        let synopsis = map.as_map()?;
        match index.asset(synopsis.variables_key) {
            Some(file) => (!file.has_failed()).then_some((synopsis.variables_key, file.facts.facts.len())),
            None => index.is_whole().then_some((&**map.key, synopsis.stored_variables as usize)),
        }
    };
    index
        .maps_of(script)
        .map(length)
        .collect::<Option<Vec<_>>>()
        .filter(|lengths| !lengths.is_empty() && !script.may_travel())
}
