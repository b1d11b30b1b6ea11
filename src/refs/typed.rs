//! Works out what someone means by a name, a key, or a form such as `gvar:12`.

use super::macros;
use super::query::{ALL_MESSAGES, MessageQuery, Query};
use crate::bake::Kind;
use crate::index::{DefinedMacro, IndexedAsset, ListLine, ModIndex};
use std::ops::RangeInclusive;
use vaultbake_diagnostics::{Code, Diagnostic, did_you_mean};
use vaultbake_facts::{FactDetail, FactRole, Thing};
use vaultbake_keys::{file_name, file_stem, normalize, parent};

const FORMS: &str = "gvar:N, mvar:MAP:N, lvar:SCRIPT:N, pid:N, fid:N, script:N, map:N, area:N, ai:N and message:FILE:N";

fn refusal(message: String) -> Diagnostic {
    Diagnostic::new(Code::UnknownThing, message)
}

pub fn parse<'i>(index: &'i ModIndex<'i>, typed: &str) -> Result<Query<'i>, Diagnostic> {
    let mut query = Query::default();
    if typed.contains(':') {
        let malformed = || refusal(format!("`{typed}` has none of the forms {FORMS}"));
        add_numbered(index, &typed.to_lowercase(), &mut query).ok_or_else(malformed)?;
    } else if is_key(typed) {
        add_file(index, &normalize("", typed), &mut query);
    } else {
        add_name(index, typed, &mut query);
    }
    Ok(query)
}

fn is_key(typed: &str) -> bool {
    typed.contains(['/', '\\', '.'])
}

pub fn unknown(index: &ModIndex, typed: &str) -> Diagnostic {
    let suggestion = if typed.contains(':') {
        String::new()
    } else if is_key(typed) {
        let key = normalize("", typed);
        let keys = || index.assets.iter().flat_map(|asset| &asset.job.keys).map(|key| &**key);
        let elsewhere = keys().find(|known| file_name(known) == file_name(&key));
        elsewhere.map_or_else(|| did_you_mean(&key, keys()), |known| format!("; did you mean `{known}`?"))
    } else {
        let definitions = index.assets.iter().flat_map(IndexedAsset::definitions);
        let names = definitions.filter_map(|fact| fact.detail.name());
        did_you_mean(typed, names.chain(index.macros().map(|defined| defined.definition.name)))
    };
    refusal(format!("nothing in the mod defines or uses `{typed}`{suggestion}"))
}

fn parse_number(text: &str) -> Option<i32> {
    text.strip_prefix("0x").map_or_else(|| text.parse().ok(), |hex| Some(u32::from_str_radix(hex, 16).ok()? as i32))
}

fn add_numbered<'i>(index: &'i ModIndex<'i>, typed: &str, query: &mut Query<'i>) -> Option<()> {
    let (head, number) = typed.rsplit_once(':')?;
    let number = parse_number(number)?;
    match head.split_once(':').unwrap_or((head, "")) {
        ("gvar", "") => add_with_macros(index, Thing::Global(number), query),
        ("pid", "") => add_with_macros(index, Thing::Pid(number), query),
        ("fid", "") => add_with_macros(index, Thing::Fid(number), query),
        ("script", "") => add_with_macros(index, Thing::Script(number), query),
        ("map", "") => add_with_macros(index, Thing::Map(number), query),
        ("area", "") => add_with_macros(index, Thing::Area(number), query),
        ("ai", "") => add_with_macros(index, Thing::AiPacket(number), query),
        (_, "") => return None,
        ("mvar", map) => add_map_variable(index, file_stem(map), number, query),
        ("lvar", script) => add_local_variable(index, file_stem(script), number, query),
        ("message", file) => add_messages(index, text_name(&normalize("", file)), number..=number, query),
        _ => return None,
    }
    Some(())
}

fn add_with_macros<'i>(index: &'i ModIndex<'i>, thing: Thing<'static>, query: &mut Query<'i>) {
    query.add_thing(index, thing);
    macros::add_by_number(index, thing, |_| true, query);
}

fn add_map_variable<'i>(index: &'i ModIndex<'i>, map: &str, number: i32, query: &mut Query<'i>) {
    let of_map = index.asset(&format!("maps/{map}.map")).and_then(IndexedAsset::as_map);
    let gam_key = of_map.map_or_else(|| format!("maps/{map}.gam"), |map| map.variables_key.into());
    query.add_map_variable(index, &gam_key, number);

    let variable = Thing::MapVariable(number);
    let in_gam = index.asset(&gam_key).into_iter().flat_map(IndexedAsset::definitions);
    let Some(name) = in_gam.filter(|fact| fact.thing == variable).find_map(|fact| fact.detail.name()) else { return };
    let has_its_name = |defined: &DefinedMacro| defined.definition.name.eq_ignore_ascii_case(name);
    // Of a script that no map of the layers holds, only the macro can tell whose variable it means.
    for defined in macros::add_by_number(index, variable, has_its_name, query) {
        let unplaced = index.users_of_macro(defined).filter(|script| index.maps_of(script).next().is_none());
        unplaced.for_each(|script| query.add_variable(script, variable));
    }
}

fn add_local_variable<'i>(index: &'i ModIndex<'i>, stem: &str, number: i32, query: &mut Query<'i>) {
    let Some(script) = index.asset(&format!("scripts/{stem}.int")) else { return };
    let variable = Thing::LocalVariable(number);
    query.add_variable(script, variable);
    macros::add_by_number(index, variable, |defined| script.facts.files.contains(&defined.file), query);
}

/// Takes `dialog/keeper`, with or without its language's folder and its extension.
fn text_name(key: &str) -> &str {
    let below_language = key.strip_prefix("text/").and_then(|rest| Some(rest.split_once('/')?.1)).unwrap_or(key);
    below_language.strip_suffix(".msg").unwrap_or(below_language)
}

fn add_messages<'i>(index: &'i ModIndex<'i>, file: &str, numbers: RangeInclusive<i32>, query: &mut Query<'i>) {
    let file = file.replacen("dialog_female/", "dialog/", 1);
    let is_version = |asset: &&IndexedAsset| {
        asset.text_name().is_some_and(|(_, name)| name.replacen("dialog_female/", "dialog/", 1) == file)
    };
    for version in index.of_kind(Kind::Text).filter(is_version).filter(|_| numbers.start() == numbers.end()) {
        if let Some(entry) = version.messages().unwrap_or_default().iter().find(|it| numbers.contains(&it.number)) {
            query.add_line(index, FactRole::Define, version, entry.line);
        }
    }
    let scripts = file.strip_prefix("dialog/").zip(index.script_list.as_ref());
    let scripts = scripts.map(|(stem, list)| list.numbers_of(stem).to_vec()).unwrap_or_default();
    query.messages = Some(MessageQuery { file, scripts, numbers });
}

fn add_file<'i>(index: &'i ModIndex<'i>, key: &str, query: &mut Query<'i>) {
    let made_from_it = || index.assets.iter().find(|asset| asset.kind != Kind::Sprite && **asset.source() == *key);
    let (key, asset) = match index.asset(key) {
        Some(asset) => (key, Some(asset)),
        None => made_from_it().map_or((key, None), |asset| (asset.key, Some(asset))),
    };
    // A prototype's own fact defines it, and sprites that share a page are one asset.
    if index.has_file(key) && asset.is_none_or(|asset| asset.kind != Kind::Proto || asset.has_failed()) {
        query.add_file_definition(key, asset.filter(|asset| asset.kind != Kind::Sprite));
    }
    query.file = Some(key.into());
    match asset.map(|asset| asset.kind) {
        Some(Kind::Text) => add_messages(index, text_name(key), ALL_MESSAGES, query),
        Some(Kind::Proto) => {
            let pids = asset.into_iter().flat_map(IndexedAsset::definitions).map(|fact| fact.thing);
            let pids = pids.filter_map(|thing| if let Thing::Pid(pid) = thing { Some(Thing::Pid(pid)) } else { None });
            pids.for_each(|pid| add_with_macros(index, pid, query));
        }
        _ if parent(parent(key)) == "sound/speech" => add_speech(index, file_stem(key), query),
        _ => {}
    }
    for thing in index.things_of(key) {
        if !query.things.contains(&thing) && ListLine::of(thing).is_none_or(|line| !query.art.contains(&line)) {
            add_with_macros(index, thing, query);
        }
    }
}

fn add_speech<'i>(index: &'i ModIndex<'i>, audio: &str, query: &mut Query<'i>) {
    for file in index.of_kind(Kind::Text) {
        for (entry, _) in file.speech().filter(|(_, name)| name.eq_ignore_ascii_case(audio)) {
            query.add_line(index, FactRole::Use, file, entry.line);
        }
    }
}

fn add_name<'i>(index: &'i ModIndex<'i>, name: &str, query: &mut Query<'i>) {
    macros::add_by_name(index, name, query);
    query.name = Some(name.into());
    for asset in &index.assets {
        let is_named = |detail: FactDetail| detail.name().is_some_and(|known| known.eq_ignore_ascii_case(name));
        for fact in asset.definitions().filter(|fact| is_named(fact.detail)) {
            match fact.thing.numbered().and_then(|(family, number)| family.member(number)) {
                Some(Thing::MapVariable(number)) => query.add_map_variable(index, asset.key, number),
                Some(thing) if !query.things.contains(&thing) => query.add_thing(index, thing),
                _ => {}
            }
        }
    }
}
