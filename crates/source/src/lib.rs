//! Presents the layers as one tree of files that ignores letter case. This crate knows nothing of what a file means.
//!
//! Every input has a *name* that does not depend on where the project lies. In the tree that is its key: the path in
//! lower case with `/`. A file outside the tree is `/<root>/<path>`, where the root is `layer0`, `include0`, `palette`,
//! `project` or `absolute` and the path may climb with `..`.

mod archive;
mod atomic;
mod footing;
mod ini;
mod install;
mod layer;
mod lookup;
mod packing;
mod paths;
mod portable;
mod rescan;
mod saving;
mod scan;
mod stamp;
mod stored;
mod tree;
mod unpacking;
mod user_file;
mod verbatim;
mod zip;

pub use archive::Archive;
pub use atomic::{TEMPORARY_EXTENSION, cannot_write, replace_file, temporary_name, write_atomically};
pub use footing::TypedPath;
#[cfg(fuzzing)]
pub use ini::value as ini_value;
pub use install::Install;
#[cfg(fuzzing)]
pub use install::mods_in_order;
pub use packing::{ArchiveFormat, Packed};
pub use paths::{join_case_blind, nearest_folder, resolve_folder};
pub use portable::{check_portable, check_stays_inside};
pub use rescan::Change;
pub use scan::{MIRROR_MARKER, OUTPUT_MARKER, marker_beside};
pub use stamp::{LastWrite, OpenFolder, Stamp, read_with_last_write};
pub use stored::{MAX_FILE_SIZE, Stored, cannot_read, read_file};
pub use tree::{File, Tree};
pub use unpacking::unpack;
pub use user_file::UserFile;
pub use verbatim::{plain_spelling, system_spelling};

use globset::GlobSet;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use vaultbake_keys::normalize;

/// Where, beside the outputs, the server has the sources that source maps name.
pub const SOURCES_ROUTE: &str = "sources/";

/// The folders of a project, all absolute and free of links.
#[derive(Debug, Clone, Default)]
pub struct Roots {
    /// Folders and archives, lowest priority first.
    pub layers: Vec<PathBuf>,
    pub install: Option<Install>,
    /// The layers before this one are there because the install has them.
    pub first_own: usize,
    /// The config's folder.
    pub project: PathBuf,
    pub includes: Vec<PathBuf>,
    pub palette_base: PathBuf,
    pub out: PathBuf,
    pub exclude: GlobSet,
    /// These are the paths from which the settings were worked out.
    pub typed: Vec<TypedPath>,
}

impl Roots {
    /// The key that a file on disk has, if it lies in a layer.
    pub fn key_of(&self, path: &Path) -> Option<String> {
        let real_path = resolve_folder(path);
        let inside = self.layers.iter().rev().find_map(|layer| real_path.strip_prefix(layer).ok())?;
        Some(normalize("", &inside.to_string_lossy()))
    }

    /// Whether the same settings would now give other folders. When real paths are given as
    /// `places`, an install is read again only if one of them is near it.
    pub fn is_outdated(&self, places: Option<&FxHashSet<PathBuf>>) -> bool {
        self.typed.iter().any(TypedPath::leads_elsewhere)
            || self.install.as_ref().is_some_and(|install| {
                places.is_none_or(|places| places.iter().any(|place| install.is_near(place)))
                    && Install::read(&install.folder) != *install
            })
    }
}
