//! Holds each job's record against what is there now.

use super::record::{Dependency, Reason, Record, Seen, View};
use super::store::Stamps;
use super::{Context, Engine};
use rayon::prelude::*;

/// The files that were compared part by part and passed: each one's place among the record's
/// dependencies, and the contents that were compared.
type Compared = Vec<(usize, Seen)>;

/// Says what is now at an input, or nothing if that needs no look.
type Now<'a> = dyn Fn(u32) -> Option<Seen> + Sync + 'a;

impl Engine {
    /// The jobs to run, by their index in the plan.
    pub(super) fn stale_jobs(&mut self) -> Vec<(usize, Reason)> {
        let findings = self.cache.inputs.survey(&self.cache.records, &self.tree, &self.shared);
        self.cache_dirty |= findings.learned_stamps;
        let mut suspects: Vec<usize> = match self.recheck_jobs {
            true => (0..self.plan.len()).collect(),
            false => findings.affected.iter().filter_map(|name| self.job_named(name)).collect(),
        };
        suspects.sort_unstable();
        self.judge(&suspects, &|input| findings.now[input as usize])
    }

    /// The same for a few jobs, at a cost that does not grow with the tree.
    pub(super) fn stale_among(&mut self, suspects: &[usize]) -> Vec<(usize, Reason)> {
        let records = suspects.iter().filter_map(|&index| self.cache.records.get(self.plan[index].name()));
        let now = self.cache.inputs.look_for(records, &self.tree, &self.shared);
        self.judge(suspects, &|input| now.get(&input).copied())
    }

    fn judge(&mut self, suspects: &[usize], now: &Now) -> Vec<(usize, Reason)> {
        let verdicts: Vec<_> = self.store.with_stamps(|whole| {
            let verdicts = suspects.par_iter().map(|&index| (index, self.check(index, now, whole)));
            verdicts.filter(|(_, verdict)| !verdict.as_ref().is_ok_and(Vec::is_empty)).collect()
        });

        let mut stale = Vec::new();
        for (index, verdict) in verdicts {
            match (verdict, self.cache.records.get_mut(self.plan[index].name())) {
                (Err(reason), _) => stale.push((index, reason)),
                // Noting the new contents spares parsing them again. They are those that the comparison
                // read, because the file may have changed since the survey hashed it.
                (Ok(compared), Some(record)) => {
                    compared.into_iter().for_each(|(place, seen)| record.dependencies[place].seen = seen);
                    self.cache_dirty = true;
                }
                (Ok(_), None) => unreachable!("a job without a record is new"),
            }
        }
        stale
    }

    fn check(&self, index: usize, now: &Now, whole: &Stamps) -> Result<Compared, Reason> {
        let (job, record) = (&self.plan[index], self.record_of(index).ok_or(Reason::New)?);
        if self.recheck_jobs {
            let mut files = record.assets.iter().flat_map(|(_, entry)| entry.files());
            if record.settings != job.settings {
                return Err(Reason::Settings);
            } else if record.job != job.digest() || !self.catalogues_agree_with(record) {
                return Err(Reason::Sources);
            } else if self.may_lack_outputs
                && let Some(path) = files.find(|path| !whole.contains_key(*path))
            {
                return Err(Reason::OutputLost(path.clone()));
            }
        }
        let mut context = Context::new(&self.tree, &self.shared);
        let mut joint_unchanged = None;
        for dependency in &record.dependencies {
            let Some(now) = now(dependency.input).filter(|now| !dependency.seen.still_holds(*now)) else {
                continue;
            };
            let name = self.cache.inputs.name(dependency.input);
            let is_unchanged = match &dependency.view {
                _ if dependency.seen == Seen::Missing => return Err(Reason::Appeared(name.clone())),
                _ if now == Seen::Missing => return Err(Reason::Removed(name.clone())),
                None => false,
                Some(View::Joint) => *joint_unchanged.get_or_insert_with(|| self.joint_unchanged(record, &mut context)),
                Some(View::Own(aspect, parts)) => {
                    self.recipes.digest(name, *aspect, &parts.ids(), &mut context) == Some(parts.digest)
                }
            };
            if !is_unchanged {
                return Err(Reason::Changed(name.clone()));
            }
        }
        if record.retry {
            return Err(Reason::Retry);
        } else if context.lookups.is_empty() {
            return Ok(Compared::new());
        }
        let compared = |(place, dependency): (usize, &Dependency)| {
            let lookup = context.lookups.get(self.cache.inputs.name(dependency.input))?;
            dependency.view.as_ref().map(|_| (place, lookup.sighting.seen))
        };
        Ok(record.dependencies.iter().enumerate().filter_map(compared).collect())
    }

    fn catalogues_agree_with(&self, record: &Record) -> bool {
        record.catalogues.iter().all(|(aspect, parts)| {
            let catalogue = self.recipes.catalogues().iter().find(|catalogue| catalogue.aspect == *aspect);
            let mut context = Context::new(&self.tree, &self.shared);
            catalogue
                .is_some_and(|catalogue| context.questions_to(*catalogue).answers.digest(&parts.ids()) == parts.digest)
        })
    }

    fn joint_unchanged(&self, record: &Record, context: &mut Context) -> bool {
        let joined = record.dependencies.iter().filter(|dependency| matches!(dependency.view, Some(View::Joint)));
        let mut names: Vec<&str> = joined.map(|dependency| &**self.cache.inputs.name(dependency.input)).collect();
        names.sort_unstable();
        let Some(parts) = &record.joint else { return false };
        self.recipes.joint_digest(&names, &parts.ids(), context) == Some(parts.digest)
    }
}
