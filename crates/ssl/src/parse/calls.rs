//! Calls of procedures and of engine functions.

use super::{ParseResult, SslParser};
use crate::ast::{Constant, Expr, StmtKind, Var, call_identity};
use crate::builtins::{self, Builtin};
use crate::lex::{Pos, Token, TokenKind};
use vaultbake_diagnostics::Code;

/// What one default value counts for, besides its text. It is about the room that it takes in the tree.
const DEFAULT_BYTES: usize = 32;

impl<'t> SslParser<'_, 't> {
    /// Parses from just after a `(` to just after its `)`, and returns the number of arguments. `argument`
    /// reads the one at a given position.
    #[inline(always)]
    fn argument_list(&mut self, mut argument: impl FnMut(&mut Self, usize) -> ParseResult<()>) -> ParseResult<usize> {
        let (outer, mut given) = (self.wants_procedure, 0);
        while given > 0 || self.kind != TokenKind::RightParen {
            argument(self, given)?;
            given += 1;
            if !self.take(TokenKind::Comma) {
                break;
            }
        }
        self.wants_procedure = outer;
        if self.take(TokenKind::RightParen) { Ok(given) } else { Err(self.expected("`,` or `)`")) }
    }

    fn push_operand(&mut self) -> ParseResult<()> {
        self.operand().map(|operand| self.operands.push(operand))
    }

    #[inline(always)]
    fn builtin_call(&mut self, builtin: &'static Builtin, place: &mut Expr<'t>) -> ParseResult<()> {
        let name = self.advance();
        let arguments = if builtin.takes_region() {
            self.region()?
        } else if builtin.arity() > 0 {
            self.expect(TokenKind::LeftParen)?;
            let (arguments, mut surplus) = (self.arena.keep_all((0..builtin.arity()).map(|_| Expr::ZERO)), Expr::ZERO);
            let given = self.argument_list(|parser, position| {
                parser.wants_procedure = builtin.takes_procedure(position);
                let start = parser.position;
                parser.expression_into(arguments.get_mut(position).unwrap_or(&mut surplus))?;
                if parser.is_for_facts && builtin.may_take_named_constant(position) {
                    parser.check_argument_name(builtin, arguments, position, start);
                }
                Ok(())
            })?;
            if given != builtin.arity() {
                let message = format!("`{}` takes {} argument(s), but is given {given}", builtin.name, builtin.arity());
                self.report(Code::ArgumentCount, name.pos(), message);
            }
            if self.is_for_facts {
                self.program.call_places.push((call_identity(arguments), name.pos()));
            }
            arguments
        } else if self.kind == TokenKind::LeftParen {
            let message = format!("`{}` takes no arguments, and no parentheses", builtin.name);
            return Err(self.syntax_error(self.pos(), message));
        } else {
            &mut []
        };
        *place = Expr::Builtin(builtin, arguments);
        Ok(())
    }

    /// Parses `name { x, y, x, y }`, where the name may be left out.
    #[cold]
    fn region(&mut self) -> ParseResult<&'t mut [Expr<'t>]> {
        let start = self.operands.len();
        if self.kind != TokenKind::LeftBrace {
            self.push_operand()?;
        }
        self.expect(TokenKind::LeftBrace)?;
        let mut first = true;
        while !self.take(TokenKind::RightBrace) {
            if !std::mem::take(&mut first) {
                self.expect(TokenKind::Comma)?;
            }
            self.push_operand()?;
            self.expect(TokenKind::Comma)?;
            self.push_operand()?;
        }
        Ok(self.arena.keep_all(self.operands.drain(start..)))
    }

    #[inline(never)]
    pub(super) fn builtin_value(&mut self, place: &mut Expr<'t>) -> ParseResult<()> {
        match self.token().symbol.meaning.builtin {
            Some(builtin) if builtin.gives_value => self.builtin_call(builtin, place),
            _ => Err(self.syntax_error(self.pos(), format!("`{}` gives no value", self.token().symbol.spelling()))),
        }
    }

    #[inline(always)]
    pub(super) fn builtin_statement(&mut self, mut builtin: &'static Builtin) -> ParseResult<StmtKind<'t>> {
        let pos = self.pos();
        // The original compiler had these two faults, and `-b` keeps them.
        let is_lost = self.backward_compatible && builtin.name == "addbuttonflag";
        if self.backward_compatible && builtin.name == "playmoviealpharect" {
            builtin = builtins::named("playmoviealpha");
        }
        let call = self.arena.keep(Expr::ZERO);
        self.builtin_call(builtin, call)?;
        if builtin.name == "addregionflag" {
            self.differs(pos, "sslc would drop this call; it is kept");
        }
        if builtin.is_statement && !is_lost {
            return Ok(StmtKind::Evaluate(call));
        }
        if !is_lost && call.has_effects(&|index| self.program.procedures[index as usize].traits.pure) {
            self.differs(pos, "sslc would drop this whole statement, and its effects with it; it is kept");
            return Ok(StmtKind::Evaluate(call));
        }
        self.report(Code::NoEffect, pos, format!("`{}` does nothing as a statement", builtin.name));
        Ok(StmtKind::Ignored(call))
    }

    /// Parses the arguments after a callee, if there are any. `signature` is the procedure to check them against.
    pub(super) fn call(&mut self, callee: Expr<'t>, signature: Option<(u32, Pos)>) -> ParseResult<Expr<'t>> {
        let first = self.operands.len();
        if self.take(TokenKind::LeftParen) {
            self.argument_list(|parser, _| {
                parser.wants_procedure = false;
                parser.push_operand()
            })?;
        }
        if let Some((index, pos)) = signature {
            let procedure = &self.program.procedures[index as usize];
            let (least, most, given) =
                (procedure.required_parameters, procedure.parameters, self.operands.len() - first);
            if (least..=most).contains(&given) {
                let defaults = procedure.locals[given..most].iter().map(|parameter| parameter.initial);
                let size = |default| match default {
                    Constant::String(string) => DEFAULT_BYTES + self.program.strings[string as usize].len(),
                    _ => DEFAULT_BYTES,
                };
                let bytes = defaults.clone().map(size).sum();
                self.operands.extend(defaults.map(Expr::Constant));
                self.repeat(bytes, pos)?;
            } else {
                let wanted = if least == most { most.to_string() } else { format!("{least} to {most}") };
                let message =
                    format!("`{}` takes {wanted} argument(s), but is given {given}", procedure.name.spelling());
                let origins = &self.input.origins;
                self.add(
                    origins
                        .diagnostic(Code::ArgumentCount, pos, message)
                        .note("it is declared here", Some(origins.location(procedure.pos))),
                );
            }
        }
        self.operands.push(callee);
        Ok(Expr::Call { operands: self.arena.keep_all(self.operands.drain(first..)), check_count: signature.is_none() })
    }

    pub(super) fn refuse_inline(&mut self, index: u32, pos: Pos) {
        if self.program.procedures[index as usize].traits.inline {
            self.report(Code::InvalidUse, pos, "an inline procedure can only be used with `call`");
        }
    }

    pub(super) fn warn_if_shadowing(&mut self, name: Token) {
        if let (Some(Expr::Var(Var::Local(local))), Some(_)) = (self.find(name), self.find_procedure(name)) {
            let word = name.symbol.spelling();
            let message = format!(
                "the variable `{word}` shadows the procedure `{word}`, so this calls whatever the variable names"
            );
            let origins = &self.input.origins;
            let declared = origins.location(self.locals[local as usize].pos);
            self.add(
                origins.diagnostic(Code::ShadowedProcedure, name.pos(), message).note("the variable", Some(declared)),
            );
        }
    }

    pub(super) fn call_statement(&mut self) -> ParseResult<StmtKind<'t>> {
        self.advance();
        let pos = self.pos();
        let (callee, signature) = if matches!(self.kind, TokenKind::String | TokenKind::RawString) {
            (Expr::Constant(self.constant()?), None)
        } else {
            let name = self.name()?;
            self.warn_if_shadowing(name);
            (self.resolve(name), self.find_procedure(name))
        };
        let traits = signature.map(|index| self.program.procedures[index as usize].traits).unwrap_or_default();
        if traits.pure {
            self.report(Code::InvalidUse, pos, "a pure procedure has no effect, so it cannot be used with `call`");
        }
        let has_parentheses = self.kind == TokenKind::LeftParen;
        let call = self.arena.keep(self.call(self.arena.copy(&callee), signature.map(|index| (index, pos)))?);
        if matches!(self.kind, TokenKind::In | TokenKind::When) {
            if has_parentheses || call.operands().len() > 1 {
                self.report(Code::InvalidUse, pos, "a timed or conditional call cannot have arguments or parentheses");
            }
            let schedule =
                if self.advance().kind() == TokenKind::In { StmtKind::CallAfter } else { StmtKind::CallWhen };
            return Ok(schedule(self.arena.keep([self.operand()?, callee])));
        }
        match callee {
            Expr::Procedure(index) if traits.inline && self.errors == 0 => self.inline(index, call, pos),
            _ => Ok(StmtKind::Evaluate(call)),
        }
    }
}
