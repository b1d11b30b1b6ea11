//! A script's conversation as the viewer takes it. `web/viewer/conversation/model.js` describes the JSON.

use super::{ModExplorer, OpenedScript, SourceScript, dialogue_file};
use crate::index::{IndexedAsset, ModIndex};
use serde_json::{Value, json};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_explore::{Cell, Exploration, Line, LineState, TextPart, Way, WayValue, outline};

pub fn graph_json(explorer: &ModExplorer, asset: &IndexedAsset) -> Result<String, Diagnostic> {
    let index = explorer.index;
    let graph = explorer.project.open(asset.source(), |opened| {
        let OpenedScript::Source(script) = opened else {
            return Ok(json!({ "nodes": [], "lines": [], "ways": [], "findings": [], "opaque": true }));
        };
        let (Exploration { lines, ways, findings }, _) = explorer.exploration(asset, &script)?;
        let findings = findings.iter().filter(|finding| index.config.policy.shows(finding.code)).map(|finding| {
            let node = script.program.procedures.iter().rfind(|procedure| procedure.place <= finding.place);
            let node = node.map(|procedure| &procedure.name);
            json!({ "code": finding.code.name(), "message": finding.message, "node": node, "way": finding.way })
        });
        let lines = script.program.lines.iter().zip(&lines).map(|(line, state)| line_json(index, &script, line, state));
        Ok(json!({
            "nodes": outline(&script.program, script.compilation.origins(), script.encoding),
            "lines": Vec::from_iter(lines),
            "ways": Vec::from_iter(ways.iter().map(way_json)),
            "findings": Vec::from_iter(findings),
        }))
    });
    graph.flatten().map(|graph| graph.to_string())
}

fn line_json(index: &ModIndex, script: &SourceScript, line: &Line, state: &LineState) -> Value {
    let is_told = line.parts.iter().any(|part| *part != TextPart::Computed);
    let (word, reason, way, parts) = match state {
        LineState::Reached { way, shown } => ("reached", None, Some(way), if is_told { &line.parts } else { shown }),
        LineState::Unreachable(reason) => ("unreachable", Some(reason), None, &line.parts),
        LineState::Unknown(reason) => ("unknown", Some(reason), None, &line.parts),
    };
    let parts = parts.iter().map(|part| match part {
        TextPart::Message { list, first, last } => {
            json!({ "file": dialogue_file(index, *list), "first": first, "last": last })
        }
        TextPart::Text(text) => json!({ "text": text }),
        TextPart::Computed => json!({}),
    });
    let (file, number) = script.line_of(line.place);
    let in_own_source = (*file == script.compilation.origins().sources[0].name).then_some(number);
    json!({ "kind": line.kind, "parts": Vec::from_iter(parts), "state": word, "reason": reason, "way": way, "line": in_own_source })
}

fn way_json(way: &Way) -> Value {
    let plain = |value: &WayValue| match value {
        WayValue::Any => Value::Null,
        WayValue::Int(number) => json!(number),
        WayValue::Text(text) => json!(text),
        WayValue::Player => json!("player"),
        WayValue::Speaker => json!("self"),
    };
    let variables = way.variables.iter().map(|variable| {
        let quantity = match variable.cell {
            Cell::Global(number) => json!({ "kind": "global", "number": number }),
            Cell::Map(number) => json!({ "kind": "map", "number": number }),
            Cell::Local(number) => json!({ "kind": "local", "number": number }),
            _ => json!({ "kind": "variable", "name": variable.name.as_deref().map(str::to_lowercase) }),
        };
        json!({ "quantity": quantity, "value": variable.value, "invented": variable.is_invented })
    });
    let answers = way.answers.iter().map(|answer| {
        let arguments = Vec::from_iter(answer.arguments.iter().map(plain));
        json!({ "name": answer.function, "arguments": arguments, "value": plain(&answer.value), "typical": answer.is_typical })
    });
    let (variables, answers) = (Vec::from_iter(variables), Vec::from_iter(answers));
    json!({ "calls": way.calls, "choices": way.choices, "seed": way.seed, "variables": variables, "answers": answers })
}
