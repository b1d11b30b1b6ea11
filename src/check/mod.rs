//! Mistakes that lie between files, and would otherwise show only in play.

mod art;
mod facts;
mod messages;
mod numbers;
mod reach;
mod references;
mod script_list;
mod scripts;
mod survey;

pub use facts::Facts;
pub use references::Map;
pub use script_list::ScriptList;
pub use survey::Survey;

use crate::diagnostic::{Diagnostic, Location};
use crate::dialect::{self, Form};
use messages::Texts;
use rayon::prelude::*;
use references::Lists;

/// A longer list in a message is cut short.
const ITEMS_SHOWN: usize = 12;

pub struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    /// Assets that were looked at, and how many of them could not be read.
    pub checked: usize,
    pub failed: usize,
}

/// `covers` says which kinds of asset to report on.
pub fn check(survey: &Survey, covers: impl Fn(&str) -> bool) -> Findings {
    let mut found: Vec<Diagnostic> = survey.tree.problems().collect();
    let list = ScriptList::read(survey).map_err(|error| found.push(error)).ok().flatten();
    let texts = (covers("script") || covers("text")).then(|| Texts::read(survey, &mut found));
    let mut failed = found.len();

    if let Some(texts) = texts.as_ref().filter(|_| covers("script")) {
        let all: Vec<Facts> = survey.jobs("script").into_par_iter().map(|job| Facts::of(survey, job)).collect();
        failed += all.iter().filter(|script| !script.errors.is_empty()).count();
        if let Some(list) = &list {
            found.extend(scripts::missing(survey, list));
            found.extend(numbers::check(survey, &all, list));
        }
        // sfall runs `start` in place of a missing handler, wherever it is in the table.
        let is_listed = |script: &Facts| list.iter().any(|list| list.names.iter().any(|name| name == script.stem()));
        let mod_needs_sfall = all.iter().any(|script| script.needs_sfall() && is_listed(script));
        for script in &all {
            found.extend(script.errors.iter().cloned());
            let messages = list.iter().flat_map(|list| texts.used(script, list));
            let locals = list.iter().filter_map(|list| scripts::local_vars(script, list));
            let first = scripts::first_procedure(script).filter(|_| !mod_needs_sfall && !script.needs_sfall());
            found.extend(messages.chain(locals).chain(first).map(|finding| name_script(finding, script)));
        }
        found.extend(scripts::imports(survey, &all, list.as_ref()));
    }
    found.extend(texts.filter(|_| covers("text")).iter().flat_map(|texts| texts.translations(list.as_ref())));

    let lists = Lists::read(survey, &mut found);
    let jobs: Vec<_> =
        ["map", "proto"].into_iter().filter(|kind| covers(kind)).flat_map(|kind| survey.jobs(kind)).collect();
    let outcomes: Vec<_> = jobs
        .into_par_iter()
        .map(|job| if job.kind == "map" { lists.check_map(job) } else { lists.check_prototype(job) })
        .collect();
    failed += outcomes.iter().filter(|outcome| outcome.is_err()).count();
    found.extend(outcomes.into_iter().flat_map(|outcome| outcome.unwrap_or_else(|error| vec![error])));

    if covers("sprite") {
        found.extend(art::hidden(survey));
    }
    let is_covered = |finding: &Diagnostic| {
        let form = finding.location.as_ref().and_then(|location| Form::of(&location.file));
        form.is_none_or(|form| covers(form.language().kind()))
    };
    found.extend(dialect::check(&survey.config, &mut survey.context()).into_iter().filter(is_covered));
    let kinds = crate::bake::kinds().into_iter().filter(|kind| covers(kind));
    let assets: usize = kinds.flat_map(|kind| survey.jobs(kind)).map(|job| job.keys.len()).sum();
    Findings { diagnostics: survey.config.policy.apply(&found), checked: assets.saturating_sub(failed), failed }
}

/// A line of a header is at fault in only some of the scripts that include it.
fn name_script(finding: Diagnostic, script: &Facts) -> Diagnostic {
    match &finding.location {
        Some(location) if location.file != script.source => {
            finding.note("as part of this script", Some(Location::file(&script.source)))
        }
        _ => finding,
    }
}

fn some_of(items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    let more = items.len().saturating_sub(ITEMS_SHOWN);
    let shown = Vec::from_iter(items.take(ITEMS_SHOWN).map(|item| item.to_string())).join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}
