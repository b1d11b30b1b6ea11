//! Where each token came from: the file that it was written in, and the macros that carried it.

use super::Source;
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::ssl::lex::{Pos, Symbol};
use crate::ssl::recycled::{Recycled, recycled};

/// A longer chain of macros is shown by its two ends.
const NOTES_SHOWN: usize = 8;

pub struct Frame {
    /// Where this frame's offsets point.
    pub source: u32,
    /// For an expansion: the macro, and where it was called.
    pub call: Option<(Symbol, Pos)>,
}

pub struct Origins {
    /// One for each inclusion, the script itself among them.
    pub sources: Vec<Source>,
    pub(super) frames: Recycled<Vec<Frame>>,
}

impl Default for Origins {
    fn default() -> Self {
        Origins { sources: Vec::with_capacity(32), frames: recycled!(Vec<Frame>) }
    }
}

impl Origins {
    /// The place in a file's own text that `pos` was expanded from: a source's index, and an offset.
    pub fn written_at(&self, mut pos: Pos) -> (usize, u32) {
        loop {
            let frame = &self.frames[pos.frame as usize];
            match frame.call {
                Some((_, call)) => pos = call,
                None => return (frame.source as usize, pos.offset),
            }
        }
    }

    /// A source's index and a line in it, from 0.
    pub fn line_of(&self, pos: Pos) -> (usize, u32) {
        let (source, offset) = self.written_at(pos);
        (source, self.sources[source].unit.text.line_and_column(offset).0)
    }

    pub fn location(&self, pos: Pos) -> Location {
        let (source, offset) = self.written_at(pos);
        self.location_in(source, offset)
    }

    pub fn location_in(&self, source: usize, offset: u32) -> Location {
        let Source { name, unit } = &self.sources[source];
        unit.location(name, offset)
    }

    /// Points at the line that the author wrote, then at each macro on the way, outermost first.
    pub fn diagnostic(&self, code: Code, pos: Pos, message: impl Into<String>) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(code, message).at(self.location(pos));
        let mut chain = Vec::new();
        let mut pos = pos;
        while let Frame { source, call: Some((name, call)) } = self.frames[pos.frame as usize] {
            chain.push((name, source as usize, pos.offset));
            pos = call;
        }
        if chain.len() > NOTES_SHOWN {
            chain.drain(NOTES_SHOWN / 2..chain.len() - NOTES_SHOWN / 2);
        }
        for (name, source, offset) in chain.into_iter().rev() {
            diagnostic = diagnostic
                .note(format!("expanded from macro `{}`", name.spelling()), Some(self.location_in(source, offset)));
        }
        diagnostic
    }
}
