//! The JSON Schemas of the config and of everything that we publish, from the types that read or write it.

use super::Kind;
use super::schema::{published, schema_of};
use crate::event::Event;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use std::collections::BTreeMap;
use vaultbake_editable::{EditableMap, EditableProto};
use vaultbake_engine::Listed;

/// `manifest.json`: the one name that a client needs.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "the engine writes the manifest line by line")]
#[schemars(rename = "Manifest")]
struct ManifestShape {
    #[schemars(extend("const" = 1))]
    version: u32,
    /// Each asset's key is the path that the game asks for, in lower case with `/`.
    assets: BTreeMap<String, Listed>,
}

/// Returns one object that holds each schema under the stem of its file in `schemas/json/`. The schema of a kind's
/// `file` has the kind's name.
pub fn json_schemas() -> String {
    let mut schemas = BTreeMap::from([
        ("config", schema_of::<crate::config::Document>(SchemaSettings::draft07())),
        ("manifest", published::<ManifestShape>()),
        ("event", published::<Event>()),
        ("editable-map", published::<EditableMap>()),
        ("editable-proto", published::<EditableProto>()),
    ]);
    schemas.extend(Kind::ALL.iter().filter_map(|kind| Some((kind.name(), kind.baker().shape?()))));
    serde_json::to_string(&schemas).expect("a schema is plain data")
}
