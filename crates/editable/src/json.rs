//! Prints the JSON that people edit.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// An object whose text is longer than this gets a line for each field.
const LONGEST_LINE: usize = 800;
/// A line of numbers is as long as one row of a map's squares.
const NUMBERS_A_LINE: usize = 100;

/// Prints one record a line, so that a small edit is a small change of text.
pub fn print(value: &impl Serialize) -> String {
    let compact = serde_json::value::to_raw_value(value).expect("a document is plain data");
    let mut text = String::with_capacity(compact.get().len() * 9 / 8);
    lay_out(&compact, 0, &mut text);
    text + "\n"
}

fn lay_out(value: &RawValue, depth: usize, text: &mut String) {
    let compact = value.get();
    let is_list_of_records = compact.starts_with("[{") || compact.starts_with("[\"");
    if !compact.starts_with(['[', '{']) || depth > 0 && compact.len() <= LONGEST_LINE && !is_list_of_records {
        return text.push_str(compact);
    }
    let members: Vec<(Option<String>, &RawValue)> = if compact.starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(compact).expect("we printed this");
        items.into_iter().map(|item| (None, item)).collect()
    } else {
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(compact).expect("we printed this");
        let mut fields: Vec<_> = fields.into_iter().map(|(name, value)| (Some(name), value)).collect();
        fields.sort_by_key(|(_, value)| value.get().as_ptr());
        fields
    };
    let are_numbers = compact[1..].starts_with(|first: char| first == '-' || first.is_ascii_digit());
    let new_line = |depth, text: &mut String| text.extend(["\n"].into_iter().chain(std::iter::repeat_n("  ", depth)));
    text.push_str(&compact[..1]);
    for (index, (name, member)) in members.into_iter().enumerate() {
        text.extend((index > 0).then_some(','));
        if !are_numbers || index % NUMBERS_A_LINE == 0 {
            new_line(depth + 1, text);
        }
        text.extend(name.map(|name| format!("{}: ", serde_json::Value::from(name))));
        lay_out(member, depth + 1, text);
    }
    new_line(depth, text);
    text.push_str(&compact[compact.len() - 1..]);
}

/// Bytes as two hexadecimal digits each.
#[derive(Debug, Clone, Default, PartialEq, Eq, schemars::JsonSchema)]
#[schemars(inline, description = "")]
pub struct Hex(#[schemars(with = "String")] pub Vec<u8>);

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&hex::encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = hex::decode(String::deserialize(deserializer)?);
        bytes.map(Hex).map_err(|_| D::Error::custom("expected two hexadecimal digits for each byte"))
    }
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Leaves out a value that is the one a reader assumes.
pub fn unless<T: PartialEq>(assumed: T, value: T) -> Option<T> {
    (value != assumed).then_some(value)
}
