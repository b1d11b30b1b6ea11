//! Every use of a name or a thing, in one file or in the whole mod.

use super::subject::Subject;
use super::things::Things;
use super::{Question, entries, script_of};
use crate::bake::Kind;
use crate::lsp::documents::is_header;
use crate::lsp::requests::{Answer, Refusal};
use crate::lsp::workspace::{Edited, Workspace};
use crate::refs::{self, Reference};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use vaultbake_diagnostics::Position;
use vaultbake_facts::FactRole;
use vaultbake_ssl::editor::{Analysis, NameKind, Named, Place};

/// Each place has a flag that is set if it is a declaration.
type Found = BTreeMap<Place, bool>;

pub fn find(question: &Question) -> Answer {
    let ((file, position), workspace) = (question.cursor()?, question.workspace);
    let analysis = workspace.analysis_of(&file);
    let subject = analysis.as_ref().map(|analysis| (analysis, Subject::at(analysis, &file, position)));
    let of_thing = |file, thing| {
        of_index(workspace, &Things::of_file(workspace, file).references(thing).unwrap_or_default(), None)
    };
    let found = match &subject {
        Some((analysis, Subject { named: Some((_, named)), .. })) => of_name(question, analysis, named)?,
        Some((analysis, Subject { things, .. })) => {
            things.iter().flat_map(|thing| of_thing(script_of(analysis), *thing)).collect()
        }
        None => entries::at(workspace, &file, position)
            .iter()
            .take(1)
            .flat_map(|(_, thing)| of_thing(&file, *thing))
            .collect(),
    };
    let wants_declarations = question.parameters["context"]["includeDeclaration"] != false;
    Ok(workspace
        .links(found.into_iter().filter(|(_, declares)| wants_declarations || !declares).map(|(place, _)| place)))
}

pub fn highlight(question: &Question) -> Answer {
    const READ: u8 = 2;
    const WRITE: u8 = 3;
    let (file, position) = question.cursor()?;
    let Some(analysis) = question.workspace.analysis_of(&file) else { return Ok(json!([])) };
    let Some((_, named)) = analysis.named_at(&file, position) else { return Ok(json!([])) };
    let occurrences = analysis.occurrences(&named).into_iter();
    let writes = BTreeSet::from_iter(occurrences.filter(|it| it.is_write).filter_map(|it| it.spelled));
    let spellings = analysis.spellings(&named);
    let places = BTreeSet::from_iter(
        spellings.certain.into_iter().chain(spellings.unreached).filter(|place| place.file == file),
    );
    Ok(places
        .iter()
        .map(|place| json!({ "range": place.range, "kind": if writes.contains(place) { WRITE } else { READ } }))
        .collect())
}

/// The files through which a script can come to know a name.
pub fn homes_of(question: &Question, named: &Named) -> Result<BTreeSet<Arc<str>>, Refusal> {
    if !named.is_shared && named.kind != NameKind::Function {
        return Ok(named.definitions.iter().map(|place| place.file.clone()).collect());
    }
    let (workspace, name) = (question.workspace, named.name.to_ascii_lowercase());
    let has_name =
        |file: &Arc<str>| workspace.text_of(file)?.as_str().to_ascii_lowercase().contains(&name).then(|| file.clone());
    let files = question.for_each(&Vec::from_iter(workspace.script_texts()), &has_name)?;
    Ok(files.into_iter().chain(named.definitions.iter().map(|place| place.file.clone())).collect())
}

/// Runs `work` on the analysis in hand, and on that of each other script that includes one of the files.
pub fn in_scripts_with<T: Send>(
    question: &Question,
    own: &Analysis,
    files: &BTreeSet<Arc<str>>,
    work: &(dyn Fn(&Analysis) -> T + Sync),
) -> Result<Vec<T>, Refusal> {
    let workspace = question.workspace;
    let mut scripts = workspace.scripts_that_may_include(files);
    scripts.retain(|script| script != script_of(own));
    let mut done = question.for_each(&scripts, &|script| {
        let analysis = workspace.names_in(script, &Edited::default())?;
        analysis.sources().iter().any(|source| files.contains(&source.name)).then(|| work(&analysis))
    })?;
    done.insert(0, work(own));
    Ok(done)
}

fn in_one_script(analysis: &Analysis, named: &Named) -> Found {
    let spellings = analysis.spellings(named);
    let mut found =
        Found::from_iter(spellings.certain.into_iter().chain(spellings.unreached).map(|place| (place, false)));
    for occurrence in analysis.occurrences(named) {
        found.extend(
            [occurrence.written].into_iter().chain(occurrence.spelled).map(|place| (place, occurrence.is_declaration)),
        );
    }
    found.extend(named.definitions.iter().map(|place| (place.clone(), true)));
    found
}

fn of_name(question: &Question, analysis: &Analysis, named: &Named) -> Result<Found, Refusal> {
    let workspace = question.workspace;
    match (named.kind, named.definitions.first()) {
        (NameKind::MacroParameter, _) => Ok(in_one_script(analysis, named)),
        (NameKind::Macro, Some(definition)) => {
            // Many scripts have a macro of their own with this name, such as `NAME`.
            let is_same = |reference: &Reference| match reference.asset {
                Some(asset) if asset.kind == Kind::Script && asset.facts.files.len() > 1 => {
                    workspace.includes(asset, &definition.file)
                }
                Some(_) => is_header(&definition.file),
                None => workspace.canonical(&reference.location.file) == definition.file,
            };
            let mut references =
                refs::find(workspace.index(), &named.name).map(|answer| answer.references).unwrap_or_default();
            references.retain(is_same);
            let mut found = of_index(workspace, &references, Some(&named.name));
            found.extend(in_one_script(analysis, named));
            Ok(found)
        }
        _ => {
            let found = in_scripts_with(question, analysis, &homes_of(question, named)?, &|script| {
                in_one_script(script, named)
            })?;
            Ok(found.into_iter().flatten().collect())
        }
    }
}

/// The index points at a call, so where the line has the `word` itself, that is marked instead.
fn of_index(workspace: &Workspace, references: &[Reference], word: Option<&str>) -> Found {
    let mut found = Found::new();
    for in_file in references.chunk_by(|a, b| a.location.file == b.location.file) {
        let file = workspace.canonical(&in_file[0].location.file);
        let text =
            matches!(in_file[0].location.position, Position::Text { .. }).then(|| workspace.text_of(&file)).flatten();
        for reference in in_file {
            let range = text.as_ref().map(|text| text.range_of(&reference.location)).unwrap_or_default();
            let words =
                Vec::from_iter(text.iter().zip(word).flat_map(|(text, word)| text.words_on(range.start.line, word)));
            let ranges = if words.is_empty() { vec![range] } else { words };
            found.extend(
                ranges
                    .into_iter()
                    .map(|range| (Place { file: file.clone(), range }, reference.role == FactRole::Define)),
            );
        }
    }
    found
}
