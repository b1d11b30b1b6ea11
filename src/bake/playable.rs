//! Keeps a folder and an archive in the game's own layout up to date.

use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::engine::Published;

pub struct Playable {}

impl Playable {
    pub fn new(_config: &Config) -> Self {
        Playable {}
    }

    pub fn update(&self, config: &Config, published: &Published) -> Vec<Diagnostic> {
        update(config, published)
    }
}

pub fn update(_config: &Config, _published: &Published) -> Vec<Diagnostic> {
    Vec::new()
}
