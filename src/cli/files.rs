//! The files that a command line names.

use crate::config::Config;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_keys::normalize;
use vaultbake_source::{cannot_read, join_case_blind, read_file, resolve_folder};

/// Finds a file whatever the letter case of the typed path, and with either slash.
pub fn typed_path(typed: &str) -> PathBuf {
    join_case_blind(Path::new(""), typed)
}

/// Returns the name that `[encodings]` is matched against: the file's key in the layers, or else its whole path.
pub fn key_or_path(path: &Path, config: &Config) -> String {
    config.roots.key_of(path).unwrap_or_else(|| normalize("", &resolve_folder(path).to_string_lossy()))
}

pub fn read(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    read_file(path).map_err(|error| cannot_read(&path.to_string_lossy(), &error))
}
