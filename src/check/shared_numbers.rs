//! Macros of one file that have the same prefix and the same number, as a copied line leaves them.

use crate::index::{DefinedMacro, ModIndex, PlaceFinder};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_facts::MacroHash;

/// Holds the macros by their file, their prefix and their number.
#[derive(Default)]
pub struct SharedNumbers<'i>(BTreeMap<(&'i str, &'i str, i32), Vec<DefinedMacro<'i>>>);

impl<'i> SharedNumbers<'i> {
    pub fn add(&mut self, defined: DefinedMacro<'i>, number: i32) {
        // A script often has a second name, for its messages. A number below 0 means none.
        if let Some((prefix @ ("GVAR" | "MVAR" | "PID" | "MAP"), _)) = defined.definition.name.split_once('_')
            && number >= 0
        {
            self.0.entry((defined.file, prefix, number)).or_default().push(defined);
        }
    }

    /// `used` are the macros that scripts use. Two names do no harm until both are.
    pub fn findings(self, index: &ModIndex, used: &FxHashSet<MacroHash>) -> Vec<Diagnostic> {
        let mut places = PlaceFinder::new(index);
        let report = |((file, _, number), macros): ((&str, _, i32), Vec<DefinedMacro>)| {
            let definitions = macros.iter().map(|defined| defined.definition);
            let mut in_use = definitions.filter(|it| used.contains(&MacroHash::of(it.name.as_bytes())));
            let first = in_use.next()?;
            let second = in_use.find(|other| !other.name.eq_ignore_ascii_case(first.name))?;
            let (name, other) = (second.name, first.name);
            let message =
                format!("`{name}` and `{other}` are both {number}; if that is meant, define one as the other");
            let finding =
                Diagnostic::new(Code::SharedNumber, message).at(places.in_file(file, second.line, second.column));
            Some(finding.note("the other", Some(places.in_file(file, first.line, first.column))))
        };
        self.0.into_iter().filter(|(_, macros)| macros.len() > 1).filter_map(report).collect()
    }
}
