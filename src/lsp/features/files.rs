//! Tells an editor's extension what a file is to the mod.

use super::Question;
use crate::lsp::requests::Answer;
use serde_json::json;
use vaultbake_keys::is_outside;

pub fn describe(question: &Question) -> Answer {
    let (file, workspace) = (question.file()?, question.workspace);
    let stored = workspace.path_of(&file).and_then(|path| vaultbake_source::read_file(&path).ok()).unwrap_or_default();
    let marked = encoding_rs::Encoding::for_bom(&stored).map(|(encoding, _)| encoding);
    let script = || format!("scripts/{}.int", vaultbake_keys::file_stem(&file));
    let key = if vaultbake_keys::has_extension(&file, "ssl") { script() } else { file.to_string() };
    let roots = &workspace.index().config.roots;
    Ok(json!({
        "key": (!is_outside(&file)).then_some(key),
        "encoding": marked.unwrap_or_else(|| workspace.encoding_of(&file, &stored)).name(),
        "project": (!roots.layers.is_empty()).then(|| roots.project.to_string_lossy()),
    }))
}
