//! Renames a procedure, a variable or a macro. Each script that the edits touch is compiled before and after, and the
//! rename is refused unless all of them stay the same but for that name.

use super::references::{homes_of, in_scripts_with};
use super::{Edits, Question, script_of};
use crate::lsp::documents::is_header;
use crate::lsp::requests::{Answer, Refusal};
use crate::lsp::workspace::{Edited, Workspace};
use serde_json::json;
use std::collections::BTreeSet;
use std::sync::Arc;
use vaultbake_facts::{FactRole, Thing};
use vaultbake_keys::has_extension;
use vaultbake_ssl::editor::{Analysis, NameKind, Named, Place, TextRange, is_plain_name, spellings_in};
use vaultbake_ssl::{DEFINES_SOURCE, Unit};

fn refuse<T>(named: &Named, reason: impl std::fmt::Display) -> Result<T, Refusal> {
    Err(Refusal::because(format!("`{}` cannot be renamed: {reason}", named.name)))
}

fn target(question: &Question) -> Result<(Arc<Analysis>, TextRange, Named), Refusal> {
    let (file, position) = question.cursor()?;
    let found = question
        .workspace
        .analysis_of(&file)
        .and_then(|analysis| Some((analysis.named_at(&file, position)?, analysis)));
    let ((range, named), analysis) =
        found.ok_or_else(|| Refusal::because("there is no procedure, variable or macro here"))?;
    let is_whole_name =
        question.workspace.text_of(&file).is_some_and(|text| text.slice(range).eq_ignore_ascii_case(&named.name));
    match named.kind {
        NameKind::Function => refuse(&named, "it is one of the engine's functions"),
        NameKind::Procedure if Named::is_handler(&named.name) => refuse(&named, "the engine calls it by this name"),
        _ if named.definitions.iter().any(|place| &*place.file == DEFINES_SOURCE) => {
            refuse(&named, "the config or the compiler defines it")
        }
        _ if !is_whole_name => refuse(&named, "it is pasted together with `##` here"),
        _ => Ok((analysis, range, named)),
    }
}

pub fn prepare(question: &Question) -> Answer {
    let (_, range, named) = target(question)?;
    Ok(json!({ "range": range, "placeholder": named.name }))
}

pub fn rename(question: &Question) -> Answer {
    let ((analysis, _, named), new, workspace) =
        (target(question)?, question.get::<String>("/newName")?, question.workspace);
    if !is_plain_name(&new) {
        return refuse(&named, format!("`{new}` is not a name, or is one that SSL keeps for itself"));
    } else if named.kind == NameKind::Procedure && Named::is_handler(&new) {
        return refuse(&named, format!("the engine would call a procedure named `{new}`"));
    } else if named.is_shared {
        check_sharers(workspace, &named, &new)?;
    }
    let mut edits = Edits::new();
    for Place { file, range } in places_to_edit(question, &analysis, &named, &new)? {
        edits.entry(file).or_default().push((range, new.clone()));
    }
    verify(question, &analysis, &named, &new, &edits)?;
    workspace.workspace_edit(&edits).map_or_else(|| refuse(&named, "a file that has it lies in an archive"), Ok)
}

/// Scripts find a shared name by its spelling as the game runs, so all of them have to change together.
fn check_sharers(workspace: &Workspace, named: &Named, new: &str) -> Result<(), Refusal> {
    let [old, new] = [&*named.name, new].map(str::to_ascii_lowercase);
    let facts =
        || workspace.index().assets.iter().flat_map(|asset| asset.facts.facts.iter().map(move |fact| (asset, fact)));
    let sharers = Vec::from_iter(facts().filter(|(_, fact)| fact.thing == Thing::Export(&old)));
    if let Some((script, _)) = sharers.iter().find(|(script, _)| !has_extension(script.source(), "ssl")) {
        refuse(named, format!("{} shares it, and has no source", script.key))
    } else if !sharers.iter().any(|(_, fact)| fact.role == FactRole::Define) {
        refuse(named, "it is imported, and no script of the mod that compiles exports it")
    } else if let Some((script, _)) = facts().find(|(_, fact)| old != new && fact.thing == Thing::Export(&new)) {
        refuse(named, format!("{} already shares something as `{new}`", script.key))
    } else {
        Ok(())
    }
}

fn places_to_edit(question: &Question, own: &Analysis, named: &Named, new: &str) -> Result<BTreeSet<Place>, Refusal> {
    let workspace = question.workspace;
    let in_script = |analysis: &Analysis| {
        let spellings = analysis.spellings(named);
        let may_be_called = named.kind == NameKind::Procedure && !spellings.certain.is_empty();
        let string =
            [&*named.name, new].into_iter().filter(|_| may_be_called).find_map(|name| analysis.string_naming(name));
        if let Some(call) = spellings.pasted.first() {
            refuse(named, format!("the macro at {} pastes it together with `##`", workspace.mention(call)))
        } else if let Some(string) = string {
            refuse(
                named,
                format!("the string at {} may be used to call a procedure by name", workspace.mention(&string)),
            )
        } else if new != named.name
            && named.kind != NameKind::MacroParameter
            && !spellings.certain.is_empty()
            && analysis.defines_macro(new)
        {
            refuse(named, format!("`{new}` is a macro in {}", workspace.index().tree.display_name(script_of(analysis))))
        } else {
            Ok((spellings, Vec::from_iter(analysis.sources().iter().map(|source| source.name.clone()))))
        }
    };
    let homes = if named.kind == NameKind::MacroParameter { BTreeSet::new() } else { homes_of(question, named)? };
    let [mut certain, mut unreached, mut foreign] = [(); 3].map(|()| BTreeSet::new());
    let mut seen_files = BTreeSet::new();
    for found in in_scripts_with(question, own, &homes, &in_script)? {
        let (spellings, files) = found?;
        certain.extend(spellings.certain);
        unreached.extend(spellings.unreached);
        foreign.extend(spellings.foreign);
        seen_files.extend(files);
    }
    certain.extend(unreached.difference(&foreign).cloned());
    if named.kind == NameKind::Macro && homes.iter().any(|home| is_header(home)) {
        certain.extend(in_idle_headers(workspace, named, &seen_files));
    }
    Ok(certain)
}

/// A header that no script includes today would break when one does, unless the macro there is its own.
fn in_idle_headers(workspace: &Workspace, named: &Named, seen: &BTreeSet<Arc<str>>) -> Vec<Place> {
    let is_defined_elsewhere = workspace
        .index()
        .macros()
        .any(|defined| defined.definition.name == named.name && !seen.contains(&workspace.canonical(defined.file)));
    let idle = workspace
        .script_texts()
        .into_iter()
        .filter(|file| is_header(file) && !seen.contains(file) && !is_defined_elsewhere);
    let in_header = |file: Arc<str>| {
        let ranges = workspace.unit_of(&file).map(|unit| spellings_in(&unit, &named.name)).unwrap_or_default();
        ranges.into_iter().map(move |range| Place { file: file.clone(), range })
    };
    idle.flat_map(in_header).collect()
}

/// A source that others include, and that does not compile alone, is verified as a part of them.
fn is_only_a_part(workspace: &Workspace, source: &str) -> bool {
    workspace.asset_from(source).is_none_or(|asset| asset.has_failed())
        && workspace.index().assets.iter().any(|asset| asset.facts.files.iter().skip(1).any(|it| *it == source))
}

fn verify(question: &Question, own: &Analysis, named: &Named, new: &str, edits: &Edits) -> Result<(), Refusal> {
    let workspace = question.workspace;
    let mut edited = Edited::default();
    for (file, edits) in edits {
        let text = workspace
            .text_of(file)
            .filter(|text| edits.iter().all(|(range, _)| text.slice(*range).eq_ignore_ascii_case(&named.name)));
        let Some(text) = text else {
            return refuse(named, format!("{file} has changed, or has the name split by a backslash"));
        };
        edited.insert(
            file.clone(),
            Arc::new(Unit::new(text.edited(edits.iter().map(|(range, new)| (*range, &**new))).as_bytes())),
        );
    }
    let synonyms = (!matches!(named.kind, NameKind::Macro | NameKind::MacroParameter)).then_some([&*named.name, new]);
    let changed = in_scripts_with(question, own, &edits.keys().cloned().collect(), &|before| {
        let after = workspace.names_in(script_of(before), &edited);
        let differs = after.is_none_or(|after| after.fingerprint(synonyms) != before.fingerprint(synonyms));
        (differs && !is_only_a_part(workspace, script_of(before))).then(|| script_of(before).clone())
    })?;
    match changed.into_iter().flatten().next() {
        Some(script) => refuse(
            named,
            format!(
                "{} would change, because `{new}` is taken there, `#` turns the name into a string, or a header's macro \
             names it for that script too",
                workspace.index().tree.display_name(&script)
            ),
        ),
        None => Ok(()),
    }
}
