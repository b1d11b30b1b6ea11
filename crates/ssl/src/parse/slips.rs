//! Notes the likely mistakes that show only in the tokens. The linter reports them.

use super::SslParser;
use crate::ast::{Binary, Constant, Expr, WritingSlip};
use crate::builtins::{Builtin, SelectingArgument, ValueKind};
use crate::lex::{Pos, TokenKind};

impl SslParser<'_, '_> {
    #[cold]
    pub(super) fn note_slip(&mut self, pos: Pos, slip: WritingSlip) {
        if let Some(current) = self.current {
            self.program.procedures[current as usize].slips.push((pos, slip));
        }
    }

    /// Notes an argument, read from the token at `start` on, that is a macro whose name is of another kind.
    pub(super) fn check_argument_name(
        &mut self,
        function: &'static Builtin,
        arguments: &[Expr],
        position: usize,
        start: usize,
    ) {
        let signature = function.signature(|position| match arguments.get(position)? {
            Expr::Constant(Constant::Int(value)) => Some(SelectingArgument::Number(*value)),
            _ => None,
        });
        let (wanted, tokens) = (signature.parameter_kind(position), &self.tokens[start..self.position]);
        let is_telling = match arguments[position] {
            Expr::Constant(_) => wanted.has_named_constants(),
            // Ticks that are divided may well have become seconds.
            Expr::Binary(Binary::Multiply, _) if wanted == ValueKind::Seconds => {
                !tokens.iter().any(|token| matches!(token.kind(), TokenKind::Slash | TokenKind::Div))
            }
            _ => false,
        };
        for token in tokens.iter().filter(|token| is_telling && token.kind() == TokenKind::Int) {
            if let Some(name) = self.input.origins.macro_at(token.pos())
                && let Some(named) = ValueKind::of_macro(name.text)
                && named != wanted
                && (named == ValueKind::Ticks) == (wanted == ValueKind::Seconds)
            {
                let slip = WritingSlip::MisnamedArgument { function: function.name, position, wanted, name, named };
                return self.note_slip(token.pos(), slip);
            }
        }
    }

    /// Notes `"text" + '.'`, when the character is the token in hand.
    #[cold]
    pub(super) fn check_added_character(&mut self, left: &Expr) {
        if is_text(left) {
            self.note_slip(self.pos(), WritingSlip::CharacterAddedToText);
        }
    }
}

fn is_text(expr: &Expr) -> bool {
    match expr {
        Expr::Constant(Constant::String(_)) => true,
        Expr::Builtin(function, _) => function.result_kind() == ValueKind::Text,
        Expr::Binary(Binary::Add, [left, right]) => is_text(right) || is_text(left),
        _ => false,
    }
}
