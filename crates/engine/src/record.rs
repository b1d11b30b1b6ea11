//! What is remembered of a finished job.

use super::manifest::ManifestEntry;
use super::{Aspect, Digest};
use bytes::Bytes;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;

/// The records go by job name. They mostly lie in the order of the plan, so that a pass over it reads memory in order.
pub type Records = IndexMap<Arc<str>, Record, FxBuildHasher>;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub settings: Digest,
    /// Of the whole job as it was planned.
    pub job: Digest,
    pub dependencies: Vec<Dependency>,
    pub joint: Option<Parts>,
    /// This is what it asked of each catalogue.
    pub catalogues: Vec<(Aspect, Parts)>,
    pub assets: Vec<(Arc<str>, Arc<ManifestEntry>)>,
    pub diagnostics: Vec<Diagnostic>,
    /// What the job's assets define and use, in the bakers' own form.
    #[serde(skip)]
    pub facts: Bytes,
    pub nameless_references: u32,
    /// Its outcome has a cause that is not in its inputs, so the next run tries again.
    pub retry: bool,
    pub reason: Reason,
}

#[derive(Serialize, Deserialize)]
pub struct Dependency {
    /// An index into `Inputs`.
    pub input: u32,
    pub seen: Seen,
    pub view: Option<View>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seen {
    Missing,
    /// Only its presence was asked for.
    Present,
    Contents(Digest),
    Unreadable,
}

impl Seen {
    /// Whether a job that saw this would see the same, given what is there `now`.
    pub fn still_holds(self, now: Seen) -> bool {
        self == now || self == Seen::Present && now != Seen::Missing
    }
}

/// How a job used less than the whole of a shared file.
#[derive(Serialize, Deserialize)]
pub enum View {
    Own(Aspect, Box<Parts>),
    /// Together with other files; the parts are the record's `joint`.
    Joint,
}

/// Which parts were used, in the bakers' own terms, and what they were.
#[derive(Serialize, Deserialize)]
pub struct Parts {
    /// Each script has hundreds, and few are ever looked at, so they are loaded as plain bytes.
    #[serde(with = "serde_bytes")]
    ids: Box<[u8]>,
    pub digest: Digest,
}

impl Parts {
    pub fn new(ids: &[u32], digest: Digest) -> Self {
        Parts { ids: Vec::from_iter(ids.iter().map(|id| id.to_le_bytes())).into_flattened().into(), digest }
    }

    pub fn ids(&self) -> Vec<u32> {
        self.ids.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
    }
}

/// Why a job was last run. The staleness check returns it, so `explain` cannot disagree.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Reason {
    New,
    Settings,
    Sources,
    Retry,
    Changed(Arc<str>),
    Appeared(Arc<str>),
    Removed(Arc<str>),
    OutputLost(String),
}

impl Reason {
    pub fn describe(&self, display_name: impl Fn(&str) -> String) -> String {
        match self {
            Reason::New => "it was new, or not in the cache".into(),
            Reason::Settings => "its settings changed".into(),
            Reason::Sources => "the set of files that it is made from changed".into(),
            Reason::Retry => "the attempt before could not read or write a file, or one changed under it".into(),
            Reason::Changed(name) => format!("{} changed", display_name(name)),
            Reason::Appeared(name) => format!("{} appeared", display_name(name)),
            Reason::Removed(name) => format!("{} was removed", display_name(name)),
            Reason::OutputLost(path) => format!("its output {path} was missing or damaged"),
        }
    }
}
