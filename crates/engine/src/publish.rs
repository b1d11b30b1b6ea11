//! Brings the manifest up to date with the records, and swaps it in.

use super::manifest::{Listed, MANIFEST};
use super::record::Record;
use super::{Engine, Job, Mode, Published};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_source::write_atomically;

/// What a build did. Counts are of assets.
#[derive(Debug, Default)]
pub struct Report {
    pub built: usize,
    pub cached: usize,
    pub failed: usize,
    /// The entries that are new or different.
    pub changed: BTreeMap<Arc<str>, Listed>,
    pub removed: Vec<Arc<str>>,
    /// References to things that are in no layer.
    pub missing: usize,
    /// Files in the layers that nothing is made from.
    pub ignored: usize,
    /// Those of every asset, not only of the ones just built.
    pub diagnostics: Vec<Diagnostic>,
    /// The new manifest, if it differs from the old.
    pub manifest: Option<Vec<u8>>,
    /// Some name may lead to another place than it did at the last report. A save of a loose file moves nothing.
    pub has_moved_inputs: bool,
}

/// What a report needs of a job's record. Kept, so that one save does not cost a look at every record.
#[derive(Clone, Copy, Default)]
pub(super) struct JobOutcome {
    assets: usize,
    failed: usize,
    nameless_references: usize,
    has_diagnostics: bool,
    pub wants_retry: bool,
}

impl JobOutcome {
    fn of(job: &Job, record: &Record) -> Self {
        JobOutcome {
            assets: record.assets.len(),
            failed: job.keys.len() - record.assets.len(),
            nameless_references: record.nameless_references as usize,
            has_diagnostics: !record.diagnostics.is_empty(),
            wants_retry: record.retry,
        }
    }
}

impl Engine {
    /// Call it only after a build that finished.
    pub fn published(&self) -> Published<'_> {
        Published { tree: &self.tree, manifest: &self.manifest, shared: &self.shared }
    }

    pub(super) fn publish(&mut self) -> io::Result<Report> {
        let mut report = Report::default();
        let rerun = Vec::from_iter(self.unpublished.iter().filter_map(|name| self.job_named(name)));
        let touched = if self.recheck_jobs { (0..self.plan.len()).collect() } else { rerun.clone() };
        self.outcomes.resize(self.plan.len(), JobOutcome::default());
        let mut updates = Vec::new();
        for index in touched {
            self.outcomes[index] = JobOutcome::of(&self.plan[index], self.record_of(index).expect("the job has run"));
            updates.extend(self.updates_of(index));
        }
        let total = |count: fn(&JobOutcome) -> usize| self.outcomes.iter().map(count).sum::<usize>();
        report.built = rerun.iter().map(|&index| self.outcomes[index].assets).sum();
        report.cached = total(|outcome| outcome.assets) - report.built;
        report.failed = total(|outcome| outcome.failed);
        let nameless = total(|outcome| outcome.nameless_references);
        let troubled = self.plan.iter().zip(&self.outcomes).filter(|(_, outcome)| outcome.has_diagnostics);
        let diagnostics = troubled.flat_map(|(job, _)| &self.cache.records[job.name()].diagnostics);
        let unlisted: Vec<_> = self.tree.problems().collect();
        report.diagnostics = self.options.policy.apply(unlisted.iter().chain(&self.hidden_sources).chain(diagnostics));

        let arrivals = updates.iter().filter(|(key, _)| self.manifest.get(key).is_none()).count();
        let departures = updates.iter().filter(|(_, listed)| listed.is_none()).count();
        let lists_more_than_was_baked = self.manifest.len() + arrivals - departures > report.built + report.cached;
        if self.recheck_jobs && lists_more_than_was_baked {
            let planned: FxHashSet<&Arc<str>> = self.plan.iter().flat_map(|job| &job.keys).collect();
            let unplanned = self
                .manifest
                .iter()
                .filter(|(key, listed)| !planned.contains(key) && self.options.covers(&listed.entry.kind));
            updates.extend(unplanned.map(|(key, _)| (key.clone(), None)));
        }
        let previous: Vec<_> = updates.iter().map(|(key, listed)| self.manifest.set(key, listed.clone())).collect();
        if !updates.is_empty() || self.manifest_stamp.is_none() {
            let (path, bytes) = (self.store.folder.join(MANIFEST), self.manifest.to_bytes());
            let last_write = write_atomically(&path, &bytes).inspect_err(|_| {
                updates.iter().zip(&previous).for_each(|((key, _), old)| drop(self.manifest.set(key, old.clone())));
            })?;
            // If it is gone already, no file will have this identity, and the next look will say so.
            self.manifest_stamp = Some(last_write.identity_at(&path).unwrap_or_default());
            report.manifest = Some(bytes);
            let added = updates.iter().flat_map(|(_, new)| new).flat_map(|listed| listed.entry.files());
            let dropped = previous.iter().flatten().flat_map(|listed| listed.entry.files());
            self.store.with_ledger(|ledger| ledger.relist(added, dropped));
        }

        fn imports(listed: &Option<Listed>) -> Option<&[String]> {
            listed.as_ref().map(|listed| listed.entry.imports.as_slice())
        }
        if self.recheck_jobs || updates.iter().zip(&previous).any(|((_, new), old)| imports(new) != imports(old)) {
            self.missing_keys = self.count_missing_keys();
        }
        report.ignored = self.unplanned_files.iter().filter(|key| !self.cache.inputs.contains(key)).count();
        report.missing = self.missing_keys + nameless;
        for (key, listed) in updates {
            match listed {
                Some(listed) => drop(report.changed.insert(key, listed)),
                None => report.removed.push(key),
            }
        }
        self.confirm_notices(&mut report);
        report.removed.sort();
        report.has_moved_inputs = std::mem::take(&mut self.has_moved_inputs);
        let followed = self.recipes.follow(&self.published());
        report.diagnostics.extend(self.options.policy.apply(&followed));
        Ok(report)
    }

    /// How the manifest's entries for one job's keys must change. The job goes by its index in the plan.
    pub(super) fn updates_of(&self, job: usize) -> impl Iterator<Item = (Arc<str>, Option<Listed>)> {
        let (job, assets) = (&self.plan[job], &self.record_of(job).expect("the job has run").assets);
        let stale = job.sources.iter().any(|source| self.tree.is_in_damaged_archive(source));
        job.keys.iter().enumerate().filter_map(move |(index, key)| {
            let old = self.manifest.get(key);
            let baked = assets.get(index).into_iter().chain(assets).find(|(baked, _)| baked == key);
            let new = match baked {
                Some((_, entry)) => Some(Listed { entry: entry.clone(), stale }),
                None => old
                    .filter(|old| self.options.mode == Mode::Watch && self.store.has_all(old.entry.files()))
                    .map(|old| Listed { stale: true, ..old.clone() }),
            };
            (old != new.as_ref()).then(|| (key.clone(), new))
        })
    }

    fn count_missing_keys(&self) -> usize {
        let imports: FxHashSet<&String> = self.manifest.iter().flat_map(|(_, listed)| &listed.entry.imports).collect();
        imports.into_iter().filter(|key| self.manifest.get(key).is_none() && self.tree.winner(key).is_none()).count()
    }
}
