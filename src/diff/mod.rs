//! Compares two assets by meaning: what the game would do differently, one line for each change.

mod fields;
mod lines;
mod map;
mod picture;
mod script;
mod sprite;
mod table;

pub use picture::picture;

use crate::bake::Layers;
use serde_json::{Value, json};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_dialects as dialect;
use vaultbake_editable::{self as editable, Format};
use vaultbake_schemas::{frm::Frm, pro::Pro};
use vaultbake_ssl::decompile;
use vaultbake_world::TableKind;

const DIALECT_CONTEXT_LINES: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ComparedKind {
    Map,
    Proto,
    Sprite,
    Messages,
    Compiled,
    Dialect,
    Table(TableKind),
}

impl ComparedKind {
    /// Tells the kind from a file's name. The JSON source of a map or a prototype counts as one of those.
    pub fn of(name: &str) -> Option<ComparedKind> {
        let name = name.to_lowercase();
        let (game_name, is_json) = name.strip_suffix(".json").map_or((&*name, false), |name| (name, true));
        match Format::of(game_name) {
            Some(Format::Map) => Some(ComparedKind::Map),
            Some(Format::Pro) => Some(ComparedKind::Proto),
            Some(Format::Frm) if !is_json => Some(ComparedKind::Sprite),
            Some(Format::Int) if !is_json => Some(ComparedKind::Compiled),
            _ if dialect::is_script(&name) => Some(ComparedKind::Dialect),
            _ if let Some(kind) = TableKind::of_file(&name) => Some(ComparedKind::Table(kind)),
            _ => name.ends_with(".msg").then_some(ComparedKind::Messages),
        }
    }
}

pub struct Side {
    /// The name by which messages call the file.
    pub name: String,
    /// The key that is looked up in `[encodings]` to find the file's code page.
    pub key: String,
    pub bytes: Vec<u8>,
}

impl Side {
    pub fn game_bytes(&self, format: Format, layers: &Layers) -> Result<Vec<u8>, Diagnostic> {
        if self.key.ends_with(".json") {
            layers.encode(format, &self.name, &self.bytes)
        } else {
            Ok(self.bytes.clone())
        }
    }
}

fn both<T>(sides: &[Side; 2], read: impl Fn(&Side) -> Result<T, Diagnostic>) -> Result<[T; 2], Diagnostic> {
    Ok([read(&sides[0])?, read(&sides[1])?])
}

/// Returns a line for each change from the first side to the second.
pub fn compare(kind: ComparedKind, sides: &[Side; 2], layers: &Layers) -> Result<Vec<String>, Diagnostic> {
    Ok(match kind {
        ComparedKind::Map => {
            let [old, new] =
                both(sides, |side| layers.describe_map(&side.name, &side.game_bytes(Format::Map, layers)?))?;
            map::changes(&old, &new, &|proto| layers.prototype_name(proto))
        }
        ComparedKind::Proto => {
            let [old, new] = both(sides, |side| {
                let pro = Pro::from_bytes(&side.game_bytes(Format::Pro, layers)?);
                pro.map(|pro| json!(Pro { trailing: Vec::new(), ..pro }))
                    .map_err(|error| Diagnostic::malformed(&side.name, &error))
            })?;
            fields::changes("", &old, &new)
        }
        ComparedKind::Sprite => {
            let [old, new] = both(sides, |side| {
                Frm::from_bytes(&side.bytes).map_err(|error| Diagnostic::malformed(&side.name, &error))
            })?;
            let split = editable::split_direction(&sides[1].key);
            sprite::changes(&old, &new, split)
        }
        ComparedKind::Compiled => {
            let encoding = layers.config.script_encoding;
            let [old, new] = both(sides, |side| decompile::parts(&side.name, &side.bytes, encoding))?;
            script::changes(&old, &new)
        }
        ComparedKind::Dialect => {
            let [old, new] = both(sides, |side| {
                dialect::summary(&side.name, &side.bytes, &layers.config.dialect_place(side.name.as_ref()))
            })?;
            lines::unified(&old, &new, DIALECT_CONTEXT_LINES)
        }
        ComparedKind::Table(kind) => {
            let [old, new] = both(sides, |side| table::read(kind, side, &layers.config))?;
            table::changes(&old, &new)
        }
        ComparedKind::Messages => {
            let [old, new] = both(sides, |side| layers.describe_messages(&side.name, &side.key, &side.bytes))?;
            message_changes(&old, &new)
        }
    })
}

fn message_changes(old: &Value, new: &Value) -> Vec<String> {
    let mut numbers = Vec::from_iter(fields::names(old, new));
    numbers.sort_by_key(|number| number.parse::<i32>().ok());
    let changes = |number: &str| match (&old[number], &new[number]) {
        (Value::Null, new) => vec![format!("message {number} added: {}", new["text"])],
        (old, Value::Null) => vec![format!("message {number} removed: {}", old["text"])],
        (old, new) => {
            let text = fields::changes(&format!("message {number}"), &old["text"], &new["text"]);
            [text, fields::changes(&format!("audio of message {number}"), &old["audio"], &new["audio"])].concat()
        }
    };
    numbers.into_iter().flat_map(changes).collect()
}
