//! `[export]`: further outputs for stock engines.

use super::file::Text;
use crate::diagnostic::Diagnostic;
use std::path::Path;

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ExportSection {}

#[derive(Debug, Clone, Default)]
pub struct Export {}

impl ExportSection {
    /// Relative paths start at `base`.
    pub fn resolve(&self, _text: &Text, _base: &Path) -> Result<Export, Diagnostic> {
        Ok(Export {})
    }
}
