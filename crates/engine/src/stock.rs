//! Opens the output folder, and finds out what earlier runs have left there.

use super::cache::{self, Cache, KnownOutputs};
use super::power_cut::{self, AtRisk};
use super::store::{Stamps, Store};
use super::{Engine, MANIFEST, Manifest, Options, Recipes, hidden_sources};
use std::io::ErrorKind;
use std::path::Path;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_source::{OUTPUT_MARKER, Roots, Stamp, Tree, cannot_write};

fn open_store(out: &Path) -> Result<Store, Diagnostic> {
    let manifest = out.join(MANIFEST);
    let foreign = || {
        std::fs::read(&manifest).is_ok_and(|bytes| !power_cut::is_blank(&bytes) && Manifest::parse(&bytes).is_none())
    };
    if !out.join(".cache").exists() && foreign() {
        let message = format!("{} is not vaultbake's; move it, or choose another `out`", manifest.display());
        return Err(Diagnostic::new(Code::Config, message));
    }
    Store::open(out).map_err(|error| match error.kind() {
        ErrorKind::WouldBlock => {
            let message = format!(
                "another vaultbake process is already using {}; stop it, or choose another `out`",
                out.display()
            );
            Diagnostic::new(Code::Config, message)
        }
        _ => cannot_write(out, error),
    })
}

impl Engine {
    pub fn open(roots: Roots, recipes: Box<dyn Recipes>, options: Options) -> Result<Engine, Diagnostic> {
        hidden_sources::check_new_out(&roots, &*recipes)?;
        let store = open_store(&roots.out)?;
        let out = &store.folder;
        let (manifest_stamp, at_risk) =
            (Stamp::identity_at(&out.join(MANIFEST)).ok(), AtRisk::of_list(&out.join(cache::FILE)));
        let load = || {
            let (cache, known): (_, KnownOutputs) = Cache::load(out, recipes.identity());
            let is_known = known.manifest.is_some() && known.manifest == manifest_stamp && !at_risk.is_any();
            let manifest = match is_known {
                true => Some(Manifest::of_records(&cache.records)),
                false => std::fs::read(out.join(MANIFEST)).ok().and_then(|bytes| Manifest::parse(&bytes)),
            };
            (cache, known.stamps, manifest, is_known)
        };
        let (tree, (cache, stamps, manifest, is_manifest_known)) = rayon::join(|| Tree::scan(roots), load);
        let mut engine = Engine {
            hidden_sources: hidden_sources::warnings(&tree, &*recipes),
            manifest_stamp: manifest_stamp.filter(|_| manifest.is_some()),
            manifest: manifest.unwrap_or_default(),
            ..Engine::new(tree, recipes, options, store, cache)
        };
        let stamps = if is_manifest_known { stamps } else { engine.with_every_output(stamps) };
        engine.take_stock(stamps, at_risk);
        Ok(engine)
    }

    /// Adds the files that the manifest or a record names, with a stamp that no file has.
    fn with_every_output(&self, mut stamps: Stamps) -> Stamps {
        let listed = self.manifest.iter().map(|(_, listed)| &listed.entry);
        let recorded = self.cache.records.values().flat_map(|record| &record.assets).map(|(_, entry)| entry);
        for path in listed.chain(recorded).flat_map(|entry| entry.files()) {
            if !stamps.contains_key(path) {
                stamps.insert(path.clone(), 0);
            }
        }
        stamps
    }

    /// Learns which outputs on disk are ours, and which of those are whole.
    fn take_stock(&mut self, stamps: Stamps, at_risk: AtRisk) {
        let listed = || self.manifest.iter().flat_map(|(_, listed)| listed.entry.files());
        let inherit = || self.store.with_ledger(|ledger| ledger.inherit(listed()));
        let known = stamps.len();
        self.cache_dirty |= rayon::join(|| self.store.verify(stamps, at_risk), inherit).0;
        self.may_lack_outputs |= self.store.with_stamps(Stamps::len) < known;
        self.recheck_jobs = true;
    }

    pub(super) fn take_stock_again(&mut self) -> Result<(), Diagnostic> {
        let out = self.store.folder.clone();
        let stamps = self.store.with_stamps(Clone::clone);
        if !out.join(OUTPUT_MARKER).exists() {
            self.store = open_store(&out)?;
            self.cache_dirty = true;
        }
        let is_whole = |_: &u64| std::fs::read(out.join(MANIFEST)).is_ok_and(|bytes| bytes == self.manifest.to_bytes());
        self.manifest_stamp = Stamp::identity_at(&out.join(MANIFEST)).ok().filter(is_whole);
        self.take_stock(self.with_every_output(stamps), AtRisk::default());
        self.distrusts_outputs = false;
        Ok(())
    }
}
