//! Shows what the macro at the cursor becomes.

use super::Question;
use crate::lsp::requests::Answer;
use serde_json::{Value, json};
use vaultbake_ssl::editor::{Analysis, Expansion, NameKind, TextPosition};

/// Gives nothing at the macro's own `#define`.
pub fn of_macro(analysis: &Analysis, file: &str, position: TextPosition) -> Option<(String, Expansion)> {
    let (range, named) = analysis.named_at(file, position).filter(|(_, named)| named.kind == NameKind::Macro)?;
    let is_use = named.definitions.iter().all(|place| *place.file != *file || place.range != range);
    Some((
        named.name.clone(),
        analysis.expansion_at(file, position).filter(|expansion| is_use && expansion.text != named.name)?,
    ))
}

pub fn expand(question: &Question) -> Answer {
    let (file, position) = question.cursor()?;
    let found = question.workspace.analysis_of(&file).and_then(|analysis| of_macro(&analysis, &file, position));
    Ok(found.map_or(
        Value::Null,
        |(name, expansion)| json!({ "name": name, "range": expansion.range, "expansion": expansion.text }),
    ))
}
