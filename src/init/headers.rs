//! Finds the header folders, by preprocessing the scripts and seeing what they fail to include.

use super::missing_headers::{self, MissingHeader, is_for_headers};
use super::{Proposal, depth, spelled};
use crate::read::game_data::{ancestors, is_for_tools};
use crate::read::headers::TreeHeaders;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, SharedFiles};
use vaultbake_keys::{extension, file_name, normalize};
use vaultbake_source::{Tree, resolve_folder};
use vaultbake_ssl::editor::Analysis;
use vaultbake_ssl::{Arena, Compilation, CompileOptions, Headers, SourceFile, Unit};

#[derive(Default)]
struct SeenHeader {
    found: BTreeSet<Arc<str>>,
    missing: BTreeSet<MissingHeader>,
}

/// Goes on past a missing header, as if it were empty.
struct Lenient<'a>(Context<'a>, SeenHeader);

impl Headers for Lenient<'_> {
    fn find(&mut self, includer: &str, path: &str) -> Result<Option<SourceFile>, Diagnostic> {
        Ok(Some(match TreeHeaders(&mut self.0).find(includer, path)? {
            Some(source) => {
                self.1.found.insert(source.name.clone());
                source
            }
            None => {
                self.1.missing.insert(MissingHeader { path: path.replace('\\', "/"), includer: includer.to_owned() });
                SourceFile { name: path.into(), unit: Arc::new(Unit::new(b"")) }
            }
        }))
    }
}

pub struct HeaderSearch<'a> {
    tree: &'a mut Tree,
    shared: SharedFiles,
    seen: SeenHeader,
}

impl<'a> HeaderSearch<'a> {
    /// Adds header folders of `whole` until `scripts` find all that it has, and asks for the rest.
    pub fn settle(whole: &Tree, tree: &'a mut Tree, scripts: &[&str], proposal: &mut Proposal) -> Self {
        let mut search = HeaderSearch { tree, shared: SharedFiles::default(), seen: SeenHeader::default() };
        let near =
            normalize("", proposal.layout.layers.last().or(proposal.layout.install.as_ref()).map_or("", |layer| layer));
        let sources = whole.keys().filter(|(key, _)| matches!(extension(key), "h" | "ssl"));
        let mut candidates: BTreeSet<&str> = sources.flat_map(|(key, _)| ancestors(key)).collect();
        loop {
            search.preprocess(scripts);
            let wanted: BTreeSet<&String> = search.seen.missing.iter().map(|missing| &missing.path).collect();
            let supplied =
                |folder| wanted.iter().filter(|path| whole.winner(&normalize(folder, path)).is_some()).count();
            let shared = |folder: &str| folder.split('/').zip(near.split('/')).take_while(|(a, b)| a == b).count();
            let ranked =
                candidates.iter().map(|&folder| (supplied(folder), shared(folder), Reverse(depth(folder)), folder));
            let Some((count @ 1.., .., folder)) = ranked.max() else { break };
            if let Some(rival) = candidates.iter().find(|other| **other != folder && supplied(other) == count) {
                let [folder, rival] = [folder, rival].map(|it| spelled(whole, it));
                proposal.guesses.push(format!("headers are taken from {folder}, though {rival} has the same names"));
            }
            candidates.remove(folder);
            search.add(spelled(whole, folder), proposal);
        }
        search.ask_for_the_rest(whole, proposal);
        search
    }

    pub fn tree(&self) -> &Tree {
        self.tree
    }

    pub fn includes(&self, key: &str) -> bool {
        self.seen.found.contains(key)
    }

    pub fn lacks_headers(&self) -> bool {
        !self.seen.missing.is_empty()
    }

    pub fn compiles(&self, key: &str) -> bool {
        self.bytecode(key, &CompileOptions::default()).is_some()
    }

    pub fn bytecode(&self, key: &str, options: &CompileOptions) -> Option<Vec<u8>> {
        let (mut context, arena) = (Context::new(self.tree, &self.shared), Arena::default());
        let mut compilation = Compilation::preprocess(self.script(key), &mut TreeHeaders(&mut context), options);
        let checked = compilation.check(&arena)?;
        compilation.bytecode(checked)
    }

    fn script(&self, key: &str) -> SourceFile {
        SourceFile { name: key.into(), unit: Arc::new(Unit::new(&self.tree.require(key).unwrap_or_default())) }
    }

    fn add(&mut self, folder: String, proposal: &mut Proposal) {
        let real = resolve_folder(&self.tree.roots.project.join(&folder));
        self.tree.roots.includes.push(real);
        proposal.includes.push(folder);
    }

    fn preprocess(&mut self, scripts: &[&str]) {
        let one = |key: &&str| {
            let mut headers = Lenient(Context::new(self.tree, &self.shared), SeenHeader::default());
            let (script, options) = (self.script(key), CompileOptions::default());
            // For want of a header an `#if` may fail or an `#error` be met, and the compiler stops there.
            if Compilation::preprocess(script.clone(), &mut headers, &options).has_errors() {
                Analysis::of_names(&script, &mut headers, &options);
            }
            headers.1
        };
        self.seen = scripts.par_iter().map(one).reduce(SeenHeader::default, |mut all, mut more| {
            all.found.append(&mut more.found);
            all.missing.append(&mut more.missing);
            all
        });
    }

    fn ask_for_the_rest(&mut self, whole: &Tree, proposal: &mut Proposal) {
        let project = self.tree.roots.project.clone();
        let named = whole.folders().filter(|folder| {
            let key = folder.strip_prefix(&project).map(|inner| normalize("", &inner.to_string_lossy()));
            key.is_ok_and(|key| is_for_headers(file_name(&key)) && !key.split('/').any(is_for_tools))
        });
        let mut header_folders = Vec::from_iter(named.cloned());
        let is_in_a_layer = |folder: &Path| self.tree.roots.layers.iter().any(|layer| folder.starts_with(layer));
        header_folders.sort_by_key(|folder| (!is_in_a_layer(folder), folder.components().count()));
        let advice = missing_headers::advise(whole, self.tree, &self.seen.missing, &header_folders);
        for folder in advice.includes {
            let inner = folder.strip_prefix(&project).unwrap_or(&folder).to_string_lossy().replace('\\', "/");
            self.add(if inner.is_empty() { ".".into() } else { inner }, proposal);
        }
        proposal.needs.extend(advice.needs);
    }
}
