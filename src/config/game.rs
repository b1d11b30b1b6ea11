//! `[game]`: a playable copy of the mod.

use super::file::Text;
use crate::diagnostic::Diagnostic;
use std::path::Path;

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct GameSection {}

#[derive(Debug, Clone, Default)]
pub struct Game {}

impl GameSection {
    /// Relative paths start at `base`.
    pub fn resolve(&self, _text: &Text, _base: &Path) -> Result<Game, Diagnostic> {
        Ok(Game {})
    }
}
