//! Numbers, characters and strings.

use super::{ParseResult, SslParser};
use crate::ast::Constant;
use crate::lex::{TokenKind, literal};
use crate::limits;
use vaultbake_diagnostics::Code;

impl SslParser<'_, '_> {
    pub(super) fn constant(&mut self) -> ParseResult<Constant> {
        let token = self.token();
        let constant = match self.kind {
            TokenKind::Int => Constant::Int(token.symbol.meaning.bits as i32),
            TokenKind::Float => Constant::Float(f32::from_bits(token.symbol.meaning.bits)),
            TokenKind::Char => Constant::Int(
                literal::character(token.text()).ok_or_else(|| self.expected("one character between single quotes"))?,
            ),
            TokenKind::String | TokenKind::RawString => return Ok(self.string()),
            TokenKind::Name if self.find(token).is_none() => {
                self.resolve(token);
                Constant::Int(0)
            }
            _ => return Err(self.expected("a constant")),
        };
        self.advance();
        Ok(constant)
    }

    /// Strings that stand side by side are one.
    fn string(&mut self) -> Constant {
        let (pos, is_raw) = (self.pos(), self.kind == TokenKind::RawString);
        let mut value = std::mem::take(&mut self.spare_bytes);
        value.clear();
        loop {
            let token = self.advance();
            if is_raw && token.kind() == TokenKind::String {
                value.extend_from_slice(&token.text()[1..token.text().len() - 1]);
            } else if let Some(letter) = literal::append_string(token.text(), &mut value) {
                let message = format!(
                    "`\\{}` is no escape, and the backslash is dropped; write `\\\\` to keep it",
                    char::from(letter)
                );
                self.report(Code::UnknownEscape, token.pos(), message);
            }
            if self.kind != TokenKind::String || value.len() > limits::STRING_BYTES {
                let id = self.add_string(&value, pos);
                self.spare_bytes = value;
                return Constant::String(id);
            }
        }
    }
}
