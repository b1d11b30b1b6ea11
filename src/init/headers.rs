//! Finds the header folders, by preprocessing the scripts and seeing what they fail to include.

use super::layout::ancestors;
use super::{Proposal, depth, spelled};
use crate::read::headers::TreeHeaders;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, SharedFiles};
use vaultbake_keys::{extension, file_name, normalize, parent};
use vaultbake_source::{Tree, join_case_blind, resolve_folder};
use vaultbake_ssl::{self as ssl, Arena, Compilation, Headers, SourceFile, Unit};

const SFALL_HEADERS: &str = "They are `scripting_docs/headers` in sfall's modders pack \
    (https://sourceforge.net/projects/sfall/files/), and `artifacts/scripting/headers` in \
    https://github.com/sfall-team/sfall";

#[derive(Default)]
struct SeenHeader {
    found: BTreeSet<Arc<str>>,
    /// Holds each missing header's path as it was typed, with the file that includes it.
    missing: BTreeSet<(String, String)>,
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
                self.1.missing.insert((path.replace('\\', "/"), includer.to_owned()));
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
            let wanted: BTreeSet<&String> = search.seen.missing.iter().map(|(path, _)| path).collect();
            let supplied =
                |folder| wanted.iter().filter(|path| whole.winner(&normalize(folder, path)).is_some()).count();
            let shared = |folder: &str| folder.split('/').zip(near.split('/')).take_while(|(a, b)| a == b).count();
            let ranked =
                candidates.iter().map(|&folder| (supplied(folder), shared(folder), Reverse(depth(folder)), folder));
            let Some((1.., .., folder)) = ranked.max() else { break };
            candidates.remove(folder);
            search.add(spelled(whole, folder), proposal);
        }
        search.ask_for_the_rest(proposal);
        search
    }

    pub fn tree(&self) -> &Tree {
        self.tree
    }

    pub fn includes(&self, key: &str) -> bool {
        self.seen.found.contains(key)
    }

    pub fn compiles(&self, key: &str) -> bool {
        let (mut context, options) = (Context::new(self.tree, &self.shared), ssl::CompileOptions::default());
        Compilation::preprocess(self.script(key), &mut TreeHeaders(&mut context), &options)
            .check(&Arena::default())
            .is_some()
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
            Compilation::preprocess(self.script(key), &mut headers, &ssl::CompileOptions::default());
            headers.1
        };
        self.seen = scripts.par_iter().map(one).reduce(SeenHeader::default, |mut all, mut more| {
            all.found.append(&mut more.found);
            all.missing.append(&mut more.missing);
            all
        });
    }

    fn ask_for_the_rest(&mut self, proposal: &mut Proposal) {
        let is_climbing = |path: &str| path.starts_with("../") || Path::new(path).is_absolute();
        if proposal.includes.is_empty() && self.seen.missing.iter().any(|(path, _)| !is_climbing(path)) {
            self.add("headers".into(), proposal);
        }
        let base = &self.tree.roots.project;
        let mut by_folder: BTreeMap<(PathBuf, bool), BTreeSet<String>> = BTreeMap::new();
        for (path, includer) in &self.seen.missing {
            let beside = self.tree.locate(includer).map(|(file, _)| file.with_file_name("")).unwrap_or_default();
            let start = if is_climbing(path) { &beside } else { &self.tree.roots.includes[0] };
            let folder = resolve_folder(&join_case_blind(start, parent(path)));
            let name = file_name(path).to_lowercase();
            by_folder.entry((folder, is_sfalls(&normalize("", path)))).or_default().insert(name);
        }
        for ((folder, is_sfalls), names) in by_folder {
            let folder = folder.strip_prefix(base).unwrap_or(&folder).display();
            let names = Vec::from_iter(names).join(", ");
            proposal.needs.push(match is_sfalls {
                true => format!("sfall's headers ({names}): copy them all into {folder}. {SFALL_HEADERS}"),
                false => format!("headers that the scripts include ({names}): put them in {folder}"),
            });
        }
    }
}

fn is_sfalls(path: &str) -> bool {
    let name = file_name(path);
    file_name(parent(path)) == "sfall"
        || name.starts_with("lib.")
        || ["sfall.h", "define_extra.h", "define_lite.h", "command_lite.h", "dik.h"].contains(&name)
}
