//! Sections and keys of the tables that look like INI files, such as `maps.txt`.

use crate::TextFile;
use std::ops::Range;

/// Splits a line into its key and its value, less any comment.
fn entry_of(line: &str) -> Option<(&str, &str)> {
    line.split(';').next()?.split_once('=').map(|(key, value)| (key.trim(), value.trim()))
}

/// The lines of the section that has line `inside`, which counts from 1. Its heading is not among them.
fn section_around(lines: &[String], inside: usize) -> Range<usize> {
    let is_heading = |line: &String| line.trim_start().starts_with('[');
    let start = lines[..inside.min(lines.len())].iter().rposition(is_heading).map_or(0, |heading| heading + 1);
    start..lines[start..].iter().position(is_heading).map_or(lines.len(), |length| start + length)
}

impl TextFile {
    /// The keys and values of the section that has this line.
    pub fn section_at(&self, inside: usize) -> Vec<(String, String)> {
        let lines = self.lines();
        let entries = lines[section_around(&lines, inside)].iter().filter_map(|line| entry_of(line));
        entries.map(|(key, value)| (key.into(), value.into())).collect()
    }

    fn entry_line(&self, key: &str, value: &str) -> String {
        let is_spaced =
            self.lines().iter().rfind(|line| entry_of(line).is_some()).is_some_and(|line| line.contains(" = "));
        format!("{key}{}{value}", if is_spaced { " = " } else { "=" })
    }

    pub fn add_section(&mut self, heading: &str, entries: &[(String, String)]) -> Result<(), String> {
        let ends_blank = self.lines().last().is_none_or(|line| line.trim().is_empty());
        let gap = (!ends_blank).then(String::new);
        let entries = entries.iter().map(|(key, value)| self.entry_line(key, value));
        self.append(&Vec::from_iter(gap.into_iter().chain([format!("[{heading}]")]).chain(entries)))
    }

    /// Adds a key after the last one of the section that has this line.
    pub fn add_to_section(&mut self, inside: usize, key: &str, value: &str) -> Result<(), String> {
        let lines = self.lines();
        let section = section_around(&lines, inside);
        let last = section.clone().rfind(|&at| entry_of(&lines[at]).is_some());
        self.insert(last.map_or(section.start, |last| last + 1), &[self.entry_line(key, value)])
    }
}
