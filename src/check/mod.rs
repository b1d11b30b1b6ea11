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
pub use references::MapReferences;
pub use script_list::PublishedScriptList;
pub use survey::Survey;

use crate::bake::Kind;
use crate::dialects;
use messages::Texts;
use rayon::prelude::*;
use references::Lists;
use vaultbake_diagnostics::{Diagnostic, Location};
use vaultbake_dialects::Form;
use vaultbake_engine::Job;

/// A longer list in a message is cut short.
const ITEMS_SHOWN: usize = 12;

#[derive(Default)]
pub struct CheckFindings {
    pub diagnostics: Vec<Diagnostic>,
    /// The counts are of assets.
    pub checked: usize,
    pub failed: usize,
}

/// `covers` says which kinds of asset to report on.
pub fn check(survey: &Survey, covers: impl Fn(Kind) -> bool) -> CheckFindings {
    let mut broken = Vec::new();
    let list = PublishedScriptList::read(survey).map_err(|error| broken.push(error)).ok().flatten();
    let texts = (covers(Kind::Script) || covers(Kind::Text)).then(|| Texts::read(survey, &mut broken));
    let lists = Lists::read(survey, &mut broken);
    let broken = survey.config.policy.apply(&broken);
    let mut found = CheckFindings { failed: broken.len(), diagnostics: broken, checked: 0 };
    found.diagnostics.extend(survey.tree.problems());

    let is_checked = |job: &&Job| covers(Kind::List) || covers(Kind::Script) && **job.name() == *script_list::KEY;
    found
        .diagnostics
        .extend(survey.jobs(Kind::List).into_iter().filter(is_checked).flat_map(|job| survey.pitfalls(job)));
    if let Some(texts) = texts.as_ref().filter(|_| covers(Kind::Script)) {
        found.add_scripts(survey, list.as_ref(), texts);
    }
    if let Some(texts) = texts.filter(|_| covers(Kind::Text)) {
        found.diagnostics.extend(texts.translations(list.as_ref()));
        found.checked += texts.readable();
    }
    if covers(Kind::Map) {
        found.add_each(survey.jobs(Kind::Map), |job| lists.check_map(job));
    }
    if covers(Kind::Proto) {
        found.add_each(survey.jobs(Kind::Proto), |job| lists.check_prototype(job));
    }
    if covers(Kind::Sprite) {
        found.diagnostics.extend(art::hidden(survey));
        found.checked += survey.jobs(Kind::Sprite).iter().map(|job| job.keys.len()).sum::<usize>();
    }
    found.add_dialects(survey, covers);
    CheckFindings { diagnostics: survey.config.policy.apply(&found.diagnostics), ..found }
}

impl CheckFindings {
    fn add_each(&mut self, jobs: Vec<&Job>, check: impl Fn(&Job) -> Result<Vec<Diagnostic>, Diagnostic> + Sync + Send) {
        for outcome in jobs.into_par_iter().map(check).collect::<Vec<_>>() {
            self.count(outcome.is_ok());
            self.diagnostics.extend(outcome.unwrap_or_else(|error| vec![error]));
        }
    }

    fn count(&mut self, is_readable: bool) {
        *(if is_readable { &mut self.checked } else { &mut self.failed }) += 1;
    }

    fn add_scripts(&mut self, survey: &Survey, list: Option<&PublishedScriptList>, texts: &Texts) {
        let all: Vec<Facts> = survey.jobs(Kind::Script).into_par_iter().map(|job| Facts::of(survey, job)).collect();
        if let Some(list) = list {
            self.diagnostics.extend(scripts::missing(survey, list));
            self.diagnostics.extend(numbers::check(survey, &all, list));
        }
        // sfall runs `start` in place of a missing handler, wherever it is in the table.
        let is_listed = |script: &Facts| list.is_some_and(|list| list.names.iter().any(|name| name == script.stem()));
        let mod_needs_sfall = all.iter().any(|script| script.needs_sfall() && is_listed(script));
        for script in &all {
            self.count(script.errors.is_empty());
            self.diagnostics.extend(script.errors.iter().cloned());
            let messages = list.iter().flat_map(|list| texts.used(script, list));
            let locals = list.and_then(|list| scripts::local_vars(script, list));
            let first = scripts::first_procedure(script).filter(|_| !mod_needs_sfall && !script.needs_sfall());
            self.diagnostics.extend(messages.chain(locals).chain(first).map(|finding| name_script(finding, script)));
        }
        self.diagnostics.extend(scripts::imports(survey, &all, list));
        // Nothing else here needs the scripts compiled.
        if survey.config.is_for_fallout_1() {
            self.diagnostics
                .par_extend(survey.jobs(Kind::Script).into_par_iter().flat_map_iter(|job| survey.pitfalls(job)));
        }
    }

    fn add_dialects(&mut self, survey: &Survey, covers: impl Fn(Kind) -> bool) {
        let jobs = survey.dialect_jobs().into_iter().filter(|job| covers(Kind::of(job)));
        self.add_each(jobs.collect(), |job| survey.try_job(job).map(|_| Vec::new()));
        let is_covered = |finding: &Diagnostic| {
            let form = finding.location.as_ref().and_then(|location| Form::of(&location.file));
            form.is_none_or(|form| covers(Kind::of_language(form.language())))
        };
        self.diagnostics.extend(dialects::check(&survey.config, &survey.tree).into_iter().filter(is_covered));
    }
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
