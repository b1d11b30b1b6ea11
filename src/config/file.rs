//! `config.toml` as users write it.

use super::spanned::Spanned;
use serde::Deserialize;
use std::collections::BTreeMap;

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
    /// Codes of warnings to show, of those that are off by default.
    pub warn: Vec<Spanned<String>>,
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
