//! The top level of a script: variables, imports, exports and procedures.

use super::{Parsed, Parser};
use crate::diagnostic::Code;
use crate::ssl::ast::{Constant, Declared, External, Procedure, Traits, Variable};
use crate::ssl::lex::{Kind, Token};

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
        (self.nesting, self.operators, self.current) = (0, 0, None);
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

    /// One item, or any number between `begin` and `end`.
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

    /// `:= constant`, where the constant may have one sign and any parentheses round both.
    fn initializer(&mut self) -> Parsed<Option<Constant>> {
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

    /// Declares the parameters as locals, and returns how many have no default.
    fn parameters(&mut self) -> Parsed<usize> {
        self.locals.clear();
        self.local_names.clear();
        let mut required = 0;
        if self.take(Kind::LeftParen) {
            while !self.take(Kind::RightParen) {
                self.expect(Kind::Variable)?;
                let name = self.name()?;
                let index = self.declare_local(name) as usize;
                match self.initializer()? {
                    Some(default) => self.locals[index].initial = default,
                    None if required < index => self.report(
                        Code::InvalidUse,
                        name.pos(),
                        "this parameter needs a default, as one before it has one",
                    ),
                    None => required += 1,
                }
                self.take(Kind::Semicolon);
                if self.kind != Kind::RightParen {
                    self.expect(Kind::Comma)?;
                }
            }
        }
        Ok(required)
    }

    /// Returns the procedure of this name, and whether it was declared before.
    fn declare_procedure(&mut self, name: Token) -> (usize, bool) {
        let earlier = self.find_procedure(name).map(|index| index as usize);
        if let Some(index) = earlier.filter(|&index| self.program.procedures[index].body.is_none()) {
            return (index, true);
        }
        let index = self.program.procedures.len();
        self.declare(name, Declared::Procedure(index as u32));
        self.program.procedures.push(Procedure {
            name: name.symbol,
            pos: name.pos(),
            traits: Traits::default(),
            parameters: 0,
            required_parameters: 0,
            locals: Vec::new(),
            delay: None,
            condition: None,
            body: None,
            name_string: None,
        });
        (index, false)
    }

    fn set_signature(&mut self, index: usize, required: usize) {
        let procedure = &mut self.program.procedures[index];
        (procedure.parameters, procedure.required_parameters) = (self.locals.len(), required);
        procedure.locals = self.locals.clone();
    }

    fn external_procedure(&mut self, exported: bool) -> Parsed<()> {
        let name = self.name()?;
        let (index, _) = self.declare_procedure(name);
        let required = self.parameters()?;
        self.set_signature(index, required);
        let procedure = &mut self.program.procedures[index];
        *if exported { &mut procedure.traits.exported } else { &mut procedure.traits.imported } = true;
        if procedure.traits.imported && procedure.is_start() {
            self.report(Code::InvalidUse, name.pos(), "`start` cannot be imported");
        }
        self.expect(Kind::Semicolon)
    }

    fn procedure(&mut self) -> Parsed<()> {
        let [critical, pure, inline] = [Kind::Critical, Kind::Pure, Kind::Inline].map(|word| self.take(word));
        self.expect(Kind::Procedure)?;
        let name = self.name()?;
        let (index, was_declared) = self.declare_procedure(name);
        self.current = Some(index as u32);
        let traits = &mut self.program.procedures[index].traits;
        *traits = Traits {
            critical: traits.critical || critical,
            pure: traits.pure || pure,
            inline: traits.inline || inline,
            ..*traits
        };
        let traits = *traits;
        let required = self.parameters()?;
        if was_declared {
            self.match_declaration(name, index, required);
        } else {
            self.set_signature(index, required);
        }

        let is_declaration = self.take(Kind::Semicolon);
        let has_trigger = !is_declaration && self.trigger(index)?;
        let problems = [
            (traits.imported, "an imported procedure cannot be defined here"),
            (pure && inline, "a procedure cannot be both pure and inline"),
            (traits.inline && is_declaration, "an inline procedure cannot be declared ahead"),
            (inline && traits.exported, "an inline procedure cannot be exported"),
            (has_trigger && (pure || inline), "a timed or conditional procedure cannot be pure or inline"),
        ];
        if let Some((_, problem)) = problems.into_iter().find(|(applies, _)| *applies) {
            self.report(Code::InvalidUse, name.pos(), problem);
        }
        if is_declaration {
            return Ok(());
        }
        if self.kind != Kind::Begin {
            return Err(self.expected("`begin` or `;`"));
        }
        let body = self.block();
        let procedure = &mut self.program.procedures[index];
        (procedure.pos, procedure.body, procedure.locals) = (name.pos(), Some(body), std::mem::take(&mut self.locals));
        Ok(())
    }

    /// A later mention must agree with the first, whose defaults stand.
    fn match_declaration(&mut self, name: Token, index: usize, required: usize) {
        let declared = &self.program.procedures[index];
        self.locals.iter_mut().zip(&declared.locals).for_each(|(local, declared)| local.initial = declared.initial);
        let (code, message) = if declared.parameters != self.locals.len() {
            (
                Code::ArgumentCount,
                format!(
                    "`{}` was declared with {} parameter(s), not {}",
                    name.symbol.spelling(),
                    declared.parameters,
                    self.locals.len()
                ),
            )
        } else if required != self.locals.len() {
            (Code::InvalidUse, "default values belong on a procedure's first declaration".into())
        } else {
            return;
        };
        let origins = &self.input.origins;
        let error =
            origins.diagnostic(code, name.pos(), message).note("the declaration", Some(origins.location(declared.pos)));
        self.add(error);
        self.set_signature(index, required);
    }

    /// `in seconds` or `when condition`.
    fn trigger(&mut self, index: usize) -> Parsed<bool> {
        if self.take(Kind::In) {
            self.program.procedures[index].delay = Some(match self.constant()? {
                Constant::Int(value) => value,
                Constant::Float(value) => value.to_bits() as i32,
                Constant::String(_) => {
                    return Err(self.syntax_error(self.pos(), "a procedure's delay must be a number".into()));
                }
            });
        } else if self.take(Kind::When) {
            self.program.procedures[index].condition = Some(self.operand()?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}
