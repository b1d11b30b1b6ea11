//! Shows the text of a message after the call that uses it, and the number of an entry at the end of its line.

use super::Question;
use super::messages::MessageReader;
use super::subject::{is_message, uses_in};
use super::things::label;
use crate::lsp::requests::Answer;
use crate::lsp::workspace::Workspace;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use vaultbake_facts::FactSite;
use vaultbake_ssl::editor::{Analysis, TextPosition, TextRange};

const MOST_LETTERS: usize = 80;

pub fn hints(question: &Question) -> Answer {
    let (file, range, workspace) = (question.file()?, question.get::<TextRange>("/range")?, question.workspace);
    Ok(match workspace.analysis_of(&file) {
        Some(analysis) => of_messages(workspace, &analysis, &file, range),
        None => of_entries(workspace, &file, range).unwrap_or_default(),
    })
}

fn of_messages(workspace: &Workspace, analysis: &Analysis, file: &str, range: TextRange) -> Value {
    let (mut reader, mut texts) = (MessageReader::new(workspace), BTreeMap::<TextPosition, Vec<String>>::new());
    let source = workspace.text_of(file);
    let past_semicolon = |end: TextPosition| {
        let next = TextPosition { character: end.character + 1, ..end };
        let has_one = source.as_ref().is_some_and(|text| text.slice(TextRange { start: end, end: next }) == ";");
        if has_one { next } else { end }
    };
    for (thing, call) in uses_in(analysis, file, is_message)
        .into_iter()
        .filter(|(_, call)| (range.start.line..=range.end.line).contains(&call.end.line))
    {
        for (_, text) in reader.texts(thing).into_iter().filter(|(_, text)| !text.trim().is_empty()) {
            let known = texts.entry(past_semicolon(call.end)).or_default();
            if !known.iter().any(|other| other == text) {
                known.push(text.into());
            }
        }
    }
    let hint = |(position, texts): (TextPosition, Vec<String>)| {
        let mut label = String::from_iter(texts[0].chars().take(MOST_LETTERS));
        label += if label.len() < texts[0].len() { "…" } else { "" };
        if texts.len() > 1 {
            label += &format!(" (+{})", texts.len() - 1);
        }
        json!({ "position": position, "label": label, "tooltip": texts.join("\n"), "paddingLeft": true })
    };
    texts.into_iter().map(hint).collect()
}

fn of_entries(workspace: &Workspace, file: &str, range: TextRange) -> Option<Value> {
    let (asset, text) = (workspace.asset_from(file)?, workspace.text_of(file)?);
    let lines = range.start.line..=range.end.line.min(text.line_count() - 1);
    let listed =
        lines.clone().filter_map(|line| Some((line, workspace.index().thing_on_line(file, line as usize + 1)?)));
    let defined = asset.definitions().filter_map(|fact| match fact.site {
        FactSite::Text { line, .. } => Some((line.checked_sub(1)?, fact.thing)),
        _ => None,
    });
    let numbered = listed.chain(defined).filter(|(line, _)| lines.contains(line) && !text.line(*line).is_empty());
    Some(
        numbered
            .filter_map(|(line, thing)| {
                Some(json!({ "position": text.whole_line(line).end, "label": label(thing)?, "paddingLeft": true }))
            })
            .collect(),
    )
}
