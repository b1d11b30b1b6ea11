//! What is shown for the word under the pointer.

use super::messages::MessageReader;
use super::subject::Subject;
use super::things::{Things, listed};
use super::{Question, entries, markdown, script_of};
use crate::lsp::requests::Answer;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use vaultbake_facts::{FactRole, Thing};
use vaultbake_keys::file_name;
use vaultbake_ssl::editor::{Analysis, FunctionHelp, NameKind, Named, TextPosition};

/// A line of a table may name dozens of things.
const MOST_THINGS: usize = 8;

pub fn hover(question: &Question) -> Answer {
    let (file, position) = question.cursor()?;
    let shown = match question.workspace.analysis_of(&file) {
        Some(analysis) => in_script(question, &analysis, &file, position),
        None => markdown::content(in_data(question, &file, position)).map(|contents| json!({ "contents": contents })),
    };
    Ok(shown.unwrap_or_default())
}

/// Our own descriptions are Markdown already, and an author's comments are not.
pub fn remark_of(named: &Named) -> String {
    if named.kind == NameKind::Function { named.remark.clone() } else { markdown::plain(&named.remark) }
}

fn help_line(help: &FunctionHelp) -> String {
    format!("{}: {}", markdown::name(&help.signature()), help.text)
}

fn in_script(question: &Question, analysis: &Analysis, file: &str, position: TextPosition) -> Option<Value> {
    if let Some((range, rule)) = analysis.rule_at(file, position) {
        return Some(json!({ "contents": markdown::content([help_line(rule)]), "range": range }));
    }
    let Subject { named, expansion, things } = Subject::at(analysis, file, position);
    let mut paragraphs =
        Vec::from_iter(named.iter().flat_map(|(_, named)| [markdown::code(&named.text), remark_of(named)]));
    if let Some(((_, named), expansion)) = named.as_ref().zip(expansion.as_ref()) {
        match expansion.value {
            Some(value @ 4096..) => paragraphs.push(format!("Its value is {value} ({value:#x}).")),
            Some(value) => paragraphs.push(format!("Its value is {value}.")),
            None if expansion.text == named.name || named.text.ends_with(&expansion.text) => {}
            None => paragraphs.push(format!("It expands to:\n{}", markdown::code(&expansion.shortened()))),
        }
        paragraphs.extend(expansion.function.map(help_line));
    }
    let (world, mut messages) =
        (Things::of_file(question.workspace, script_of(analysis)), MessageReader::new(question.workspace));
    paragraphs.extend(
        things.into_iter().flat_map(|thing| world.describe(thing, &mut messages, question.client.shows_pictures)),
    );
    let range = named.map(|(range, _)| range).or(expansion.map(|expansion| expansion.range))?;
    Some(json!({ "contents": markdown::content(paragraphs)?, "range": range }))
}

fn in_data(question: &Question, file: &str, position: TextPosition) -> Vec<String> {
    let (world, mut messages) = (Things::of_file(question.workspace, file), MessageReader::new(question.workspace));
    let mut paragraphs = Vec::new();
    for (role, thing) in entries::at(question.workspace, file, position).into_iter().take(MOST_THINGS) {
        match (role, thing) {
            (FactRole::Define, Thing::Message { file, first, .. }) => {
                let texts = messages.translations(file, first).into_iter();
                paragraphs.extend(
                    texts.map(|(language, text)| format!("{} {}", markdown::name(language), markdown::plain(&text))),
                );
            }
            _ => paragraphs.extend(world.describe(thing, &mut messages, question.client.shows_pictures)),
        }
        if role == FactRole::Define && !matches!(thing, Thing::Global(_) | Thing::MapVariable(_)) {
            let uses =
                world.references(thing).into_iter().flatten().filter(|reference| reference.role != FactRole::Define);
            let users = BTreeSet::from_iter(uses.map(|reference| markdown::name(file_name(&reference.location.file))));
            paragraphs.push(match users.is_empty() {
                true => "Nothing in the mod names it.".into(),
                false => format!("Used by {}.", listed(users)),
            });
        }
    }
    paragraphs
}
