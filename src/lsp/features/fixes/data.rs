//! Fixes that change a message file or `scripts.lst` to suit a script.

use super::{Fault, Fix};
use crate::lsp::features::messages::{MessageReader, messages_of};
use crate::lsp::features::subject::{is_message, uses_in};
use crate::lsp::features::{entries, script_of, text_edits};
use crate::lsp::text::EditorText;
use crate::lsp::uri;
use crate::read::list::SCRIPTS;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use vaultbake_facts::{AssetFacts, Thing};
use vaultbake_keys::{file_name, file_stem, parent};
use vaultbake_schemas::{lst, msg};
use vaultbake_source::join_case_blind;
use vaultbake_ssl::editor::{TextPosition, TextRange};

/// A wider range is more likely a slip than a wish for so many entries.
const MOST_ADDED: usize = 50;

/// Each entry goes on the line after the one with the next lower number, or else before the first.
fn insertions(text: &EditorText, numbers: &BTreeSet<i32>) -> Option<Vec<(TextRange, String)>> {
    let (entries, end) = (msg::entries(text.as_str(), |field| field.chars().count()).ok()?, text.line_end());
    let mut added: BTreeMap<TextPosition, String> = BTreeMap::new();
    for number in numbers {
        let (position, entry) = match entries
            .iter()
            .filter(|entry| entry.number < *number)
            .max_by_key(|entry| entry.number)
        {
            Some(lower) => {
                let close = lower.offset + msg::field_ranges(&text.as_str().as_bytes()[lower.offset..]).nth(2)?.end;
                let line_end = text.whole_line(text.position_of(close).line).end;
                // An entry that starts later on that line may run over its end.
                let has_more = text.as_str()[close..text.offset_of(line_end)].contains('{');
                (if has_more { text.position_of(close + 1) } else { line_end }, format!("{end}{{{number}}}{{}}{{}}"))
            }
            None => (
                entries.first().map_or(TextPosition::default(), |first| text.position_of(first.offset)),
                format!("{{{number}}}{{}}{{}}{end}"),
            ),
        };
        *added.entry(position).or_default() += &entry;
    }
    Some(added.into_iter().map(|(position, entries)| (TextRange::empty(position), entries)).collect())
}

impl Fault<'_> {
    pub(super) fn add_messages(&self) -> Option<Fix> {
        let things: Vec<Thing> = match self.analysis {
            Some(analysis) => uses_in(analysis, self.file, is_message)
                .into_iter()
                .filter(|(_, call)| call.start == self.range.start)
                .map(|(thing, _)| thing)
                .collect(),
            None => {
                entries::at(self.workspace, self.file, self.range.start).into_iter().map(|(_, thing)| thing).collect()
            }
        };
        let mut reader = MessageReader::new(self.workspace);
        let mut missing: BTreeMap<String, BTreeSet<i32>> = BTreeMap::new();
        for (name, numbers) in things.into_iter().filter_map(|thing| messages_of(self.workspace, thing)) {
            let key = reader.key_for(&name);
            let absent =
                numbers.take(MOST_ADDED).filter(|number| *number >= 0 && !reader.file(&key).contains_key(number));
            missing.entry(key.clone()).or_default().extend(absent);
        }
        let (key, numbers) =
            missing.into_iter().find(|(key, numbers)| !numbers.is_empty() && self.diagnostic.message.contains(key))?;
        let noun = if numbers.len() == 1 { "message" } else { "messages" };
        let title = format!(
            "Add {noun} {} to {}",
            Vec::from_iter(numbers.iter().map(i32::to_string)).join(", "),
            file_name(&key)
        );
        match self.workspace.text_of(&key) {
            Some(text) => self.fix(title, &key, insertions(&text, &numbers)?),
            None => Some((title, self.new_file(&key, &numbers)?)),
        }
    }

    /// The file goes beside the others of its folder, or else into the script's layer.
    fn new_file(&self, key: &str, numbers: &BTreeSet<i32>) -> Option<serde_json::Value> {
        let (tree, folder) = (self.workspace.index().tree, format!("{}/", parent(key)));
        let neighbours =
            tree.keys_from(&folder).map(|(_, files)| files[0].layer).filter(|layer| !tree.is_archive(*layer));
        let layer = neighbours
            .max()
            .or(tree.winner(self.file).map(|file| file.layer))
            .filter(|_| self.question.client.can_create_files)?;
        let uri = uri::of_path(&join_case_blind(&tree.roots.layers[layer], key));
        let entries =
            String::from_iter(numbers.iter().map(|number| format!("{{{number}}}{{}}{{}}{}", self.text.line_end())));
        let edit = json!({ "textDocument": { "uri": uri, "version": null }, "edits": text_edits(&[(TextRange::default(), entries)]) });
        Some(
            json!({ "documentChanges": [{ "kind": "create", "uri": uri, "options": { "ignoreIfExists": true } }, edit] }),
        )
    }

    pub(super) fn raise_local_vars(&self) -> Option<Fix> {
        const SETTING: &str = "local_vars=";
        let (analysis, list) = (self.analysis?, self.workspace.text_of(SCRIPTS)?);
        let facts = AssetFacts::read(&analysis.facts).facts;
        let locals = facts.iter().filter_map(|fact| {
            if let (Thing::LocalVariable(number), true) = (fact.thing, fact.is_live) { Some(number) } else { None }
        });
        let (needed, stem) = (u32::try_from(locals.max()?).ok()? + 1, file_stem(script_of(analysis)));
        let is_short = |line: &u32| {
            lst::script_stem(list.line(*line)).is_some_and(|own| own.eq_ignore_ascii_case(stem))
                && lst::script_local_vars(list.line(*line)) < needed
        };
        let edit = |line: u32| {
            let text = list.line(line);
            match (text.find(SETTING), text.contains('#')) {
                (Some(start), has_mark) => {
                    let rest = text[start + SETTING.len()..]
                        .trim_start()
                        .trim_start_matches(|digit: char| digit.is_ascii_digit());
                    (
                        list.part_of_line(line, start, text.len() - rest.len() - start),
                        format!("{}{SETTING}{needed}", if has_mark { "" } else { "# " }),
                    )
                }
                (None, has_mark) => (
                    TextRange::empty(list.whole_line(line).end),
                    format!(" {}{SETTING}{needed}", if has_mark { "" } else { "# " }),
                ),
            }
        };
        self.fix(
            format!("Set {SETTING}{needed} in scripts.lst"),
            SCRIPTS,
            (0..list.line_count()).filter(is_short).map(edit).collect(),
        )
    }
}
