//! `[game]`: a playable copy of the mod.

use super::Config;
use super::selection::{PathFilter, Selection};
use super::spanned::Spanned;
use super::text::ConfigText;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_keys::has_extension;

#[derive(Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct GameSection {
    /// A folder to keep in the game's own layout.
    pub folder: Option<Spanned<String>>,
    /// An archive to keep up to date. Its name must end in `.dat`. It is a DAT1 for Fallout 1, and otherwise a DAT2.
    pub archive: Option<Spanned<String>>,
    /// Which of the layers are the mod's own. The default is every folder in `layers`, which leaves out the install and
    /// all archives.
    pub layers: Option<Vec<Spanned<String>>>,
    /// Globs of paths to leave out of the playable mod.
    exclude: Vec<Spanned<String>>,
    /// Whether text that `[encodings]` says is UTF-8 stays so, for an engine that reads it. By default it is converted to
    /// its language's code page.
    keep_utf8: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Game {
    pub folder: Option<PathBuf>,
    pub archive: Option<PathBuf>,
    pub selection: Selection,
}

impl GameSection {
    /// Relative paths start at `base`.
    pub fn resolve(&self, text: &ConfigText, base: &Path) -> Result<Game, Diagnostic> {
        let path = |typed| text.real_path(base, typed);
        if let Some(archive) = self.archive.as_ref().filter(|name| !has_extension(name.get_ref(), "dat")) {
            return Err(text.error(archive, "an archive's name must end in `.dat`".into()));
        }
        Ok(Game {
            folder: self.folder.as_ref().map(path).transpose()?,
            archive: self.archive.as_ref().map(path).transpose()?,
            selection: Selection {
                layers: self.layers.as_ref().map(|layers| layers.iter().map(path).collect()).transpose()?,
                include: PathFilter::default(),
                exclude: PathFilter::new(text, &self.exclude, false)?,
                keeps_utf8: self.keep_utf8,
            },
        })
    }
}

impl Config {
    /// Without an install, a mod is taken to be for Fallout 2.
    pub fn is_for_fallout_1(&self) -> bool {
        self.roots.install.as_ref().is_some_and(|install| install.is_fallout_1)
    }

    /// The runtime's options `game` and `ddraw`.
    pub fn runtime_options(&self) -> (u8, BTreeMap<&'static str, String>) {
        let ddraw = self.roots.install.as_ref().map(|install| install.runtime_settings.clone());
        (if self.is_for_fallout_1() { 1 } else { 2 }, ddraw.unwrap_or_default())
    }
}
