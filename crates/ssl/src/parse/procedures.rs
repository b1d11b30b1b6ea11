//! Declarations and definitions of procedures.

use super::{DeclaredAs, ParseResult, SslParser};
use crate::ast::{Constant, Declared, Procedure, Traits};
use crate::lex::{Token, TokenKind};
use vaultbake_diagnostics::Code;

impl SslParser<'_, '_> {
    /// Declares the parameters as locals, and returns how many have no default.
    fn parameters(&mut self) -> ParseResult<usize> {
        self.locals.clear();
        self.local_names.clear();
        let mut required = 0;
        if self.take(TokenKind::LeftParen) {
            while !self.take(TokenKind::RightParen) {
                self.expect(TokenKind::Variable)?;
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
                self.take(TokenKind::Semicolon);
                if self.kind != TokenKind::RightParen {
                    self.expect(TokenKind::Comma)?;
                }
            }
        }
        Ok(required)
    }

    /// Returns the procedure of this name, and whether it was declared before.
    fn declare_procedure(&mut self, name: Token) -> (usize, bool) {
        self.note_declaration(DeclaredAs::Procedure);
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
            differences: Vec::new(),
            slips: Vec::new(),
        });
        (index, false)
    }

    fn set_signature(&mut self, index: usize, required: usize) {
        let procedure = &mut self.program.procedures[index];
        (procedure.parameters, procedure.required_parameters) = (self.locals.len(), required);
        procedure.locals = self.locals.clone();
    }

    pub(super) fn external_procedure(&mut self, exported: bool) -> ParseResult<()> {
        let name = self.name()?;
        let (index, _) = self.declare_procedure(name);
        let required = self.parameters()?;
        self.set_signature(index, required);
        let procedure = &mut self.program.procedures[index];
        *if exported { &mut procedure.traits.exported } else { &mut procedure.traits.imported } = true;
        if procedure.traits.imported && procedure.is_start() {
            self.report(
                Code::InvalidUse,
                name.pos(),
                "the engine runs this script's own `start`, so it cannot come from another",
            );
        }
        self.expect(TokenKind::Semicolon)
    }

    pub(super) fn procedure(&mut self) -> ParseResult<()> {
        let [critical, pure, inline] =
            [TokenKind::Critical, TokenKind::Pure, TokenKind::Inline].map(|word| self.take(word));
        self.expect(TokenKind::Procedure)?;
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

        let is_declaration = self.take(TokenKind::Semicolon);
        let has_trigger = !is_declaration && self.trigger(index)?;
        let problems = [
            (traits.imported, "an imported procedure cannot be defined here"),
            (
                pure && inline,
                "choose `pure` or `inline`: the first is for use in expressions, the second only for `call`",
            ),
            (traits.inline && is_declaration, "an inline procedure cannot be declared ahead"),
            (inline && traits.exported, "other scripts could not call this, since `inline` copies it into its callers"),
            (
                has_trigger && (pure || inline),
                "the engine starts a procedure with `in` or `when` by itself, so remove `pure` or `inline`",
            ),
        ];
        if let Some((_, problem)) = problems.into_iter().find(|(applies, _)| *applies) {
            self.report(Code::InvalidUse, name.pos(), problem);
        }
        if is_declaration {
            return Ok(());
        }
        if self.kind != TokenKind::Begin {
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

    /// Parses `in seconds` or `when condition`, and returns whether there was one.
    fn trigger(&mut self, index: usize) -> ParseResult<bool> {
        if self.take(TokenKind::In) {
            self.program.procedures[index].delay = Some(match self.constant()? {
                Constant::Int(value) => value,
                Constant::Float(value) => value.to_bits() as i32,
                Constant::String(_) => {
                    return Err(self.syntax_error(self.pos(), "a procedure's delay must be a number".into()));
                }
            });
        } else if self.take(TokenKind::When) {
            self.program.procedures[index].condition = Some(self.operand()?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}
