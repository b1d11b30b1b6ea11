//! A decompiled script as the viewer shows it: its lines, with every mention of an item marked.

use super::file::Status;
use super::study::Study;
use encoding_rs::Encoding;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use vaultbake_ssl::decompile::{MarkedText, ScriptItem};

#[derive(Serialize)]
pub struct NamesView {
    version: u32,
    /// Holds each item under its identity.
    items: BTreeMap<String, ItemView>,
    lines: Vec<Vec<Piece>>,
}

#[derive(Serialize)]
struct ItemView {
    name: String,
    kind: &'static str,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    /// Says what looks the item up by its name, which therefore cannot change.
    #[serde(skip_serializing_if = "Option::is_none")]
    found_by: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Piece {
    Text(String),
    /// A mention holds its spelling, the item's identity, and what the code does with the item.
    Mention(String, String, &'static str),
}

fn lines(text: &MarkedText, encoding: &'static Encoding) -> Vec<Vec<Piece>> {
    let decode = |bytes| encoding.decode_without_bom_handling(bytes).0;
    let (mut lines, mut line, mut done) = (Vec::new(), Vec::new(), 0);
    for mark in text.marks.iter().map(Some).chain([None]) {
        let plain = decode(&text.bytes[done..mark.map_or(text.bytes.len(), |mark| mark.bytes.start)]);
        for (index, piece) in plain.split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut line));
            }
            if !piece.is_empty() {
                line.push(Piece::Text(piece.into()));
            }
        }
        if let Some(mark) = mark {
            let spelling = decode(&text.bytes[mark.bytes.clone()]).into();
            line.push(Piece::Mention(spelling, mark.item.to_string(), mark.access.word()));
            done = mark.bytes.end;
        }
    }
    lines
}

pub fn view(study: &Study, text: &MarkedText, encoding: &'static Encoding) -> NamesView {
    let describe = |item: ScriptItem| ItemView {
        name: study.naming.name(item).into(),
        kind: item.noun(),
        status: study.status(item),
        comment: study.naming.comments.get(&item).cloned(),
        found_by: study.script.found_by(item),
    };
    let items: BTreeSet<ScriptItem> = text.marks.iter().map(|mark| mark.item).collect();
    let items = items.into_iter().map(|item| (item.to_string(), describe(item))).collect();
    NamesView { version: 1, items, lines: lines(text, encoding) }
}
