//! A baker's only door to the world. It records each look-up, failed ones too.

use super::catalogue::Questions;
use super::manifest::ManifestEntry;
use super::record::{Parts, Seen, View};
use super::shared::{SharedFiles, Sighting};
use super::{Aspect, Digest};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::any::Any;
use std::borrow::Cow;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_source::Tree;

pub(super) struct Lookup {
    pub sighting: Sighting,
    pub view: Option<View>,
    /// The job has had all of its bytes, so nothing can narrow it any more.
    is_read_whole: bool,
}

pub struct Context<'a> {
    pub(super) tree: &'a Tree,
    pub(super) shared: &'a SharedFiles,
    pub(super) questions: Vec<Questions>,
    pub(super) lookups: FxHashMap<Arc<str>, Lookup>,
    pub(super) joint: Option<Parts>,
    pub(super) files: Vec<(String, Cow<'static, [u8]>)>,
    pub(super) assets: Vec<(Arc<str>, ManifestEntry)>,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) facts: Vec<u8>,
    pub(super) nameless_references: u32,
    /// Two looks at one file disagreed, so no one version of it explains the output.
    pub(super) is_torn: bool,
    pub(super) wants_outputs: bool,
    pub(super) wants_parts: bool,
}

impl<'a> Context<'a> {
    pub fn new(tree: &'a Tree, shared: &'a SharedFiles) -> Self {
        Context {
            tree,
            shared,
            questions: Vec::new(),
            lookups: FxHashMap::default(),
            joint: None,
            files: Vec::new(),
            assets: Vec::new(),
            diagnostics: Vec::new(),
            facts: Vec::new(),
            nameless_references: 0,
            is_torn: false,
            wants_outputs: true,
            wants_parts: true,
        }
    }

    /// The names to try, in order, for a header that `includer` asks for as `path`. Like the next two,
    /// this follows from the settings alone.
    pub fn header_names<'b>(&self, includer: &str, path: &'b str) -> impl Iterator<Item = String> + use<'a, 'b> {
        self.tree.header_names(includer, path)
    }

    pub fn palette_names(&self, typed: &str) -> Vec<String> {
        self.tree.palette_names(typed)
    }

    pub fn configured_names(&self, typed: &str) -> Vec<String> {
        self.tree.configured_names(typed)
    }

    pub fn exists(&mut self, name: &str) -> bool {
        if let Some(earlier) = self.lookups.get(name) {
            return earlier.sighting.seen != Seen::Missing;
        }
        let exists = self.shared.stamp(self.tree, name).is_some();
        self.record(name.into(), Sighting::of(if exists { Seen::Present } else { Seen::Missing }), false);
        exists
    }

    /// Reads one of the job's own sources.
    pub fn read(&mut self, name: &str) -> Result<Vec<u8>, Diagnostic> {
        let (sighting, bytes) = self.shared.load(self.tree, name);
        self.record(name.into(), sighting, true);
        bytes?.ok_or_else(|| Diagnostic::new(Code::Unreadable, "this file is gone").at(Location::file(name)))
    }

    /// A shared file, parsed; `None` if there is no such file. An aspect always has the same `T`.
    pub fn consult<T: Any + Send + Sync>(
        &mut self,
        name: &str,
        aspect: Aspect,
        parse: impl FnOnce(Vec<u8>) -> T,
    ) -> Result<Option<Arc<T>>, Diagnostic> {
        let name: Arc<str> = name.into();
        let slot = self.shared.slot(&name, aspect);
        let (sighting, parsed) = slot.get_or_init(|| {
            let (sighting, bytes) = self.shared.load(self.tree, &name);
            (sighting, bytes.map(|bytes| bytes.map(|bytes| Arc::new(parse(bytes)) as _)))
        });
        self.record(name, *sighting, false);
        Ok(parsed.clone()?.map(|value| value.downcast().expect("an aspect has one type")))
    }

    /// Parses shared files on all cores, so that consulting them then takes no time. It is for planning: within a job,
    /// a worker that waits here could take up another job that needs what this one is making.
    pub fn parse_ahead<T: Any + Send + Sync>(
        &self,
        names: &[&str],
        aspect: Aspect,
        parse: impl Fn(Vec<u8>) -> T + Sync,
    ) {
        let (tree, shared) = (self.tree, self.shared);
        names.par_iter().for_each(|name| drop(Context::new(tree, shared).consult(name, aspect, &parse)));
    }

    /// Says that the job used only some parts of a file that it consulted. An edit that leaves
    /// their digest alone will not redo the job. Any later look-up of the file takes this back.
    pub fn use_parts(&mut self, name: &str, aspect: Aspect, parts: Vec<u32>, digest: Digest) {
        if let Some(lookup) = self.lookups.get_mut(name).filter(|lookup| !lookup.is_read_whole) {
            lookup.view = Some(View::Own(aspect, Box::new(Parts::new(&parts, digest))));
        }
    }

    /// The same for files whose parts matter only in combination, such as a script's headers.
    pub fn use_parts_jointly(&mut self, names: &[&str], parts: Vec<u32>, digest: Digest) {
        for name in names {
            self.lookups.get_mut(*name).into_iter().for_each(|lookup| lookup.view = Some(View::Joint));
        }
        self.joint = Some(Parts::new(&parts, digest));
    }

    fn record(&mut self, name: Arc<str>, sighting: Sighting, is_read_whole: bool) {
        let lookup = self.lookups.entry(name).or_insert(Lookup { sighting, view: None, is_read_whole });
        self.is_torn |= !lookup.sighting.seen.still_holds(sighting.seen);
        *lookup = Lookup { sighting, view: None, is_read_whole: is_read_whole || lookup.is_read_whole };
    }

    /// `<stem>.<hash of the bytes>.<extension>`, less what a URL or Windows would not take as it is.
    pub fn output_path(stem: &str, extension: &str, bytes: &[u8]) -> String {
        let stem = stem.replace(|letter: char| letter.is_control() || r#"#%?<>:"|*"#.contains(letter), "_");
        format!("{stem}.{}.{extension}", Digest::of_bytes(bytes).short())
    }

    /// This is false in a run that keeps only diagnostics and facts, so a baker may skip work that gives neither.
    pub fn wants_outputs(&self) -> bool {
        self.wants_outputs
    }

    /// Whether it is worth working out which parts of a file were used. A run that stores nothing seldom sees a file
    /// change, so there it is false until a job has had to run again.
    pub fn wants_parts(&self) -> bool {
        self.wants_parts
    }

    /// Adds an output, and returns its path.
    pub fn emit(&mut self, stem: &str, extension: &str, bytes: Vec<u8>) -> String {
        self.emit_at(Context::output_path(stem, extension, &bytes), bytes.into())
    }

    /// For an output that many jobs share, whose `output_path` need be worked out only once.
    pub fn emit_at(&mut self, path: String, bytes: Cow<'static, [u8]>) -> String {
        self.files.push((path.clone(), bytes));
        path
    }

    pub fn publish(&mut self, key: &Arc<str>, entry: ManifestEntry) {
        self.assets.push((key.clone(), entry));
    }

    /// Keeps what the job's assets define and use. It is cached like their outputs.
    pub fn record_facts(&mut self, facts: Vec<u8>) {
        self.facts = facts;
    }

    /// The outputs of a job that was baked outside a build.
    pub fn into_files(self) -> Vec<(String, Cow<'static, [u8]>)> {
        self.files
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Counts references whose key cannot be known, because the list that holds it is missing.
    pub fn count_nameless(&mut self, references: usize) {
        self.nameless_references += references as u32;
    }
}
