//! The names that fit at the cursor, with those of the kind that the argument wants first.

use super::hover::remark_of;
use super::messages::{MessageReader, messages_of};
use super::subject::uses_in;
use super::{Question, markdown, script_of};
use crate::lsp::documents::is_header;
use crate::lsp::requests::Answer;
use crate::lsp::workspace::Workspace;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use vaultbake_facts::Thing;
use vaultbake_keys::{file_stem, is_outside, parent};
use vaultbake_ssl::builtins::ValueKind;
use vaultbake_ssl::editor::{Analysis, Candidate, FunctionHelp, NameKind, TextPosition, TypingContext};

/// The headers of a mod have thousands of macros. The editor asks again as the word grows.
const MOST_ITEMS: usize = 150;
const DIRECTIVES: [&str; 11] =
    ["define", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "undef", "pragma", "error"];

/// These are the protocol's numbers.
#[derive(Clone, Copy)]
enum ItemKind {
    Function = 3,
    Variable = 6,
    Value = 12,
    Keyword = 14,
    File = 17,
    Folder = 19,
    Constant = 21,
}

struct Item {
    label: String,
    kind: ItemKind,
    detail: String,
    documentation: String,
}

impl Item {
    fn plain(label: impl Into<String>, kind: ItemKind) -> Item {
        Item { label: label.into(), kind, detail: String::new(), documentation: String::new() }
    }
}

pub fn complete(question: &Question) -> Answer {
    let ((file, position), workspace) = (question.cursor()?, question.workspace);
    let analysis = workspace.analysis_of(&file);
    let Some((analysis, (context, typed, range))) =
        analysis.as_ref().and_then(|it| Some((it, it.typing_at(&file, position)?)))
    else {
        return Ok(Value::Null);
    };
    let wanted = analysis.wanted_kind(&file, position);
    // These characters also come up in plain code, where a list that opens by itself would be in the way.
    let is_unasked =
        question.parameters["context"]["triggerCharacter"].is_string() && !wanted.is_some_and(has_own_names);
    let mut items = match context {
        TypingContext::Prose => Vec::new(),
        TypingContext::Code if is_unasked => Vec::new(),
        TypingContext::Directive => DIRECTIVES.map(|word| Item::plain(word, ItemKind::Keyword)).into(),
        TypingContext::IncludePath(folders) => paths(workspace, &file, &folders),
        TypingContext::Rule => Vec::from_iter(FunctionHelp::rules().map(|rule| Item {
            detail: rule.signature(),
            documentation: rule.text.into(),
            ..Item::plain(rule.name, ItemKind::Function)
        })),
        TypingContext::AfterCall => names(analysis, &file, position, typed, Some(ValueKind::Procedure)),
        TypingContext::Code => {
            let is_number = typed.bytes().all(|digit| digit.is_ascii_digit()) && wanted == Some(ValueKind::Message);
            let mut items = if is_number { messages(workspace, analysis, typed) } else { Vec::new() };
            items.extend(names(analysis, &file, position, typed, wanted));
            items
        }
    };
    let is_incomplete = items.len() > MOST_ITEMS;
    items.truncate(MOST_ITEMS);
    let items = items.into_iter().enumerate().map(|(rank, Item { label, kind, detail, documentation })| {
        let mut item = json!({ "label": label, "kind": kind as u8, "sortText": format!("{rank:03}"), "textEdit": { "range": range, "newText": label }, "detail": detail });
        markdown::content([documentation]).into_iter().for_each(|content| item["documentation"] = content);
        item
    });
    Ok(Value::from_iter([("isIncomplete", is_incomplete.into()), ("items", Value::from_iter(items))]))
}

/// The linter goes by [`ValueKind::of_macro`] alone. These prefixes are good enough to sort by, though not to warn by.
fn loose_prefix(kind: ValueKind) -> Option<&'static str> {
    Some(match kind {
        ValueKind::MessageList => "SCRIPT_",
        ValueKind::GameMessageList => "GAME_MSG_",
        ValueKind::AiPacket => "AI_",
        ValueKind::Trait => "TRAIT_",
        ValueKind::Animation => "ANIM_",
        ValueKind::Head => "HEAD_",
        ValueKind::Background => "BACKGROUND_",
        _ => return None,
    })
}

fn has_own_names(kind: ValueKind) -> bool {
    kind.has_named_constants() || loose_prefix(kind).is_some() || kind == ValueKind::Message
}

fn is_of_kind(candidate: &Candidate, kind: ValueKind) -> bool {
    match candidate.kind {
        Some(NameKind::Procedure) => kind == ValueKind::Procedure,
        Some(NameKind::Macro) => {
            ValueKind::of_macro(candidate.name.as_bytes()) == Some(kind)
                || loose_prefix(kind).is_some_and(|prefix| candidate.name.starts_with(prefix))
        }
        _ => false,
    }
}

/// Gives 0 if the name starts with what is typed, 1 if it has that, and 2 if it has its letters in order.
pub fn closeness(name: &str, typed: &str) -> Option<u8> {
    let (name, typed) = (name.as_bytes(), typed.as_bytes());
    let mut letters = name.iter();
    if !typed.iter().all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(wanted))) {
        return None;
    }
    let start = if typed.is_empty() {
        Some(0)
    } else {
        name.windows(typed.len()).position(|part| part.eq_ignore_ascii_case(typed))
    };
    Some(start.map_or(2, |start| u8::from(start > 0)))
}

fn names(analysis: &Analysis, file: &str, position: TextPosition, typed: &str, wanted: Option<ValueKind>) -> Vec<Item> {
    if typed.starts_with(|first: char| first.is_ascii_digit()) {
        return Vec::new();
    }
    let rank = |candidate: &Candidate| {
        let (closeness, fits) =
            (closeness(candidate.name, typed)?, wanted.is_some_and(|kind| is_of_kind(candidate, kind)));
        let is_local = matches!(candidate.kind, Some(NameKind::Local | NameKind::Parameter));
        Some((closeness == 2, !fits, closeness, !is_local, !candidate.is_near(), candidate.name.len()))
    };
    let mut ranked = Vec::from_iter(
        analysis
            .candidates(file, position)
            .filter_map(|candidate| Some(((rank(&candidate)?, candidate.name), candidate))),
    );
    // Some of the best are declared twice, so more are kept than are shown.
    if ranked.len() > 3 * MOST_ITEMS {
        ranked.select_nth_unstable_by_key(3 * MOST_ITEMS, |(rank, _)| *rank);
        ranked.truncate(3 * MOST_ITEMS);
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut seen = FxHashSet::default();
    let best = ranked
        .iter()
        .map(|(_, candidate)| candidate)
        .filter(|candidate| seen.insert(candidate.name))
        .take(MOST_ITEMS + 1);
    let item = |candidate: &Candidate| {
        let Some(named) = analysis.describe(candidate) else { return Item::plain(candidate.name, ItemKind::Keyword) };
        let kind = match named.kind {
            NameKind::Macro if named.parameters.is_none() => ItemKind::Constant,
            NameKind::Macro | NameKind::Procedure | NameKind::Function => ItemKind::Function,
            _ => ItemKind::Variable,
        };
        Item { documentation: remark_of(&named), detail: named.text, ..Item::plain(candidate.name, kind) }
    };
    best.map(item).collect()
}

/// Offers the messages of the script's own file, or else of the first file that it uses.
fn messages(workspace: &Workspace, analysis: &Analysis, typed: &str) -> Vec<Item> {
    let (script, mut reader) = (script_of(analysis), MessageReader::new(workspace));
    let used = uses_in(analysis, script, |thing| matches!(thing, Thing::Dialogue { .. }));
    let names = [format!("dialog/{}", file_stem(script).to_lowercase())]
        .into_iter()
        .chain(used.iter().filter_map(|(thing, _)| Some(messages_of(workspace, *thing)?.0)));
    let Some(key) = names.map(|name| reader.key_for(&name)).find(|key| workspace.index().has_file(key)) else {
        return Vec::new();
    };
    let entries = reader
        .file(&key)
        .iter()
        .map(|(number, text)| Item { detail: text.clone(), ..Item::plain(number.to_string(), ItemKind::Value) });
    entries.filter(|item| item.label.starts_with(typed)).take(MOST_ITEMS + 1).collect()
}

/// Lists the headers and folders in each place where the compiler would look for these folders.
fn paths(workspace: &Workspace, includer: &str, folders: &str) -> Vec<Item> {
    let (tree, mut found) = (workspace.index().tree, BTreeSet::new());
    for name in tree.header_names(includer, &format!("{folders}x")) {
        if is_outside(&name) {
            let entries = tree
                .outside_path(&name)
                .and_then(|path| path.parent()?.read_dir().ok())
                .into_iter()
                .flatten()
                .flatten();
            found
                .extend(entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path().is_dir())));
        } else {
            let prefix = if parent(&name).is_empty() { String::new() } else { format!("{}/", parent(&name)) };
            let depth = prefix.matches('/').count();
            for (_, files) in tree.keys_from(&prefix).filter(|(key, _)| is_header(key)) {
                let spelling = files[0].spelling();
                found.extend(
                    spelling.split('/').nth(depth).map(|part| (part.into(), spelling.matches('/').count() > depth)),
                );
            }
        }
    }
    let offered =
        found.into_iter().filter(|(name, is_folder)| !name.starts_with('.') && (*is_folder || is_header(name)));
    offered
        .map(|(name, is_folder)| Item::plain(name, if is_folder { ItemKind::Folder } else { ItemKind::File }))
        .collect()
}
