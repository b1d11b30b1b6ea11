//! Keeps a folder and an archive in the game's own layout up to date.

mod contents;
mod destination;

use super::BUILD;
use crate::config::Config;
use destination::Destination;
pub use destination::check_packed;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::Published;
use vaultbake_engine::mirror::{ArchiveMirror, Mirror, Wanted};

pub struct Playable {
    folder: Option<(Mirror, Destination)>,
    archive: Option<(ArchiveMirror, Destination)>,
}

impl Playable {
    pub fn new(config: &Config) -> Self {
        let (folder, archive) = (config.game.folder.as_ref(), config.game.archive.as_ref());
        Playable {
            folder: folder.map(|path| (Mirror::new(path.clone()), Destination::new(config, path))),
            archive: archive.map(|path| (ArchiveMirror::new(path.clone(), BUILD), Destination::new(config, path))),
        }
    }

    pub fn mirrors(&self) -> impl Iterator<Item = &Mirror> {
        let folder = self.folder.iter().map(|(mirror, _)| mirror);
        folder.chain(self.archive.iter().map(|(archive, _)| &archive.mirror))
    }

    pub fn update(&self, config: &Config, published: &Published) -> Vec<Diagnostic> {
        if self.folder.is_none() && self.archive.is_none() {
            return Vec::new();
        }
        let (tree, mut files) = (published.tree, contents::of_the_mod(&config.game, published));
        let make = |file: &Wanted<contents::Origin>| contents::make(file, published);
        let mut diagnostics = Vec::new();
        if let Some((folder, destination)) = &self.folder {
            destination.protect_prototypes(&mut files);
            diagnostics.extend(folder.update(tree, &files, make));
            diagnostics.extend(destination.check_folder(&files));
        }
        if let Some((archive, destination)) = &self.archive {
            let update = archive.update(tree, &files, make);
            diagnostics.extend(update.problems);
            diagnostics.extend(destination.rewritten_archive().filter(|_| update.changed_since_last));
            diagnostics.extend(destination.check_archive(&files));
        }
        diagnostics
    }
}
