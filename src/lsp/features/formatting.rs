//! Formats a script or a header, or some of its lines.

use super::references::in_scripts_with;
use super::{Question, script_of, text_edits};
use crate::lsp::requests::{Answer, Refusal};
use crate::lsp::workspace::Edited;
use serde_json::Value;
use std::sync::Arc;
use vaultbake_ssl::Unit;
use vaultbake_ssl::editor::{self, FormatStyle, TextRange};

const WIDEST_INDENT: usize = 16;

pub fn format(question: &Question) -> Answer {
    let (file, workspace) = (question.file()?, question.workspace);
    let Some((analysis, text)) = workspace.analysis_of(&file).zip(workspace.text_of(&file)) else {
        return Ok(Value::Null);
    };
    // The workspace's unit of a closed header may be older than the file.
    let unit = Unit::new(text.as_str().as_bytes());
    if let Some((_, _, fault)) = &unit.fault {
        return Err(Refusal::because(format!("this file cannot be formatted, because {fault}")));
    }
    let (range, width) = (question.get::<Option<TextRange>>("/range")?, question.get::<usize>("/options/tabSize")?);
    let indent =
        if question.get("/options/insertSpaces")? { " ".repeat(width.min(WIDEST_INDENT)) } else { "\t".into() };
    for sets_spacing in [true, false] {
        let mut edits = editor::format(&unit, &FormatStyle { indent: indent.clone(), sets_spacing });
        // The lexer drops the Ctrl-Z with which DOS ends a file, and a line that has one must keep it.
        edits.retain(|(line, _)| {
            *line == text.whole_line(line.start.line)
                && range.is_none_or(|range| range.start <= line.end && line.start < range.end)
        });
        let formatted = text.edited(edits.iter().map(|(range, new)| (*range, &**new)));
        let edited = Edited::from_iter([(file.clone(), Arc::new(Unit::new(formatted.as_bytes())))]);
        let files = [file.clone()].into_iter().filter(|_| !edits.is_empty() && file != *script_of(&analysis)).collect();
        let verdicts = in_scripts_with(question, &analysis, &files, &|before| {
            workspace
                .names_in(script_of(before), &edited)
                .is_some_and(|after| after.fingerprint(None) == before.fingerprint(None))
        })?;
        if verdicts.into_iter().all(|is_same| is_same) {
            return Ok(text_edits(&edits));
        }
    }
    Err(Refusal::because("this file cannot be formatted without changing what it compiles to"))
}
