//! Expressions. SSL has four levels of binary operators, all binding left to right: `and` with
//! `or`; one comparison; `+` and `-` with the bitwise operators; and `*`, `/`, `%` and `^`.
//!
//! Each function writes to the `place` where its expression will stay, since moving one costs more
//! than parsing it.

use super::{Failed, ParseResult, SslParser};
use crate::ast::{Binary, Constant, Expr, Logical, Unary, WritingSlip};
use crate::lex::TokenKind;
use crate::limits;
use vaultbake_diagnostics::Code;

impl<'t> SslParser<'_, 't> {
    /// Parses an expression into the arena, for a statement to hold.
    #[inline(always)]
    pub(super) fn expression(&mut self) -> ParseResult<&'t mut Expr<'t>> {
        let place = self.arena.keep(Expr::ZERO);
        self.expression_into(place).map(|()| place)
    }

    /// Parses an expression and returns it by value, for a larger expression to hold.
    pub(super) fn operand(&mut self) -> ParseResult<Expr<'t>> {
        let mut expr = Expr::ZERO;
        self.expression_into(&mut expr).map(|()| expr)
    }

    #[inline(always)]
    pub(super) fn expression_into(&mut self, place: &mut Expr<'t>) -> ParseResult<()> {
        self.open_expression()?;
        let first = self.factor(place);
        // Most expressions are one operand.
        if matches!(self.kind, TokenKind::RightParen | TokenKind::Comma | TokenKind::Semicolon | TokenKind::Then) {
            self.open_expressions -= 1;
            return first;
        }
        first.and_then(|()| self.operators_after(place))
    }

    /// This and the levels below it find the first operand already in `place`.
    #[inline(never)]
    fn operators_after(&mut self, place: &mut Expr<'t>) -> ParseResult<()> {
        self.comparison(place)?;
        let (mut follows_or, mut has_and) = (false, false);
        loop {
            let logical = match self.kind {
                TokenKind::And | TokenKind::Or => Logical { is_or: self.kind == TokenKind::Or, always_short: false },
                TokenKind::AndAlso | TokenKind::OrElse => {
                    Logical { is_or: self.kind == TokenKind::OrElse, always_short: true }
                }
                _ => break,
            };
            if std::mem::replace(&mut follows_or, logical.is_or) && !logical.is_or {
                let slip = if has_and { WritingSlip::AndOnBothSidesOfOr } else { WritingSlip::AndAfterOr };
                self.note_slip(self.pos(), slip);
            }
            has_and |= !logical.is_or;
            self.take_operator()?;
            let pair = self.pair_with_next_factor(place)?;
            self.comparison(&mut pair[1])?;
            *place = Expr::Logical(logical, pair);
        }
        if self.take(TokenKind::If) {
            let test = self.operand()?;
            self.expect(TokenKind::Else)?;
            let parts = [test, std::mem::replace(place, Expr::ZERO), self.operand()?];
            *place = Expr::Conditional(self.arena.keep(parts));
        }
        self.open_expressions -= 1;
        Ok(())
    }

    #[inline(always)]
    fn pair_with_next_factor(&mut self, left: &mut Expr<'t>) -> ParseResult<&'t mut [Expr<'t>; 2]> {
        let pair = self.arena.keep([std::mem::replace(left, Expr::ZERO), Expr::ZERO]);
        self.factor(&mut pair[1]).map(|()| pair)
    }

    /// A chain of operators makes a tree as deep as it is long, so its length is limited too.
    #[inline(always)]
    pub(super) fn take_operator(&mut self) -> ParseResult<()> {
        self.operators += 1;
        if self.operators > limits::OPERATORS {
            return Err(self.too_many_operators());
        }
        self.step();
        Ok(())
    }

    #[cold]
    fn too_many_operators(&mut self) -> Failed {
        self.give_up(self.pos(), format!("this statement passes the limit of {} operators", limits::OPERATORS))
    }

    #[inline(always)]
    fn comparison(&mut self, place: &mut Expr<'t>) -> ParseResult<()> {
        self.sum(place)?;
        let operator = match self.kind {
            TokenKind::Equal => Binary::Equal,
            TokenKind::NotEqual => Binary::NotEqual,
            TokenKind::Less => Binary::Less,
            TokenKind::Greater => Binary::Greater,
            TokenKind::LessEqual => Binary::LessEqual,
            TokenKind::GreaterEqual => Binary::GreaterEqual,
            _ => return Ok(()),
        };
        self.step();
        let pair = self.pair_with_next_factor(place)?;
        self.sum(&mut pair[1])?;
        *place = Expr::Binary(operator, pair);
        Ok(())
    }

    #[inline(always)]
    fn sum(&mut self, place: &mut Expr<'t>) -> ParseResult<()> {
        self.product(place)?;
        loop {
            let operator = match self.kind {
                TokenKind::Plus => Binary::Add,
                TokenKind::Minus => Binary::Subtract,
                TokenKind::BwAnd => Binary::BitAnd,
                TokenKind::BwOr => Binary::BitOr,
                TokenKind::BwXor => Binary::BitXor,
                _ => return Ok(()),
            };
            self.take_operator()?;
            if self.kind == TokenKind::Char && operator == Binary::Add {
                self.check_added_character(place);
            }
            let pair = self.pair_with_next_factor(place)?;
            self.product(&mut pair[1])?;
            *place = Expr::Binary(operator, pair);
        }
    }

    #[inline(always)]
    fn product(&mut self, place: &mut Expr<'t>) -> ParseResult<()> {
        let continues = matches!(
            self.kind,
            TokenKind::Star | TokenKind::Slash | TokenKind::Percent | TokenKind::Div | TokenKind::Caret
        );
        if continues { self.multiplications(place) } else { Ok(()) }
    }

    #[inline(never)]
    fn multiplications(&mut self, place: &mut Expr<'t>) -> ParseResult<()> {
        loop {
            let operator = match self.kind {
                TokenKind::Star => Binary::Multiply,
                TokenKind::Slash => Binary::Divide,
                TokenKind::Percent => Binary::Modulo,
                TokenKind::Div => Binary::UnsignedDivide,
                TokenKind::Caret => Binary::Power,
                _ => return Ok(()),
            };
            let (pos, errors) = (self.pos(), self.errors);
            self.take_operator()?;
            let pair = self.pair_with_next_factor(place)?;
            let divides = matches!(operator, Binary::Divide | Binary::Modulo | Binary::UnsignedDivide);
            if divides
                && errors == self.errors
                && matches!(pair[1], Expr::Constant(Constant::Int(0) | Constant::Float(0.0)))
            {
                self.report(Code::DivisionByZero, pos, "this divides by zero");
            }
            *place = Expr::Binary(operator, pair);
        }
    }

    #[inline(always)]
    fn factor(&mut self, place: &mut Expr<'t>) -> ParseResult<()> {
        match self.kind {
            _ if self.implied_one => (*place, self.implied_one) = (Expr::int(1), false),
            TokenKind::Int => *place = Expr::int(self.advance().symbol.meaning.bits as i32),
            TokenKind::LeftParen => return self.parenthesized(place),
            TokenKind::Builtin => return self.builtin_value(place),
            TokenKind::Name => return self.named_value(place),
            _ => return self.rare_factor(place),
        }
        Ok(())
    }

    #[inline(never)]
    fn parenthesized(&mut self, place: &mut Expr<'t>) -> ParseResult<()> {
        self.step();
        // Most parentheses come from a header and hold one number, so that case takes a short cut.
        if self.kind == TokenKind::Int
            && self.next_kind() == TokenKind::RightParen
            && self.open_expressions <= limits::NESTING
        {
            *place = Expr::int(self.advance().symbol.meaning.bits as i32);
        } else {
            self.expression_into(place)?;
        }
        self.expect(TokenKind::RightParen)
    }

    #[inline(never)]
    fn rare_factor(&mut self, place: &mut Expr<'t>) -> ParseResult<()> {
        let unary = match self.kind {
            TokenKind::At => return self.procedure_by_name().map(|name| *place = name),
            TokenKind::Float | TokenKind::Char | TokenKind::String | TokenKind::RawString => {
                let constant = self.constant()?;
                let is_call = matches!(constant, Constant::String(_)) && self.kind == TokenKind::LeftParen;
                *place = if is_call { self.call(Expr::Constant(constant), None)? } else { Expr::Constant(constant) };
                return Ok(());
            }
            TokenKind::LeftBracket | TokenKind::LeftBrace => return self.array_literal().map(|array| *place = array),
            TokenKind::Minus => Unary::Negate,
            TokenKind::Not => Unary::Not,
            TokenKind::BwNot => Unary::BitNot,
            TokenKind::Floor => Unary::Floor,
            _ => return Err(self.expected("an expression")),
        };
        self.step();
        self.open_expression()?;
        let operand = self.arena.keep(Expr::ZERO);
        self.factor(operand)?;
        self.open_expressions -= 1;
        *place = Expr::Unary(unary, operand);
        Ok(())
    }

    #[inline(never)]
    fn named_value(&mut self, place: &mut Expr<'t>) -> ParseResult<()> {
        let name = self.advance();
        *place = match self.resolve(name) {
            Expr::Var(var) if !matches!(self.kind, TokenKind::LeftParen | TokenKind::LeftBracket | TokenKind::Dot) => {
                Expr::Var(var)
            }
            Expr::Procedure(index) => {
                self.refuse_inline(index, name.pos());
                match (self.wants_procedure, self.kind) {
                    (true, TokenKind::LeftParen) => {
                        let message = "this argument takes a procedure: name it without `(`";
                        return Err(self.syntax_error(self.pos(), message.into()));
                    }
                    (true, _) => Expr::Procedure(index),
                    (false, _) => self.call(Expr::Procedure(index), Some((index, name.pos())))?,
                }
            }
            variable => match self.kind {
                TokenKind::LeftParen => {
                    self.warn_if_shadowing(name);
                    self.call(variable, None)?
                }
                TokenKind::LeftBracket | TokenKind::Dot => {
                    self.element(variable).map(|element| self.read_element(element))?
                }
                _ => variable,
            },
        };
        Ok(())
    }

    fn procedure_by_name(&mut self) -> ParseResult<Expr<'t>> {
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
        Ok(Expr::ZERO)
    }
}
