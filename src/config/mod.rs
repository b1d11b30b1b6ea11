//! The settings of a run: `config.toml`, checked, with the command line laid over it.

pub mod dialects;
mod encodings;
pub mod export;
mod file;
pub mod game;
pub mod names;
mod roots;
mod spanned;

pub use encodings::Encodings;
pub use file::{Compression, Document, Select};

use crate::diagnostic::{Code, Diagnostic, Policy, Severity};
use crate::source::{self, Roots};
use crate::ssl;
use crate::suggest::did_you_mean;
use encoding_rs::Encoding;
use file::Text;
use globset::{Glob, GlobBuilder, GlobSet, GlobSetBuilder};
use spanned::Spanned;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

const PAGE_SIZES: RangeInclusive<u32> = 1..=16_384;

/// What the command line says. Its paths start at the working folder.
#[derive(Debug, Clone, Default)]
pub struct Overrides {
    pub config: Option<PathBuf>,
    pub layers: Vec<PathBuf>,
    pub out: Option<PathBuf>,
    pub palette: Option<String>,
    pub deny_warnings: bool,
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
    pub script_options: ssl::Options,
    pub script_encoding: &'static Encoding,
    pub select: Select,
    pub max_page_size: u32,
    pub compression: Compression,
    pub encodings: Encodings,
    pub policy: Policy,
    pub origins: Vec<String>,
    pub hosts: Vec<String>,
    /// Files to publish as they are.
    pub passthrough: GlobSet,
    pub game: game::Game,
    pub export: export::Export,
    pub names: names::Names,
    pub reactions: dialects::Reactions,
    pub sock_monkey: dialects::SockMonkey,
    pub blocks: dialects::Blocks,
}

impl Config {
    /// For commands that read the layers, which must therefore exist.
    pub fn load(overrides: &Overrides) -> Result<Self, Diagnostic> {
        let config = Config::load_unchecked(overrides)?;
        roots::check(&config.roots)?;
        Ok(config)
    }

    pub fn load_unchecked(overrides: &Overrides) -> Result<Self, Diagnostic> {
        let path = overrides.config_path();
        let text = if overrides.config.is_some() || path.exists() { Text::read(path)? } else { Text::default() };
        let document = text.parse()?;
        let base = source::resolve_folder(&Path::new(".").join(path.parent().unwrap_or(Path::new(""))));
        let scripts = &document.scripts;
        let encoding = |name: &Spanned<String>| {
            let unknown = || format!("unknown code page `{}`; use a name such as `cp1251` or `utf-8`", name.get_ref());
            encodings::by_name(name.get_ref()).ok_or_else(|| text.error(name, unknown()))
        };
        let mut encodings = Encodings::default();
        for (pattern, name) in &document.encodings {
            encodings.add(pattern, encoding(name)?).map_err(|error| text.error(name, error.to_string()))?;
        }
        let palette = document.palette.as_ref().map(|palette| checked_path(&text, palette)).transpose()?;
        let codes =
            |names: &[Spanned<String>]| names.iter().map(|name| warning_code(&text, name)).collect::<Result<_, _>>();
        Ok(Config {
            roots: roots::resolve(&text, &document, overrides, &base)?,
            passthrough: path_globs(&text, &document.passthrough)?,
            game: document.game.resolve(&text, &base)?,
            export: document.export.resolve(&text, &base)?,
            names: document.names.resolve(&text, &base)?,
            reactions: document.reactions.resolve(&text, &base)?,
            sock_monkey: document.sock_monkey.resolve(&text, &base)?,
            blocks: document.blocks.resolve(&text, &base)?,

            palette: overrides.palette.as_deref().or(palette).unwrap_or("color.pal").replace('\\', "/"),
            language: document.language.as_deref().unwrap_or("english").to_lowercase(),
            script_options: ssl::Options {
                defines: scripts
                    .define
                    .iter()
                    .map(|(name, value)| define(&text, name, value))
                    .collect::<Result<_, _>>()?,
                optimize: in_range(&text, &scripts.optimize, 0..=3)?.unwrap_or(1).min(2),
                short_circuit: scripts.short_circuit,
                ..ssl::Options::default()
            },
            script_encoding: scripts.encoding.as_ref().map_or(Ok(encoding_rs::WINDOWS_1252), encoding)?,
            select: scripts.select,
            max_page_size: in_range(&text, &document.atlas.max_size, PAGE_SIZES)?.unwrap_or(4096),
            compression: document.atlas.compression,
            encodings,
            policy: Policy {
                allow: codes(&document.diagnostics.allow)?,
                deny: codes(&document.diagnostics.deny)?,
                deny_warnings: overrides.deny_warnings,
            },
            origins: document.server.origins,
            hosts: document.server.hosts,
        })
    }
}

/// `"mods\new"` is valid TOML, but holds a line break.
fn checked_path<'a>(text: &Text, path: &'a toml::Spanned<String>) -> Result<&'a str, Diagnostic> {
    if path.get_ref().contains(char::is_control) {
        return Err(text.error(path, format!("this path has a control character; {}", file::BACKSLASH_HINT)));
    }
    Ok(path.get_ref())
}

fn path_glob(pattern: &str) -> Result<Glob, globset::Error> {
    let pattern = pattern.replace('\\', "/").to_lowercase();
    GlobBuilder::new(pattern.trim_start_matches("./").trim_matches('/')).backslash_escape(false).build()
}

fn path_globs(text: &Text, patterns: &[Spanned<String>]) -> Result<GlobSet, Diagnostic> {
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        let typed = checked_path(text, pattern)?.trim_end_matches(['/', '\\']);
        // A pattern that names a folder takes what is in it too.
        for variant in [typed.to_owned(), format!("{typed}/**")] {
            set.add(path_glob(&variant).map_err(|error| text.error(pattern, error.to_string()))?);
        }
    }
    set.build().map_err(|error| Diagnostic::new(Code::Config, error.to_string()))
}

fn in_range<T>(text: &Text, value: &Option<Spanned<T>>, range: RangeInclusive<T>) -> Result<Option<T>, Diagnostic>
where
    T: Copy + PartialOrd + std::fmt::Display,
{
    match value {
        Some(value) if !range.contains(value.get_ref()) => {
            Err(text.error(value, format!("this must be from {} to {}", range.start(), range.end())))
        }
        _ => Ok(value.as_ref().map(|value| *value.get_ref())),
    }
}

fn define(text: &Text, name: &str, value: &Spanned<toml::Value>) -> Result<(String, String), Diagnostic> {
    let body = match value.get_ref() {
        toml::Value::String(body) if !body.contains(['\n', '\r']) => body.clone(),
        toml::Value::Integer(number) => number.to_string(),
        toml::Value::Float(number) => format!("{number:?}"),
        toml::Value::Boolean(flag) => u8::from(*flag).to_string(),
        _ => return Err(text.error(value, "a macro's value is a number, a boolean or one line of text".into())),
    };
    Ok((name.to_owned(), body))
}

fn warning_code(text: &Text, name: &Spanned<String>) -> Result<Code, Diagnostic> {
    let word = name.get_ref();
    match Code::ALL.iter().find(|code| code.name() == word) {
        Some(code) if code.severity() == Severity::Warning => Ok(*code),
        Some(_) => Err(text.error(name, format!("`{word}` is an error; only warnings can be allowed or denied"))),
        None => {
            let suggestion = did_you_mean(word, Code::ALL.iter().map(|code| code.name()));
            Err(text.error(name, format!("unknown diagnostic code `{word}`{suggestion}")))
        }
    }
}
