//! Source text that remembers where it mentions each item.

use crate::decompile::{ItemAccess, ScriptItem};
use encoding_rs::Encoding;
use std::ops::Range;

pub struct Mark {
    pub bytes: Range<usize>,
    pub item: ScriptItem,
    pub access: ItemAccess,
}

/// The text is in the script's code page, since a string has to compile to the bytes that it had.
#[derive(Default)]
pub struct MarkedText {
    pub bytes: Vec<u8>,
    /// The marks are in the order of the text.
    pub marks: Vec<Mark>,
}

impl MarkedText {
    pub(in crate::decompile) fn put(&mut self, ascii: &str) {
        self.bytes.extend_from_slice(ascii.as_bytes());
    }

    pub(super) fn mark(&mut self, spelling: &str, item: ScriptItem, access: ItemAccess) {
        let start = self.bytes.len();
        self.put(spelling);
        self.marks.push(Mark { bytes: start..self.bytes.len(), item, access });
    }

    /// Writes a comment. Whatever the text holds, it stays a comment on one line.
    pub(in crate::decompile) fn comment(&mut self, text: &str, encoding: &'static Encoding) {
        let text = text.replace(char::is_control, " ").replace("*/", "* /").replace("/*", "/ *");
        self.put("/* ");
        self.bytes.extend_from_slice(&encoding.encode(text.trim_end()).0);
        self.put(" */");
    }

    pub(super) fn string(&mut self, bytes: &[u8]) {
        self.put("\"");
        for &byte in bytes {
            match b"\\\"\n\r\t\x07\x08\x0C".iter().position(|&special| special == byte) {
                Some(index) => self.bytes.extend([b'\\', b"\\\"nrtabf"[index]]),
                None => self.bytes.push(byte),
            }
        }
        self.put("\"");
    }

    pub(in crate::decompile) fn append(&mut self, other: MarkedText) {
        let shift = self.bytes.len();
        self.bytes.extend(other.bytes);
        let shifted = |mark: Mark| Mark { bytes: mark.bytes.start + shift..mark.bytes.end + shift, ..mark };
        self.marks.extend(other.marks.into_iter().map(shifted));
    }
}
