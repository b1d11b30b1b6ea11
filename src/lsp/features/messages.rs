//! The texts of messages, with unsaved edits.

use crate::index::FALLBACK_LANGUAGE;
use crate::lsp::workspace::Workspace;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use vaultbake_facts::Thing;
use vaultbake_schemas::msg;

/// Gives the file's name below each language's folder, and the numbers.
pub fn messages_of(workspace: &Workspace, thing: Thing) -> Option<(String, RangeInclusive<i32>)> {
    match thing {
        Thing::Dialogue { script, first, last } => {
            Some((format!("dialog/{}", workspace.index().script_list.as_ref()?.name(script)?), first..=last))
        }
        Thing::Message { file, first, last } => Some((file.into(), first..=last)),
        _ => None,
    }
}

/// Reads each file once, for one request.
pub struct MessageReader<'a> {
    workspace: &'a Workspace,
    files: FxHashMap<String, BTreeMap<i32, String>>,
}

impl<'a> MessageReader<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        MessageReader { workspace, files: FxHashMap::default() }
    }

    /// A file that is open and unchanged is read from disk, since the editor may have taken it for another code page.
    pub fn file(&mut self, key: &str) -> &BTreeMap<i32, String> {
        self.files.entry(key.into()).or_insert_with(|| {
            let unsaved = self.workspace.document(key).filter(|document| document.is_unsaved);
            let parse = |text: &str| msg::entries(text, |field| field.chars().count()).ok();
            let entries = unsaved
                .and_then(|document| parse(document.text.as_str()))
                .or_else(|| parse(&self.workspace.stored_text(key)?));
            entries.unwrap_or_default().into_iter().map(|entry| (entry.number, entry.text)).collect()
        })
    }

    /// The key that the game would read for a name such as `dialog/keeper`, whether or not a layer has it.
    pub fn key_for(&self, name: &str) -> String {
        let index = self.workspace.index();
        let [own, english] =
            [&*index.config.language, FALLBACK_LANGUAGE].map(|language| format!("text/{language}/{name}.msg"));
        if !index.has_file(&own) && index.has_file(&english) { english } else { own }
    }

    /// Gives those of a thing's messages that exist.
    pub fn texts(&mut self, thing: Thing) -> Vec<(i32, &str)> {
        let Some((name, numbers)) = messages_of(self.workspace, thing).filter(|(_, numbers)| !numbers.is_empty())
        else {
            return Vec::new();
        };
        self.file(&self.key_for(&name)).range(numbers).map(|(number, text)| (*number, &**text)).collect()
    }

    /// Gives each language that has a message, with its text there.
    pub fn translations(&mut self, name: &str, number: i32) -> Vec<(&'a str, String)> {
        let files = self.workspace.index().assets.iter().filter_map(|asset| Some((asset.key, asset.text_name()?)));
        let versions = files.filter(|(_, (_, own))| *own == name);
        versions.filter_map(|(key, (language, _))| Some((language, self.file(key).get(&number)?.clone()))).collect()
    }
}
