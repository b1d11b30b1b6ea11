//! What is stale, scheduling, the cache, the hashed store and the manifest. Knows no format.

mod cache;
mod catalogue;
mod changes;
mod context;
mod digest;
mod dry_run;
mod explain;
mod hidden_sources;
mod inputs;
mod ledger;
mod manifest;
pub mod mirror;
mod power_cut;
mod publish;
mod recipe;
mod record;
mod saving;
mod schedule;
mod shared;
mod staleness;
mod stock;
mod store;
#[cfg(test)]
mod tests;
mod touched;
mod urgent;

pub use catalogue::{Catalogue, SourcesByKey};
pub use context::Context;
pub use digest::Digest;
pub use dry_run::{DryRun, JobResult, JobResults, KeptResults};
pub use explain::history;
pub use ledger::Sweeping;
pub use manifest::{Listed, MANIFEST, Manifest, ManifestEntry};
pub use publish::Report;
pub use recipe::{Aspect, Job, Published, Recipes};
pub use shared::SharedFiles;
pub use store::read_output;
pub use touched::Touched;

use cache::{Cache, CacheWriter};
use record::Record;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use store::Store;
use vaultbake_diagnostics::{Code, Diagnostic, Policy};
use vaultbake_source::{Roots, Tree, cannot_write};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// A failed asset is left out.
    Build,
    /// A failed asset keeps its last good entry, marked stale.
    Watch,
}

#[derive(Debug, Clone)]
pub struct Options {
    pub mode: Mode,
    /// The kinds to build; empty for all.
    pub only: Vec<String>,
    pub policy: Policy,
}

impl Options {
    fn covers(&self, kind: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|only| only == kind)
    }
}

/// Follows a build, and may call it off.
pub trait Observer: Sync {
    fn start(&self, _jobs: usize) {}
    fn advance(&self) {}
    fn should_stop(&self) -> bool {
        false
    }

    /// The jobs of these assets go before others.
    fn awaited_keys(&self) -> Vec<Arc<str>> {
        Vec::new()
    }

    /// These entries are ready, and their files are written, but the manifest will take a while yet.
    fn updated(&self, _entries: &BTreeMap<Arc<str>, Listed>, _tree: &Tree) {}
}

pub struct Engine {
    tree: Tree,
    recipes: Box<dyn Recipes>,
    options: Options,
    /// It is dropped before the store, whose lock it writes under.
    cache_writer: CacheWriter,
    store: Store,
    cache: Cache,
    cache_dirty: bool,
    shared: SharedFiles,
    manifest: Manifest,
    /// The identity of the manifest's file, while that is known to hold `manifest`.
    manifest_stamp: Option<u64>,
    /// Something else has been at the output folder, so the next build must take stock of it again.
    distrusts_outputs: bool,
    /// This is false while the files of every record are known to be whole.
    may_lack_outputs: bool,
    /// Sorted by name.
    plan: Vec<Job>,
    /// Parallel to the plan, as of the last time that the manifest was written.
    outcomes: Vec<publish::JobOutcome>,
    /// The files that planning read.
    plan_inputs: FxHashSet<Arc<str>>,
    replan: bool,
    /// The inputs that the last build could not read, or found to differ from the last scan.
    doubts: FxHashSet<Arc<str>>,
    hidden_sources: Vec<Diagnostic>,
    /// This is for the next [`Report::has_moved_inputs`].
    has_moved_inputs: bool,
    /// The plan or the store changed, so each job must be held against its record again.
    recheck_jobs: bool,
    /// The jobs that have run since the manifest was last written.
    unpublished: FxHashSet<Arc<str>>,
    urgency: urgent::Urgency,
    missing_keys: usize,
    /// The files that no job is planned for. Some are headers and the like, which jobs look up.
    unplanned_files: Vec<Arc<str>>,
}

impl Engine {
    fn new(tree: Tree, recipes: Box<dyn Recipes>, options: Options, store: Store, cache: Cache) -> Engine {
        Engine {
            tree,
            recipes,
            options,
            store,
            cache,
            cache_writer: CacheWriter::default(),
            cache_dirty: false,
            shared: SharedFiles::default(),
            manifest: Manifest::default(),
            manifest_stamp: None,
            distrusts_outputs: false,
            may_lack_outputs: false,
            plan: Vec::new(),
            outcomes: Vec::new(),
            plan_inputs: FxHashSet::default(),
            replan: true,
            doubts: FxHashSet::default(),
            hidden_sources: Vec::new(),
            has_moved_inputs: false,
            recheck_jobs: true,
            unpublished: FxHashSet::default(),
            urgency: Default::default(),
            missing_keys: 0,
            unplanned_files: Vec::new(),
        }
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Takes new settings. What they do not affect stays cached. `roots.out` must be the same.
    pub fn reconfigure(&mut self, roots: Roots, recipes: Box<dyn Recipes>, policy: Policy) {
        (self.tree, self.recipes, self.options.policy) = (Tree::scan(roots), recipes, policy);
        self.hidden_sources = hidden_sources::warnings(&self.tree, &*self.recipes);
        self.shared = SharedFiles::default();
        self.cache.inputs.uncheck_all();
        self.replan = true;
    }

    /// Gives the outputs that have been deleted since the last call.
    pub fn take_swept(&mut self) -> Vec<String> {
        self.store.take_swept()
    }

    /// Brings the output up to date. Gives `None` if the observer called it off; finished work is kept.
    pub fn build(&mut self, observer: &dyn Observer) -> Result<Option<Report>, Diagnostic> {
        if let Some(layer) = self.tree.lost_layer() {
            let message = format!("the layer {} is gone; the last outputs stay until it is back", layer.display());
            return Err(Diagnostic::new(Code::Config, message));
        }
        if self.distrusts_outputs {
            self.take_stock_again()?;
        }
        if std::mem::take(&mut self.replan) {
            self.make_plan();
        }
        let published = self.run_by_urgency(observer).and_then(|complete| complete.then(|| self.publish()).transpose());
        self.close_run(matches!(published, Ok(Some(_))));
        published.map_err(|error| cannot_write(&self.store.folder, error))
    }

    fn close_run(&mut self, is_complete: bool) {
        if is_complete {
            self.cache.inputs.mark_all_checked();
            self.unpublished.clear();
            self.recheck_jobs = false;
        }
        let doubts = self.shared.take_doubts();
        doubts.iter().for_each(|name| self.input_changed(name));
        self.doubts = doubts;
    }

    fn make_plan(&mut self) {
        self.shared.forget_catalogues();
        let mut context = Context::new(&self.tree, &self.shared);
        self.plan = self.recipes.plan(&self.tree, &mut context);
        self.plan_inputs = context.lookups.into_keys().collect();
        if !self.cache.records.keys().eq(self.plan.iter().map(Job::name)) {
            let planned: FxHashSet<&Arc<str>> = self.plan.iter().map(Job::name).collect();
            let known = self.cache.records.len();
            self.cache.records.retain(|name, _| planned.contains(name));
            self.cache_dirty |= self.cache.records.len() != known;
        }
        if self.store.keeps_outputs() {
            let sources: FxHashSet<&Arc<str>> =
                self.plan.iter().flat_map(|job| job.sources.iter().chain(&job.hidden)).collect();
            let unplanned = self.tree.keys().filter(|(key, files)| !files[0].excluded && !sources.contains(key));
            self.unplanned_files = unplanned.map(|(key, _)| key.clone()).collect();
        }
        self.plan.retain(|job| self.options.covers(job.kind));
        if self.options.mode == Mode::Watch {
            let sources = self
                .plan
                .iter()
                .enumerate()
                .flat_map(|(index, job)| job.sources.iter().cloned().zip(std::iter::repeat(index)));
            self.urgency.job_by_source = sources.collect();
        }
        (self.recheck_jobs, self.has_moved_inputs) = (true, true);
    }

    /// Gives the record of a job, by its index in the plan. That is mostly its place among the records too.
    fn record_of(&self, index: usize) -> Option<&Record> {
        let (name, records) = (self.plan[index].name(), &self.cache.records);
        let in_place = records.get_index(index).filter(|(known, _)| *known == name);
        in_place.map(|(_, record)| record).or_else(|| records.get(name))
    }

    fn job_named(&self, name: &str) -> Option<usize> {
        self.plan.binary_search_by(|job| (**job.name()).cmp(name)).ok()
    }

    /// A build, and the clean-up after it.
    pub fn build_once(&mut self, observer: &dyn Observer) -> Result<Option<Report>, Diagnostic> {
        let Some(mut report) = self.build(observer)? else { return self.save_cache().map(|()| None) };
        report
            .diagnostics
            .extend(self.sweep(Duration::ZERO, usize::MAX, &|| false).and_then(|_| self.save_cache()).err());
        Ok(Some(report))
    }

    /// Deletes at `most` so many outputs that have been out of the manifest for `grace`. Call it only after a build
    /// that finished.
    pub fn sweep(
        &mut self,
        grace: Duration,
        most: usize,
        is_called_off: &dyn Fn() -> bool,
    ) -> Result<Sweeping, Diagnostic> {
        self.store.sweep(grace, most, is_called_off).map_err(|error| cannot_write(&self.store.folder, error))
    }
}
