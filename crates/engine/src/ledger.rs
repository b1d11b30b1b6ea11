//! Which outputs are ours to delete, and which of those the manifest no longer lists.

use rustc_hash::FxHashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use vaultbake_source::write_atomically;

/// One path a line, added before the file is written, so even a killed run leaves nothing unlisted.
const FILE: &str = ".cache/ledger";

/// A sweep tries this many files before it gives way, so that it keeps up with constant saves.
const FEWEST_TRIED: usize = 16;

pub enum Sweeping {
    /// More files are due now.
    Unfinished,
    Ended {
        next_due: Option<Instant>,
    },
}

#[derive(Default)]
struct Standing {
    is_ours: bool,
    /// This counts the manifest's entries that name the file.
    listings: u32,
}

pub struct Ledger {
    path: PathBuf,
    file: Option<File>,
    standings: FxHashMap<String, Standing>,
    /// These are our files that have no listing, each with when a sweep first met it. They are kept apart so that the
    /// cost of a sweep does not grow with the tree.
    retired: FxHashMap<String, Option<Instant>>,
    /// This counts the lines whose files have been deleted.
    dead_lines: usize,
}

impl Ledger {
    pub fn of_folder(out: &Path) -> Self {
        let (file, standings, retired, dead_lines) = Default::default();
        Ledger { path: out.join(FILE), file, standings, retired, dead_lines }
    }

    /// Takes over what earlier runs wrote: the files on the ledger's lines, and all that the manifest lists.
    pub fn inherit<'a>(&mut self, listed: impl Iterator<Item = &'a String>) {
        let bytes = fs::read(&self.path).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        self.standings.values_mut().for_each(|standing| standing.listings = 0);
        self.standings.extend(Vec::from_iter(
            text.lines().map(|line| (line.to_owned(), Standing { is_ours: true, listings: 0 })),
        ));
        for path in listed {
            if !self.add_listing(path) {
                // Failing to note it only means that a crash could leave the file behind.
                drop(self.claim(path));
            }
        }
        for (path, _) in self.standings.iter().filter(|(_, standing)| standing.is_ours && standing.listings == 0) {
            self.retired.entry(path.clone()).or_default();
        }
    }

    /// Returns whether the file is ours.
    fn add_listing(&mut self, path: &str) -> bool {
        self.retired.remove(path);
        let standing = match self.standings.get_mut(path) {
            Some(standing) => standing,
            None => self.standings.entry(path.to_owned()).or_default(),
        };
        standing.listings += 1;
        standing.is_ours
    }

    /// Follows a change of the manifest. A file is given once for each entry that has come or gone with it.
    pub fn relist<'a>(&mut self, added: impl Iterator<Item = &'a String>, dropped: impl Iterator<Item = &'a String>) {
        added.for_each(|path| _ = self.add_listing(path));
        for path in dropped {
            let standing = self.standings.get_mut(path).expect("each listed file has been counted");
            standing.listings -= 1;
            if standing.listings == 0 && standing.is_ours {
                self.retired.insert(path.clone(), None);
            }
        }
    }

    /// Call it before the file is written.
    pub fn claim(&mut self, path: &str) -> io::Result<()> {
        if self.standings.get(path).is_some_and(|standing| standing.is_ours) {
            return Ok(());
        }
        let file = match &mut self.file {
            Some(file) => file,
            unopened => {
                let mut file = File::options().create(true).append(true).open(&self.path)?;
                // Ends any line that a killed run left unfinished.
                file.write_all(b"\n")?;
                unopened.insert(file)
            }
        };
        file.write_all(format!("{path}\n").as_bytes())?;
        let standing = self.standings.entry(path.to_owned()).or_default();
        standing.is_ours = true;
        if standing.listings == 0 {
            self.retired.insert(path.to_owned(), None);
        }
        Ok(())
    }

    /// Starts a retired file's grace anew.
    pub fn reprieve(&mut self, path: &str) {
        self.retired.get_mut(path).into_iter().for_each(|since| *since = None);
    }

    /// Deletes at `most` so many files that have been retired for `grace`. `delete` returns whether the file is gone.
    pub fn sweep(
        &mut self,
        grace: Duration,
        most: usize,
        is_called_off: &dyn Fn() -> bool,
        mut delete: impl FnMut(&str) -> bool,
    ) -> io::Result<Sweeping> {
        let (now, mut gone, mut is_unfinished) = (Instant::now(), Vec::new(), false);
        let due = self
            .retired
            .iter_mut()
            .filter_map(|(path, since)| (*since.get_or_insert(now) + grace <= now).then_some((path, since)));
        for (tried, (path, since)) in due.enumerate() {
            // Only deletions count towards `most`, or files that cannot go would fill every turn.
            is_unfinished = gone.len() == most || tried >= FEWEST_TRIED && is_called_off();
            if is_unfinished {
                break;
            }
            // What cannot be deleted now, such as a file open on Windows, stays in the ledger.
            *since = None;
            gone.extend(delete(path).then(|| path.clone()));
        }
        for path in &gone {
            self.retired.remove(path);
            self.standings.remove(path);
        }
        self.dead_lines += gone.len();
        if is_unfinished {
            return Ok(Sweeping::Unfinished);
        }
        // A dead line does no harm, so a large ledger is not written again for a few.
        let is_last_sweep = most == usize::MAX;
        if self.dead_lines > if is_last_sweep { 0 } else { self.standings.len() } {
            self.write_anew()?;
        }
        Ok(Sweeping::Ended { next_due: self.retired.values().flatten().min().map(|since| *since + grace) })
    }

    fn write_anew(&mut self) -> io::Result<()> {
        self.file = None;
        let ours = self.standings.iter().filter(|(_, standing)| standing.is_ours);
        write_atomically(&self.path, String::from_iter(ours.flat_map(|(path, _)| [path, "\n"])).as_bytes())?;
        self.dead_lines = 0;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn sweeps_that_are_always_called_off_still_come_to_an_end() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join(".cache")).unwrap();
        let mut ledger = Ledger::of_folder(folder.path());
        (0..3 * FEWEST_TRIED).for_each(|number| ledger.claim(&format!("file{number}")).unwrap());
        let sweep = |_| {
            let mut deleted = Vec::new();
            let ended =
                ledger.sweep(Duration::ZERO, 500, &|| true, |path| !deleted.push_mut(path.to_owned()).is_empty());
            (deleted.len(), matches!(ended.unwrap(), Sweeping::Unfinished))
        };
        assert_eq!([0; 3].map(sweep), [(FEWEST_TRIED, true), (FEWEST_TRIED, true), (FEWEST_TRIED, false)]);
    }

    #[test]
    fn a_sweep_deletes_exactly_our_files_that_no_entry_names() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join(".cache")).unwrap();
        let mut random = fastrand::Rng::with_seed(21);
        let (mut ledger, mut ours) = (Ledger::of_folder(folder.path()), BTreeSet::new());
        let mut entries: [Option<String>; 6] = Default::default();
        for step in 0..2000 {
            let path = format!("file{}", random.u8(..8));
            match random.u8(..8) {
                0..=2 => {
                    ledger.claim(&path).unwrap();
                    ours.insert(path);
                }
                3..=5 => {
                    let new = random.bool().then_some(path);
                    let old = std::mem::replace(&mut entries[random.usize(..6)], new.clone());
                    ledger.relist(new.iter(), old.iter());
                }
                6 => {
                    if random.bool() {
                        ledger = Ledger::of_folder(folder.path());
                    }
                    ledger.inherit(entries.iter().flatten());
                    ours.extend(entries.iter().flatten().cloned());
                }
                _ => {
                    let mut deleted = BTreeSet::new();
                    let delete = |path: &str| path.is_empty() || deleted.insert(path.to_owned());
                    ledger.sweep(Duration::ZERO, usize::MAX, &|| false, delete).unwrap();
                    let unlisted = ours.extract_if(.., |path| !entries.iter().flatten().any(|listed| listed == path));
                    assert_eq!(deleted, unlisted.collect(), "step {step}");
                }
            }
        }
    }
}
