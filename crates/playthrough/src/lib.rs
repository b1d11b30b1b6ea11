//! Reads a playthrough: a text with one step on each line. `docs/modding/playthroughs.md` describes it.

mod parse;
mod step;
#[cfg(test)]
mod tests;
mod words;

pub use step::{PlayAction, PlayStep};

use vaultbake_diagnostics::{Code, Diagnostic, Location};

pub const EXTENSION: &str = "play";
/// A playthrough has at most this many bytes.
pub const LARGEST_FILE: usize = 1 << 20;
/// After this many mistakes, the rest of a file is not read.
const MOST_ERRORS: usize = 20;

/// The names that a mod gives to numbers.
pub trait ModNames {
    /// The value of a macro, as these scripts see it. The error says why there is none.
    fn number(&self, name: &str, scripts: &[&str]) -> Result<i32, String>;
    /// The number of a variable of `vault13.gam`.
    fn global(&self, name: &str) -> Option<i32>;
}

pub fn read(file: &str, bytes: &[u8], names: &dyn ModNames) -> Result<Vec<PlayStep>, Vec<Diagnostic>> {
    if bytes.len() > LARGEST_FILE {
        let message = format!("a playthrough cannot have more than {LARGEST_FILE} bytes");
        return Err(vec![Diagnostic::new(Code::Limit, message).at(Location::file(file))]);
    }
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let text = text.trim_end_matches('\x1A').replace("\r\n", "\n").replace('\r', "\n");
    let lines = Vec::from_iter((1..).zip(text.lines()).map(|(number, text)| words::Words::new(file, number, text)));
    let scripts = Vec::from_iter(lines.iter().filter_map(parse::script_named));
    let scripts = Vec::from_iter(scripts.iter().map(String::as_str));
    let (mut steps, mut errors) = (Vec::new(), Vec::new());
    for mut words in lines.into_iter().filter(|words| words.peek().is_some()) {
        // A comment may be in any code page, but a word that was not understood would only fail to match.
        let action = match is_damaged && words.code().contains('\u{FFFD}') {
            true => Err(words.error("this line is not UTF-8 text; save the file as UTF-8")),
            false => parse::action(&mut words, names, &scripts),
        };
        match action {
            Ok(action) => steps.push(PlayStep { action, location: words.whole_line() }),
            Err(error) if errors.len() < MOST_ERRORS => errors.push(error),
            Err(_) => break,
        }
    }
    if steps.is_empty() && errors.is_empty() {
        errors.push(Diagnostic::new(Code::Syntax, "this playthrough has no steps").at(Location::file(file)));
    }
    if errors.is_empty() { Ok(steps) } else { Err(errors) }
}
