//! Keeps each script's exploration beside the build's cache, with what it asked about the rest of the mod.

use super::{ModExplorer, SourceScript, dialogue_file};
use crate::index::IndexedAsset;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use vaultbake_engine::{Digest, MANIFEST};
use vaultbake_explore::{Cell, Exploration, MessageTexts, StoredValues, Surroundings};
use vaultbake_source::write_atomically;

const FOLDER: &str = ".cache/explored";

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Question {
    Messages(i32),
    Stored(Cell),
}

#[derive(Serialize, Deserialize)]
struct CacheEntry<E> {
    /// A digest of the script's code, the settings and this build of vaultbake.
    recipe: Digest,
    answers: Vec<(Question, Digest)>,
    exploration: E,
}

/// Answers a search's questions, and notes them.
pub struct AskedSurroundings<'a> {
    explorer: &'a ModExplorer<'a>,
    asset: &'a IndexedAsset<'a>,
    recipe: Digest,
    asked: RefCell<Vec<Question>>,
}

impl Surroundings for AskedSurroundings<'_> {
    fn messages(&self, list: i32) -> Option<Arc<MessageTexts>> {
        self.asked.borrow_mut().push(Question::Messages(list));
        self.explorer.project.texts(&dialogue_file(self.explorer.index, list)?)
    }

    fn stored(&self, cell: Cell) -> StoredValues {
        self.asked.borrow_mut().push(Question::Stored(cell));
        let ModExplorer { index, values, .. } = self.explorer;
        match cell {
            Cell::Global(number) => values.of_global(index, number),
            Cell::Map(number) => values.of_map_variable(index, self.asset, number),
            _ => StoredValues::default(),
        }
    }
}

impl<'a> AskedSurroundings<'a> {
    pub fn new(
        explorer: &'a ModExplorer<'a>,
        asset: &'a IndexedAsset<'a>,
        module: &[u8],
        script: &SourceScript,
    ) -> Self {
        let config = explorer.index.config;
        // A result names places by their positions, and the module leaves out some statements that have one.
        let procedures = script.program.procedures.iter();
        let layout =
            Vec::from_iter(procedures.map(|procedure| (&procedure.name, procedure.place, procedure.is_in_header)));
        let settings = (explorer.limits, &config.language, config.runtime_options());
        let recipe = Digest::of((env!("VAULTBAKE_BUILD"), module, &script.bytecode, layout, settings));
        AskedSurroundings { explorer, asset, recipe, asked: RefCell::default() }
    }

    fn path(&self) -> PathBuf {
        self.explorer.index.config.roots.out.join(FOLDER).join(Digest::of(self.asset.key).short())
    }

    fn digest_of_answer(&self, question: Question) -> Digest {
        match question {
            Question::Messages(list) => Digest::of(self.messages(list).as_deref().map(BTreeMap::from_iter)),
            Question::Stored(cell) => Digest::of(self.stored(cell)),
        }
    }

    pub fn cached(&self) -> Option<Exploration> {
        let bytes = std::fs::read(self.path()).ok()?;
        let (checksum, bytes) = bytes.split_first_chunk()?;
        let entry = (blake3::hash(bytes).as_bytes() == checksum).then(|| postcard::from_bytes(bytes).ok());
        let CacheEntry { recipe, answers, exploration } = entry??;
        let holds = recipe == self.recipe
            && answers.iter().all(|&(question, answer)| self.digest_of_answer(question) == answer);
        self.asked.take();
        holds.then_some(exploration)
    }

    /// A cache that cannot be written costs only time.
    pub fn keep(&self, exploration: &Exploration) {
        let out = &self.explorer.index.config.roots.out;
        // `build` tells by the lack of a cache that a manifest is someone else's.
        if out.join(MANIFEST).exists() && !out.join(".cache").exists() {
            return;
        }
        let answers =
            self.asked.take().into_iter().map(|question| (question, self.digest_of_answer(question))).collect();
        let bytes =
            postcard::to_stdvec(&CacheEntry { recipe: self.recipe, answers, exploration }).expect("it is plain data");
        let checked = [blake3::hash(&bytes).as_bytes(), &bytes[..]].concat();
        drop(std::fs::create_dir_all(out.join(FOLDER)).and_then(|()| write_atomically(&self.path(), &checked)));
    }
}
