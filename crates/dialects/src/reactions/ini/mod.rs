//! Reads the INI dialect a line at a time, so that Loom can feed it lowered lines among the author's own.

mod assignment;

use super::document::{ReactionDocument, name_hash};
use crate::report::DialectReport;
use crate::settings::IniGame;
use assignment::IniList;
use vaultbake_diagnostics::Code;

pub struct IniReader<'a> {
    pub report: DialectReport<'a>,
    game: IniGame,
    document: ReactionDocument,
    /// The stack is never empty, and its top is the current section.
    stack: Vec<usize>,
    prefix: Vec<u8>,
    list: Option<IniList>,
    /// Holds the offset of a `#!` that has not yet been closed.
    open_comment: Option<usize>,
}

/// What is left of a line.
struct IniLine<'t> {
    rest: &'t [u8],
    /// This is the offset of the line's end. For a line lowered from Loom, it is the offset of what that line came
    /// from.
    anchor: usize,
    is_lowered: bool,
}

type IniFault = (Code, usize, String);

impl<'t> IniLine<'t> {
    fn offset(&self) -> usize {
        if self.is_lowered { self.anchor } else { self.anchor - self.rest.len() }
    }

    fn take_until(&mut self, ends: impl Fn(u8) -> bool) -> &'t [u8] {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.iter().position(|&byte| ends(byte)).unwrap_or(self.rest.len()));
        taken
    }

    fn eat(&mut self, text: &[u8]) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }
}

/// The games take a vertical tab for a line break.
pub fn line_end(text: &[u8], from: usize) -> usize {
    memchr::memchr2(b'\n', 0x0B, &text[from..]).map_or(text.len(), |length| from + length)
}

impl<'a> IniReader<'a> {
    pub fn new(game: IniGame, report: DialectReport<'a>) -> Self {
        let mut document = ReactionDocument::default();
        let stack = vec![document.open(b"", 0)];
        IniReader { report, game, document, stack, prefix: Vec::new(), list: None, open_comment: None }
    }

    pub fn is_in_comment(&self) -> bool {
        self.open_comment.is_some()
    }

    fn current(&self) -> usize {
        self.stack[self.stack.len() - 1]
    }

    pub fn section_name(&self) -> &str {
        &self.document.section(self.current()).name
    }

    pub fn offset_of_key(&mut self, section: &str, key: &str) -> Option<usize> {
        let section = self.document.open(section.as_bytes(), 0);
        self.document.find(section, name_hash(key.as_bytes())).map(|entry| entry.offset)
    }

    pub fn read_all(&mut self, text: &[u8]) {
        let mut start = 0;
        while start < text.len() {
            let end = line_end(text, start);
            self.read_line(&text[start..end], start);
            start = end + 1;
        }
    }

    pub fn read_line(&mut self, line: &[u8], offset: usize) {
        self.read(IniLine { rest: line, anchor: offset + line.len(), is_lowered: false });
    }

    pub fn read_lowered(&mut self, line: &[u8], origin: usize) {
        self.read(IniLine { rest: line, anchor: origin, is_lowered: true });
    }

    pub fn finish(mut self) -> (ReactionDocument, DialectReport<'a>) {
        if let Some(offset) = self.open_comment {
            self.report.add(Code::NoEffect, offset, "this `#!` has no `!#`, so the rest of the file is a comment");
        }
        (self.document, self.report)
    }

    fn read(&mut self, mut line: IniLine) {
        self.skip_blanks(&mut line);
        let outcome = match line.rest {
            [] => return,
            [b'[', ..] => self.header(&mut line),
            [b'@', rest @ ..] if !rest.starts_with(b"@") => {
                line.eat(b"@");
                self.skip_blanks(&mut line);
                self.prefix = line.take_until(|byte| matches!(byte, b' ' | b'\t' | b'#')).to_vec();
                Ok(())
            }
            _ => self.assignment(&mut line),
        };
        if let Err((code, offset, message)) = outcome {
            return self.report.add(code, offset, message);
        }
        self.skip_blanks(&mut line);
        if !line.rest.is_empty() {
            self.report.add(
                Code::NoEffect,
                line.offset(),
                "the rest of this line is ignored; a comment starts with `#`",
            );
        }
    }

    /// This skips comments too.
    fn skip_blanks(&mut self, line: &mut IniLine) {
        loop {
            if self.open_comment.is_some() {
                let end = memchr::memmem::find(line.rest, b"!#");
                self.open_comment = self.open_comment.filter(|_| end.is_none());
                line.rest = end.map_or(&[], |end| &line.rest[end + 2..]);
            }
            line.take_until(|byte| !matches!(byte, b' ' | b'\t'));
            let offset = line.offset();
            if !line.eat(b"#!") {
                break;
            }
            self.open_comment = Some(offset);
        }
        if line.eat(b"#") {
            line.rest = &[];
        }
    }

    fn header(&mut self, line: &mut IniLine) -> Result<(), IniFault> {
        let offset = line.offset();
        let syntax = |message: &str| Err((Code::Syntax, offset, message.to_owned()));
        line.eat(b"[");
        let name = line.take_until(|byte| byte == b']').trim_ascii();
        if !line.eat(b"]") {
            return syntax("this `[` has no `]`");
        }
        self.prefix.clear();
        match name {
            _ if name.iter().any(u8::is_ascii_whitespace) => return syntax("a section's name cannot have blanks"),
            [b'+' | b'-', ..] if self.game == IniGame::Eldritch => return syntax("Eldritch has no `[+Name]` or `[-]`"),
            [b'-', ..] if self.stack.len() == 1 => return syntax("this `[-]` has no `[+Name]` before it"),
            [b'-', ..] => drop(self.stack.pop()),
            [b'+', name @ ..] => self.push_section(name, offset),
            _ => {
                self.stack.clear();
                self.push_section(name, offset);
            }
        }
        Ok(())
    }

    fn push_section(&mut self, name: &[u8], offset: usize) {
        let index = self.document.open(name, offset);
        self.stack.push(index);
        let (known, name) = (self.document.section(index), String::from_utf8_lossy(name));
        if known.name != name {
            let message = format!("the sections `{name}` and `{}` have the same hash; rename one", known.name);
            self.report.add_pair(Code::HashCollision, (offset, message), (known.offset, "the other is here"));
        }
    }
}
