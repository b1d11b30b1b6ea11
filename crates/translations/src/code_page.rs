//! Puts text into the code page that the game's font is in.

use encoding_rs::{EncoderResult, Encoding, WINDOWS_1258};
use std::borrow::Cow;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

const DOT_BELOW: char = '\u{323}';

/// A character that the code page lacks becomes `?`.
pub fn encode(text: &str, code_page: &'static Encoding) -> Vec<u8> {
    encode_noting(text, code_page, |_| {})
}

/// The characters that [`encode`] would turn into `?`, as often as it would.
pub fn lacking(text: &str, code_page: &'static Encoding) -> Vec<char> {
    let mut letters = Vec::new();
    if !text.is_ascii() {
        encode_noting(text, code_page, |letter| letters.push(letter));
    }
    letters
}

pub fn describe_lack(letter: char, code_page: &str, count: usize) -> String {
    let often = if count > 1 { format!(" (in {count} places)") } else { String::new() };
    format!("{code_page} has no `{letter}` (U+{:04X}), so the game shows `?` for it{often}", u32::from(letter))
}

/// Joins each Vietnamese letter with its marks, as a `.po` has them.
pub fn composed<'a>(text: &'a str, code_page: &'static Encoding) -> Cow<'a, str> {
    if code_page == WINDOWS_1258 { text.nfc().collect() } else { text.into() }
}

fn encode_noting(text: &str, code_page: &'static Encoding, mut note: impl FnMut(char)) -> Vec<u8> {
    let text = if code_page == WINDOWS_1258 && !text.is_ascii() { vietnamese(text).into() } else { Cow::from(text) };
    let mut encoder = code_page.new_encoder();
    let mut bytes = Vec::with_capacity(text.len() + 8);
    let mut rest = &*text;
    while !rest.is_empty() {
        // The web's tables give these controls the bytes that Windows leaves undefined, where a font has no glyph.
        let is_control = |at: &usize| rest.as_bytes()[at + 1] < 0xA0 && code_page.is_single_byte();
        let end = memchr::memchr_iter(0xC2, rest.as_bytes()).find(is_control).unwrap_or(rest.len());
        let (mut part, mut after) = (&rest[..end], rest[end..].chars());
        while !part.is_empty() {
            bytes.reserve(part.len() + 8);
            let (result, read) = encoder.encode_from_utf8_to_vec_without_replacement(part, &mut bytes, false);
            part = &part[read..];
            if let EncoderResult::Unmappable(letter) = result {
                note(letter);
                bytes.push(b'?');
            }
        }
        if let Some(control) = after.next() {
            note(control);
            bytes.push(b'?');
        }
        rest = after.as_str();
    }
    bytes
}

/// Code page 1258 has a byte for some letters with one mark, and writes any other mark as a byte of its own after them.
fn vietnamese(text: &str) -> String {
    static LETTERS: LazyLock<Vec<char>> = LazyLock::new(|| {
        let upper_half = Vec::from_iter(0x80..=u8::MAX);
        let mut letters = Vec::from_iter(WINDOWS_1258.decode_without_bom_handling(&upper_half).0.chars());
        letters.sort_unstable();
        letters
    });
    let joined = |base, mark| compose(base, mark).filter(|letter| LETTERS.binary_search(letter).is_ok());
    let mut letters: Vec<char> = Vec::with_capacity(text.len());
    for next in text.nfd() {
        // Decomposing puts the dot below before a circumflex or a breve, and the code page wants it after them.
        let base = match &mut letters[..] {
            _ if next.is_ascii() => None,
            [.., base @ ('a' | 'e' | 'o' | 'A' | 'E' | 'O'), DOT_BELOW] if matches!(next, '\u{302}' | '\u{306}') => {
                Some(base)
            }
            [.., base] => Some(base),
            [] => None,
        };
        match base.and_then(|base| Some((joined(*base, next)?, base))) {
            Some((letter, base)) => *base = letter,
            None => letters.push(next),
        }
    }
    letters.into_iter().collect()
}
