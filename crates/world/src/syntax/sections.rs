//! The tables that are made of `[sections]` and `key=value` lines.

use super::fields::TableValue;
use super::is_space;
use super::text::TableText;
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use vaultbake_diagnostics::did_you_mean;

#[derive(PartialEq)]
enum SectionLine<'a> {
    Heading(&'a str),
    Pair(&'a str, &'a str),
}

impl<'a> SectionLine<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let trim = |text: &'a str| text.trim_matches(is_space);
        let line = trim(line.split(';').next()?);
        match line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some((name, _)) => Some(SectionLine::Heading(trim(name))),
            None => line.split_once('=').map(|(key, value)| SectionLine::Pair(trim(key), trim(value))),
        }
    }
}

struct TableKey<'a> {
    value: TableValue<'a>,
    is_read: Cell<bool>,
}

pub struct TableSection<'a> {
    pub text: &'a TableText,
    pub name: &'a str,
    pub line: u32,
    /// By name in lower case.
    keys: BTreeMap<String, TableKey<'a>>,
}

pub struct TableSections<'a> {
    pub text: &'a TableText,
    /// By name in lower case, which is the game's own order. It does not see a section without keys.
    pub by_name: BTreeMap<String, TableSection<'a>>,
}

impl<'a> TableSections<'a> {
    pub fn parse(text: &'a TableText) -> Self {
        let (mut by_name, mut heading) = (BTreeMap::new(), None);
        for line in &text.lines {
            text.check_length(line, SectionLine::parse);
            check_punctuation(text, line.number, line.pieces().next().unwrap_or_default());
            for parsed in line.pieces().filter_map(SectionLine::parse) {
                match (parsed, heading) {
                    (SectionLine::Heading(name), _) => heading = Some((name, line.number)),
                    (SectionLine::Pair(key, _), None) => {
                        text.warn(line.number, format!("`{key}` comes before any section, so it belongs to none here"));
                    }
                    (SectionLine::Pair(key, rest), Some((name, at))) => {
                        let new = || TableSection { text, name, line: at, keys: BTreeMap::new() };
                        let section = by_name.entry(name.to_ascii_lowercase()).or_insert_with(new);
                        section.add(key, TableValue { text, line: line.number, rest }, at);
                    }
                }
            }
        }
        if text.has_utf8_mark && by_name.values().any(|section| section.line == 1) {
            text.warn_of_mark("fallout2-ce misses this section");
        }
        if by_name.is_empty() {
            text.fail(0, "no section has a key, so the game finds nothing in this file".into());
        }
        let sections = TableSections { text, by_name };
        sections.check_for_missing_signs();
        sections
    }

    /// A line without `=` is usually a remark, but not one that starts like a key of this file.
    fn check_for_missing_signs(&self) {
        let unnumbered = |key: &str| key.replace(|letter: char| letter.is_ascii_digit(), "").to_ascii_lowercase();
        let mut known = None;
        for line in &self.text.lines {
            let code = line.whole.split(';').next().unwrap_or_default().trim_matches(is_space);
            let Some((word, _)) = code.split_once([' ', '\t', ':', '-']).filter(|_| !code.contains('=')) else {
                continue;
            };
            let keys = self.by_name.values().flat_map(|section| section.keys.keys());
            let known = known.get_or_insert_with(|| BTreeSet::from_iter(keys.map(|key| unnumbered(key))));
            if word.starts_with(char::is_alphanumeric) && known.contains(&unnumbered(word)) {
                self.text.warn(line.number, format!("no `=` follows `{word}`, so the game skips this line"));
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&TableSection<'a>> {
        self.by_name.get(&name.to_ascii_lowercase())
    }

    /// Returns the sections `title 0`, `title 1` and so on, each with its value of `key`. The game pads the
    /// number to `digits`, and stops at the first section that is missing or lacks the key.
    pub fn numbered(&self, title: &str, digits: usize, key: &str) -> Vec<(&TableSection<'a>, TableValue<'a>)> {
        let name_of = |number: usize| format!("{title} {number:0digits$}");
        let with_key = |number| self.get(&name_of(number)).and_then(|section| Some((section, section.get(key)?)));
        let read = Vec::from_iter((0..).map_while(with_key));
        let (prefix, gap) = (title.to_ascii_lowercase(), name_of(read.len()));
        let mut lost = Vec::new();
        for (name, section) in &self.by_name {
            match number_after(name, &prefix) {
                Some(number) if !name.eq_ignore_ascii_case(&name_of(number)) => {
                    let message = format!("the game asks for `[{}]`, so it never reads this section", name_of(number));
                    self.text.warn(section.line, message);
                }
                Some(number) if number >= read.len() => lost.push((number, section.line)),
                None if section.keys.contains_key(key) => {
                    let message = format!("the game asks for `[{gap}]` next, so it never reads this section");
                    self.text.warn(section.line, message);
                }
                _ => {}
            }
        }
        if let Some(&(number, line)) = lost.iter().min() {
            let cause = match number == read.len() {
                true => format!("`[{gap}]` has no `{key}`"),
                false => format!("there is no `[{gap}]`"),
            };
            self.text
                .warn(line, format!("{cause}, so the game stops there and loses {}", these(lost.len(), "section")));
        }
        read
    }
}

impl<'a> TableSection<'a> {
    fn add(&mut self, key: &str, value: TableValue<'a>, heading_line: u32) {
        let earlier = self.keys.insert(key.to_ascii_lowercase(), TableKey { value, is_read: Cell::new(false) });
        if heading_line != self.line {
            let message = format!("line {} has this heading too, so the game makes one section of both", self.line);
            self.text.warn(heading_line, message);
        } else if let Some(TableKey { value: earlier, .. }) = earlier
            && !earlier.rest.eq_ignore_ascii_case(value.rest)
        {
            value.warn(format!("`{key}` is also on line {}, and the game keeps only this later one", earlier.line));
        }
    }

    pub fn get(&self, key: &str) -> Option<TableValue<'a>> {
        self.keys.get(key).inspect(|found| found.is_read.set(true)).map(|found| found.value)
    }

    /// `effect` says what the game does without the key.
    pub fn require(&self, key: &str, effect: &str) -> Option<TableValue<'a>> {
        self.require_all([key], effect);
        self.get(key)
    }

    /// Gives one warning for all of these keys that are missing. `effect` says what the game does then.
    pub fn require_all(&self, keys: impl IntoIterator<Item = impl AsRef<str>>, effect: &str) {
        const MOST_NAMED: usize = 4;
        let missing = Vec::from_iter(keys.into_iter().filter(|key| !self.keys.contains_key(key.as_ref())));
        if !missing.is_empty() {
            let named = Vec::from_iter(missing.iter().take(MOST_NAMED).map(AsRef::as_ref)).join("`, `");
            let more = missing.len().saturating_sub(MOST_NAMED);
            let more = if more > 0 { format!(" or {more} more keys") } else { String::new() };
            self.text.fail(self.line, format!("`[{}]` has no `{named}`{more}, so {effect}", self.name));
        }
    }

    /// Returns the values of `prefix0`, `prefix1` and so on. The game pads the number to `digits`, and stops at
    /// the first that is missing.
    pub fn numbered(&self, prefix: &str, digits: usize) -> Vec<TableValue<'a>> {
        let key_of = |number: usize| format!("{prefix}{number:0digits$}");
        let read = Vec::from_iter((0..).map_while(|number| self.get(&key_of(number))));
        let mut lost = Vec::new();
        for (key, TableKey { value, is_read }) in &self.keys {
            let Some(number) = number_after(key, prefix).filter(|_| !is_read.replace(true)) else { continue };
            if *key == key_of(number) {
                lost.push((number, value.line));
            } else {
                value.warn(format!("the game asks for `{}`, so it never reads this line", key_of(number)));
            }
        }
        if let Some(&(_, line)) = lost.iter().min() {
            let (gap, lost) = (key_of(read.len()), these(lost.len(), "line"));
            self.text.warn(line, format!("there is no `{gap}`, so the game stops there and loses {lost}"));
        }
        self.check_spelling(&[&key_of(read.len())]);
        read
    }

    /// Warns of each unread key that looks like one of these. Any other may be a note, or be meant for a script.
    pub fn check_spelling(&self, optional_keys: &[&str]) {
        let absent = || optional_keys.iter().copied().filter(|key| !self.keys.contains_key(*key));
        for (key, unread) in self.keys.iter().filter(|(_, found)| !found.is_read.get()) {
            let advice = did_you_mean(key, absent());
            if !advice.is_empty() {
                unread.value.warn(format!("the game does not read `{key}`{advice}"));
            }
        }
    }
}

/// Keeps as many values as the game has room for.
pub fn at_most<'a>(most: usize, what: &str, mut values: Vec<TableValue<'a>>) -> Vec<TableValue<'a>> {
    if let Some(first_lost) = values.get(most) {
        first_lost
            .warn(format!("the game reads at most {most} {what}, and loses {}", these(values.len() - most, "line")));
    }
    values.truncate(most);
    values
}

fn number_after(name: &str, prefix: &str) -> Option<usize> {
    name.strip_prefix(prefix)?.trim_start().parse().ok()
}

fn these(count: usize, noun: &str) -> String {
    if count == 1 { format!("this {noun}") } else { format!("this {noun} and {} more", count - 1) }
}

fn check_punctuation(text: &TableText, number: u32, line: &str) {
    let Some(SectionLine::Pair(_, value)) = SectionLine::parse(line) else { return };
    if value.split_once('[').is_some_and(|(_, rest)| rest.contains(']')) {
        text.warn(
            number,
            "the original game takes any line with `[` and `]` for a heading; fallout2-ce does not".into(),
        );
    }
    // A comment usually stands apart. One that touches the value, and goes on like a value, was a slip.
    if let Some((before, after)) = line.split_once(';')
        && before.ends_with(|letter| !is_space(letter))
    {
        let first_word = after.split_whitespace().next().unwrap_or_default();
        let is_field =
            first_word.split_once([':', '(']).is_some_and(|(label, rest)| !label.is_empty() && !rest.is_empty());
        if is_field || after.starts_with(char::is_alphanumeric) && value.contains(',') && after.contains(',') {
            text.warn(number, format!("`;` starts a comment anywhere, so the game ignores `{}`", after.trim()));
        }
    }
}
