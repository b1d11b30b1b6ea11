//! A file as the game's line reader hands it over, and the warnings about it.

use crate::MAX_TABLE_BYTES;
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;
use vaultbake_diagnostics::{Code, Diagnostic, Location};

/// The game reads this much at a time, and takes the rest of a longer line for the next line.
const PIECE_BYTES: usize = 255;
/// A file with more warnings than this is no table, and they would only fill the memory.
const MOST_WARNINGS: usize = 1000;

pub struct TableLine {
    pub number: u32,
    /// This ends in `\n` if the line does, with no `\r` before it.
    pub whole: String,
    /// These are the parts in which the game reads it, if it is too long to be read at once.
    pieces: Vec<String>,
}

impl TableLine {
    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        let pieces = if self.pieces.is_empty() { std::slice::from_ref(&self.whole) } else { &self.pieces };
        pieces.iter().map(|piece| piece.split('\0').next().unwrap_or_default())
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TableWarning {
    /// This comes first, so that what stops the game sorts first.
    is_survived: bool,
    /// This is 0 for the whole file.
    line: u32,
    message: String,
}

#[derive(Default)]
pub struct TableText {
    pub lines: Vec<TableLine>,
    /// The mark is left out of `lines`, but the game takes it for text.
    pub has_utf8_mark: bool,
    is_refused: bool,
    warnings: RefCell<BTreeSet<TableWarning>>,
}

impl TableText {
    pub fn new(bytes: &[u8], code_page: &'static Encoding) -> Self {
        let mut text = TableText::default();
        if bytes.len() > MAX_TABLE_BYTES {
            let limit = MAX_TABLE_BYTES >> 20;
            text.fail(0, format!("this is larger than the limit of {limit} MB for a table, so none of it is read"));
            return TableText { is_refused: true, ..text };
        }
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((code_page, 0));
        let mut bytes = Cow::from(&bytes[mark..]);
        text.has_utf8_mark = mark > 0 && encoding == UTF_8;
        if encoding != encoding.output_encoding() {
            text.fail(0, "the game cannot read UTF-16, and finds nothing in this file; save it as ANSI".into());
            bytes = encoding.decode_without_bom_handling(&bytes).0.into_owned().into_bytes().into();
        }
        if bytes.contains(&b'\r') && !bytes.contains(&b'\n') {
            text.fail(0, "the lines end in CR alone, so the game takes them for one line; save it with CRLF".into());
            bytes = bytes.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect();
        }
        let decode =
            |bytes: &[u8]| encoding.output_encoding().decode_without_bom_handling(bytes).0.replace("\r\n", "\n");
        let lines = bytes.split_inclusive(|&byte| byte == b'\n').zip(1..).map(|(line, number)| TableLine {
            number,
            whole: decode(line),
            pieces: if line.len() > PIECE_BYTES { line.chunks(PIECE_BYTES).map(decode).collect() } else { Vec::new() },
        });
        text.lines = lines.collect();
        text
    }

    /// Warns if the game's pieces of a line mean something else than the whole line does.
    pub fn check_length<'a, T: PartialEq>(&self, line: &'a TableLine, meaning: impl Fn(&'a str) -> Option<T>) {
        if let [_, second, ..] = &line.pieces[..]
            && !line.pieces().filter_map(&meaning).eq(meaning(&line.whole))
        {
            let start = String::from_iter(second.trim_end().chars().take(24));
            let message =
                format!("the game cuts a line after {PIECE_BYTES} bytes, and takes `{start}` for the start of another");
            self.warn(line.number, message);
        }
    }

    /// Reports that the game goes on, with something other than what was written.
    pub fn warn(&self, line: u32, message: String) {
        self.add(TableWarning { is_survived: true, line, message });
    }

    /// Reports that the game stops, or loses the whole file.
    pub fn fail(&self, line: u32, message: String) {
        self.add(TableWarning { is_survived: false, line, message });
    }

    pub fn warn_of_mark(&self, effect: &str) {
        self.warn(1, format!("the file starts with a byte order mark, so {effect}; save it without one"));
    }

    fn add(&self, warning: TableWarning) {
        let mut warnings = self.warnings.borrow_mut();
        if !self.is_refused && warnings.insert(warning) && warnings.len() > MOST_WARNINGS {
            warnings.pop_last();
        }
    }

    pub fn into_warnings(self, name: &str) -> Vec<Diagnostic> {
        let place = |number: u32| match number.checked_sub(1).and_then(|index| self.lines.get(index as usize)) {
            Some(line) => {
                let (indent, rest) = line.whole.split_at(line.whole.len() - line.whole.trim_start().len());
                Location::in_line(name, number, [indent.trim_end_matches('\n'), rest.trim_end(), ""])
            }
            None => Location::file(name),
        };
        let diagnostic = |TableWarning { is_survived, line, message }| {
            Diagnostic::new(if is_survived { Code::OddTable } else { Code::BrokenTable }, message).at(place(line))
        };
        self.warnings.take().into_iter().map(diagnostic).collect()
    }
}
