//! Parses a `.blocks` file into its blocks.

use super::{ParsedBlocks, command};
use crate::report::DialectReport;
use crate::settings::BlockSettings;
use crate::text::offset_in;
use rustc_hash::FxHashMap;
use vaultbake_diagnostics::{Code, did_you_mean};
use vaultbake_schemas::dialects::cblk::{Blocks, Command};

const HEADER_FORM: &str = "a block starts with `*Block* <Type> <Name>`";

struct Open<'t> {
    offset: usize,
    /// Holds the block's type and name, unless its header had an error.
    id: Option<(&'t str, &'t str)>,
    commands: Vec<Command>,
}

pub fn parse(name: &str, text: &str, settings: &BlockSettings) -> ParsedBlocks {
    let mut report = DialectReport::new(name, text.as_bytes());
    let (mut blocks, mut headers, mut open) = (Blocks::new(), FxHashMap::default(), None::<Open>);
    for (line, number) in text.lines().zip(1..) {
        let line = line.trim();
        let (offset, words) = (offset_in(text, line), line.split_whitespace().take(4).collect::<Vec<_>>());
        match words[..] {
            [] => {}
            _ if line.starts_with('\'') => {}
            [first, ref rest @ ..] if first.eq_ignore_ascii_case("*Block*") => {
                if let Some(outer) = &open {
                    let message = (offset, "blocks cannot nest; close the last with `*EndBlock*`".into());
                    report.add_pair(Code::Syntax, message, (outer.offset, "it starts here"));
                }
                let id = if let [kind, name] = *rest { Some((kind, name)) } else { None };
                match id.map(|id| (id, headers.insert(id, offset))) {
                    None => report.add(Code::Syntax, offset, HEADER_FORM),
                    Some(((kind, name), Some(first))) => {
                        let message = (offset, format!("the block `{kind} {name}` is defined twice"));
                        report.add_pair(Code::Redefinition, message, (first, "the other is here"));
                    }
                    Some(_) => {}
                }
                open = Some(Open { offset, id, commands: Vec::new() });
            }
            [only] if only.eq_ignore_ascii_case("*EndBlock*") => match open.take() {
                Some(Open { id: Some((kind, name)), commands, .. }) => {
                    blocks.entry(kind.into()).or_default().insert(name.into(), commands);
                }
                Some(_) => {}
                None => report.add(Code::Syntax, offset, "this `*EndBlock*` has no `*Block*`"),
            },
            _ if line.starts_with('*') => {
                report.add(
                    Code::Syntax,
                    offset,
                    format!("{HEADER_FORM}, and ends with `*EndBlock*` alone on its line"),
                );
                // The line is taken as the marker that was due, so that the lines after it get no errors of their own.
                open = open.xor(Some(Open { offset, id: None, commands: Vec::new() }));
            }
            _ => match (&mut open, command::parse(line, number)) {
                (None, _) => {
                    report.add(Code::Syntax, offset, format!("this command is outside any block; {HEADER_FORM}"))
                }
                (_, Err((place, problem))) => report.add(Code::Syntax, offset_in(text, place), problem),
                (Some(block), Ok(command)) => {
                    for (code, problem) in faults(&command, settings) {
                        report.add(code, offset, problem);
                    }
                    block.commands.push(command);
                }
            },
        }
    }
    if let Some(block) = open {
        report.add(Code::Syntax, block.offset, "this block has no `*EndBlock*`");
    }
    ParsedBlocks { blocks, diagnostics: report.finish(), text: Some(text.to_owned()) }
}

fn faults(command: &Command, settings: &BlockSettings) -> Vec<(Code, String)> {
    let declared = || settings.commands.iter().flatten();
    let fault = |command: &Command| {
        let (name, given) = (&command.name.text, command.parameters.len());
        let counts = declared().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, counts)| counts);
        match counts.or(command::built_in(name).map(|(counts, _)| counts)) {
            Some(counts) if counts.contains(&given) => None,
            Some(counts) => {
                let wanted = match (*counts.start(), *counts.end()) {
                    (1, 1) => "1 parameter".into(),
                    (least, most) if least == most => format!("{least} parameters"),
                    (least, most) => format!("{least} to {most} parameters"),
                };
                let advice = if given > *counts.end() { "; put text that has commas in quotes" } else { "" };
                Some((Code::ArgumentCount, format!("`{name}` takes {wanted}, not {given}{advice}")))
            }
            None => settings.commands.as_ref().map(|_| {
                let known =
                    declared().map(|(known, _)| &**known).chain(command::BUILT_IN.iter().map(|(known, ..)| *known));
                (Code::UnknownCommand, format!("unknown command `{name}`{}", did_you_mean(name, known)))
            }),
        }
    };
    match command::with_nested(command) {
        Ok(commands) => commands.iter().filter_map(fault).collect(),
        Err(problem) => vec![(Code::Syntax, problem)],
    }
}
