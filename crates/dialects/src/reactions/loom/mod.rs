//! Loom: INI text with directives among its lines. Each directive is lowered to more INI.

mod arguments;
mod directives;
mod lower;
mod parse;
mod signatures;

pub use signatures::{core_arguments, core_signature};

use super::ini::{IniReader, line_end};
use crate::settings::{IniGame, Reactions as Settings};
use lower::{LoweredSection, Lowering};
use vaultbake_diagnostics::Code;

/// This is the one directive that stands for an item of a list. Those of one section are gathered into `lmReactions`.
const BARE_REACTION: &str = "Reaction";

/// Sends each line to the reader, and keeps the text that the game's own compiler would be given.
struct LoomOutput<'r, 'a> {
    reader: &'r mut IniReader<'a>,
    game: IniGame,
    text: Vec<u8>,
}

impl LoomOutput<'_, '_> {
    fn write(&mut self, origin: usize, line: &str) {
        self.reader.read_lowered(line.as_bytes(), origin);
        self.text.extend_from_slice(line.as_bytes());
        self.text.push(b'\n');
    }

    /// The current section stays current.
    fn write_sections(&mut self, sections: Vec<LoweredSection>) {
        let (current, mut left_at) = (self.reader.section_name().to_owned(), None);
        for LoweredSection { name, origin, keys, list } in sections {
            if let Some(name) = &name {
                self.text.push(b'\n');
                self.write(origin, &format!("[{}{name}]", if self.game == IniGame::Zeta { "+" } else { "" }));
                left_at = Some(origin);
            }
            keys.iter().chain(&list).for_each(|(origin, line)| self.write(*origin, line));
            if name.is_some() && self.game == IniGame::Zeta {
                self.write(origin, "[-]");
            }
        }
        if let Some(origin) = left_at.filter(|_| self.game == IniGame::Eldritch) {
            self.write(origin, &format!("[{current}]"));
        }
    }
}

/// The word that starts a line, if that makes the line a directive and not a key.
fn directive_name(line: &[u8]) -> Option<&[u8]> {
    let line = line.trim_ascii_start();
    let (word, rest) = line.split_at(line.iter().position(|byte| !byte.is_ascii_alphanumeric()).unwrap_or(line.len()));
    let is_named = word == BARE_REACTION.as_bytes() || matches!(word, [b'l', b'm', b'A'..=b'Z', ..]);
    (is_named && matches!(rest.trim_ascii_start(), [] | [b'(' | b'{' | b'/', ..])).then_some(word)
}

/// Reads a Loom file into `reader`, and returns it as INI text.
pub fn lower(text: &[u8], tag: &str, settings: &Settings, reader: &mut IniReader) -> Vec<u8> {
    let mut output = LoomOutput { reader, game: settings.game, text: Vec::with_capacity(text.len() * 2) };
    let mut lowering = Lowering::new(tag, settings);
    let mut bare_reactions: Vec<(String, usize, String)> = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let mut end = line_end(text, start);
        let line = &text[start..end];
        if directive_name(line).is_none() || output.reader.is_in_comment() {
            output.reader.read_line(line, start);
            output.text.extend_from_slice(line);
            output.text.push(b'\n');
        } else {
            let directive;
            (directive, end) = parse::directive(text, start, &mut output.reader.report);
            match directive {
                Some(node) if node.word == BARE_REACTION => {
                    bare_reactions.push((
                        output.reader.section_name().to_owned(),
                        node.offset,
                        lowering.reaction(&node),
                    ));
                }
                Some(node) => lowering.directive(&node),
                None => {}
            }
            let sections = lowering.take(&mut output.reader.report);
            output.write_sections(sections);
        }
        start = end + 1;
    }
    gather(bare_reactions, &mut output);
    output.text
}

/// Reopens each section that has bare reactions, to list them. Each comes as section, place and value.
fn gather(mut reactions: Vec<(String, usize, String)>, output: &mut LoomOutput) {
    reactions.sort();
    for group in reactions.chunk_by(|a, b| a.0 == b.0) {
        let (name, origin, _) = &group[0];
        if output.reader.is_in_comment() {
            return output.reader.report.add(Code::Syntax, *origin, "this reaction needs the last `#!` closed by `!#`");
        }
        if let Some(list) = output.reader.offset_of_key(name, "NumReactions") {
            let message = "this section already has a list of reactions; move this one into it".into();
            output.reader.report.add_pair(Code::InvalidUse, (*origin, message), (list, "the list is here"));
            continue;
        }
        let mut section = LoweredSection::new(Some(name.clone()), *origin);
        for (_, origin, value) in group {
            section.item(["NumReactions", "Reaction"], *origin, [("", value.clone())]);
        }
        output.write_sections(vec![section]);
    }
}
