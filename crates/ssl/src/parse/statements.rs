//! Blocks and simple statements. One statement of the source may become several in the tree, or none.

use super::{Failed, ParseResult, SslParser};
use crate::ast::{Binary, Expr, Stmt, StmtKind, Var};
use crate::lex::{Pos, TokenKind};
use vaultbake_diagnostics::Code;

impl<'t> SslParser<'_, 't> {
    /// Parses from a `begin` to its `end`.
    pub(super) fn block(&mut self) -> Vec<Stmt<'t>> {
        let begin = self.advance();
        let body = self.statements_until(&[TokenKind::End]);
        if !self.take(TokenKind::End) {
            let reported = self.diagnostics.len();
            self.expected("`end`");
            if let Some(error) = self.diagnostics.get_mut(reported) {
                *error = error.clone().note("to close this `begin`", Some(self.input.origins.location(begin.pos())));
            }
        }
        body
    }

    #[inline]
    pub(super) fn statements_until(&mut self, ends: &[TokenKind]) -> Vec<Stmt<'t>> {
        // Growing a list costs more than copying it once it is whole.
        let mut body = self.spare_bodies.pop().unwrap_or_default();
        while !ends.contains(&self.kind) && !self.is_past_procedure() {
            let (start, nesting, loops) = (self.position, self.nesting, self.loops);
            if self.statement(&mut body).is_err() {
                (self.nesting, self.loops, self.literals) = (nesting, loops, 0);
                (self.wants_procedure, self.implied_one) = (false, false);
                self.skip_statement();
                self.move_to(self.position.max(start + 1));
            }
        }
        // A procedure's body gets room for the implied `return`, so that adding it does not copy the list.
        let mut whole = Vec::with_capacity(body.len() + usize::from(self.nesting == 0));
        whole.append(&mut body);
        self.spare_bodies.push(body);
        whole
    }

    /// `procedure;` starts no procedure: sslc takes it for a stray token.
    #[inline(always)]
    fn is_past_procedure(&self) -> bool {
        self.kind == TokenKind::EndOfFile
            || self.kind == TokenKind::Procedure && self.next_kind() != TokenKind::Semicolon
    }

    /// Moves past what is left of a broken statement. Statements inside it are still checked.
    fn skip_statement(&mut self) {
        loop {
            match self.kind {
                TokenKind::EndOfFile | TokenKind::Procedure | TokenKind::End | TokenKind::Case | TokenKind::Default => {
                    return;
                }
                TokenKind::Semicolon => drop(self.advance()),
                TokenKind::Begin if matches!(self.next_kind(), TokenKind::Case) => {
                    drop(self.switch_cases(Expr::ZERO, 0))
                }
                TokenKind::Begin | TokenKind::Then | TokenKind::Do => {
                    let _ = self.take(TokenKind::Then) || self.take(TokenKind::Do);
                    let nesting = self.nesting;
                    // It may have been a loop's body, so let `break` pass.
                    self.loops += 1;
                    let parsed = self.statement(&mut Vec::new());
                    (self.nesting, self.loops) = (nesting, self.loops - 1);
                    if parsed.is_err() {
                        continue;
                    }
                }
                _ => {
                    self.advance();
                    continue;
                }
            }
            self.take(TokenKind::Else);
            return;
        }
    }

    pub(super) fn statement(&mut self, body: &mut Vec<Stmt<'t>>) -> ParseResult<()> {
        self.statement_with(body, true)
    }

    pub(super) fn statement_with(&mut self, body: &mut Vec<Stmt<'t>>, needs_semicolon: bool) -> ParseResult<()> {
        self.open_statement()?;
        (self.operators, self.open_expressions) = (0, 0);
        let pos = self.pos();
        match self.kind {
            TokenKind::Variable => {
                self.advance();
                self.one_or_block(|parser| parser.local_variables(body))?;
            }
            TokenKind::Begin => body.push(Stmt { pos, kind: StmtKind::Block(self.block()) }),
            TokenKind::If => body.push(self.if_statement()?),
            TokenKind::While => body.push(self.while_statement()?),
            TokenKind::For => body.push(self.for_statement()?),
            TokenKind::Foreach => body.push(self.foreach_statement()?),
            TokenKind::Switch => self.switch_statement(body)?,
            _ => {
                let kind = self.simple_statement(pos, body)?;
                body.push(Stmt { pos, kind });
                if needs_semicolon {
                    self.semicolon()?;
                }
            }
        }
        self.nesting -= 1;
        Ok(())
    }

    /// A `;` that is missing at the end of a line is reported there, and the next line still parses.
    fn semicolon(&mut self) -> ParseResult<()> {
        if self.take(TokenKind::Semicolon) {
            Ok(())
        } else if self.starts_a_line() {
            let last = self.tokens[self.position - 1];
            self.syntax_error(last.pos(), format!("expected `;` after `{}`", last.symbol.spelling()));
            Ok(())
        } else {
            Err(self.expected("`;`"))
        }
    }

    fn simple_statement(&mut self, pos: Pos, body: &mut Vec<Stmt<'t>>) -> ParseResult<StmtKind<'t>> {
        let builtin = self.token().symbol.meaning.builtin;
        match (self.kind, builtin) {
            (TokenKind::Name, _) => return self.assignment(pos, body),
            (TokenKind::Call, _) => return self.call_statement(),
            (TokenKind::Builtin, Some(builtin)) if builtin.is_statement || builtin.is_dropped_as_statement() => {
                return self.builtin_statement(builtin);
            }
            (
                TokenKind::Exit
                | TokenKind::Noop
                | TokenKind::Cancel
                | TokenKind::CancelAll
                | TokenKind::Return
                | TokenKind::Break
                | TokenKind::Continue,
                _,
            ) => {}
            _ => return self.stray_token(),
        }
        let keyword = self.advance();
        Ok(match keyword.kind() {
            TokenKind::Exit => StmtKind::Exit,
            TokenKind::CancelAll => StmtKind::CancelAll,
            TokenKind::Cancel => {
                self.expect(TokenKind::LeftParen)?;
                let name = self.name()?;
                self.expect(TokenKind::RightParen)?;
                StmtKind::Cancel(self.arena.keep(self.resolve(name)))
            }
            TokenKind::Return => {
                if self.current.is_some_and(|index| self.program.procedures[index as usize].traits.inline) {
                    self.report(Code::InvalidUse, pos, "an inline procedure cannot `return`");
                }
                StmtKind::Return(if self.kind == TokenKind::Semicolon {
                    self.arena.keep(Expr::ZERO)
                } else {
                    self.expression()?
                })
            }
            jump @ (TokenKind::Break | TokenKind::Continue) => {
                if self.loops == 0 {
                    self.report(Code::InvalidUse, pos, format!("`{}` is not inside a loop's body", jump.spelling()));
                }
                if jump == TokenKind::Break { StmtKind::Break } else { StmtKind::Continue }
            }
            _ => StmtKind::Ignored(self.arena.keep(Expr::ZERO)),
        })
    }

    /// sslc takes almost any one token before a `;` for a statement that does nothing. That is why
    /// two spare `;` in a row compile, though one does not.
    fn stray_token(&mut self) -> ParseResult<StmtKind<'t>> {
        let token = self.token();
        let is_harmless = match self.kind {
            TokenKind::Increment | TokenKind::Decrement => true,
            TokenKind::Other => token.text() == b"!",
            TokenKind::End | TokenKind::EndOfFile | TokenKind::Assign => false,
            _ => self.compound_operator().is_none(),
        };
        if !is_harmless || self.next_kind() != TokenKind::Semicolon {
            return Err(self.not_a_statement());
        }
        if self.kind != TokenKind::Semicolon {
            self.report(
                Code::NoEffect,
                token.pos(),
                format!("`{}` does nothing as a statement", token.symbol.spelling()),
            );
        }
        if matches!(self.kind, TokenKind::String | TokenKind::RawString) {
            return Ok(StmtKind::Ignored(self.arena.keep(Expr::Constant(self.constant()?))));
        }
        self.advance();
        Ok(StmtKind::Ignored(self.arena.keep(Expr::ZERO)))
    }

    fn not_a_statement(&mut self) -> Failed {
        let word = self.token().symbol.spelling();
        match self.kind {
            TokenKind::Builtin => {
                self.syntax_error(self.pos(), format!("`{word}` only gives a value; assign it to a variable"))
            }
            TokenKind::Semicolon => self.syntax_error(self.pos(), "this `;` ends no statement".into()),
            _ => self.expected("a statement"),
        }
    }

    fn compound_operator(&self) -> Option<Binary> {
        Some(match self.kind {
            TokenKind::AddAssign | TokenKind::Increment => Binary::Add,
            TokenKind::SubAssign | TokenKind::Decrement => Binary::Subtract,
            TokenKind::MulAssign => Binary::Multiply,
            TokenKind::DivAssign => Binary::Divide,
            _ => return None,
        })
    }

    /// Returns the operator of a compound assignment, or `None` for a plain `:=`.
    pub(super) fn assignment_operator(&mut self) -> ParseResult<Option<Binary>> {
        let operator = self.compound_operator();
        if operator.is_none() && self.kind != TokenKind::Assign {
            return Err(self.expected("`:=`"));
        }
        self.implied_one = matches!(self.advance().kind(), TokenKind::Increment | TokenKind::Decrement);
        Ok(operator)
    }

    fn assignment(&mut self, pos: Pos, body: &mut Vec<Stmt<'t>>) -> ParseResult<StmtKind<'t>> {
        let name = self.advance();
        if matches!(self.kind, TokenKind::LeftBracket | TokenKind::Dot) {
            return self.element_assignment(name, body);
        }
        if self.kind != TokenKind::Assign && self.compound_operator().is_none() {
            let word = name.symbol.spelling();
            return Err(match self.resolve(name) {
                Expr::Procedure(_) => {
                    self.syntax_error(pos, format!("to run a procedure as a statement, write `call {word}`"))
                }
                Expr::Var(_) => self.expected("`:=`"),
                _ => Failed,
            });
        }
        let target = self.assignable(name);
        let operator = self.assignment_operator()?;
        let value = match operator {
            Some(operator) => self.arena.keep(self.arena.compound(operator, Expr::Var(target), self.operand()?)),
            None => self.expression()?,
        };
        Ok(StmtKind::Assign(target, value))
    }

    fn local_variables(&mut self, body: &mut Vec<Stmt<'t>>) -> ParseResult<()> {
        loop {
            let name = self.name()?;
            let local = self.declare_local(name);
            let value = if self.take(TokenKind::LeftBracket) {
                let size = self.integer()?;
                let flags = if self.take(TokenKind::Comma) { self.integer()? } else { Expr::int(4) };
                self.expect(TokenKind::RightBracket)?;
                Some(self.arena.builtin_call("temp_array", [size, flags]))
            } else if self.take(TokenKind::Assign) {
                Some(self.operand()?)
            } else {
                None
            };
            match value {
                // A constant is set once, on entry to the procedure, even inside a loop.
                Some(Expr::Constant(initial)) => self.locals[local as usize].initial = initial,
                Some(value) => body
                    .push(Stmt { pos: name.pos(), kind: StmtKind::Assign(Var::Local(local), self.arena.keep(value)) }),
                None => {}
            }
            if !self.take(TokenKind::Comma) {
                return if self.backward_compatible && self.kind != TokenKind::Semicolon {
                    Ok(())
                } else {
                    self.semicolon()
                };
            }
        }
    }

    fn integer(&mut self) -> ParseResult<Expr<'t>> {
        if !matches!(self.kind, TokenKind::Int | TokenKind::Char) {
            return Err(self.expected("an integer"));
        }
        self.constant().map(Expr::Constant)
    }
}
