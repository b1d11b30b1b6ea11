//! Reads a config's values, and points at those that are wrong.

use super::Document;
use super::spanned::Spanned;
use globset::{Glob, GlobBuilder, GlobSet, GlobSetBuilder};
use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Code, Diagnostic, Location, did_you_mean, unseen_character};
use vaultbake_source::TypedPath;

/// The text of a config file, kept so that a bad value can be pointed at.
#[derive(Default)]
pub struct ConfigText {
    name: String,
    text: String,
    /// A watcher has to load the settings again when one of these leads elsewhere.
    followed: RefCell<Vec<TypedPath>>,
}

impl ConfigText {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        let bytes = std::fs::read(path)
            .map_err(|error| Diagnostic::new(Code::Config, format!("cannot read the config {name}: {error}")))?;
        ConfigText::new(name, &bytes)
    }

    pub fn new(name: String, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
        let text = ConfigText { name, text: text.into_owned(), followed: RefCell::default() };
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
            let remark = unseen.map(|unseen| format!("; there is {unseen} here")).unwrap_or_default();
            self.error_at(offset, explain(error.message()) + &remark)
        })
    }

    pub fn error<T>(&self, value: &toml::Spanned<T>, message: String) -> Diagnostic {
        self.error_at(value.span().start, message)
    }

    /// Returns a path with `/`. It checks the path, because `"mods\new"` is valid TOML but holds a line break.
    pub fn path(&self, path: &Spanned<String>) -> Result<String, Diagnostic> {
        if path.get_ref().contains(char::is_control) {
            return Err(self.error(path, format!("this path has a control character; {BACKSLASH_HINT}")));
        }
        Ok(path.get_ref().replace('\\', "/"))
    }

    /// Where a path leads from `base`, free of links.
    pub fn real_path(&self, base: &Path, path: &Spanned<String>) -> Result<PathBuf, Diagnostic> {
        Ok(self.follow(base, &self.path(path)?))
    }

    /// Does the same for a path that was not typed in the config.
    pub fn follow(&self, base: &Path, typed: &str) -> PathBuf {
        let path = TypedPath::follow(base, typed);
        self.followed.borrow_mut().push(path.clone());
        path.real
    }

    pub fn into_followed(self) -> Vec<TypedPath> {
        self.followed.into_inner()
    }

    pub fn globs(&self, patterns: &[Spanned<String>]) -> Result<GlobSet, Diagnostic> {
        let mut set = GlobSetBuilder::new();
        for pattern in patterns {
            let typed = self.path(pattern)?;
            // A pattern that names a folder takes what is in it too.
            for variant in [format!("{}/**", typed.trim_end_matches('/')), typed] {
                set.add(path_glob(&variant).map_err(|error| self.error(pattern, error.to_string()))?);
            }
        }
        set.build().map_err(|error| Diagnostic::new(Code::Config, error.to_string()))
    }

    pub fn in_range<T>(&self, value: &Option<Spanned<T>>, range: RangeInclusive<T>) -> Result<Option<T>, Diagnostic>
    where
        T: Copy + PartialOrd + Display,
    {
        match value {
            Some(value) if !range.contains(value.get_ref()) => {
                Err(self.error(value, format!("this must be from {} to {}", range.start(), range.end())))
            }
            _ => Ok(value.as_ref().map(|value| *value.get_ref())),
        }
    }

    fn error_at(&self, offset: usize, message: String) -> Diagnostic {
        Diagnostic::new(Code::Config, message).at(Location::in_text(&self.name, &self.text, offset))
    }
}

const BACKSLASH_HINT: &str =
    "in double quotes a backslash starts an escape: write the path with `/` or in 'single quotes'";

fn explain(message: &str) -> String {
    // serde quotes the unknown word first, then the known ones.
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match quoted.split_first() {
        Some((word, known)) if message.starts_with("unknown ") => {
            unknown(if message.starts_with("unknown field") { "key" } else { "value" }, word, known)
        }
        _ if message.contains("escape") || message.contains("unicode") => format!("{message}; {BACKSLASH_HINT}"),
        _ => message.to_owned(),
    }
}

pub fn unknown(what: &str, word: &str, known: &[&str]) -> String {
    match did_you_mean(word, known.iter().copied()).as_str() {
        "" => format!("unknown {what} `{word}`; expected one of `{}`", known.join("`, `")),
        suggestion => format!("unknown {what} `{word}`{suggestion}"),
    }
}

/// A glob over keys.
pub fn path_glob(pattern: &str) -> Result<Glob, globset::Error> {
    let pattern = pattern.replace('\\', "/").to_lowercase();
    GlobBuilder::new(pattern.trim_start_matches("./").trim_matches('/')).backslash_escape(false).build()
}
