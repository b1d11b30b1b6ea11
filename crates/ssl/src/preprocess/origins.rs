//! Where each token came from: the file that it was written in, and the macros that carried it.

use super::SourceFile;
use crate::lex::{Pos, Symbol, Token};
use crate::recycled::{Recycled, recycled};
use vaultbake_diagnostics::{Code, Diagnostic, Location};

/// A longer chain of macros is shown by its two ends.
const NOTES_SHOWN: usize = 8;
/// A message may quote a token of any length, and a script may have thousands of messages.
const MESSAGE_BYTES: usize = 1000;

pub struct OriginFrame {
    /// The index of the source that this frame's offsets point into.
    pub source: u32,
    /// For an expansion, this is the frame of the macro that the file's own text called. Otherwise it is this frame.
    pub outermost: u32,
    /// The frame of an expansion has the macro's name, and the place where it was called.
    pub call: Option<(Symbol, Pos)>,
}

pub struct Origins {
    /// There is a source for the script itself, and one for each inclusion of a file.
    pub sources: Vec<SourceFile>,
    pub(super) frames: Recycled<Vec<OriginFrame>>,
}

impl Default for Origins {
    fn default() -> Self {
        Origins { sources: Vec::with_capacity(32), frames: recycled!(Vec<OriginFrame>) }
    }
}

impl Origins {
    /// Returns the place in a file's own text that `pos` was expanded from, as a source's index and an offset.
    pub fn written_at(&self, pos: Pos) -> (usize, u32) {
        let outermost = &self.frames[self.frames[pos.frame as usize].outermost as usize];
        let pos = outermost.call.map_or(pos, |(_, call)| call);
        (self.frames[pos.frame as usize].source as usize, pos.offset)
    }

    /// Returns the place where the token at `pos` is spelled, which may be in the body of a macro.
    pub fn spelled_at(&self, pos: Pos) -> (usize, u32) {
        (self.frames[pos.frame as usize].source as usize, pos.offset)
    }

    /// Does what [`Origins::expansions`] does, and adds the index of the source that defines each macro.
    pub fn expansions_with_sources(&self) -> impl Iterator<Item = (Symbol, Pos, usize)> {
        self.frames.iter().filter_map(|frame| frame.call.map(|(name, pos)| (name, pos, frame.source as usize)))
    }

    /// Returns the name of the macro in whose body `pos` lies.
    #[inline]
    pub fn macro_at(&self, pos: Pos) -> Option<Symbol> {
        self.frames[pos.frame as usize].call.map(|(name, _)| name)
    }

    /// Adds the frame in which `name`, a macro of `source`, is expanded, and returns its number.
    #[inline(always)]
    pub(super) fn add_expansion(&mut self, name: Token, source: u32) -> u32 {
        let (number, caller) = (self.frames.len() as u32, &self.frames[name.pos().frame as usize]);
        let outermost = if caller.call.is_some() { caller.outermost } else { number };
        self.frames.push(OriginFrame { source, outermost, call: Some((name.symbol, name.pos())) });
        number
    }

    /// Returns the name and the place of each call of a macro, in the order of their expansion.
    pub fn expansions(&self) -> impl Iterator<Item = (Symbol, Pos)> {
        self.frames.iter().filter_map(|frame| frame.call)
    }

    /// Returns the index of the source in which `pos` was written, and its line there, counted from 0.
    pub fn line_of(&self, pos: Pos) -> (usize, u32) {
        let (source, offset) = self.written_at(pos);
        (source, self.sources[source].unit.text.line_and_column(offset).0)
    }

    pub fn location(&self, pos: Pos) -> Location {
        let (source, offset) = self.written_at(pos);
        self.location_in(source, offset)
    }

    pub fn location_in(&self, source: usize, offset: u32) -> Location {
        let SourceFile { name, unit } = &self.sources[source];
        unit.location(name, offset)
    }

    /// Points at the line that the author wrote, then at each macro on the way, outermost first.
    pub fn diagnostic(&self, code: Code, pos: Pos, message: impl Into<String>) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(code, shortened(message.into().as_bytes())).at(self.location(pos));
        let mut chain = Vec::new();
        let mut pos = pos;
        while let OriginFrame { source, call: Some((name, call)), .. } = self.frames[pos.frame as usize] {
            chain.push((name, source as usize, pos.offset));
            pos = call;
        }
        if chain.len() > NOTES_SHOWN {
            chain.drain(NOTES_SHOWN / 2..chain.len() - NOTES_SHOWN / 2);
        }
        for (name, source, offset) in chain.into_iter().rev() {
            diagnostic = diagnostic.expanded_from(&shortened(name.text), self.location_in(source, offset));
        }
        diagnostic
    }
}

/// Leaves out the middle of a text that is too long for a message.
fn shortened(text: &[u8]) -> String {
    if text.len() <= MESSAGE_BYTES {
        return String::from_utf8_lossy(text).into_owned();
    }
    [&text[..MESSAGE_BYTES / 2], &text[text.len() - MESSAGE_BYTES / 2..]].map(String::from_utf8_lossy).join("...")
}
