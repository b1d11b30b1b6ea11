//! The source text at a place, for tools that quote the author's own words.

use super::Origins;
use crate::lex::Pos;

impl Origins {
    /// The text from `pos` to the end of the file in which that token is spelled, which may be a macro's body.
    pub fn text_from(&self, pos: Pos) -> &[u8] {
        let source = &self.sources[self.frames[pos.frame as usize].source as usize];
        source.unit.text.bytes.get(pos.offset as usize..).unwrap_or_default()
    }
}
