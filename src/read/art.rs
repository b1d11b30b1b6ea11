//! Reads a sprite's file, which may first have to be made from pictures.

use super::authored::{self, AUTHORED, GameFile};
use super::palette;
use crate::config::Config;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::art;
use vaultbake_editable::colors::Paint;
use vaultbake_engine::Context;
use vaultbake_keys::{normalize, parent};

pub fn read(config: &Config, key: &str, context: &mut Context) -> Result<GameFile, Diagnostic> {
    let names = context.sources_of(AUTHORED, key);
    let Some(first) = names.first() else { return GameFile::ready_made(key, context) };
    let source = match authored::is_part_of_folder(first) {
        true => art::ArtSource::Folder(key, names.iter().map(|name| name.to_string()).collect()),
        false => art::ArtSource::File(first),
    };
    match art::encode(source, key, &mut InTree { config, key, context }) {
        Err(error) if authored::is_forgiven(&names) => authored::fall_back(key, error, context),
        encoded => Ok(GameFile { bytes: encoded?, source: Some(first.clone()) }),
    }
}

struct InTree<'a, 'tree> {
    config: &'a Config,
    key: &'a str,
    context: &'a mut Context<'tree>,
}

impl art::Surroundings for InTree<'_, '_> {
    fn read(&mut self, name: &str) -> Result<Vec<u8>, Diagnostic> {
        self.context.read(name)
    }

    fn beside(&mut self, name: &str, path: &str) -> Option<String> {
        Some(normalize(parent(name), path)).filter(|key| self.context.exists(key))
    }

    fn paint(&mut self) -> Result<Paint, Diagnostic> {
        palette::paint(self.config, self.key, self.context)
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.context.report(warning);
    }
}
