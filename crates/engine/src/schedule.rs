//! Runs the stale jobs in parallel.

use super::catalogue::Questions;
use super::context::Lookup;
use super::inputs::Inputs;
use super::manifest::ManifestEntry;
use super::record::{Dependency, Reason, Record, Seen};
use super::{Context, Engine, Job, Observer};
use rayon::prelude::*;
use std::io::{self, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use vaultbake_diagnostics::{Code, Diagnostic, Location};

/// How many jobs before its turn a source is asked for, so that workers do not wait for the disk.
const READ_AHEAD: usize = 16;

impl Engine {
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
        let mut finished: Vec<_> = (0..workers).into_par_iter().with_max_len(1).flat_map_iter(work).collect();
        self.cache.inputs = inputs.into_inner().expect("nothing panics under this lock");

        let complete = finished.len() == queue.len();
        finished.sort_by_cached_key(|(job, _)| *job);
        for (job, record) in finished {
            let (name, retry) = (self.plan[job].name(), record.retry);
            let old = self.cache.records.insert(name.clone(), record);
            self.unpublished.insert(name.clone());
            // The next run tries such a job anyway, so a lasting fault need not keep the disk busy.
            self.cache_dirty |= !(retry && old.is_some_and(|old| old.retry));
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
        context.wants_outputs = self.store.keeps_outputs();
        context.wants_parts = context.wants_outputs || !matches!(reason, Reason::New);
        context.diagnostics.extend(job.refusal.as_deref().filter(|refusal| !refusal.is_error()).cloned());
        let baked = match job.refusal.as_deref().filter(|refusal| refusal.is_error()) {
            Some(refusal) => Err(refusal.clone()),
            None => catch_unwind(AssertUnwindSafe(|| self.recipes.bake(job, &mut context))).unwrap_or_else(|_| {
                Err(at_source(Code::Internal, "vaultbake has a bug that this file shows; please report it".into()))
            }),
        };
        let Context {
            lookups,
            joint,
            questions,
            files,
            mut assets,
            mut diagnostics,
            facts,
            nameless_references,
            is_torn,
            ..
        } = context;
        let mut retry = is_torn || lookups.values().any(|lookup| lookup.sighting.seen == Seen::Unreadable);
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
        let dependencies = lookups.into_iter().map(|(name, Lookup { sighting, view, .. })| Dependency {
            input: inputs.observe(name, sighting),
            seen: sighting.seen,
            view,
        });
        Ok(Record {
            settings: job.settings,
            job: job.digest(),
            dependencies: dependencies.collect(),
            joint,
            catalogues: questions.into_iter().map(Questions::into_parts).collect(),
            assets: assets.into_iter().map(|(key, entry): (_, ManifestEntry)| (key, Arc::new(entry))).collect(),
            diagnostics,
            facts: facts.into_boxed_slice().into(),
            nameless_references,
            retry,
            reason,
        })
    }
}
