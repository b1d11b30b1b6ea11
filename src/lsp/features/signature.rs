//! The parameters of the call that the cursor is in.

use super::hover::remark_of;
use super::{Question, markdown};
use crate::lsp::requests::Answer;
use serde_json::{Value, json};
use vaultbake_ssl::editor::OpenCall;

pub fn help(question: &Question) -> Answer {
    let (file, position) = question.cursor()?;
    let call = question.workspace.analysis_of(&file).and_then(|analysis| analysis.open_call(&file, position));
    let Some(OpenCall { callee, argument }) = call else { return Ok(Value::Null) };
    let (mut label, mut parameters) = (format!("{}(", callee.name), Vec::new());
    for parameter in callee.parameters.iter().flatten() {
        label += if parameters.is_empty() { "" } else { ", " };
        let start = label.encode_utf16().count();
        label += parameter;
        parameters.push(json!({ "label": [start, label.encode_utf16().count()] }));
    }
    let active = if label.ends_with("...") { argument.min(parameters.len() - 1) } else { argument };
    let mut signature = json!({ "label": label + ")", "parameters": parameters });
    markdown::content([remark_of(&callee)]).into_iter().for_each(|content| signature["documentation"] = content);
    Ok(json!({ "signatures": [signature], "activeSignature": 0, "activeParameter": active }))
}
