//! The list of what a mirror wrote: a header, then one JSON object a line. A line is added before
//! its file is written, so even a killed run leaves nothing unlisted.

use crate::engine::{Digest, write_atomically};
use crate::source::check_portable;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::Arc;

const HEADER: &str = r#"{"vaultbake":"the files that it wrote here","version":1}"#;

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Written {
    pub path: Arc<str>,
    /// Of what it may hold. There are two while new contents replace the old.
    pub hashes: Vec<String>,
    /// Set once it is written: what it was made from.
    pub version: Option<u64>,
    /// The identity of its stamp then.
    pub stamp: Option<u64>,
}

pub fn hash(bytes: &[u8]) -> String {
    Digest::of_bytes(bytes).short()
}

#[derive(Default)]
pub struct Ledger {
    pub files: FxHashMap<Arc<str>, Written>,
    /// How many lines on disk a later one has replaced.
    pub outdated: usize,
}

impl Ledger {
    /// `None` if there is none yet.
    pub fn load(path: &Path) -> io::Result<Option<Ledger>> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read?,
        };
        let text = String::from_utf8_lossy(&bytes);
        let mut lines = text.lines();
        if lines.next().is_some_and(|header| header != HEADER) {
            return Err(io::Error::other(format!("{} is damaged, or from a newer vaultbake", path.display())));
        }
        let mut ledger = Ledger::default();
        let whole = lines.filter_map(|line| serde_json::from_str::<Written>(line).ok());
        whole.filter(|file| check_portable(&file.path).is_ok()).for_each(|file| ledger.note(file));
        Ok(Some(ledger).filter(|_| !bytes.is_empty()))
    }

    pub fn note(&mut self, file: Written) {
        self.outdated += usize::from(self.files.insert(file.path.clone(), file).is_some());
    }

    pub fn save(&mut self, path: &Path) -> io::Result<()> {
        write_atomically(path, (HEADER.to_owned() + &lines(self.files.values())).as_bytes())?;
        self.outdated = 0;
        Ok(())
    }
}

/// Each starts with its line break, which ends any line that a killed run left unfinished.
fn lines<'a>(files: impl IntoIterator<Item = &'a Written>) -> String {
    files.into_iter().flat_map(|file| ["\n".into(), serde_json::to_string(file).expect("it is plain data")]).collect()
}

pub fn append<'a>(path: &Path, files: impl IntoIterator<Item = &'a Written>) -> io::Result<()> {
    File::options().append(true).open(path)?.write_all(lines(files).as_bytes())
}
