//! One file for each thing that an editor can ask.

pub mod completion;
pub mod definition;
pub mod diagnostics;
mod entries;
pub mod expansion;
pub mod files;
pub mod fixes;
pub mod formatting;
pub mod hierarchy;
pub mod highlighting;
pub mod hints;
pub mod hover;
mod markdown;
mod messages;
mod picture;
pub mod references;
pub mod rename;
pub mod signature;
mod subject;
pub mod symbols;
mod things;

use super::capabilities::Client;
use super::requests::Refusal;
use super::workspace::Workspace;
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::Arc;
use vaultbake_diagnostics::Location;
use vaultbake_ssl::editor::{Analysis, Place, TextPosition, TextRange};

pub struct Question<'a> {
    pub workspace: &'a Workspace,
    pub client: &'a Client,
    pub parameters: &'a Value,
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl Question<'_> {
    fn get<T: DeserializeOwned>(&self, pointer: &str) -> Result<T, Refusal> {
        T::deserialize(self.parameters.pointer(pointer).unwrap_or(&Value::Null))
            .map_err(|error| Refusal::malformed(format!("{pointer}: {error}")))
    }

    fn file(&self) -> Result<Arc<str>, Refusal> {
        Ok(self.workspace.name_of_uri(&self.get::<String>("/textDocument/uri")?))
    }

    fn cursor(&self) -> Result<(Arc<str>, TextPosition), Refusal> {
        Ok((self.file()?, self.get("/position")?))
    }

    /// Works on many files in parallel, unless the request is cancelled.
    fn for_each<T: Send>(
        &self,
        names: &[Arc<str>],
        work: &(dyn Fn(&Arc<str>) -> Option<T> + Sync),
    ) -> Result<Vec<T>, Refusal> {
        let done = names.par_iter().filter(|_| !(self.is_cancelled)()).filter_map(work).collect();
        if (self.is_cancelled)() { Err(Refusal::cancelled()) } else { Ok(done) }
    }
}

/// The texts that replace some ranges, by the name of each file.
type Edits = BTreeMap<Arc<str>, Vec<(TextRange, String)>>;

fn text_edits(edits: &[(TextRange, String)]) -> Value {
    edits.iter().map(|(range, text)| json!({ "range": range, "newText": text })).collect()
}

impl Workspace {
    /// Leaves out the places that an editor cannot open, such as those in archives.
    fn links(&self, places: impl IntoIterator<Item = Place>) -> Value {
        let mut uris = BTreeMap::new();
        let link = |Place { file, range }| {
            let uri = uris.entry(file).or_insert_with_key(|file| self.uri_of(file)).clone()?;
            Some(json!({ "uri": uri, "range": range }))
        };
        places.into_iter().filter_map(link).collect()
    }

    fn place_of(&self, location: &Location) -> Place {
        let is_text = matches!(location.position, vaultbake_diagnostics::Position::Text { .. });
        let text = is_text.then(|| self.text_of(&location.file)).flatten();
        Place {
            file: self.canonical(&location.file),
            range: text.map(|text| text.range_of(location)).unwrap_or_default(),
        }
    }

    /// Gives nothing if one of the files cannot be opened.
    fn workspace_edit(&self, edits: &Edits) -> Option<Value> {
        let changes = edits.iter().map(|(file, edits)| Some((self.uri_of(file)?, text_edits(edits))));
        Some(json!({ "changes": changes.collect::<Option<serde_json::Map<_, _>>>()? }))
    }

    /// Spells a place for a sentence.
    fn mention(&self, place: &Place) -> String {
        format!("{}:{}", self.index().tree.display_name(&place.file), place.range.start.line + 1)
    }
}

/// The name of the script that was analysed, which for a header is one that includes it.
fn script_of(analysis: &Analysis) -> &Arc<str> {
    &analysis.sources()[0].name
}
