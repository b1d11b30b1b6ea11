//! `[export]`: further outputs for stock engines.

use super::game::Game;
use super::spanned::Spanned;
use super::text::ConfigText;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::Diagnostic;

#[derive(Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ExportSection {
    /// Whether each map is also published as a Tiled map.
    tiled: bool,
    /// Whether pages and pictures are RGBA in place of indexed colour.
    rgba: bool,
    /// A folder to keep in the layout that DarkFO reads.
    darkfo: Option<Spanned<String>>,
}

#[derive(Debug, Clone, Default)]
pub struct Export {
    /// Each map also becomes a Tiled map.
    pub tiled: bool,
    /// Pages and pictures are RGBA, not indexed.
    pub rgba: bool,
    /// The folder to keep in the layout that DarkFO's client reads.
    pub darkfo: Option<PathBuf>,
}

impl ExportSection {
    /// Relative paths start at `base`.
    pub fn resolve(&self, text: &ConfigText, base: &Path, game: &Game) -> Result<Export, Diagnostic> {
        let darkfo = self.darkfo.as_ref().map(|folder| text.real_path(base, folder)).transpose()?;
        if let Some(typed) = self.darkfo.as_ref().filter(|_| darkfo == game.folder) {
            return Err(text.error(typed, "this is also `game.folder`; give each a folder of its own".into()));
        }
        Ok(Export { tiled: self.tiled, rgba: self.rgba, darkfo })
    }
}
