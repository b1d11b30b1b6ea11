//! Reads `Key = value`, with the macros that make lists.

use super::{IniFault, IniLine, IniReader};
use crate::reactions::document::{ReactionEntry, name_hash};
use crate::reactions::value::{self, WrittenValue};
use vaultbake_diagnostics::Code;
use vaultbake_schemas::dialects::ccf::Value;

/// `@@` repeats the prefix, so without a limit a short file could ask for any amount of memory.
const LONGEST_KEY: usize = 1024;

pub struct IniList {
    /// The section and hash of the key that holds the length, until that key is given another value.
    length_key: Option<(usize, u32)>,
    length: i32,
}

impl IniReader<'_> {
    pub(super) fn assignment(&mut self, line: &mut IniLine) -> Result<(), IniFault> {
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
        if matches!(&scanned.written, WrittenValue::Plain(Value::Text(text)) if str::from_utf8(&text.bytes).is_err()) {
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

    fn store(&mut self, key: &[u8], written: WrittenValue, offset: usize) {
        let (section, hash, name) = (self.current(), name_hash(key), String::from_utf8_lossy(key));
        if let Some(list) = &mut self.list {
            list.length_key.take_if(|length_key| *length_key == (section, hash));
        }
        let value = match written {
            WrittenValue::Plain(value) => Some(value),
            WrittenValue::Delete => None,
            WrittenValue::ListLength => {
                self.list = Some(IniList { length_key: Some((section, hash)), length: 0 });
                Some(Value::Int(0))
            }
        };
        match self.document.find(section, hash) {
            None if value.is_none() => {}
            None => self.document.add(section, ReactionEntry { name: name.into_owned(), hash, offset, value }),
            Some(earlier) if earlier.name != name && earlier.value.is_some() => {
                let message = format!("the keys `{name}` and `{}` have the same hash; rename one", earlier.name);
                self.report.add_pair(Code::HashCollision, (offset, message), (earlier.offset, "the other is here"));
            }
            Some(earlier) => {
                if value.is_some() && earlier.value.is_some() {
                    let message = format!("`{name}` is set twice in this section; the game uses this value");
                    self.report.add_pair(Code::DuplicateKey, (offset, message), (earlier.offset, "and never this one"));
                }
                *earlier = ReactionEntry { name: name.into_owned(), hash, offset, value };
            }
        }
    }
}
