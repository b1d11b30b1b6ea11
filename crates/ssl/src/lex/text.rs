//! A source file's bytes with line ends made uniform and continued lines joined.

use std::borrow::Cow;
use vaultbake_diagnostics::Location;

pub struct SourceText {
    pub bytes: Vec<u8>,
    /// The offset in `bytes` at which each of the author's lines starts, even one that continues another.
    line_starts: Vec<u32>,
    /// The lines, from 0, that were continued though blanks followed their backslash.
    pub spaced_continuations: Vec<u32>,
}

impl SourceText {
    pub fn new(file: &[u8]) -> SourceText {
        let file = file.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(file);
        // DOS editors end a file with Ctrl-Z.
        let mut rest = file.trim_ascii_end().strip_suffix(b"\x1A").unwrap_or(file);
        let mut text = SourceText {
            bytes: Vec::with_capacity(rest.len() + 1),
            line_starts: vec![0],
            spaced_continuations: Vec::new(),
        };
        while let Some(end) = memchr::memchr2(b'\n', b'\r', rest) {
            let line = &rest[..end];
            // As in gcc, blanks may follow the backslash that continues a line.
            match line.trim_ascii_end().strip_suffix(b"\\") {
                Some(continued) => {
                    text.bytes.extend_from_slice(continued);
                    if !line.ends_with(b"\\") {
                        text.spaced_continuations.push(text.line_starts.len() as u32 - 1);
                    }
                }
                None => {
                    text.bytes.extend_from_slice(line);
                    text.bytes.push(b'\n');
                }
            }
            text.line_starts.push(text.bytes.len() as u32);
            rest = &rest[end + if rest[end..].starts_with(b"\r\n") { 2 } else { 1 }..];
        }
        text.bytes.extend_from_slice(rest);
        text.bytes.push(b'\n');
        text
    }

    /// Returns the line and the byte column of an offset, both counted from 0.
    pub fn line_and_column(&self, offset: u32) -> (u32, u32) {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        (line as u32, offset - self.line_starts[line])
    }

    /// Does what `line_and_column` does, but is quicker for a place on or a little after the line `near`.
    pub fn line_and_column_from(&self, near: u32, offset: u32) -> (u32, u32) {
        let ahead = self.line_starts.get(near as usize..).unwrap_or_default().iter().take(8);
        match ahead.take_while(|&&start| start <= offset).count() as u32 {
            passed @ 1..8 => (near + passed - 1, offset - self.line_starts[(near + passed - 1) as usize]),
            _ => self.line_and_column(offset),
        }
    }

    /// Returns the extent of one of the author's lines, without its end. Past the last line, it is empty.
    pub fn line_range(&self, line: u32) -> std::ops::Range<usize> {
        let start_of = |line: usize| self.line_starts.get(line).map_or(self.bytes.len(), |&start| start as usize);
        let (start, next) = (start_of(line as usize), start_of(line as usize + 1));
        start..next - usize::from(self.bytes[start..next].ends_with(b"\n"))
    }

    pub fn line_count(&self) -> u32 {
        self.line_starts.len() as u32
    }

    /// Returns the offset at which the backslash of a continued line was removed.
    pub fn continued_at(&self, line: u32) -> u32 {
        self.line_starts[line as usize + 1]
    }

    /// Points at the backslash of a continued line, and calls that line `shown_line` of `file`.
    pub fn backslash_location(&self, file: &str, shown_line: u32, line: u32) -> Location {
        let before = &self.bytes[self.line_starts[line as usize] as usize..self.continued_at(line) as usize];
        Location::in_line(file, shown_line, [&String::from_utf8_lossy(before), "\\", ""])
    }

    /// Points at `length` bytes, and calls their line `shown_line` of `file`.
    pub fn location(&self, file: &str, shown_line: u32, offset: u32, length: usize) -> Location {
        let (line, column) = self.line_and_column(offset);
        let end = self.line_starts.get(line as usize + 1).map_or(self.bytes.len(), |&next| next as usize);
        let (before, rest) = self.bytes[(offset - column) as usize..end].split_at(column as usize);
        let (marked, after) = rest.split_at(length.min(rest.len()));
        let parts: [Cow<str>; 3] = [before, marked, after].map(String::from_utf8_lossy);
        Location::in_line(file, shown_line, parts.each_ref().map(|part| &**part))
    }
}
