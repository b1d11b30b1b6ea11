//! Entries of message files.

use crate::TextFile;
use crate::columns::Columns;
use crate::lists::add_script_remark;
use crate::text_file::line_of;
use std::ops::Range;
use vaultbake_schemas::msg;

/// The game's buffer holds 1,023 bytes, and a character may take two.
const LONGEST_TEXT: usize = 1023;

/// Gives the number of each entry, and where its text lies.
fn entries(text: &str) -> Result<Vec<(i32, Range<usize>)>, String> {
    let entries = msg::entries(text, |_| 0)
        .map_err(|error| format!("line {}: {}", line_of(text, error.offset), error.problem))?;
    Ok(entries.iter().map(|entry| entry.number).zip(msg::field_ranges(text.as_bytes()).skip(2).step_by(3)).collect())
}

fn check_text(text: &str) -> Result<(), String> {
    if text.contains(|letter: char| letter.is_control() || "{}".contains(letter)) {
        return Err("a message cannot hold a brace or a line break".into());
    }
    let length: usize = text.chars().map(|letter| if letter < '\u{2E80}' { 1 } else { 2 }).sum();
    if length > LONGEST_TEXT { Err(format!("a message has at most {LONGEST_TEXT} bytes")) } else { Ok(()) }
}

impl TextFile {
    /// The text that the game shows for a number.
    pub fn message(&self, number: i32) -> Result<Option<String>, String> {
        let text = self.text();
        Ok(entries(&text)?.into_iter().rfind(|(own, _)| *own == number).map(|(_, range)| text[range].lines().collect()))
    }

    /// Adds an entry in the order of the numbers, after any that has this number. `script` is the stem and the
    /// description of the script that it names, if it does.
    pub fn add_message(&mut self, number: i32, new: &str, script: Option<[&str; 2]>) -> Result<(), String> {
        check_text(new)?;
        let (text, lines) = (self.text(), self.lines());
        let entries = entries(&text)?;
        let anchor = entries.iter().enumerate().filter(|(_, (own, _))| *own <= number).max_by_key(|(_, (own, _))| *own);
        // The next entry may begin on the anchor's line, and go on below it.
        let line_after = |(at, (_, range)): (usize, &(i32, Range<usize>))| {
            let line = line_of(&text, range.end);
            let shares_line =
                at + 1 < entries.len() && text[range.end..].lines().next().is_some_and(|rest| rest.contains('{'));
            (!shares_line).then_some(line)
        };
        let at = anchor.and_then(line_after).unwrap_or(lines.len());
        let mut line = Columns::new(&lines[..at], format!("{{{number}}}{{}}{{{new}}}"));
        if let Some([stem, description]) = script.filter(|_| line.is_habit(r"(#\s*\w+\.(?i:int))", r"(\})")) {
            add_script_remark(&mut line, r"\}(\s*)#", "#", stem, &self.remark(description));
        }
        if anchor.is_some_and(|(_, (own, _))| *own == number) {
            line.line += " # vaultbake: allow(duplicate-message) the earlier one is a leftover";
        }
        self.insert(at, &[line.line])
    }

    /// Changes the text of the entry that the game uses, or adds one.
    pub fn set_message(&mut self, number: i32, new: &str) -> Result<(), String> {
        match entries(&self.text())?.into_iter().rfind(|(own, _)| *own == number) {
            Some((_, range)) => check_text(new).and_then(|()| self.replace(range, new)),
            None => self.add_message(number, new, None),
        }
    }
}
