//! Lists a part of one layer.

use super::Stamp;
use super::footing::link_target;
use rayon::prelude::*;
use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Every output folder holds this file. Such a folder is never input, wherever it lies.
pub const OUTPUT_MARKER: &str = ".cache/vaultbake.lock";

/// Every mirror's folder holds this file, and is not input either, unless it is a layer itself.
pub const MIRROR_MARKER: &str = ".vaultbake-files";

/// Returns the path of the file that marks an archive as a mirror's, as [`MIRROR_MARKER`] marks a folder.
pub fn marker_beside(archive: &Path) -> PathBuf {
    archive.with_file_name(format!(".{}{MIRROR_MARKER}", archive.file_name().unwrap_or_default().display()))
}

/// The first path of each pair is relative to the layer.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<(PathBuf, Stamp)>,
    /// Each folder is paired with its real path, with links resolved.
    pub folders: Vec<(PathBuf, PathBuf)>,
    /// Each link is paired with the path that it points to, which need not exist.
    pub links: Vec<(PathBuf, PathBuf)>,
    pub unreadable: Vec<(PathBuf, String)>,
    /// The output folders of other builds were not entered. Each is given with its real path.
    pub outputs: Vec<(PathBuf, PathBuf)>,
}

pub struct Scanner<'a> {
    pub root: &'a Path,
    pub out: &'a Path,
    pub now: SystemTime,
}

impl Scanner<'_> {
    /// `above` holds the real paths of the folders that lead to `path`, outermost first.
    pub fn scan(&self, path: &Path, above: &[PathBuf]) -> Listing {
        let mut listing = Listing::default();
        let full = self.root.join(path);
        let metadata = if above.is_empty() { fs::metadata(&full) } else { fs::symlink_metadata(&full) };
        if let Some(real) =
            metadata.ok().and_then(|metadata| self.visit(path.to_path_buf(), metadata, above, &mut listing))
        {
            self.list_folder(real, above, &mut listing);
        }
        listing
    }

    /// Records a file, or returns a folder to enter with its real path.
    fn visit(
        &self,
        path: PathBuf,
        mut metadata: Metadata,
        above: &[PathBuf],
        listing: &mut Listing,
    ) -> Option<(PathBuf, PathBuf)> {
        let mut target = None;
        if metadata.is_symlink() {
            let link = self.root.join(&path);
            let real = link_target(&link)?;
            // A link to a folder that we are already in would never end.
            if above.iter().any(|folder| folder.starts_with(&real)) {
                return None;
            }
            listing.links.push((path.clone(), real.clone()));
            metadata = fs::metadata(&link).ok()?;
            target = Some(real);
        }
        if metadata.is_file() {
            let is_archive =
                path.extension().is_some_and(|own| ["dat", "zip"].iter().any(|it| own.eq_ignore_ascii_case(it)));
            if !(is_archive && marker_beside(&self.root.join(&path)).exists()) {
                let stamp = Stamp::of(&metadata, || self.root.join(&path), self.now);
                listing.files.push((path, stamp));
            }
            return None;
        }
        let real = match (above.last(), path.file_name()) {
            (_, Some(name)) if name.as_encoded_bytes().starts_with(b".") => return None,
            (Some(folder), Some(name)) => target.unwrap_or_else(|| folder.join(name)),
            _ => self.root.to_path_buf(),
        };
        (metadata.is_dir() && !real.starts_with(self.out)).then_some((path, real))
    }

    fn list_folder(&self, (path, real): (PathBuf, PathBuf), above: &[PathBuf], listing: &mut Listing) {
        let entries: Vec<_> = match fs::read_dir(&real).and_then(Iterator::collect) {
            Ok(entries) => entries,
            Err(error) if error.kind() == ErrorKind::NotFound => return,
            Err(error) => return listing.unreadable.push((path, error.to_string())),
        };
        for name in entries.iter().filter(|_| !above.is_empty()).map(fs::DirEntry::file_name) {
            if name == MIRROR_MARKER {
                return;
            } else if name == ".cache" && real.join(OUTPUT_MARKER).exists() {
                return listing.outputs.push((path, real));
            }
        }
        let above = [above, std::slice::from_ref(&real)].concat();
        let parts: Vec<Listing> = entries
            .par_chunks(256)
            .map(|entries| {
                let mut part = Listing::default();
                let mut folders = Vec::new();
                for entry in entries {
                    let Ok(metadata) = entry.metadata() else { continue };
                    folders.extend(self.visit(path.join(entry.file_name()), metadata, &above, &mut part));
                }
                let nested = folders.into_par_iter().map(|folder| {
                    let mut nested = Listing::default();
                    self.list_folder(folder, &above, &mut nested);
                    nested
                });
                nested.collect::<Vec<_>>().into_iter().for_each(|nested| part.append(nested));
                part
            })
            .collect();
        parts.into_iter().for_each(|part| listing.append(part));
        listing.folders.push((path, real));
    }
}

impl Listing {
    fn append(&mut self, other: Listing) {
        self.files.extend(other.files);
        self.folders.extend(other.folders);
        self.links.extend(other.links);
        self.unreadable.extend(other.unreadable);
        self.outputs.extend(other.outputs);
    }
}
