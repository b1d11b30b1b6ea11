//! Finds calls to blocks that no file has, and blocks that always call one another.

use super::{ParsedBlocks, command, each_block};
use crate::{Chosen, cycles};
use rustc_hash::{FxHashMap, FxHashSet};
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_schemas::dialects::cblk::Command;

/// The type and name of the block that a command calls.
fn callee(command: &Command) -> Option<(&str, &str)> {
    match &command.parameters[..] {
        [kind, name] if command.name.text.eq_ignore_ascii_case("Call") => Some((&kind.text, &name.text)),
        _ => None,
    }
}

pub fn check(files: &[(Chosen, ParsedBlocks)]) -> Vec<Diagnostic> {
    let defined: FxHashSet<_> =
        files.iter().flat_map(|(_, parsed)| each_block(&parsed.blocks)).map(|(kind, name, _)| (kind, name)).collect();
    let mut diagnostics = Vec::new();
    for (chosen, parsed) in files {
        let blocks: Vec<_> = each_block(&parsed.blocks).collect();
        let place = |command| parsed.place(&chosen.source, command);
        for outer in blocks.iter().flat_map(|(.., commands)| *commands) {
            let nested = command::with_nested(outer).unwrap_or_default();
            for (kind, name) in nested.iter().filter_map(callee).filter(|id| !defined.contains(id)) {
                let message = format!("no file has the block `{kind} {name}`, so this call does nothing");
                diagnostics.push(Diagnostic::new(Code::MissingScript, message).at(place(outer)));
            }
        }
        // Each map may have its own file with the same names, so only calls within one file are followed.
        let nodes: FxHashMap<_, _> =
            blocks.iter().enumerate().map(|(node, (kind, name, _))| ((*kind, *name), node)).collect();
        let edges: Vec<Vec<_>> = blocks
            .iter()
            .map(|(.., commands)| {
                commands.iter().filter_map(|command| Some((*nodes.get(&callee(command)?)?, command))).collect()
            })
            .collect();
        for cycle in cycles::find(&edges) {
            let circle = cycle.describe(|node| format!("{} {}", blocks[node].0, blocks[node].1));
            let message = format!("these blocks call one another for ever: {circle}");
            diagnostics.push(Diagnostic::new(Code::CircularCall, message).at(place(cycle.closing)));
        }
    }
    diagnostics
}
