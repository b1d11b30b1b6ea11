//! `config.toml` as users write it.

use super::spanned::Spanned;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "config.toml")]
pub struct Document {
    /// A game's folder, whose files are read in the engine's load order.
    pub install: Option<Spanned<String>>,
    /// The folders and DAT archives to read, lowest priority first. They all lie above the install. With neither this
    /// key nor `install`, the config's folder is the one layer.
    pub layers: Option<Vec<Spanned<String>>>,
    /// The output folder. The default is `"out"`.
    pub out: Option<Spanned<String>>,
    /// The game's palette. It is looked for in the layers first, and then as a path. The default is `"color.pal"`.
    pub palette: Option<Spanned<String>>,
    /// The folder of `text/` that names and descriptions come from. The default is `"english"`.
    pub language: Option<String>,
    /// Globs of paths in a layer to leave out. A script can still include an excluded header.
    pub exclude: Vec<Spanned<String>>,
    /// Globs of further files to publish as they are.
    pub passthrough: Vec<Spanned<String>>,
    /// Which wins where one layer has a text file both ready-made and in a `.po`. The default is `"ready-made"`. With
    /// `"po"`, a mistake in a `.po` is an error and not a warning.
    pub translations: Translations,
    /// How SSL scripts are compiled.
    pub scripts: Scripts,
    /// How sprites are packed into PNG pages.
    pub atlas: Atlas,
    /// The code page of text files, for a language's folder or for a glob.
    pub encodings: BTreeMap<String, Spanned<String>>,
    /// Which warnings are hidden, and which count as errors.
    pub diagnostics: Diagnostics,
    /// Who may read from `watch --listen`, besides this machine.
    pub server: Server,
    /// A playable copy of the mod, which every build keeps up to date.
    pub(super) game: super::game::GameSection,
    /// An archive, a zip or a folder that `vaultbake package` makes.
    pub(super) packages: Vec<super::packages::PackageSection>,
    /// Further outputs, for programs that cannot read the usual ones.
    pub(super) export: super::export::ExportSection,
    /// Where the names of decompiled scripts come from.
    pub(super) names: super::names::NamesSection,
    /// How `.loom` and `.config` files are read.
    pub(super) reactions: super::dialects::ReactionsSection,
    /// Settings for the editor of Sock Monkey scripts.
    pub(super) sock_monkey: super::dialects::SockMonkeySection,
    /// How `.blocks` files are checked.
    pub(super) blocks: super::dialects::BlocksSection,
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scripts {
    /// The folders that are searched for a header which is not beside the file that includes it.
    pub include: Vec<Spanned<String>>,
    /// Macros to define in every script. A value is a number, a boolean, or the text of the macro's body.
    #[schemars(with = "BTreeMap<String, MacroBody>")]
    pub define: BTreeMap<String, Spanned<toml::Value>>,
    /// The optimisation level, as sslc's `-O` sets it. The default is 1, and 3 is taken as 2.
    #[schemars(range(max = 3))]
    pub optimize: Option<Spanned<u8>>,
    /// Whether `and` and `or` short-circuit, as with sslc's `-s`.
    pub short_circuit: bool,
    /// Which sources are compiled. The default is `"all"`. `"listed"` takes only those in `scripts.lst`, and sfall's
    /// `gl*` and `hs_*`.
    pub select: Select,
    /// The code page in which strings are decoded for JavaScript. Bytecode keeps their bytes. The default is
    /// `"cp1252"`.
    pub encoding: Option<Spanned<String>>,
    /// Other settings for some of the scripts. Where several rules match a script, the later one wins.
    pub(super) rules: Vec<super::script_rules::RuleSection>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Translations {
    #[default]
    ReadyMade,
    Po,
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
    /// The longest side that a page may have, in pixels. The default is 4096.
    #[schemars(range(min = 1, max = 16_384))]
    pub max_size: Option<Spanned<u32>>,
    /// How hard pages are compressed. The default is `"fast"`. `"small"` is several times slower, and suits a release.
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
    /// The codes of warnings to hide.
    pub allow: Vec<Spanned<String>>,
    /// The codes of warnings to show although they are off by default.
    pub warn: Vec<Spanned<String>>,
    /// The codes of warnings to count as errors.
    pub deny: Vec<Spanned<String>>,
    /// A file of accepted warnings, which `--write-baseline` writes. They are neither shown nor denied.
    pub baseline: Option<Spanned<String>>,
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Server {
    /// The origins of web pages that may read, besides those on loopback.
    pub origins: Vec<String>,
    /// The host names that the server answers to, besides loopback.
    pub hosts: Vec<String>,
}

#[derive(schemars::JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "it only describes what `define` takes")]
pub(super) enum MacroBody {
    Text(String),
    Number(f64),
    Flag(bool),
}
