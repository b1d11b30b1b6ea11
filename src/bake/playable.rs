//! Keeps a folder and an archive in the game's own layout up to date.

use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::engine::Published;

pub fn update(_config: &Config, _published: &Published) -> Vec<Diagnostic> {
    Vec::new()
}
