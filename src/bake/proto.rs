//! Publishes a PRO file as JSON.

use super::baker::{Baker, published};
use super::{emit_encoded, emit_json};
use crate::config::Config;
use crate::read::references::{self, References};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, Digest, ManifestEntry};
use vaultbake_keys::stem;
use vaultbake_schemas::pro::{Body, ItemData, ObjectType, Pro, Subtype};

pub const BAKER: Baker = Baker {
    extensions: &["pro"],
    settings: |config| Digest::of((references::settings(config), references::name_settings(config))),
    shape: Some(published::<Protos>),
    ..Baker::new("proto", |config, job, context| bake(config, job.name(), context))
};

/// A critter may take its name from its script.
pub fn name(pro: &Pro, references: &mut References) -> Option<String> {
    let script = pro.script_line().filter(|_| pro.object_type() == ObjectType::Critter);
    script
        .and_then(|line| references.script_name(line))
        .or_else(|| references.object_text(pro.object_type(), pro.message_id))
}

/// A PRO file's record, by its pid in decimal.
#[derive(Serialize, JsonSchema)]
pub struct Protos<'a>(BTreeMap<i32, ProtoJson<'a>>);

/// The key of a sprite. It is null when the fid is none, or when no layer has the list that names it.
#[derive(Serialize, JsonSchema)]
struct ArtKey(Option<Arc<str>>);

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Proto")]
struct ProtoJson<'a> {
    pid: i32,
    /// The name is in the config's `language`. It is null when no layer has the text.
    name: Option<String>,
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subtype: Option<Subtype>,
    message_id: i32,
    fid: i32,
    art: ArtKey,
    script: Option<Arc<str>>,
    /// Only critters have this.
    #[serde(skip_serializing_if = "Option::is_none")]
    head_art: Option<ArtKey>,
    /// Only items have this.
    #[serde(skip_serializing_if = "Option::is_none")]
    inventory_art: Option<ArtKey>,
    /// Only armour has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    male_art: Option<ArtKey>,
    /// Only armour has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    female_art: Option<ArtKey>,
    #[serde(flatten)]
    body: &'a Body,
}

fn bake(config: &Config, key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let (pro, input) = crate::read::proto::read(key, context)?;
    let mut references = References::new(config, context);
    let (object_type, script_line) = (pro.object_type(), pro.script_line());
    let critter = if let Body::Critter(critter) = &pro.body { Some(critter) } else { None };
    let item = if let Body::Item(item) = &pro.body { Some(item) } else { None };
    let armor = item.and_then(|item| if let ItemData::Armor(armor) = &item.data { Some(armor) } else { None });
    let json = ProtoJson {
        pid: pro.pid,
        name: name(&pro, &mut references),
        description: references.object_text(object_type, pro.message_id.wrapping_add(1)),
        subtype: pro.subtype(),
        message_id: pro.message_id,
        fid: pro.fid,
        art: ArtKey(references.art(pro.fid)),
        script: script_line.and_then(|line| references.script(line)),
        head_art: critter.map(|critter| ArtKey(references.art(critter.head_fid))),
        inventory_art: item.map(|item| ArtKey(references.art(item.inventory_fid))),
        male_art: armor.map(|armor| ArtKey(references.art(armor.male_fid))),
        female_art: armor.map(|armor| ArtKey(references.art(armor.female_fid))),
        body: &pro.body,
    };
    let imports = references.finish();
    context.record_facts(super::proto_facts::facts(input.source.as_ref().unwrap_or(key), &pro));
    let file = emit_json(stem(key), &Protos(BTreeMap::from([(pro.pid, json)])), context);
    let entry =
        ManifestEntry { assets: emit_encoded(input, key, context), imports, ..ManifestEntry::new(BAKER.name, file) };
    context.publish(key, entry);
    Ok(())
}
