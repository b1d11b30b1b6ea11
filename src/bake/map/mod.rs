//! MAP to JSON.

mod expectations;
mod facts;
mod misfits;
mod object;
mod oddities;
mod pitfalls;

pub use object::{ObjectJson, subtype};

use super::baker::{Baker, published};
use super::{emit_encoded, emit_json, fallout_1};
use crate::config::Config;
use crate::read::authored;
use crate::read::references::{self, References};
use misfits::misfits;
use object::ObjectDescriber;
use pitfalls::pitfalls;
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::Format;
use vaultbake_editable::map::{name_of, split_squares};
use vaultbake_engine::{Context, Digest, ManifestEntry};
use vaultbake_keys::stem;
use vaultbake_schemas::fid::Fid;
use vaultbake_schemas::map::{BLANK_TILE, Map, Object, Oddity, Place, Script, ScriptType, Square, TILE_BITS};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "GameMap")]
pub struct MapJson<'a> {
    /// This is 19 for Fallout 1 and 20 for Fallout 2.
    version: u32,
    /// This is the name stored in the file, which need not match the key.
    pub name: String,
    id: i32,
    saved_game: bool,
    darkness: i32,
    pub start: Start,
    pub script: Option<Arc<str>>,
    /// Like every `script_index`, this counts lines of `scripts.lst` from 0.
    script_index: Option<usize>,
    global_vars: &'a [i32],
    local_vars: &'a [i32],
    /// The art key of each tile number in use, but for the blank one.
    pub tile_art: BTreeMap<u16, Option<Arc<str>>>,
    scripts: Vec<ScriptJson>,
    pub elevations: [Elevation<'a>; 3],
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "MapStart")]
pub struct Start {
    pub tile: i32,
    pub elevation: i32,
    pub rotation: i32,
}

#[derive(Serialize, JsonSchema)]
pub struct Elevation<'a> {
    /// Each of the 10,000 squares, at `row * 100 + column`, has a line of `tiles.lst`, and 1 is blank. An absent
    /// elevation has null here.
    pub floor: Option<Vec<u16>>,
    pub roof: Option<Vec<u16>>,
    /// Holds the flags of each square that has any. Flag 0x1000 hides the square.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub floor_flags: BTreeMap<u16, u16>,
    /// 0x1000 hides no roof, since the engine clears it when it loads a map.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub roof_flags: BTreeMap<u16, u16>,
    /// The objects are in the order of the file.
    pub objects: Vec<ObjectJson<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "MapScript")]
struct ScriptJson {
    sid: i32,
    #[serde(rename = "type")]
    list: ScriptType,
    script: Option<Arc<str>>,
    script_index: i32,
    flags: u32,
    local_var_offset: i32,
    local_var_count: i32,
    #[serde(flatten)]
    place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<i32>,
}

pub fn parse(name: &str, bytes: &[u8], references: &mut References) -> Result<(Map, Vec<Oddity>), Diagnostic> {
    Map::from_bytes(bytes, &mut |pid| references.subtype(pid)).map_err(|error| Diagnostic::malformed(name, &error))
}

pub const BAKER: Baker = Baker {
    extensions: &["map"],
    settings: |config| Digest::of((references::settings(config), config.is_for_fallout_1())),
    shape: Some(published::<MapJson>),
    ..Baker::new("map", |config, job, context| bake(config, job.name(), context))
};

fn bake(config: &Config, key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let input = authored::read_record(Format::Map, key, context)?;
    let mut references = References::new(config, context);
    let (map, oddities) = parse(key, &input.bytes, &mut references)?;
    let warnings = match &input.source {
        Some(source) => check_typed(config, key, source, &map, &mut references),
        None => oddities::warnings(key, &map, &oddities, &mut references)
            .into_iter()
            .chain(check(config, key, key, &map))
            .collect(),
    };
    let json = map_json(&map, &mut references);
    let imports = references.finish();
    context.record_facts(facts::facts(input.source.as_ref().unwrap_or(key), &json));
    let file = emit_json(stem(key), &json, context);
    let entry =
        ManifestEntry { assets: emit_encoded(input, key, context), imports, ..ManifestEntry::new(BAKER.name, file) };
    context.publish(key, entry);
    warnings.into_iter().for_each(|warning| context.report(warning));
    Ok(())
}

/// Gives the facts and the warnings that the map `key` would have if it held `bytes`.
pub fn analyse(
    config: &Config,
    [key, source]: [&str; 2],
    bytes: &[u8],
    context: &mut Context,
) -> Result<(Vec<u8>, Vec<Diagnostic>), Diagnostic> {
    let mut references = References::new(config, context);
    let (map, _) = parse(key, bytes, &mut references)?;
    let warnings = check_typed(config, key, source, &map, &mut references);
    Ok((facts::facts(source, &map_json(&map, &mut references)), warnings))
}

/// Warnings about the map `path`, which was encoded from `source`.
pub fn check_typed(
    config: &Config,
    path: &str,
    source: &str,
    map: &Map,
    references: &mut References,
) -> Vec<Diagnostic> {
    misfits(source, map, references).into_iter().chain(check(config, path, source, map)).collect()
}

fn check(config: &Config, path: &str, source: &str, map: &Map) -> impl Iterator<Item = Diagnostic> {
    pitfalls(path, source, map).into_iter().chain(fallout_1::check_map(config, source, map))
}

/// Gives an object's place in the editable JSON, such as `elevations[0].objects[3]`.
type FieldName<'a> = &'a dyn Fn() -> String;

/// Visits the objects, carried ones too, in the order in which the engine loads them.
fn each_object(map: &Map, visitor: &mut impl FnMut(FieldName, &Object)) {
    fn visit(field: FieldName, object: &Object, visitor: &mut impl FnMut(FieldName, &Object)) {
        visitor(field, object);
        for (index, entry) in object.inventory.iter().enumerate() {
            visit(&|| format!("{}.inventory[{index}]", field()), &entry.object, visitor);
        }
    }
    for (elevation, list) in map.objects.elevations.iter().enumerate() {
        for (index, object) in list.objects.iter().enumerate() {
            visit(&|| format!("elevations[{elevation}].objects[{index}]"), object, visitor);
        }
    }
}

pub fn map_json<'a>(map: &'a Map, references: &mut References) -> MapJson<'a> {
    let header = &map.layout.header;
    let script_index = header.script_line();
    let mut in_use = [false; 0x1000];
    for square in &map.layout.squares {
        in_use[usize::from(square.floor & TILE_BITS)] = true;
        in_use[usize::from(square.roof & TILE_BITS)] = true;
    }
    let tiles = (0..0x1000).filter(|&tile| in_use[usize::from(tile)] && tile != BLANK_TILE);
    MapJson {
        version: header.version,
        name: name_of(header),
        id: header.map_id,
        saved_game: header.is_saved_game(),
        darkness: header.darkness,
        start: Start { tile: header.start_tile, elevation: header.start_elevation, rotation: header.start_rotation },
        script: script_index.and_then(|index| references.script(index)),
        script_index,
        global_vars: &map.layout.global_vars,
        local_vars: &map.layout.local_vars,
        tile_art: tiles.map(|tile| (tile, references.art(Fid::of_tile(tile).0))).collect(),
        scripts: map.layout.scripts_in_use().map(|(list, script)| script_json(list, script, references)).collect(),
        elevations: {
            let mut objects = ObjectDescriber::new(map, references);
            [0, 1, 2].map(|index| elevation(map.squares(index), objects.on_elevation(index)))
        },
    }
}

fn script_json(list: ScriptType, script: &Script, references: &mut References) -> ScriptJson {
    ScriptJson {
        sid: script.sid,
        list,
        script: usize::try_from(script.script_index).ok().and_then(|index| references.script(index)),
        script_index: script.script_index,
        flags: script.flags,
        local_var_offset: script.local_var_offset,
        local_var_count: script.local_var_count,
        place: script.spatial.and_then(|spatial| Place::unpack(spatial.place)),
        radius: script.spatial.map(|spatial| spatial.radius),
        time: script.time,
    }
}

fn elevation<'a>(squares: Option<&[Square]>, objects: Vec<ObjectJson<'a>>) -> Elevation<'a> {
    let tiles = squares.map(split_squares).unwrap_or_default();
    Elevation {
        floor: tiles.floor,
        roof: tiles.roof,
        floor_flags: tiles.floor_flags,
        roof_flags: tiles.roof_flags,
        objects,
    }
}
