//! Numbers, characters and strings.

use super::{Parsed, Parser};
use crate::diagnostic::Code;
use crate::ssl::ast::Constant;
use crate::ssl::lex::{Kind, literal};
use crate::ssl::limits;

impl Parser<'_, '_> {
    pub(super) fn constant(&mut self) -> Parsed<Constant> {
        let token = self.token();
        let constant = match self.kind {
            Kind::Int => Constant::Int(token.symbol.meaning.bits as i32),
            Kind::Float => Constant::Float(f32::from_bits(token.symbol.meaning.bits)),
            Kind::Char => Constant::Int(
                literal::character(token.text()).ok_or_else(|| self.expected("one character between single quotes"))?,
            ),
            Kind::String | Kind::RawString => return Ok(self.string()),
            Kind::Name if self.find(token).is_none() => {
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
        let (pos, is_raw) = (self.pos(), self.kind == Kind::RawString);
        let mut value = std::mem::take(&mut self.spare_bytes);
        value.clear();
        loop {
            let token = self.advance();
            if is_raw && token.kind() == Kind::String {
                value.extend_from_slice(&token.text()[1..token.text().len() - 1]);
            } else if let Some(letter) = literal::append_string(token.text(), &mut value) {
                let message = format!(
                    "`\\{}` is no escape, and the backslash is dropped; write `\\\\` to keep it",
                    char::from(letter)
                );
                self.report(Code::UnknownEscape, token.pos(), message);
            }
            if self.kind != Kind::String || value.len() > limits::STRING_BYTES {
                let id = self.add_string(&value, pos);
                self.spare_bytes = value;
                return Constant::String(id);
            }
        }
    }
}
