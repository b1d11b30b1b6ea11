//! The mod in the game's own layout: its files, and a folder and an archive of them that are kept up to date.

pub mod contents;
pub mod conversion;
mod destination;
pub mod scrutiny;

pub use destination::{Destination, check_packed};

use super::BUILD;
use crate::config::Config;
use contents::ModFile;
use conversion::ConversionWarnings;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::Published;
use vaultbake_engine::mirror::{ArchiveMirror, Mirror};

const SUBJECT: &str = "the playable mod";
const ARCHIVE_INDEX: &str = ".cache/game-archive";

pub(super) struct Playable {
    folder: Option<(Mirror, Destination)>,
    archive: Option<(ArchiveMirror, Destination)>,
    conversion_warnings: ConversionWarnings,
}

impl Playable {
    pub fn new(config: &Config) -> Self {
        let archive = config.game.archive.as_ref().map(|path| {
            let (destination, index) = (Destination::new(config, path), config.roots.out.join(ARCHIVE_INDEX));
            (ArchiveMirror::new(path.clone(), destination.usual_format(), index, BUILD), destination)
        });
        let folder =
            config.game.folder.as_ref().map(|path| (Mirror::new(path.clone()), Destination::new(config, path)));
        Playable { folder, archive, conversion_warnings: ConversionWarnings::default() }
    }

    pub fn mirrors(&self) -> impl Iterator<Item = &Mirror> {
        let folder = self.folder.iter().map(|(mirror, _)| mirror);
        folder.chain(self.archive.iter().map(|(archive, _)| &archive.mirror))
    }

    pub fn update(&self, config: &Config, published: &Published) -> Vec<Diagnostic> {
        if self.folder.is_none() && self.archive.is_none() {
            return Vec::new();
        }
        let (tree, selection) = (published.tree, &config.game.selection);
        let mut files = contents::of_the_mod(config, selection, published);
        let make = |file: &ModFile| contents::make(file, published);
        let mut diagnostics = self.conversion_warnings.of(&files);
        diagnostics.extend(scrutiny::strays(SUBJECT, &files));
        if selection.layers.is_none() {
            let subject = format!("{SUBJECT} lacks");
            let own = selection.own_layers(&tree.roots);
            diagnostics.extend(scrutiny::omitted_layers(config, tree, |layer, _| own.contains(layer), &subject));
        }
        if let Some((folder, destination)) = &self.folder {
            destination.protect_prototypes(&mut files);
            diagnostics.extend(folder.update(tree, &files, make));
            diagnostics.extend(destination.check_folder(&files));
        }
        if let Some((archive, destination)) = &self.archive {
            let update = archive.update(tree, &files, make);
            diagnostics.extend(update.problems);
            diagnostics.extend(destination.rewritten_archive().filter(|_| update.changed_since_last));
            diagnostics.extend(destination.check_archive(destination.usual_format(), &files));
            diagnostics.extend(scrutiny::misplaced_data(SUBJECT, &files));
        }
        diagnostics
    }
}
