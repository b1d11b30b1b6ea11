//! The English messages, each once with all of its places.

use crate::LEAVE_EMPTY;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use vaultbake_keys::has_extension;
use vaultbake_schemas::{TextError, msg};

/// msg2po gives the messages of a `.txt` file this comment.
const INDEXED_TEXT: &str = "indexed_txt";

#[derive(Default)]
pub struct Template {
    pub(crate) entries: Vec<TemplateEntry>,
    positions: FxHashMap<(Option<String>, String), usize>,
}

pub(crate) struct TemplateEntry {
    /// A message's audio name is its context.
    pub context: Option<String>,
    pub english: String,
    pub remark: Option<String>,
    /// The places are in order. Each is a file's name as it is spelled, and a number.
    pub places: Vec<(Arc<str>, u32)>,
}

/// The audio name and the text of each message, by its number.
pub(crate) type FileMessages = BTreeMap<u32, (String, String)>;

/// Reads a file that has only LF. It returns `None` for a `.txt` whose lines are not all numbered, such as the credits.
pub(crate) fn messages_of(name: &str, text: &str) -> Result<Option<FileMessages>, TextError> {
    if has_extension(name, "msg") {
        msg::entries(text, |field| field.chars().count())?;
        // The game drops a message's line breaks, but translators see them.
        let fields = Vec::from_iter(msg::field_ranges(text.as_bytes()).map(|range| &text[range]));
        let numbered = fields
            .as_chunks()
            .0
            .iter()
            .filter_map(|&[number, audio, text]| Some((number.parse().ok()?, (audio.into(), text.into()))));
        return Ok(Some(numbered.collect()));
    }
    let numbered = |line: &str| {
        let (before, text) = line.split_once(':')?;
        let digits = &before[before.trim_end_matches(|sign: char| sign.is_ascii_digit()).len()..];
        Some((digits.parse().ok()?, (String::new(), text.to_owned())))
    };
    let lines = text.lines().filter(|line| !line.trim().is_empty()).map(numbered);
    Ok(if has_extension(name, "txt") { lines.collect() } else { Some(lines.flatten().collect()) })
}

pub(crate) fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The numbers of the messages in which two versions of a file differ. A version that cannot be read has none.
pub fn differing_messages(name: &str, one: &str, other: &str) -> Vec<u32> {
    let [one, other] = [one, other].map(|text| messages_of(name, &with_lf(text)).ok().flatten().unwrap_or_default());
    let differing = one.keys().chain(other.keys()).filter(|number| one.get(number) != other.get(number));
    BTreeSet::from_iter(differing.copied()).into_iter().collect()
}

impl Template {
    /// Takes each file's name below the language's folder, as it is spelled, and its text. A file that the game cannot
    /// read is an error, with that file's position and an offset in its text.
    pub fn new(files: &[(&str, &str)]) -> Result<Template, (usize, TextError)> {
        let mut order = Vec::from_iter(0..files.len());
        order.sort_by_key(|&position| files[position].0);
        let mut template = Template::default();
        for position in order {
            let (name, text) = files[position];
            // Reading the text as it is gives offsets that count in it.
            let unreadable = |error| (position, messages_of(name, text).err().unwrap_or(error));
            template.add(name, messages_of(name, &with_lf(text)).map_err(unreadable)?.unwrap_or_default());
        }
        Ok(template)
    }

    fn add(&mut self, name: &str, messages: FileMessages) {
        let (name, mut seen) = (Arc::<str>::from(name), FxHashSet::default());
        for (number, (audio, text)) in messages {
            let remark =
                if text.is_empty() { Some(LEAVE_EMPTY) } else { has_extension(&name, "txt").then_some(INDEXED_TEXT) };
            let key = (Some(audio).filter(|audio| !audio.is_empty()), if text.is_empty() { " ".into() } else { text });
            let position = *self.positions.entry(key).or_insert_with_key(|(context, english)| {
                let (context, english) = (context.clone(), english.clone());
                self.entries.push(TemplateEntry { context, english, remark: None, places: Vec::new() });
                self.entries.len() - 1
            });
            let entry = &mut self.entries[position];
            entry.places.push((name.clone(), number));
            // Comments are joined as msg2po joins them, so that the two programs do not undo each other's work.
            match (&mut entry.remark, remark.filter(|_| seen.insert(position))) {
                (Some(known), Some(remark)) if known != remark => known.extend(["; ", remark]),
                (known @ None, remark) => *known = remark.map(str::to_owned),
                _ => {}
            }
        }
    }
}
