//! The facts of all assets together. Every question about the whole mod is asked here, so that no two commands disagree.

mod completeness;
mod lists;
mod macros;
mod placement;
mod places;
mod script_list;
mod texts;
mod translated;
mod world;

pub use lists::{ListLine, list_key};
pub use macros::DefinedMacro;
pub use places::PlaceFinder;
pub use script_list::IndexedScriptList;
pub use texts::{FALLBACK_LANGUAGE, IndexedTexts};
pub use world::{BASE_GAME_MAPS, base_game_lines, own_positions};

use crate::bake::{Bakers, Kind};
use crate::config::Config;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{DryRun, Job, JobResult, JobResults};
use vaultbake_facts::{AssetFacts, Fact, FactRole, MapSynopsis, MapTableLine, ScriptSynopsis, Synopsis, Thing};
use vaultbake_source::Tree;
use vaultbake_world::TableKind;

pub struct IndexedAsset<'a> {
    pub key: &'a Arc<str>,
    pub kind: Kind,
    pub job: &'a Job,
    /// These are what `build` says of it.
    pub diagnostics: &'a [Diagnostic],
    pub facts: AssetFacts<'a>,
}

impl<'a> IndexedAsset<'a> {
    pub fn source(&self) -> &'a Arc<str> {
        self.job.sources.first().unwrap_or(self.key)
    }

    pub fn errors(&self) -> impl Iterator<Item = &'a Diagnostic> + use<'a> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }

    /// An asset that failed has no facts, so what it defines and uses is unknown.
    pub fn has_failed(&self) -> bool {
        self.errors().next().is_some()
    }

    pub fn definitions(&self) -> impl Iterator<Item = &Fact<'a>> {
        self.facts.facts.iter().filter(|fact| fact.role == FactRole::Define)
    }

    /// The reads, writes and other uses that can happen in play.
    pub fn live_uses(&self) -> impl Iterator<Item = &Fact<'a>> {
        self.facts.facts.iter().filter(|fact| fact.is_live && fact.role != FactRole::Define)
    }

    pub fn as_script(&self) -> Option<&ScriptSynopsis<'a>> {
        if let Synopsis::Script(script) = &self.facts.synopsis { Some(script) } else { None }
    }

    /// A party member follows the player to maps that its script does not start on.
    pub fn may_travel(&self) -> bool {
        self.as_script().is_some_and(|script| script.functions.lines().any(|function| function == "party_add"))
    }

    pub fn as_map(&self) -> Option<&MapSynopsis<'a>> {
        if let Synopsis::Map(map) = &self.facts.synopsis { Some(map) } else { None }
    }
}

pub struct ModIndex<'a> {
    pub config: &'a Config,
    pub tree: &'a Tree,
    /// The assets are sorted by key. Sprites that share a page are one of them.
    pub assets: Vec<IndexedAsset<'a>>,
    pub script_list: Option<IndexedScriptList<'a>>,
    positions: FxHashMap<&'a str, usize>,
    lists: lists::ListPositions,
    placement: OnceLock<placement::Placement>,
    headers: OnceLock<Vec<macros::LexedHeader>>,
    global_users: OnceLock<FxHashMap<i32, Vec<usize>>>,
    translations: translated::ReadTranslations,
}

/// Pictures, sounds and exports are slow to bake, and refer to nothing.
pub fn has_facts(kind: Kind) -> bool {
    use Kind::*;
    !matches!(kind, Sprite | Palette | Sound | Font | Image | Mask | File | Tiled | DarkFo)
}

/// Brings the facts of a mod up to date in memory, starting from the cache of its last build.
pub fn gather(config: &Config) -> DryRun {
    DryRun::new(config.roots.clone(), Bakers::new(config), |job| has_facts(Kind::of(job)))
}

impl<'a> ModIndex<'a> {
    pub fn new(config: &'a Config, JobResults { tree, jobs }: JobResults<'a>) -> Self {
        let read = |JobResult { job, diagnostics, facts }| IndexedAsset {
            key: job.name(),
            kind: Kind::of(job),
            job,
            diagnostics,
            facts: AssetFacts::read(facts),
        };
        let assets: Vec<IndexedAsset> = jobs.into_par_iter().map(read).collect();
        let keys =
            |(position, asset): (usize, &IndexedAsset<'a>)| asset.job.keys.iter().map(move |key| (&**key, position));
        let positions: FxHashMap<_, _> = assets.iter().enumerate().flat_map(keys).collect();
        let mut index = ModIndex {
            config,
            tree,
            assets,
            script_list: None,
            lists: lists::ListPositions::find(&positions),
            positions,
            placement: OnceLock::new(),
            headers: OnceLock::new(),
            global_users: OnceLock::new(),
            translations: translated::ReadTranslations::default(),
        };
        index.script_list = IndexedScriptList::read(&index);
        index
    }

    pub fn asset(&self, key: &str) -> Option<&IndexedAsset<'a>> {
        Some(&self.assets[*self.positions.get(key)?])
    }

    /// Returns the asset only if its facts are known.
    pub fn readable(&self, key: &str) -> Option<&IndexedAsset<'a>> {
        self.asset(key).filter(|asset| !asset.has_failed())
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &IndexedAsset<'a>> + Clone {
        self.assets.iter().filter(move |asset| asset.kind == kind)
    }

    /// The assets that can read or write a global variable in play.
    pub fn users_of_global(&self, number: i32) -> impl Iterator<Item = &IndexedAsset<'a>> {
        let users = self.global_users.get_or_init(|| {
            let mut users: FxHashMap<i32, Vec<usize>> = FxHashMap::default();
            for (position, asset) in self.assets.iter().enumerate() {
                for fact in asset.live_uses() {
                    let Thing::Global(number) = fact.thing else { continue };
                    let known = users.entry(number).or_default();
                    known.extend((known.last() != Some(&position)).then_some(position));
                }
            }
            users
        });
        users.get(&number).into_iter().flatten().map(|&position| &self.assets[position])
    }

    /// Whether the game would find this file in the layers, as it is or as built from a source.
    pub fn has_file(&self, key: &str) -> bool {
        self.positions.contains_key(key) || self.tree.winner(key).is_some()
    }

    /// Whether the layers are the whole game, so that what they lack is missing and not merely unseen.
    pub fn is_whole(&self) -> bool {
        self.script_list.as_ref().is_some_and(IndexedScriptList::is_whole)
    }

    /// The entries of `maps.txt`, if a layer has it.
    pub fn map_table(&self) -> Option<&[MapTableLine<'a>]> {
        match &self.asset(TableKind::Maps.key())?.facts.synopsis {
            Synopsis::MapTable(lines) => Some(lines),
            _ => None,
        }
    }
}
