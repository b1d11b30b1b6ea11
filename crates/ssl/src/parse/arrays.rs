//! sfall's array syntax, lowered to its array functions.

use super::{ParseResult, SslParser};
use crate::ast::{Constant, ENTER_NESTED, Expr, LEAVE_NESTED, Stmt, StmtKind};
use crate::lex::{Token, TokenKind};

impl<'t> SslParser<'_, 't> {
    /// Parses a chain of `[key]` and `.key`, and returns the last array and the last key.
    pub(super) fn element(&mut self, mut array: Expr<'t>) -> ParseResult<[Expr<'t>; 2]> {
        loop {
            let is_dot = self.kind == TokenKind::Dot;
            self.take_operator()?;
            let key = if is_dot {
                let name = self.name()?;
                Expr::Constant(Constant::String(self.add_string(name.text(), name.pos())))
            } else {
                let key = self.operand()?;
                self.expect(TokenKind::RightBracket)?;
                key
            };
            if !matches!(self.kind, TokenKind::Dot | TokenKind::LeftBracket) {
                return Ok([array, key]);
            }
            array = self.read_element([array, key]);
        }
    }

    pub(super) fn read_element(&self, element: [Expr<'t>; 2]) -> Expr<'t> {
        self.arena.builtin_call("get_array", element)
    }

    pub(super) fn element_assignment(&mut self, name: Token, body: &mut Vec<Stmt<'t>>) -> ParseResult<StmtKind<'t>> {
        let root = Expr::Var(self.assignable(name));
        let mut element = self.element(root)?;
        let value = match self.assignment_operator()? {
            None => self.operand()?,
            Some(operator) => {
                // The element is named twice, so anything computed is computed once beforehand.
                for part in element
                    .iter_mut()
                    .filter(|part| !matches!(part, Expr::Var(_) | Expr::Constant(_) | Expr::ProcedureName(_)))
                {
                    let var = self.temporary();
                    body.push(Stmt {
                        pos: name.pos(),
                        kind: StmtKind::Assign(var, self.arena.keep(std::mem::replace(part, Expr::Var(var)))),
                    });
                }
                self.arena.compound(operator, self.read_element(self.arena.copy_each(&element)), self.operand()?)
            }
        };
        let [array, key] = element;
        Ok(StmtKind::Evaluate(self.arena.keep(self.arena.builtin_call("set_array", [array, key, value]))))
    }

    /// Parses `[a, b]` or `{key: value}`.
    pub(super) fn array_literal(&mut self) -> ParseResult<Expr<'t>> {
        let is_map = self.advance().kind() == TokenKind::LeftBrace;
        let close = if is_map { TokenKind::RightBrace } else { TokenKind::RightBracket };
        let nested = self.literals > 0;
        self.literals += 1;
        let mut terms = vec![self.arena.builtin_call(
            "temp_array",
            [Expr::int(-i32::from(is_map)), Expr::int(if nested { ENTER_NESTED } else { 0 })],
        )];
        while self.kind != close || terms.len() > 1 {
            let key = if is_map { self.operand()? } else { Expr::int(terms.len() as i32 - 1) };
            if is_map {
                self.expect(TokenKind::Colon)?;
            }
            terms.push(self.arena.builtin_call("arrayexpr", [key, self.operand()?]));
            if !self.take(TokenKind::Comma) {
                break;
            }
        }
        self.expect(close)?;
        self.literals -= 1;
        terms.extend(nested.then(|| self.arena.builtin_call("temp_array", [Expr::int(0), Expr::int(LEAVE_NESTED)])));
        Ok(Expr::Sum(self.arena.keep_all(terms.into_iter())))
    }
}
