//! Text as a file stores it, turned into JSON's text and back with no byte changed.

use crate::json::Hex;
use encoding_rs::{Encoding, WINDOWS_1252};
use vaultbake_diagnostics::json::Wrong;

/// Returns the text, and the name of the code page that gives its bytes back. Where the wanted one would not, that is
/// 1252, in which every byte is a character.
pub fn decode(bytes: &[u8], wanted: &'static Encoding) -> (String, String) {
    let text = wanted.decode_without_bom_handling(bytes).0;
    match *wanted.encode(&text).0 == *bytes && wanted.output_encoding() == wanted {
        true => (text.into_owned(), wanted.name().into()),
        false => (WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(), WINDOWS_1252.name().into()),
    }
}

pub fn encode(field: &str, text: &str, label: &str) -> Result<Vec<u8>, Wrong> {
    let code_page =
        Encoding::for_label_no_replacement(label.as_bytes()).filter(|found| found.output_encoding() == *found);
    let code_page = code_page.ok_or_else(|| Wrong::new("encoding", "use a name such as `windows-1251` or `utf-8`"))?;
    let (bytes, _, is_lacking) = code_page.encode(text);
    match text.chars().take_while(|_| is_lacking).find(|letter| code_page.encode(&letter.to_string()).2) {
        Some(letter) => Err(Wrong::new(field, format!("{} has no `{letter}`", code_page.name()))),
        None => Ok(bytes.into_owned()),
    }
}

pub fn before_nul(field: &[u8]) -> &[u8] {
    field.split(|&byte| byte == 0).next().unwrap_or_default()
}

/// The leftovers that follow a name's NUL in a field of fixed size.
pub fn after_nul(field: &[u8]) -> Hex {
    let rest = field.get(before_nul(field).len() + 1..).unwrap_or_default();
    Hex(rest[..rest.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)].to_vec())
}

/// A longer name takes the place of the leftovers.
pub fn fixed_field<const SIZE: usize>(name: Vec<u8>, leftovers: &Hex) -> Result<[u8; SIZE], Wrong> {
    if name.len() > SIZE {
        return Err(Wrong::new("name", format!("it has {} bytes, and there is room for {SIZE}", name.len())));
    }
    let mut bytes = name.into_iter().chain([0]).chain(leftovers.0.iter().copied());
    Ok(std::array::from_fn(|_| bytes.next().unwrap_or(0)))
}
