//! The top level of a script: its variables, and the way on to each procedure.

use super::{Parsed, Parser};
use crate::diagnostic::Code;
use crate::ssl::ast::{Constant, Declared, External, Variable};
use crate::ssl::lex::Kind;

impl Parser<'_, '_> {
    pub(super) fn declarations(&mut self) {
        while self.kind != Kind::EndOfFile {
            let start = self.position;
            if self.declaration().is_err() {
                self.move_to(self.position.max(start + 1));
                self.skip_to_declaration();
            }
        }
    }

    fn declaration(&mut self) -> Parsed<()> {
        (self.nesting, self.open_expressions, self.operators, self.current) = (0, 0, 0, None);
        self.locals.clear();
        self.local_names.clear();
        match self.kind {
            Kind::Variable => {
                self.advance();
                self.one_or_block(Self::globals)
            }
            Kind::Import | Kind::Export => {
                let exported = self.advance().kind() == Kind::Export;
                if self.take(Kind::Variable) {
                    self.one_or_block(|parser| parser.external_variable(exported))
                } else if self.take(Kind::Procedure) {
                    self.one_or_block(|parser| parser.external_procedure(exported))
                } else {
                    Err(self.expected("`variable` or `procedure`"))
                }
            }
            Kind::Critical | Kind::Pure | Kind::Inline | Kind::Procedure => self.procedure(),
            _ => Err(self.expected("`procedure`, `variable`, `import` or `export`")),
        }
    }

    /// A `variable` inside a procedure or its parameters starts nothing, so after a `begin` or a
    /// `(` only a procedure will do.
    fn skip_to_declaration(&mut self) {
        let mut inside = self.current.is_some() || self.tokens[self.position - 1].kind() != Kind::Semicolon;
        loop {
            match self.kind {
                Kind::EndOfFile
                | Kind::Procedure
                | Kind::Import
                | Kind::Export
                | Kind::Critical
                | Kind::Pure
                | Kind::Inline => return,
                Kind::Variable if !inside => return,
                Kind::Begin | Kind::End => self.current = Some(0),
                Kind::Semicolon => inside = self.current.is_some(),
                _ => inside = true,
            }
            self.advance();
        }
    }

    /// Parses one item, or any number of them between `begin` and `end`.
    pub(super) fn one_or_block(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        if !self.take(Kind::Begin) {
            return item(self);
        }
        while !self.take(Kind::End) {
            item(self)?;
        }
        Ok(())
    }

    fn globals(&mut self) -> Parsed<()> {
        loop {
            let name = self.name()?;
            let index = self.program.globals.len();
            self.declare(name, Declared::Global(index as u32));
            self.program.globals.push(Variable::named(name));
            self.program.globals[index].initial = self.initializer()?.unwrap_or(Constant::Int(0));
            if !self.take(Kind::Comma) {
                self.take(Kind::Semicolon);
                return Ok(());
            }
        }
    }

    fn external_variable(&mut self, exported: bool) -> Parsed<()> {
        let name = self.name()?;
        let index = self.program.externals.len();
        self.declare(name, Declared::External(index as u32));
        self.program.externals.push(External { variable: Variable::named(name), exported });
        if let Some(initial) = self.initializer()? {
            self.program.externals[index].variable.initial = initial;
            if !exported {
                self.report(Code::InvalidUse, name.pos(), "an imported variable cannot have an initial value");
            }
        }
        self.take(Kind::Semicolon);
        Ok(())
    }

    /// Parses `:= constant`, where the constant may have one sign and any parentheses round both.
    pub(super) fn initializer(&mut self) -> Parsed<Option<Constant>> {
        if self.kind == Kind::LeftBracket {
            return Err(
                self.syntax_error(self.pos(), "only a procedure's own variables can be declared as arrays".into())
            );
        }
        if !self.take(Kind::Assign) {
            return Ok(None);
        }
        let mut parentheses = 0;
        while self.take(Kind::LeftParen) {
            parentheses += 1;
        }
        let sign = [Kind::Minus, Kind::Not, Kind::BwNot].into_iter().find(|&sign| self.take(sign));
        let constant = self.constant()?;
        (0..parentheses).try_for_each(|_| self.expect(Kind::RightParen))?;
        let whole = match constant {
            Constant::Int(value) => value,
            Constant::Float(value) => value as i32,
            Constant::String(_) => return Ok(Some(constant)),
        };
        Ok(Some(match (sign, constant) {
            (Some(Kind::Minus), Constant::Float(value)) => Constant::Float(-value),
            (Some(Kind::Minus), _) => Constant::Int(whole.wrapping_neg()),
            (Some(Kind::Not), _) => Constant::Int((whole == 0).into()),
            (Some(_), _) => Constant::Int(!whole),
            (None, _) => constant,
        }))
    }
}
