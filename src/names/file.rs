//! A names file: TOML with one line an item, in order, so that its history reads well.

use super::refusal;
use crate::read::aspect;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use toml::{Spanned, Value};
use vaultbake_diagnostics::{Diagnostic, Location};
use vaultbake_engine::Context;
use vaultbake_ssl::decompile::{ScriptItem, why_reserved};

const VERSION: i64 = 1;
/// This marks what is still to find out in a comment.
pub const QUESTION: &str = "???";
const OPENING: &str = "# `vaultbake names` rewrites this file, and keeps no `#` comment: put notes in `comment`.\n";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[serde(skip_deserializing)]
    #[value(skip)]
    Unnamed,
    Guess,
    Named,
    Documented,
}

impl Status {
    pub fn word(self) -> &'static str {
        ["unnamed", "guess", "named", "documented"][self as usize]
    }
}

/// What is known of one item.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[serde(expecting = "struct Note")]
pub struct NameNote {
    pub name: Option<String>,
    pub status: Option<Status>,
    /// Related variables share this stem.
    pub group: Option<String>,
    /// This is the title of the part of a procedure that starts at this label.
    pub title: Option<String>,
    pub comment: Option<String>,
    /// Lists the item's earlier names, the oldest first.
    pub was: Vec<String>,
}

impl NameNote {
    /// A name that was typed into the file may come without a status.
    pub fn stated_status(&self) -> Option<Status> {
        self.status.or(self.name.as_ref().map(|_| Status::Named))
    }
}

#[derive(Deserialize)]
#[serde(expecting = "struct Versioned")]
struct VersionedNames {
    version: Spanned<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "struct Document")]
struct NamesDocument {
    #[serde(rename = "version")]
    _version: i64,
    checksum: Option<String>,
    #[serde(default)]
    names: BTreeMap<Spanned<String>, NameNote>,
}

#[derive(Clone, Default)]
pub struct NamesFile {
    /// This is the name by which a context reads the file.
    pub name: String,
    /// This identifies the script that the file was made for. The mod's own file has no checksum.
    pub checksum: Option<String>,
    pub notes: BTreeMap<ScriptItem, NameNote>,
    /// The file as it was read, and where each item is in it.
    text: String,
    offsets: BTreeMap<ScriptItem, usize>,
}

impl NamesFile {
    /// A file that does not exist is an empty one.
    pub fn consult(name: &str, context: &mut Context) -> Result<Arc<NamesFile>, Diagnostic> {
        match context.consult(name, aspect::NAMES, |bytes| NamesFile::parse(name, &bytes).map(Arc::new))? {
            Some(parsed) => (*parsed).clone(),
            None => Ok(Arc::new(NamesFile { name: name.to_owned(), ..NamesFile::default() })),
        }
    }

    pub fn parse(name: &str, bytes: &[u8]) -> Result<NamesFile, Diagnostic> {
        let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
        let error = |offset, message: String| refusal(message).at(Location::in_text(name, &text, offset));
        let toml_error =
            |problem: toml::de::Error| error(problem.span().map_or(0, |span| span.start), problem.message().into());
        if let Some(offset) = text.find(char::REPLACEMENT_CHARACTER).filter(|_| damaged) {
            return Err(error(offset, "this is not UTF-8; save the names file as UTF-8".into()));
        }
        if text.trim().is_empty() {
            return Ok(NamesFile { name: name.to_owned(), ..NamesFile::default() });
        }
        let VersionedNames { version } = toml::from_str(&text).map_err(toml_error)?;
        if *version.get_ref() != VERSION {
            return Err(error(version.span().start, format!("this release reads names files of version {VERSION}")));
        }
        let NamesDocument { checksum, names, .. } = toml::from_str(&text).map_err(toml_error)?;
        let mut file = NamesFile { name: name.to_owned(), checksum, ..NamesFile::default() };
        for (key, note) in names {
            let (offset, key) = (key.span().start, key.into_inner());
            let item = ScriptItem::parse(&key)
                .ok_or_else(|| error(offset, format!("`{key}` is not an identity such as `gvar_12`")))?;
            if let Some((name, why)) = note.name.as_ref().and_then(|name| Some((name, why_reserved(name)?))) {
                return Err(error(offset, format!("`{name}` cannot be a name: {why}")));
            } else if file.notes.insert(item, note).is_some() {
                return Err(error(offset, format!("`{item}` is here twice")));
            }
            file.offsets.insert(item, offset);
        }
        Ok(NamesFile { text: text.into_owned(), ..file })
    }

    pub fn exists(&self) -> bool {
        !self.text.is_empty()
    }

    pub fn location_of(&self, item: ScriptItem) -> Location {
        let in_text = |&offset| Location::in_text(&self.name, &self.text, offset);
        self.offsets.get(&item).map_or_else(|| Location::file(&self.name), in_text)
    }

    pub fn to_text(&self) -> String {
        let mut text = format!("{OPENING}version = {VERSION}\n");
        text.extend(self.checksum.iter().map(|checksum| format!("checksum = {}\n", Value::from(checksum.as_str()))));
        text.push_str("\n[names]\n");
        for (item, note) in self.notes.iter().filter(|(_, note)| **note != NameNote::default()) {
            let fields = [
                ("name", note.name.clone().map(Value::from)),
                ("status", note.status.map(|status| status.word().into())),
                ("group", note.group.clone().map(Value::from)),
                ("title", note.title.clone().map(Value::from)),
                ("comment", note.comment.clone().map(Value::from)),
                ("was", (!note.was.is_empty()).then(|| note.was.clone().into())),
            ];
            let fields: Vec<_> =
                fields.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?))).collect();
            text.push_str(&format!("\"{item}\" = {{ {} }}\n", fields.join(", ")));
        }
        // A checkout with Windows line ends keeps them, so that only the edited lines differ.
        if self.text.contains("\r\n") { text.replace('\n', "\r\n") } else { text }
    }
}
