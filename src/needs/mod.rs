//! The engine functions that scripts call and a client does not have yet.

mod action;

use crate::bake::Kind;
use crate::dialects;
use crate::index::{IndexedAsset, ModIndex};
use crate::read::list::SCRIPTS;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_runner::Implemented;

/// The `kind` of an SSL script's asset.
pub const SSL: &str = "script";

/// Holds each script's kind and the functions that it lacks, under its key.
type Calls = BTreeMap<Arc<str>, (&'static str, BTreeSet<String>)>;

#[derive(Serialize)]
pub struct NeedsReport {
    version: u32,
    /// These count the scripts that were read, and those among them that need nothing more.
    pub scripts: usize,
    pub ready: usize,
    /// This many lack no function but those of combat, AI, path-finding and animation.
    pub ready_but_for_action: usize,
    /// The maps need these scripts, but no layer has them.
    pub absent: BTreeSet<String>,
    pub functions: Vec<Function>,
}

#[derive(Serialize)]
pub struct Function {
    pub name: String,
    pub kind: &'static str,
    /// This many scripts call the function.
    pub blocks: usize,
    /// This many scripts need nothing more once this function and all those above it exist.
    pub ready_after: usize,
    pub keys: Vec<Arc<str>>,
}

/// Reports on the scripts of `maps`, or on the whole mod if there are none. A script that cannot be read adds to
/// `errors`.
pub fn report(
    index: &ModIndex,
    maps: &[&IndexedAsset],
    had: &Implemented,
    errors: &mut Vec<Diagnostic>,
) -> Result<NeedsReport, Diagnostic> {
    let mut absent = BTreeSet::new();
    let scripts = match maps {
        [] => index.of_kind(Kind::Script).collect(),
        _ => on_maps(index, maps, &mut absent)?,
    };
    let mut calls = Calls::new();
    for script in scripts {
        if let Some(synopsis) = script.as_script() {
            let lacking = synopsis.functions.lines().map(str::to_owned).filter(|name| !had.ssl.contains(name));
            calls.insert(script.key.clone(), (SSL, lacking.collect()));
        }
        errors.extend(script.errors().cloned());
    }
    if maps.is_empty() {
        calls.extend(in_other_languages(index, had, errors));
    }
    Ok(rank(calls, absent))
}

fn in_other_languages(index: &ModIndex, had: &Implemented, errors: &mut Vec<Diagnostic>) -> Calls {
    let (mut calls, mut needs) = (Calls::new(), dialects::needs(index.config, index.tree));
    for script in index.assets.iter().filter(|asset| asset.kind.is_dialect()) {
        if let Some(error) = script.errors().next() {
            errors.push(error.clone());
            continue;
        }
        let mut functions = needs.remove(script.key).unwrap_or_default();
        functions.retain(|function| !had.others.iter().any(|name| name.eq_ignore_ascii_case(function)));
        calls.insert(script.key.clone(), (script.job.kind, functions));
    }
    calls
}

/// Returns the maps' own scripts, and the scripts that those give to objects.
fn on_maps<'i>(
    index: &'i ModIndex<'i>,
    maps: &[&IndexedAsset],
    absent: &mut BTreeSet<String>,
) -> Result<Vec<&'i IndexedAsset<'i>>, Diagnostic> {
    if let Some(error) = index.asset(SCRIPTS).iter().chain(maps).find_map(|asset| asset.errors().next()) {
        return Err(error.clone());
    }
    let list = index.script_list.as_ref().ok_or_else(|| {
        Diagnostic::new(Code::Unreadable, "a map names its scripts through scripts/scripts.lst, which is in no layer")
            .at(Location::file(maps[0].source()))
    })?;
    let names = maps.iter().flat_map(|map| index.scripts_on(map)).filter_map(|number| list.name(number));
    let keys = BTreeSet::from_iter(names.map(|name| format!("scripts/{name}.int")));
    let found = keys.iter().filter_map(|key| index.asset(key)).collect();
    absent.extend(keys.into_iter().filter(|key| index.asset(key).is_none()));
    Ok(found)
}

fn rank(calls: Calls, absent: BTreeSet<String>) -> NeedsReport {
    let mut callers: BTreeMap<(&str, &'static str), Vec<Arc<str>>> = BTreeMap::new();
    for (key, (kind, functions)) in &calls {
        functions.iter().for_each(|name| callers.entry((name, kind)).or_default().push(key.clone()));
    }
    let mut callers = Vec::from_iter(callers);
    callers.sort_by_key(|(_, keys)| Reverse(keys.len()));

    let mut lacking: BTreeMap<&str, usize> = calls.iter().map(|(key, (_, all))| (&**key, all.len())).collect();
    let ready = lacking.values().filter(|count| **count == 0).count();
    let (mut ready_after, mut functions) = (ready, Vec::new());
    for ((name, kind), keys) in callers {
        for key in &keys {
            let count = lacking.get_mut(&**key).expect("each caller is counted");
            *count -= 1;
            ready_after += usize::from(*count == 0);
        }
        functions.push(Function { name: name.into(), kind, blocks: keys.len(), ready_after, keys });
    }
    let is_ready = |(kind, lacking): &&(&str, BTreeSet<String>)| {
        lacking.iter().all(|name| *kind == SSL && action::is_for_action(name))
    };
    let ready_but_for_action = calls.values().filter(is_ready).count();
    NeedsReport { version: 1, scripts: calls.len(), ready, ready_but_for_action, absent, functions }
}
