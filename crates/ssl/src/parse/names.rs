//! Declaring and finding names. They ignore letter case, and a local hides all else.

use super::{DeclaredAs, SslParser};
use crate::ast::{Constant, Declared, Expr, SslVariable, Var};
use crate::lex::{KEYWORDS, Pos, Symbol, Token};
use crate::{builtins, limits};
use vaultbake_diagnostics::{Code, did_you_mean};

/// Looking for a near name is slow, and of little use in a script that is wrong throughout.
const SUGGESTIONS: usize = 10;

impl SslVariable {
    pub(super) fn named(name: Token) -> SslVariable {
        SslVariable { name: Some(name.symbol), ..SslVariable::temporary(name.pos()) }
    }

    pub(super) fn temporary(pos: Pos) -> SslVariable {
        SslVariable { name: None, pos, initial: Constant::Int(0), for_inlining: false }
    }
}

impl<'t> SslParser<'_, 't> {
    /// Finds the variable or the procedure that has this name.
    #[inline]
    pub(super) fn find(&self, name: Token) -> Option<Expr<'t>> {
        let slot = name.symbol.folded_slot;
        Some(match self.local_names.get(&slot) {
            Some(&local) => Expr::Var(Var::Local(local)),
            None => match *self.declared.get(&slot)? {
                Declared::Procedure(index) => Expr::Procedure(index),
                Declared::Global(index) => Expr::Var(Var::Global(index)),
                Declared::External(index) => Expr::Var(Var::External(index)),
            },
        })
    }

    pub(super) fn find_procedure(&self, name: Token) -> Option<u32> {
        match self.declared.get(&name.symbol.folded_slot) {
            Some(&Declared::Procedure(index)) => Some(index),
            _ => None,
        }
    }

    /// Does what `find` does, but reports an unknown name and goes on with a stand-in.
    #[inline]
    pub(super) fn resolve(&mut self, name: Token) -> Expr<'t> {
        self.find(name).unwrap_or_else(|| {
            self.undefined(name);
            Expr::ZERO
        })
    }

    #[cold]
    fn undefined(&mut self, name: Token) {
        let message = format!("`{}` is undefined{}", name.symbol.spelling(), self.suggestion(name));
        self.report(Code::UndefinedName, name.pos(), message);
    }

    pub(super) fn assignable(&mut self, name: Token) -> Var {
        match self.resolve(name) {
            Expr::Var(var) => return var,
            Expr::Procedure(_) => {
                self.report(
                    Code::InvalidUse,
                    name.pos(),
                    format!("`{}` is a procedure, and cannot be assigned", name.symbol.spelling()),
                );
            }
            _ => {}
        }
        Var::Local(0)
    }

    fn suggestion(&self, name: Token) -> String {
        if self.errors >= SUGGESTIONS {
            return String::new();
        }
        let program = &self.program;
        let variables = self
            .locals
            .iter()
            .chain(&program.globals)
            .chain(program.externals.iter().map(|external| &external.variable));
        let symbols = (variables.filter_map(|variable| variable.name))
            .chain(program.procedures.iter().map(|procedure| procedure.name))
            .chain(self.input.macros.names(&self.input.origins))
            .filter(|symbol| !std::ptr::eq(*symbol, name.symbol));
        let words = symbols.filter_map(|symbol| str::from_utf8(symbol.text).ok());
        did_you_mean(&name.symbol.spelling(), words.chain(builtins::names()).chain(KEYWORDS.map(|(word, _)| word)))
    }

    pub(super) fn redefinition(&mut self, name: Token, earlier: Pos) {
        let message = format!("`{}` is already defined", name.symbol.spelling());
        let error = self.input.origins.diagnostic(Code::Redefinition, name.pos(), message);
        self.add(error.note("the earlier definition", Some(self.input.origins.location(earlier))));
    }

    /// Gives a name to what is about to be added to the program.
    pub(super) fn declare(&mut self, name: Token, declared: Declared) {
        self.check_length(name.text(), name.pos());
        let earlier = match *self.declared.entry(name.symbol.folded_slot).or_insert(declared) {
            same if same == declared => return self.program.declarations.push(declared),
            Declared::Procedure(index) => self.program.procedures[index as usize].pos,
            Declared::Global(index) => self.program.globals[index as usize].pos,
            Declared::External(index) => self.program.externals[index as usize].variable.pos,
        };
        self.redefinition(name, earlier);
    }

    pub(super) fn declare_local(&mut self, name: Token) -> u32 {
        self.note_declaration(DeclaredAs::Local);
        let index = self.add_local(SslVariable::named(name));
        if let Some(earlier) = self.local_names.insert(name.symbol.folded_slot, index) {
            self.redefinition(name, self.locals[earlier as usize].pos);
        }
        index
    }

    pub(super) fn add_local(&mut self, variable: SslVariable) -> u32 {
        self.locals.push(variable);
        self.locals.len() as u32 - 1
    }

    pub(super) fn temporary(&mut self) -> Var {
        Var::Local(self.add_local(SslVariable::temporary(self.pos())))
    }

    pub(super) fn add_string(&mut self, bytes: &[u8], pos: Pos) -> u32 {
        if let Some(&id) = self.string_ids.get(bytes) {
            return id;
        }
        self.check_length(bytes, pos);
        let id = self.program.strings.len() as u32;
        let bytes = self.arena.keep_bytes(bytes);
        self.program.strings.push(bytes);
        self.string_ids.insert(bytes, id);
        id
    }

    pub(super) fn check_length(&mut self, bytes: &[u8], pos: Pos) {
        if bytes.len() > limits::STRING_BYTES {
            self.report(Code::Limit, pos, format!("this is longer than the limit of {} bytes", limits::STRING_BYTES));
        }
    }

    pub(super) fn procedure_name(&self, index: u32) -> Symbol {
        self.program.procedures[index as usize].name
    }
}
