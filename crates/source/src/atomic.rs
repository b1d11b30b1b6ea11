//! Replaces a file in one step: readers see the old one or the new one, never a part.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;
use vaultbake_diagnostics::{Code, Diagnostic};

pub const TEMPORARY_EXTENSION: &str = "vaultbake-tmp";

pub fn temporary_name(path: &Path) -> PathBuf {
    path.with_added_extension(TEMPORARY_EXTENSION)
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let temporary = temporary_name(path);
    let mut written = fs::write(&temporary, bytes);
    if let (Err(error), Some(folder)) = (&written, path.parent())
        && error.kind() == ErrorKind::NotFound
    {
        written = fs::create_dir_all(folder).and_then(|()| fs::write(&temporary, bytes));
    }
    written.and_then(|()| replace_file(&temporary, path)).inspect_err(|_| drop(fs::remove_file(&temporary)))
}

/// Windows refuses while another program, such as a virus scanner, has either file open.
pub fn replace_file(from: &Path, to: &Path) -> io::Result<()> {
    let mut pauses = [5, 20, 100, 400].into_iter().filter(|_| cfg!(windows));
    loop {
        match (fs::rename(from, to), pauses.next()) {
            (Err(_), Some(milliseconds)) => std::thread::sleep(Duration::from_millis(milliseconds)),
            (outcome, _) => return outcome,
        }
    }
}

pub fn cannot_write(path: &Path, error: io::Error) -> Diagnostic {
    Diagnostic::new(Code::Unwritable, format!("cannot write to {}: {error}", path.display()))
}
