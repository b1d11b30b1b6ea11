//! Expressions. SSL has four levels of binary operators, all binding left to right: `and` with
//! `or`; one comparison; `+` and `-` with the bitwise operators; and `*`, `/`, `%` and `^`.

use super::{Parsed, Parser};
use crate::diagnostic::Code;
use crate::ssl::ast::{Binary, Constant, Expr, Logical, Unary, ZERO};
use crate::ssl::lex::{Kind, literal};
use crate::ssl::limits;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.deepen()?;
        let first = self.factor();
        // Most expressions are one operand.
        if matches!(self.kind, Kind::RightParen | Kind::Comma | Kind::Semicolon | Kind::Then) {
            self.nesting -= 1;
            return first;
        }
        self.operators_after(first?)
    }

    fn operators_after(&mut self, first: Expr) -> Parsed<Expr> {
        let mut expr = self.comparison(first)?;
        loop {
            let logical = match self.kind {
                Kind::And | Kind::Or => Logical { is_or: self.kind == Kind::Or, always_short: false },
                Kind::AndAlso | Kind::OrElse => Logical { is_or: self.kind == Kind::OrElse, always_short: true },
                _ => break,
            };
            self.take_operator()?;
            let next = self.factor()?;
            expr = Expr::Logical(logical, Box::new([expr, self.comparison(next)?]));
        }
        if self.take(Kind::If) {
            let test = self.expression()?;
            self.expect(Kind::Else)?;
            expr = Expr::Conditional(Box::new([test, expr, self.expression()?]));
        }
        self.nesting -= 1;
        Ok(expr)
    }

    /// A chain of operators makes a tree as deep as it is long, so its length is limited too.
    pub(super) fn take_operator(&mut self) -> Parsed<()> {
        self.operators += 1;
        if self.operators > limits::OPERATORS {
            return Err(
                self.give_up(self.pos(), format!("this statement passes the limit of {} operators", limits::OPERATORS))
            );
        }
        self.advance();
        Ok(())
    }

    /// Each level takes the first operand, already parsed.
    #[inline(always)]
    fn comparison(&mut self, first: Expr) -> Parsed<Expr> {
        let left = self.sum(first)?;
        let operator = match self.kind {
            Kind::Equal => Binary::Equal,
            Kind::NotEqual => Binary::NotEqual,
            Kind::Less => Binary::Less,
            Kind::Greater => Binary::Greater,
            Kind::LessEqual => Binary::LessEqual,
            Kind::GreaterEqual => Binary::GreaterEqual,
            _ => return Ok(left),
        };
        self.advance();
        let next = self.factor()?;
        Ok(Expr::Binary(operator, Box::new([left, self.sum(next)?])))
    }

    #[inline(always)]
    fn sum(&mut self, first: Expr) -> Parsed<Expr> {
        let mut expr = self.product(first)?;
        loop {
            let operator = match self.kind {
                Kind::Plus => Binary::Add,
                Kind::Minus => Binary::Subtract,
                Kind::BwAnd => Binary::BitAnd,
                Kind::BwOr => Binary::BitOr,
                Kind::BwXor => Binary::BitXor,
                _ => return Ok(expr),
            };
            self.take_operator()?;
            let next = self.factor()?;
            expr = Expr::Binary(operator, Box::new([expr, self.product(next)?]));
        }
    }

    #[inline(always)]
    fn product(&mut self, first: Expr) -> Parsed<Expr> {
        let continues = matches!(self.kind, Kind::Star | Kind::Slash | Kind::Percent | Kind::Div | Kind::Caret);
        if continues { self.multiplications(first) } else { Ok(first) }
    }

    fn multiplications(&mut self, mut expr: Expr) -> Parsed<Expr> {
        loop {
            let operator = match self.kind {
                Kind::Star => Binary::Multiply,
                Kind::Slash => Binary::Divide,
                Kind::Percent => Binary::Modulo,
                Kind::Div => Binary::UnsignedDivide,
                Kind::Caret => Binary::Power,
                _ => return Ok(expr),
            };
            let (pos, errors) = (self.pos(), self.errors);
            self.take_operator()?;
            let right = self.factor()?;
            let divides = matches!(operator, Binary::Divide | Binary::Modulo | Binary::UnsignedDivide);
            if divides
                && errors == self.errors
                && matches!(right, Expr::Constant(Constant::Int(0) | Constant::Float(0.0)))
            {
                self.report(Code::DivisionByZero, pos, "this divides by zero");
            }
            expr = Expr::Binary(operator, Box::new([expr, right]));
        }
    }

    fn factor(&mut self) -> Parsed<Expr> {
        if self.implied_one {
            self.implied_one = false;
            return Ok(Expr::Constant(Constant::Int(1)));
        }
        let unary = match self.kind {
            Kind::Int => return Ok(Expr::Constant(Constant::Int(self.advance().symbol.meaning.bits as i32))),
            Kind::LeftParen => {
                self.advance();
                // Most parentheses are a header's, round one number.
                let expr = if self.kind == Kind::Int && self.next_kind() == Kind::RightParen {
                    self.factor()?
                } else {
                    self.expression()?
                };
                self.expect(Kind::RightParen)?;
                return Ok(expr);
            }
            Kind::Builtin => return self.builtin_value(),
            Kind::Name => return self.named_value(),
            Kind::At => return self.procedure_by_name(),
            Kind::Float | Kind::Char | Kind::String | Kind::RawString => {
                let constant = self.constant()?;
                let is_call = matches!(constant, Constant::String(_)) && self.kind == Kind::LeftParen;
                return if is_call { self.call(Expr::Constant(constant), None) } else { Ok(Expr::Constant(constant)) };
            }
            Kind::LeftBracket | Kind::LeftBrace => return self.array_literal(),
            Kind::Minus => Unary::Negate,
            Kind::Not => Unary::Not,
            Kind::BwNot => Unary::BitNot,
            Kind::Floor => Unary::Floor,
            _ => return Err(self.expected("an expression")),
        };
        self.advance();
        self.deepen()?;
        let operand = self.factor()?;
        self.nesting -= 1;
        Ok(Expr::Unary(unary, Box::new(operand)))
    }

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
        let mut value = Vec::with_capacity(self.token().text().len());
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
                return Constant::String(self.add_string(&value, pos));
            }
        }
    }

    fn named_value(&mut self) -> Parsed<Expr> {
        let name = self.advance();
        match self.resolve(name) {
            Expr::Procedure(index) => {
                self.refuse_inline(index, name.pos());
                match (self.wants_procedure, self.kind) {
                    (true, Kind::LeftParen) => {
                        Err(self
                            .syntax_error(self.pos(), "this argument takes a procedure: name it without `(`".into()))
                    }
                    (true, _) => Ok(Expr::Procedure(index)),
                    (false, _) => self.call(Expr::Procedure(index), Some((index, name.pos()))),
                }
            }
            variable => match self.kind {
                Kind::LeftParen => {
                    self.warn_if_shadowing(name);
                    self.call(variable, None)
                }
                Kind::LeftBracket | Kind::Dot => self.element(variable).map(Self::read_element),
                _ => Ok(variable),
            },
        }
    }

    fn procedure_by_name(&mut self) -> Parsed<Expr> {
        self.advance();
        let name = self.name()?;
        match self.resolve(name) {
            Expr::Procedure(index) => {
                self.refuse_inline(index, name.pos());
                if self.program.procedures[index as usize].name_string.is_none() {
                    self.program.procedures[index as usize].name_string =
                        Some(self.add_string(name.text(), name.pos()));
                }
                return Ok(Expr::ProcedureName(index));
            }
            Expr::Var(_) => {
                self.report(Code::InvalidUse, name.pos(), "`@` gives the name of a procedure, not of a variable")
            }
            _ => {}
        }
        Ok(ZERO)
    }
}
