//! Finds the stale jobs, and runs them in parallel.

use super::context::Lookup;
use super::inputs::Inputs;
use super::manifest::Entry;
use super::record::{Dependency, Reason, Record, Seen, View};
use super::{Context, Engine, Job, Observer};
use crate::diagnostic::{Code, Diagnostic, Location};
use rayon::prelude::*;
use std::cell::LazyCell;
use std::io::{self, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

/// How many jobs before its turn a source is asked for, so that workers do not wait for the disk.
const READ_AHEAD: usize = 16;

impl Engine {
    /// The jobs to run, by their index in the plan.
    pub(super) fn stale_jobs(&mut self) -> Vec<(usize, Reason)> {
        let survey = self.cache.inputs.survey(&self.cache.records, &self.tree);
        self.cache_dirty |= survey.learned_stamps;
        let mut suspects: Vec<usize> = match self.recheck_jobs {
            true => (0..self.plan.len()).collect(),
            false => {
                let position = |name| self.plan.binary_search_by(|job| job.name().cmp(name)).ok();
                survey.affected.iter().filter_map(position).collect()
            }
        };
        suspects.sort_unstable();
        let check = |&index: &usize| Some((index, self.staleness(&self.plan[index], &survey.now)?));
        let (stale, fresh): (Vec<_>, Vec<_>) =
            suspects.par_iter().filter_map(check).partition(|(_, verdict)| verdict.is_err());

        // These passed on their parts alone. Note the new contents, so they are not parsed again.
        for (index, _) in fresh {
            for dependency in self
                .cache
                .records
                .get_mut(self.plan[index].name())
                .into_iter()
                .flat_map(|record| &mut record.dependencies)
            {
                if let (Some(_), Some(now)) = (&dependency.view, survey.now[dependency.input as usize]) {
                    dependency.seen = now;
                }
            }
            self.cache_dirty = true;
        }
        stale.into_iter().filter_map(|(index, verdict)| Some((index, verdict.err()?))).collect()
    }

    /// `None` if nothing changed, `Some(Ok)` if only parts that the job did not use did.
    fn staleness(&self, job: &Job, now: &[Option<Seen>]) -> Option<Result<(), Reason>> {
        let Some(record) = self.cache.records.get(job.name()) else { return Some(Err(Reason::New)) };
        if self.recheck_jobs {
            let files = record.assets.iter().flat_map(|(_, entry)| entry.files());
            if record.settings != job.settings {
                return Some(Err(Reason::Settings));
            } else if record.job != job.digest() {
                return Some(Err(Reason::Sources));
            } else if let Some(path) = self.store.first_lost(files) {
                return Some(Err(Reason::OutputLost(path.clone())));
            }
        }
        let mut verdict = None;
        let joint_unchanged = LazyCell::new(|| self.joint_parts_unchanged(record));
        for dependency in &record.dependencies {
            let name = || self.cache.inputs.name(dependency.input).clone();
            match (dependency.seen, now[dependency.input as usize]) {
                (_, None) | (Seen::Present, Some(Seen::Contents(_) | Seen::Unreadable)) => {}
                (seen, Some(now)) if seen == now => {}
                (Seen::Missing, _) => return Some(Err(Reason::Appeared(name()))),
                (_, Some(Seen::Missing)) => return Some(Err(Reason::Removed(name()))),
                _ if self.parts_unchanged(dependency, || *joint_unchanged) => verdict = Some(Ok(())),
                _ => return Some(Err(Reason::Changed(name()))),
            }
        }
        if record.retry { Some(Err(Reason::Retry)) } else { verdict }
    }

    fn parts_unchanged(&self, dependency: &Dependency, joint_unchanged: impl FnOnce() -> bool) -> bool {
        match &dependency.view {
            None => false,
            Some(View::Joint) => joint_unchanged(),
            Some(View::Own(aspect, parts)) => {
                let name = self.cache.inputs.name(dependency.input);
                let mut context = Context::new(&self.tree, &self.shared);
                self.recipes.digest(name, *aspect, &parts.ids, &mut context) == Some(parts.digest)
            }
        }
    }

    fn joint_parts_unchanged(&self, record: &Record) -> bool {
        let joined = record.dependencies.iter().filter(|dependency| matches!(dependency.view, Some(View::Joint)));
        let mut names: Vec<&str> = joined.map(|dependency| &**self.cache.inputs.name(dependency.input)).collect();
        names.sort_unstable();
        record.joint.as_ref().is_some_and(|parts| {
            let mut context = Context::new(&self.tree, &self.shared);
            self.recipes.joint_digest(&names, &parts.ids, &mut context) == Some(parts.digest)
        })
    }

    /// Returns whether every job was run. Those that finished are kept either way.
    pub(super) fn run_jobs(&mut self, stale: Vec<(usize, Reason)>, observer: &dyn Observer) -> io::Result<bool> {
        let size = |job: &Job| {
            job.sources.iter().filter_map(|name| self.tree.winner(name)).map(|file| file.stamp.size).sum::<u64>()
        };
        let mut queue: Vec<_> =
            stale.into_iter().map(|(index, reason)| (size(&self.plan[index]), index, reason)).collect();
        // Largest first, so that no core is left alone with a big job at the end.
        queue.sort_by_key(|(size, ..)| std::cmp::Reverse(*size));
        observer.start(queue.len());

        let next = AtomicUsize::new(0);
        let disk_full = OnceLock::new();
        // Each worker notes its own look-ups, which would otherwise be left to one core at the end.
        let inputs = Mutex::new(std::mem::take(&mut self.cache.inputs));
        let work = |_| {
            let mut finished = Vec::new();
            while disk_full.get().is_none() && !observer.should_stop() {
                let turn = next.fetch_add(1, Ordering::Relaxed);
                let Some((_, index, reason)) = queue.get(turn) else { break };
                let upcoming =
                    queue.get(turn + READ_AHEAD).into_iter().flat_map(|(_, index, _)| &self.plan[*index].sources);
                upcoming.filter_map(|name| self.tree.find(name)).for_each(|source| source.read_soon());
                match self.run_job(*index, reason.clone(), &inputs) {
                    Ok(record) => finished.push((*index, record)),
                    Err(error) => drop(disk_full.set(error)),
                }
                observer.advance();
            }
            finished
        };
        let workers = rayon::current_num_threads().min(queue.len());
        let finished: Vec<_> = (0..workers).into_par_iter().with_max_len(1).flat_map_iter(work).collect();
        self.cache.inputs = inputs.into_inner().expect("nothing panics under this lock");

        let complete = finished.len() == queue.len();
        for (job, record) in finished {
            self.cache.records.insert(self.plan[job].name().clone(), record);
            self.unpublished.insert(self.plan[job].name().clone());
            self.cache_dirty = true;
        }
        disk_full.into_inner().map_or(Ok(complete), Err)
    }

    /// Fails only when the disk is full, which is no fault of one asset.
    fn run_job(&self, index: usize, reason: Reason, inputs: &Mutex<Inputs>) -> io::Result<Record> {
        let job = &self.plan[index];
        let at_source = |code, message: String| {
            Diagnostic::new(code, message).at(Location::file(job.sources.first().unwrap_or(job.name())))
        };
        let mut context = Context::new(&self.tree, &self.shared);
        let baked = match &job.refusal {
            Some(refusal) => Err((**refusal).clone()),
            None => catch_unwind(AssertUnwindSafe(|| self.recipes.bake(job, &mut context))).unwrap_or_else(|_| {
                Err(at_source(Code::Internal, "vaultbake has a bug that this file shows; please report it".into()))
            }),
        };
        let Context { lookups, joint, files, mut assets, mut diagnostics, nameless_references, .. } = context;
        let mut retry = lookups.values().any(|lookup| lookup.seen == Seen::Unreadable);
        let stored = baked.map(|()| files.iter().try_for_each(|(path, bytes)| self.store.put(path, bytes)));
        let failure = match stored {
            Ok(Ok(())) => None,
            Ok(Err(error)) if matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => {
                return Err(error);
            }
            Ok(Err(error)) => {
                retry = true;
                Some(at_source(Code::Unwritable, format!("cannot write this file's output: {error}")))
            }
            Err(diagnostic) => Some(diagnostic),
        };
        if let Some(diagnostic) = failure {
            assets.clear();
            diagnostics.push(diagnostic);
        }
        let mut inputs = inputs.lock().expect("nothing panics under this lock");
        let dependencies = lookups.into_iter().map(|(name, Lookup { seen, view })| Dependency {
            input: inputs.observe(name, seen, &self.tree),
            seen,
            view,
        });
        Ok(Record {
            settings: job.settings,
            job: job.digest(),
            dependencies: dependencies.collect(),
            joint,
            assets: assets.into_iter().map(|(key, entry): (_, Entry)| (key, Arc::new(entry))).collect(),
            diagnostics,
            nameless_references,
            retry,
            reason,
        })
    }
}
