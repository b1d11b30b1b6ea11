//! Writes an archive's files into a folder, and nowhere else.

use super::{Archive, check_portable, check_stays_inside};
use crate::UserFile;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_keys::{file_name, parent};

/// Returns how many files are in place, and what was wrong with the rest. `target` is free of links.
pub fn unpack(archive: &Archive, target: &Path, force: bool) -> (usize, Vec<Diagnostic>) {
    let name = archive.path.display().to_string();
    let refuse = |code, path: &str, why: String| {
        Diagnostic::new(code, format!("the entry `{path}` is not unpacked: {why}")).at(Location::file(&name))
    };
    let (mut places, mut taken) = (UnpackedPlaces { target, folders: FxHashMap::default() }, FxHashSet::default());
    let (mut planned, mut problems) = (Vec::new(), Vec::new());
    for (index, path) in archive.files() {
        match check_portable(&path) {
            Err(why) => problems.push(refuse(Code::Malformed, &path, why)),
            Ok(()) if taken.insert(path.to_lowercase()) => planned.push((index, places.of(&path), path)),
            Ok(()) => problems.push(refuse(Code::DuplicateKey, &path, "an earlier one has the same path".into())),
        }
    }
    let write = |(index, file, path): &(usize, PathBuf, String)| {
        let unwritable = |error: std::io::Error| refuse(Code::Unwritable, path, error.to_string());
        let bytes = archive.read(*index).map_err(|error| refuse(Code::Malformed, path, error.to_string()))?;
        let place = UserFile::find(file).map_err(unwritable)?;
        check_stays_inside(target, place.path()).map_err(unwritable)?;
        if force || file.symlink_metadata().is_err() {
            place.write(&bytes).map_err(unwritable)
        } else if std::fs::read(file).is_ok_and(|present| present == bytes) {
            Ok(())
        } else {
            Err(refuse(Code::Conflict, path, format!("{} is there and differs; --force replaces it", file.display())))
        }
    };
    let failures: Vec<_> = planned.par_iter().filter_map(|file| write(file).err()).collect();
    let count = planned.len() - failures.len();
    problems.extend(failures);
    (count, problems)
}

/// Gives each name one spelling, as Windows would: the one on disk, else the first that is asked for.
struct UnpackedPlaces<'a> {
    target: &'a Path,
    /// Each folder is kept under its path in lower case. It has its place on disk, and the names that it held, each
    /// under its lower case.
    folders: FxHashMap<String, (PathBuf, FxHashMap<String, OsString>)>,
}

impl UnpackedPlaces<'_> {
    fn of(&mut self, path: &str) -> PathBuf {
        if path.is_empty() {
            return self.target.to_path_buf();
        }
        let (folder, name) = (parent(path).to_lowercase(), file_name(path));
        if !self.folders.contains_key(&folder) {
            let place = self.of(parent(path));
            let names = std::fs::read_dir(&place).into_iter().flatten().flatten().map(|entry| entry.file_name());
            let names = names.map(|name| (name.to_string_lossy().to_lowercase(), name)).collect();
            self.folders.insert(folder.clone(), (place, names));
        }
        let (place, names) = &self.folders[&folder];
        place.join(names.get(&name.to_lowercase()).map_or(name.as_ref(), OsString::as_os_str))
    }
}
