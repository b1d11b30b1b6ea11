//! What `watch --edit` lets the viewer do, in terms of the formats.

use crate::config::{Config, Overrides};
use crate::daemon::{Editor, OpenEditor};
use crate::diagnostic::Diagnostic;
use crate::editable;
use crate::source::Tree;

struct Project {
    config: Config,
    tree: Tree,
}

pub fn opener(overrides: Overrides) -> OpenEditor {
    Box::new(move || {
        let config = Config::load(&overrides)?;
        Ok(Box::new(Project { tree: Tree::scan(config.roots.clone()), config }))
    })
}

impl Project {
    fn is_json(&self, key: &str) -> bool {
        self.source_of(key) != key
    }
}

impl Editor for Project {
    fn tree(&self) -> &Tree {
        &self.tree
    }

    fn source_of(&self, key: &str) -> String {
        let json = format!("{key}.json");
        let layer = |key: &str| self.tree.winner(key).filter(|file| !file.excluded).map(|file| file.layer);
        if layer(&json).is_some() && layer(&json) >= layer(key) { json } else { key.to_owned() }
    }

    fn decode(&self, key: &str, source: &[u8]) -> Result<String, Diagnostic> {
        let encoded = self.is_json(key).then(|| editable::from_json(key, source, &self.config)).transpose()?;
        editable::to_json(key, encoded.as_deref().unwrap_or(source), &self.config)
    }

    fn encode(&self, key: &str, json: &[u8]) -> Result<Vec<u8>, Diagnostic> {
        let bytes = editable::from_json(key, json, &self.config)?;
        // What cannot be opened again is not saved. A JSON source keeps `inspect`'s layout, for diffs.
        let tidy = editable::to_json(key, &bytes, &self.config)?;
        Ok(if self.is_json(key) { tidy.into_bytes() } else { bytes })
    }

    fn rename(&self, key: &str, from: &str, to: &str) -> Result<(), Diagnostic> {
        Err(super::usage_error(format!("cannot rename {from} to {to} in {key} yet")))
    }
}
