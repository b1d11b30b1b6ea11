//! Reads JSON that people edit, and says in which field and on which line it is wrong.

use crate::{Code, Diagnostic, Location, did_you_mean};
use serde::de::DeserializeOwned;
use std::borrow::Cow;
use std::fmt::Display;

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
pub struct JsonDocument<'a> {
    pub name: &'a str,
    text: Cow<'a, str>,
}

impl<'a> JsonDocument<'a> {
    /// A byte order mark is honoured, because PowerShell's `>` writes UTF-16.
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        JsonDocument { name, text: encoding_rs::UTF_8.decode(bytes).0 }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        // Tracking the path is slow, so it is done only after a failure.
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

/// Rewords one of serde's messages without Rust's names for numbers.
pub fn plainly(problem: &str) -> String {
    let reword =
        |(rust, plain): &(&str, &str)| Some(format!("{} {plain}", problem.strip_suffix(rust)?.strip_suffix(' ')?));
    TYPE_NAMES.iter().find_map(reword).unwrap_or_else(|| problem.to_owned())
}
