//! What `watch --edit` lets the viewer do, in terms of the formats.

use crate::config::{Config, Overrides};
use crate::daemon::{Editor, OpenEditor};
use crate::read::authored;
use crate::{convert, names};
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_dialects::sock_monkey;
use vaultbake_engine::{Context, SharedFiles};
use vaultbake_source::Tree;

struct EditorProject {
    config: Config,
    tree: Tree,
    shared: SharedFiles,
}

pub fn opener(overrides: Overrides) -> OpenEditor {
    Box::new(move || {
        let config = Config::load(&overrides)?;
        Ok(Box::new(EditorProject { tree: Tree::scan(config.roots.clone()), shared: SharedFiles::default(), config }))
    })
}

impl EditorProject {
    /// Whether the source of `key` is JSON, and not the game's own file.
    fn is_json(&self, key: &str) -> Result<bool, Diagnostic> {
        match self.source_of(key) {
            source if source == key => Ok(false),
            source if source.strip_suffix(".json") == Some(key) => Ok(true),
            source => Err(Diagnostic::new(Code::InvalidUse, format!("{key} is made from {source}; edit that"))),
        }
    }
}

impl Editor for EditorProject {
    fn tree(&self) -> &Tree {
        &self.tree
    }

    fn source_of(&self, key: &str) -> String {
        authored::source_of(key, &mut Context::new(&self.tree, &self.shared)).to_string()
    }

    fn companion_of(&self, key: &str) -> Option<String> {
        key.ends_with(".scr").then(|| sock_monkey::dialogue_key(key))
    }

    fn decode(&self, key: &str, source: &[u8]) -> Result<String, Diagnostic> {
        let encoded = self.is_json(key)?.then(|| convert::to_game_file(key, source)).transpose()?;
        convert::to_json(key, encoded.as_deref().unwrap_or(source), &self.config)
    }

    fn encode(&self, key: &str, json: &[u8]) -> Result<Vec<u8>, Diagnostic> {
        let bytes = convert::to_game_file(key, json)?;
        // What cannot be opened again is not saved. A JSON source keeps `inspect`'s layout, for diffs.
        let tidy = convert::to_json(key, &bytes, &self.config)?;
        Ok(if self.is_json(key)? { tidy.into_bytes() } else { bytes })
    }

    fn rename(&self, key: &str, from: &str, to: &str) -> Result<(), Diagnostic> {
        names::rename(&self.config, &self.tree, key, from, to)
    }
}
