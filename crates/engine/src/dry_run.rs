//! What the jobs found out, from a live engine or from a run that writes nothing.

use super::cache::Cache;
use super::shared::SharedFiles;
use super::store::Store;
use super::{Engine, Job, Mode, Observer, Options, Recipes};
use bytes::Bytes;
use vaultbake_diagnostics::{Diagnostic, Policy};
use vaultbake_source::{Roots, Tree};

pub struct JobResults<'a> {
    pub tree: &'a Tree,
    /// The jobs are sorted by name.
    pub jobs: Vec<JobResult<'a>>,
}

/// A job that was not run has no diagnostics and no facts.
pub struct JobResult<'a> {
    pub job: &'a Job,
    pub diagnostics: &'a [Diagnostic],
    pub facts: &'a [u8],
}

impl Engine {
    /// Call it only after a build that finished.
    pub fn results(&self) -> JobResults<'_> {
        let result = |job| match self.cache.records.get(Job::name(job)) {
            Some(record) => JobResult { job, diagnostics: &record.diagnostics, facts: &record.facts },
            None => JobResult { job, diagnostics: &[], facts: &[] },
        };
        JobResults { tree: &self.tree, jobs: self.plan.iter().map(result).collect() }
    }
}

/// A build that takes from the cache what still holds, and does the rest in memory. It neither writes nor locks the
/// output folder, so it can run beside a real one.
pub struct DryRun {
    /// Tell it of changes, but leave the building to [`DryRun::update`].
    pub engine: Engine,
    /// These are planned, and never run.
    unwanted: Vec<Job>,
}

/// The results at one moment, which stay as they are while the run goes on.
pub struct KeptResults {
    tree: Tree,
    jobs: Vec<(Job, Vec<Diagnostic>, Bytes)>,
}

impl KeptResults {
    pub fn results(&self) -> JobResults<'_> {
        let jobs = self.jobs.iter().map(|(job, diagnostics, facts)| JobResult { job, diagnostics, facts });
        JobResults { tree: &self.tree, jobs: jobs.collect() }
    }
}

struct Unobserved;

impl Observer for Unobserved {}

impl DryRun {
    pub fn new(roots: Roots, recipes: Box<dyn Recipes>, is_wanted: impl Fn(&Job) -> bool) -> DryRun {
        let mut run = DryRun::open(roots, recipes);
        run.update(is_wanted, &Unobserved);
        run
    }

    /// Scans the layers, and runs no job yet.
    pub fn open(roots: Roots, recipes: Box<dyn Recipes>) -> DryRun {
        let store = Store::discarding(&roots.out);
        let (tree, (cache, ())) = rayon::join(|| Tree::scan(roots), || Cache::load(&store.folder, recipes.identity()));
        let options = Options { mode: Mode::Build, only: Vec::new(), policy: Policy::default() };
        DryRun { engine: Engine::new(tree, recipes, options, store, cache), unwanted: Vec::new() }
    }

    /// Returns false if the observer called it off. Finished work is kept.
    pub fn update(&mut self, is_wanted: impl Fn(&Job) -> bool, observer: &dyn Observer) -> bool {
        let engine = &mut self.engine;
        if std::mem::take(&mut engine.replan) {
            engine.make_plan();
            (engine.plan, self.unwanted) = std::mem::take(&mut engine.plan).into_iter().partition(is_wanted);
            // Their records may be stale, and nothing here would find that out.
            self.unwanted.iter().for_each(|job| drop(engine.cache.records.swap_remove(job.name())));
        }
        let stale = engine.stale_jobs();
        let is_complete = engine.run_jobs(stale, observer).expect("only writing can fail a run");
        engine.close_run(is_complete);
        is_complete
    }

    /// Has the next update ask again which jobs are wanted.
    pub fn reconsider(&mut self) {
        self.engine.replan = true;
    }

    /// Frees the shared files that were parsed, and the names that no job looks up any more.
    pub fn free_memory(&mut self) {
        let Engine { shared, cache, .. } = &mut self.engine;
        let outside_stamps = std::mem::take(&mut shared.outside_stamps);
        *shared = SharedFiles::default();
        shared.outside_stamps = outside_stamps;
        cache.inputs.compact(&mut cache.records, &|| false);
    }

    pub fn results(&self) -> JobResults<'_> {
        let mut results = self.engine.results();
        results.jobs.extend(self.unwanted.iter().map(|job| JobResult { job, diagnostics: &[], facts: &[] }));
        results.jobs.sort_by(|a, b| a.job.name().cmp(b.job.name()));
        results
    }

    pub fn keep_results(&self) -> KeptResults {
        let keep = |JobResult { job, diagnostics, .. }| {
            let record = self.engine.cache.records.get(Job::name(job));
            (job.clone(), diagnostics.to_vec(), record.map(|record| record.facts.clone()).unwrap_or_default())
        };
        KeptResults { tree: self.engine.tree.clone(), jobs: self.results().jobs.into_iter().map(keep).collect() }
    }
}
