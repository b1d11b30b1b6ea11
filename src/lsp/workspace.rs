//! The mod as the editor sees it: the open files, over a snapshot of the rest.

use super::documents::{Document, is_header, is_script_text, path_for};
use super::snapshot::{Snapshot, name_of, path_of};
use super::text::EditorText;
use super::uri;
use crate::bake::Kind;
use crate::index::{IndexedAsset, ModIndex};
use encoding_rs::{Encoding, UTF_8};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_keys::{file_stem, has_extension, is_outside};
use vaultbake_source::resolve_folder;
use vaultbake_ssl::editor::Analysis;
use vaultbake_ssl::{CompileOptions, Headers, SourceFile, Unit};

/// These stand in for the files of their names.
pub type Edited = FxHashMap<Arc<str>, Arc<Unit>>;

/// A header, with the identity of the file that was read.
type ReadHeader = (u64, Arc<Unit>);

pub struct Workspace {
    pub snapshot: Arc<Snapshot>,
    pub documents: Vec<Document>,
    /// This is spelled as the editor spells it, which may be through a link.
    folder: Option<PathBuf>,
    /// These are the headers that are not open.
    headers: Mutex<FxHashMap<Arc<str>, ReadHeader>>,
    canonical_names: Mutex<FxHashMap<String, Arc<str>>>,
}

/// A request that panics must not take a cache with it, and no entry is ever half made.
fn locked<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Workspace {
    pub fn new(folder: Option<PathBuf>) -> Workspace {
        let (documents, headers, canonical_names) = Default::default();
        Workspace { snapshot: Snapshot::of_lone_files(), documents, folder, headers, canonical_names }
    }

    pub fn index(&self) -> &ModIndex<'_> {
        self.snapshot.index()
    }

    pub fn adopt(&mut self, snapshot: Arc<Snapshot>) {
        (self.snapshot, self.canonical_names) = (snapshot, Mutex::default());
        self.documents
            .iter_mut()
            .for_each(|document| document.name = name_of(self.snapshot.index().tree, &document.path));
        self.forget_analyses(|_| true);
    }

    pub fn forget_analyses(&mut self, is_outdated: impl Fn(&Analysis) -> bool) {
        for document in &mut self.documents {
            if document.analysis.get().is_some_and(|analysis| analysis.as_deref().is_none_or(&is_outdated)) {
                document.analysis = OnceLock::new();
            }
        }
    }

    /// Drops everything that the compiler made.
    pub fn forget_units(&mut self) {
        self.forget_analyses(|_| true);
        self.documents.iter_mut().for_each(|document| document.unit = OnceLock::new());
        self.headers = Mutex::default();
    }

    pub fn document(&self, name: &str) -> Option<&Document> {
        self.documents.iter().find(|document| *document.name == *name)
    }

    pub fn name_of_uri(&self, uri: &str) -> Arc<str> {
        let open = self.documents.iter().find(|document| document.uri == uri);
        open.map_or_else(|| name_of(self.index().tree, &path_for(uri, "")), |document| document.name.clone())
    }

    /// A file outside the layers has a name for each way that leads to it. This gives the one that stands for all.
    pub fn canonical(&self, name: &str) -> Arc<str> {
        if !is_outside(name) {
            return name.into();
        }
        let tree = self.index().tree;
        let find = || path_of(tree, name).map_or_else(|| name.into(), |path| name_of(tree, &path));
        locked(&self.canonical_names).entry(name.into()).or_insert_with(find).clone()
    }

    pub fn path_of(&self, name: &str) -> Option<PathBuf> {
        self.document(name).map(|document| document.path.clone()).or_else(|| path_of(self.index().tree, name))
    }

    pub fn uri_of(&self, name: &str) -> Option<String> {
        if let Some(document) = self.document(&self.canonical(name)) {
            return Some(document.uri.clone());
        }
        let path = self.path_of(name)?;
        let respelled =
            self.folder.as_ref().and_then(|folder| Some(folder.join(path.strip_prefix(resolve_folder(folder)).ok()?)));
        Some(uri::of_path(&respelled.unwrap_or(path)))
    }

    /// The code page in which an editor should open a file. The compiler takes a script's bytes as they are, so one
    /// that was saved as UTF-8 stays so.
    pub fn encoding_of(&self, name: &str, bytes: &[u8]) -> &'static Encoding {
        match is_script_text(name) {
            true if !bytes.is_ascii() && str::from_utf8(bytes).is_ok() => UTF_8,
            true => self.index().config.script_encoding,
            false => self.index().config.encodings.of(name),
        }
    }

    pub fn text_of(&self, name: &str) -> Option<Cow<'_, EditorText>> {
        if let Some(document) = self.document(&self.canonical(name)) {
            return Some(Cow::Borrowed(&document.text));
        }
        Some(Cow::Owned(EditorText::new(self.stored_text(name)?)))
    }

    /// The index may still hold a text that the editor has closed without saving, so a loose file is read afresh.
    pub fn stored_text(&self, name: &str) -> Option<String> {
        let tree = self.index().tree;
        let stored = tree.winner(name).map(|file| tree.stored(file).read());
        let bytes = stored.or_else(|| Some(vaultbake_source::read_file(&tree.locate(name)?.0)))?.ok()?;
        Some(self.encoding_of(name, &bytes).decode(&bytes).0.into_owned())
    }

    pub fn unit_of(&self, name: &Arc<str>) -> Option<Arc<Unit>> {
        let lex = |text: &str| Arc::new(Unit::new(text.as_bytes()));
        if let Some(document) = self.document(name) {
            return Some(document.unit.get_or_init(|| lex(document.text.as_str())).clone());
        }
        let stamp = self.index().tree.locate(name)?.1;
        if let Some((_, unit)) = locked(&self.headers).get(name).filter(|(identity, _)| *identity == stamp.identity) {
            return Some(unit.clone());
        }
        let unit = lex(&self.stored_text(name)?);
        if !has_extension(name, "ssl") {
            locked(&self.headers).insert(name.clone(), (stamp.identity, unit.clone()));
        }
        Some(unit)
    }

    fn compile(
        &self,
        script: &Arc<str>,
        edited: &Edited,
        analyse: fn(&SourceFile, &mut dyn Headers, &CompileOptions) -> Analysis,
    ) -> Option<Analysis> {
        let mut files = Files { workspace: self, edited };
        Some(analyse(&files.open(script.clone())?, &mut files, &self.index().config.options_for(script)))
    }

    /// Analyses only the names of a script, with some files replaced.
    pub fn names_in(&self, script: &Arc<str>, edited: &Edited) -> Option<Analysis> {
        self.compile(script, edited, Analysis::of_names)
    }

    /// The analysis of a script, or for a header that of a script which includes it.
    pub fn analysis_of(&self, name: &Arc<str>) -> Option<Arc<Analysis>> {
        let alone = |script: &Arc<str>| self.compile(script, &Edited::default(), Analysis::new).map(Arc::new);
        let document = self.document(name);
        let analyse = || {
            let remembered = document.and_then(|document| locked(&document.includer).clone());
            let includers = is_header(name).then(|| self.likely_includers(name, remembered)).into_iter().flatten();
            let in_context =
                includers.filter_map(|script| self.analysis_of(&script)).find(|it| it.unit(name).is_some());
            if let Some((document, analysis)) = document.zip(in_context.as_ref()) {
                *locked(&document.includer) = Some(analysis.sources()[0].name.clone());
            }
            in_context.or_else(|| alone(name))
        };
        match document {
            _ if !is_script_text(name) => None,
            Some(document) => document.analysis.get_or_init(analyse).clone(),
            None => analyse(),
        }
    }

    fn likely_includers(&self, header: &Arc<str>, remembered: Option<Arc<str>>) -> impl Iterator<Item = Arc<str>> {
        let open = self.documents.iter().rev().map(|document| document.name.clone());
        let is_at_fault = |script: &&IndexedAsset| {
            script.errors().flat_map(Diagnostic::places).any(|at| self.canonical(&at.file) == *header)
        };
        let scripts = self.index().of_kind(Kind::Script);
        let indexed = scripts.filter(move |script| self.includes(script, header) || is_at_fault(script));
        open.chain(remembered)
            .chain(indexed.take(3).map(|script| script.source().clone()))
            .filter(|name| has_extension(name, "ssl"))
    }

    /// Whether the file is the script's source or one of its headers.
    pub fn includes(&self, script: &IndexedAsset, file: &str) -> bool {
        script.facts.files.iter().any(|name| *name == file || is_outside(name) && *self.canonical(name) == *file)
    }

    /// The asset that is made from this file.
    pub fn asset_from(&self, name: &str) -> Option<&IndexedAsset<'_>> {
        let key = if is_script_text(name) { &format!("scripts/{}.int", file_stem(name)) } else { name };
        self.index().asset(key).filter(|asset| **asset.source() == *name)
    }

    /// Every script and header that is open, in the layers, or included. The build may leave some of them out.
    pub fn script_texts(&self) -> BTreeSet<Arc<str>> {
        let (tree, scripts) = (self.index().tree, self.index().of_kind(Kind::Script));
        let outside = scripts.flat_map(|script| &script.facts.files).filter(|name| is_outside(name));
        let known = tree.keys().map(|(key, _)| key).chain(self.documents.iter().map(|document| &document.name));
        known.cloned().chain(outside.map(|name| self.canonical(name))).filter(|name| is_script_text(name)).collect()
    }

    /// Leaves out only the scripts of which the index knows that they include none of the files.
    pub fn scripts_that_may_include(&self, files: &BTreeSet<Arc<str>>) -> Vec<Arc<str>> {
        let may_include = |name: &Arc<str>| {
            let known = self.asset_from(name).filter(|script| !script.has_failed());
            known.is_none_or(|script| script.facts.files.iter().any(|file| files.contains(&self.canonical(file))))
        };
        self.script_texts().into_iter().filter(|name| !is_header(name) && may_include(name)).collect()
    }
}

struct Files<'a> {
    workspace: &'a Workspace,
    edited: &'a Edited,
}

impl Files<'_> {
    fn open(&self, name: Arc<str>) -> Option<SourceFile> {
        Some(SourceFile { unit: self.edited.get(&name).cloned().or_else(|| self.workspace.unit_of(&name))?, name })
    }
}

impl Headers for Files<'_> {
    fn find(&mut self, includer: &str, path: &str) -> Result<Option<SourceFile>, Diagnostic> {
        let (workspace, tree) = (self.workspace, self.workspace.index().tree);
        // Only names that lead somewhere are remembered, since typing a path makes many that do not.
        let mut found =
            tree.header_names(includer, path).filter(|name| !is_outside(name) || tree.locate(name).is_some());
        Ok(found.find_map(|name| self.open(workspace.canonical(&name))))
    }
}
