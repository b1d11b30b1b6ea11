//! Colours each name by what it is. A branch that is not taken is coloured as a comment, which every editor dims.

use super::Question;
use crate::lsp::requests::Answer;
use serde_json::{Value, json};
use vaultbake_ssl::editor::{NameKind, TextPosition, TextRange};

pub const TOKEN_TYPES: [&str; 5] = ["macro", "parameter", "function", "variable", "comment"];
pub const TOKEN_MODIFIERS: [&str; 3] = ["declaration", "defaultLibrary", "static"];

/// Gives a position in [`TOKEN_TYPES`], and a bit for each of [`TOKEN_MODIFIERS`].
fn style(kind: NameKind, is_declaration: bool) -> [u32; 2] {
    let (token_type, modifiers) = match kind {
        NameKind::Macro => (0, 0),
        NameKind::MacroParameter | NameKind::Parameter => (1, 0),
        NameKind::Procedure => (2, 0),
        NameKind::Function => (2, 0b10),
        NameKind::Local => (3, 0),
        NameKind::Variable => (3, 0b100),
    };
    [token_type, modifiers | u32::from(is_declaration)]
}

const INACTIVE: [u32; 2] = [4, 0];

pub fn tokens(question: &Question) -> Answer {
    let (file, workspace) = (question.file()?, question.workspace);
    let Some((analysis, text)) = workspace.analysis_of(&file).zip(workspace.text_of(&file)) else {
        return Ok(Value::Null);
    };
    let inactive = analysis.inactive_ranges(&file);
    let names = analysis
        .classify(&file)
        .into_iter()
        .filter(|(range, ..)| !inactive.iter().any(|skipped| skipped.contains(range.start)));
    let mut styled = Vec::from_iter(names.map(|(range, kind, is_declaration)| (range, style(kind, is_declaration))));
    styled.extend(
        inactive
            .iter()
            .flat_map(|range| range.start.line..=range.end.line)
            .map(|line| (text.whole_line(line), INACTIVE)),
    );
    styled.retain(|(range, _)| range.start.line == range.end.line && range.start < range.end);
    styled.sort_unstable();
    let (mut data, mut last) = (Vec::with_capacity(5 * styled.len()), TextPosition::default());
    for (TextRange { start, end }, [token_type, modifiers]) in styled {
        let from = if start.line == last.line { last.character } else { 0 };
        data.extend([
            start.line - last.line,
            start.character - from,
            end.character - start.character,
            token_type,
            modifiers,
        ]);
        last = start;
    }
    Ok(json!({ "data": data }))
}
