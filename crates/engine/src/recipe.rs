//! What the engine asks of the bakers.

use super::{Catalogue, Context, Digest, Manifest, SharedFiles, store};
use crate::mirror::Mirror;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_source::{Change, Tree, cannot_read};

pub trait Recipes: Send + Sync {
    /// Names the code behind these recipes. A cache that other code wrote is never trusted.
    fn identity(&self) -> &str;

    /// The work that the tree calls for, sorted by name. No two jobs have a key in common.
    fn plan(&self, tree: &Tree, context: &mut Context) -> Vec<Job>;

    /// Every catalogue that a job may ask.
    fn catalogues(&self) -> &[Catalogue] {
        &[]
    }

    /// Whether a file with this key is of a kind that assets are made from.
    fn is_source(&self, key: &str) -> bool;

    /// Whether the new size of a file that stays in place could change the plan. A change to any
    /// file that planning read always does.
    fn plan_depends_on(&self, change: &Change) -> bool;

    /// A key of the job that gets no asset has failed.
    fn bake(&self, job: &Job, context: &mut Context) -> Result<(), Diagnostic>;

    /// Brings whatever lies outside the hashed store up to date, after each finished build.
    fn follow(&self, _published: &Published) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// The mirrors that [`Recipes::follow`] keeps.
    fn mirrors(&self) -> Vec<&Mirror> {
        Vec::new()
    }

    /// The present digest of what a job used of a shared file; see [`Context::use_parts`].
    fn digest(&self, name: &str, aspect: Aspect, parts: &[u32], context: &mut Context) -> Option<Digest>;

    /// The same for [`Context::use_parts_jointly`]. The names are sorted.
    fn joint_digest(&self, _names: &[&str], _parts: &[u32], _context: &mut Context) -> Option<Digest> {
        None
    }
}

/// A finished build. The manifest's files are all in `tree.roots.out`.
pub struct Published<'a> {
    pub tree: &'a Tree,
    pub manifest: &'a Manifest,
    pub(super) shared: &'a SharedFiles,
}

impl<'a> Published<'a> {
    /// Gives the catalogues and the parsed files that the build's jobs had.
    pub fn context(&self) -> Context<'a> {
        Context::new(self.tree, self.shared)
    }

    /// Reads one of the manifest's files. A damaged one is an error, so that the damage is not copied.
    pub fn output(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        store::read_output(&self.tree.roots.out, path).map_err(|error| cannot_read(path, &error))
    }
}

#[derive(Debug, Clone, Default)]
pub struct Job {
    pub kind: &'static str,
    /// The assets that it makes. The first also names the job.
    pub keys: Vec<Arc<str>>,
    pub sources: Vec<Arc<str>>,
    /// Files under other names that lost to `sources`. They do not affect the output.
    pub hidden: Vec<Arc<str>>,
    /// Of those settings that this job's output depends on.
    pub settings: Digest,
    /// Why it cannot be done at all, when planning can already tell. A mere warning is reported, and the job done.
    pub refusal: Option<Box<Diagnostic>>,
}

impl Job {
    pub fn name(&self) -> &Arc<str> {
        &self.keys[0]
    }

    pub fn digest(&self) -> Digest {
        Digest::quickly_of((self.kind, &self.keys, &self.sources, &self.refusal))
    }
}

/// One way of parsing a shared file. Its meaning is the bakers' own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Aspect(pub u8);
