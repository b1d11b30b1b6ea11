//! Where names are declared, and how far their scopes reach. Unlike the tree, this holds for broken code too.

use super::{SslParser, new_parser};
use crate::ast::{Arena, Expr, ScriptTree};
use crate::lex::TokenKind;
use crate::preprocess::Preprocessed;
use crate::{CompileOptions, limits};
use std::ops::Range;
use vaultbake_diagnostics::Diagnostic;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DeclaredAs {
    Procedure,
    Variable,
    Local,
}

/// Its numbers are positions among the preprocessed tokens.
#[derive(Default)]
pub struct Outline {
    pub declarations: Vec<(usize, DeclaredAs)>,
    /// Each declaration at the top level is an item, and the scope of the locals in it.
    pub items: Vec<Range<usize>>,
}

/// Without `diagnostics`, it goes on to the end however many errors it meets.
pub fn parse_for_editor<'t>(
    input: &Preprocessed,
    options: &CompileOptions,
    arena: &'t Arena,
    diagnostics: Option<&mut Vec<Diagnostic>>,
) -> (ScriptTree<'t>, Outline) {
    let (is_tolerant, mut unwanted) = (diagnostics.is_none(), Vec::new());
    let mut parser = new_parser(input, options, true, arena, diagnostics.unwrap_or(&mut unwanted));
    (parser.outline, parser.is_tolerant) = (Some(Outline::default()), is_tolerant);
    // Past the limit, no time goes into the wording of errors.
    parser.errors = if is_tolerant { limits::ERRORS } else { 0 };
    parser.declarations();
    (parser.program, parser.outline.unwrap_or_default())
}

/// Parses tokens that are one expression, and name nothing that a script declares.
pub fn constant<'t>(input: &Preprocessed, options: &CompileOptions, arena: &'t Arena) -> Option<Expr<'t>> {
    let mut unwanted = Vec::new();
    let mut parser = new_parser(input, options, false, arena, &mut unwanted);
    (parser.is_tolerant, parser.errors) = (true, limits::ERRORS);
    let has_names = input.tokens.iter().any(|token| token.kind() == TokenKind::Name);
    parser.operand().ok().filter(|_| parser.kind == TokenKind::EndOfFile && !has_names)
}

impl SslParser<'_, '_> {
    /// The name is the token that was read last.
    #[inline]
    pub(super) fn note_declaration(&mut self, kind: DeclaredAs) {
        if let Some(outline) = &mut self.outline {
            outline.declarations.push((self.position - 1, kind));
        }
    }
}
