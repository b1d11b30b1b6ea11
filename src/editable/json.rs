//! Reads and prints the JSON that people edit.

use crate::diagnostic::{Code, Diagnostic, Location};
use crate::suggest::did_you_mean;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;

/// An object whose text is longer than this gets a line for each field.
const LONGEST_LINE: usize = 800;
/// One row of a map's squares.
const NUMBERS_A_LINE: usize = 100;

/// What is wrong with one field.
#[derive(Debug)]
pub struct Wrong {
    path: String,
    problem: String,
}

impl Wrong {
    pub fn new(field: impl Display, problem: impl Into<String>) -> Self {
        Wrong { path: field.to_string(), problem: problem.into() }
    }

    pub fn within(self, outer: impl Display) -> Self {
        Wrong { path: format!("{outer}.{}", self.path), ..self }
    }

    pub fn unknown<'a>(field: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Wrong::new(field, format!("unknown field{}", did_you_mean(field, known)))
    }
}

pub fn in_range<T>(field: &str, value: T, range: std::ops::RangeInclusive<T>) -> Result<(), Wrong>
where
    T: PartialOrd + Display,
{
    if range.contains(&value) {
        return Ok(());
    }
    Err(Wrong::new(field, format!("{value} is not from {} to {}", range.start(), range.end())))
}

/// A JSON file, with its name for messages.
pub struct Document<'a> {
    pub name: &'a str,
    text: Cow<'a, str>,
}

impl<'a> Document<'a> {
    /// A byte order mark is honoured: PowerShell's `>` writes UTF-16.
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Document { name, text: encoding_rs::UTF_8.decode(bytes).0 }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        // Tracking the path is slow, so that waits for a failure.
        serde_json::from_str(&self.text).map_err(|error| {
            let mut json = serde_json::Deserializer::from_str(&self.text);
            let tracked = serde_path_to_error::deserialize::<_, T>(&mut json).err();
            self.explain(tracked.map(|error| error.path().to_string()).filter(|path| path != "."), &error)
        })
    }

    fn explain(&self, path: Option<String>, error: &serde_json::Error) -> Diagnostic {
        let text = error.to_string();
        let mut problem = text.rsplit_once(" at line ").map_or(&*text, |(problem, _)| problem).to_owned();
        // serde quotes the unknown word first, then the known ones.
        if let Some((word, known)) = problem.strip_prefix("unknown field `").and_then(|rest| rest.split_once('`')) {
            problem = Wrong::unknown(word, known.split('`').skip(1).step_by(2)).problem;
        }
        let problem = plainly(&problem);
        let line_start: usize =
            self.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let message = path.map_or(problem.clone(), |path| format!("field `{path}`: {problem}"));
        Diagnostic::new(Code::Malformed, message).at(Location::in_text(
            self.name,
            &self.text,
            line_start + error.column().saturating_sub(1),
        ))
    }

    pub fn refuse(&self, Wrong { path, problem }: Wrong) -> Diagnostic {
        Diagnostic::new(Code::Malformed, format!("field `{path}`: {problem}")).at(Location::file(self.name))
    }
}

const TYPE_NAMES: [(&str, &str); 5] = [
    ("i32", "a whole number from -2147483648 to 2147483647"),
    ("u32", "a whole number from 0 to 4294967295"),
    ("i16", "a whole number from -32768 to 32767"),
    ("u16", "a whole number from 0 to 65535"),
    ("u8", "a whole number from 0 to 255"),
];

/// One of serde's messages, without Rust's names for numbers.
pub fn plainly(problem: &str) -> String {
    let reword =
        |(rust, plain): &(&str, &str)| Some(format!("{} {plain}", problem.strip_suffix(rust)?.strip_suffix(' ')?));
    TYPE_NAMES.iter().find_map(reword).unwrap_or_else(|| problem.to_owned())
}

/// One record a line, so that a small edit is a small change of text.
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

/// `value`, unless it is the one that a reader assumes.
pub fn unless<T: PartialEq>(assumed: T, value: T) -> Option<T> {
    (value != assumed).then_some(value)
}
