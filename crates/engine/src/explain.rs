//! What the cache knows of one asset.

use super::cache::Cache;
use super::record::{Reason, Seen};
use super::{Job, ManifestEntry, Recipes};
use std::path::Path;
use std::sync::Arc;

pub struct History {
    /// `None` if the last attempt failed.
    pub entry: Option<Arc<ManifestEntry>>,
    /// Each input's name, with what was asked of it.
    pub dependencies: Vec<(Arc<str>, &'static str)>,
    pub reason: Reason,
}

/// Reads the cache without locking it, so this works beside a running `watch`.
pub fn history(out: &Path, recipes: &dyn Recipes, job: &Job, key: &str) -> Option<History> {
    let (mut cache, ()) = Cache::load(out, recipes.identity());
    let record = cache.records.swap_remove(job.name())?;
    let mut dependencies: Vec<_> = (record.dependencies.iter())
        .map(|dependency| {
            let asked = match dependency.seen {
                Seen::Contents(_) if dependency.view.is_some() => "parts",
                Seen::Contents(_) => "contents",
                Seen::Present => "presence",
                Seen::Missing => "absent",
                Seen::Unreadable => "unreadable",
            };
            (cache.inputs.name(dependency.input).clone(), asked)
        })
        .collect();
    dependencies.sort();
    let entry = record.assets.into_iter().find(|(baked, _)| **baked == *key).map(|(_, entry)| entry);
    Some(History { entry, dependencies, reason: record.reason })
}
