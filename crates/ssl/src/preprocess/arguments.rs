//! Reads the arguments of a macro's call, and expands each when it is first needed.

use super::definition::Macro;
use super::{Preprocessor, Stopped};
use crate::lex::{Token, TokenKind};
use vaultbake_diagnostics::Code;

pub struct MacroArgument<'a> {
    written: &'a [Token],
    /// The expansion is worked out on first use. An argument that names no macro is its own from the start.
    expanded: Option<&'a [Token]>,
}

/// One call's part of `Preprocessor::arguments`.
#[derive(Clone, Copy)]
pub struct CallArguments {
    pub first: usize,
    pub count: usize,
    pub variadic_omitted: bool,
}

impl<'a> Preprocessor<'a, '_> {
    /// Reads from after the `(` to after its `)`. If the count is wrong, it reports that and returns `None`.
    #[inline]
    pub(super) fn collect_arguments(
        &mut self,
        name: Token,
        called: &Macro,
        source: u32,
    ) -> Result<Option<CallArguments>, Stopped> {
        let (first, count) = (self.arguments.len(), called.parameters.unwrap_or(0) as usize);
        let is_at_variadic = |this: &Self| called.variadic && this.arguments.len() + 1 == first + count;
        let reading = self.reading;
        while self.collect_argument(name, is_at_variadic(self))? == TokenKind::Comma {}
        // A directive among the arguments may have defined a name that one of them has.
        if self.reading != reading {
            self.arguments[first..].iter_mut().for_each(|argument| argument.expanded = None);
        }
        if count == 0 && matches!(self.arguments[first..], [MacroArgument { written: [], .. }]) {
            self.arguments.pop();
        }
        let variadic_omitted = is_at_variadic(self);
        if variadic_omitted {
            self.arguments.push(MacroArgument { written: &[], expanded: Some(&[]) });
        }
        if self.arguments.len() == first + count {
            return Ok(Some(CallArguments { first, count, variadic_omitted }));
        }
        let given = self.arguments.drain(first..).count();
        let message = format!("macro `{}` takes {count} argument(s), but is given {given}", name.symbol.spelling());
        let defined = self.origins.location_in(source as usize, called.name.offset);
        self.report(Code::MacroArguments, name.pos(), message)?;
        let error = self.diagnostics.pop().map(|error| error.note("it is defined here", Some(defined)));
        self.diagnostics.extend(error);
        Ok(None)
    }

    /// Reads one argument, and returns the `,` or `)` that ends it.
    #[inline(always)]
    fn collect_argument(&mut self, name: Token, takes_commas: bool) -> Result<TokenKind, Stopped> {
        let start = self.output.len();
        let (mut depth, mut is_plain) = (0_usize, true);
        loop {
            let (mut rest, marks) = (self.run.tokens.iter(), self.run.marks);
            while let Some(token) = rest.next() {
                let kind = token.kind();
                if depth == 0 && (kind == TokenKind::RightParen || kind == TokenKind::Comma && !takes_commas) {
                    self.run.tokens = rest.as_slice();
                    let written = self.take_back(start);
                    self.arguments.push(MacroArgument { written, expanded: is_plain.then_some(written) });
                    return Ok(kind);
                }
                depth = depth + usize::from(kind == TokenKind::LeftParen) - usize::from(kind == TokenKind::RightParen);
                let entry = self.table.get(token.symbol);
                is_plain &= !entry.is_defined();
                self.output.push(if entry.is_expanding() { token.painted() } else { *token }.marked(marks));
            }
            self.run.tokens = &[];
            if !self.end_run() && (self.is_in_argument() || !self.next_text(true)?) {
                let message = format!("the arguments of macro `{}` have no closing `)`", name.symbol.spelling());
                return Err(self.stop(Code::MacroArguments, name.pos(), message));
            }
        }
    }

    pub(super) fn written(&self, arguments: CallArguments, index: usize) -> &'a [Token] {
        self.arguments[arguments.first + index].written
    }

    #[inline]
    pub(super) fn expanded(&mut self, arguments: CallArguments, index: usize) -> Result<&'a [Token], Stopped> {
        let MacroArgument { written, expanded } = self.arguments[arguments.first + index];
        if let Some(expanded) = expanded {
            return Ok(expanded);
        }
        let expanded = self.expand_alone(written)?;
        self.arguments[arguments.first + index].expanded = Some(expanded);
        Ok(expanded)
    }
}
