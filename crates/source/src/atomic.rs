//! Replaces a file in one step: readers see the old one or the new one, never a part.

use super::stamp::LastWrite;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use vaultbake_diagnostics::{Code, Diagnostic};

pub const TEMPORARY_EXTENSION: &str = "vaultbake-tmp";

pub fn temporary_name(path: &Path) -> PathBuf {
    path.with_added_extension(TEMPORARY_EXTENSION)
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<LastWrite> {
    let temporary = temporary_name(path);
    let mut written = write_new(&temporary, bytes);
    if let (Err(error), Some(folder)) = (&written, path.parent())
        && error.kind() == ErrorKind::NotFound
    {
        written = fs::create_dir_all(folder).and_then(|()| write_new(&temporary, bytes));
    }
    written
        .and_then(|last_write| replace_file(&temporary, path).map(|()| last_write))
        .inspect_err(|_| drop(fs::remove_file(&temporary)))
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<LastWrite> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    // The system dates writes by a coarse clock, so another write in the same tick would get the same time.
    drop(file.set_modified(SystemTime::now()));
    Ok(LastWrite::of(&file.metadata()?))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stamp;

    #[test]
    fn a_write_that_follows_ours_at_once_is_not_taken_for_ours() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("output");
        for intruder in ["junk", "longer junk"] {
            let ours = write_atomically(&path, b"ours").unwrap();
            assert_eq!(ours.identity_at(&path).unwrap(), Stamp::identity_at(&path).unwrap());
            fs::write(&path, intruder).unwrap();
            assert_ne!(ours.identity_at(&path).unwrap(), Stamp::identity_at(&path).unwrap());
        }
    }
}
