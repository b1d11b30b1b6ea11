//! The outline of a file, the parts of it that fold, and the search for a name in the whole mod.

use super::Question;
use super::completion::closeness;
use super::messages::MessageReader;
use super::things::label;
use crate::lsp::documents::is_script_text;
use crate::lsp::requests::Answer;
use crate::lsp::workspace::Workspace;
use serde_json::{Value, json};
use vaultbake_facts::{FactRole, FactSite, Thing};
use vaultbake_keys::file_name;
use vaultbake_ssl::editor::{self, Fold, NameKind, Named, TextPosition, TextRange};

const MOST_FOUND: usize = 300;

/// These are the protocol's numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SymbolKind {
    Function = 12,
    Variable = 13,
    Constant = 14,
    Text = 15,
    Entry = 20,
}

fn symbol(named: &Named, children: Vec<Value>) -> Value {
    let kind = match named.kind {
        NameKind::Procedure => SymbolKind::Function,
        NameKind::Macro if named.parameters.is_some() => SymbolKind::Function,
        NameKind::Macro => SymbolKind::Constant,
        _ => SymbolKind::Variable,
    };
    let name = named.definitions[0].range;
    json!({ "name": named.name, "detail": named.text, "kind": kind as u8, "range": named.extent.unwrap_or(name), "selectionRange": name, "children": children })
}

pub fn outline(question: &Question) -> Answer {
    let file = question.file()?;
    let Some(analysis) = question.workspace.analysis_of(&file) else {
        return Ok(entries(question.workspace, &file).unwrap_or_default());
    };
    let definitions = analysis.definitions_in(&file);
    Ok(definitions
        .iter()
        .map(|(named, locals)| symbol(named, locals.iter().map(|local| symbol(local, Vec::new())).collect()))
        .collect())
}

fn entries(workspace: &Workspace, file: &str) -> Option<Value> {
    let (asset, text, mut reader) =
        (workspace.asset_from(file)?, workspace.text_of(file)?, MessageReader::new(workspace));
    let entry = |name: &str, detail: &str, kind: SymbolKind, line: u32| {
        let range = text.whole_line(line.saturating_sub(1));
        json!({ "name": name, "detail": detail, "kind": kind as u8, "range": range, "selectionRange": range })
    };
    if let Some(messages) = asset.messages() {
        let texts = reader.file(file);
        return Some(
            messages
                .iter()
                .map(|it| {
                    entry(
                        &it.number.to_string(),
                        texts.get(&it.number).map_or("", |text| text),
                        SymbolKind::Text,
                        it.line,
                    )
                })
                .collect(),
        );
    }
    let named = asset.definitions().filter_map(|fact| {
        match (fact.site, fact.detail.name().filter(|name| !name.trim().is_empty())?) {
            (FactSite::Text { line, .. }, name) => Some(entry(name, &label(fact.thing)?, SymbolKind::Entry, line)),
            _ => None,
        }
    });
    Some(named.collect())
}

pub fn folds(question: &Question) -> Answer {
    let unit =
        Some(question.file()?).filter(|file| is_script_text(file)).and_then(|file| question.workspace.unit_of(&file));
    let fold = |Fold { first_line, last_line, is_comment }| {
        let mut range = json!({ "startLine": first_line, "endLine": last_line });
        if is_comment {
            range["kind"] = "comment".into();
        }
        range
    };
    Ok(unit.map_or(Value::Null, |unit| editor::folds(&unit).into_iter().map(fold).collect()))
}

pub fn search(question: &Question) -> Answer {
    let (query, workspace) = (question.get::<String>("/query")?, question.workspace);
    let macros = workspace
        .index()
        .macros()
        .map(|it| (it.definition.name, SymbolKind::Constant, it.file, it.definition.line, it.definition.column));
    let defined = workspace.index().assets.iter().flat_map(|asset| {
        let facts =
            asset.facts.procedures().chain(asset.definitions().copied()).filter(|fact| fact.role == FactRole::Define);
        facts.filter_map(|fact| {
            let FactSite::Text { file, line, column } = fact.site else { return None };
            let (name, kind) = match fact.thing {
                Thing::Procedure(name) => (name, SymbolKind::Function),
                Thing::Export(name) => (name, SymbolKind::Variable),
                _ => (fact.detail.name()?, SymbolKind::Entry),
            };
            Some((name, kind, asset.facts.files[file as usize], line, column))
        })
    });
    let mut found = Vec::from_iter(
        macros
            .chain(defined)
            .filter(|it| !it.0.is_empty())
            .filter_map(|it| Some((closeness(it.0, &query)?, it.0.len(), it))),
    );
    found.sort_unstable();
    found.dedup();
    let symbols = found.into_iter().filter_map(|(.., (name, kind, file, line, character))| {
        let range = TextRange::empty(TextPosition { line: line.saturating_sub(1), character });
        Some(json!({ "name": name, "kind": kind as u8, "containerName": file_name(file), "location": { "uri": workspace.uri_of(file)?, "range": range } }))
    });
    Ok(symbols.take(MOST_FOUND).collect())
}
