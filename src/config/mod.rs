//! The settings of a run: `config.toml`, checked, with the command line laid over it.

mod dialects;
mod encodings;
pub mod export;
mod file;
pub mod game;
mod home;
pub mod names;
pub mod packages;
mod roots;
mod script_rules;
mod selection;
mod spanned;
mod text;

pub use encodings::Encodings;
pub use file::{Compression, Document, Select, Translations};
pub use script_rules::ScriptRules;
pub use selection::Selection;

use encoding_rs::Encoding;
use globset::GlobSet;
use spanned::Spanned;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
pub use text::{ConfigText, unknown};
use vaultbake_diagnostics::{Code, Diagnostic, Policy};
use vaultbake_dialects::{ConversionPlace, settings};
use vaultbake_keys::{file_name, normalize};
use vaultbake_pixels::{Effort, PngStyle};
use vaultbake_source::{Roots, resolve_folder};
use vaultbake_ssl as ssl;

const PAGE_SIZES: RangeInclusive<u32> = 1..=16_384;

/// What the command line says. Its paths start at the working folder.
#[derive(Debug, Clone, Default)]
pub struct Overrides {
    pub config: Option<PathBuf>,
    pub layers: Vec<PathBuf>,
    pub out: Option<PathBuf>,
    pub palette: Option<String>,
    pub deny_warnings: bool,
    /// These codes are shown whatever the config says.
    pub shown: Vec<Code>,
    pub baseline: Option<PathBuf>,
    pub no_baseline: bool,
}

impl Overrides {
    pub fn config_path(&self) -> &Path {
        self.config.as_deref().unwrap_or(Path::new("config.toml"))
    }
}

#[derive(Debug, Clone)]
pub struct Config {
    pub roots: Roots,
    /// As typed: a file in the layers, else a path from `roots.palette_base`.
    pub palette: String,
    pub language: String,
    pub translations: Translations,
    /// These are for a script that no rule matches. [`Config::options_for`] gives those of any script.
    pub script_options: ssl::CompileOptions,
    pub script_rules: ScriptRules,
    pub script_encoding: &'static Encoding,
    /// No file sets this. The language server does, for its index: it compiles each open script itself, and shows only
    /// the errors of the others.
    pub skips_script_warnings: bool,
    pub select: Select,
    pub max_page_size: u32,
    pub compression: Compression,
    pub encodings: Encodings,
    pub policy: Policy,
    /// The file of accepted warnings.
    pub baseline: Option<PathBuf>,
    pub origins: Vec<String>,
    pub hosts: Vec<String>,
    /// Files to publish as they are.
    pub passthrough: GlobSet,
    pub game: game::Game,
    pub packages: Vec<packages::Package>,
    pub export: export::Export,
    pub names: names::Names,
    pub reactions: settings::Reactions,
    pub sock_monkey: dialects::SockMonkey,
    pub blocks: settings::BlockSettings,
}

impl Config {
    /// For commands that read the layers, which must therefore exist.
    pub fn load(overrides: &Overrides) -> Result<Self, Diagnostic> {
        Config::load_unchecked(overrides)?.checked()
    }

    /// Does the same for a config whose `bytes` have been read already.
    pub fn load_from(bytes: &[u8], overrides: &Overrides) -> Result<Self, Diagnostic> {
        Config::of_file(ConfigText::new(overrides.config_path().display().to_string(), bytes)?, overrides)?.checked()
    }

    pub fn load_unchecked(overrides: &Overrides) -> Result<Self, Diagnostic> {
        let path = overrides.config_path();
        Config::of_file(
            if overrides.config.is_some() || path.exists() { ConfigText::read(path)? } else { ConfigText::default() },
            overrides,
        )
    }

    fn of_file(text: ConfigText, overrides: &Overrides) -> Result<Self, Diagnostic> {
        let folder = Path::new(".").join(overrides.config_path().parent().unwrap_or(Path::new("")));
        let base = text.follow(&folder, "");
        Config::parse(text, base, overrides)
    }

    /// A script in one of the other languages goes by its key if it lies in a layer, and else by its name.
    pub fn dialect_place(&self, path: &Path) -> ConversionPlace<'_> {
        let key = self.roots.key_of(path).unwrap_or_else(|| normalize("", file_name(&path.to_string_lossy())));
        ConversionPlace { key, reactions: &self.reactions, blocks: &self.blocks }
    }

    pub fn png_style(&self) -> PngStyle {
        let effort = match self.compression {
            Compression::Fast => Effort::Fast,
            Compression::Small => Effort::Small,
        };
        PngStyle { effort, rgba: self.export.rgba }
    }

    fn checked(self) -> Result<Self, Diagnostic> {
        roots::check(&self.roots).map(|()| self)
    }

    /// Relative paths start at `base`.
    pub fn parse(text: ConfigText, base: PathBuf, overrides: &Overrides) -> Result<Self, Diagnostic> {
        let document = text.parse()?;
        let scripts = &document.scripts;
        let encoding = |name: &Spanned<String>| {
            let unknown = || format!("unknown code page `{}`; use a name such as `cp1251` or `utf-8`", name.get_ref());
            encodings::by_name(name.get_ref()).ok_or_else(|| text.error(name, unknown()))
        };
        let mut encodings = Encodings::default();
        for (pattern, name) in &document.encodings {
            encodings.add(pattern, encoding(name)?).map_err(|error| text.error(name, error.to_string()))?;
        }
        let palette = document.palette.as_ref().map(|palette| text.path(palette)).transpose()?;
        let code = |name: &Spanned<String>| Code::of_warning(name.get_ref()).map_err(|why| text.error(name, why));
        let codes = |names: &[Spanned<String>]| names.iter().map(code).collect::<Result<_, _>>();
        let game = document.game.resolve(&text, &base)?;
        let roots = roots::resolve(&text, &document, overrides, &base)?;
        let mut config = Config {
            packages: packages::resolve(&document.packages, &text, &roots)?,
            roots,
            translations: document.translations,
            script_rules: ScriptRules::resolve(&scripts.rules, &text)?,
            passthrough: text.globs(&document.passthrough)?,
            export: document.export.resolve(&text, &base, &game)?,
            game,
            names: document.names.resolve(&text)?,
            reactions: document.reactions.resolve(&text, &base)?,
            sock_monkey: document.sock_monkey.resolve(&text)?,
            blocks: document.blocks.resolve(&text)?,
            palette: overrides
                .palette
                .as_ref()
                .map(|typed| typed.replace('\\', "/"))
                .or(palette)
                .unwrap_or("color.pal".into()),
            language: document.language.as_deref().unwrap_or("english").to_lowercase(),
            script_options: ssl::CompileOptions {
                defines: scripts
                    .define
                    .iter()
                    .map(|(name, value)| define(&text, name, value))
                    .collect::<Result<_, _>>()?,
                optimize: text.in_range(&scripts.optimize, 0..=3)?.unwrap_or(1).min(2),
                short_circuit: scripts.short_circuit,
                ..ssl::CompileOptions::default()
            },
            skips_script_warnings: false,
            script_encoding: scripts.encoding.as_ref().map_or(Ok(encoding_rs::WINDOWS_1252), encoding)?,
            select: scripts.select,
            max_page_size: text.in_range(&document.atlas.max_size, PAGE_SIZES)?.unwrap_or(4096),
            compression: document.atlas.compression,
            encodings,
            policy: Policy {
                allow: codes(&document.diagnostics.allow)?,
                warn: codes(&document.diagnostics.warn)?,
                deny: codes(&document.diagnostics.deny)?,
                deny_warnings: overrides.deny_warnings,
            },
            baseline: match (&overrides.baseline, &document.diagnostics.baseline) {
                _ if overrides.no_baseline => None,
                (Some(path), _) => Some(resolve_folder(path)),
                (None, path) => path.as_ref().map(|path| text.real_path(&base, path)).transpose()?,
            },
            origins: document.server.origins,
            hosts: document.server.hosts,
        };
        config.policy.allow.retain(|code| !overrides.shown.contains(code));
        config.policy.warn.extend(&overrides.shown);
        config.roots.typed = text.into_followed();
        Ok(config)
    }
}

fn define(text: &ConfigText, name: &str, value: &Spanned<toml::Value>) -> Result<(String, String), Diagnostic> {
    let body = match value.get_ref() {
        toml::Value::String(body) if !body.contains(['\n', '\r']) => body.clone(),
        toml::Value::Integer(number) => number.to_string(),
        toml::Value::Float(number) => format!("{number:?}"),
        toml::Value::Boolean(flag) => u8::from(*flag).to_string(),
        _ => return Err(text.error(value, "a macro's value is a number, a boolean or one line of text".into())),
    };
    Ok((name.to_owned(), body))
}
