//! `[names]`: where the names of decompiled scripts are kept.

use super::file::Text;
use crate::diagnostic::Diagnostic;
use std::path::Path;

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct NamesSection {}

#[derive(Debug, Clone, Default)]
pub struct Names {}

impl NamesSection {
    /// Relative paths start at `base`.
    pub fn resolve(&self, _text: &Text, _base: &Path) -> Result<Names, Diagnostic> {
        Ok(Names {})
    }
}
