//! The text of a file that people type.

use encoding_rs::UTF_8;
use std::borrow::Cow;
use vaultbake_diagnostics::{Code, Diagnostic, Location};

/// A word of two bytes takes about 250 once it is parsed, so a longer script could fill the memory.
const SCRIPT_BYTES: usize = 4 << 20;

/// Does what `decode` does, for a file that is about to be parsed as a script.
pub fn decode_script<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Diagnostic> {
    if bytes.len() > SCRIPT_BYTES {
        let message = format!("this script passes the limit of {SCRIPT_BYTES} bytes");
        return Err(Diagnostic::new(Code::Limit, message).at(Location::file(file)));
    }
    decode(file, bytes)
}

/// The text is UTF-8, unless a byte order mark says otherwise. Every line break becomes LF.
pub fn decode<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Diagnostic> {
    let (text, _, damaged) = UTF_8.decode(bytes);
    match text.find(|c| c == '\0' || damaged && c == char::REPLACEMENT_CHARACTER) {
        Some(offset) => Err(Diagnostic::new(Code::Malformed, "this is not UTF-8 text; save the file as UTF-8")
            .at(Location::in_text(file, &text, offset))),
        None if text.contains('\r') => Ok(text.replace("\r\n", "\n").replace('\r', "\n").into()),
        None => Ok(text),
    }
}

/// Where `part`, which is a slice of `whole`, starts.
pub fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr() as usize - whole.as_ptr() as usize
}
