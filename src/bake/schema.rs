//! Makes a JSON Schema from a Rust type, in a form that strict validators accept.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

pub fn published<T: JsonSchema>() -> Schema {
    schema_of::<T>(SchemaSettings::draft07().for_serialize())
}

pub fn schema_of<T: JsonSchema>(settings: SchemaSettings) -> Schema {
    settings.with_transform(RecursiveTransform(tighten)).into_generator().into_root_schema_for::<T>()
}

fn tighten(schema: &mut Schema) {
    // Rust's names for its number types are no formats of JSON Schema, and strict validators refuse them.
    schema.remove("format");
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten();
    for (_, property) in properties.filter(|(name, _)| !required.iter().any(|required| required == *name)) {
        forbid_null(property);
    }
}

/// A field that may be left out is never also null.
fn forbid_null(property: &mut Value) {
    if let Some(Value::Array(types)) = property.get_mut("type") {
        types.retain(|name| name != "null");
        if let [only] = &types[..] {
            property["type"] = only.clone();
        }
    } else if let Some(Value::Array(choices)) = property.get_mut("anyOf") {
        choices.retain(|choice| choice["type"] != "null");
    }
}
