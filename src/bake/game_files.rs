//! A build of only those files that the game loads and that no layer has as they are. It makes nothing for the web.

use super::small::translation;
use super::{Bakers, Kind, forgiving, script};
use crate::config::{Config, Selection};
use crate::read::{self, authored};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::Format;
use vaultbake_engine::{Aspect, Catalogue, Context, Digest, Job, ManifestEntry, Recipes};
use vaultbake_keys::{extension, stem};
use vaultbake_source::{Change, Tree};

pub struct GameFiles {
    bakers: Box<Bakers>,
    /// A file is built if one of these takes it, and if its source is in one of the layers that are the config's own.
    selections: Vec<Selection>,
}

impl GameFiles {
    pub fn new(config: &Config, selections: Vec<Selection>) -> Box<Self> {
        Box::new(GameFiles { bakers: Bakers::new(config), selections })
    }

    fn is_wanted(&self, job: &Job, tree: &Tree) -> bool {
        let Some(source) = job.sources.first() else { return false };
        let is_taken = || self.selections.iter().any(|selection| selection.takes(job.name()));
        let is_made = match Kind::of(job) {
            Kind::Script => script::needs_bytecode(job.name(), source) && is_taken(),
            Kind::Map | Kind::Proto | Kind::Sprite | Kind::Sound => authored::target_of(source).is_some() && is_taken(),
            kind => kind == Kind::Translation,
        };
        is_made && tree.winner(source).is_some_and(|file| file.layer >= tree.roots.first_own)
    }

    fn make(&self, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
        let (config, key) = (&self.bakers.config, job.name());
        let bytes = match Kind::of(job) {
            Kind::Script => script::bytecode(config, &job.sources[0], context)?,
            Kind::Map => Some(authored::read_record(Format::Map, key, context)?.bytes),
            Kind::Proto => Some(authored::read_record(Format::Pro, key, context)?.bytes),
            Kind::Sprite => Some(read::art::read(config, key, context)?.bytes),
            Kind::Sound => Some(read::sound::read(key, context)?.bytes),
            // Its files are quicker to make than to keep, so only its problems are wanted.
            _ => return translation::read(config, key, context).map(drop),
        };
        if let Some(file) = bytes.map(|bytes| context.emit(stem(key), extension(key), bytes)) {
            context.publish(key, ManifestEntry { assets: vec![file.clone()], ..ManifestEntry::new(job.kind, file) });
        }
        Ok(())
    }
}

impl Recipes for GameFiles {
    fn identity(&self) -> &str {
        self.bakers.identity()
    }

    fn plan(&self, tree: &Tree, context: &mut Context) -> Vec<Job> {
        self.bakers.plan(tree, context).into_iter().filter(|job| self.is_wanted(job, tree)).collect()
    }

    fn catalogues(&self) -> &[Catalogue] {
        self.bakers.catalogues()
    }

    fn is_source(&self, key: &str) -> bool {
        self.bakers.is_source(key)
    }

    fn plan_depends_on(&self, change: &Change) -> bool {
        self.bakers.plan_depends_on(change)
    }

    fn bake(&self, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
        forgiving(&self.bakers.config, job, self.make(job, context))
    }

    fn digest(&self, name: &str, aspect: Aspect, parts: &[u32], context: &mut Context) -> Option<Digest> {
        self.bakers.digest(name, aspect, parts, context)
    }

    fn joint_digest(&self, names: &[&str], parts: &[u32], context: &mut Context) -> Option<Digest> {
        self.bakers.joint_digest(names, parts, context)
    }
}
