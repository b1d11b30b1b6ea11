//! Tells an editor's extension what a file is to the mod.

use super::Question;
use crate::lsp::documents::is_script_text;
use crate::lsp::requests::Answer;
use crate::read::authored;
use serde_json::json;
use vaultbake_keys::{extension, file_stem, is_outside};
use vaultbake_world::TableKind;

pub fn describe(question: &Question) -> Answer {
    let (file, workspace) = (question.file()?, question.workspace);
    let stored = workspace.path_of(&file).and_then(|path| vaultbake_source::read_file(&path).ok());
    let bytes = stored.as_deref().unwrap_or_default();
    let marked = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let key = match extension(&file) {
        _ if is_outside(&file) => None,
        "ssl" => Some(format!("scripts/{}.int", file_stem(&file))),
        "h" => None,
        _ => Some(authored::target_of(&file).unwrap_or(&file).into()),
    };
    let is_included = || {
        let mut analyses = workspace.documents.iter().filter_map(|open| workspace.analysis_of(&open.name));
        workspace.script_texts().contains(&file) || analyses.any(|analysis| analysis.unit(&file).is_some())
    };
    let kind = match is_script_text(&file) {
        true => is_included().then_some("script"),
        false if TableKind::ALL.iter().any(|table| *table.key() == *file) => Some("table"),
        false => key.is_some().then_some("text"),
    };
    Ok(json!({
        "key": key,
        "kind": kind,
        "encoding": marked.unwrap_or_else(|| workspace.encoding_of(&file, bytes)).name(),
        "exists": stored.is_some(),
        "config": workspace.snapshot.config_path.as_ref().map(|path| path.to_string_lossy()),
    }))
}
