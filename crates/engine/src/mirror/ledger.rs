//! The list of what a mirror wrote: a header, then one JSON object a line. A line is added before
//! its file is written, so even a killed run leaves nothing unlisted.

use crate::Digest;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::Arc;
use vaultbake_source::{check_portable, write_atomically};

const HEADER: &str = r#"{"vaultbake":"the files that it wrote here","version":1}"#;

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct WrittenFile {
    pub path: Arc<str>,
    /// The hashes of what it may hold. The old contents stay listed, as a power cut can undo a write.
    pub hashes: Vec<String>,
    /// Set once it is written: what it was made from.
    pub version: Option<u64>,
    /// The identity of its stamp then.
    pub stamp: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub read_only: bool,
}

pub fn hash(bytes: &[u8]) -> String {
    Digest::of_bytes(bytes).short()
}

#[derive(Default)]
pub struct Ledger {
    pub files: FxHashMap<Arc<str>, WrittenFile>,
    /// How many lines on disk a later one has replaced.
    pub outdated: usize,
    /// Lines have been lost, so a file may be ours although it is not listed.
    pub is_damaged: bool,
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
        let header = lines.next().unwrap_or_default();
        if header != HEADER && serde_json::from_str::<serde_json::Value>(header).is_ok_and(|json| json.is_object()) {
            return Err(io::Error::other(format!("{} is from a newer vaultbake", path.display())));
        }
        let mut ledger = Ledger { is_damaged: header != HEADER || bytes.contains(&0), ..Ledger::default() };
        let whole = lines.filter_map(|line| serde_json::from_str::<WrittenFile>(line).ok());
        whole.filter(|file| check_portable(&file.path).is_ok()).for_each(|file| ledger.note(file));
        Ok(Some(ledger))
    }

    pub fn note(&mut self, file: WrittenFile) {
        self.outdated += usize::from(self.files.insert(file.path.clone(), file).is_some());
    }

    pub fn save(&mut self, path: &Path) -> io::Result<()> {
        write_atomically(path, (HEADER.to_owned() + &lines(self.files.values())).as_bytes())?;
        (self.outdated, self.is_damaged) = (0, false);
        Ok(())
    }
}

/// Each starts with its line break, which ends any line that a killed run left unfinished.
fn lines<'a>(files: impl IntoIterator<Item = &'a WrittenFile>) -> String {
    files.into_iter().flat_map(|file| ["\n".into(), serde_json::to_string(file).expect("it is plain data")]).collect()
}

pub fn append<'a>(path: &Path, files: impl IntoIterator<Item = &'a WrittenFile>) -> io::Result<()> {
    File::options().append(true).open(path)?.write_all(lines(files).as_bytes())
}
