//! Runs git.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use vaultbake_diagnostics::{Code, Diagnostic};

/// Returns what git printed, if it succeeded.
pub fn run(folder: &Path, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Vec<u8>, Diagnostic> {
    let output = Command::new("git").args(arguments).current_dir(folder).stdin(Stdio::null()).output();
    let output = output.map_err(|error| Diagnostic::new(Code::Config, format!("cannot run git: {error}")))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    Err(Diagnostic::new(Code::Config, format!("git says: {}", String::from_utf8_lossy(&output.stderr).trim())))
}
