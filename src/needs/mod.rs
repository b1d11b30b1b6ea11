//! The engine functions that scripts call and a client does not have yet.

use crate::bake::Kind;
use crate::check::{Facts, MapReferences, PublishedScriptList, Survey};
use crate::dialects;
use rayon::prelude::*;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_engine::Job;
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
    survey: &Survey,
    maps: &[&Job],
    had: &Implemented,
    errors: &mut Vec<Diagnostic>,
) -> Result<NeedsReport, Diagnostic> {
    let mut absent = BTreeSet::new();
    let facts = match maps {
        [] => survey.jobs(Kind::Script).into_par_iter().map(|job| Facts::of(survey, job)).collect(),
        _ => on_maps(survey, maps, &mut absent)?,
    };
    let mut calls = Calls::new();
    for mut script in facts {
        if script.errors.is_empty() {
            script.functions.retain(|name| !had.ssl.contains(name));
            calls.insert(script.key, (SSL, script.functions));
        }
        errors.append(&mut script.errors);
    }
    if maps.is_empty() {
        calls.extend(in_other_languages(survey, had, errors));
    }
    Ok(rank(calls, absent))
}

fn in_other_languages(survey: &Survey, had: &Implemented, errors: &mut Vec<Diagnostic>) -> Calls {
    let (mut calls, mut needs) = (Calls::new(), dialects::needs(&survey.config, &survey.tree));
    for job in survey.dialect_jobs() {
        if let Err(error) = survey.try_job(job) {
            errors.push(error);
            continue;
        }
        let mut functions = needs.remove(job.name()).unwrap_or_default();
        functions.retain(|function| !had.others.iter().any(|name| name.eq_ignore_ascii_case(function)));
        calls.insert(job.name().clone(), (job.kind, functions));
    }
    calls
}

/// Returns the maps' own scripts, and the scripts that those give to objects.
fn on_maps(survey: &Survey, maps: &[&Job], absent: &mut BTreeSet<String>) -> Result<Vec<Facts>, Diagnostic> {
    let list = PublishedScriptList::read(survey)?.ok_or_else(|| {
        Diagnostic::new(Code::Unreadable, "a map names its scripts through scripts/scripts.lst, which is in no layer")
            .at(Location::file(&maps[0].sources[0]))
    })?;
    let maps: Vec<MapReferences> = maps.par_iter().map(|job| survey.read(job)).collect::<Result<_, _>>()?;
    let mut numbers: Vec<usize> = maps.iter().flat_map(MapReferences::script_numbers).collect();
    let (mut seen, mut facts) = (BTreeSet::new(), Vec::new());
    while !numbers.is_empty() {
        let names = numbers.iter().filter_map(|number| list.name(*number)).filter(|name| seen.insert(*name));
        let keys: Vec<String> = names.map(|name| format!("scripts/{name}.int")).collect();
        let found: Vec<Facts> = keys.par_iter().filter_map(|key| Some(Facts::of(survey, survey.job(key)?))).collect();
        absent.extend(keys.into_iter().filter(|key| survey.job(key).is_none()));
        numbers = found.iter().flat_map(|script| &script.started_scripts).map(|number| *number as usize).collect();
        facts.extend(found);
    }
    Ok(facts)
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
    NeedsReport { version: 1, scripts: calls.len(), ready, absent, functions }
}
