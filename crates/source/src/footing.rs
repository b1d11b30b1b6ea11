//! Notices when a folder or a link that the project depends on is moved or swapped, which sends no event in any watched
//! folder.

use super::{join_case_blind, resolve_folder};
use std::path::{Path, PathBuf};

/// A path as the user typed it, and where it led then.
#[derive(Debug, Clone)]
pub struct TypedPath {
    base: PathBuf,
    typed: String,
    /// This is absolute and free of links.
    pub real: PathBuf,
}

impl TypedPath {
    pub fn follow(base: &Path, typed: &str) -> Self {
        TypedPath { base: base.into(), typed: typed.into(), real: resolve_folder(&join_case_blind(base, typed)) }
    }

    /// A link on the way may have been pointed elsewhere, or a folder renamed to another letter case.
    pub fn leads_elsewhere(&self) -> bool {
        TypedPath::follow(&self.base, &self.typed).real != self.real
    }
}

/// Tells a folder from another that has taken its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct FolderIdentity {
    pub device: u64,
    node: u64,
}

impl FolderIdentity {
    /// Gives `None` if nothing is at `path`.
    pub fn at(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        #[cfg(unix)]
        let (device, node) = {
            use std::os::unix::fs::MetadataExt;
            (metadata.dev(), metadata.ino())
        };
        #[cfg(windows)]
        let (device, node) = (0, std::os::windows::fs::MetadataExt::creation_time(&metadata));
        Some(FolderIdentity { device, node })
    }
}

/// Where the link at `link` leads in the end. That place need not exist.
pub(super) fn link_target(link: &Path) -> Option<PathBuf> {
    Some(resolve_folder(&link.parent()?.join(std::fs::read_link(link).ok()?)))
}
