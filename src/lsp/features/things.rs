//! Describes the things of the game, and finds their definitions and uses in the index.

use super::messages::{MessageReader, messages_of};
use super::{markdown, picture};
use crate::bake::Kind;
use crate::index::{IndexedAsset, ListLine, ModIndex, list_key};
use crate::lsp::workspace::Workspace;
use crate::refs::{self, Reference};
use std::collections::BTreeSet;
use vaultbake_facts::{Fact, FactDetail, FactRole, FactSite, Synopsis, Thing};
use vaultbake_keys::{extension, file_stem};
use vaultbake_schemas::pro::ObjectType;
use vaultbake_ssl::editor::{Place, TextPosition, TextRange};

/// A longer list in a hover is cut short.
const MOST_LISTED: usize = 10;

/// The things that one file names. A script's and a map's variables mean nothing without that file.
pub struct Things<'a> {
    workspace: &'a Workspace,
    index: &'a ModIndex<'a>,
    file: &'a str,
}

pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let items = Vec::from_iter(items);
    let shown = items[..items.len().min(MOST_LISTED)].join(", ");
    if items.len() > MOST_LISTED { format!("{shown} and {} more", items.len() - MOST_LISTED) } else { shown }
}

/// The number by which scripts know the thing, with its kind.
pub fn label(thing: Thing) -> Option<String> {
    Some(match thing {
        Thing::Global(number) => format!("global {number}"),
        Thing::MapVariable(number) => format!("map variable {number}"),
        Thing::LocalVariable(number) => format!("local variable {number}"),
        Thing::Pid(pid) => format!("pid {pid}"),
        Thing::Fid(fid) => format!("fid {fid}"),
        Thing::Script(number) => format!("script {number}"),
        Thing::Map(number) => format!("map {number}"),
        Thing::Area(number) => format!("area {number}"),
        Thing::AiPacket(number) => format!("AI packet {number}"),
        _ => return None,
    })
}

impl<'a> Things<'a> {
    pub fn of_file(workspace: &'a Workspace, file: &'a str) -> Self {
        Things { workspace, index: workspace.index(), file }
    }

    /// The `.gam` whose variables this file means, if that is one.
    fn map_variables(&self) -> Option<&'a str> {
        let asset = self.workspace.asset_from(self.file)?;
        let keys = BTreeSet::from_iter(self.index.maps_of(asset).filter_map(|map| Some(map.as_map()?.variables_key)));
        if asset.kind == Kind::Vars { Some(asset.key) } else { keys.first().copied().filter(|_| keys.len() == 1) }
    }

    fn numbered<'t>(&self, thing: Thing<'t>) -> Thing<'t> {
        if let Thing::NamedMap(name) = thing { self.index.map_number(name).map_or(thing, Thing::Map) } else { thing }
    }

    /// Gives what `vaultbake refs` gives.
    pub fn references(&self, thing: Thing) -> Option<Vec<Reference<'a>>> {
        let typed = match self.numbered(thing) {
            Thing::Global(number) => format!("gvar:{number}"),
            Thing::MapVariable(number) => format!("mvar:{}:{number}", file_stem(self.map_variables()?)),
            Thing::LocalVariable(number) => format!("lvar:{}:{number}", file_stem(self.file)),
            Thing::Pid(pid) => format!("pid:{pid}"),
            Thing::Fid(fid) => format!("fid:{fid}"),
            Thing::Script(number) => format!("script:{number}"),
            Thing::Map(number) => format!("map:{number}"),
            Thing::Area(number) => format!("area:{number}"),
            Thing::AiPacket(number) => format!("ai:{number}"),
            Thing::File(key) => key.into(),
            other => messages_of(self.workspace, other)
                .map(|(name, numbers)| format!("message:{name}:{}", numbers.start()))?,
        };
        Some(refs::find(self.index, &typed).ok()?.references)
    }

    /// The entry of a `.gam` or a table that defines a thing.
    fn entry(&self, thing: Thing) -> Option<(&'a IndexedAsset<'a>, &'a Fact<'a>)> {
        let key = match thing {
            Thing::Global(_) => vaultbake_schemas::gam::GAME_KEY,
            Thing::MapVariable(_) => self.map_variables()?,
            Thing::Map(_) => vaultbake_world::TableKind::Maps.key(),
            Thing::Area(_) => vaultbake_world::TableKind::Areas.key(),
            Thing::AiPacket(_) => vaultbake_world::TableKind::Ai.key(),
            _ => return None,
        };
        let asset = self.index.asset(key)?;
        Some((asset, asset.definitions().find(|fact| fact.thing == thing)?))
    }

    /// A file that an editor can show comes before the line that names it.
    pub fn definitions(&self, thing: Thing) -> Vec<Place> {
        let thing = self.numbered(thing);
        let on_line = |file: &str, line: u32| Place {
            file: file.into(),
            range: TextRange::empty(TextPosition::line_start(line.saturating_sub(1))),
        };
        if let Some((name, numbers)) = messages_of(self.workspace, thing) {
            let key = MessageReader::new(self.workspace).key_for(&name);
            let entries = self.index.asset(&key).and_then(IndexedAsset::messages).unwrap_or_default();
            return Vec::from_iter(
                entries.iter().find(|entry| numbers.contains(&entry.number)).map(|entry| on_line(&key, entry.line)),
            );
        }
        let source = self
            .index
            .key_of(thing)
            .map(|key| self.index.asset(&key).map_or(key.into(), |asset| asset.source().clone()));
        let source = source.filter(|name| self.index.tree.winner(name).is_some());
        let is_text = |name: &&std::sync::Arc<str>| matches!(extension(name), "ssl" | "json" | "txt" | "js" | "mjs");
        let mut found = Vec::from_iter(source.iter().filter(is_text).map(|name| on_line(name, 1)));
        if let Some((asset, Fact { site: FactSite::Text { line, .. }, .. })) = self.entry(thing) {
            found.push(on_line(asset.source(), *line));
        }
        let line = ListLine::of(thing).filter(|line| self.index.listed_name(*line).is_some());
        found.extend(line.map(|ListLine { list, line }| on_line(&list_key(list), line as u32)));
        if found.is_empty() { Vec::from_iter(source.map(|name| on_line(&name, 1))) } else { found }
    }

    /// Gives paragraphs of Markdown.
    pub fn describe(&self, thing: Thing, messages: &mut MessageReader, with_picture: bool) -> Vec<String> {
        let thing = self.numbered(thing);
        if let Some((name, _)) = messages_of(self.workspace, thing) {
            let texts = messages.texts(thing).into_iter().take(MOST_LISTED);
            return texts
                .map(|(number, text)| {
                    format!("{} {}", markdown::name(&format!("{name}:{number}")), markdown::plain(text))
                })
                .collect();
        }
        let (key, entry) = (self.index.key_of(thing), self.entry(thing));
        let names = entry.and_then(|(_, fact)| fact.detail.name()).into_iter().chain(key.as_deref());
        let in_hex = if let Thing::Pid(id) | Thing::Fid(id) = thing { format!(" ({id:#010x})") } else { String::new() };
        let heading = label(thing).map(|label| label + &in_hex).into_iter().chain(names.map(markdown::name));
        let mut paragraphs = vec![Vec::from_iter(heading).join(", ")];
        let picture = |fid| with_picture.then(|| picture::of_fid(self.index, fid)).flatten();
        match thing {
            Thing::Pid(pid) => {
                let proto = self.index.proto(pid);
                // Without the prototype, the games' own rule gives the number of its name.
                let first = proto.map_or((pid & 0xFF_FFFF).saturating_mul(100), |proto| proto.message_id);
                let file = ObjectType::of(pid).map_or("", ObjectType::name_file);
                for (number, text) in messages.texts(Thing::Message { file, first, last: first.saturating_add(1) }) {
                    let text = markdown::plain(text.trim());
                    paragraphs.push(if number == first && !text.is_empty() { format!("**{text}**") } else { text });
                }
                let facts = key.iter().filter_map(|key| self.index.asset(key)).flat_map(|asset| &asset.facts.facts);
                let in_inventory = facts
                    .filter(|fact| fact.site == FactSite::Field("inventory_fid"))
                    .filter_map(|fact| Some(fact.thing.numbered()?.1));
                paragraphs.extend(in_inventory.chain(proto.map(|proto| proto.fid)).find_map(picture));
            }
            Thing::Fid(fid) => paragraphs.extend(picture(fid)),
            Thing::Global(number) | Thing::MapVariable(number) => {
                if let Some((IndexedAsset { facts, .. }, _)) = entry
                    && let Synopsis::Variables(values) = &facts.synopsis
                {
                    paragraphs.extend(values.get(number as usize).map(|value| format!("It starts as {value}.")));
                }
                paragraphs.extend(self.writers_and_readers(thing));
            }
            _ => {}
        }
        paragraphs
    }

    fn writers_and_readers(&self, variable: Thing) -> Vec<String> {
        let sharers: Vec<&IndexedAsset> = match (variable, self.map_variables()) {
            (Thing::Global(number), _) => self.index.users_of_global(number).collect(),
            (_, Some(key)) => self
                .index
                .maps_with_variables(key)
                .flat_map(|map| self.index.scripts_on(map))
                .filter_map(|number| self.index.script(number))
                .collect(),
            _ => return Vec::new(),
        };
        let (mut writers, mut readers, mut stored) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for asset in sharers {
            for fact in asset.live_uses().filter(|fact| fact.thing == variable) {
                if fact.role == FactRole::Write { &mut writers } else { &mut readers }
                    .insert(vaultbake_keys::file_name(asset.source()));
                stored.extend(if let FactDetail::Stores(value) = fact.detail { Some(value) } else { None });
            }
        }
        let sentence = |verb, names: BTreeSet<&str>| match names.is_empty() {
            true => format!("{verb} by nothing in the mod."),
            false => format!("{verb} by {}.", listed(names.into_iter().map(markdown::name))),
        };
        let values =
            (!stored.is_empty()).then(|| format!("It is set to {}.", listed(stored.iter().map(i32::to_string))));
        [sentence("Written", writers), sentence("Read", readers)].into_iter().chain(values).collect()
    }
}
