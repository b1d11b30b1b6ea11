//! What only an editor asks of the preprocessor.

use super::{Preprocessor, Stopped, Unit};
use crate::lex::{Pos, Token, TokenKind};

impl Preprocessor<'_, '_> {
    pub(super) fn go_on_if_tolerant(&self) -> Result<(), Stopped> {
        if self.is_tolerant { Ok(()) } else { Err(Stopped) }
    }

    /// Whether the `(` that was just read from a file is still open at the next procedure or directive. Its
    /// arguments would swallow the rest of the script.
    #[cold]
    pub(super) fn is_call_unfinished(&self) -> bool {
        let mut depth = 1;
        let is_closed = self.run.tokens.iter().take_while(|token| token.kind() != TokenKind::Procedure).any(|token| {
            depth += i32::from(token.kind() == TokenKind::LeftParen) - i32::from(token.kind() == TokenKind::RightParen);
            depth == 0
        });
        self.outer_runs.is_empty() && !is_closed
    }

    #[cold]
    pub(super) fn expand_only(&mut self, unit: &Unit, tokens: &[Token]) -> Result<(), Stopped> {
        let offset = tokens.first().map_or(0, |first| first.offset);
        while self.next_text(false)? {
            let passed = std::mem::take(&mut self.run.tokens);
            if std::ptr::eq(self.units[self.reading.source], unit) && passed[passed.len() - 1].offset >= offset {
                break;
            }
        }
        let placeless = tokens.iter().map(|token| Token::new(token.symbol, Pos::default()).spaced(token.is_spaced()));
        let expanded = self.expand_alone(self.arena.alloc_slice_fill_iter(placeless))?;
        self.output.extend_from_slice(expanded);
        Ok(())
    }
}
