//! A text file whose bytes stay as they are, but for what is put in.

use encoding_rs::{Encoding, UTF_8};
use std::ops::Range;

/// DOS editors end a file with this, and the game reads nothing after it.
const END_OF_FILE: u8 = 0x1A;

pub struct ChangedLine {
    /// This counts from 1.
    pub number: usize,
    pub text: String,
}

pub struct TextFile {
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    /// A file that has no line end yet gets this one.
    usual_ending: &'static str,
    pub changed: Vec<ChangedLine>,
}

impl TextFile {
    /// A byte order mark overrides `encoding`.
    pub fn new(bytes: Vec<u8>, encoding: &'static Encoding) -> Self {
        let encoding = Encoding::for_bom(&bytes).map_or(encoding, |(marked, _)| marked);
        TextFile { bytes, encoding, usual_ending: "\r\n", changed: Vec::new() }
    }

    pub fn with_line_feeds(self) -> Self {
        TextFile { usual_ending: "\n", ..self }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Leaves out the marks at the start and at the end.
    fn body(&self) -> Range<usize> {
        let start = Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length);
        let marks = self.bytes[start..].iter().rev().take_while(|byte| **byte == END_OF_FILE).count();
        start..self.bytes.len() - marks
    }

    pub fn text(&self) -> String {
        self.encoding.decode_without_bom_handling(&self.bytes[self.body()]).0.into_owned()
    }

    pub fn lines(&self) -> Vec<String> {
        self.text().lines().map(String::from).collect()
    }

    pub(crate) fn encode(&self, text: &str) -> Result<Vec<u8>, String> {
        let name = self.encoding.name();
        if self.encoding.output_encoding() != self.encoding {
            return Err(format!("it is saved as {name}, which the game cannot read"));
        }
        match text.chars().find(|letter| self.encoding.encode(letter.encode_utf8(&mut [0; 4])).2) {
            Some(letter) => Err(format!("its code page, {name}, has no `{letter}`")),
            None => Ok(self.encoding.encode(text).0.into_owned()),
        }
    }

    fn ending(&self) -> &'static str {
        let ends = self.bytes.iter().filter(|byte| **byte == b'\n').count();
        match self.bytes.windows(2).filter(|pair| pair == b"\r\n").count() {
            _ if ends == 0 => self.usual_ending,
            with_return if 2 * with_return >= ends => "\r\n",
            _ => "\n",
        }
    }

    /// Puts `lines` after the first `at` lines. A file whose last line has no ending keeps that habit.
    pub fn insert(&mut self, at: usize, lines: &[String]) -> Result<(), String> {
        let body = self.body();
        let text = &self.bytes[body.clone()];
        if text.windows(2).any(|pair| pair[0] == b'\r' && pair[1] != b'\n') && !text.contains(&b'\n') {
            return Err("its lines end in CR alone, which the game cannot read".into());
        }
        let length: usize = text.split_inclusive(|&byte| byte == b'\n').take(at).map(<[u8]>::len).sum();
        let (ending, joined) = (self.ending(), lines.join(self.ending()));
        let is_open = text[..length].last().is_some_and(|last| *last != b'\n');
        let new = self.encode(&if is_open { format!("{ending}{joined}") } else { joined + ending })?;
        self.bytes.splice(body.start + length..body.start + length, new);
        self.changed.iter_mut().filter(|line| line.number > at).for_each(|line| line.number += lines.len());
        self.changed.extend((at + 1..).zip(lines).map(|(number, text)| ChangedLine { number, text: text.clone() }));
        Ok(())
    }

    pub fn append(&mut self, lines: &[String]) -> Result<(), String> {
        self.insert(self.lines().len(), lines)
    }

    /// `range` is a part of [`Self::text`].
    pub(crate) fn replace(&mut self, range: Range<usize>, new: &str) -> Result<(), String> {
        let (text, body) = (self.text(), self.body());
        let [start, end] = [range.start, range.end].map(|at| self.encoding.encode(&text[..at]).0);
        if !self.bytes[body.clone()].starts_with(&end) {
            let advice = if self.encoding == UTF_8 { "" } else { "; name its code page under [encodings]" };
            return Err(format!("some of its bytes are not {}{advice}", self.encoding.name()));
        }
        let new = self.encode(new)?;
        self.bytes.splice(body.start + start.len()..body.start + end.len(), new);
        let number = line_of(&text, range.start);
        self.changed.push(ChangedLine { number, text: self.lines().swap_remove(number - 1) });
        Ok(())
    }
}

/// Counts from 1.
pub(crate) fn line_of(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}
