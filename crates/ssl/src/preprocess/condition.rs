//! Evaluates the expressions of `#if`, which work on C's integers, 64 bits wide.

use super::{Preprocessor, Stopped};
use crate::lex::{Pos, Token, TokenKind, intern, literal};
use crate::limits;
use vaultbake_diagnostics::Code;

/// The binary operators, from those that bind most loosely to those that bind most tightly.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

#[derive(Clone, Copy)]
struct Number {
    value: i64,
    unsigned: bool,
}

impl From<bool> for Number {
    fn from(truth: bool) -> Self {
        Number { value: truth.into(), unsigned: false }
    }
}

type Evaluated = Result<Number, (Pos, String)>;

impl<'a> Preprocessor<'a, '_> {
    pub(super) fn condition(&mut self, directive: Pos, tokens: &[Token]) -> Result<bool, Stopped> {
        let tokens = self.settle_defined(tokens);
        let expanded = self.expand_alone(tokens)?;
        let tokens = self.settle_defined(expanded);
        let mut evaluator = Evaluator { tokens, directive, depth: 0 };
        let outcome = evaluator.conditional(true).and_then(|number| match evaluator.tokens {
            [] => Ok(number),
            _ => Err(evaluator.expected("an operator")),
        });
        let code = if evaluator.depth > limits::NESTING { Code::Limit } else { Code::Directive };
        outcome.map(|number| number.value != 0).or_else(|(pos, message)| {
            self.stop(code, pos, message);
            self.go_on_if_tolerant().map(|()| true)
        })
    }

    /// Replaces `defined X` and `defined(X)` by 1 or 0.
    fn settle_defined(&mut self, mut tokens: &[Token]) -> &'a [Token] {
        let start = self.output.len();
        while let Some(&first) = tokens.split_off_first() {
            let (name, rest) = match tokens {
                _ if first.text() != b"defined" => (None, tokens),
                [open, name, close, rest @ ..]
                    if (open.kind(), close.kind()) == (TokenKind::LeftParen, TokenKind::RightParen) =>
                {
                    (Some(name), rest)
                }
                [name, rest @ ..] if name.is_identifier() => (Some(name), rest),
                _ => (None, tokens),
            };
            let answer = |name: &Token| {
                Token::new(intern(if self.ask(*name, name.pos()).is_defined() { b"1" } else { b"0" }), first.pos())
            };
            let settled = name.map_or(first, answer);
            self.output.push(settled);
            tokens = rest;
        }
        self.take_back(start)
    }
}

/// `live` is false in operands that C does not evaluate, where dividing by zero is no error.
struct Evaluator<'a> {
    tokens: &'a [Token],
    directive: Pos,
    depth: usize,
}

impl Evaluator<'_> {
    fn expected(&self, what: &str) -> (Pos, String) {
        match self.tokens.first() {
            Some(token) => {
                (token.pos(), format!("expected {what} in this condition, found `{}`", token.symbol.spelling()))
            }
            None => (self.directive, format!("this condition ends where {what} should be")),
        }
    }

    fn take(&mut self, spelling: &str) -> bool {
        self.tokens.first().is_some_and(|token| token.text() == spelling.as_bytes())
            && self.tokens.split_off_first().is_some()
    }

    fn nested(&mut self, evaluate: impl FnOnce(&mut Self) -> Evaluated) -> Evaluated {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err((self.directive, format!("this condition nests deeper than the limit of {}", limits::NESTING)));
        }
        evaluate(self).inspect(|_| self.depth -= 1)
    }

    fn conditional(&mut self, live: bool) -> Evaluated {
        let test = self.binary(0, live)?;
        if !self.take("?") {
            return Ok(test);
        }
        let yes = self.nested(|this| this.conditional(live && test.value != 0))?;
        if !self.take(":") {
            return Err(self.expected("`:`"));
        }
        let no = self.nested(|this| this.conditional(live && test.value == 0))?;
        Ok(Number { value: if test.value != 0 { yes.value } else { no.value }, unsigned: yes.unsigned || no.unsigned })
    }

    fn binary(&mut self, level: usize, live: bool) -> Evaluated {
        let Some(operators) = LEVELS.get(level) else { return self.operand(live) };
        let mut left = self.binary(level + 1, live)?;
        while let Some(&operator) = operators.iter().find(|operator| self.take(operator)) {
            let settled = operator == "&&" && left.value == 0 || operator == "||" && left.value != 0;
            let right = self.binary(level + 1, live && !settled)?;
            left = match apply(operator, left, right) {
                Some(result) => result,
                None if live => return Err((self.directive, "this condition divides by zero".into())),
                None => left,
            };
        }
        Ok(left)
    }

    fn operand(&mut self, live: bool) -> Evaluated {
        if let Some(sign) = ["-", "+", "~", "!"].into_iter().find(|sign| self.take(sign)) {
            let number = self.nested(|this| this.operand(live))?;
            return Ok(match sign {
                "-" => Number { value: number.value.wrapping_neg(), ..number },
                "~" => Number { value: !number.value, ..number },
                "!" => (number.value == 0).into(),
                _ => number,
            });
        }
        if self.take("(") {
            let number = self.nested(|this| this.conditional(live))?;
            return if self.take(")") { Ok(number) } else { Err(self.expected("`)`")) };
        }
        let number =
            self.tokens.first().and_then(|&token| value_of(token)).ok_or_else(|| self.expected("an integer"))?;
        self.tokens = &self.tokens[1..];
        Ok(number)
    }
}

fn value_of(token: Token) -> Option<Number> {
    if token.is_identifier() {
        return (token.text() != b"defined").then_some(false.into());
    }
    if token.kind() == TokenKind::Char {
        return literal::character(token.text()).map(|value| Number { value: value.into(), unsigned: false });
    }
    let spelling = token.symbol.spelling().to_lowercase();
    let digits = spelling.trim_end_matches(['u', 'l']);
    let (digits, radix) = match digits.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ => (digits, if digits.starts_with('0') { 8 } else { 10 }),
    };
    let value = u64::from_str_radix(digits, radix).ok()? as i64;
    Some(Number { value, unsigned: value < 0 || spelling.contains('u') })
}

fn apply(operator: &str, left: Number, right: Number) -> Option<Number> {
    let unsigned = if matches!(operator, "<<" | ">>") { left.unsigned } else { left.unsigned || right.unsigned };
    let widen = |number: Number| if unsigned { i128::from(number.value as u64) } else { i128::from(number.value) };
    let (a, b) = (widen(left), widen(right));
    let value = match operator {
        "||" => return Some((a != 0 || b != 0).into()),
        "&&" => return Some((a != 0 && b != 0).into()),
        "==" => return Some((a == b).into()),
        "!=" => return Some((a != b).into()),
        "<" => return Some((a < b).into()),
        ">" => return Some((a > b).into()),
        "<=" => return Some((a <= b).into()),
        ">=" => return Some((a >= b).into()),
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "<<" => a << b.clamp(0, 64),
        ">>" => a >> b.clamp(0, 64),
        "+" => a + b,
        "-" => a - b,
        "*" => a.wrapping_mul(b),
        "/" => a.checked_div(b)?,
        _ => a.checked_rem(b)?,
    };
    Some(Number { value: value as i64, unsigned })
}
