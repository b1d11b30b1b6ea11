//! One value of a table, read from left to right in fields that end at commas.

use super::text::TableText;
use super::{TableWord, is_space, leading_number};
use crate::AtLine;
use vaultbake_diagnostics::did_you_mean;

/// The end of a warning about a mistake in `worldmap.txt`, `city.txt` or `maps.txt` that the game refuses.
pub const NO_START: &str = "the game does not start";

#[derive(Clone, Copy)]
pub struct TableValue<'a> {
    pub text: &'a TableText,
    pub line: u32,
    /// This is what has not been read yet.
    pub rest: &'a str,
}

impl<'a> TableValue<'a> {
    pub fn at<T>(&self, value: T) -> AtLine<T> {
        AtLine { value, line: self.line }
    }

    pub fn warn(&self, message: String) {
        self.text.warn(self.line, message);
    }

    pub fn fail(&self, message: String) {
        self.text.fail(self.line, message);
    }

    /// Reads a key's whole value as a number.
    pub fn whole_number(self) -> AtLine<i32> {
        let decimal = leading_number(self.rest, 10).0;
        let in_c = match self.rest.strip_prefix("0x").or_else(|| self.rest.strip_prefix("0X")) {
            Some(digits) => leading_number(digits, 16).0,
            None if self.rest.trim_start_matches(['-', '+']).starts_with('0') => leading_number(self.rest, 8).0,
            None => decimal,
        };
        if in_c == decimal {
            return self.at(self.number_in(self.rest));
        }
        self.warn(format!("fallout2-ce reads `{}` as {in_c}, and the original game as {decimal}", self.rest));
        self.at(in_c)
    }

    /// Reads a number as the game does, which stops at the first other character. A `%` may follow it.
    pub fn number_in(&self, field: &str) -> i32 {
        let field = field.trim_matches(is_space);
        let (number, rest) = leading_number(field, 10);
        if field.is_empty() {
            self.warn("a number is missing here, so the game takes 0".into());
        } else if !matches!(rest, "" | "%") || rest == field {
            self.warn(format!("the game reads `{field}` as {number}"));
        } else if field.trim_end_matches('%').parse::<i32>().is_err() {
            self.warn(format!("`{field}` does not fit the game's 32 bits"));
        }
        number
    }

    /// The game skips spaces before a field, but keeps those after it.
    pub fn field(&mut self) -> &'a str {
        let (field, rest) = self.rest.split_once(',').unwrap_or((self.rest, ""));
        self.rest = rest;
        field.trim_start_matches(' ')
    }

    pub fn fields(mut self) -> impl Iterator<Item = &'a str> {
        std::iter::from_fn(move || (!self.rest.is_empty()).then(|| self.field()))
    }

    pub fn number(&mut self) -> i32 {
        let field = self.field();
        self.number_in(field)
    }

    /// Reads the name of something that the game looks up whatever its letter case.
    pub fn name(&mut self) -> AtLine<String> {
        let name = self.field().to_ascii_lowercase();
        if name.trim_matches(is_space) != name {
            self.warn(format!("the game keeps the white space in `{name}`, so this matches no name"));
        }
        self.at(name)
    }

    /// Takes the next field if it is `label:text`, and returns the text. The game steps over a stray comma.
    pub fn labelled(&mut self, label: &str) -> Option<&'a str> {
        self.take(",");
        let mut after = *self;
        let (found, text) = after.field().split_once(':')?;
        found.eq_ignore_ascii_case(label).then(|| {
            *self = after;
            text
        })
    }

    pub fn labelled_number(&mut self, label: &str) -> Option<i32> {
        self.labelled(label).map(|text| self.number_in(text))
    }

    /// Warns of a range that runs backwards, such as `(5-2)`.
    pub fn check_range(&self, min: i32, max: i32) {
        if min > max {
            self.warn(format!("`({min}-{max})` runs backwards, so the game always takes {min}"));
        }
    }

    /// Takes exactly this text, with no space before it.
    pub fn take(&mut self, start: &str) -> bool {
        let is_there = self.rest.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start));
        if is_there {
            self.rest = &self.rest[start.len()..];
        }
        is_there
    }

    pub fn find(&self, wanted: &str) -> Option<usize> {
        self.rest.as_bytes().windows(wanted.len()).position(|found| found.eq_ignore_ascii_case(wanted.as_bytes()))
    }

    /// Moves to just after `wanted`, if that comes at all, and warns of what lay before it.
    pub fn seek(&mut self, wanted: &str) -> bool {
        let Some(offset) = self.find(wanted) else { return false };
        TableValue { rest: &self.rest[..offset], ..*self }.finish(&format!("it skips to `{wanted}`"));
        self.rest = &self.rest[offset + wanted.len()..];
        true
    }

    /// Warns of whatever has not been read.
    pub fn finish(self, reason: &str) {
        let lost = self.rest.trim_matches(|letter| letter == ',' || is_space(letter));
        if !lost.is_empty() {
            self.warn(format!("the game ignores `{lost}`: {reason}"));
        }
    }

    /// Looks up a word that the game can do without. `effect` says what it does then.
    pub fn word_in<T: TableWord>(&self, word: &str, effect: &str) -> Option<T> {
        T::named(word).or_else(|| {
            self.warn(unknown_word::<T>(word, effect));
            None
        })
    }

    /// Reads a word without which the game does not start. The first of its kind stands in for a wrong one.
    pub fn required_word<T: TableWord>(&mut self) -> T {
        let word = self.field();
        T::named(word).unwrap_or_else(|| {
            self.fail(unknown_word::<T>(word, NO_START));
            T::ALL[0].1
        })
    }
}

fn unknown_word<T: TableWord>(word: &str, effect: &str) -> String {
    let known = Vec::from_iter(T::ALL.iter().map(|&(name, _)| name));
    let advice = Some(did_you_mean(&word.to_ascii_lowercase(), known.iter().copied()))
        .filter(|advice| !advice.is_empty())
        .unwrap_or_else(|| format!("; it knows `{}`", known.join("`, `")));
    match word {
        "" => format!("a word is missing here, so {effect}{advice}"),
        _ => format!("`{word}` is no word for this place, so {effect}{advice}"),
    }
}
