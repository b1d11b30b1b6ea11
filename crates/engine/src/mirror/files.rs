//! Writes and deletes one file of a mirror, without ever losing what someone else put there.

use super::ledger::{self, Ledger, WrittenFile};
use super::{Made, Mirror, Wanted};
use crate::power_cut::is_torn;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_source::{
    TEMPORARY_EXTENSION, cannot_write, check_portable, check_stays_inside, read_with_last_write, write_atomically,
};

/// Files that may be someone else's go to this folder when the ledger can no longer tell.
const KEPT: &str = ".vaultbake-kept";

#[derive(Default)]
pub struct Put {
    /// The file's new line in the ledger, if it needs one.
    pub line: Option<WrittenFile>,
    pub warning: Option<Diagnostic>,
}

impl Mirror {
    pub(super) fn put<T>(&self, file: &Wanted<T>, made: Made, ledger: &Ledger) -> Result<Put, Diagnostic> {
        let (full, old) = (self.folder.join(&*file.path), ledger.files.get(&file.path));
        let failed = |error| cannot_write(&full, error);
        check_portable(&file.path).map_err(io::Error::other).map_err(failed)?;
        check_stays_inside(&self.folder, &full).map_err(failed)?;
        let present = match read_with_last_write(&full) {
            Err(error) if error.kind() == ErrorKind::NotFound && !full.is_symlink() => None,
            read => Some(read.map_err(failed)?),
        };
        let equal_write = present.as_ref().filter(|(bytes, _)| *bytes == made.bytes).map(|(_, last_write)| *last_write);
        let is_equal = equal_write.is_some();
        if is_equal && old.is_none() && !ledger.is_damaged {
            return Ok(Put::default());
        }
        let (mut hashes, mut warning) = (vec![ledger::hash(&made.bytes)], None);
        if let Some((present, _)) = present.filter(|_| !is_equal) {
            let hash = ledger::hash(&present);
            if old.is_some_and(|old| old.hashes.contains(&hash)) {
                hashes.push(hash);
            } else if !is_torn(&present, &made.bytes) {
                warning = Some(self.make_way(&file.path, &hash, ledger)?);
            }
        }
        let mut line =
            WrittenFile { path: file.path.clone(), hashes, read_only: file.read_only, ..WrittenFile::default() };
        let last_write = match equal_write {
            Some(last_write) if !old.is_some_and(|old| old.read_only && !file.read_only) => last_write,
            _ => {
                ledger::append(&self.ledger_path, [&line]).map_err(failed)?;
                allow_replacing(&full, old);
                write_atomically(&full, &made.bytes).map_err(failed)?
            }
        };
        if file.read_only {
            set_read_only(&full, true).map_err(failed)?;
        }
        (line.version, line.stamp) = (made.version, Some(last_write.identity_at(&full).map_err(failed)?));
        Ok(Put { line: Some(line).filter(|line| old != Some(line)), warning })
    }

    /// Deals with a file in the way that is not known to be ours, and returns a warning if it has gone.
    fn make_way(&self, path: &str, hash: &str, ledger: &Ledger) -> Result<Diagnostic, Diagnostic> {
        let full = self.folder.join(path);
        if !ledger.is_damaged {
            let is_listed = ledger.files.contains_key(path);
            let why = if is_listed { "was changed since vaultbake wrote it" } else { "is not vaultbake's" };
            let message = format!("{} {why}, so it is left as it is; move or delete it", full.display());
            return Err(Diagnostic::new(Code::Conflict, message));
        }
        // The hash keeps it from replacing a file that was set aside earlier.
        let kept = self.folder.join(KEPT).join(path).with_added_extension(hash);
        let moved = kept.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(&full, &kept));
        moved.map_err(|error| cannot_write(&kept, error))?;
        let message = format!(
            "{} was damaged, so {} may not be vaultbake's; it is kept as {}",
            self.ledger_path.display(),
            full.display(),
            kept.display()
        );
        Ok(Diagnostic::new(Code::SetAside, message))
    }

    pub(super) fn remove(&self, file: &WrittenFile) -> io::Result<()> {
        let full = self.folder.join(&*file.path);
        if check_stays_inside(&self.folder, &full).is_err() {
            return Ok(());
        }
        match fs::read(&full) {
            Ok(bytes) if is_torn(&bytes, &[]) || file.hashes.contains(&ledger::hash(&bytes)) => {
                allow_replacing(&full, Some(file));
                fs::remove_file(&full)?;
            }
            // It may still be ours, so it has to stay listed until it can be read.
            Err(error) if full.is_file() => return Err(error),
            _ => {}
        }
        drop(fs::remove_file(full.with_added_extension(TEMPORARY_EXTENSION)));
        // Removing a folder fails unless it is empty.
        full.ancestors().skip(1).take_while(|folder| *folder != self.folder).try_for_each(fs::remove_dir).ok();
        Ok(())
    }
}

fn set_read_only(path: &Path, read_only: bool) -> io::Result<()> {
    let mut permissions = path.metadata()?.permissions();
    permissions.set_readonly(read_only);
    fs::set_permissions(path, permissions)
}

/// Windows neither replaces nor deletes a read-only file. If this fails, the step after it says why.
fn allow_replacing(path: &Path, old: Option<&WrittenFile>) {
    if cfg!(windows) && old.is_some_and(|old| old.read_only) {
        drop(set_read_only(path, false));
    }
}
