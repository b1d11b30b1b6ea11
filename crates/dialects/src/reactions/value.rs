//! Reads and writes one value of the INI dialect.

use crate::settings::IniGame;
use std::io::Write;
use vaultbake_diagnostics::Code;
use vaultbake_schemas::dialects::ccf::Value;

pub enum WrittenValue {
    Plain(Value),
    /// This is written as `_`.
    Delete,
    /// This is written as `&`.
    ListLength,
}

pub struct Scanned {
    pub written: WrittenValue,
    /// The value took up this many bytes of the text.
    pub length: usize,
    pub warning: Option<(Code, String)>,
}

/// The value with which `text`, the rest of a line, starts.
pub fn scan(text: &[u8], game: IniGame) -> Result<Scanned, String> {
    if let Some(quote @ (b'"' | b'\'')) = text.first() {
        return string(text, *quote);
    }
    let length = text.iter().position(|byte| matches!(byte, b' ' | b'\t' | b'#')).unwrap_or(text.len());
    let word = String::from_utf8_lossy(&text[..length]);
    let mut warning = None;
    let written = match text[..length] {
        [] => return Err("this key has no value".into()),
        [b'&'] => WrittenValue::ListLength,
        [b'_'] if game == IniGame::Zeta => WrittenValue::Delete,
        [b'_'] => return Err("Eldritch has no `_` to delete a key".into()),
        [first @ (b't' | b'T' | b'f' | b'F'), ..] => {
            let truth = first.eq_ignore_ascii_case(&b't');
            if length > 1 && !word.eq_ignore_ascii_case(&truth.to_string()) {
                let message = format!("`{word}` is read as {truth}, by its first letter; a string needs quotes");
                warning = Some((Code::NoEffect, message));
            }
            WrittenValue::Plain(Value::Bool(truth))
        }
        [b'0'..=b'9' | b'-' | b'.', ..] => WrittenValue::Plain(number(&word, game)?),
        _ => return Err(format!("`{word}` is not a value; a string needs quotes")),
    };
    Ok(Scanned { written, length, warning })
}

fn number(word: &str, game: IniGame) -> Result<Value, String> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    if word.contains('.') {
        let plain =
            unsigned.strip_suffix('f').unwrap_or(unsigned).bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
        return match word.trim_end_matches('f').parse::<f64>().ok().filter(|_| plain) {
            Some(float) if (float as f32).is_finite() => Ok(Value::Float(float as f32)),
            Some(_) => Err(format!("`{word}` is too large for a 32-bit float")),
            None => Err(format!("`{word}` is not a number; write one such as `2.5`, with no exponent")),
        };
    }
    let (digits, radix, what) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] if game == IniGame::Zeta => (&unsigned[2..], 16, "a hex number"),
        [b'0', _, ..] if game == IniGame::Zeta => (unsigned, 8, "an octal number, as its leading 0 says"),
        _ => (unsigned, 10, "a whole decimal number"),
    };
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(format!("`{word}` is not {what}"));
    }
    let sign = &word[..word.len() - unsigned.len()];
    i32::from_str_radix(&format!("{sign}{digits}"), radix)
        .map(Value::Int)
        .map_err(|_| format!("`{word}` does not fit in a 32-bit integer"))
}

fn string(text: &[u8], quote: u8) -> Result<Scanned, String> {
    let (mut bytes, mut warning, mut rest) = (Vec::new(), None, &text[1..]);
    loop {
        let run = memchr::memchr2(quote, b'\\', rest).unwrap_or(rest.len());
        bytes.extend_from_slice(&rest[..run]);
        rest = match &rest[run..] {
            [b'\\', letter @ (b'x' | b'u'), after @ ..] => code_escape(*letter, after, &mut bytes)?,
            [b'\\', letter, after @ ..] => {
                match letter {
                    b'n' => bytes.push(b'\n'),
                    b't' => bytes.push(b'\t'),
                    b'"' | b'\\' => bytes.push(*letter),
                    _ => {
                        let message =
                            format!("unknown escape `\\{}`; the game drops both characters", letter.escape_ascii());
                        warning = Some((Code::UnknownEscape, message));
                    }
                }
                after
            }
            [b'\\'] => return Err("a string cannot go on to the next line; write a backslash as `\\\\`".into()),
            [_, after @ ..] => {
                rest = after;
                break;
            }
            [] => {
                warning =
                    Some((Code::UnclosedString, "this string has no closing quote, so ends with its line".into()));
                rest = &[];
                break;
            }
        };
    }
    // The games keep C strings.
    bytes.truncate(memchr::memchr(0, &bytes).unwrap_or(bytes.len()));
    Ok(Scanned { written: WrittenValue::Plain(Value::text(bytes)), length: text.len() - rest.len(), warning })
}

/// Adds what `\xHH` or `\uHHHH` stands for, and returns the text after it.
fn code_escape<'a>(letter: u8, text: &'a [u8], bytes: &mut Vec<u8>) -> Result<&'a [u8], String> {
    let count = if letter == b'x' { 2 } else { 4 };
    let digits = text
        .get(..count)
        .and_then(|digits| digits.iter().try_fold(0, |code, &digit| Some(code << 4 | char::from(digit).to_digit(16)?)));
    let code = digits.ok_or_else(|| format!("`\\{}` needs {count} hex digits", char::from(letter)))?;
    if letter == b'x' {
        bytes.push(code as u8);
    } else {
        let character = char::from_u32(code).ok_or_else(|| format!("`\\u{code:04X}` is not a character"))?;
        bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
    }
    Ok(&text[count..])
}

/// Writes a value so that [`scan`] reads it back, for either game.
pub fn print(value: &Value, out: &mut Vec<u8>) -> Result<(), String> {
    let written = match value {
        Value::Bool(flag) => write!(out, "{flag}"),
        Value::Int(number) => write!(out, "{number}"),
        Value::Float(float) if !float.is_finite() => return Err(format!("the INI dialect cannot say {float}")),
        Value::Float(float) => write!(out, "{}{}", widen(*float), if float.fract() == 0.0 { ".0" } else { "" }),
        Value::Text(text) if text.bytes.contains(&0) => return Err("a string cannot hold a NUL".into()),
        Value::Text(text) => write!(out, "\"{}\"", escape(&text.bytes)),
    };
    written.map_err(|error| error.to_string())
}

/// The double with the fewest digits that narrows to this float.
pub fn widen(float: f32) -> f64 {
    float.to_string().parse().ok().filter(|short: &f64| *short as f32 == float).unwrap_or(float.into())
}

fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\n' | '\t' | '"' | '\\' => text.extend(character.escape_default()),
                _ if character.is_ascii_control() => text += &format!("\\x{:02X}", character as u8),
                _ => text.push(character),
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text
}
