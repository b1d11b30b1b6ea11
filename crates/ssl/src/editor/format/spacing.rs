//! The blank, or none, between two tokens of a line.

use crate::lex::{Token, TokenKind, would_join};
use TokenKind::*;

pub fn is_binary_operator(kind: TokenKind) -> bool {
    matches!(
        kind,
        Plus | Minus
            | Star
            | Slash
            | Percent
            | Caret
            | Div
            | Equal
            | NotEqual
            | Less
            | Greater
            | LessEqual
            | GreaterEqual
            | Assign
            | AddAssign
            | SubAssign
            | MulAssign
            | DivAssign
            | And
            | Or
            | AndAlso
            | OrElse
            | BwAnd
            | BwOr
            | BwXor
    )
}

fn ends_operand(kind: TokenKind) -> bool {
    matches!(kind, Name | Builtin | Int | Float | Char | String | RawString | RightParen | RightBracket | RightBrace)
}

/// `before` is the line so far. Where SSL has no one habit, the author's choice stays.
pub fn between(before: &[Token], next: Token, had_blank: bool) -> &'static str {
    let last = before[before.len() - 1];
    // A `-` that starts a line may be a sign, or may go on from the line above.
    let is_sign = last.kind() == Minus && before.len() > 1 && !ends_operand(before[before.len() - 2].kind());
    let is_keyword = |token: Token| {
        token.is_identifier() && !ends_operand(token.kind()) && !matches!(token.kind(), Floor | Cancel | Not | BwNot)
    };
    let wants_blank = match (last.kind(), next.kind()) {
        (Other | MixedNumber, _) | (_, Other | MixedNumber) => had_blank,
        (Minus, _) if before.len() == 1 => had_blank,
        (_, Comma | Semicolon | RightParen | RightBracket) | (LeftParen | LeftBracket, _) => false,
        _ if is_sign => false,
        (Comma | Semicolon, _) => true,
        (one, other) if is_binary_operator(one) || is_binary_operator(other) => true,
        _ => {
            had_blank
                || is_keyword(last) && !matches!(next.kind(), Colon | Dot)
                || is_keyword(next) && !matches!(last.kind(), Dot | At)
        }
    };
    if wants_blank || had_blank && would_join(last, next) { " " } else { "" }
}
