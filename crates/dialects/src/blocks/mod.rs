//! Command blocks: lists of commands that the game runs by type and name.

mod check;
mod command;
pub mod json;
mod parse;

pub use check::check;

use super::report::malformed;
use super::text::decode_script;
use super::{Form, is_identifier};
use crate::settings::BlockSettings;
use std::collections::BTreeSet;
use vaultbake_diagnostics::{Diagnostic, Location};
use vaultbake_schemas::dialects::cblk::{self, Blocks, Command};

/// A file as far as it could be understood. It is whole only if there are no diagnostics.
pub struct ParsedBlocks {
    pub blocks: Blocks,
    pub diagnostics: Vec<Diagnostic>,
    text: Option<String>,
}

pub fn read(name: &str, form: Form, bytes: &[u8], settings: &BlockSettings) -> Result<ParsedBlocks, Diagnostic> {
    if form == Form::Blocks {
        return Ok(parse::parse(name, &decode_script(name, bytes)?, settings));
    }
    let blocks = cblk::from_bytes(bytes).map_err(|error| Diagnostic::malformed(name, &error))?;
    refuse_unprintable(&blocks).map_err(|problem| malformed(name, problem))?;
    Ok(ParsedBlocks { blocks, diagnostics: Vec::new(), text: None })
}

/// The baked form and the JSON may hold only what the text form can say.
fn refuse_unprintable(blocks: &Blocks) -> Result<(), String> {
    let is_word = |word: &str| !word.is_empty() && !word.contains(|c: char| c.is_whitespace() || c == '\0');
    for (kind, name, commands) in each_block(blocks) {
        let fail = |problem: &str| format!("block `{kind} {name}`: {problem}");
        if !is_word(kind) || !is_word(name) {
            return Err(fail("a type and a name are one word each"));
        }
        for command in commands {
            let breaks_line = command.parameters.iter().any(|parameter| parameter.text.contains(['\n', '\r', '\0']));
            if !is_identifier(&command.name.text) || breaks_line {
                return Err(fail("a command is a name of letters, digits and `_`, with parameters of one line"));
            }
            command::with_nested(command).map_err(|problem| fail(&problem))?;
        }
    }
    Ok(())
}

impl ParsedBlocks {
    fn place(&self, name: &str, command: &Command) -> Location {
        let line = self.text.as_ref().and_then(|text| text.lines().nth(command.line as usize - 1));
        line.map_or(Location::file(name), |line| {
            let command_text = line.trim_start();
            Location::in_line(name, command.line, [&line[..line.len() - command_text.len()], command_text, ""])
        })
    }
}

/// Each block as its type, its name and its commands.
fn each_block(blocks: &Blocks) -> impl Iterator<Item = (&str, &str, &[Command])> {
    blocks.iter().flat_map(|(kind, named)| named.iter().map(move |(name, commands)| (&**kind, &**name, &**commands)))
}

pub fn print(blocks: &Blocks) -> String {
    let block = |(kind, name, commands): (&str, &str, &[Command])| {
        let lines: String = commands.iter().map(|command| format!("  {}\n", command::print(command))).collect();
        format!("*Block* {kind} {name}\n{lines}*EndBlock*\n")
    };
    each_block(blocks).map(block).collect::<Vec<_>>().join("\n")
}

/// The commands that the runtime does not have, in lower case.
pub fn needs(parsed: &ParsedBlocks) -> BTreeSet<String> {
    let commands = each_block(&parsed.blocks).flat_map(|(.., commands)| commands);
    let all = commands.flat_map(|command| command::with_nested(command).unwrap_or_default());
    all.filter(|command| command::built_in(&command.name.text).is_none())
        .map(|command| command.name.text.to_lowercase())
        .collect()
}
