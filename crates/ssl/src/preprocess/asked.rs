//! The names whose definitions, or lack of one, can have shaped a script.

use super::Origins;
use super::definition::parameter_of;
use crate::lex::{Pos, Symbol};
use std::ops::Range;

/// Only a build with a cache wants the names, so they are picked out on request.
#[derive(Default)]
pub struct AskedNames {
    /// Each run that was read, as the index of a source and a range of its tokens.
    read: Vec<(usize, Range<usize>)>,
    others: Vec<Symbol>,
    /// The names that directives asked about, and where.
    pub tested: Vec<(Symbol, Pos)>,
}

impl AskedNames {
    pub fn note_all(&mut self, source: usize, tokens: Range<usize>) {
        self.read.push((source, tokens));
    }

    pub fn note(&mut self, name: Symbol) {
        self.others.push(name);
    }

    /// Returns the hash of each name, without repeats.
    pub fn hashes(&self, origins: &Origins) -> Vec<u32> {
        let mut hashes = Vec::with_capacity(1024);
        // Each slot has a bit that says whether it was seen. Slot 0 is shared by all tokens that are not identifiers.
        let mut seen = vec![1_u64];
        let mut add = |name: Symbol| {
            let (word, bit) = (name.slot as usize / 64, 1 << (name.slot % 64));
            if word >= seen.len() {
                seen.resize(word * 2, 0);
            }
            if seen[word] & bit == 0 {
                seen[word] |= bit;
                hashes.push(name.hash);
            }
        };
        for (source, range) in &self.read {
            let tokens = origins.sources[*source].unit.tokens[range.clone()].iter();
            tokens.filter(|token| parameter_of(**token).is_none()).for_each(|token| add(token.symbol));
        }
        self.others.iter().copied().for_each(add);
        hashes
    }
}
