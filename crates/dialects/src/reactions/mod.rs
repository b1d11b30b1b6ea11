//! Reactions: Loom lowers to the INI dialect, which bakes to `.ccf`.

mod document;
mod ini;
pub mod json;
mod loom;
mod references;
mod unbake;
mod value;

pub use references::check;

use super::Form;
use super::report::{DialectReport, malformed};
use crate::settings::Reactions as Settings;
use document::ReactionDocument;
use references::Reference;
use std::collections::BTreeSet;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_keys::normalize;
use vaultbake_schemas::dialects::ccf::{self, Ccf};

/// A file as far as it could be understood. It is whole only if no diagnostic is an error.
pub struct Compiled {
    pub document: ReactionDocument,
    pub diagnostics: Vec<Diagnostic>,
    /// The document's offsets point into this text.
    text: Vec<u8>,
    lowered: Option<Vec<u8>>,
    /// These references lead to sections that this file does not define.
    outward: Vec<Reference>,
}

/// `name` is for messages. `key` is the path from which a Loom file's tag is made.
pub fn read(name: &str, key: &str, form: Form, bytes: &[u8], settings: &Settings) -> Result<Compiled, Diagnostic> {
    if form == Form::Ccf {
        let ccf = Ccf::from_bytes(bytes).map_err(|error| Diagnostic::malformed(name, &error))?;
        return Compiled::from_document(unbake::unbake(name, ccf, settings)?)
            .map_err(|problem| malformed(name, problem));
    }
    if bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") {
        return Err(malformed(name, "this is UTF-16, which the games cannot read; save the file as UTF-8"));
    }
    let mut text = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).to_vec();
    if text.contains(&b'\r') && !text.contains(&b'\n') && text.trim_ascii().contains(&b'\r') {
        return Err(malformed(
            name,
            "the lines end in CR alone, which the games ignore; save the file with LF or CRLF",
        ));
    }
    text.retain(|byte| !matches!(byte, b'\r' | 0));
    if text.trim_ascii_start().starts_with(b"<") {
        return Err(malformed(name, "this is XML, not the INI dialect; add it to `exclude` in the config"));
    }

    let mut reader = ini::IniReader::new(settings.game, DialectReport::new(name, &text));
    let lowered = if form == Form::Loom {
        let key = normalize("", key);
        let tag = settings.tags.get(&key).cloned().unwrap_or_else(|| format!("{:#x}", ccf::hash(key.as_bytes())));
        Some(loom::lower(&text, &tag, settings, &mut reader))
    } else {
        reader.read_all(&text);
        None
    };
    let (document, mut report) = reader.finish();
    let outward = references::check_within(&document, &mut report);
    Ok(Compiled { document, diagnostics: report.finish(), text, lowered, outward })
}

impl Compiled {
    fn from_document(document: ReactionDocument) -> Result<Compiled, String> {
        let lowered = Some(document.print()?);
        Ok(Compiled { document, diagnostics: Vec::new(), text: Vec::new(), lowered, outward: Vec::new() })
    }

    /// Returns the file's text in the INI dialect.
    pub fn ini(&self) -> &[u8] {
        self.lowered.as_ref().unwrap_or(&self.text)
    }

    /// Returns the sorted hashes of the sections that this file leaves to other files.
    pub fn wanted(&self) -> Vec<u32> {
        BTreeSet::from_iter(self.outward.iter().map(|reference| reference.hash)).into_iter().collect()
    }

    pub fn warn_of_undefined(&self, name: &str, is_defined: impl Fn(u32) -> bool) -> Vec<Diagnostic> {
        let mut report = DialectReport::new(name, &self.text);
        for reference in self.outward.iter().filter(|reference| !is_defined(reference.hash)) {
            let message = format!("no file defines the section `{}`", reference.name);
            report.add(Code::UndefinedSection, reference.offset, message);
        }
        report.finish()
    }
}

/// The types of action and expression that the runtime does not have.
pub fn needs(compiled: &Compiled) -> BTreeSet<String> {
    let entries = compiled.document.sections().flat_map(|section| section.entries());
    let types = entries.filter(|(entry, _)| matches!(&*entry.name, "ActionType" | "PEType"));
    let names = types.filter_map(|(_, value)| value.as_bytes()).map(|name| String::from_utf8_lossy(name).into_owned());
    names.filter(|name| loom::core_signature(name).is_none()).collect()
}
