//! The tokens still to be read: a run of the file's text, and above it those of the open expansions.

use super::Preprocessor;
use crate::lex::{Token, TokenMarks};

#[derive(Clone, Copy, Default)]
pub struct TokenRun<'a> {
    pub tokens: &'a [Token],
    /// Stored tokens are shared, so each gets its frame as it is read.
    pub marks: TokenMarks,
    /// The slot of the macro that must not expand until this run has been left, or 0 if there is none.
    pub macro_slot: u32,
}

impl<'a> Preprocessor<'a, '_> {
    #[inline(always)]
    pub(super) fn begin_run(&mut self, run: TokenRun<'a>) {
        self.table.begin_expansion(run.macro_slot);
        self.outer_runs.push(std::mem::replace(&mut self.run, run));
    }

    /// Goes back to the run below. Returns false if this run is the file's own, or the argument that is being expanded.
    #[inline(always)]
    pub(super) fn end_run(&mut self) -> bool {
        if self.outer_runs.len() <= self.floor {
            return false;
        }
        self.table.end_expansion(self.run.macro_slot);
        self.run = self.outer_runs.pop().unwrap_or_default();
        true
    }

    pub(super) fn is_in_argument(&self) -> bool {
        self.floor > 0
    }

    /// Takes the next token if it is `wanted`. A directive ends the search.
    #[inline(always)]
    pub(super) fn take_if(&mut self, wanted: impl FnOnce(Token) -> bool) -> Option<Token> {
        while self.run.tokens.is_empty() && self.end_run() {}
        let (&token, rest) = self.run.tokens.split_first().filter(|(token, _)| wanted(**token))?;
        self.run.tokens = rest;
        Some(token.marked(self.run.marks))
    }

    /// Takes back the output from `start` on, whose end serves as scratch space.
    #[inline]
    pub(super) fn take_back(&mut self, start: usize) -> &'a [Token] {
        let tokens = self.arena.alloc_slice_copy(&self.output[start..]);
        self.output.truncate(start);
        tokens
    }
}
