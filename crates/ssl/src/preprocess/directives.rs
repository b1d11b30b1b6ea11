//! Walks through files, obeying their directives, up to the next run of text.

use super::definition::parameter_of;
use super::input::TokenRun;
use super::origins::OriginFrame;
use super::table::{MacroEntry, MacroId};
use super::unit::{Test, UnitItem, spell, unquoted};
use super::{FileCursor, Preprocessor, SourceFile, Stopped, predefined};
use crate::lex::{Pos, Token, TokenKind, TokenMarks};
use crate::limits;
use std::ops::Range;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_keys::file_name;

impl<'a> Preprocessor<'a, '_> {
    pub(super) fn open(&mut self, source: SourceFile) -> Result<(), Stopped> {
        let unit: &'a _ = &**self.held_units.alloc(source.unit.clone());
        let (index, frame) = (self.units.len(), self.origins.frames.len() as u32);
        if !unit.text.spaced_continuations.is_empty() && !self.units.iter().any(|&known| std::ptr::eq(known, unit)) {
            let message = "blanks follow this backslash; the line is continued, as gcc continues it, but remove them";
            let warn = |place| Diagnostic::new(Code::SpacedBackslash, message).at(place);
            self.diagnostics.extend(unit.spaced_backslashes(&source.name).map(warn));
        }
        self.origins.frames.push(OriginFrame { source: index as u32, outermost: frame, call: None });
        self.origins.sources.push(source);
        self.units.push(unit);
        self.reading = FileCursor { source: index, frame, next_item: 0 };
        match &unit.fault {
            Some((offset, code, message)) if !self.is_tolerant => {
                Err(self.stop(*code, Pos { frame, offset: *offset }, message))
            }
            _ => self.spend(unit.directives, Pos { frame, offset: 0 }),
        }
    }

    /// Moves to the next run of text, and returns false if there is none. With `stay` it does not leave the
    /// current file.
    pub(super) fn next_text(&mut self, stay: bool) -> Result<bool, Stopped> {
        while self.run.tokens.is_empty() {
            let unit = self.units[self.reading.source];
            match unit.items.get(self.reading.next_item) {
                Some(item) => {
                    self.reading.next_item += 1;
                    self.obey(item)?;
                }
                None if stay => return Ok(false),
                None => match self.includers.pop() {
                    Some(includer) => self.reading = includer,
                    None => return Ok(false),
                },
            }
        }
        Ok(true)
    }

    fn here(&self, token: Token) -> Pos {
        Pos { frame: self.reading.frame, offset: token.offset }
    }

    fn operand(&mut self, range: &Range<usize>) -> Result<&'a [Token], Stopped> {
        let (tokens, frame) = (&self.units[self.reading.source].tokens[range.clone()], self.reading.frame);
        self.spend(tokens.len(), Pos { frame, offset: tokens.first().map_or(0, |first| first.offset) })?;
        self.asked.note_all(self.reading.source, range.clone());
        Ok(self.arena.alloc_slice_fill_iter(tokens.iter().map(|token| token.in_frame(frame))))
    }

    pub(super) fn obey(&mut self, item: &UnitItem) -> Result<(), Stopped> {
        let unit = self.units[self.reading.source];
        match item {
            UnitItem::Text(run) => {
                let tokens = &unit.tokens[run.clone()];
                self.spend(tokens.len(), self.here(tokens[0]))?;
                self.asked.note_all(self.reading.source, run.clone());
                self.run = TokenRun { tokens, marks: TokenMarks::frame(self.reading.frame), macro_slot: 0 };
            }
            UnitItem::Defines(group) => {
                for [old, new] in self.table.define(self.reading.source as u32, group) {
                    self.compare_definitions(old, new)?;
                }
            }
            UnitItem::Undef(name) => self.table.set(name.symbol, MacroEntry::default()),
            UnitItem::Include { at, operand } => {
                let operand = self.operand(operand)?;
                self.include(self.here(*at), operand)?;
            }
            UnitItem::Branch { opens: true, .. } => self.choose_branch()?,
            // The branch before was taken, so skip the rest.
            UnitItem::Branch { next, .. } => {
                self.skipped.push((self.reading.source, self.reading.next_item - 1));
                self.reading.next_item = *next;
            }
            UnitItem::EndIf(_) => {}
            UnitItem::Once => _ = self.included_once.insert(self.reading.source),
            UnitItem::ShortCircuit => self.short_circuit = true,
            UnitItem::PushMacro(name) => {
                let entry = self.ask(*name, self.here(*name));
                self.pushed_macros.entry(name.symbol.slot).or_default().push(entry)
            }
            UnitItem::PopMacro(name) => {
                if let Some(entry) = self.pushed_macros.get_mut(&name.symbol.slot).and_then(Vec::pop) {
                    self.table.set(name.symbol, entry);
                }
            }
            UnitItem::Problem { unknown: true, .. } if self.options.hash_comments => {}
            UnitItem::Problem { at, code, message, .. } => self.report(*code, self.here(*at), message)?,
        }
        Ok(())
    }

    fn choose_branch(&mut self) -> Result<(), Stopped> {
        let unit = self.units[self.reading.source];
        while let UnitItem::Branch { at, test, next, .. } = &unit.items[self.reading.next_item - 1] {
            let taken = match test {
                Test::Always => true,
                Test::Defined(name, wanted) => self.ask(*name, self.here(*name)).is_defined() == *wanted,
                Test::Expression(tokens) => {
                    let tokens = self.operand(tokens)?;
                    self.condition(self.here(*at), tokens)?
                }
            };
            if taken {
                break;
            }
            self.skipped.push((self.reading.source, self.reading.next_item - 1));
            self.reading.next_item = next + 1;
        }
        Ok(())
    }

    #[cold]
    fn compare_definitions(&mut self, old: MacroId, new: MacroId) -> Result<(), Stopped> {
        let ((before, before_body), (now, now_body)) = (self.macro_and_body(old), self.macro_and_body(new));
        self.spend(now_body.len(), self.here(now.name))?;
        let same = |(a, b): (&Token, &Token)| {
            parameter_of(*a) == parameter_of(*b) && a.text() == b.text() && a.is_spaced() == b.is_spaced()
        };
        let is_same = (before.parameters, before_body.len()) == (now.parameters, now_body.len())
            && before_body.iter().zip(now_body).all(same);
        if !is_same && self.diagnostics.len() < limits::ERRORS * 10 {
            let message = format!("macro `{}` is redefined with another meaning", now.name.symbol.spelling());
            let earlier = self.origins.location_in(old.source as usize, before.name.offset);
            let warning = self.origins.diagnostic(Code::MacroRedefined, self.here(now.name), message);
            self.diagnostics.push(warning.note("the earlier definition", Some(earlier)));
        }
        Ok(())
    }

    fn include(&mut self, at: Pos, mut operand: &'a [Token]) -> Result<(), Stopped> {
        let at = operand.first().map_or(at, |first| first.pos());
        if operand.first().is_some_and(|first| first.is_identifier()) {
            operand = self.expand_alone(operand)?;
        }
        let path = match (operand.first(), operand.iter().position(|token| token.kind() == TokenKind::Greater)) {
            (Some(open), Some(close)) if open.kind() == TokenKind::Less => Some(spell(&operand[1..close])),
            (first, _) => {
                first.and_then(|&first| unquoted(first)).map(|path| String::from_utf8_lossy(path).into_owned())
            }
        };
        let Some(path) = path else {
            self.stop(Code::Directive, at, "`#include` needs a \"file\" or a <file>");
            return self.go_on_if_tolerant();
        };
        let found = self.headers.find(&self.origins.sources[self.reading.source].name, &path);
        let source = match found {
            Ok(Some(source)) => source,
            Ok(None) => {
                let error =
                    self.origins.diagnostic(Code::MissingInclude, at, format!("cannot find the header `{path}`"));
                self.diagnostics.push(
                    error.note("it is sought beside the file that includes it, then in the include folders", None),
                );
                return self.go_on_if_tolerant();
            }
            Err(unreadable) => {
                self.diagnostics.push(unreadable);
                return self.go_on_if_tolerant();
            }
        };
        if self.included_once.iter().any(|&index| is_same_file(&self.origins.sources[index], &source)) {
            return Ok(());
        }
        if self.includers.len() >= limits::INCLUDE_DEPTH {
            let message = format!(
                "includes nest deeper than the limit of {}; does `{path}` include itself?",
                limits::INCLUDE_DEPTH
            );
            return Err(self.stop(Code::Limit, at, message));
        }
        if self.units.len() - predefined::FIRST_HEADER >= limits::INCLUDES {
            return Err(self.stop(
                Code::Limit,
                at,
                format!("this script passes the limit of {} includes", limits::INCLUDES),
            ));
        }
        self.includers.push(self.reading);
        self.open(source)
    }
}

/// One file can be reached under two names, so like gcc we also go by its contents.
fn is_same_file(a: &SourceFile, b: &SourceFile) -> bool {
    let base = |source: &'_ SourceFile| file_name(&source.name).to_lowercase();
    Arc::ptr_eq(&a.unit, &b.unit) || a.unit.text.bytes == b.unit.text.bytes && base(a) == base(b)
}
