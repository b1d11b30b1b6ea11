//! Finds the places in a map's or a prototype's JSON where a name may stand, and writes other text there. All the rest
//! stays as it was typed, so a later error still has its line.

use super::words::{Enumeration, FlagWords, WORDS};
use crate::Format;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::ops::Range;
use vaultbake_schemas::map::MAX_INVENTORY_DEPTH;

/// Nothing that `encode` accepts lies deeper.
const MOST_DEPTH: usize = 2 * MAX_INVENTORY_DEPTH + 8;

/// A place where a name may stand.
pub struct Slot<'a> {
    /// It names a table of words, or a kind of thing in the mod.
    pub kind: &'static str,
    /// This is the field as messages call it, such as `elevations[0].objects[3].pid`.
    pub path: String,
    /// This is the JSON of the value.
    pub text: &'a str,
    /// This is the JSON of the `pid` beside it in a map, or of a prototype's `type`. It says what kind of object it is.
    pub owner: &'a str,
    pub span: Range<usize>,
}

impl Slot<'_> {
    pub fn flags(&self) -> Option<&'static FlagWords> {
        let of_type = || WORDS.flags.get(&format!("{}/{}", self.kind, self.owner.trim_matches('"')));
        WORDS.flags.get(self.kind).map(|usual| of_type().unwrap_or(usual))
    }

    pub fn enumeration(&self) -> Option<&'static Enumeration> {
        WORDS.enumerations.get(self.kind)
    }

    pub fn is_named(&self) -> bool {
        self.text.starts_with(['"', '['])
    }
}

struct SlotFinder<'a> {
    whole: &'a str,
    kinds: &'static BTreeMap<String, String>,
    owner_field: &'static str,
    found: Vec<Slot<'a>>,
}

/// Returns the slots in the order of the text. What is not JSON has none.
pub fn slots(format: Format, json: &str) -> Vec<Slot<'_>> {
    let (kinds, owner_field) = match format {
        Format::Map => (&WORDS.map_fields, "pid"),
        Format::Pro => (&WORDS.proto_fields, "type"),
        _ => return Vec::new(),
    };
    let mut finder = SlotFinder { whole: json, kinds, owner_field, found: Vec::new() };
    if let Ok(top) = serde_json::from_str::<&RawValue>(json) {
        finder.visit(top.get(), String::new(), ["", ""], "", 0);
    }
    finder.found.sort_by_key(|slot| slot.span.start);
    finder.found
}

impl<'a> SlotFinder<'a> {
    fn visit(&mut self, text: &'a str, path: String, [parent, field]: [&str; 2], owner: &'a str, depth: usize) {
        let kind = self.kinds.get(&format!("{parent}.{field}")).or_else(|| self.kinds.get(field)).map(String::as_str);
        let is_list = text.starts_with('[') && !kind.is_some_and(|kind| WORDS.flags.contains_key(kind));
        if depth > MOST_DEPTH || kind == Some("number") || kind == Some("tile") && !text.contains('"') {
            return;
        }
        if text.starts_with('{') {
            let fields: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
            let owner = fields.get(self.owner_field).map_or(owner, |value| value.get());
            for (name, value) in fields.iter().filter(|(name, _)| *name != "leftovers") {
                let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
                self.visit(value.get(), path, [field, name], owner, depth + 1);
            }
        } else if is_list {
            let items: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
            for (index, item) in items.into_iter().enumerate() {
                self.visit(item.get(), format!("{path}[{index}]"), [parent, field], owner, depth + 1);
            }
        } else if let Some(kind) = kind {
            let start = text.as_ptr().addr() - self.whole.as_ptr().addr();
            self.found.push(Slot { kind, path, text, owner, span: start..start + text.len() });
        }
    }
}

/// Puts other JSON in each slot for which `replacement` gives some.
pub fn rewrite<E>(
    format: Format,
    json: &str,
    mut replacement: impl FnMut(&Slot) -> Result<Option<String>, E>,
) -> Result<String, E> {
    let (mut rewritten, mut done) = (String::with_capacity(json.len()), 0);
    for slot in slots(format, json) {
        let Some(new) = replacement(&slot)? else { continue };
        rewritten.extend([&json[done..slot.span.start], &new]);
        rewritten.extend(slot.text.matches('\n'));
        done = slot.span.end;
    }
    Ok(rewritten + &json[done..])
}
