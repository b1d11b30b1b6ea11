//! `config.toml` as users write it.

use crate::diagnostic::{Code, Diagnostic, Location};
use crate::suggest::did_you_mean;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use toml::Spanned;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Document {
    pub install: Option<Spanned<String>>,
    pub layers: Option<Vec<Spanned<String>>>,
    pub out: Option<Spanned<String>>,
    pub palette: Option<Spanned<String>>,
    pub language: Option<String>,
    pub exclude: Vec<Spanned<String>>,
    pub passthrough: Vec<Spanned<String>>,
    pub scripts: Scripts,
    pub atlas: Atlas,
    pub encodings: BTreeMap<String, Spanned<String>>,
    pub diagnostics: Diagnostics,
    pub server: Server,
    pub(super) game: super::game::GameSection,
    pub(super) export: super::export::ExportSection,
    pub(super) names: super::names::NamesSection,
    pub(super) reactions: super::dialects::ReactionsSection,
    pub(super) sock_monkey: super::dialects::SockMonkeySection,
    pub(super) blocks: super::dialects::BlocksSection,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scripts {
    pub include: Vec<Spanned<String>>,
    pub define: BTreeMap<String, Spanned<toml::Value>>,
    pub optimize: Option<Spanned<u8>>,
    pub short_circuit: bool,
    pub select: Select,
    pub encoding: Option<Spanned<String>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Select {
    #[default]
    All,
    Listed,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Atlas {
    pub max_size: Option<Spanned<u32>>,
    pub compression: Compression,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Compression {
    #[default]
    Fast,
    /// Several times slower, for releases.
    Small,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Diagnostics {
    pub allow: Vec<Spanned<String>>,
    pub deny: Vec<Spanned<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Server {
    pub origins: Vec<String>,
    pub hosts: Vec<String>,
}

/// The text of a config file, kept so that a bad value can be pointed at.
#[derive(Default)]
pub struct Text {
    name: String,
    text: String,
}

impl Text {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        let bytes = std::fs::read(path)
            .map_err(|error| Diagnostic::new(Code::Config, format!("cannot read the config {name}: {error}")))?;
        let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
        let text = Text { name, text: text.into_owned() };
        match text.text.find(char::REPLACEMENT_CHARACTER).filter(|_| damaged) {
            Some(offset) => Err(text.error_at(offset, "this is not UTF-8; save the config as UTF-8".into())),
            None => Ok(text),
        }
    }

    pub fn parse(&self) -> Result<Document, Diagnostic> {
        toml::from_str(&self.text)
            .map_err(|error| self.error_at(error.span().map_or(0, |span| span.start), explain(error.message())))
    }

    pub fn error<T>(&self, value: &Spanned<T>, message: String) -> Diagnostic {
        self.error_at(value.span().start, message)
    }

    fn error_at(&self, offset: usize, message: String) -> Diagnostic {
        Diagnostic::new(Code::Config, message).at(Location::in_text(&self.name, &self.text, offset))
    }
}

pub const BACKSLASH_HINT: &str =
    "in double quotes a backslash starts an escape: write the path with `/` or in 'single quotes'";

fn explain(message: &str) -> String {
    // serde quotes the unknown word first, then the known ones.
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match quoted.split_first() {
        Some((word, known)) if message.starts_with("unknown ") => {
            let what = if message.starts_with("unknown field") { "key" } else { "value" };
            match did_you_mean(word, known.iter().copied()).as_str() {
                "" => format!("unknown {what} `{word}`; expected one of `{}`", known.join("`, `")),
                suggestion => format!("unknown {what} `{word}`{suggestion}"),
            }
        }
        _ if message.contains("escape") || message.contains("unicode") => format!("{message}; {BACKSLASH_HINT}"),
        _ => message.to_owned(),
    }
}
