//! Scripts against `scripts.lst` and against one another.

use super::{Facts, PublishedScriptList, Survey};
use rustc_hash::FxHashSet;
use vaultbake_diagnostics::{Code, Diagnostic, did_you_mean};
use vaultbake_schemas::lst;

fn absent<'a>(survey: &'a Survey, list: &'a PublishedScriptList) -> impl Iterator<Item = (usize, &'a str)> {
    list.numbered().filter(|(_, name)| survey.job(&format!("scripts/{name}.int")).is_none())
}

pub fn missing(survey: &Survey, list: &PublishedScriptList) -> Vec<Diagnostic> {
    let report = |(number, name)| {
        Diagnostic::new(Code::MissingScript, format!("{name}.int is listed, but is in no layer"))
            .at(list.location(number))
    };
    absent(survey, list).filter(|(_, name)| !list.may_be_unseen(name)).map(report).collect()
}

/// The engine checks no bounds: such a variable is the next script's.
pub fn local_vars(script: &Facts, list: &PublishedScriptList) -> Option<Diagnostic> {
    let (highest, location) = script.highest_local.as_ref()?;
    let lines = list.numbered().filter(|(_, name)| *name == script.stem());
    // Of several lines for one script, some may be leftovers that nothing uses.
    let (count, number) = lines.map(|(number, _)| (list.local_vars[number - 1], number)).max()?;
    let message = format!(
        "{}.int uses local variable {highest}, which needs local_vars={}, but scripts.lst gives it {count}",
        script.stem(),
        i64::from(*highest) + 1
    );
    (i64::from(*highest) >= i64::from(count)).then(|| {
        Diagnostic::new(Code::LocalVars, message).at(location.clone()).note("its line", Some(list.location(number)))
    })
}

pub fn imports(survey: &Survey, scripts: &[Facts], list: Option<&PublishedScriptList>) -> Vec<Diagnostic> {
    let some_are_unseen = list.is_some_and(|list| absent(survey, list).any(|(_, name)| list.may_be_unseen(name)));
    if some_are_unseen || scripts.iter().any(|script| !script.errors.is_empty()) {
        return Vec::new();
    }
    let exported: FxHashSet<&str> = scripts.iter().flat_map(|script| &script.exports).map(String::as_str).collect();
    let unexported = scripts.iter().flat_map(|script| &script.imports).filter(|(name, _)| !exported.contains(&***name));
    unexported
        .map(|(name, location)| {
            let suggestion = did_you_mean(name, exported.iter().copied());
            let message = format!("`{name}` is imported, but no script exports it{suggestion}");
            Diagnostic::new(Code::UnexportedImport, message).at(location.clone())
        })
        .collect()
}

pub fn first_procedure(script: &Facts) -> Option<Diagnostic> {
    // sfall runs its global and hook scripts itself, and only by name.
    let (name, location) = script.awkward_first.as_ref().filter(|_| !lst::runs_unlisted(script.stem()))?;
    let message = format!(
        "without sfall the engine runs the first procedure when a handler is missing, and `{name}` takes arguments; \
         declare `procedure start;` before it"
    );
    Some(Diagnostic::new(Code::FirstProcedure, message).at(location.clone()))
}
