//! Warns of a text file that is not in the code page in which the game reads it.

use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;
use std::ops::Range;
use vaultbake_diagnostics::{Code, Diagnostic, Location};

/// Finds the parts of a text that the game uses. The rest are comments, which may hold anything.
type PartsRead = fn(&[u8]) -> Box<dyn Iterator<Item = Range<usize>> + '_>;

/// This is what [`Encoding::decode`] gives: the text, the code page that it used, and whether it met bad bytes.
type Decoded<'a> = (Cow<'a, str>, &'static Encoding, bool);

pub fn warning(
    key: &str,
    bytes: &[u8],
    code_page: &'static Encoding,
    &(ref text, read_as, damaged): &Decoded,
    parts_read: PartsRead,
) -> Option<Diagnostic> {
    if bytes.is_ascii() {
        return None;
    }
    let find = |wanted: fn(char) -> bool| {
        parts_read(text.as_bytes()).find_map(|part| Some(part.start + text[part].find(wanted)?))
    };
    let first_wide = find(|letter| !letter.is_ascii());
    let looks_like_utf8 = || parts_read(bytes).all(|part| str::from_utf8(&bytes[part]).is_ok());
    let name = code_page.name();
    let (offset, message) = if read_as != code_page && (read_as != UTF_8 || first_wide.is_some()) {
        let marked = read_as.name();
        (
            first_wide.unwrap_or(0),
            format!("the byte order mark says {marked}, and so it is read here, but the game reads {name}"),
        )
    } else if read_as != UTF_8 && read_as == code_page && first_wide.is_some() && looks_like_utf8() {
        let setting = format!("{} = \"utf-8\"", toml::Value::from(key));
        let advice = format!("if it is meant to be UTF-8, add {setting} under [encodings] in the config");
        (first_wide?, format!("this looks like UTF-8, but is read as {name}, as the game reads it; {advice}"))
    } else if !damaged {
        return None;
    } else {
        let message = format!("these bytes are not {name}; name the file's code page under [encodings] in the config");
        (find(|letter| letter == char::REPLACEMENT_CHARACTER)?, message)
    };
    Some(Diagnostic::new(Code::Encoding, message).at(Location::in_text(key, text, offset)))
}
