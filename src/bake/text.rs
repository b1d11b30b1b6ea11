//! MSG to JSON, and message files as other bakers consult them.

use super::{aspect, publish_json};
use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::engine::{Context, Digest};
use encoding_rs::{Encoding, UTF_8};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;
use vaultbake_schemas::msg;

/// More than this in one file are counted, not shown.
const DUPLICATES_SHOWN: usize = 20;

#[derive(Serialize, JsonSchema)]
pub struct Message {
    pub text: String,
    /// The name of a speech file, or empty.
    pub audio: String,
    #[serde(skip)]
    offset: usize,
}

/// An MSG file, by message number.
#[derive(Default, Serialize, JsonSchema)]
pub struct Messages(BTreeMap<i32, Message>);

impl Messages {
    pub fn parse(
        key: &str,
        bytes: &[u8],
        code_page: &'static Encoding,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let (text, encoding, damaged) = code_page.decode(bytes);
        let place = |offset| Location::in_text(key, &text, offset);
        warnings.extend(encoding_warning(key, bytes, code_page, encoding, &text, damaged));
        let entries = msg::entries(&text, |field| stored_length(field, code_page))
            .map_err(|error| Diagnostic::new(Code::Malformed, error.problem).at(place(error.offset)))?;
        let mut messages = BTreeMap::new();
        let mut duplicates = 0;
        for msg::Entry { number, audio, text, offset } in entries {
            let Some(earlier) = messages.insert(number, Message { text, audio, offset }) else { continue };
            duplicates += 1;
            if duplicates <= DUPLICATES_SHOWN {
                let warning = Diagnostic::new(
                    Code::DuplicateMessage,
                    format!("duplicate message {number}; the game uses this one"),
                );
                warnings.push(warning.at(place(offset)).note("and never this one", Some(place(earlier.offset))));
            }
        }
        if duplicates > DUPLICATES_SHOWN {
            let message = format!("{} more duplicate messages", duplicates - DUPLICATES_SHOWN);
            warnings.push(Diagnostic::new(Code::DuplicateMessage, message).at(Location::file(key)));
        }
        Ok(Messages(messages))
    }

    pub fn text(&self, number: i32) -> Option<&str> {
        self.0.get(&number).map(|message| message.text.as_str())
    }

    pub fn digest(&self, numbers: &[u32]) -> Digest {
        Digest::of(numbers.iter().map(|&number| self.text(number as i32)).collect::<Vec<_>>())
    }
}

/// UTF-8 is a form for editing: the game gets a code page, with one byte for most characters.
pub fn stored_length(text: &str, code_page: &'static Encoding) -> usize {
    if code_page == UTF_8 { text.chars().count() } else { code_page.encode(text).0.len() }
}

fn encoding_warning(
    key: &str,
    bytes: &[u8],
    code_page: &'static Encoding,
    read_as: &'static Encoding,
    text: &str,
    damaged: bool,
) -> Option<Diagnostic> {
    let first_wide = text.find(|c: char| !c.is_ascii());
    let name = code_page.name();
    let setting = format!(
        "if it is meant to be UTF-8, add {} = \"utf-8\" under [encodings] in the config",
        toml::Value::from(key)
    );
    let (offset, message) = if read_as != code_page && (read_as != UTF_8 || first_wide.is_some()) {
        (
            first_wide,
            format!("the byte order mark says {}, and so it is read here, but the game reads {name}", read_as.name()),
        )
    } else if code_page != UTF_8 && first_wide.is_some() && str::from_utf8(bytes).is_ok() {
        (first_wide, format!("this looks like UTF-8, but is read as {name}, as the game reads it; {setting}"))
    } else if damaged {
        let message = format!("these bytes are not {name}; name the file's code page under [encodings] in the config");
        (text.find(char::REPLACEMENT_CHARACTER), message)
    } else {
        return None;
    };
    Some(Diagnostic::new(Code::Encoding, message).at(Location::in_text(key, text, offset.unwrap_or(0))))
}

/// A broken file reads as an empty one here: its own job reports the error.
pub fn consult(config: &Config, key: &str, context: &mut Context) -> Option<Arc<Messages>> {
    let parse =
        |bytes: Vec<u8>| Messages::parse(key, &bytes, config.encodings.of(key), &mut Vec::new()).unwrap_or_default();
    context.consult(key, aspect::MESSAGES, parse).ok()?
}

pub fn bake(config: &Config, key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let mut warnings = Vec::new();
    let messages = Messages::parse(key, &context.read(key)?, config.encodings.of(key), &mut warnings);
    warnings.into_iter().for_each(|warning| context.report(warning));
    publish_json("text", key, &messages?, Vec::new(), context);
    Ok(())
}
