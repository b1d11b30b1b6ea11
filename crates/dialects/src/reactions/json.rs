//! Reactions as JSON, for web clients and for editing.

use super::document::ReactionDocument;
use super::{Compiled, value};
use crate::JSON_VERSION;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;
use vaultbake_schemas::dialects::ccf::Value;

type JsonName<'a> = Cow<'a, str>;

/// One `.loom` or `.config` file, with its list macros expanded.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Reactions")]
#[serde(expecting = "struct Reactions")]
pub struct ReactionsJson<'a> {
    version: u32,
    /// Each section's keys and values. Keys before any header are in the section `""`.
    sections: BTreeMap<JsonName<'a>, BTreeMap<JsonName<'a>, ReactionValue<'a>>>,
    /// Lists, for each section, the keys whose value is a float although it is whole.
    #[serde(default)]
    floats: BTreeMap<JsonName<'a>, Vec<JsonName<'a>>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a value is true, false, a number or a string")]
enum ReactionValue<'a> {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(JsonName<'a>),
}

impl<'a> ReactionsJson<'a> {
    pub fn new(document: &'a ReactionDocument) -> Self {
        let mut json = ReactionsJson { version: JSON_VERSION, sections: BTreeMap::new(), floats: BTreeMap::new() };
        for section in document.sections() {
            let keys = json.sections.entry(section.name.as_str().into()).or_default();
            for (entry, value) in section.entries() {
                if matches!(value, Value::Float(float) if float.fract() == 0.0) {
                    json.floats.entry(section.name.as_str().into()).or_default().push(entry.name.as_str().into());
                }
                let value = match value {
                    Value::Bool(flag) => ReactionValue::Bool(*flag),
                    Value::Int(number) => ReactionValue::Int((*number).into()),
                    Value::Float(float) => ReactionValue::Float(value::widen(*float)),
                    Value::Text(text) => ReactionValue::Text(String::from_utf8_lossy(&text.bytes)),
                };
                keys.insert(entry.name.as_str().into(), value);
            }
        }
        json
    }

    /// Refuses a document that JSON would change.
    pub fn exact(document: &'a ReactionDocument) -> Result<Self, String> {
        let json = ReactionsJson::new(document);
        match json.read() {
            Ok(back) if back.document.to_ccf() == document.to_ccf() => Ok(json),
            _ => Err("this has names or strings that JSON cannot keep; edit it as a .config file".into()),
        }
    }

    pub fn read(&self) -> Result<Compiled, String> {
        let mut document = ReactionDocument::default();
        for (section, keys) in &self.sections {
            let floats = self.floats.get(section).map_or(&[][..], Vec::as_slice);
            let convert = |(key, value): (&JsonName, &ReactionValue)| {
                let value = match value {
                    ReactionValue::Bool(flag) => Value::Bool(*flag),
                    ReactionValue::Int(number) if floats.contains(key) => Value::Float(*number as f32),
                    ReactionValue::Int(number) => Value::Int(
                        i32::try_from(*number)
                            .map_err(|_| format!("[{section}] {key} does not fit in a 32-bit integer"))?,
                    ),
                    ReactionValue::Float(float) => Value::Float(*float as f32),
                    ReactionValue::Text(text) => Value::text(text.as_bytes()),
                };
                Ok((key.to_string(), value))
            };
            document.insert(section, keys.iter().map(convert).collect::<Result<_, String>>()?)?;
        }
        Compiled::from_document(document)
    }
}
