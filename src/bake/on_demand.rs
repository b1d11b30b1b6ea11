//! Bakes single assets in memory, as they are asked for. Nothing is written, and the output folder is not locked.

use super::Bakers;
use crate::config::Config;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, Job, Recipes, SharedFiles};
use vaultbake_source::Tree;

pub struct OnDemand {
    pub tree: Tree,
    shared: SharedFiles,
    bakers: Box<Bakers>,
    /// The jobs are sorted by name.
    jobs: Vec<Job>,
}

impl OnDemand {
    pub fn new(config: &Config) -> OnDemand {
        let (tree, shared, bakers) = (Tree::scan(config.roots.clone()), SharedFiles::default(), Bakers::new(config));
        let jobs = bakers.plan(&tree, &mut Context::new(&tree, &shared));
        OnDemand { tree, shared, bakers, jobs }
    }

    pub fn context(&self) -> Context<'_> {
        Context::new(&self.tree, &self.shared)
    }

    /// Returns the first file of the asset with this key, if there is such an asset, or else its first error.
    pub fn bake(&self, key: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
        let Ok(position) = self.jobs.binary_search_by(|job| (**job.name()).cmp(key)) else { return Ok(None) };
        let job = &self.jobs[position];
        if let Some(refusal) = job.refusal.as_deref().filter(|refusal| refusal.is_error()) {
            return Err(refusal.clone());
        }
        let mut context = self.context();
        self.bakers.bake(job, &mut context)?;
        match context.diagnostics().iter().find(|diagnostic| diagnostic.is_error()) {
            Some(error) => Err(error.clone()),
            None => Ok(context.into_files().into_iter().next().map(|(_, bytes)| bytes.into_owned())),
        }
    }
}
