//! A mod as `build` would see it, read in memory: nothing is written, and the output folder is not locked.

use crate::bake::{Bakers, Kind};
use crate::config::Config;
use crate::dialects;
use serde::de::DeserializeOwned;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_engine::{Context, Job, Recipes, SharedFiles};
use vaultbake_source::Tree;

pub struct Survey {
    pub config: Config,
    pub tree: Tree,
    shared: SharedFiles,
    bakers: Box<Bakers>,
    /// The jobs are sorted by name.
    jobs: Vec<Job>,
}

impl Survey {
    pub fn new(config: &Config) -> Survey {
        let (tree, shared, bakers) = (Tree::scan(config.roots.clone()), SharedFiles::default(), Bakers::new(config));
        let mut jobs = bakers.plan(&tree, &mut Context::new(&tree, &shared));
        jobs.sort_by(|a, b| a.name().cmp(b.name()));
        Survey { config: config.clone(), tree, shared, bakers, jobs }
    }

    pub fn context(&self) -> Context<'_> {
        Context::new(&self.tree, &self.shared)
    }

    pub fn job(&self, key: &str) -> Option<&Job> {
        self.jobs.binary_search_by(|job| (**job.name()).cmp(key)).ok().map(|index| &self.jobs[index])
    }

    pub fn jobs(&self, kind: Kind) -> Vec<&Job> {
        self.jobs.iter().filter(|job| job.kind == kind.name()).collect()
    }

    /// Returns the jobs of the scripts that are not in SSL.
    pub fn dialect_jobs(&self) -> Vec<&Job> {
        dialects::choose_sources(&self.tree).iter().filter_map(|script| self.job(&script.key)).collect()
    }

    /// Gives the job's first error, if it has any.
    pub fn try_job(&self, job: &Job) -> Result<Context<'_>, Diagnostic> {
        if let Some(refusal) = &job.refusal {
            return Err((**refusal).clone());
        }
        let mut context = self.context();
        self.bakers.bake(job, &mut context)?;
        match context.diagnostics().iter().find(|diagnostic| diagnostic.is_error()) {
            Some(error) => Err(error.clone()),
            None => Ok(context),
        }
    }

    /// Bakes an asset that is one file, and returns that file's bytes.
    pub fn bake(&self, job: &Job) -> Result<Vec<u8>, Diagnostic> {
        first_file(job, self.try_job(job)?)
    }

    /// Bakes an asset, and reads from its JSON the fields that `T` has.
    pub fn read<T: DeserializeOwned>(&self, job: &Job) -> Result<T, Diagnostic> {
        Ok(self.read_with_pitfalls(job)?.0)
    }

    /// Does what [`Self::read`] does, and also returns the asset's [`Self::pitfalls`].
    pub fn read_with_pitfalls<T: DeserializeOwned>(&self, job: &Job) -> Result<(T, Vec<Diagnostic>), Diagnostic> {
        let context = self.try_job(job)?;
        let pitfalls = pitfalls_in(&context);
        Ok((serde_json::from_slice(&first_file(job, context)?).map_err(|error| unreadable(job, error))?, pitfalls))
    }

    /// Returns those of `build`'s warnings about an asset that mean it will go wrong in play.
    pub fn pitfalls(&self, job: &Job) -> Vec<Diagnostic> {
        self.try_job(job).map(|context| pitfalls_in(&context)).unwrap_or_default()
    }
}

fn pitfalls_in(context: &Context) -> Vec<Diagnostic> {
    const CODES: [Code; 5] = [Code::OddList, Code::MapName, Code::MapSid, Code::MapStart, Code::WrongGame];
    context.diagnostics().iter().filter(|diagnostic| CODES.contains(&diagnostic.code)).cloned().collect()
}

fn first_file(job: &Job, context: Context) -> Result<Vec<u8>, Diagnostic> {
    let (_, bytes) = context.into_files().into_iter().next().ok_or_else(|| unreadable(job, "it gave nothing"))?;
    Ok(bytes.into_owned())
}

fn unreadable(job: &Job, why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(Code::Internal, format!("cannot read this asset: {why}")).at(Location::file(&job.sources[0]))
}
