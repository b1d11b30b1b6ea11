//! A prototype as JSON: its fields as the schema has them.
//!
//! The schema's flattened parts hide from serde which field was wrong, and let unknown ones pass.
//! So what was typed is first held against a blank prototype of the same type.

use super::{Format, VERSION};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_diagnostics::json::{JsonDocument, Wrong, plainly};
use vaultbake_schemas::pro::{ObjectType, Pro};

/// This field holds the bytes after the last known one. No other field may be left out.
const TRAILING: &str = "trailing";

/// What `inspect --format json` prints for a prototype, and `encode` reads.
#[derive(Serialize, JsonSchema)]
pub struct EditableProto {
    #[schemars(with = "String", extend("const" = "pro"))]
    format: Format,
    /// This is the version of this JSON's shape.
    version: u32,
    #[serde(flatten)]
    pro: Pro,
}

impl EditableProto {
    pub fn new(pro: Pro) -> Self {
        EditableProto { format: Format::Pro, version: VERSION, pro }
    }
}

pub fn parse(document: &JsonDocument) -> Result<Pro, Diagnostic> {
    from_value(&document.parse()?).map_err(|wrong| document.refuse(wrong))
}

fn from_value(given: &Value) -> Result<Pro, Wrong> {
    let mut blank = blank_like(given)?;
    if let Some(trailing) = given.get(TRAILING) {
        blank[TRAILING] = vec![0; trailing.as_array().map_or(0, Vec::len)].into();
    }
    let mut leaves = Vec::new();
    same_shape(&blank, given, "", &mut leaves)?;
    let pro = Pro::deserialize(given).map_err(|error| {
        let refusal = |pointer: &String| {
            let mut trial = blank.clone();
            *trial.pointer_mut(pointer)? = given.pointer(pointer)?.clone();
            Some(Wrong::new(field_name(pointer), plainly(&Pro::deserialize(&trial).err()?.to_string())))
        };
        leaves.iter().find_map(refusal).unwrap_or_else(|| Wrong::new("type", error.to_string()))
    })?;
    if ObjectType::of(pro.pid) != Some(pro.object_type()) {
        let first = (pro.object_type() as i32) << 24;
        let problem = format!("for the type {}, a pid is {first} ({first:#010x}) plus its line", given["type"]);
        return Err(Wrong::new("pid", problem));
    }
    Ok(pro)
}

fn blank_like(given: &Value) -> Result<Value, Wrong> {
    let described = |pro: Pro| {
        let subtype = serde_json::to_value(pro.subtype()).expect("a subtype is a name");
        let blank = serde_json::to_value(EditableProto::new(pro)).expect("a prototype is plain data");
        (subtype.as_str().map(str::to_owned), blank)
    };
    let blanks: Vec<_> = Pro::blanks().map(described).filter(|(_, blank)| blank["type"] == given["type"]).collect();
    let matching = blanks.iter().find(|(subtype, _)| subtype.as_ref().is_none_or(|name| given.get(name).is_some()));
    matching.map(|(_, blank)| blank.clone()).ok_or_else(|| {
        let subtypes: Vec<&str> = blanks.iter().filter_map(|(subtype, _)| subtype.as_deref()).collect();
        match subtypes[..] {
            [] => Wrong::new("type", "this must be `item`, `critter`, `scenery`, `wall`, `tile` or `misc`"),
            _ => Wrong::new("type", format!("this type needs one of the fields `{}`", subtypes.join("`, `"))),
        }
    })
}

/// Adds the JSON pointer of each plain value to `leaves`.
fn same_shape(blank: &Value, given: &Value, pointer: &str, leaves: &mut Vec<String>) -> Result<(), Wrong> {
    let wrong = |problem: String| Err(Wrong::new(field_name(pointer), problem));
    match (blank, given) {
        (Value::Object(known), Value::Object(fields)) => {
            if let Some(stranger) = fields.keys().find(|name| !known.contains_key(*name)) {
                let unknown = Wrong::unknown(stranger, known.keys().map(String::as_str));
                return Err(if pointer.is_empty() { unknown } else { unknown.within(field_name(pointer)) });
            }
            known.iter().try_for_each(|(name, blank)| {
                let pointer = format!("{pointer}/{name}");
                let given = fields.get(name).ok_or_else(|| Wrong::new(field_name(&pointer), "it is missing"))?;
                same_shape(blank, given, &pointer, leaves)
            })
        }
        (Value::Array(known), Value::Array(items)) if known.len() == items.len() => (known.iter().zip(items))
            .enumerate()
            .try_for_each(|(index, (blank, given))| same_shape(blank, given, &format!("{pointer}/{index}"), leaves)),
        (Value::Object(_), _) => wrong("expected an object".into()),
        (Value::Array(known), _) => wrong(format!("expected a list of {}", known.len())),
        _ => {
            leaves.push(pointer.to_owned());
            Ok(())
        }
    }
}

/// Turns `/drug/amounts/1` into `drug.amounts[1]`.
fn field_name(pointer: &str) -> String {
    let step = |step: &str| if step.parse::<usize>().is_ok() { format!("[{step}]") } else { format!(".{step}") };
    pointer.split('/').skip(1).map(step).collect::<String>().trim_start_matches('.').to_owned()
}
