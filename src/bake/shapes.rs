//! The JSON Schemas of the config and of everything that we publish, from the types that read or write it.

use super::{font, list, map, palette, proto, sprite, text, vars};
use crate::dialect::published as dialects;
use crate::editable::{EditableMap, EditableProto};
use crate::engine::Listed;
use crate::event::Event;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;
use std::collections::BTreeMap;

/// `manifest.json`: the one name that a client needs.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "the engine writes the manifest line by line")]
struct Manifest {
    #[schemars(extend("const" = 1))]
    version: u32,
    /// By key: the path that the game asks for, in lower case with `/`.
    assets: BTreeMap<String, Listed>,
}

/// One object, by the stem of each file in `schemas/json/`. A kind's `file` goes by the kind's name.
pub fn json_schemas() -> String {
    let schemas = BTreeMap::from([
        ("config", schema_of::<crate::config::Document>(SchemaSettings::draft07())),
        ("manifest", published::<Manifest>()),
        ("event", published::<Event>()),
        ("editable-map", published::<EditableMap>()),
        ("editable-proto", published::<EditableProto>()),
        ("sprite", published::<sprite::Sheet>()),
        ("map", published::<map::MapJson>()),
        ("proto", published::<proto::Protos>()),
        ("text", published::<text::Messages>()),
        ("list", published::<list::ListJson>()),
        ("vars", published::<vars::Vars>()),
        ("font", published::<font::FontJson>()),
        ("reactions", published::<dialects::Reactions>()),
        ("sock-monkey", published::<dialects::SockMonkey>()),
        ("sock-monkey-lists", published::<dialects::SockMonkeyLists>()),
        ("blocks", published::<dialects::Blocks>()),
        ("palette", published::<palette::PaletteJson>()),
    ]);
    serde_json::to_string(&schemas).expect("a schema is plain data")
}

fn published<T: JsonSchema>() -> Schema {
    schema_of::<T>(SchemaSettings::draft07().for_serialize())
}

fn schema_of<T: JsonSchema>(settings: SchemaSettings) -> Schema {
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
