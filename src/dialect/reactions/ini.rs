//! Reads the INI dialect a line at a time, so that Loom can feed it lowered lines among the author's own.

use super::document::{Document, Entry, name_hash};
use super::value::{self, Written};
use crate::config::dialects::IniGame;
use crate::diagnostic::Code;
use crate::dialect::report::Report;
use vaultbake_schemas::dialects::ccf::Value;

/// `@@` repeats the prefix, so without a limit a short file could ask for any amount of memory.
const LONGEST_KEY: usize = 1024;

pub struct Reader<'a> {
    pub report: Report<'a>,
    game: IniGame,
    document: Document,
    /// Never empty. The last is the current section.
    stack: Vec<usize>,
    prefix: Vec<u8>,
    list: Option<List>,
    /// Where the `#!` is that has not yet been closed.
    open_comment: Option<usize>,
}

struct List {
    /// The section and hash of the key that holds the length, until that key is given another value.
    length_key: Option<(usize, u32)>,
    length: i32,
}

/// What is left of a line.
struct Line<'t> {
    rest: &'t [u8],
    /// The offset of the line's end, or for a lowered line of what it was lowered from.
    anchor: usize,
    is_lowered: bool,
}

type Fault = (Code, usize, String);

impl<'t> Line<'t> {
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

impl<'a> Reader<'a> {
    pub fn new(game: IniGame, report: Report<'a>) -> Self {
        let mut document = Document::default();
        let stack = vec![document.open(b"", 0)];
        Reader { report, game, document, stack, prefix: Vec::new(), list: None, open_comment: None }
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

    /// Where the section of this name sets a key.
    pub fn place_of(&mut self, section: &str, key: &str) -> Option<usize> {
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
        self.read(Line { rest: line, anchor: offset + line.len(), is_lowered: false });
    }

    pub fn read_lowered(&mut self, line: &[u8], origin: usize) {
        self.read(Line { rest: line, anchor: origin, is_lowered: true });
    }

    pub fn finish(mut self) -> (Document, Report<'a>) {
        if let Some(offset) = self.open_comment {
            self.report.add(Code::NoEffect, offset, "this `#!` has no `!#`, so the rest of the file is a comment");
        }
        (self.document, self.report)
    }

    fn read(&mut self, mut line: Line) {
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

    /// Comments too.
    fn skip_blanks(&mut self, line: &mut Line) {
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

    fn header(&mut self, line: &mut Line) -> Result<(), Fault> {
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

    fn assignment(&mut self, line: &mut Line) -> Result<(), Fault> {
        let offset = line.offset();
        let typed = line.take_until(|byte| matches!(byte, b' ' | b'\t' | b'=' | b'#'));
        self.skip_blanks(line);
        if typed.is_empty() || !line.eat(b"=") {
            return Err((Code::Syntax, offset, "expected `Key = value`, `[Section]` or `@ Prefix`".into()));
        }
        let key = self.expand(typed).map_err(|(code, problem)| (code, offset, problem))?;
        self.skip_blanks(line);
        let place = line.offset();
        let scanned = value::scan(line.rest, self.game).map_err(|problem| (Code::InvalidValue, place, problem))?;
        line.rest = &line.rest[scanned.length..];
        if let Some((code, message)) = scanned.warning {
            self.report.add(code, place, message);
        }
        if matches!(&scanned.written, Written::Plain(Value::Text(text)) if str::from_utf8(&text.bytes).is_err()) {
            self.report.add(Code::Encoding, place, "this is not UTF-8: the .ccf keeps its bytes, but the JSON cannot");
        }
        self.store(&key, scanned.written, offset);
        Ok(())
    }

    /// Replaces `@@`, `&` and `^`.
    fn expand(&mut self, mut typed: &[u8]) -> Result<Vec<u8>, (Code, String)> {
        let misuse = |message: &str| (Code::InvalidUse, message.to_owned());
        let mut key = Vec::with_capacity(typed.len() + self.prefix.len());
        while let Some((&byte, rest)) = typed.split_first() {
            typed = rest;
            match byte {
                b'@' => {
                    typed = typed.strip_prefix(b"@").ok_or_else(|| misuse("in a key, `@` comes only as `@@`"))?;
                    if self.prefix.is_empty() {
                        return Err(misuse("`@@` needs an `@ Prefix` line since the last section header"));
                    }
                    key.extend_from_slice(&self.prefix);
                }
                b'&' | b'^' => {
                    let list =
                        self.list.as_mut().ok_or_else(|| misuse("`&` and `^` need a `Count = &` line before them"))?;
                    list.length += i32::from(byte == b'&');
                    if list.length == 0 {
                        return Err(misuse("`^` repeats an index, but no `&` has started an item yet"));
                    }
                    key.extend_from_slice(itoa::Buffer::new().format(list.length - 1).as_bytes());
                    if let Some(entry) = list.length_key.and_then(|(section, hash)| self.document.find(section, hash)) {
                        entry.value = Some(Value::Int(list.length));
                    }
                }
                _ => key.push(byte),
            }
            if key.len() > LONGEST_KEY {
                return Err((Code::Limit, format!("a key can be at most {LONGEST_KEY} bytes long")));
            }
        }
        Ok(key)
    }

    fn store(&mut self, key: &[u8], written: Written, offset: usize) {
        let (section, hash, name) = (self.current(), name_hash(key), String::from_utf8_lossy(key));
        if let Some(list) = &mut self.list {
            list.length_key.take_if(|length_key| *length_key == (section, hash));
        }
        let value = match written {
            Written::Plain(value) => Some(value),
            Written::Delete => None,
            Written::ListLength => {
                self.list = Some(List { length_key: Some((section, hash)), length: 0 });
                Some(Value::Int(0))
            }
        };
        match self.document.find(section, hash) {
            None if value.is_none() => {}
            None => self.document.add(section, Entry { name: name.into_owned(), hash, offset, value }),
            Some(earlier) if earlier.name != name && earlier.value.is_some() => {
                let message = format!("the keys `{name}` and `{}` have the same hash; rename one", earlier.name);
                self.report.add_pair(Code::HashCollision, (offset, message), (earlier.offset, "the other is here"));
            }
            Some(earlier) => {
                if value.is_some() && earlier.value.is_some() {
                    let message = format!("`{name}` is set twice in this section; the game uses this value");
                    self.report.add_pair(Code::DuplicateKey, (offset, message), (earlier.offset, "and never this one"));
                }
                *earlier = Entry { name: name.into_owned(), hash, offset, value };
            }
        }
    }
}
