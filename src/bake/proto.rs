//! PRO to JSON.

use super::references::References;
use super::{aspect, publish_json};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::engine::Context;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;
use vaultbake_schemas::pro::{Body, ItemData, ObjectType, Pro, Subtype};

/// A prototype's own pid and its subtype; `None` if the file is broken.
pub type Identity = Option<(i32, Option<Subtype>)>;

pub fn consult_identity(key: &str, context: &mut Context) -> Option<Identity> {
    let parse = |bytes: Vec<u8>| -> Identity { Pro::from_bytes(&bytes).ok().map(|pro| (pro.pid, pro.subtype())) };
    context.consult(key, aspect::SUBTYPE, parse).ok()?.map(|identity| *identity)
}

#[derive(Serialize)]
struct ProtoJson<'a> {
    pid: i32,
    name: Option<String>,
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subtype: Option<Subtype>,
    message_id: i32,
    fid: i32,
    art: Option<Arc<str>>,
    script: Option<Arc<str>>,
    /// The keys for this type's other fids.
    #[serde(flatten)]
    other_art: BTreeMap<&'static str, Option<Arc<str>>>,
    #[serde(flatten)]
    body: &'a Body,
}

fn other_fids(body: &Body) -> Vec<(&'static str, i32)> {
    match body {
        Body::Critter(critter) => vec![("head_art", critter.head_fid)],
        Body::Item(item) => match &item.data {
            ItemData::Armor(armor) => {
                vec![
                    ("inventory_art", item.inventory_fid),
                    ("male_art", armor.male_fid),
                    ("female_art", armor.female_fid),
                ]
            }
            _ => vec![("inventory_art", item.inventory_fid)],
        },
        _ => Vec::new(),
    }
}

pub fn bake(config: &Config, key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let pro = Pro::from_bytes(&context.read(key)?).map_err(|error| Diagnostic::malformed(key, &error))?;
    let mut references = References::new(config, context);
    let (object_type, script_line) = (pro.object_type(), pro.script_line());
    let script_name =
        script_line.filter(|_| object_type == ObjectType::Critter).and_then(|line| references.script_name(line));
    let json = ProtoJson {
        pid: pro.pid,
        name: script_name.or_else(|| references.object_text(object_type, pro.message_id)),
        description: references.object_text(object_type, pro.message_id.wrapping_add(1)),
        subtype: pro.subtype(),
        message_id: pro.message_id,
        fid: pro.fid,
        art: references.art(pro.fid),
        script: script_line.and_then(|line| references.script(line)),
        other_art: other_fids(&pro.body).into_iter().map(|(name, fid)| (name, references.art(fid))).collect(),
        body: &pro.body,
    };
    let imports = references.finish();
    publish_json("proto", key, &BTreeMap::from([(pro.pid, json)]), imports, context);
    Ok(())
}
