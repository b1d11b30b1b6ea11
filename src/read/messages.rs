//! Reads message files as the game does.

use super::lines::LineCounter;
use super::{aspect, code_page, translated};
use crate::config::Config;
use encoding_rs::{Encoding, UTF_8};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_engine::{Context, Digest};
use vaultbake_facts::{MessageLine, MessagesSynopsis, Synopsis};
use vaultbake_schemas::msg;

/// One file gets no more than this many warnings of one kind.
const WARNINGS_SHOWN: usize = 20;

#[derive(Serialize, JsonSchema)]
pub struct Message {
    pub text: String,
    /// This names a speech file, or is empty.
    pub audio: String,
    #[serde(skip)]
    offset: usize,
    #[serde(skip)]
    line: u32,
}

/// An MSG file, by message number.
#[derive(Default, Serialize, JsonSchema)]
pub struct Messages(
    #[serde(serialize_with = "by_number")]
    #[schemars(with = "BTreeMap<i32, Message>")]
    Vec<(i32, Message)>,
);

fn by_number<S: Serializer>(messages: &[(i32, Message)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(messages.iter().map(|(number, message)| (number, message)))
}

impl Messages {
    pub fn parse(
        key: &str,
        bytes: &[u8],
        code_page: &'static Encoding,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let decoded = code_page.decode(bytes);
        let text = &*decoded.0;
        let place = |offset| Location::in_text(key, text, offset);
        warnings.extend(code_page::warning(key, bytes, code_page, &decoded, |text| Box::new(msg::field_ranges(text))));
        let entries = msg::entries(text, |field| stored_length(field, code_page))
            .map_err(|error| Diagnostic::new(Code::Malformed, error.problem).at(place(error.offset)))?;
        if memchr::memchr_iter(b'{', text.as_bytes()).count() > 3 * entries.len() {
            warnings.extend(stray_braces(key, text));
        }
        let (mut lines, has_placeholders) = (LineCounter::new(text), has_placeholders(&entries));
        let mut messages =
            Vec::from_iter(entries.into_iter().map(|msg::MessageEntry { number, audio, text, offset }| {
                (number, Message { text, audio, offset, line: lines.line_at(offset) })
            }));
        messages.sort_by_key(|(number, _)| *number);
        let mut duplicates = Vec::new();
        messages.dedup_by(|(number, later), (known, kept)| {
            if number == known {
                duplicates.extend((*number != 0 || !has_placeholders).then_some((later.offset, kept.offset, *number)));
                std::mem::swap(later, kept);
            }
            number == known
        });
        duplicates.sort_unstable();
        for &(later, earlier, number) in duplicates.iter().take(WARNINGS_SHOWN) {
            let warning =
                Diagnostic::new(Code::DuplicateMessage, format!("duplicate message {number}; the game uses this one"));
            warnings.push(warning.at(place(later)).note("and never this one", Some(place(earlier))));
        }
        if duplicates.len() > WARNINGS_SHOWN {
            let message = format!("{} more duplicate messages", duplicates.len() - WARNINGS_SHOWN);
            warnings.push(Diagnostic::new(Code::DuplicateMessage, message).at(Location::file(key)));
        }
        Ok(Messages(messages))
    }

    pub fn text(&self, number: i32) -> Option<&str> {
        Some(&self.0[self.0.binary_search_by_key(&number, |(known, _)| *known).ok()?].1.text)
    }

    pub fn synopsis(&self) -> Synopsis<'_> {
        let mut synopsis = MessagesSynopsis { entries: Vec::with_capacity(self.0.len()), ..Default::default() };
        for &(number, Message { ref text, ref audio, line, .. }) in &self.0 {
            synopsis.entries.push(MessageLine { number, line, has_text: !text.trim_start().is_empty() });
            if !audio.is_empty() {
                synopsis.speech.push((number, audio));
            }
            if memchr::memchr(b'%', text.as_bytes()).is_some() {
                synopsis.specifiers.extend(Some((number, specifiers(text))).filter(|(_, letters)| !letters.is_empty()));
            } else if text == "**END-DISK**" {
                synopsis.disk_ends.push(number);
            }
        }
        Synopsis::Messages(synopsis)
    }

    pub fn digest(&self, numbers: &[u32]) -> Digest {
        Digest::of(numbers.iter().map(|&number| self.text(number as i32)).collect::<Vec<_>>())
    }
}

/// Authors write `{000}` on lines that no script asks for. Only a lone pair with two texts may be a slip.
fn has_placeholders(entries: &[msg::MessageEntry]) -> bool {
    let zeroes = Vec::from_iter(entries.iter().filter(|entry| entry.number == 0).map(|entry| entry.text.trim()));
    !matches!(zeroes[..], [first, second] if first != second && !first.is_empty())
}

/// UTF-8 is a form for editing: the game gets a code page, with one byte for most characters.
pub fn stored_length(text: &str, code_page: &'static Encoding) -> usize {
    if code_page == UTF_8 { text.chars().count() } else { code_page.encode(text).0.len() }
}

/// The game takes a `{` inside a field for text. That is a slip if it doubles the field's own brace, or
/// if it opens the number of what was meant to be the next entry.
fn stray_braces(key: &str, text: &str) -> impl Iterator<Item = Diagnostic> {
    let braces = msg::field_ranges(text.as_bytes()).filter_map(|field| {
        let (inside, start) = (&text[field.clone()], field.start);
        let doubled = inside.find('{').filter(|&brace| inside[..brace].trim().is_empty());
        let swallowed = || inside.rfind('{').filter(|&brace| inside[brace + 1..].parse::<i32>().is_ok());
        Some(start + doubled.or_else(swallowed)?)
    });
    braces.take(WARNINGS_SHOWN).map(move |offset| {
        let message = "this `{` is inside a field, so the game takes it for text; is it doubled, or is a `}` missing?";
        Diagnostic::new(Code::StrayBrace, message).at(Location::in_text(key, text, offset))
    })
}

/// A broken file reads as an empty one here: its own job reports the error.
pub fn consult(config: &Config, key: &str, context: &mut Context) -> Option<Arc<Messages>> {
    let parse =
        |bytes: Vec<u8>| Messages::parse(key, &bytes, config.encodings.of(key), &mut Vec::new()).unwrap_or_default();
    translated::messages(config, key, context).or_else(|| context.consult(key, aspect::MESSAGES, parse).ok()?)
}

/// Gives `s` for each specifier that takes a string, `d` for an integer and `f` for a float. A `%` before a
/// blank or after a digit is a percentage.
fn specifiers(text: &str) -> String {
    let (mut letters, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('%') {
        let conversion = after.trim_start_matches(|sign: char| sign.is_ascii_digit() || "+-#.".contains(sign));
        letters.extend(match conversion.trim_start_matches(['h', 'l']).chars().next() {
            _ if before.ends_with(|last: char| last.is_ascii_digit()) => None,
            Some('s') => Some('s'),
            Some('d' | 'i' | 'u' | 'x' | 'X' | 'c') => Some('d'),
            Some('f') => Some('f'),
            _ => None,
        });
        rest = after.strip_prefix('%').unwrap_or(after);
    }
    letters
}
