//! Publishes an LST file as JSON.

use super::baker::{Baker, in_its_code_page, published};
use super::{list_pitfalls, publish_json, world};
use crate::config::Config;
use crate::read::code_page;
use crate::read::list::{List, SCRIPTS};
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, Digest};
use vaultbake_facts::{Fact, FactRole, FactSite, FactWriter, ListSynopsis, Synopsis, Thing};
use vaultbake_schemas::fid::Fid;
use vaultbake_schemas::lst;
use vaultbake_world::sounds::ListedSound;
use vaultbake_world::{TableKind, WorldTable};

pub const BAKER: Baker = Baker {
    extensions: &["lst"],
    settings: |config| Digest::of(config.is_for_fallout_1()),
    code_page: in_its_code_page,
    shape: Some(published::<ListJson>),
    ..Baker::new("list", |config, job, context| bake(config, job.name(), context))
};

/// An LST file. A thing's number is its position here.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "List")]
pub struct ListJson<'a> {
    lines: &'a [String],
    /// The name on each line in lower case, as the engine reads this list. It is empty for a line that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<Vec<String>>,
    /// Only `critters.lst` has these. Each is the line whose art stands in for some of this one's animations.
    #[serde(skip_serializing_if = "Option::is_none")]
    aliases: Option<Vec<Option<usize>>>,
    /// Only `scripts.lst` has these. Each says how many local variables a script has.
    #[serde(skip_serializing_if = "Option::is_none")]
    local_vars: Option<Vec<u32>>,
    /// Only `sndlist.lst` has these. They are the sound effects that the game can find.
    #[serde(skip_serializing_if = "Option::is_none")]
    sounds: Option<Vec<ListedSound>>,
}

fn bake(config: &Config, key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let bytes = context.read(key)?;
    let List { lines } = List::parse(config, key, &bytes)?;
    list_pitfalls::pitfalls(config, key, &bytes).into_iter().for_each(|warning| context.report(warning));
    let encoding = config.encodings.of(key);
    let misread =
        code_page::warning(key, &bytes, encoding, &encoding.decode(&bytes), |text| Box::new(lst::name_ranges(text)));
    misread.into_iter().for_each(|warning| context.report(warning));
    let each = || lines.iter().map(String::as_str);
    let name_of: Option<fn(&str) -> &str> = match key.split('/').collect::<Vec<_>>()[..] {
        ["art", _, _] => Some(lst::art_name),
        ["proto", _, _] => Some(lst::proto_name),
        ["scripts", "scripts.lst"] => Some(|line| lst::script_stem(line).unwrap_or_default()),
        _ => None,
    };
    let table = (**key == *TableKind::Sounds.key()).then(|| world::read(config, TableKind::Sounds, &bytes, context).0);
    let json = ListJson {
        lines: &lines,
        names: name_of.map(|name_of| each().map(|line| name_of(line).to_lowercase()).collect()),
        aliases: (**key == *"art/critters/critters.lst").then(|| each().map(lst::critter_alias).collect()),
        local_vars: (**key == *SCRIPTS).then(|| each().map(lst::script_local_vars).collect()),
        sounds: if let Some(WorldTable::Sounds(table)) = table { Some(table.sounds) } else { None },
    };
    context.record_facts(facts(key, &json));
    publish_json(BAKER.name, key, &json, Vec::new(), context);
    Ok(())
}

fn facts(key: &str, list: &ListJson) -> Vec<u8> {
    let mut facts = FactWriter::new(key);
    for ListedSound { sound, .. } in list.sounds.iter().flatten() {
        facts.add(Fact::new(FactRole::Define, Thing::File(&sound.value), FactSite::line(sound.line)));
    }
    for (line, alias) in (1..).zip(list.aliases.iter().flatten()) {
        let fid = alias.map(|alias| Thing::Fid(Fid::of_line("critters", alias as i32).0));
        fid.into_iter().for_each(|fid| facts.add(Fact::new(FactRole::Use, fid, FactSite::line(line))));
    }
    facts.finish(Synopsis::List(ListSynopsis {
        names: list.names.iter().flatten().map(String::as_str).collect(),
        local_vars: list.local_vars.clone().unwrap_or_default(),
    }))
}
