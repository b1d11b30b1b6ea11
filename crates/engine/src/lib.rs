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
mod schedule;
mod shared;
mod staleness;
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

use cache::{Cache, CacheWriter, KnownOutputs};
use power_cut::AtRisk;
use record::Record;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use store::{Stamps, Store};
use vaultbake_diagnostics::{Code, Diagnostic, Policy};
use vaultbake_source::{OUTPUT_MARKER, Roots, Stamp, Tree, cannot_write};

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

fn open_store(out: &Path) -> Result<Store, Diagnostic> {
    let manifest = out.join(MANIFEST);
    let foreign = || {
        std::fs::read(&manifest).is_ok_and(|bytes| !power_cut::is_blank(&bytes) && Manifest::parse(&bytes).is_none())
    };
    if !out.join(".cache").exists() && foreign() {
        let message = format!("{} is not vaultbake's; move it, or choose another `out`", manifest.display());
        return Err(Diagnostic::new(Code::Config, message));
    }
    Store::open(out).map_err(|error| match error.kind() {
        ErrorKind::WouldBlock => {
            let message = format!(
                "another vaultbake process is already using {}; stop it, or choose another `out`",
                out.display()
            );
            Diagnostic::new(Code::Config, message)
        }
        _ => cannot_write(out, error),
    })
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

    pub fn open(roots: Roots, recipes: Box<dyn Recipes>, options: Options) -> Result<Engine, Diagnostic> {
        hidden_sources::check_new_out(&roots, &*recipes)?;
        let store = open_store(&roots.out)?;
        let out = &store.folder;
        let (manifest_stamp, at_risk) =
            (Stamp::identity_at(&out.join(MANIFEST)).ok(), AtRisk::of_list(&out.join(cache::FILE)));
        let load = || {
            let (cache, known): (_, KnownOutputs) = Cache::load(out, recipes.identity());
            let is_known = known.manifest.is_some() && known.manifest == manifest_stamp && !at_risk.is_any();
            let manifest = match is_known {
                true => Some(Manifest::of_records(&cache.records)),
                false => std::fs::read(out.join(MANIFEST)).ok().and_then(|bytes| Manifest::parse(&bytes)),
            };
            (cache, known.stamps, manifest, is_known)
        };
        let (tree, (cache, stamps, manifest, is_manifest_known)) = rayon::join(|| Tree::scan(roots), load);
        let mut engine = Engine {
            hidden_sources: hidden_sources::warnings(&tree, &*recipes),
            manifest_stamp: manifest_stamp.filter(|_| manifest.is_some()),
            manifest: manifest.unwrap_or_default(),
            ..Engine::new(tree, recipes, options, store, cache)
        };
        let stamps = if is_manifest_known { stamps } else { engine.with_every_output(stamps) };
        engine.take_stock(stamps, at_risk);
        Ok(engine)
    }

    /// Adds the files that the manifest or a record names, with a stamp that no file has.
    fn with_every_output(&self, mut stamps: Stamps) -> Stamps {
        let listed = self.manifest.iter().map(|(_, listed)| &listed.entry);
        let recorded = self.cache.records.values().flat_map(|record| &record.assets).map(|(_, entry)| entry);
        for path in listed.chain(recorded).flat_map(|entry| entry.files()) {
            if !stamps.contains_key(path) {
                stamps.insert(path.clone(), 0);
            }
        }
        stamps
    }

    /// Learns which outputs on disk are ours, and which of those are whole.
    fn take_stock(&mut self, stamps: Stamps, at_risk: AtRisk) {
        let listed = || self.manifest.iter().flat_map(|(_, listed)| listed.entry.files());
        let inherit = || self.store.with_ledger(|ledger| ledger.inherit(listed()));
        let known = stamps.len();
        self.cache_dirty |= rayon::join(|| self.store.verify(stamps, at_risk), inherit).0;
        self.may_lack_outputs |= self.store.with_stamps(Stamps::len) < known;
        self.recheck_jobs = true;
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

    fn take_stock_again(&mut self) -> Result<(), Diagnostic> {
        let out = self.store.folder.clone();
        let stamps = self.store.with_stamps(Clone::clone);
        if !out.join(OUTPUT_MARKER).exists() {
            self.store = open_store(&out)?;
            self.cache_dirty = true;
        }
        let is_whole = |_: &u64| std::fs::read(out.join(MANIFEST)).is_ok_and(|bytes| bytes == self.manifest.to_bytes());
        self.manifest_stamp = Stamp::identity_at(&out.join(MANIFEST)).ok().filter(is_whole);
        self.take_stock(self.with_every_output(stamps), AtRisk::default());
        self.distrusts_outputs = false;
        Ok(())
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

    pub fn save_cache(&mut self) -> Result<(), Diagnostic> {
        // If an earlier write failed, this one takes its place.
        drop(self.finish_saving_cache());
        self.start_saving_cache(&|| false)?;
        self.finish_saving_cache()
    }

    /// Leaves the writing to another thread, and reports a failure of the write before. Returns false if it was
    /// called off.
    pub fn start_saving_cache(&mut self, is_called_off: &dyn Fn() -> bool) -> Result<bool, Diagnostic> {
        if self.cache_writer.is_busy() {
            return Ok(false);
        }
        let earlier = self.finish_saving_cache();
        if self.cache_dirty {
            let manifest = self.manifest_stamp.filter(|_| self.lists_exactly_the_records());
            if let Some(encoded) = self.store.with_stamps(|stamps| self.cache.encode((stamps, manifest), is_called_off))
            {
                self.cache_writer.start(&self.store.folder, self.recipes.identity(), encoded);
                self.cache_dirty = false;
            }
        }
        earlier.map(|()| !self.cache_dirty)
    }

    fn lists_exactly_the_records(&self) -> bool {
        let is_published = !self.recheck_jobs && self.unpublished.is_empty() && self.options.only.is_empty();
        is_published && !self.manifest.has_stale_entries()
    }

    fn finish_saving_cache(&mut self) -> Result<(), Diagnostic> {
        let written = self.cache_writer.finish();
        self.cache_dirty |= written.is_err();
        written.map_err(|error| cannot_write(&self.store.folder, error))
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
