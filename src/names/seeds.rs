//! The names and the message texts that the layers already have for a script's numbers.

use super::file::{NameNote, Status};
use crate::config::Config;
use crate::read::references::References;
use crate::read::{aspect, messages};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;
use vaultbake_engine::Context;
use vaultbake_facts::MacroDefinition;
use vaultbake_keys::file_stem;
use vaultbake_schemas::gam;
use vaultbake_schemas::pro::ObjectType;
use vaultbake_ssl::Unit;
use vaultbake_ssl::decompile::{CompiledScript, ItemKind, MessageMention, ScriptItem, why_reserved};
use vaultbake_ssl::facts::macro_definitions;

/// Headers are sought as if by a file in each of these, and so in the include folders too.
const HEADER_FOLDERS: [&str; 2] = ["headers/", "scripts_src/headers/"];
const PREFIXES: [(&str, ItemKind); 5] = [
    ("GVAR_", ItemKind::GlobalVar),
    ("PID_", ItemKind::Prototype),
    ("SCRIPT_", ItemKind::Script),
    ("STAT_", ItemKind::Stat),
    ("SKILL_", ItemKind::Skill),
];

type Known = FxHashMap<ScriptItem, String>;

/// The first macro for each number, of those whose names say what the number is.
fn header_constants(bytes: Vec<u8>) -> Known {
    let mut known = Known::default();
    for MacroDefinition { name, number, .. } in macro_definitions(&Unit::new(&bytes)) {
        if let Some(number @ 0..) = number
            && let Some((_, kind)) = PREFIXES.iter().find(|(prefix, _)| name.starts_with(prefix))
        {
            known.entry(ScriptItem::new(*kind, number as u32)).or_insert_with(|| name.to_owned());
        }
    }
    known
}

/// A name that several variables have, such as `RESERVED`, names none of them.
fn gam_names(config: &Config, key: &str, heading: &str, kind: ItemKind, context: &mut Context) -> Option<Arc<Known>> {
    let parse = |bytes: Vec<u8>| {
        let (text, ..) = config.encodings.of(key).decode(&bytes);
        let mut numbers: FxHashMap<&str, Vec<u32>> = FxHashMap::default();
        for (number, variable) in (0..).zip(gam::variables(&text, heading).ok().flatten().unwrap_or_default()) {
            numbers.entry(variable.name).or_default().push(number);
        }
        let unique = numbers.into_iter().filter(|(_, numbers)| numbers.len() == 1);
        unique.map(|(name, numbers)| (ScriptItem::new(kind, numbers[0]), name.to_owned())).collect::<Known>()
    };
    context.consult(key, aspect::GAM_NAMES, parse).ok()?
}

fn headers(config: &Config, context: &mut Context) -> Vec<Arc<Known>> {
    let find = |header: &String| {
        let names: Vec<_> = HEADER_FOLDERS.iter().flat_map(|folder| context.header_names(folder, header)).collect();
        names.iter().find_map(|name| context.consult(name, aspect::HEADER_CONSTANTS, header_constants).ok()?)
    };
    config.names.headers.iter().filter_map(find).collect()
}

/// Turns `Stimpak (used)` into `STIMPAK_USED`.
fn shout(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_ascii_uppercase()
}

#[derive(Default)]
pub struct Seeds {
    pub notes: BTreeMap<ScriptItem, NameNote>,
    /// Holds each message's text, by the offset at which its number is pushed.
    pub messages: FxHashMap<u32, String>,
}

pub fn find(config: &Config, script: &CompiledScript, context: &mut Context) -> Seeds {
    // A map's own script has the map's name; for any other, nothing says which map it runs on.
    let map_key = format!("maps/{}.gam", file_stem(&script.name).to_lowercase());
    let game = gam_names(config, gam::GAME_KEY, gam::GAME_HEADING, ItemKind::GlobalVar, context);
    let map = gam_names(config, &map_key, gam::MAP_HEADING, ItemKind::MapVar, context);
    let tables: Vec<Arc<Known>> = game.into_iter().chain(map).chain(headers(config, context)).collect();

    let mut seeds = Seeds::default();
    let mut references = References::new(config, context);
    let mut stems = FxHashMap::default();
    for &item in script.items.iter().filter(|item| item.is_constant()) {
        let mut note = NameNote::default();
        let made_up = match item.kind {
            ItemKind::Script => references.script(item.number as usize - 1).map(|key| {
                stems.insert(item.number, file_stem(&key).to_owned());
                format!("SCRIPT_{}", shout(file_stem(&key)))
            }),
            ItemKind::Prototype => {
                note.comment = prototype_name(item.number, &mut references);
                // Many prototypes share a name, so the number stays in it.
                let words = note.comment.as_deref().map(shout).filter(|words| !words.is_empty());
                words.map(|words| format!("PID_{words}_{}", item.number & 0xFF_FFFF))
            }
            _ => None,
        };
        let mut names = tables.iter().filter_map(|table| table.get(&item)).cloned().chain(made_up);
        note.name = names.find(|name| why_reserved(name).is_none());
        note.status = note.name.as_ref().map(|_| Status::Named);
        seeds.notes.extend((note != NameNote::default()).then_some((item, note)));
    }
    references.finish();
    seeds.messages = messages(config, script, &stems, context);
    seeds
}

/// The games' editors number a prototype's texts from a hundred times its own number.
fn prototype_name(pid: u32, references: &mut References) -> Option<String> {
    references.object_text(ObjectType::of(pid as i32)?, (pid as i32 & 0xFF_FFFF) * 100).filter(|name| !name.is_empty())
}

fn messages(
    config: &Config,
    script: &CompiledScript,
    stems: &FxHashMap<u32, String>,
    context: &mut Context,
) -> FxHashMap<u32, String> {
    let mut consult = |stem: &String| {
        let keys = [&config.language, "english"].map(|language| format!("text/{language}/dialog/{stem}.msg"));
        keys.iter().find_map(|key| messages::consult(config, key, context))
    };
    let files: FxHashMap<u32, _> = stems.iter().filter_map(|(number, stem)| Some((*number, consult(stem)?))).collect();
    let text_of = |message: &MessageMention| {
        let text = files.get(&message.script)?.text(message.number).filter(|text| !text.is_empty())?;
        Some((message.offset, text.to_owned()))
    };
    script.messages().iter().filter_map(text_of).collect()
}
