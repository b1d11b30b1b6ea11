//! The words, numbers and strings of one line of the text form.

use encoding_rs::WINDOWS_1252;
use vaultbake_diagnostics::Code;

/// Holds the code, the part of the line that is at fault, and what is wrong with it.
pub type TokenFault<'t> = (Code, &'t str, String);

#[derive(Clone, Copy)]
pub struct Tokens<'t>(pub &'t str);

/// Arcanum's text is in this code page.
pub fn to_cp1252(text: &str) -> Result<Vec<u8>, String> {
    let (bytes, _, lost) = WINDOWS_1252.encode(text);
    if lost {
        Err("the game's code page, cp1252, lacks a character of this text".into())
    } else {
        Ok(bytes.into_owned())
    }
}

impl<'t> Tokens<'t> {
    /// Returns the line from the next token on. A comment is not a token.
    pub fn rest(self) -> &'t str {
        let rest = self.0.trim_start();
        if rest.starts_with("//") { &rest[..0] } else { rest }
    }

    pub fn expected<T>(self, what: &str) -> Result<T, TokenFault<'t>> {
        Err((Code::Syntax, self.rest(), format!("expected {what}")))
    }

    pub fn eat(&mut self, mark: char) -> bool {
        self.rest().strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    pub fn expect(&mut self, mark: char) -> Result<(), TokenFault<'t>> {
        if self.eat(mark) { Ok(()) } else { self.expected(&format!("`{mark}`")) }
    }

    /// Reads a word in lower case. The result is empty if the next token is not a word or a number.
    pub fn word(&mut self) -> String {
        let rest = self.rest();
        let word;
        (word, self.0) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()));
        word.to_lowercase()
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let mut after = *self;
        (after.word() == word).then(|| *self = after).is_some()
    }

    pub fn is_at_number(self) -> bool {
        self.rest().starts_with(|c: char| c.is_ascii_digit() || c == '-')
    }

    /// A number is decimal, or hexadecimal after `0x`.
    pub fn number<T: TryFrom<i64>>(&mut self) -> Result<T, TokenFault<'t>> {
        let start = *self;
        let (sign, word) = (if self.eat('-') { -1 } else { 1 }, self.word());
        let (digits, radix) = word.strip_prefix("0x").map_or((&*word, 10), |digits| (digits, 16));
        if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
            return start.expected("a whole number");
        }
        let number = i64::from_str_radix(digits, radix).ok().and_then(|size| T::try_from(sign * size).ok());
        number.ok_or_else(|| (Code::InvalidValue, start.rest(), "this number is out of range".into()))
    }

    /// Reads a string's bytes. The escapes are `\xHH`, `\"` and `\\`.
    pub fn string(&mut self) -> Result<Vec<u8>, TokenFault<'t>> {
        let (start, mut bytes) = (self.rest(), Vec::new());
        self.expect('"')?;
        loop {
            let Some(end) = self.0.find(['"', '\\']) else {
                return Err((Code::Syntax, start, "this string has no closing quote".into()));
            };
            let (run, mark) = self.0.split_at(end);
            bytes.extend(to_cp1252(run).map_err(|problem| (Code::InvalidValue, run, problem))?);
            let hex = mark.get(2..4).and_then(|digits| super::clause::from_hex(digits).ok());
            let (escaped, length) = match (mark.as_bytes(), hex) {
                ([b'"', ..], _) => {
                    self.0 = &mark[1..];
                    return Ok(bytes);
                }
                ([_, b'x', ..], Some(byte)) => (byte[0], 4),
                ([_, literal @ (b'"' | b'\\'), ..], _) => (*literal, 2),
                _ => return Err((Code::Syntax, mark, "the escapes are `\\xHH`, `\\\"` and `\\\\`".into())),
            };
            bytes.push(escaped);
            self.0 = &mark[length..];
        }
    }
}
