//! sfall's array syntax, lowered to its array functions.

use super::statements::compound;
use super::{Parsed, Parser};
use crate::ssl::ast::{Constant, Expr, Stmt, StmtKind};
use crate::ssl::builtins;
use crate::ssl::lex::{Kind, Token};

/// Flags of `temp_array`, by which sfall follows literals that lie inside one another.
const ENTER_NESTED: i32 = 32;
const LEAVE_NESTED: i32 = 64;

pub(super) fn builtin_call<const N: usize>(name: &str, arguments: [Expr; N]) -> Expr {
    Expr::Builtin(builtins::named(name), Box::new(arguments))
}

fn int(value: i32) -> Expr {
    Expr::Constant(Constant::Int(value))
}

impl Parser<'_> {
    /// A chain of `[key]` and `.key`. Returns the last array and the last key.
    pub(super) fn element(&mut self, mut array: Expr) -> Parsed<[Expr; 2]> {
        loop {
            let is_dot = self.kind == Kind::Dot;
            self.take_operator()?;
            let key = if is_dot {
                let name = self.name()?;
                Expr::Constant(Constant::String(self.add_string(name.text(), name.pos())))
            } else {
                let key = self.expression()?;
                self.expect(Kind::RightBracket)?;
                key
            };
            if !matches!(self.kind, Kind::Dot | Kind::LeftBracket) {
                return Ok([array, key]);
            }
            array = Self::read_element([array, key]);
        }
    }

    pub(super) fn read_element(element: [Expr; 2]) -> Expr {
        builtin_call("get_array", element)
    }

    pub(super) fn element_assignment(&mut self, name: Token, body: &mut Vec<Stmt>) -> Parsed<StmtKind> {
        let root = Expr::Var(self.assignable(name));
        let mut element = self.element(root)?;
        let value = match self.assignment_operator()? {
            None => self.expression()?,
            Some(operator) => {
                // The element is named twice, so anything computed is computed once beforehand.
                for part in element
                    .iter_mut()
                    .filter(|part| !matches!(part, Expr::Var(_) | Expr::Constant(_) | Expr::ProcedureName(_)))
                {
                    let var = self.temporary();
                    body.push(Stmt {
                        pos: name.pos(),
                        kind: StmtKind::Assign(var, std::mem::replace(part, Expr::Var(var))),
                    });
                }
                compound(operator, Self::read_element(element.clone()), self.expression()?)
            }
        };
        let [array, key] = element;
        Ok(StmtKind::Evaluate(builtin_call("set_array", [array, key, value])))
    }

    /// `[a, b]` or `{key: value}`.
    pub(super) fn array_literal(&mut self) -> Parsed<Expr> {
        let is_map = self.advance().kind() == Kind::LeftBrace;
        let close = if is_map { Kind::RightBrace } else { Kind::RightBracket };
        let nested = self.literals > 0;
        self.literals += 1;
        let mut terms =
            vec![builtin_call("temp_array", [int(-i32::from(is_map)), int(if nested { ENTER_NESTED } else { 0 })])];
        while self.kind != close || terms.len() > 1 {
            let key = if is_map { self.expression()? } else { int(terms.len() as i32 - 1) };
            if is_map {
                self.expect(Kind::Colon)?;
            }
            terms.push(builtin_call("arrayexpr", [key, self.expression()?]));
            if !self.take(Kind::Comma) {
                break;
            }
        }
        self.expect(close)?;
        self.literals -= 1;
        terms.extend(nested.then(|| builtin_call("temp_array", [int(0), int(LEAVE_NESTED)])));
        Ok(Expr::Sum(terms.into()))
    }
}
