//! Lines of a list that the game reads otherwise than they look.

use super::first_few;
use crate::config::Config;
use crate::read::{list, references};
use encoding_rs::{Encoding, UTF_8};
use memchr::memmem;
use vaultbake_diagnostics::{Code, Diagnostic, Location};

/// Fallout 2 gives up on the whole list, and so does not start, at a longer stem (`scripts.cc`).
const LONGEST_STEM: usize = 13;
const LONGEST_ART_NAME: usize = 12;

/// Says what is wrong with the name on a line, which it is given without its ending.
type NameCheck = fn(&[u8]) -> Option<String>;

pub fn pitfalls(config: &Config, key: &str, bytes: &[u8]) -> Vec<Diagnostic> {
    // The engine's buffers are two bytes longer, for the line's ending and a NUL.
    let (longest, check_name): (usize, NameCheck) = match key {
        list::SCRIPTS if config.is_for_fallout_1() => (258, script_stem),
        list::SCRIPTS => (258, |line| script_extension(line).or_else(|| script_stem(line))),
        _ if !references::list_keys().iter().any(|known| known == key) => return Vec::new(),
        _ if key.starts_with("art/") => (198, art_name),
        _ => (254, leading_blank),
    };
    let warning = |number: u32, line: &[u8], message: String| {
        let (text, ..) = config.encodings.of(key).decode(line);
        let (name, rest) = text.split_at(text.find([';', '#']).unwrap_or(text.len()));
        Diagnostic::new(Code::OddList, message).at(Location::in_line(key, number, ["", name, rest]))
    };
    let mark = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    if mark.is_some_and(|encoding| encoding != UTF_8) {
        let message = "this list is saved as UTF-16, which the game cannot read";
        return vec![Diagnostic::new(Code::OddList, message).at(Location::file(key))];
    }
    let lines = (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n'));
    first_few(lines.filter_map(|(number, whole)| {
        let line = whole.strip_suffix(b"\n").map_or(whole, |line| line.strip_suffix(b"\r").unwrap_or(line));
        let problem = if line.len() > longest {
            let length = line.len();
            format!(
                "this line has {length} bytes and the game reads {longest}, so the rest counts as another entry \
                 and every later number shifts"
            )
        } else if number == 1 && mark.is_some() {
            "the game takes the byte order mark for part of the first name; save the list without one".into()
        } else {
            check_name(line)?
        };
        Some(warning(number, line, problem))
    }))
}

fn starts_with_name(line: &[u8]) -> bool {
    line.trim_ascii_start().first().is_some_and(|first| !b";#".contains(first))
}

fn int_in_any_case(line: &[u8]) -> Option<usize> {
    memmem::find(&line.to_ascii_lowercase(), b".int")
}

fn leading_blank(line: &[u8]) -> Option<String> {
    (starts_with_name(line) && line[0].is_ascii_whitespace())
        .then(|| "the game does not skip the blanks before this name, so it will not find the file".into())
}

/// Fallout 2 looks for `.int` anywhere on a line, even in a remark.
fn script_extension(line: &[u8]) -> Option<String> {
    match memmem::find(line, b".int") {
        Some(length) if length > LONGEST_STEM => Some(format!(
            "{length} bytes come before `.int`, and with more than {LONGEST_STEM} the game refuses the whole list"
        )),
        None if starts_with_name(line) && int_in_any_case(line).is_some() => {
            Some("the game looks for `.int` in lower case only, so it will not find this script".into())
        }
        _ => None,
    }
}

fn script_stem(line: &[u8]) -> Option<String> {
    let stem = &line[..int_in_any_case(line).filter(|_| starts_with_name(line))?];
    let cut_short = || "the game ends a script's name at its first dot, so it will not find this script".into();
    stem.contains(&b'.').then(cut_short).or_else(|| leading_blank(line))
}

fn art_name(line: &[u8]) -> Option<String> {
    let length = line.iter().take_while(|byte| !b" ,;\t".contains(byte)).count();
    let too_long = || format!("this name has {length} bytes, and the game keeps only the first {LONGEST_ART_NAME}");
    (length > LONGEST_ART_NAME && line[0] != b'#').then(too_long).or_else(|| leading_blank(line))
}
