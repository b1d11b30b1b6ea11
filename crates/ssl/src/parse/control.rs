//! `if` and `while`, and the loops and `switch` that are lowered to them.

use super::{ParseResult, SslParser};
use crate::ast::{Binary, Expr, Logical, Stmt, StmtKind, Var};
use crate::lex::TokenKind;
use vaultbake_diagnostics::Code;

/// Lowering a `foreach` makes this many statements more than the author wrote.
const ADDED_BY_FOREACH: usize = 7;

impl<'t> SslParser<'_, 't> {
    /// Parses the body of an `if` or a `while`, which is a block or one statement.
    fn branch(&mut self) -> ParseResult<Vec<Stmt<'t>>> {
        if self.kind == TokenKind::Begin {
            return Ok(self.block());
        }
        let mut body = Vec::with_capacity(1);
        self.statement(&mut body)?;
        Ok(body)
    }

    fn in_loop<T>(&mut self, parse: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        self.loops += 1;
        let parsed = parse(self);
        self.loops -= 1;
        parsed
    }

    #[inline(always)]
    pub(super) fn if_statement(&mut self) -> ParseResult<Stmt<'t>> {
        let pos = self.advance().pos();
        let test = self.expression()?;
        self.expect(TokenKind::Then)?;
        let then = self.branch()?;
        let otherwise = if self.take(TokenKind::Else) { Some(self.branch()?) } else { None };
        Ok(Stmt { pos, kind: StmtKind::If { test, then, otherwise } })
    }

    pub(super) fn while_statement(&mut self) -> ParseResult<Stmt<'t>> {
        let pos = self.advance().pos();
        let test = self.expression()?;
        self.expect(TokenKind::Do)?;
        Ok(Stmt { pos, kind: StmtKind::While { test, body: self.in_loop(Self::branch)? } })
    }

    pub(super) fn for_statement(&mut self) -> ParseResult<Stmt<'t>> {
        let pos = self.advance().pos();
        let parenthesized = self.take(TokenKind::LeftParen);
        let (mut whole, mut step, mut body) = (Vec::new(), Vec::new(), Vec::new());
        self.statement(&mut whole)?;
        let test = self.expression()?;
        self.expect(TokenKind::Semicolon)?;
        let outer_loops = std::mem::take(&mut self.loops);
        let stepped = self.statement_with(&mut step, false);
        self.loops = outer_loops;
        stepped?;
        if parenthesized {
            self.take(TokenKind::Semicolon);
        }
        self.expect(if parenthesized { TokenKind::RightParen } else { TokenKind::Semicolon })?;
        self.in_loop(|parser| parser.statement(&mut body))?;
        body.push(Stmt { pos, kind: StmtKind::LoopStep });
        body.extend(step);
        whole.push(Stmt { pos, kind: StmtKind::While { test, body } });
        Ok(Stmt { pos, kind: StmtKind::Block(whole) })
    }

    fn loop_variable(&mut self, declares: bool) -> ParseResult<Var> {
        let name = self.name()?;
        if declares && matches!(self.find(name), Some(Expr::Var(Var::Local(_)))) {
            let message = format!("`{}` is already a variable here; the loop uses that one", name.symbol.spelling());
            self.report(Code::RedeclaredVariable, name.pos(), message);
        } else if declares {
            self.declare_local(name);
        }
        Ok(self.assignable(name))
    }

    pub(super) fn foreach_statement(&mut self) -> ParseResult<Stmt<'t>> {
        self.count_statements(ADDED_BY_FOREACH)?;
        let pos = self.advance().pos();
        let arena = self.arena;
        let assign = |target, value| Stmt { pos, kind: StmtKind::Assign(target, arena.keep(value)) };
        let parenthesized = self.take(TokenKind::LeftParen);
        let declares = self.take(TokenKind::Variable);
        let first = self.loop_variable(declares)?;
        let (key, value) =
            if self.take(TokenKind::Colon) { (Some(first), self.loop_variable(declares)?) } else { (None, first) };
        self.expect(TokenKind::In)?;

        let mut whole = Vec::new();
        let array = match self.operand()? {
            Expr::Var(var) => var,
            computed => {
                let var = self.temporary();
                whole.push(assign(var, computed));
                var
            }
        };
        let (length, count) = (self.temporary(), self.temporary());
        let key = key.unwrap_or_else(|| self.temporary());
        whole.extend([
            assign(count, Expr::ZERO),
            assign(length, self.arena.builtin_call("len_array", [Expr::Var(array)])),
        ]);

        let mut test = self.arena.binary(Binary::Less, Expr::Var(count), Expr::Var(length));
        if self.take(TokenKind::While) {
            test = self.arena.logical(Logical { is_or: false, always_short: false }, test, self.operand()?);
        }
        if parenthesized {
            self.expect(TokenKind::RightParen)?;
        }
        let mut body = vec![
            assign(key, self.arena.builtin_call("array_key", [array, count].map(Expr::Var))),
            assign(value, self.arena.builtin_call("get_array", [array, key].map(Expr::Var))),
        ];
        self.in_loop(|parser| parser.statement(&mut body))?;
        body.push(Stmt { pos, kind: StmtKind::LoopStep });
        body.push(assign(count, self.arena.compound(Binary::Add, Expr::Var(count), Expr::int(1))));
        whole.push(Stmt { pos, kind: StmtKind::While { test: arena.keep(test), body } });
        Ok(Stmt { pos, kind: StmtKind::Block(whole) })
    }

    pub(super) fn switch_statement(&mut self, body: &mut Vec<Stmt<'t>>) -> ParseResult<()> {
        let pos = self.advance().pos();
        let name_bytes = if self.kind == TokenKind::Name { self.token().text().len() } else { 0 };
        let subject = if self.kind == TokenKind::Name {
            let name = self.advance();
            if self.kind != TokenKind::Begin {
                return Err(self.expected("`begin` (put parentheses round anything more than a variable)"));
            }
            let subject = self.resolve(name);
            if let Expr::Procedure(index) = subject {
                let message = format!(
                    "`switch {0}` does not call the procedure; write `switch ({0})`",
                    self.procedure_name(index).spelling()
                );
                self.report(Code::NoEffect, name.pos(), message);
            }
            subject
        } else {
            let var = self.temporary();
            body.push(Stmt { pos, kind: StmtKind::Assign(var, self.expression()?) });
            Expr::Var(var)
        };
        body.extend(self.switch_cases(subject, name_bytes)?);
        Ok(())
    }

    /// Lowers the cases to one chain of `if` and `else`. Each test repeats the subject, whose name has `name_bytes`.
    pub(super) fn switch_cases(&mut self, subject: Expr<'t>, name_bytes: usize) -> ParseResult<Option<Stmt<'t>>> {
        const ENDS: [TokenKind; 3] = [TokenKind::Case, TokenKind::Default, TokenKind::End];
        self.expect(TokenKind::Begin)?;
        let outer_nesting = self.nesting;
        let mut cases = Vec::new();
        while cases.is_empty() || self.kind == TokenKind::Case {
            let pos = self.pos();
            self.expect(TokenKind::Case)?;
            // Each case after the first lies in the `else` of the one before it.
            if !cases.is_empty() {
                self.open_statement()?;
            }
            self.repeat(name_bytes, pos)?;
            let value = Expr::Sealed(self.expression()?);
            let test = self.arena.keep(self.arena.binary(Binary::Equal, self.arena.copy(&subject), value));
            self.expect(TokenKind::Colon)?;
            cases.push((pos, test, self.statements_until(&ENDS)));
        }
        let mut chain = None;
        if self.take(TokenKind::Default) {
            self.expect(TokenKind::Colon)?;
            chain = Some(self.statements_until(&ENDS));
        }
        self.expect(TokenKind::End)?;
        self.nesting = outer_nesting;
        for (pos, test, then) in cases.into_iter().rev() {
            chain = Some(vec![Stmt { pos, kind: StmtKind::If { test, then, otherwise: chain } }]);
        }
        Ok(chain.and_then(|mut chain| chain.pop()))
    }
}
