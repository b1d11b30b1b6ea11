//! What scripts import, against what the scripts beside them export.

use super::{AssetReport, some_of};
use crate::bake::Kind;
use crate::index::{IndexedAsset, ModIndex};
use rustc_hash::{FxHashMap, FxHashSet};
use vaultbake_diagnostics::{Code, did_you_mean};
use vaultbake_facts::Thing;
use vaultbake_keys::file_stem;
use vaultbake_schemas::lst;

pub struct Exporters<'i> {
    index: &'i ModIndex<'i>,
    by_name: FxHashMap<&'i str, Vec<&'i IndexedAsset<'i>>>,
    /// The exports of every script that the game has are known.
    is_complete: bool,
}

impl<'i> Exporters<'i> {
    pub fn new(index: &'i ModIndex<'i>) -> Self {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for script in index.of_kind(Kind::Script) {
            for fact in script.definitions() {
                if let Thing::Export(name) = fact.thing {
                    by_name.entry(name).or_default().push(script);
                }
            }
        }
        let some_are_unseen = index.script_list.as_ref().is_some_and(|list| {
            list.numbered().any(|(number, name)| list.may_be_unseen(name) && index.script(number).is_none())
        });
        let is_complete = !some_are_unseen && !index.of_kind(Kind::Script).any(IndexedAsset::has_failed);
        Exporters { index, by_name, is_complete }
    }

    pub fn check(&self, report: &mut AssetReport) {
        let (script, mut seen) = (report.asset, FxHashSet::default());
        for fact in script.live_uses() {
            if let Thing::Export(name) = fact.thing
                && !seen.contains(name)
                && let Some(message) = self.problem(script, name, fact.is_map_bound)
            {
                seen.insert(name);
                report.add(Code::UnexportedImport, fact.site, message);
            }
        }
    }

    fn problem(&self, importer: &IndexedAsset, name: &str, is_map_bound: bool) -> Option<String> {
        let exporters = self.by_name.get(name).map_or(&[][..], Vec::as_slice);
        if exporters.is_empty() && self.is_complete {
            let suggestion = did_you_mean(name, self.by_name.keys().copied());
            return Some(format!("`{name}` is imported, but no script exports it{suggestion}"));
        }
        // The engine clears all exports when the player leaves a map. A script that several maps share may ask which
        // it is on, so one map with an exporter will do.
        let maps = Vec::from_iter(self.index.maps_of(importer));
        let may_have_it = |map: &&IndexedAsset| {
            self.index.scripts_on(map).any(|number| {
                let script = self.index.script(number).filter(|script| !script.has_failed());
                script.is_none_or(|script| exporters.iter().any(|exporter| exporter.key == script.key))
            })
        };
        if is_map_bound
            || maps.is_empty()
            || importer.may_travel()
            || exporters.iter().any(|exporter| self.may_meet_unseen(importer, exporter))
            || exporters.iter().any(|exporter| self.runs_everywhere(exporter))
            || maps.iter().any(may_have_it)
        {
            return None;
        }
        let maps = some_of(maps.iter().map(|map| map.key));
        let others = some_of(exporters.iter().map(|exporter| exporter.key));
        (!exporters.is_empty())
            .then(|| format!("`{name}` is imported, but no script on {maps} exports it; only {others} does"))
    }

    /// Two scripts of the base game may share one of its maps, if the layers have none with the exporter on it.
    fn may_meet_unseen(&self, importer: &IndexedAsset, exporter: &IndexedAsset) -> bool {
        let is_old = |script: &IndexedAsset| {
            self.index.script_list.as_ref().is_some_and(|list| list.may_be_unseen(file_stem(script.key)))
        };
        is_old(importer) && is_old(exporter) && self.index.maps_of(exporter).next().is_none()
    }

    fn runs_everywhere(&self, script: &IndexedAsset) -> bool {
        let stem = file_stem(script.key);
        lst::runs_unlisted(stem)
            || script.may_travel()
            || self.index.script_list.as_ref().is_some_and(|list| list.is_players(stem))
    }
}
