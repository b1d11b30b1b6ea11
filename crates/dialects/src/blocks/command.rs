//! One command: `Name (parameters)`. The runtime reads nested commands by the same rules.

use crate::is_identifier;
use std::ops::RangeInclusive;
use vaultbake_schemas::dialects::cblk::{BlockText, Command};

const DEEPEST: usize = 64;

/// How a built-in command treats its parameters.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    /// The parameters are numbers, or commands to run for their values.
    Values,
    /// The parameters are as for `Values`, but a bare word is a mistake and not a command.
    Flag,
    Text,
}

pub static BUILT_IN: [(&str, RangeInclusive<usize>, Takes); 7] = [
    ("SetFlag", 1..=1, Takes::Flag),
    ("ClearFlag", 1..=1, Takes::Flag),
    ("GetFlag", 1..=1, Takes::Flag),
    ("Not", 1..=1, Takes::Values),
    ("If", 2..=3, Takes::Values),
    ("While", 2..=2, Takes::Values),
    ("Call", 2..=2, Takes::Text),
];

pub fn built_in(name: &str) -> Option<(&'static RangeInclusive<usize>, Takes)> {
    BUILT_IN.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name)).map(|(_, counts, takes)| (counts, *takes))
}

/// Holds the text from the faulty place on, and what is wrong there.
pub type CommandFault<'t> = (&'t str, String);

pub fn parse(text: &str, line: u32) -> Result<Command, CommandFault<'_>> {
    let text = text.trim();
    let (name, list) = text.split_at(text.find('(').unwrap_or(text.len()));
    if !is_identifier(name.trim_end()) {
        return Err((
            text,
            "expected a command: a name of letters, digits and `_`, then any parameters in `( )`".into(),
        ));
    }
    let parameters = if list.is_empty() { Vec::new() } else { split(list)? };
    Ok(Command { line, name: name.trim_end().into(), parameters })
}

/// `list` starts with `(`.
fn split(list: &str) -> Result<Vec<BlockText>, CommandFault<'_>> {
    let (mut parts, mut start, mut depth, mut open_quote) = (Vec::new(), 1, 0, None);
    for (at, byte) in list.bytes().enumerate() {
        match byte {
            b'"' => open_quote = open_quote.xor(Some(at)),
            _ if open_quote.is_some() => {}
            b'(' if depth == DEEPEST => {
                return Err((&list[at..], format!("parentheses can nest at most {DEEPEST} deep")));
            }
            b'(' => depth += 1,
            b',' | b')' if depth == 1 => {
                parts.push(list[start..at].trim());
                start = at + 1;
                if byte == b')' {
                    return match list[start..].trim_start() {
                        "" if parts == [""] => Ok(Vec::new()),
                        "" => Ok(parts.into_iter().map(unquote).collect()),
                        rest if rest.starts_with(')') => Err((rest, "this `)` has no `(`".into())),
                        rest => Err((rest, "a line has one command, and nothing after its `)`".into())),
                    };
                }
            }
            b')' => depth -= 1,
            _ => {}
        }
    }
    Err(open_quote
        .map_or((list, "this `(` has no `)`".into()), |at| (&list[at..], "this quote is never closed".into())))
}

/// Only a parameter that is one string loses its quotes: a nested command needs to keep its own.
fn unquote(parameter: &str) -> BlockText {
    let inside = parameter.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    match inside.filter(|inside| !inside.replace("\"\"", "").contains('"')) {
        Some(inside) => BlockText { text: inside.replace("\"\"", "\"") },
        None => parameter.into(),
    }
}

pub fn print(command: &Command) -> String {
    let print_parameter = |parameter: &BlockText| {
        let is_plain = split(&format!("({})", parameter.text)).is_ok_and(|read| read == [parameter.clone()]);
        if is_plain { parameter.text.clone() } else { format!("\"{}\"", parameter.text.replace('"', "\"\"")) }
    };
    let parameters: Vec<_> = command.parameters.iter().map(print_parameter).collect();
    if parameters.is_empty() {
        command.name.text.clone()
    } else {
        format!("{} ({})", command.name.text, parameters.join(", "))
    }
}

/// Lists a command, and then the commands that the built-in ones within it would run.
pub fn with_nested(command: &Command) -> Result<Vec<Command>, String> {
    let (mut found, mut next) = (vec![command.clone()], 0);
    while let Some(outer) = found.get(next).cloned() {
        next += 1;
        let Some((_, takes @ (Takes::Values | Takes::Flag))) = built_in(&outer.name.text) else { continue };
        for BlockText { text } in &outer.parameters {
            let name = &outer.name.text;
            match text.parse::<i32>() {
                Ok(0..) => {}
                _ if takes == Takes::Flag && !text.ends_with(')') => {
                    return Err(format!("`{name}` takes the number of a flag, from 0, not `{text}`"));
                }
                Ok(_) => {}
                // An empty branch does nothing.
                Err(_) if text.is_empty() => {}
                Err(_) => found.push(
                    parse(text, outer.line).map_err(|(_, problem)| format!("in `{name}`, at `{text}`: {problem}"))?,
                ),
            }
        }
    }
    Ok(found)
}
