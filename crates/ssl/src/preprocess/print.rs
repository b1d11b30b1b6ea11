//! Preprocessed tokens as text that compiles to the same script, for `compile -P`.

use super::Preprocessed;
use crate::lex::{self, Token};

/// A longer jump within a file gets a `#line` rather than blank lines.
const MOST_BLANK_LINES: u32 = 8;

pub fn print(preprocessed: &Preprocessed, file_name: impl Fn(&str) -> String) -> Vec<u8> {
    let Preprocessed { tokens, origins, .. } = preprocessed;
    let mut text = Vec::from(if preprocessed.short_circuit { "#pragma sce\n" } else { "" });
    let mut place = None;
    let mut previous: Option<Token> = None;
    for &token in &tokens[..tokens.len() - 1] {
        let (source, line) = origins.line_of(token.pos());
        match place {
            // A macro's arguments may run over several lines; its expansion stays on the first.
            Some((last_source, last_line)) if last_source == source && line <= last_line => {
                let joins = |previous| lex::would_join(previous, token);
                text.extend((token.is_spaced() || previous.is_some_and(joins)).then_some(b' '));
            }
            Some((last_source, last_line)) if last_source == source && line - last_line <= MOST_BLANK_LINES => {
                text.extend((last_line..line).map(|_| b'\n'));
                place = Some((source, line));
            }
            _ => {
                let name = file_name(&origins.sources[source].name).replace('\\', "/").replace(['"', '\n', '\r'], "_");
                text.extend(
                    format!("{}#line {} \"{name}\"\n", if place.is_some() { "\n" } else { "" }, line + 1).bytes(),
                );
                place = Some((source, line));
            }
        }
        text.extend_from_slice(token.text());
        previous = Some(token);
    }
    text.push(b'\n');
    text
}
