//! The macros that a file defines, whatever `#if` they are under.

use crate::Unit;
use crate::lex::{Token, TokenKind};
use vaultbake_facts::MacroDefinition;

pub fn macro_definitions(unit: &Unit) -> impl Iterator<Item = MacroDefinition<'_>> {
    let mut line = 0;
    unit.macros.iter().filter_map(move |definition| {
        let column;
        (line, column) = unit.text.line_and_column_from(line, definition.name.offset);
        let body = if definition.parameters.is_none() { unwrapped(&unit.tokens[definition.body()]) } else { &[] };
        let is_int = |token: &Token| token.kind() == TokenKind::Int;
        let number = match body {
            [digits] if is_int(digits) => Some(digits.symbol.meaning.bits as i32),
            [sign, digits] if sign.text() == b"-" && is_int(digits) => {
                Some((digits.symbol.meaning.bits as i32).wrapping_neg())
            }
            _ => None,
        };
        let alias = match body {
            [name] if name.is_identifier() => str::from_utf8(name.text()).ok(),
            _ => None,
        };
        let rest = &unit.text.bytes[definition.name.offset as usize + unit.text_of(definition).len()..];
        let rest = &rest[..memchr::memchr(b'\n', rest).filter(|_| number.is_some()).unwrap_or(0)];
        let remark = rest.utf8_chunks().next().map_or("", |chunk| chunk.valid().trim());
        let name = str::from_utf8(definition.name.text()).ok()?;
        Some(MacroDefinition { name, line: line + 1, column, number, alias, remark })
    })
}

fn unwrapped(mut tokens: &[Token]) -> &[Token] {
    while let [open, inner @ .., close] = tokens
        && (open.kind(), close.kind()) == (TokenKind::LeftParen, TokenKind::RightParen)
    {
        tokens = inner;
    }
    tokens
}
