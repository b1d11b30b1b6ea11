//! A baker's only door to the world. It records each look-up, failed ones too.

use super::manifest::Entry;
use super::record::{Parts, Seen, View};
use super::{Aspect, Digest};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::source::{Tree, cannot_read};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::borrow::Cow;
use std::sync::{Arc, Mutex, OnceLock};

type Parsed = (Seen, Result<Option<Arc<dyn Any + Send + Sync>>, Diagnostic>);
type Slots = Vec<(Aspect, Arc<OnceLock<Parsed>>)>;

/// Files that many jobs consult, each read and parsed once.
#[derive(Default)]
pub struct SharedFiles(Mutex<FxHashMap<Arc<str>, Slots>>);

impl SharedFiles {
    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.get_mut().expect("nothing panics under this lock").retain(|name, _| keep(name));
    }

    fn slot(&self, name: &Arc<str>, aspect: Aspect) -> Arc<OnceLock<Parsed>> {
        let mut files = self.0.lock().expect("nothing panics under this lock");
        let slots = files.entry(name.clone()).or_default();
        let known = slots.iter().position(|(known, _)| *known == aspect);
        let index = known.unwrap_or_else(|| {
            slots.push((aspect, Arc::default()));
            slots.len() - 1
        });
        slots[index].1.clone()
    }
}

pub(super) struct Lookup {
    pub seen: Seen,
    pub view: Option<View>,
}

pub struct Context<'a> {
    tree: &'a Tree,
    shared: &'a SharedFiles,
    pub(super) lookups: FxHashMap<Arc<str>, Lookup>,
    pub(super) joint: Option<Parts>,
    pub(super) files: Vec<(String, Cow<'static, [u8]>)>,
    pub(super) assets: Vec<(Arc<str>, Entry)>,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) nameless_references: u32,
}

impl<'a> Context<'a> {
    pub fn new(tree: &'a Tree, shared: &'a SharedFiles) -> Self {
        Context {
            tree,
            shared,
            lookups: FxHashMap::default(),
            joint: None,
            files: Vec::new(),
            assets: Vec::new(),
            diagnostics: Vec::new(),
            nameless_references: 0,
        }
    }

    /// For planning, and for working out names. What is read through it is not recorded.
    pub fn tree(&self) -> &'a Tree {
        self.tree
    }

    pub fn exists(&mut self, name: &str) -> bool {
        let exists = self.tree.stamp(name).is_some();
        if !self.lookups.contains_key(name) {
            self.record(name.into(), if exists { Seen::Present } else { Seen::Missing });
        }
        exists
    }

    /// Reads one of the job's own sources.
    pub fn read(&mut self, name: &str) -> Result<Vec<u8>, Diagnostic> {
        let (seen, bytes) = load(self.tree, name);
        self.record(name.into(), seen);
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
        let (seen, parsed) = slot.get_or_init(|| {
            let (seen, bytes) = load(self.tree, &name);
            (seen, bytes.map(|bytes| bytes.map(|bytes| Arc::new(parse(bytes)) as _)))
        });
        self.record(name, *seen);
        Ok(parsed.clone()?.map(|value| value.downcast().expect("an aspect has one type")))
    }

    /// Says that the job used only some parts of a file that it consulted. An edit that leaves
    /// their digest alone will not redo the job. Any later look-up of the file takes this back.
    pub fn use_parts(&mut self, name: &str, aspect: Aspect, parts: Vec<u32>, digest: Digest) {
        if let Some(lookup) = self.lookups.get_mut(name) {
            lookup.view = Some(View::Own(aspect, Box::new(Parts { ids: parts, digest })));
        }
    }

    /// The same for files whose parts matter only in combination, such as a script's headers.
    pub fn use_parts_jointly(&mut self, names: &[&str], parts: Vec<u32>, digest: Digest) {
        for name in names {
            self.lookups.get_mut(*name).into_iter().for_each(|lookup| lookup.view = Some(View::Joint));
        }
        self.joint = Some(Parts { ids: parts, digest });
    }

    fn record(&mut self, name: Arc<str>, seen: Seen) {
        self.lookups.insert(name, Lookup { seen, view: None });
    }

    /// `<stem>.<hash of the bytes>.<extension>`, less what a URL or Windows would not take as it is.
    pub fn output_path(stem: &str, extension: &str, bytes: &[u8]) -> String {
        let stem = stem.replace(|letter: char| letter.is_control() || r#"#%?<>:"|*"#.contains(letter), "_");
        format!("{stem}.{}.{extension}", Digest::of_bytes(bytes).short())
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

    pub fn publish(&mut self, key: &Arc<str>, entry: Entry) {
        self.assets.push((key.clone(), entry));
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

pub(super) fn load(tree: &Tree, name: &str) -> (Seen, Result<Option<Vec<u8>>, Diagnostic>) {
    match tree.read(name) {
        Ok(None) => (Seen::Missing, Ok(None)),
        Ok(Some(bytes)) => (Seen::Contents(Digest::of_bytes(&bytes)), Ok(Some(bytes))),
        Err(error) => (Seen::Unreadable, Err(cannot_read(name, &error))),
    }
}
