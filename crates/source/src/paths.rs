//! Paths on disk, found as Windows would find them.

use super::plain_spelling;
use std::path::{Component, Path, PathBuf};

/// Follows a typed path from `base`. Each part matches in any letter case, an exact match first.
/// Parts that match nothing are kept as typed.
pub fn join_case_blind(base: &Path, typed: &str) -> PathBuf {
    let typed = typed.replace('\\', "/");
    let exact = base.join(&typed);
    if exact.exists() {
        return exact;
    }
    let mut path = base.to_path_buf();
    for component in Path::new(&typed).components() {
        let twin = match component {
            Component::Normal(name) if !path.join(name).exists() => case_twin(&path, &name.to_string_lossy()),
            _ => None,
        };
        path.push(twin.as_deref().unwrap_or(component.as_os_str()));
    }
    path
}

fn case_twin(folder: &Path, name: &str) -> Option<std::ffi::OsString> {
    let wanted = name.to_lowercase();
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let names = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name());
    names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).min()
}

/// An absolute path without links, even if its last parts do not exist yet.
pub fn resolve_folder(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_path_buf());
    let resolved = absolute.ancestors().find_map(|known| {
        let rest = absolute.strip_prefix(known).ok()?;
        Some(plain_spelling(known.canonicalize().ok()?).components().chain(rest.components()).collect())
    });
    resolved.unwrap_or(absolute)
}

/// The closest existing folder above `path`: where a watcher would see it appear.
pub fn nearest_folder(path: &Path) -> Option<PathBuf> {
    resolve_folder(path.parent()?).ancestors().find(|folder| folder.is_dir()).map(Path::to_path_buf)
}
