//! Finds scripts and headers straight on disk, for the commands that take files and not layers.

use super::files::read;
use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_source::{join_case_blind, resolve_folder};
use vaultbake_ssl::{Headers, SourceFile, Unit};

/// Works each value out once, however many threads ask.
struct Memo<K, V>(Mutex<FxHashMap<K, Arc<OnceLock<V>>>>);

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let slot = self.0.lock().expect("nothing panics under this lock").entry(key).or_default().clone();
        slot.get_or_init(make).clone()
    }
}

pub struct DiskHeaders {
    folders: Vec<PathBuf>,
    /// Remembers each search by the includer's folder and the path as typed.
    searches: Memo<(String, String), Result<Option<SourceFile>, Diagnostic>>,
    files: Memo<PathBuf, Result<SourceFile, Diagnostic>>,
}

pub fn read_source(path: &Path) -> Result<SourceFile, Diagnostic> {
    Ok(SourceFile { name: path.to_string_lossy().into(), unit: Arc::new(Unit::new(&read(path)?)) })
}

impl DiskHeaders {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        DiskHeaders { folders, searches: Memo(Mutex::default()), files: Memo(Mutex::default()) }
    }
}

impl Headers for &DiskHeaders {
    fn find(&mut self, includer: &str, path: &str) -> Result<Option<SourceFile>, Diagnostic> {
        let beside = Path::new(includer).parent().unwrap_or(Path::new(""));
        self.searches.get((beside.to_string_lossy().into_owned(), path.to_owned()), || {
            let mut candidates = [beside]
                .into_iter()
                .chain(self.folders.iter().map(PathBuf::as_path))
                .map(|folder| join_case_blind(folder, path));
            // A file gets one name however it was reached, so that its warnings show once.
            let Some(found) = candidates.find(|candidate| candidate.is_file()) else { return Ok(None) };
            let found =
                resolve_folder(found.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new(".")))
                    .join(found.file_name().unwrap_or_default());
            self.files.get(found.clone(), || read_source(&found)).map(Some)
        })
    }
}
