//! Names in place of numbers in the JSON of maps and prototypes. The rest of this crate sees only numbers.

mod slots;
mod words;

pub use words::WORDS;

use crate::{EditableMap, Format};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};
use slots::{Slot, rewrite, slots};
use std::convert::Infallible;
use vaultbake_diagnostics::json::JsonDocument;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_schemas::fid::{ART_FOLDERS, Fid};
use vaultbake_schemas::map::{ScriptType, TILE_BITS};
use vaultbake_schemas::pro::ObjectType;

const NONE: &str = "none";
const NO_MAPS: [(&str, i32); 2] = [("town_map", -1), ("world_map", -2)];

/// The kinds of thing whose names come from the mod.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Domain {
    Pid,
    /// A name without a folder is one of this folder's. The number is a fid.
    Art(&'static str),
    /// The number is a line of `scripts.lst`, counted from 0.
    Script,
    Map,
    AiPacket,
    Team,
}

pub trait Dictionary {
    /// The error says why the name leads nowhere.
    fn number(&mut self, domain: Domain, name: &str) -> Result<i32, String>;

    fn name(&mut self, domain: Domain, number: i32) -> Option<String>;
}

/// Takes every name for 0, for those who need a file's shape and not its numbers.
pub struct AnyName;

impl Dictionary for AnyName {
    fn number(&mut self, _: Domain, _: &str) -> Result<i32, String> {
        Ok(0)
    }

    fn name(&mut self, _: Domain, _: i32) -> Option<String> {
        None
    }
}

/// A byte order mark is honoured, as everywhere in editable JSON.
pub fn text_of(json: &[u8]) -> String {
    encoding_rs::UTF_8.decode(json).0.into_owned()
}

/// The type of the object that a slot belongs to.
fn owner_type(slot: &Slot, dictionary: &mut dyn Dictionary) -> ObjectType {
    let pid = match serde_json::from_str(slot.owner) {
        Ok(Value::String(name)) => match ObjectType::named(&name) {
            Some(object_type) => return object_type,
            None => {
                words::hexadecimal(&name).map(|pid| pid as i32).or_else(|| dictionary.number(Domain::Pid, &name).ok())
            }
        },
        other => other.ok().and_then(|pid| pid.as_i64()).map(|pid| pid as i32),
    };
    pid.and_then(ObjectType::of).unwrap_or(ObjectType::Item)
}

fn domain_of(slot: &Slot, dictionary: &mut dyn Dictionary) -> Domain {
    match slot.kind {
        "pid" => Domain::Pid,
        "script" | "script_id" => Domain::Script,
        "map" => Domain::Map,
        "ai_packet" => Domain::AiPacket,
        "team" => Domain::Team,
        "tile" => Domain::Art("tiles"),
        art => {
            let own = ART_FOLDERS.into_iter().find(|folder| art.strip_prefix("art/") == Some(folder));
            Domain::Art(own.unwrap_or_else(|| owner_type(slot, dictionary).folder()))
        }
    }
}

/// The names that need no list, for the numbers that lead to nothing.
fn reserved(slot: &Slot) -> &'static [(&'static str, i32)] {
    match slot.kind {
        "map" => &NO_MAPS,
        "script" | "tile" | "ai_packet" | "team" => &[],
        _ => &[(NONE, -1)],
    }
}

fn number_in(slot: &Slot, dictionary: &mut dyn Dictionary) -> Result<i64, String> {
    let value: Value = serde_json::from_str(slot.text).map_err(|error| error.to_string())?;
    if let Some(flags) = slot.flags() {
        let names: Option<Vec<&str>> = match &value {
            Value::Array(names) => names.iter().map(Value::as_str).collect(),
            other => other.as_str().map(|name| vec![name]),
        };
        let bits = flags.bits(names.ok_or("a list of flags holds names in quotes, such as \"flat\" or \"0x40\"")?)?;
        // A map keeps this among signed words.
        return Ok(if slot.path.ends_with("data.open_flags") { i64::from(bits as i32) } else { bits.into() });
    }
    let name = value.as_str().unwrap_or_default().trim();
    if let Some(bits) = words::hexadecimal(name) {
        return Ok((bits as i32).into());
    } else if let Some(enumeration) = slot.enumeration() {
        return enumeration.number(name).map(i64::from);
    } else if let Some((_, number)) = reserved(slot).iter().find(|(word, _)| word.eq_ignore_ascii_case(name)) {
        return Ok((*number).into());
    }
    let domain = domain_of(slot, dictionary);
    let number = dictionary.number(domain, name)?;
    Ok(i64::from(match slot.kind {
        "tile" if number != 0 && Fid(number).folder() != Some("tiles") => {
            return Err(format!("`{name}` is not a tile"));
        }
        "tile" => number & i32::from(TILE_BITS),
        "script_id" => (ScriptType::for_object(owner_type(slot, dictionary)) as i32) << 24 | number,
        _ => number,
    }))
}

/// Gives the JSON of a name only if it reads back as the same number.
fn name_in(slot: &Slot, dictionary: &mut dyn Dictionary) -> Option<String> {
    let number: i64 = slot.text.parse().ok()?;
    let word = number as i32;
    let name = if let Some(flags) = slot.flags() {
        // A critter keeps its reaction to the player there.
        if slot.kind == "lock" && owner_type(slot, dictionary) == ObjectType::Critter {
            return None;
        }
        json!(flags.names(word as u32))
    } else if let Some(enumeration) = slot.enumeration() {
        json!(enumeration.name(word)?)
    } else if let Some((name, _)) = reserved(slot).iter().find(|(_, own)| *own == word) {
        json!(name)
    } else {
        let domain = domain_of(slot, dictionary);
        match slot.kind {
            "tile" => return None,
            // An exit to map 0 leads nowhere, whatever map has that number.
            "map" if word == 0 => return None,
            "script_id" => json!(dictionary.name(domain, word & 0xFF_FFFF)?),
            _ => json!(dictionary.name(domain, word)?),
        }
    };
    let text = name.to_string();
    let named = Slot { text: &text, path: slot.path.clone(), span: 0..0, ..*slot };
    (number_in(&named, dictionary) == Ok(number)).then_some(text)
}

fn rewrite_all(format: Format, json: &str, mut replacement: impl FnMut(&Slot) -> Option<String>) -> String {
    let Ok(rewritten) = rewrite::<Infallible>(format, json, |slot| Ok(replacement(slot)));
    rewritten
}

/// Replaces each name with its number. Errors call the file `source`.
pub fn to_numbers(
    format: Format,
    source: &str,
    json: &str,
    dictionary: &mut dyn Dictionary,
) -> Result<String, Diagnostic> {
    rewrite(format, json, |slot| {
        let number = slot.is_named().then(|| number_in(slot, dictionary)).transpose().map_err(|problem| {
            let place = Location::in_text(source, json, slot.span.start);
            Diagnostic::new(Code::Malformed, format!("field `{}`: {problem}", slot.path)).at(place)
        })?;
        Ok(number.map(|number| format!("{number:<width$}", width = slot.text.len().min(200))))
    })
}

/// Replaces each number that has a name with that name.
pub fn to_names(format: Format, json: &str, dictionary: &mut dyn Dictionary) -> String {
    rewrite_all(format, json, |slot| name_in(slot, dictionary))
}

/// Spells the numbers of `json` as its older version did. A new one gets a name if others of its kind had one.
pub fn spelled_like(format: Format, json: &str, older: &str, dictionary: &mut dyn Dictionary) -> String {
    let (mut spellings, mut named_kinds) = (FxHashMap::default(), FxHashSet::default());
    for slot in slots(format, older) {
        let number = if slot.is_named() { number_in(&slot, dictionary).ok() } else { slot.text.parse().ok() };
        named_kinds.extend(slot.is_named().then_some(slot.kind));
        // The folder of a bare art name goes by its object, so a name may not suit another type's.
        spellings.entry((slot.kind, number, owner_type(&slot, dictionary) as u8)).or_insert(slot.text);
    }
    rewrite_all(format, json, |slot| {
        let number = slot.text.parse().ok().filter(|_| named_kinds.contains(slot.kind))?;
        match spellings.get(&(slot.kind, Some(number), owner_type(slot, dictionary) as u8)) {
            Some(spelling) => Some((*spelling).to_owned()),
            None => name_in(slot, dictionary),
        }
    })
}

/// Replaces only the lists of flags, which needs no mod. Those that are misspelt stay.
pub fn flags_to_numbers(format: Format, json: &str) -> String {
    rewrite_all(format, json, |slot| {
        slot.flags().filter(|_| slot.is_named())?;
        Some(number_in(slot, &mut AnyName).ok()?.to_string())
    })
}

/// Undoes [`flags_to_numbers`], for each kind of flags that has names in any of `models`.
pub fn flags_like(format: Format, json: &str, models: &[&str]) -> String {
    let named = models.iter().flat_map(|model| slots(format, model)).filter(Slot::is_named);
    let kinds = FxHashSet::from_iter(named.filter(|slot| slot.flags().is_some()).map(|slot| slot.kind));
    rewrite_all(format, json, |slot| name_in(slot, &mut AnyName).filter(|_| kinds.contains(slot.kind)))
}

/// Like [`to_numbers`] for a prototype whose names cannot be looked up. A named pid becomes its type's 0.
pub fn without_looking_up(json: &str) -> String {
    rewrite_all(Format::Pro, json, |slot| {
        let number = slot.is_named().then(|| number_in(slot, &mut AnyName).ok())??;
        let is_own_pid = slot.path == "pid" && number == 0;
        Some(if is_own_pid { (owner_type(slot, &mut AnyName) as i64) << 24 } else { number }.to_string())
    })
}

/// Does what [`crate::encode`] does, for JSON that may have names.
pub fn encode(
    format: Format,
    source: &str,
    json: &[u8],
    dictionary: &mut dyn Dictionary,
) -> Result<Vec<u8>, Diagnostic> {
    // A name is an error to the plain reader, so a file of numbers never pays for the search.
    crate::encode(format, source, json).or_else(|_| {
        let numbered = to_numbers(format, source, &text_of(json), dictionary)?;
        crate::encode(format, source, numbered.as_bytes())
    })
}

/// Checks all that can be told of a map's or a prototype's JSON without the mod that its names come from.
pub fn check_shape(format: Format, source: &str, json: &str) -> Result<(), Diagnostic> {
    let numbered = match format {
        Format::Pro => without_looking_up(json),
        _ => to_numbers(format, source, json, &mut AnyName)?,
    };
    // What an object's `data` must hold depends on its pid.
    if format == Format::Map && slots(format, json).iter().any(|slot| slot.kind == "pid" && slot.is_named()) {
        return JsonDocument::new(source, numbered.as_bytes()).parse::<EditableMap>().map(drop);
    }
    crate::encode(format, source, numbered.as_bytes()).map(drop)
}
