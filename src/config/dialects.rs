//! The sections of the other script languages.

use super::file::Text;
use crate::diagnostic::Diagnostic;
use std::path::Path;

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ReactionsSection {}

#[derive(Debug, Clone, Default)]
pub struct Reactions {}

impl ReactionsSection {
    /// Relative paths start at `base`.
    pub fn resolve(&self, _text: &Text, _base: &Path) -> Result<Reactions, Diagnostic> {
        Ok(Reactions {})
    }
}

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SockMonkeySection {}

#[derive(Debug, Clone, Default)]
pub struct SockMonkey {}

impl SockMonkeySection {
    /// Relative paths start at `base`.
    pub fn resolve(&self, _text: &Text, _base: &Path) -> Result<SockMonkey, Diagnostic> {
        Ok(SockMonkey {})
    }
}

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct BlocksSection {}

#[derive(Debug, Clone, Default)]
pub struct Blocks {}

impl BlocksSection {
    /// Relative paths start at `base`.
    pub fn resolve(&self, _text: &Text, _base: &Path) -> Result<Blocks, Diagnostic> {
        Ok(Blocks {})
    }
}
