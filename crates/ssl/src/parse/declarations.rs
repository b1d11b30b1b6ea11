//! The top level of a script: its variables, and the way on to each procedure.

use super::{DeclaredAs, ParseResult, SslParser};
use crate::ast::{Constant, Declared, External, SslVariable};
use crate::lex::TokenKind;
use vaultbake_diagnostics::Code;

impl SslParser<'_, '_> {
    pub(super) fn declarations(&mut self) {
        while self.kind != TokenKind::EndOfFile {
            let start = self.position;
            if self.declaration().is_err() {
                self.move_to(self.position.max(start + 1));
                self.skip_to_declaration();
            }
            self.outline.iter_mut().for_each(|outline| outline.items.push(start..self.position));
        }
    }

    fn declaration(&mut self) -> ParseResult<()> {
        (self.nesting, self.open_expressions, self.operators, self.current) = (0, 0, 0, None);
        self.locals.clear();
        self.local_names.clear();
        match self.kind {
            TokenKind::Variable => {
                self.advance();
                self.one_or_block(Self::globals)
            }
            TokenKind::Import | TokenKind::Export => {
                let exported = self.advance().kind() == TokenKind::Export;
                if self.take(TokenKind::Variable) {
                    self.one_or_block(|parser| parser.external_variable(exported))
                } else if self.take(TokenKind::Procedure) {
                    self.one_or_block(|parser| parser.external_procedure(exported))
                } else {
                    Err(self.expected("`variable` or `procedure`"))
                }
            }
            TokenKind::Critical | TokenKind::Pure | TokenKind::Inline | TokenKind::Procedure => self.procedure(),
            _ => Err(self.expected("`procedure`, `variable`, `import` or `export`")),
        }
    }

    /// A `variable` inside a procedure or its parameters starts nothing, so after a `begin` or a
    /// `(` only a procedure will do.
    fn skip_to_declaration(&mut self) {
        let mut inside = self.current.is_some() || self.tokens[self.position - 1].kind() != TokenKind::Semicolon;
        loop {
            match self.kind {
                TokenKind::EndOfFile
                | TokenKind::Procedure
                | TokenKind::Import
                | TokenKind::Export
                | TokenKind::Critical
                | TokenKind::Pure
                | TokenKind::Inline => return,
                TokenKind::Variable if !inside => return,
                TokenKind::Begin | TokenKind::End => self.current = Some(0),
                TokenKind::Semicolon => inside = self.current.is_some(),
                _ => inside = true,
            }
            self.advance();
        }
    }

    /// Parses one item, or any number of them between `begin` and `end`.
    pub(super) fn one_or_block(&mut self, mut item: impl FnMut(&mut Self) -> ParseResult<()>) -> ParseResult<()> {
        if !self.take(TokenKind::Begin) {
            return item(self);
        }
        while !self.take(TokenKind::End) {
            item(self)?;
        }
        Ok(())
    }

    fn globals(&mut self) -> ParseResult<()> {
        loop {
            let name = self.name()?;
            let index = self.program.globals.len();
            self.note_declaration(DeclaredAs::Variable);
            self.declare(name, Declared::Global(index as u32));
            self.program.globals.push(SslVariable::named(name));
            self.program.globals[index].initial = self.initializer()?.unwrap_or(Constant::Int(0));
            if !self.take(TokenKind::Comma) {
                self.take(TokenKind::Semicolon);
                return Ok(());
            }
        }
    }

    fn external_variable(&mut self, exported: bool) -> ParseResult<()> {
        let name = self.name()?;
        let index = self.program.externals.len();
        self.note_declaration(DeclaredAs::Variable);
        self.declare(name, Declared::External(index as u32));
        self.program.externals.push(External { variable: SslVariable::named(name), exported });
        if let Some(initial) = self.initializer()? {
            self.program.externals[index].variable.initial = initial;
            if !exported {
                self.report(Code::InvalidUse, name.pos(), "an imported variable cannot have an initial value");
            }
        }
        self.take(TokenKind::Semicolon);
        Ok(())
    }

    /// Parses `:= constant`, where the constant may have one sign and any parentheses round both.
    pub(super) fn initializer(&mut self) -> ParseResult<Option<Constant>> {
        if self.kind == TokenKind::LeftBracket {
            return Err(
                self.syntax_error(self.pos(), "only a procedure's own variables can be declared as arrays".into())
            );
        }
        if !self.take(TokenKind::Assign) {
            return Ok(None);
        }
        let mut parentheses = 0;
        while self.take(TokenKind::LeftParen) {
            parentheses += 1;
        }
        let sign = [TokenKind::Minus, TokenKind::Not, TokenKind::BwNot].into_iter().find(|&sign| self.take(sign));
        let constant = self.constant()?;
        (0..parentheses).try_for_each(|_| self.expect(TokenKind::RightParen))?;
        let whole = match constant {
            Constant::Int(value) => value,
            Constant::Float(value) => value as i32,
            Constant::String(_) => return Ok(Some(constant)),
        };
        Ok(Some(match (sign, constant) {
            (Some(TokenKind::Minus), Constant::Float(value)) => Constant::Float(-value),
            (Some(TokenKind::Minus), _) => Constant::Int(whole.wrapping_neg()),
            (Some(TokenKind::Not), _) => Constant::Int((whole == 0).into()),
            (Some(_), _) => Constant::Int(!whole),
            (None, _) => constant,
        }))
    }
}
