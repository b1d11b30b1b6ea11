//! Questions that only a listing of the whole tree can answer, such as which files stand in for a key.
//!
//! A job cannot list the tree, since that would not be recorded. It asks a catalogue instead, which is
//! made once for each plan, and its record notes the answers that it got.

use super::record::Parts;
use super::{Aspect, Context, Digest};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;
use vaultbake_source::Tree;

/// Maps each key that a catalogue has to the files that it is made from.
pub type SourcesByKey = BTreeMap<Arc<str>, Vec<Arc<str>>>;

#[derive(Clone, Copy)]
pub struct Catalogue {
    /// This tells it from the others in a record.
    pub aspect: Aspect,
    /// If it reads any file, then planning must use the catalogue, so that an edit there leads to a new plan.
    pub list: fn(&Tree, &mut Context) -> SourcesByKey,
}

/// The part that stands for every key.
const EVERYTHING: u32 = 0;

/// A record holds a key as this number. Keys that share one only cost a needless rebuild.
fn part_of(key: &str) -> u32 {
    (FxBuildHasher.hash_one(key) as u32).max(EVERYTHING + 1)
}

pub(super) struct Answers {
    sources: Arc<SourcesByKey>,
    digests: FxHashMap<u32, Digest>,
}

impl Answers {
    pub fn new(sources: SourcesByKey) -> Self {
        let mut digests = FxHashMap::from_iter([(EVERYTHING, Digest::of(&sources))]);
        for (key, names) in &sources {
            let digest = digests.entry(part_of(key)).or_default();
            *digest = Digest::of((*digest, key, names));
        }
        Answers { sources: Arc::new(sources), digests }
    }

    pub fn digest(&self, parts: &[u32]) -> Digest {
        let found = Vec::from_iter(parts.iter().filter_map(|part| self.digests.get(part)));
        if found.is_empty() { Digest::default() } else { Digest::of(found) }
    }
}

/// What one job has asked of one catalogue.
pub(super) struct Questions {
    aspect: Aspect,
    pub answers: Arc<Answers>,
    parts: Vec<u32>,
}

impl Questions {
    pub fn into_parts(mut self) -> (Aspect, Parts) {
        self.parts.sort_unstable();
        self.parts.dedup();
        (self.aspect, Parts::new(&self.parts, self.answers.digest(&self.parts)))
    }
}

impl Context<'_> {
    /// The files that a catalogue has for `key`; there are none if it lacks the key.
    pub fn sources_of(&mut self, catalogue: Catalogue, key: &str) -> Vec<Arc<str>> {
        let questions = self.questions_to(catalogue);
        questions.parts.push(part_of(key));
        questions.answers.sources.get(key).cloned().unwrap_or_default()
    }

    pub fn whole_catalogue(&mut self, catalogue: Catalogue) -> Arc<SourcesByKey> {
        let questions = self.questions_to(catalogue);
        questions.parts.push(EVERYTHING);
        questions.answers.sources.clone()
    }

    pub(super) fn questions_to(&mut self, Catalogue { aspect, list }: Catalogue) -> &mut Questions {
        let known = self.questions.iter().position(|questions| questions.aspect == aspect);
        let index = known.unwrap_or_else(|| {
            let slot = self.shared.catalogue(aspect);
            let answers = slot.get_or_init(|| Arc::new(Answers::new(list(self.tree, self)))).clone();
            self.questions.push(Questions { aspect, answers, parts: Vec::new() });
            self.questions.len() - 1
        });
        &mut self.questions[index]
    }
}
