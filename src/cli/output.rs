//! How a command writes the file that it was asked for, and what it may replace without `--force`.

use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_editable::Format;
use vaultbake_engine::Digest;
use vaultbake_keys::{extension, has_extension};
use vaultbake_source::{Archive, UserFile};
use vaultbake_ssl::decompile::{CompiledScript, is_decompiled, is_listing};

/// This file lies beside the sources that commands wrote, and has the digest of each on a line.
const RECEIPTS: &str = ".vaultbake-written";

#[derive(Clone, Copy)]
pub enum OutputKind<'a> {
    Bytecode,
    Preprocessed,
    Archive,
    /// Any other binary file is known by the name that it was given.
    Binary(&'a str),
    /// A source is text that someone may go on to edit.
    Source,
}

impl OutputKind<'_> {
    /// Whether the file at `path` says by its name that it is of this kind.
    fn is_named_by(self, path: &str) -> bool {
        match self {
            OutputKind::Bytecode => has_extension(path, "int"),
            OutputKind::Preprocessed => {
                path.to_lowercase().ends_with(".preprocessed.ssl")
                    || has_extension(path, "i")
                    || has_extension(path, "tmp")
            }
            OutputKind::Archive => has_extension(path, "dat"),
            OutputKind::Binary(name) => {
                has_extension(path, extension(name))
                    || Format::of(name).is_some_and(|own| Format::of(path) == Some(own))
            }
            OutputKind::Source => false,
        }
    }
}

pub struct OutputWriter {
    force: bool,
    /// The lines of each file of receipts that has been read.
    receipts: Mutex<FxHashMap<PathBuf, FxHashSet<String>>>,
}

impl OutputWriter {
    pub fn new(force: bool) -> Self {
        OutputWriter { force, receipts: Mutex::default() }
    }

    pub fn write(&self, path: &Path, bytes: &[u8], kind: OutputKind) -> Result<(), Diagnostic> {
        let file = UserFile::find(path).map_err(|error| unwritable(path, error))?;
        if let Some(why) = if self.force { None } else { self.reason_to_keep(&file, bytes, kind) } {
            let subject =
                if file.path() == path { "it".into() } else { format!("it leads to {}, which", file.path().display()) };
            return Err(needs_force(path, format!("{subject} {why}")));
        }
        // What `encode` makes is often the only copy, once its JSON is thrown away.
        let written = if matches!(kind, OutputKind::Binary(_)) { file.write_durably(bytes) } else { file.write(bytes) };
        written.map_err(|error| unwritable(path, error))?;
        if matches!(kind, OutputKind::Source) && file.path().is_file() && !self.has_receipt(&file, bytes) {
            // Without its receipt the file only counts as edited, so a failure here loses nothing.
            let receipts = File::options().create(true).append(true).open(file.path().with_file_name(RECEIPTS));
            drop(receipts.and_then(|mut receipts| receipts.write_all((receipt_for(bytes) + "\n").as_bytes())));
        }
        Ok(())
    }

    fn reason_to_keep(&self, file: &UserFile, new: &[u8], kind: OutputKind) -> Option<&'static str> {
        let name = file.path().to_string_lossy();
        if file.is_write_protected() {
            return Some("is read-only");
        } else if !file.has_contents() || kind.is_named_by(&name) {
            return None;
        } else if let OutputKind::Archive = kind {
            return Archive::open(file.path()).is_err().then_some("is not an archive");
        }
        let Ok(old) = fs::read(file.path()) else { return Some("cannot be read") };
        match kind {
            OutputKind::Bytecode => CompiledScript::read(&name, old).is_err().then_some("is not a compiled script"),
            OutputKind::Preprocessed => (!is_preprocessed(&old)).then_some("is not an earlier output of -P"),
            OutputKind::Source if receipt_for(&old) == receipt_for(new) || self.has_receipt(file, &old) => None,
            OutputKind::Source if is_decompiled(&old) || is_listing(&old) => {
                Some("may have been edited since it was decompiled")
            }
            OutputKind::Source => Some("is not an earlier output, or has been edited since"),
            OutputKind::Archive | OutputKind::Binary(_) => (old != new).then_some("is a file of another kind"),
        }
    }

    /// Whether a command once wrote this very text into the file's folder.
    fn has_receipt(&self, file: &UserFile, text: &[u8]) -> bool {
        let read = |path: &PathBuf| fs::read_to_string(path).unwrap_or_default().lines().map(String::from).collect();
        let receipt = receipt_for(text);
        let mut receipts = self.receipts.lock().expect("nothing panics under this lock");
        receipts.entry(file.path().with_file_name(RECEIPTS)).or_insert_with_key(read).contains(&receipt)
    }
}

/// Line ends do not count, because git may change them in a checkout.
fn receipt_for(text: &[u8]) -> String {
    let lines: Vec<_> =
        text.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect();
    Digest::of_bytes(&lines.join(&b'\n')).short()
}

fn is_preprocessed(text: &[u8]) -> bool {
    let code = text.strip_prefix(b"#pragma sce").unwrap_or(text).trim_ascii_start();
    code.is_empty() || code.starts_with(b"#line ")
}

pub fn unwritable(path: &Path, why: impl Display) -> Diagnostic {
    Diagnostic::new(Code::Unwritable, format!("cannot write {}: {why}", path.display()))
        .at(Location::file(&path.to_string_lossy()))
}

pub fn needs_force(path: &Path, why: impl Display) -> Diagnostic {
    unwritable(path, format!("{why}; --force writes over it"))
}
