//! Runs first the jobs that someone is waiting for, and tells of their entries before the manifest has them.

#[cfg(test)]
mod tests;

use super::record::Reason;
use super::{Engine, Listed, Observer, Report};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

/// More changed files than this are not a save, and more jobs take long enough to be worth a notice before them.
pub(super) const A_FEW: usize = 64;
/// A manifest with fewer entries is written so quickly that a notice before it gains nothing.
const LARGE_MANIFEST: usize = 1000;

#[derive(Default)]
pub(super) struct Urgency {
    /// Before the first manifest, nobody is waiting for one asset in particular.
    has_published: bool,
    /// These files have changed since a build last began.
    saved: Vec<Arc<str>>,
    /// This gives a job that is made from each file, by its index in the plan.
    pub job_by_source: FxHashMap<Arc<str>, usize>,
    /// These entries have been told of, and no manifest has been written since.
    noticed: FxHashMap<Arc<str>, Listed>,
}

impl Urgency {
    pub fn note_save(&mut self, name: &Arc<str>) {
        if self.saved.len() < A_FEW {
            self.saved.push(name.clone());
        }
    }
}

fn indices(jobs: &[(usize, Reason)]) -> Vec<usize> {
    jobs.iter().map(|(index, _)| *index).collect()
}

impl Engine {
    /// Returns whether every stale job was run. Until the urgent ones are done, no work grows with the tree.
    pub(super) fn run_by_urgency(&mut self, observer: &dyn Observer) -> io::Result<bool> {
        let is_large = self.manifest.len() >= LARGE_MANIFEST;
        let urgent = self.urgent_jobs(observer);
        let first = indices(&urgent);
        if !first.is_empty() && !self.run_jobs(urgent, observer)? {
            return Ok(false);
        } else if is_large {
            self.give_notice(&first, observer);
        }
        let stale = self.stale_jobs();
        let rest = indices(&stale);
        if rest.len() > A_FEW {
            self.give_notice(&first, observer);
        }
        let is_complete = self.run_jobs(stale, observer)?;
        if is_complete && is_large && rest.len() <= A_FEW {
            self.give_notice(&rest, observer);
        }
        Ok(is_complete)
    }

    fn urgent_jobs(&mut self, observer: &dyn Observer) -> Vec<(usize, Reason)> {
        let saved = std::mem::take(&mut self.urgency.saved);
        if !self.urgency.has_published {
            return Vec::new();
        }
        let made_from = saved.iter().filter_map(|name| self.urgency.job_by_source.get(name).copied());
        let awaited = observer.awaited_keys();
        let mut jobs =
            Vec::from_iter(made_from.chain(saved.iter().chain(&awaited).filter_map(|key| self.job_named(key))));
        jobs.sort_unstable();
        jobs.dedup();
        // A job that is tried again in every build would otherwise run twice.
        jobs.retain(|&index| self.record_of(index).is_none_or(|record| !record.retry));
        self.stale_among(&jobs)
    }

    fn give_notice(&mut self, jobs: &[usize], observer: &dyn Observer) {
        let settled = jobs.iter().filter(|&&index| self.record_of(index).is_some_and(|record| !record.retry));
        let updates = settled.flat_map(|&job| self.updates_of(job)).filter_map(|(key, listed)| Some((key, listed?)));
        let news = BTreeMap::from_iter(updates.filter(|(key, listed)| self.urgency.noticed.get(key) != Some(listed)));
        if self.urgency.has_published && !news.is_empty() {
            observer.updated(&news, &self.tree);
            self.urgency.noticed.extend(news);
        }
    }

    /// Every key of a notice is in the next report, even if a later save has undone the change.
    pub(super) fn confirm_notices(&mut self, report: &mut Report) {
        self.urgency.has_published = true;
        for (key, _) in self.urgency.noticed.drain() {
            match self.manifest.get(&key) {
                Some(listed) => drop(report.changed.insert(key, listed.clone())),
                None if report.removed.contains(&key) => {}
                None => report.removed.push(key),
            }
        }
    }
}
