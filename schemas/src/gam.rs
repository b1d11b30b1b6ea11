//! A GAM file holds the first values of a game's or a map's global variables. A variable's number is its position.

use crate::TextError;

pub const GAME_KEY: &str = "data/vault13.gam";
pub const GAME_HEADING: &str = "GAME_GLOBAL_VARS:";
pub const MAP_HEADING: &str = "MAP_GLOBAL_VARS:";
/// The engine compares no more of a heading than this.
const HEADING_LENGTH: usize = 16;
/// The engine reads a longer line as several.
const LINE_LIMIT: usize = 257;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variable<'a> {
    /// The engine never reads the name. It is empty for a line that was not meant as a variable.
    pub name: &'a str,
    pub value: i32,
    pub comment: &'a str,
    /// The variable's line starts at this byte.
    pub offset: usize,
}

/// Returns the variables after `heading`, or `None` if no line starts with it.
pub fn variables<'a>(text: &'a str, heading: &str) -> Result<Option<Vec<Variable<'a>>>, TextError> {
    TextError::refuse_binary(text)?;
    TextError::refuse_lone_cr(text)?;
    TextError::refuse_many_lines(text)?;
    let mut lines = text.lines().flat_map(pieces);
    if !lines.any(|(line, _)| line.starts_with(&heading[..HEADING_LENGTH])) {
        return Ok(None);
    }
    let variable = |(line, is_whole): (&'a str, bool)| {
        let (code, comment) = line.split_once("//").unwrap_or((line, ""));
        let name = code.split([':', '=', ';']).next().filter(|_| is_whole).unwrap_or_default();
        let assigned = line.split(';').next().and_then(|statement| statement.split_once('='));
        Variable {
            name: name.trim_matches(|c: char| c.is_whitespace() || c.is_control()),
            value: assigned.map_or(0, |(_, rest)| leading_integer(rest)),
            comment: comment.trim(),
            offset: line.as_ptr() as usize - text.as_ptr() as usize,
        }
    };
    Ok(Some(lines.filter(|(line, _)| !line.starts_with("//")).map(variable).collect()))
}

/// The parts in which the engine reads a line, and for each whether it is the first. An empty line has none.
fn pieces(line: &str) -> impl Iterator<Item = (&str, bool)> {
    line.char_indices().step_by(LINE_LIMIT).map(move |(start, _)| {
        let rest = &line[start..];
        (rest.char_indices().nth(LINE_LIMIT).map_or(rest, |(end, _)| &rest[..end]), start == 0)
    })
}

/// Reads a number as C's `%d` does, because the engine uses that.
fn leading_integer(text: &str) -> i32 {
    let text = text.trim_start();
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).bytes().take_while(u8::is_ascii_digit);
    let size = digits.fold(0i32, |size, digit| size.wrapping_mul(10).wrapping_add(i32::from(digit - b'0')));
    if text.starts_with('-') { size.wrapping_neg() } else { size }
}
