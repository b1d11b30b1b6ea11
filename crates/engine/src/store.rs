//! The output folder: its lock, and its hashed files.

use super::ledger::{Ledger, Sweeping};
use super::power_cut::AtRisk;
use super::{Digest, MANIFEST, Touched};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use vaultbake_source::{OUTPUT_MARKER, Stamp, read_with_last_write, temporary_name, write_atomically};

pub struct Store {
    pub folder: PathBuf,
    /// Only a store that discards its outputs has no lock.
    lock: Option<File>,
    state: Mutex<StoreState>,
}

struct StoreState {
    ledger: Ledger,
    /// The stamp of each file that this run has written or checked.
    whole: FxHashMap<String, u64>,
    /// Two jobs may make the same file; the second waits here for the first.
    writing: FxHashMap<String, Arc<Mutex<()>>>,
    swept: Vec<String>,
}

/// The hash in a path that we could have written. Anything else is never checked or deleted.
pub fn hash_in(path: &str) -> Option<&str> {
    let hash = path
        .rsplit('.')
        .nth(1)
        .filter(|hash| hash.len() == 16 && hash.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_))).then_some(hash)
}

/// Reads an output, and makes sure that it holds what its name says.
pub fn read_output(folder: &Path, path: &str) -> io::Result<Vec<u8>> {
    let bytes = fs::read(folder.join(path))?;
    match hash_in(path) == Some(&Digest::of_bytes(&bytes).short()) {
        true => Ok(bytes),
        false => Err(io::Error::other("it was changed since vaultbake wrote it")),
    }
}

impl Store {
    /// Fails with `WouldBlock` if another process has the folder.
    pub fn open(folder: &Path) -> io::Result<Store> {
        fs::create_dir_all(folder.join(".cache"))?;
        let lock = File::options().create(true).append(true).open(folder.join(OUTPUT_MARKER))?;
        match lock.try_lock() {
            Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {}
            locked => locked?,
        }
        Ok(Store { lock: Some(lock), ..Store::discarding(folder) })
    }

    /// Makes a store that never touches the folder, and misses no output.
    pub fn discarding(folder: &Path) -> Store {
        let (whole, writing, swept) = Default::default();
        let state = StoreState { ledger: Ledger::of_folder(folder), whole, writing, swept };
        Store { folder: folder.to_path_buf(), lock: None, state: Mutex::new(state) }
    }

    pub fn keeps_outputs(&self) -> bool {
        self.lock.is_some()
    }

    fn state(&self) -> MutexGuard<'_, StoreState> {
        self.state.lock().expect("nothing panics under this lock")
    }

    pub fn with_ledger(&self, change: impl FnOnce(&mut Ledger)) {
        change(&mut self.state().ledger);
    }

    /// Finds out which of `paths` are whole. A file is read only if its stamp is not the known one,
    /// or is at risk. Returns whether the stamps should be saved again.
    pub fn verify(&self, paths: &[&String], known: &FxHashMap<String, u64>, at_risk: AtRisk) -> bool {
        let check = |path: &&String| {
            let full = self.folder.join(path);
            let stamp = Stamp::identity_at(&full).ok()?;
            let is_vouched_for = known.get(*path) == Some(&stamp) && !at_risk.includes(&full);
            (is_vouched_for || read_output(&self.folder, path).is_ok()).then(|| ((*path).clone(), stamp))
        };
        let whole: FxHashMap<String, u64> = paths.par_iter().filter_map(check).collect();
        let learned = whole != *known || at_risk.is_any();
        self.state().whole = whole;
        learned
    }

    /// The first of `paths` that is not known to be whole.
    pub fn first_lost<'a>(&self, mut paths: impl Iterator<Item = &'a String>) -> Option<&'a String> {
        let state = self.lock.as_ref().map(|_| self.state())?;
        paths.find(|path| !state.whole.contains_key(*path))
    }

    /// Whether a file that was whole has another stamp now, or is gone.
    pub fn is_disturbed(&self, touched: &Touched) -> bool {
        let state = self.state();
        let differs = |(path, known): (&String, &u64)| Stamp::identity_at(&self.folder.join(path)).ok() != Some(*known);
        let is_file = |path: &String| hash_in(path).is_some() || path == MANIFEST || path.starts_with(".cache/");
        match touched.below(&self.folder).filter(|paths| paths.iter().all(is_file)) {
            Some(paths) => paths.iter().filter_map(|path| state.whole.get_key_value(path)).any(differs),
            None => state.whole.par_iter().any(differs),
        }
    }

    /// Lends the stamp of each whole output.
    pub fn with_stamps<T>(&self, read: impl FnOnce(&FxHashMap<String, u64>) -> T) -> T {
        read(&self.state().whole)
    }

    pub fn take_swept(&self) -> Vec<String> {
        let mut state = self.state();
        let swept = std::mem::take(&mut state.swept);
        swept.into_iter().filter(|path| !state.whole.contains_key(path)).collect()
    }

    /// Makes sure that `path` holds `bytes`. A file that already does is left untouched.
    pub fn put(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        if !self.keeps_outputs() {
            return Ok(());
        }
        let turn = {
            let mut state = self.state();
            state.ledger.reprieve(path);
            if state.whole.contains_key(path) {
                return Ok(());
            }
            state.ledger.claim(path)?;
            state.writing.entry(path.to_owned()).or_default().clone()
        };
        let _turn = turn.lock();
        let full = self.folder.join(path);
        let written = match read_with_last_write(&full) {
            Ok((old, last_write)) if old == bytes => Ok(last_write),
            _ => write_atomically(&full, bytes),
        };
        let stamp = written.and_then(|last_write| last_write.identity_at(&full));
        let mut state = self.state();
        state.writing.remove(path);
        state.whole.insert(path.to_owned(), stamp?);
        Ok(())
    }

    /// Deletes at `most` so many of our files that have been out of the manifest for `grace`.
    pub fn sweep(&self, grace: Duration, most: usize, is_called_off: &dyn Fn() -> bool) -> io::Result<Sweeping> {
        let StoreState { ledger, whole, swept, .. } = &mut *self.state();
        ledger.sweep(grace, most, is_called_off, |path| {
            whole.remove(path);
            swept.push(path.to_owned());
            self.delete(path)
        })
    }

    fn delete(&self, path: &str) -> bool {
        if hash_in(path).is_none() {
            return true;
        }
        let full = self.folder.join(path);
        drop(fs::remove_file(temporary_name(&full)));
        let gone = fs::remove_file(&full).is_ok() || !full.exists();
        // Removing a folder fails unless it is empty.
        full.ancestors().skip(1).take_while(|folder| *folder != self.folder).try_for_each(fs::remove_dir).ok();
        gone
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::UNIX_EPOCH;

    #[test]
    fn a_zeroed_output_with_its_old_stamp_is_found_after_a_restart() {
        let folder = tempfile::tempdir().unwrap();
        let (store, path) =
            (Store::open(folder.path()).unwrap(), format!("a.{}.bin", Digest::of_bytes(b"abc").short()));
        fs::write(folder.path().join(&path), [0; 3]).unwrap();
        let known = FxHashMap::from_iter([(path.clone(), Stamp::identity_at(&folder.path().join(&path)).unwrap())]);
        let list = File::create(folder.path().join("list")).unwrap();
        let counts_as_whole = || {
            store.verify(&[&path], &known, AtRisk::of_list(&folder.path().join("list")));
            store.first_lost([&path].into_iter()).is_none()
        };
        assert!(counts_as_whole(), "without a restart, the stamp spares the read");
        list.set_modified(UNIX_EPOCH + Duration::from_secs(1_000_000_000)).unwrap();
        assert!(!counts_as_whole());
    }
}
