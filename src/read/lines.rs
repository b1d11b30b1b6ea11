//! Turns rising offsets in a text into line numbers, in one pass over it.

pub struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: u32,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        LineCounter { text: text.as_bytes(), offset: 0, line: 1 }
    }

    /// Lines count from 1. `offset` is no less than the one before.
    pub fn line_at(&mut self, offset: usize) -> u32 {
        self.line += memchr::memchr_iter(b'\n', &self.text[self.offset..offset]).count() as u32;
        self.offset = offset;
        self.line
    }
}
