//! Keeps a folder and an archive in the game's own layout up to date.

mod archive;
mod contents;

use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::engine::Published;
use crate::mirror::Mirror;
use archive::Archive;

pub struct Playable {
    folder: Option<Mirror>,
    archive: Option<Archive>,
}

impl Playable {
    pub fn new(Config { game, .. }: &Config) -> Self {
        Playable { folder: game.folder.clone().map(Mirror::new), archive: game.archive.clone().map(Archive::new) }
    }

    pub fn update(&self, config: &Config, published: &Published) -> Vec<Diagnostic> {
        if self.folder.is_none() && self.archive.is_none() {
            return Vec::new();
        }
        let (tree, files) = (published.tree, contents::of_the_mod(&config.game, published));
        let folder = self.folder.iter().flat_map(|folder| folder.update(tree, &files, |origin| origin.read(tree)));
        folder.chain(self.archive.iter().flat_map(|archive| archive.update(tree, &files))).collect()
    }
}
