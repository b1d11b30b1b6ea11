//! What the jobs of a build have in common: files that are parsed once, and doubts about the disk.

use super::catalogue::Answers;
use super::record::Seen;
use super::{Aspect, Digest};
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_keys::is_outside;
use vaultbake_source::{Stamp, Tree, cannot_read};

/// What one look at an input found.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub seen: Seen,
    /// The identity of the very file that was read, if its stamp can vouch for those bytes.
    pub vouched_by: Option<u64>,
}

impl Sighting {
    pub fn of(seen: Seen) -> Self {
        Sighting { seen, vouched_by: None }
    }

    pub fn stamped(self) -> Option<(u64, Digest)> {
        let Seen::Contents(digest) = self.seen else { return None };
        Some((self.vouched_by?, digest))
    }
}

type SharedParse = (Sighting, Result<Option<Arc<dyn Any + Send + Sync>>, Diagnostic>);
type Slots = Vec<(Aspect, Arc<OnceLock<SharedParse>>)>;

#[derive(Default)]
pub struct SharedFiles {
    parsed: Mutex<FxHashMap<Arc<str>, Slots>>,
    catalogues: Mutex<FxHashMap<Aspect, Arc<OnceLock<Arc<Answers>>>>>,
    /// For names outside the layers, these play the part of the tree's stamps.
    pub(super) outside_stamps: FxHashMap<Arc<str>, Option<Stamp>>,
    /// These inputs were unreadable, or were not the files that the last scan saw. Such a file may
    /// go back to what it was, and then no scan would show that a job read something else.
    doubts: Mutex<FxHashSet<Arc<str>>>,
}

impl SharedFiles {
    pub(super) fn forget(&mut self, name: &str) {
        self.parsed.get_mut().expect("nothing panics under this lock").remove(name);
    }

    pub(super) fn forget_catalogues(&mut self) {
        self.catalogues = Mutex::default();
    }

    pub(super) fn catalogue(&self, aspect: Aspect) -> Arc<OnceLock<Arc<Answers>>> {
        self.catalogues.lock().expect("nothing panics under this lock").entry(aspect).or_default().clone()
    }

    pub(super) fn take_doubts(&mut self) -> FxHashSet<Arc<str>> {
        std::mem::take(self.doubts.get_mut().expect("nothing panics under this lock"))
    }

    pub(super) fn slot(&self, name: &Arc<str>, aspect: Aspect) -> Arc<OnceLock<SharedParse>> {
        let mut files = self.parsed.lock().expect("nothing panics under this lock");
        let slots = files.entry(name.clone()).or_default();
        let known = slots.iter().position(|(known, _)| *known == aspect);
        let index = known.unwrap_or_else(|| {
            slots.push((aspect, Arc::default()));
            slots.len() - 1
        });
        slots[index].1.clone()
    }

    pub(super) fn stamp(&self, tree: &Tree, name: &str) -> Option<Stamp> {
        let stamp = tree.stamp(name);
        if is_outside(name) {
            self.hold_against_scan(tree, name, stamp);
        }
        stamp
    }

    pub(super) fn stamps_outside<'a>(
        &self,
        tree: &Tree,
        names: impl Iterator<Item = &'a Arc<str>>,
    ) -> FxHashMap<Arc<str>, Option<Stamp>> {
        let stamps = tree.stamps_outside(names);
        stamps.iter().for_each(|(name, stamp)| self.hold_against_scan(tree, name, *stamp));
        stamps
    }

    /// Every input's bytes come through here, so a digest is always that of the bytes given with it.
    pub(super) fn load(&self, tree: &Tree, name: &str) -> (Sighting, Result<Option<Vec<u8>>, Diagnostic>) {
        match tree.find(name).map(|stored| stored.read_stamped()).transpose() {
            Ok(None) => {
                self.hold_against_scan(tree, name, None);
                (Sighting::of(Seen::Missing), Ok(None))
            }
            Ok(Some((bytes, stamp))) => {
                self.hold_against_scan(tree, name, Some(stamp));
                let seen = Seen::Contents(Digest::of_bytes(&bytes));
                (Sighting { seen, vouched_by: stamp.settled.then_some(stamp.identity) }, Ok(Some(bytes)))
            }
            Err(error) => {
                self.doubt(name);
                (Sighting::of(Seen::Unreadable), Err(cannot_read(name, &error)))
            }
        }
    }

    fn hold_against_scan(&self, tree: &Tree, name: &str, found: Option<Stamp>) {
        let scanned = if is_outside(name) { self.outside_stamps.get(name).copied() } else { Some(tree.stamp(name)) };
        let identity = |stamp: Option<Stamp>| stamp.map(|stamp| stamp.identity);
        if scanned.is_some_and(|scanned| identity(scanned) != identity(found)) {
            self.doubt(name);
        }
    }

    fn doubt(&self, name: &str) {
        self.doubts.lock().expect("nothing panics under this lock").insert(name.into());
    }
}
