//! Finds the files that have allow comments, without reading every text file in every run.

use super::Found;
use crate::config::Encodings;
use encoding_rs::UTF_8;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use vaultbake_diagnostics::{AllowComments, CommentStyle, Diagnostic};
use vaultbake_source::{Stamp, Tree, write_atomically};

/// Lists the versions of files that have no such comment, at eight bytes each. A damaged entry matches no file.
const UNCOMMENTED: &str = ".cache/uncommented";

type CommentsIfAny = Option<Arc<AllowComments>>;

pub struct CommentedFiles {
    list: PathBuf,
    encodings: Encodings,
    /// By `version_of` a file.
    known: FxHashMap<u64, CommentsIfAny>,
    is_saved: bool,
}

fn version_of(name: &str, stamp: Stamp) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((env!("CARGO_PKG_VERSION"), name, stamp.identity))
}

impl CommentedFiles {
    pub fn open(out: &Path, encodings: Encodings) -> Self {
        let list = out.join(UNCOMMENTED);
        let bytes = std::fs::read(&list).unwrap_or_default();
        let known = bytes.as_chunks().0.iter().map(|version| (u64::from_le_bytes(*version), None)).collect();
        CommentedFiles { list, encodings, known, is_saved: true }
    }

    /// The comments of each file that has any, by its name.
    pub fn read(&mut self, Found { diagnostics, tree, outside, .. }: &Found) -> BTreeMap<Arc<str>, Arc<AllowComments>> {
        // An archive is someone's finished work, so its files are read only if they have a finding.
        let loose = tree.keys().filter(|(_, files)| !tree.is_archive(files[0].layer));
        let sources = loose.filter(|(key, files)| !files[0].excluded || key.ends_with(".h")).map(|(key, _)| key);
        let troubled: FxHashSet<_> = diagnostics.iter().flat_map(Diagnostic::places).map(|place| &place.file).collect();
        let names = Vec::from_iter(sources.chain(outside).chain(troubled));
        let with_style = names.into_par_iter().filter(|name| CommentStyle::of(name).is_some());
        let read: Vec<_> = with_style.filter_map(|name| Some((name, self.read_one(name, tree)?))).collect();

        let lasting = read.iter().filter_map(|(_, (version, comments))| Some(((*version)?, comments.clone())));
        let known = FxHashMap::from_iter(lasting);
        self.is_saved &= known.keys().all(|version| self.known.contains_key(version) || known[version].is_some());
        self.known = known;
        read.into_iter().filter_map(|(name, (_, comments))| Some((name.clone(), comments?))).collect()
    }

    /// Gives the file's version too, unless it may still change unnoticed. A baker tells of a file that cannot be read.
    fn read_one(&self, name: &str, tree: &Tree) -> Option<(Option<u64>, CommentsIfAny)> {
        let version = version_of(name, tree.stamp(name)?);
        if let Some(comments) = self.known.get(&version) {
            return Some((Some(version), comments.clone()));
        }
        let (bytes, stamp) = tree.find(name)?.read_stamped().ok()?;
        let is_script = CommentStyle::of(name) == Some(CommentStyle::Script);
        let comments = AllowComments::read(name, &bytes, if is_script { UTF_8 } else { self.encodings.of(name) });
        // A message file's code page may decide what is a comment, and the list outlives the config.
        let is_certain = stamp.settled && (comments.is_some() || !AllowComments::may_be_in(&bytes));
        Some((is_certain.then(|| version_of(name, stamp)), comments.map(Arc::new)))
    }

    pub fn save(&mut self) {
        if !std::mem::replace(&mut self.is_saved, true) {
            let uncommented = self.known.iter().filter(|(_, comments)| comments.is_none());
            let bytes = Vec::from_iter(uncommented.flat_map(|(version, _)| version.to_le_bytes()));
            // Without the list, the next run only reads more.
            drop(write_atomically(&self.list, &bytes));
        }
    }
}
