//! Keeps a folder of unhashed files equal to a wanted set.
//!
//! A file is the mirror's to replace or delete only while it holds what the mirror put there.

mod ledger;
#[cfg(test)]
mod tests;

use crate::diagnostic::{Code, Diagnostic};
use crate::engine::{TEMPORARY_EXTENSION, cannot_write, write_atomically};
use crate::source::{MIRROR_MARKER, Stamp, Tree, check_portable, check_stays_inside, marker_beside};
use ledger::{Ledger, Written};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

/// A folder in the way of a whole mod should not cost a screen of errors for each file.
const MOST_REPORTS: usize = 10;

pub struct Wanted<T> {
    /// From the mirror's folder, with `/`.
    pub path: Arc<str>,
    /// Equal versions mean equal bytes. With none, the bytes are made and compared each time.
    pub version: Option<u64>,
    pub recipe: T,
}

/// A [`Wanted::version`], from all that the bytes are made of. It covers vaultbake's own code too.
pub fn version(ingredients: impl Hash) -> u64 {
    static SEEDED: LazyLock<DefaultHasher> = LazyLock::new(|| {
        let mut hasher = DefaultHasher::new();
        env!("VAULTBAKE_BUILD").hash(&mut hasher);
        hasher
    });
    let mut hasher = SEEDED.clone();
    ingredients.hash(&mut hasher);
    hasher.finish()
}

pub struct Mirror {
    folder: PathBuf,
    ledger_path: PathBuf,
    /// `None` until the first update, which holds it against the disk. Later ones trust it.
    ledger: Mutex<Option<Ledger>>,
}

impl Mirror {
    /// `folder` is absolute and free of links. Nothing in it will be taken as input.
    pub fn new(folder: PathBuf) -> Self {
        Mirror { ledger_path: folder.join(MIRROR_MARKER), folder, ledger: Mutex::default() }
    }

    /// For one archive, in a folder that is otherwise not ours. Its wanted path is its file name.
    pub fn of_archive(file: &Path) -> Self {
        let folder = file.parent().unwrap_or(file).to_path_buf();
        Mirror { folder, ledger_path: marker_beside(file), ledger: Mutex::default() }
    }

    /// Writes what is new, changed or lost, and deletes what is no longer wanted. A file that
    /// `make` fails on stays as it is.
    pub fn update<T: Sync>(
        &self,
        tree: &Tree,
        wanted: &[Wanted<T>],
        make: impl Fn(&T) -> Result<Vec<u8>, Diagnostic> + Sync,
    ) -> Vec<Diagnostic> {
        let mut kept = self.ledger.lock().expect("nothing panics under this lock");
        let known = kept.take().filter(|_| self.ledger_path.exists());
        let ledger = match known.map_or_else(|| self.open(tree), Ok) {
            Ok(ledger) => kept.insert(ledger),
            Err(problem) => return vec![problem],
        };
        let (mut still_wanted, mut stale) = (0, Vec::new());
        for file in wanted {
            let old = ledger.files.get(&file.path);
            still_wanted += usize::from(old.is_some());
            if file.version.is_none() || old.is_none_or(|old| old.version != file.version) {
                stale.push(file);
            }
        }
        // First, since a new file may need the place of an old folder, or differ only in case.
        let removed = still_wanted < ledger.files.len() && self.remove_unwanted(ledger, wanted);

        let outcomes: Vec<_> = stale
            .into_par_iter()
            .map(|file| self.put(file, &make(&file.recipe)?, ledger.files.get(&file.path)))
            .collect();
        let (mut written, mut problems) = (Vec::new(), Vec::new());
        for outcome in outcomes {
            outcome.map_or_else(|problem| problems.push(problem), |file| written.extend(file));
        }
        let noted = if written.is_empty() { Ok(()) } else { ledger::append(&self.ledger_path, &written) };
        written.into_iter().for_each(|file| ledger.note(file));
        let is_untidy = removed || ledger.outdated > ledger.files.len().max(100) / 2;
        let saved = noted.and_then(|()| if is_untidy { ledger.save(&self.ledger_path) } else { Ok(()) });
        problems.extend(saved.err().map(|error| cannot_write(&self.ledger_path, error)));
        if problems.len() > MOST_REPORTS {
            let more = problems.drain(MOST_REPORTS..).count();
            let message = format!("{more} more files in {} are not up to date", self.folder.display());
            problems.push(Diagnostic::new(Code::Unwritable, message));
        }
        problems
    }

    fn open(&self, tree: &Tree) -> Result<Ledger, Diagnostic> {
        let owns_folder = self.ledger_path.ends_with(MIRROR_MARKER);
        if let Some(source) = owns_folder.then(|| tree.source_below(&self.folder)).flatten() {
            let (folder, source) = (self.folder.display(), source.display());
            let message = format!("cannot write to {folder}, which holds the source {source}; choose another folder");
            return Err(Diagnostic::new(Code::Conflict, message));
        }
        let failed = |error| cannot_write(&self.folder, error);
        let Some(mut ledger) = Ledger::load(&self.ledger_path).map_err(failed)? else {
            let mut ledger = Ledger::default();
            return ledger.save(&self.ledger_path).map(|()| ledger).map_err(failed);
        };
        ledger.files.par_iter_mut().for_each(|(path, file)| {
            if Stamp::identity_at(&self.folder.join(&**path)).ok() != file.stamp {
                file.version = None;
            }
        });
        Ok(ledger)
    }

    /// Returns the file's new line in the ledger, if it needs one.
    fn put<T>(&self, file: &Wanted<T>, bytes: &[u8], old: Option<&Written>) -> Result<Option<Written>, Diagnostic> {
        let full = self.folder.join(&*file.path);
        let failed = |error| cannot_write(&full, error);
        check_portable(&file.path).map_err(io::Error::other).map_err(failed)?;
        check_stays_inside(&self.folder, &full).map_err(failed)?;
        let present = match fs::read(&full) {
            Err(error) if error.kind() == ErrorKind::NotFound && !full.is_symlink() => None,
            read => Some(ledger::hash(&read.map_err(failed)?)),
        };
        let hash = ledger::hash(bytes);
        let is_ours = |present| old.is_some_and(|old| old.hashes.contains(present));
        let mut line = Written { path: file.path.clone(), ..Written::default() };
        match &present {
            Some(present) if *present == hash && old.is_none() => return Ok(None),
            Some(present) if *present == hash => {}
            Some(present) if !is_ours(present) => {
                let why = if old.is_some() { "was changed since vaultbake wrote it" } else { "is not vaultbake's" };
                let message = format!("{} {why}, so it is left as it is; move or delete it", full.display());
                return Err(Diagnostic::new(Code::Conflict, message));
            }
            _ => {
                line.hashes = present.into_iter().chain([hash.clone()]).collect();
                ledger::append(&self.ledger_path, [&line]).map_err(failed)?;
                write_atomically(&full, bytes).map_err(failed)?;
            }
        }
        (line.hashes, line.version, line.stamp) =
            (vec![hash], file.version, Some(Stamp::identity_at(&full).map_err(failed)?));
        Ok(Some(line).filter(|line| old != Some(line)))
    }

    /// Returns whether the ledger is shorter for it.
    fn remove_unwanted<T>(&self, ledger: &mut Ledger, wanted: &[Wanted<T>]) -> bool {
        let (wanted, before): (FxHashSet<_>, _) = (wanted.iter().map(|file| &file.path).collect(), ledger.files.len());
        // What cannot be deleted now, such as a file open on Windows, stays listed.
        ledger.files.retain(|path, file| wanted.contains(path) || self.remove(file).is_err());
        ledger.files.len() < before
    }

    fn remove(&self, file: &Written) -> io::Result<()> {
        let full = self.folder.join(&*file.path);
        if check_stays_inside(&self.folder, &full).is_err() {
            return Ok(());
        }
        if fs::read(&full).is_ok_and(|bytes| file.hashes.contains(&ledger::hash(&bytes))) {
            fs::remove_file(&full)?;
        }
        drop(fs::remove_file(full.with_added_extension(TEMPORARY_EXTENSION)));
        // Removing a folder fails unless it is empty.
        full.ancestors().skip(1).take_while(|folder| *folder != self.folder).try_for_each(fs::remove_dir).ok();
        Ok(())
    }
}
