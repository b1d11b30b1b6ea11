//! The index of the mod at one moment. Requests read one while the next is being made.

use crate::bake::Bakers;
use crate::check::AssetRules;
use crate::config::Config;
use crate::findings::Sieve;
use crate::index::ModIndex;
use self_cell::self_cell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{DryRun, KeptResults};
use vaultbake_keys::{is_outside, is_scanned, normalize};
use vaultbake_source::{Tree, resolve_folder};

self_cell!(
    struct IndexCell {
        owner: (Config, KeptResults),
        #[covariant]
        dependent: ModIndex,
    }
);

self_cell!(
    struct RulesCell {
        owner: IndexCell,
        #[not_covariant]
        dependent: AssetRules,
    }
);

pub struct Snapshot {
    cell: RulesCell,
    /// There is none if the settings are a guess.
    pub config_path: Option<PathBuf>,
    pub sieve: Sieve,
    /// These are the findings about no one asset. They come a little after the rest.
    pub of_whole_mod: OnceLock<Arc<[Diagnostic]>>,
}

impl Snapshot {
    pub fn new(config: Config, config_path: Option<PathBuf>, results: KeptResults) -> Snapshot {
        let mut sieve = Sieve::without_reading_baseline(&config);
        sieve.reload_baseline();
        let index = IndexCell::new((config, results), |(config, results)| ModIndex::new(config, results.results()));
        let cell = RulesCell::new(index, |index| AssetRules::new(index.borrow_dependent()));
        Snapshot { cell, config_path, sieve, of_whole_mod: OnceLock::new() }
    }

    pub fn of_lone_files() -> Arc<Snapshot> {
        let config = super::settings::for_lone_files();
        let results = DryRun::open(config.roots.clone(), Bakers::new(&config)).keep_results();
        Arc::new(Snapshot::new(config, None, results))
    }

    pub fn index(&self) -> &ModIndex<'_> {
        self.cell.borrow_owner().borrow_dependent()
    }

    pub fn with_rules<T>(&self, apply: impl FnOnce(&AssetRules) -> T) -> T {
        self.cell.with_dependent(|_, rules| apply(rules))
    }
}

/// A file goes by its key, unless it lies in no layer or a higher layer hides it.
pub fn name_of(tree: &Tree, path: &Path) -> Arc<str> {
    let in_layer = |folder: &Path| {
        let real = resolve_folder(folder);
        let layer = tree.roots.layers.iter().rposition(|layer| *layer == real)?;
        let key = normalize("", &path.strip_prefix(folder).ok()?.to_string_lossy());
        (is_scanned(&key) && tree.winner(&key).is_none_or(|winner| winner.layer == layer)).then_some(key)
    };
    let key = path.ancestors().skip(1).find_map(in_layer);
    key.unwrap_or_else(|| format!("/absolute/{}", resolve_folder(path).display())).into()
}

/// An entry of an archive has no path that an editor could open.
pub fn path_of(tree: &Tree, name: &str) -> Option<PathBuf> {
    match is_outside(name) {
        true => tree.outside_path(name).map(|path| resolve_folder(&path)),
        false => tree.winner(name).filter(|file| !tree.is_archive(file.layer)).map(|file| tree.disk_path(file)),
    }
}
