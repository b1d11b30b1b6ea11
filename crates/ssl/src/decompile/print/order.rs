//! Puts declarations and definitions in an order that gives the file's tables.
//!
//! A compiler stores names and strings as it first meets them. The declarations therefore keep the
//! order of the names, and the definitions are fitted between them by their strings. A string that
//! no order explains was first met in code that is gone, and is mentioned just to hold its place.

use super::{MarkedText, PrintedProcedure, SourcePrinter};
use crate::ast::Constant;
use crate::decompile::declarations::Declaration;
use crate::decompile::{ScriptItem, file};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// How far down the list of definitions to look for one that fits.
const LOOKAHEAD: usize = 2_000;

#[derive(Default)]
struct Strings {
    /// The strings that have not been met yet, in the order of the table.
    expected: VecDeque<u32>,
    met: FxHashSet<u32>,
}

impl Strings {
    fn come_next(&self, strings: &[u32]) -> bool {
        let mut count = 0;
        // The table is in order of offset, so all before the next expected one are repeats.
        strings.iter().filter(|string| !self.met.contains(string)).all(|&string| {
            let Some(&next) = self.expected.get(count) else { return true };
            count += usize::from(string == next);
            string <= next
        })
    }

    fn meet(&mut self, strings: &[u32]) {
        self.met.extend(strings);
        while self.expected.pop_front_if(|string| self.met.contains(string)).is_some() {}
    }
}

/// What comes next in the source.
enum SourcePiece<'a> {
    Declaration(&'a Declaration),
    Definition(PrintedProcedure),
    Placeholder(u32),
}

impl<'a> SourcePrinter<'a> {
    pub(super) fn arrange(&mut self, definitions: Vec<PrintedProcedure>) {
        let pieces = self.pieces(definitions);
        let last_definition = pieces.iter().rposition(|piece| matches!(piece, SourcePiece::Definition(_)));
        // At level 0 nothing is stripped, so a variable cannot hold a place, but a statement can.
        let as_statements = self.style.level == Some(0);
        let placeholder =
            |piece: &SourcePiece| if let SourcePiece::Placeholder(string) = piece { Some(*string) } else { None };
        let trailing: Vec<u32> = pieces[last_definition.unwrap_or(0)..].iter().filter_map(placeholder).collect();
        let (mut waiting, mut after_definition) = (Vec::new(), false);
        for (index, piece) in pieces.into_iter().enumerate() {
            let is_definition = matches!(piece, SourcePiece::Definition(_));
            if let (SourcePiece::Placeholder(string), true) = (&piece, as_statements) {
                waiting.push(*string);
                continue;
            }
            self.out.put(if is_definition || after_definition { "\n" } else { "" });
            after_definition = is_definition;
            match piece {
                SourcePiece::Declaration(declaration) => self.declaration(declaration),
                SourcePiece::Placeholder(string) => self.placeholder(&format!("variable __string_{index} := "), string),
                SourcePiece::Definition(PrintedProcedure { head, body, .. }) => {
                    self.out.append(head);
                    waiting.drain(..).for_each(|string| self.placeholder("   ", string));
                    self.out.append(body);
                    if as_statements && last_definition == Some(index) {
                        trailing.iter().for_each(|&string| self.placeholder("   ", string));
                    }
                    self.out.put("end\n");
                }
            }
        }
        // A table that is there but empty has lost all its strings to the optimiser.
        let table = self.program.script.file.strings;
        if table.is_some_and(|table| table.end == table.start + 4) && self.style.level > Some(0) && !self.for_module {
            self.out.put("\nvariable __string := \"\"; /* only keeps the empty table of strings */\n");
        }
    }

    fn placeholder(&mut self, before: &str, string: u32) {
        if !self.for_module {
            self.out.put(before);
            self.literal(Constant::String(string));
            self.out.put("; /* only keeps the order of the strings */");
        }
        self.out.put("\n");
    }

    fn pieces(&self, definitions: Vec<PrintedProcedure>) -> Vec<SourcePiece<'a>> {
        let script = self.program.script;
        let mut strings = Strings::default();
        if let (Some(table), Some(_)) = (script.file.strings, self.style.level) {
            strings.expected = script.file.rows(table).map(|(offset, _)| offset).collect();
        }
        let item_of = |declaration: &Declaration| match *declaration {
            Declaration::Procedure(index) => Some(script.file.procedures[index].item),
            _ => declaration.variable(),
        };
        let mut declarations: VecDeque<&Declaration> = script.declarations.list.iter().collect();
        let mut undeclared: FxHashSet<ScriptItem> = script.declarations.list.iter().filter_map(item_of).collect();
        let (mut definitions, mut pieces) = (VecDeque::from(definitions), Vec::new());
        loop {
            let is_declared = |text: &MarkedText, itself: Option<ScriptItem>| {
                let is_missing = |item: ScriptItem| Some(item) != itself && undeclared.contains(&item);
                undeclared.is_empty() || !text.marks.iter().any(|mark| is_missing(mark.item))
            };
            // An inline procedure's definition is its declaration, unless it mentions what is declared later.
            let inline = declarations.front().and_then(|declaration| match **declaration {
                Declaration::Procedure(index) if script.file.procedures[index].has(file::INLINE) => {
                    let item = script.file.procedures[index].item;
                    let found = definitions.iter().position(|definition| definition.item == item);
                    found.filter(|&found| is_declared(&definitions[found].body, Some(item)))
                }
                _ => None,
            });
            let needed = match (inline, declarations.front()) {
                (Some(index), _) => Some(definitions[index].strings.as_slice()),
                (_, Some(Declaration::Variable { initial: Constant::String(string), .. }))
                | (_, Some(Declaration::Export { initial: Constant::String(string), .. })) => {
                    Some(std::slice::from_ref(string))
                }
                (_, next) => next.map(|_| &[][..]),
            };
            let fits = |next: &PrintedProcedure| {
                strings.come_next(&next.strings) && is_declared(&next.head, None) && is_declared(&next.body, None)
            };
            if let Some(needed) = needed.filter(|needed| strings.come_next(needed)) {
                strings.meet(needed);
                let declaration = declarations.pop_front().expect("it needed those strings");
                if let Some(item) = item_of(declaration) {
                    undeclared.remove(&item);
                }
                let definition = inline.and_then(|index| definitions.remove(index));
                pieces.push(definition.map_or(SourcePiece::Declaration(declaration), SourcePiece::Definition));
            } else if let Some(index) = definitions.iter().take(LOOKAHEAD).position(fits) {
                strings.meet(&definitions[index].strings);
                pieces.extend(definitions.remove(index).map(SourcePiece::Definition));
            } else if let Some(&string) = strings.expected.front() {
                strings.meet(&[string]);
                pieces.push(SourcePiece::Placeholder(string));
            } else {
                return pieces;
            }
        }
    }
}
