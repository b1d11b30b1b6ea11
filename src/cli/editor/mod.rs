//! What `watch --edit` lets the viewer do, in terms of the formats.

mod actions;
mod companions;

use crate::bake::Layers;
use crate::config::{Config, Overrides};
use crate::daemon::{Editor, OpenEditor};
use crate::read::authored;
use crate::read::dictionary::LayerDictionary;
use crate::{convert, names};
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_dialects::sock_monkey;
use vaultbake_editable::Format;
use vaultbake_editable::names::{spelled_like, text_of};
use vaultbake_source::Tree;

struct EditorProject(Layers);

pub fn opener(overrides: Overrides) -> OpenEditor {
    Box::new(move || Ok(Box::new(EditorProject(Layers::of(Config::load(&overrides)?)))))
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

    fn to_game_file(&self, key: &str, json: &[u8]) -> Result<Vec<u8>, Diagnostic> {
        match Format::of(key) {
            Some(format) => self.0.encode(format, key, json),
            None => convert::to_game_file(key, json),
        }
    }
}

impl Editor for EditorProject {
    fn tree(&self) -> &Tree {
        self.0.tree()
    }

    fn home_layer(&self) -> Option<usize> {
        self.0.config.home_layer(self.tree())
    }

    fn source_of(&self, key: &str) -> String {
        authored::source_of(key, &mut self.0.context()).to_string()
    }

    fn companion_of(&self, key: &str) -> Option<String> {
        key.ends_with(".scr").then(|| sock_monkey::dialogue_key(key))
    }

    fn decode(&self, key: &str, source: &[u8]) -> Result<String, Diagnostic> {
        let encoded = self.is_json(key)?.then(|| self.to_game_file(key, source)).transpose()?;
        convert::to_json(key, encoded.as_deref().unwrap_or(source), &self.0.config)
    }

    fn encode(&self, key: &str, json: &[u8]) -> Result<Vec<u8>, Diagnostic> {
        let bytes = self.to_game_file(key, json)?;
        // What cannot be opened again is not saved. A JSON source keeps `inspect`'s layout, for diffs, and its names.
        let tidy = convert::to_json(key, &bytes, &self.0.config)?;
        let (true, Some(format)) = (self.is_json(key)?, Format::of(key)) else { return Ok(bytes) };
        let older = text_of(&self.tree().require(&self.source_of(key))?);
        Ok(spelled_like(format, &tidy, &older, &mut LayerDictionary::new(&mut self.0.context())).into_bytes())
    }

    fn rename(&self, key: &str, from: &str, to: &str) -> Result<(), Diagnostic> {
        names::rename(&self.0.config, self.tree(), key, from, to)
    }

    fn act(&self, action: &str, key: &str, body: &[u8]) -> Option<Result<String, Diagnostic>> {
        actions::act(self, action, key, body).map(|answer| answer.map(|json| json.to_string()))
    }

    fn only_reads(&self, action: &str) -> bool {
        matches!(action, "place" | "check" | "unmerged" | "conflicts")
    }
}
