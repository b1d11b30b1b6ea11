//! Replaces a file of the user's in one step, and leaves its links, owner and permissions as they were.

use super::atomic::{TEMPORARY_EXTENSION, replace_file};
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::atomic::{AtomicU32, Ordering};

/// Linux follows no more links than this.
const MOST_LINKS: usize = 40;

/// The place that a path leads to. There may be no file there yet.
pub struct UserFile {
    /// Its last part is not a link.
    path: PathBuf,
    occupant: Occupant,
}

enum Occupant {
    Nothing,
    File(Metadata),
    /// A device or a pipe, such as `/dev/null`, which is written to and never replaced.
    Stream,
}

impl UserFile {
    pub fn find(typed: &Path) -> io::Result<UserFile> {
        let mut path = typed.to_path_buf();
        for _ in 0..MOST_LINKS {
            if names_a_stream(&path) {
                return Ok(UserFile { path, occupant: Occupant::Stream });
            }
            let occupant = match path.symlink_metadata() {
                Err(error) if error.kind() == ErrorKind::NotFound => Occupant::Nothing,
                Err(error) => return Err(error),
                Ok(found) if found.is_file() => Occupant::File(found),
                Ok(_) if path.is_dir() => return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder")),
                Ok(found) if !found.is_symlink() => Occupant::Stream,
                Ok(_) => {
                    path = path.with_file_name(fs::read_link(&path)?);
                    continue;
                }
            };
            return Ok(UserFile { path, occupant });
        }
        Err(io::Error::other("its links form a loop"))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether writing would replace any bytes.
    pub fn has_contents(&self) -> bool {
        matches!(&self.occupant, Occupant::File(old) if old.len() > 0)
    }

    /// Whether the system would refuse to write into it. A rename does not ask that.
    pub fn is_write_protected(&self) -> bool {
        matches!(&self.occupant, Occupant::File(old) if old.permissions().readonly())
            && File::options().write(true).open(&self.path).is_err()
    }

    /// Writes a file that can be made again, and so does not wait for the disk.
    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        self.replace(bytes, |_| Ok(()))
    }

    /// Writes a source. It must reach the disk before it replaces the old one, or a power cut could lose both.
    pub fn write_durably(&self, bytes: &[u8]) -> io::Result<()> {
        self.replace(bytes, File::sync_all)
    }

    fn replace(&self, bytes: &[u8], flush: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        if let Occupant::Stream = self.occupant {
            return File::options().append(true).open(&self.path)?.write_all(bytes);
        }
        let (temporary, mut file) = self.create_temporary()?;
        let written = self.pass_on_rights(&file).and_then(|()| file.write_all(bytes)).and_then(|()| flush(&file));
        drop(file);
        written.and_then(|()| self.swap_in(&temporary)).inspect_err(|_| drop(fs::remove_file(&temporary)))
    }

    /// The name is unique to this call, because a build script may run many commands at once. It is hidden, so that no
    /// build takes it for a source.
    fn create_temporary(&self) -> io::Result<(PathBuf, File)> {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let mut missing_folder = self.path.parent();
        loop {
            let name =
                format!(".{}-{}.{TEMPORARY_EXTENSION}", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
            let temporary = self.path.with_file_name(name);
            match File::create_new(&temporary) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    fs::create_dir_all(missing_folder.take().ok_or(error)?)?
                }
                created => return Ok((temporary, created?)),
            }
        }
    }

    fn pass_on_rights(&self, new: &File) -> io::Result<()> {
        let Occupant::File(old) = &self.occupant else { return Ok(()) };
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away. Others can still keep its group.
            drop(fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid()))));
        }
        // A drive that has no permissions, such as one with FAT, refuses to set any.
        if new.metadata()?.permissions() == old.permissions() { Ok(()) } else { new.set_permissions(old.permissions()) }
    }

    fn swap_in(&self, temporary: &Path) -> io::Result<()> {
        match &self.occupant {
            // Windows does not rename over a read-only file.
            Occupant::File(old) if cfg!(windows) && old.permissions().readonly() => {
                let mut writable = old.permissions();
                #[expect(clippy::permissions_set_readonly_false, reason = "on Windows it clears one attribute")]
                writable.set_readonly(false);
                fs::set_permissions(&self.path, writable)?;
                replace_file(temporary, &self.path)
                    .inspect_err(|_| drop(fs::set_permissions(&self.path, old.permissions())))
            }
            _ => replace_file(temporary, &self.path),
        }
    }
}

/// Whether the path names a device such as `NUL`, or an open descriptor such as the one behind `/dev/stdout`, whose
/// file may have no name.
fn names_a_stream(path: &Path) -> bool {
    let is_device =
        |first: Component| matches!(first, Component::Prefix(prefix) if matches!(prefix.kind(), Prefix::DeviceNS(_)));
    if cfg!(windows) {
        std::path::absolute(path).is_ok_and(|whole| whole.components().next().is_some_and(is_device))
    } else {
        path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd")
    }
}
