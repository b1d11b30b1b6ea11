//! Finds macro calls in the stream of tokens, and puts their expansions back into it.

use super::arguments::CallArguments;
use super::definition::Macro;
use super::input::TokenRun;
use super::table::MacroEntry;
use super::{Preprocessor, Stopped, predefined};
use crate::lex::{Token, TokenKind, TokenMarks};
use crate::limits;

impl<'a> Preprocessor<'a, '_> {
    /// Expands all that is left of the script, or of the argument that is being expanded.
    pub(super) fn expand_all(&mut self) -> Result<(), Stopped> {
        // This is set while the next token stands in the place of a macro's name that came after white space.
        let mut owes_space = false;
        loop {
            match self.pass_on(&mut owes_space) {
                Some((name, entry)) if entry.is_expanding() || name.is_painted() => self.output.push(name.painted()),
                Some((name, entry)) => owes_space = self.expand(name, entry)? && name.is_spaced(),
                None if self.end_run() => {}
                None if self.is_in_argument() || !self.next_text(false)? => return Ok(()),
                None => {}
            }
        }
    }

    /// Outputs the run's tokens up to the first name of a macro, and takes that.
    #[inline(always)]
    fn pass_on(&mut self, owes_space: &mut bool) -> Option<(Token, MacroEntry)> {
        let TokenRun { tokens, marks, .. } = self.run;
        let (mut rest, mut next_marks) = (tokens.iter(), marks.with_space(*owes_space));
        *owes_space &= tokens.is_empty();
        while let Some(token) = rest.next() {
            let token = token.marked(std::mem::replace(&mut next_marks, marks));
            let entry = self.table.get(token.symbol);
            if entry.is_defined() {
                self.run.tokens = rest.as_slice();
                return Some((token, entry));
            }
            self.output.push(token);
        }
        self.run.tokens = &[];
        None
    }

    /// Expands tokens as if nothing came after them.
    pub(super) fn expand_alone(&mut self, tokens: &'a [Token]) -> Result<&'a [Token], Stopped> {
        let Some(first) = tokens.first() else { return Ok(tokens) };
        self.nest(first.pos())?;
        self.spend(tokens.len(), first.pos())?;
        let (start, outer_floor) = (self.output.len(), self.floor);
        self.begin_run(TokenRun { tokens, ..TokenRun::default() });
        self.floor = self.outer_runs.len();
        self.expand_all()?;
        self.floor = outer_floor;
        self.end_run();
        self.nesting -= 1;
        Ok(self.take_back(start))
    }

    /// Returns true if the token that takes the name's place is still to be read.
    #[inline(always)]
    fn expand(&mut self, name: Token, entry: MacroEntry) -> Result<bool, Stopped> {
        let macro_slot = name.symbol.macro_slot();
        let definition = self.table.definition(entry, macro_slot);
        if predefined::is_dynamic(definition) {
            return self.expand_dynamic(name);
        }
        let (called, body) = self.macro_and_body(definition);
        if called.parameters.is_some() && self.take_if(|next| next.kind() == TokenKind::LeftParen).is_none() {
            self.output.push(name);
            return Ok(false);
        }
        if !entry.is_used() {
            self.table.mark_used(macro_slot);
            self.asked.note_all(definition.source as usize, called.body());
        }
        if called.is_template {
            return self.expand_template(name, called, body, definition.source);
        }
        let frame = self.enter(name, definition.source, body)?;
        self.begin_run(TokenRun { tokens: body, marks: TokenMarks::frame(frame), macro_slot });
        Ok(true)
    }

    #[inline(never)]
    fn expand_template(&mut self, name: Token, called: &Macro, body: &[Token], source: u32) -> Result<bool, Stopped> {
        // Each argument that is being expanded belongs to a call around this one.
        if self.nesting >= limits::NESTING {
            return Err(self.too_deep(name.pos()));
        }
        if self.is_tolerant && called.parameters.is_some() && self.is_call_unfinished() {
            self.output.push(name);
            return Ok(false);
        }
        let arguments = match called.parameters {
            Some(_) => self.collect_arguments(name, called, source)?,
            None => Some(CallArguments { first: self.arguments.len(), count: 0, variadic_omitted: false }),
        };
        let Some(arguments) = arguments else { return Ok(true) };
        let frame = self.enter(name, source, body)?;
        let start = self.output.len();
        self.substitute(called, body, frame, arguments)?;
        self.arguments.truncate(arguments.first);

        let Some(first) = self.output.get_mut(start) else { return Ok(true) };
        *first = first.spaced(name.is_spaced());
        // What comes before the first macro is already where it belongs.
        if let Some(plain) = self.output[start..].iter().position(|token| self.table.get(token.symbol).is_defined()) {
            let tokens = self.take_back(start + plain);
            self.begin_run(TokenRun { tokens, marks: TokenMarks::default(), macro_slot: name.symbol.macro_slot() });
        }
        Ok(false)
    }

    /// Returns the frame of a new expansion.
    #[inline(always)]
    fn enter(&mut self, name: Token, source: u32, body: &[Token]) -> Result<u32, Stopped> {
        self.spend(body.len() + 1, name.pos())?;
        Ok(self.origins.add_expansion(name, source))
    }
}
