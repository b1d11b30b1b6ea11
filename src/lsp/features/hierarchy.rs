//! Which procedures lead to which. Naming one as the target of an option counts as a call.

use super::references::{homes_of, in_scripts_with};
use super::symbols::SymbolKind;
use super::{Question, script_of};
use crate::lsp::requests::{Answer, Refusal};
use crate::lsp::workspace::Workspace;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use vaultbake_keys::file_name;
use vaultbake_ssl::editor::{Analysis, NameKind, Named, Place, TextRange};

/// A header's procedure may call what each script defines for itself, so an item remembers its script.
fn item(workspace: &Workspace, script: &str, named: &Named) -> Option<Value> {
    let Place { file, range } = named.definitions.first()?;
    Some(json!({
        "name": named.name, "kind": SymbolKind::Function as u8, "detail": file_name(file), "uri": workspace.uri_of(file)?,
        "range": named.extent?, "selectionRange": range, "data": workspace.uri_of(script),
    }))
}

pub fn prepare(question: &Question) -> Answer {
    let (file, position) = question.cursor()?;
    let found = question.workspace.analysis_of(&file).and_then(|analysis| {
        let (_, named) = analysis.named_at(&file, position).filter(|(_, named)| named.kind == NameKind::Procedure)?;
        item(question.workspace, script_of(&analysis), &named)
    });
    Ok(found.map_or(Value::Null, |item| json!([item])))
}

fn procedure_of(question: &Question) -> Result<(Arc<Analysis>, Named), Refusal> {
    let workspace = question.workspace;
    let (uri, script) = (question.get::<String>("/item/uri")?, question.get::<Option<String>>("/item/data")?);
    let position = question.get("/item/selectionRange/start")?;
    let analysis = workspace.analysis_of(&workspace.name_of_uri(script.as_ref().unwrap_or(&uri)));
    let found = analysis
        .and_then(|analysis| Some((analysis.clone(), analysis.named_at(&workspace.name_of_uri(&uri), position)?.1)));
    found.ok_or_else(|| Refusal::because("this procedure is no longer there"))
}

/// Each call is given by its script, the procedure at its other end, and its place.
fn grouped(workspace: &Workspace, end: &str, calls: impl Iterator<Item = (Arc<str>, Named, Place)>) -> Value {
    let mut groups: BTreeMap<Place, (Option<Value>, BTreeSet<TextRange>)> = BTreeMap::new();
    for (script, other, place) in calls {
        let group = groups
            .entry(other.definitions[0].clone())
            .or_insert_with(|| (item(workspace, &script, &other), BTreeSet::new()));
        group.1.insert(place.range);
    }
    groups.into_values().filter_map(|(item, ranges)| Some(json!({ end: item?, "fromRanges": ranges }))).collect()
}

pub fn incoming(question: &Question) -> Answer {
    let (analysis, named) = procedure_of(question)?;
    let calls = in_scripts_with(question, &analysis, &homes_of(question, &named)?, &|script| {
        let calls = script.calls(|_, callee| callee.eq_ignore_ascii_case(&named.name)).into_iter();
        let is_same = |callee: &Named| {
            callee.is_shared && named.is_shared
                || callee.definitions.iter().any(|place| named.definitions.contains(place))
        };
        Vec::from_iter(
            calls
                .filter(|(_, callee, _)| is_same(callee))
                .map(|(caller, _, place)| (script_of(script).clone(), caller, place)),
        )
    })?;
    Ok(grouped(question.workspace, "from", calls.into_iter().flatten()))
}

pub fn outgoing(question: &Question) -> Answer {
    let (analysis, named) = procedure_of(question)?;
    let calls = analysis.calls(|caller, _| caller.eq_ignore_ascii_case(&named.name)).into_iter();
    Ok(grouped(question.workspace, "to", calls.map(|(_, callee, place)| (script_of(&analysis).clone(), callee, place))))
}
