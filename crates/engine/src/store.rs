//! The output folder: its lock, and its hashed files.

use super::ledger::{Ledger, Sweeping};
use super::power_cut::AtRisk;
use super::{Digest, MANIFEST, Touched};
use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use vaultbake_source::{OUTPUT_MARKER, OpenFolder, Stamp, read_with_last_write, temporary_name, write_atomically};

/// This has the identity of each file, by its path in the folder.
pub type Stamps = IndexMap<String, u64, FxBuildHasher>;

pub struct Store {
    pub folder: PathBuf,
    /// Only a store that discards its outputs has no lock.
    lock: Option<File>,
    state: Mutex<StoreState>,
}

struct StoreState {
    ledger: Ledger,
    /// The stamp of each file that this run has written or checked.
    whole: Stamps,
    /// So many of the first of those may have been touched. A removal moves the last one forward, so none escapes.
    suspects: usize,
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
        let state = StoreState { ledger: Ledger::of_folder(folder), whole, suspects: 0, writing, swept };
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

    /// Finds out which of the `known` files are whole. One is read only if it has another stamp now, or is at risk.
    /// Returns whether the stamps should be saved again.
    pub fn verify(&self, mut known: Stamps, at_risk: AtRisk) -> bool {
        let folder = OpenFolder::at(&self.folder);
        let check = |(path, known): (&String, &u64)| {
            let stamp = folder.identity_of(path)?;
            let is_vouched_for = *known == stamp && !(at_risk.is_any() && at_risk.includes(&self.folder.join(path)));
            (is_vouched_for || read_output(&self.folder, path).is_ok()).then_some(stamp)
        };
        let now: Vec<Option<u64>> = known.par_iter().map(check).collect();
        let learned = !known.values().map(|stamp| Some(*stamp)).eq(now.iter().copied());
        let mut now = now.into_iter();
        known.retain(|_, stamp| now.next().flatten().map(|now| *stamp = now).is_some());
        let mut state = self.state();
        (state.whole, state.suspects) = (known, 0);
        learned || at_risk.is_any()
    }

    /// Whether each of these files is known to be whole.
    pub fn has_all<'a>(&self, mut paths: impl Iterator<Item = &'a String>) -> bool {
        self.with_stamps(|whole| paths.all(|path| whole.contains_key(path)))
    }

    /// Whether a file that was whole has another stamp now, or is gone. It looks at those that were `touched`, and at
    /// `most` of those that may have been, now or earlier.
    pub fn is_disturbed(&self, touched: &Touched, most: usize) -> bool {
        let StoreState { whole, suspects, .. } = &mut *self.state();
        let differs = |(path, known): (&String, &u64)| Stamp::identity_at(&self.folder.join(path)).ok() != Some(*known);
        let is_file = |path: &String| hash_in(path).is_some() || path == MANIFEST || path.starts_with(".cache/");
        let named = touched.below(&self.folder).filter(|paths| paths.iter().all(is_file));
        let end = if named.is_some() { whole.len().min(*suspects) } else { whole.len() };
        *suspects = end.saturating_sub(most);
        named.iter().flatten().filter_map(|path| whole.get_key_value(path)).any(differs)
            || end > 0 && whole[*suspects..end].par_iter().any(differs)
    }

    pub fn has_suspects(&self) -> bool {
        self.state().suspects > 0
    }

    /// Lends the stamp of each whole output.
    pub fn with_stamps<T>(&self, read: impl FnOnce(&Stamps) -> T) -> T {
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
            whole.swap_remove(path);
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
        let known = Stamps::from_iter([(path.clone(), Stamp::identity_at(&folder.path().join(&path)).unwrap())]);
        let list = File::create(folder.path().join("list")).unwrap();
        let counts_as_whole = || {
            store.verify(known.clone(), AtRisk::of_list(&folder.path().join("list")));
            store.has_all([&path].into_iter())
        };
        assert!(counts_as_whole(), "without a restart, the stamp spares the read");
        list.set_modified(UNIX_EPOCH + Duration::from_secs(1_000_000_000)).unwrap();
        assert!(!counts_as_whole());
    }

    #[test]
    fn a_look_at_everything_is_spread_over_calls_and_misses_nothing_that_a_sweep_moves() {
        for damaged in 1..10 {
            let folder = tempfile::tempdir().unwrap();
            let store = Store::open(folder.path()).unwrap();
            let paths =
                Vec::from_iter((0..10).map(|number| format!("{number}.{}.bin", Digest::of_bytes(b"a").short())));
            paths.iter().for_each(|path| store.put(path, b"a").unwrap());
            store.with_ledger(|ledger| ledger.relist(paths[1..].iter(), [].iter()));
            fs::write(folder.path().join(&paths[damaged]), "junk").unwrap();

            assert!(!store.is_disturbed(&Touched::Any, 0));
            store.sweep(Duration::ZERO, usize::MAX, &|| false).unwrap();
            let calls = std::iter::from_fn(|| store.has_suspects().then(|| store.is_disturbed(&Touched::default(), 3)));
            let verdicts = Vec::from_iter(calls);
            assert_eq!((verdicts.len(), verdicts.iter().filter(|is_found| **is_found).count()), (3, 1));
        }
    }
}
