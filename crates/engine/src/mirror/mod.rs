//! Keeps a folder of unhashed files equal to a wanted set.
//!
//! A file is the mirror's to replace or delete only while it holds what the mirror put there.

mod archive;
mod files;
mod ledger;
#[cfg(test)]
mod tests;
mod wanted;

pub use archive::ArchiveMirror;
pub use wanted::{Made, Original, Wanted, version};

use crate::Touched;
use crate::power_cut::AtRisk;
use ledger::{Ledger, WrittenFile};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_keys::parent;
use vaultbake_source::{MIRROR_MARKER, Stamp, Tree, cannot_write, marker_beside};

/// A folder in the way of a whole mod should not cost a screen of errors for each file.
const MOST_REPORTS: usize = 10;

pub struct Mirror {
    folder: PathBuf,
    ledger_path: PathBuf,
    /// This is the folder, or else the one archive in it that is ours.
    place: PathBuf,
    state: Mutex<MirrorState>,
}

#[derive(Default)]
struct MirrorState {
    /// The first update loads it and holds it against the disk. Later ones trust it.
    ledger: Option<Ledger>,
    /// Every folder that has held a listed file, from the mirror's own.
    folders: FxHashSet<String>,
    /// The last update left something undone.
    is_behind: bool,
}

impl Mirror {
    /// `folder` is absolute and free of links. Nothing in it will be taken as input.
    pub fn new(folder: PathBuf) -> Self {
        Mirror { ledger_path: folder.join(MIRROR_MARKER), place: folder.clone(), folder, state: Mutex::default() }
    }

    /// Keeps one archive, in a folder that is otherwise not ours. Its wanted path is its file name.
    fn of_archive(file: &Path) -> Self {
        let folder = file.parent().unwrap_or(file).to_path_buf();
        Mirror { folder, ledger_path: marker_beside(file), place: file.to_path_buf(), state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, MirrorState> {
        self.state.lock().expect("nothing panics under this lock")
    }

    pub fn is_current(&self) -> bool {
        !self.state().is_behind
    }

    /// The paths at and below which nothing is input. A mirror that was refused has none.
    pub fn places(&self) -> Vec<PathBuf> {
        self.state().ledger.iter().flat_map(|_| [self.place.clone(), self.ledger_path.clone()]).collect()
    }

    /// The folders that a watcher must cover to see any of its files change.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.state().folders.iter().map(|folder| self.folder.iter().chain(Path::new(folder)).collect()).collect()
    }

    /// Returns whether something else has been at its files. The next update deals with those.
    pub fn recheck(&self, touched: &Touched) -> bool {
        let MirrorState { ledger: kept, folders, .. } = &mut *self.state();
        if kept.take_if(|_| !self.ledger_path.exists()).is_some() {
            return true;
        }
        let Some(ledger) = kept else { return false };
        let distrust = |file: &mut WrittenFile| self.is_disturbed(file) && file.version.take().is_some();
        match touched.below(&self.folder).filter(|paths| !paths.iter().any(|path| folders.contains(path))) {
            Some(paths) => paths.iter().filter(|path| ledger.files.get_mut(&***path).is_some_and(distrust)).count() > 0,
            None => ledger.files.par_iter_mut().map(|(_, file)| distrust(file)).reduce(|| false, |a, b| a || b),
        }
    }

    fn is_disturbed(&self, file: &WrittenFile) -> bool {
        Stamp::identity_at(&self.folder.join(&*file.path)).ok() != file.stamp
    }

    /// Writes what is new, changed or lost, and deletes what is no longer wanted. A file that
    /// `make` fails on stays as it is.
    pub fn update<T: Sync>(
        &self,
        tree: &Tree,
        wanted: &[Wanted<T>],
        make: impl Fn(&Wanted<T>) -> Result<Made, Diagnostic> + Sync,
    ) -> Vec<Diagnostic> {
        let MirrorState { ledger: kept, folders, is_behind } = &mut *self.state();
        let ledger =
            match kept.take().filter(|_| self.ledger_path.exists()).map_or_else(|| self.open(tree, folders), Ok) {
                Ok(ledger) => kept.insert(ledger),
                Err(problem) => {
                    *is_behind = true;
                    return vec![problem];
                }
            };
        let (mut still_wanted, mut stale) = (0, Vec::new());
        for file in wanted {
            let old = ledger.files.get(&file.path);
            still_wanted += usize::from(old.is_some());
            let differs = |old: &WrittenFile| old.version != file.version || old.read_only != file.read_only;
            if file.version.is_none() || old.is_none_or(differs) {
                stale.push(file);
            }
        }
        // This comes first, since a new file may need the place of an old folder, or differ only in case.
        let has_unwanted = still_wanted < ledger.files.len();
        if has_unwanted {
            let wanted: FxHashSet<_> = wanted.iter().map(|file| &file.path).collect();
            // What cannot be deleted now, such as a file open on Windows, stays listed.
            ledger.files.retain(|path, file| wanted.contains(path) || self.remove(file).is_err());
        }
        *is_behind = still_wanted < ledger.files.len();

        let outcomes: Vec<_> = stale.par_iter().map(|file| self.put(file, make(file)?, ledger)).collect();
        let (mut written, mut problems) = (Vec::new(), Vec::new());
        for (file, outcome) in stale.iter().zip(outcomes) {
            let put = outcome.map_err(|problem| problems.push(problem)).unwrap_or_default();
            *is_behind |= put.line.as_ref().is_some_and(|line| line.version != file.version);
            written.extend(put.line);
            problems.extend(put.warning);
        }
        let noted = if written.is_empty() { Ok(()) } else { ledger::append(&self.ledger_path, &written) };
        note_folders(folders, &written);
        written.into_iter().for_each(|file| ledger.note(file));
        let is_untidy = has_unwanted || ledger.outdated > ledger.files.len().max(100) / 2;
        // A damaged ledger stays so until every file has been looked at, since saving it ends the benefit of the doubt.
        let needs_saving = if ledger.is_damaged { !problems.iter().any(Diagnostic::is_error) } else { is_untidy };
        let saved = noted.and_then(|()| if needs_saving { ledger.save(&self.ledger_path) } else { Ok(()) });
        problems.extend(saved.err().map(|error| cannot_write(&self.ledger_path, error)));
        *is_behind |= problems.iter().any(Diagnostic::is_error);
        self.first_few(problems)
    }

    fn first_few(&self, mut problems: Vec<Diagnostic>) -> Vec<Diagnostic> {
        problems.sort_by_key(|problem| !problem.is_error());
        let rest = problems.split_off(MOST_REPORTS.min(problems.len()));
        let (code, state) = match rest.first() {
            None => return problems,
            Some(next) if next.is_error() => (Code::Unwritable, "are not up to date"),
            Some(next) => (next.code, "were set aside"),
        };
        problems.push(Diagnostic::new(code, format!("{} more files in {} {state}", rest.len(), self.folder.display())));
        problems
    }

    fn open(&self, tree: &Tree, folders: &mut FxHashSet<String>) -> Result<Ledger, Diagnostic> {
        if let Some(source) = (self.place == self.folder).then(|| tree.source_below(&self.folder)).flatten() {
            let (folder, source) = (self.folder.display(), source.display());
            let message = format!("cannot write to {folder}, which holds the source {source}; choose another folder");
            return Err(Diagnostic::new(Code::Conflict, message));
        }
        let failed = |error| cannot_write(&self.folder, error);
        let at_risk = AtRisk::of_list(&self.ledger_path);
        let Some(mut ledger) = Ledger::load(&self.ledger_path).map_err(failed)? else {
            let mut ledger = Ledger::default();
            return ledger.save(&self.ledger_path).map(|()| ledger).map_err(failed);
        };
        ledger.files.par_iter_mut().for_each(|(path, file)| {
            if self.is_disturbed(file) || at_risk.is_any() && at_risk.includes(&self.folder.join(&**path)) {
                file.version = None;
            }
        });
        note_folders(folders, ledger.files.values());
        Ok(ledger)
    }
}

fn note_folders<'a>(folders: &mut FxHashSet<String>, files: impl IntoIterator<Item = &'a WrittenFile>) {
    for file in files {
        let mut folder = parent(&file.path);
        while !folders.contains(folder) {
            folders.insert(folder.to_owned());
            folder = parent(folder);
        }
    }
}
