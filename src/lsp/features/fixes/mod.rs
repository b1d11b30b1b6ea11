//! Quick fixes for the findings on some lines, and the expansion of a macro in place.

mod data;
mod names;

use super::{Edits, Question, diagnostics, expansion};
use crate::lsp::requests::Answer;
use crate::lsp::text::EditorText;
use crate::lsp::workspace::Workspace;
use serde_json::{Value, json};
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_ssl::editor::{Analysis, TextRange};

/// One finding in a file.
struct Fault<'a> {
    question: &'a Question<'a>,
    workspace: &'a Workspace,
    analysis: Option<&'a Analysis>,
    file: &'a Arc<str>,
    text: &'a EditorText,
    range: TextRange,
    diagnostic: &'a Diagnostic,
}

/// A title, and the protocol's form of an edit.
type Fix = (String, Value);

impl Fault<'_> {
    fn fix(&self, title: String, file: &str, edits: Vec<(TextRange, String)>) -> Option<Fix> {
        Some((title, self.workspace.workspace_edit(&Edits::from([(file.into(), edits)]))?))
    }

    fn fixes(&self) -> Vec<Fix> {
        let mut fixes = match self.diagnostic.code {
            Code::UndefinedName => self.declare_procedure().into_iter().chain(self.add_include()).collect(),
            Code::MissingMessage => Vec::from_iter(self.add_messages()),
            Code::LocalVars => Vec::from_iter(self.raise_local_vars()),
            _ => Vec::new(),
        };
        fixes.extend(self.take_suggestion());
        fixes
    }
}

pub fn actions(question: &Question) -> Answer {
    let (file, asked, workspace) = (question.file()?, question.get::<TextRange>("/range")?, question.workspace);
    let (analysis, mut actions) = (workspace.analysis_of(&file), Vec::new());
    let Some(text) = workspace.text_of(&file) else { return Ok(Value::Null) };
    for (range, diagnostic) in &diagnostics::of_file(workspace, &file, analysis.as_deref(), Vec::new()) {
        if range.start.line <= asked.end.line && asked.start.line <= range.end.line {
            let fault = Fault {
                question,
                workspace,
                analysis: analysis.as_deref(),
                file: &file,
                text: &text,
                range: *range,
                diagnostic,
            };
            let shown = [diagnostics::to_json(workspace, *range, diagnostic)];
            actions.extend(fault.fixes().into_iter().map(
                |(title, edit)| json!({ "title": title, "kind": "quickfix", "diagnostics": shown, "edit": edit }),
            ));
        }
    }
    if let Some((name, expansion)) = analysis.and_then(|analysis| expansion::of_macro(&analysis, &file, asked.start)) {
        let edit = workspace.workspace_edit(&Edits::from([(file.clone(), vec![(expansion.range, expansion.text)])]));
        actions.push(json!({ "title": format!("Expand the macro `{name}`"), "kind": "refactor.inline", "edit": edit }));
    }
    let only = question.get::<Option<Vec<String>>>("/context/only")?;
    let is_wanted = |action: &Value| {
        only.as_ref()
            .is_none_or(|only| only.iter().any(|kind| action["kind"].as_str().is_some_and(|own| own.starts_with(kind))))
    };
    Ok(actions.into_iter().filter(is_wanted).collect())
}
