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

/// Windows refuses while another program has either file open. A virus scanner soon lets go, but the game does not.
pub fn replace_file(from: &Path, to: &Path) -> io::Result<()> {
    let mut pauses = [5, 20, 100, 400].into_iter().map(Duration::from_millis);
    loop {
        match (fs::rename(from, to), pauses.next()) {
            (Err(error), _) if !may_be_in_use(&error, to) => return Err(error),
            (Err(_), Some(pause)) => std::thread::sleep(pause),
            (Err(error), None) => {
                return Err(io::Error::new(error.kind(), format!("another program may have it open: {error}")));
            }
            (Ok(()), _) => return Ok(()),
        }
    }
}

/// Windows gives the same error for an open file as for a read-only one or a folder.
fn may_be_in_use(error: &io::Error, path: &Path) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows)
        && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
        && !path.metadata().is_ok_and(|found| found.is_dir() || found.permissions().readonly())
}

pub fn cannot_write(path: &Path, error: io::Error) -> Diagnostic {
    Diagnostic::new(Code::Unwritable, format!("cannot write to {}: {error}", path.display()))
}
