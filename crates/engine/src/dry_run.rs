//! What the jobs found out, from a live engine or from a run that writes nothing.

use super::cache::Cache;
use super::store::Store;
use super::{Context, Engine, Job, Mode, Observer, Options, Recipes};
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
pub struct DryRun(Engine);

struct Unobserved;

impl Observer for Unobserved {}

impl DryRun {
    pub fn new(roots: Roots, recipes: Box<dyn Recipes>, is_wanted: impl Fn(&Job) -> bool) -> DryRun {
        let store = Store::discarding(&roots.out);
        let (tree, cache) = rayon::join(|| Tree::scan(roots), || Cache::load(&store.folder, recipes.identity()));
        let options = Options { mode: Mode::Build, only: Vec::new(), policy: Policy::default() };
        let mut engine = Engine::new(tree, recipes, options, store, cache);
        let plan = engine.recipes.plan(&engine.tree, &mut Context::new(&engine.tree, &engine.shared));
        let (wanted, others): (Vec<Job>, Vec<Job>) = plan.into_iter().partition(is_wanted);
        // Their records may be stale, and nothing here would find that out.
        others.iter().for_each(|job| drop(engine.cache.records.remove(job.name())));
        engine.plan = wanted;
        let stale = engine.stale_jobs();
        engine.run_jobs(stale, &Unobserved).expect("only writing can fail a run");
        engine.plan.extend(others);
        engine.plan.sort_by(|a, b| a.name().cmp(b.name()));
        DryRun(engine)
    }

    pub fn results(&self) -> JobResults<'_> {
        self.0.results()
    }
}
