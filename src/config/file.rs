//! `config.toml` as users write it.

use super::spanned::Spanned;
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::suggest::{did_you_mean, unseen_character};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "config.toml")]
pub struct Document {
    /// A game folder, read in the engine's load order.
    pub install: Option<Spanned<String>>,
    /// Folders or DAT archives, lowest priority first, all above the install.
    pub layers: Option<Vec<Spanned<String>>>,
    /// The output folder.
    pub out: Option<Spanned<String>>,
    /// A file in the layers, else a path.
    pub palette: Option<Spanned<String>>,
    /// Where names and descriptions come from.
    pub language: Option<String>,
    /// Globs over paths in a layer.
    pub exclude: Vec<Spanned<String>>,
    /// Globs of other files to publish as they are.
    pub passthrough: Vec<Spanned<String>>,
    pub scripts: Scripts,
    pub atlas: Atlas,
    /// Code pages, by language folder or by glob.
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

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scripts {
    /// Folders searched for headers.
    pub include: Vec<Spanned<String>>,
    /// Macros.
    #[schemars(with = "BTreeMap<String, MacroBody>")]
    pub define: BTreeMap<String, Spanned<toml::Value>>,
    /// sslc's `-O`.
    #[schemars(range(max = 3))]
    pub optimize: Option<Spanned<u8>>,
    /// sslc's `-s`.
    pub short_circuit: bool,
    pub select: Select,
    /// The code page of strings.
    pub encoding: Option<Spanned<String>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Select {
    #[default]
    All,
    /// Those in `scripts.lst`, and sfall's `gl*` and `hs_*`.
    Listed,
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Atlas {
    /// The largest side of a page.
    #[schemars(range(min = 1, max = 16_384))]
    pub max_size: Option<Spanned<u32>>,
    pub compression: Compression,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Compression {
    #[default]
    Fast,
    /// Several times slower, for releases.
    Small,
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Diagnostics {
    /// Codes of warnings to hide.
    pub allow: Vec<Spanned<String>>,
    /// Codes of warnings to count as errors.
    pub deny: Vec<Spanned<String>>,
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Server {
    /// Web origins, beyond loopback, that may read.
    pub origins: Vec<String>,
    /// Host names, beyond loopback, that the server answers to.
    pub hosts: Vec<String>,
}

#[derive(schemars::JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "it only describes what `define` takes")]
enum MacroBody {
    Text(String),
    Number(f64),
    Flag(bool),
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
        toml::from_str(&self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line_start = self.text[..self.text.floor_char_boundary(offset)].rfind('\n').map_or(0, |end| end + 1);
            let mut on_line = self.text[line_start..].char_indices().take_while(|(_, letter)| *letter != '\n');
            let unseen = on_line.find_map(|(at, _)| unseen_character(&self.text[line_start + at..]));
            self.error_at(
                offset,
                explain(error.message())
                    + &unseen.map(|unseen| format!("; there is {unseen} here")).unwrap_or_default(),
            )
        })
    }

    pub fn error<T>(&self, value: &toml::Spanned<T>, message: String) -> Diagnostic {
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
