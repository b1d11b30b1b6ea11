//! What a mirror should hold, and how it tells that a file is up to date without making it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_source::{File, Tree, cannot_read};

pub struct Wanted<T> {
    /// This starts at the mirror's folder, and has `/`.
    pub path: Arc<str>,
    /// Equal versions mean equal bytes. With none, the bytes are made and compared each time.
    pub version: Option<u64>,
    pub read_only: bool,
    pub recipe: T,
}

/// The bytes of a wanted file.
pub struct Made {
    pub bytes: Vec<u8>,
    /// This is not the wanted version if a source changed after that was worked out.
    pub version: Option<u64>,
}

impl<T> Wanted<T> {
    pub fn new(path: impl Into<Arc<str>>, version: Option<u64>, recipe: T) -> Self {
        Wanted { path: path.into(), version, read_only: false, recipe }
    }

    /// This is for bytes that cannot be of any other version, such as those of a hashed output.
    pub fn made(&self, bytes: Vec<u8>) -> Made {
        Made { bytes, version: self.version }
    }
}

/// Makes a [`Wanted::version`] from all that the bytes are made of. Where code puts them together,
/// the identity of that code is one of the ingredients.
pub fn version(ingredients: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(ingredients)
}

/// A file of a layer, to be copied as it is.
#[derive(Clone, Copy)]
pub struct Original<'a> {
    pub key: &'a str,
    pub file: &'a File,
}

impl Original<'_> {
    pub fn version(self, tree: &Tree) -> Option<u64> {
        match self.file.stamp.settled {
            true => Some(version((self.key, self.file.stamp.identity))),
            false => self.copy(tree).ok()?.version,
        }
    }

    pub fn copy(self, tree: &Tree) -> Result<Made, Diagnostic> {
        let (bytes, stamp) = tree.stored(self.file).read_stamped().map_err(|error| cannot_read(self.key, &error))?;
        let is_settled = self.file.stamp.settled && stamp.settled;
        Ok(Made {
            version: Some(if is_settled { version((self.key, stamp.identity)) } else { version(&bytes) }),
            bytes,
        })
    }
}
