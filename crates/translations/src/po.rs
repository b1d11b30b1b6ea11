//! The syntax of a `.po` file. Entries are ranges of its text, so that what is not used is never decoded, and what is not
//! changed can be written back as it was.

use crate::{FEMALE, LEAVE_EMPTY};
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;
use std::ops::Range;
use vaultbake_schemas::TextError;

const MOST_ENTRIES: usize = 1_000_000;
/// After this many, a file is not likely to be a `.po` at all.
const MOST_PROBLEMS: usize = 100;

pub struct PoFile {
    pub text: String,
    pub entries: Vec<PoEntry>,
    /// A mistake costs only the translation of the entry that has it.
    pub problems: Vec<TextError>,
}

/// The range of a string goes from its first quote to its last, over any number of lines.
#[derive(Default)]
pub struct PoEntry {
    pub whole: Range<usize>,
    /// The comments end here, at the start of the line with the first keyword.
    pub body_start: usize,
    pub context: Option<Range<usize>>,
    pub english: Option<Range<usize>>,
    pub translated: Option<Range<usize>>,
    pub is_fuzzy: bool,
    pub is_obsolete: bool,
    is_broken: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Context,
    English,
    Translated,
    /// The game has no plurals, so their strings are skipped.
    EnglishPlural,
    TranslatedPlural,
}

impl PoFile {
    pub fn read(bytes: Vec<u8>) -> PoFile {
        let (text, problem) = decode(bytes);
        if let Err(TextError { offset, .. }) = TextError::refuse_lone_cr(&text) {
            let problem = "these lines end in CR alone, which gettext does not read; save with LF or CRLF".into();
            return PoFile { text, entries: Vec::new(), problems: vec![TextError { offset, problem }] };
        }
        let mut parser = PoParser { problems: Vec::from_iter(problem), ..PoParser::default() };
        parser.entries.reserve(memchr::memmem::find_iter(text.as_bytes(), "\nmsgstr").take(MOST_ENTRIES).count());
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
            if parser.entries.len() == MOST_ENTRIES || parser.problems.len() >= MOST_PROBLEMS {
                let limits = format!("{MOST_ENTRIES} entries or {MOST_PROBLEMS} mistakes");
                parser.complain(start, &format!("the rest is not read, since this file passes the limit of {limits}"));
                break;
            }
            parser.line(text[start..end].trim_ascii_end(), start);
            start = end + 1;
        }
        parser.finish_entry();
        PoFile { entries: parser.entries, problems: parser.problems, text }
    }

    pub fn string(&self, range: &Option<Range<usize>>) -> Cow<'_, str> {
        unquote(range.clone().map_or("", |range| &self.text[range]))
    }

    pub fn comments(&self, entry: &PoEntry) -> impl Iterator<Item = &str> + use<'_> {
        self.text[entry.whole.start..entry.body_start].lines().map(str::trim_ascii).filter(|line| !line.is_empty())
    }

    /// The words of the `#:` comments. Each should be `path:number`.
    pub fn places(&self, entry: &PoEntry) -> impl Iterator<Item = &str> + use<'_> {
        self.comments(entry).filter_map(|line| line.strip_prefix("#:")).flat_map(str::split_ascii_whitespace)
    }

    /// The `#.` comments, which come from the template.
    pub fn remarks(&self, entry: &PoEntry) -> impl Iterator<Item = &str> + use<'_> {
        self.comments(entry).filter_map(|line| line.strip_prefix("#.")).map(str::trim_ascii)
    }

    pub fn is_left_empty(&self, entry: &PoEntry) -> bool {
        self.string(&entry.english) == " " && self.remarks(entry).eq([LEAVE_EMPTY])
    }

    pub fn is_header(&self, entry: &PoEntry) -> bool {
        entry.context.is_none() && !entry.is_obsolete && self.string(&entry.english).is_empty()
    }

    pub fn is_female(&self, entry: &PoEntry) -> bool {
        self.string(&entry.context) == FEMALE && self.places(entry).next().is_none()
    }

    pub fn has_text(&self, entry: &PoEntry) -> bool {
        entry.translated.as_ref().is_some_and(|range| range.len() > 2) && !self.string(&entry.translated).is_empty()
    }

    /// The translation, unless it is empty or has a mistake.
    pub fn usable_text(&self, entry: &PoEntry) -> Option<Cow<'_, str>> {
        (!entry.is_broken).then(|| self.string(&entry.translated)).filter(|text| !text.is_empty())
    }

    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }
}

/// A file is UTF-8 unless it has a byte order mark, or cannot be and names another character set in its header.
fn decode(bytes: Vec<u8>) -> (String, Option<TextError>) {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{FEFF}') => return (text, None),
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let label = memchr::memmem::find(&bytes, b"charset=").map(|at| &bytes[at + "charset=".len()..]);
    let label = label.and_then(|rest| rest.split(|byte| b"\\\"".contains(byte)).next());
    let (text, encoding, is_damaged) =
        label.and_then(Encoding::for_label_no_replacement).unwrap_or(UTF_8).decode(&bytes);
    let offset = text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged);
    let problem =
        offset.map(|offset| TextError { offset, problem: format!("these bytes are not {}", encoding.name()) });
    (text.into_owned(), problem)
}

#[derive(Default)]
struct PoParser {
    entries: Vec<PoEntry>,
    problems: Vec<TextError>,
    entry: Option<PoEntry>,
    /// A line that is only a string continues the string of this keyword.
    keyword: Option<Keyword>,
}

impl PoParser {
    fn complain(&mut self, offset: usize, problem: &str) {
        self.problems.push(TextError { offset, problem: problem.into() });
        self.entry.iter_mut().for_each(|entry| entry.is_broken = true);
    }

    fn finish_entry(&mut self) {
        let Some(keyword) = self.keyword.take() else { return };
        let start = self.entry.as_ref().map_or(0, |entry| entry.body_start);
        match (self.entry.as_ref().is_some_and(|entry| entry.english.is_some()), keyword) {
            (true, Keyword::Translated | Keyword::TranslatedPlural) => {}
            (true, _) => self.complain(start, "this entry has no `msgstr`"),
            (false, _) => self.complain(start, "this entry has no `msgid`"),
        }
        self.entries.extend(self.entry.take().filter(|entry| entry.english.is_some()));
    }

    fn entry_up_to(&mut self, line: Range<usize>) -> &mut PoEntry {
        let entry = self.entry.get_or_insert_with(|| PoEntry { whole: line.clone(), ..PoEntry::default() });
        entry.whole.end = line.end;
        entry
    }

    fn line(&mut self, whole: &str, start: usize) {
        let (line, span) = (whole.trim_ascii_start(), start..start + whole.len());
        let obsolete = line.strip_prefix("#~").filter(|rest| !rest.starts_with('|'));
        let line = obsolete.map_or(line, str::trim_ascii_start);
        if line.is_empty() {
            return;
        } else if line.starts_with('#') {
            self.finish_entry();
            let flags = line.strip_prefix("#,").unwrap_or_default();
            self.entry_up_to(span).is_fuzzy |= flags.split(',').any(|flag| flag.trim_ascii() == "fuzzy");
            return;
        }
        let (word, quoted) = line.split_at(memchr::memchr(b'"', line.as_bytes()).unwrap_or(line.len()));
        let keyword = match word.trim_ascii_end() {
            "" if self.keyword.is_some() => None,
            "msgctxt" => Some(Keyword::Context),
            "msgid" => Some(Keyword::English),
            "msgstr" => Some(Keyword::Translated),
            "msgid_plural" => Some(Keyword::EnglishPlural),
            plural if plural.starts_with("msgstr[") => Some(Keyword::TranslatedPlural),
            _ if line.starts_with("<<<<<<<") => return self.complain(start, "this is a conflict that Git has marked"),
            _ => return self.complain(start, "expected a comment, `msgctxt`, `msgid` or `msgstr` here"),
        };
        if keyword == Some(Keyword::Context)
            || keyword == Some(Keyword::English) && self.keyword != Some(Keyword::Context)
        {
            self.finish_entry();
        }
        let is_first = self.keyword.is_none();
        self.keyword = keyword.or(self.keyword);
        let (current, string) = (self.keyword, span.end - quoted.len()..span.end);
        let entry = self.entry_up_to(span);
        if is_first {
            (entry.body_start, entry.is_obsolete) = (start, obsolete.is_some());
        }
        let is_half_obsolete = entry.is_obsolete != obsolete.is_some();
        let field = match current {
            Some(Keyword::Context) => &mut entry.context,
            Some(Keyword::English) => &mut entry.english,
            Some(Keyword::Translated) => &mut entry.translated,
            _ => &mut None,
        };
        let is_repeated = keyword.is_some() && field.is_some();
        field.get_or_insert(string.clone()).end = string.end;
        if is_repeated {
            self.complain(start, "this entry has a second `msgstr`");
        } else if is_half_obsolete {
            self.complain(start, "either all lines of an entry start with `#~`, or none does");
        } else if let Err((at, problem)) = check_quotes(quoted) {
            self.complain(string.start + at, problem);
        }
    }
}

fn check_quotes(quoted: &str) -> Result<(), (usize, &'static str)> {
    let (bytes, mut at) = (quoted.as_bytes(), 1);
    while let Some(skipped) = bytes.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        at += skipped;
        match bytes[at] {
            b'\\' => at += 2,
            _ if at + 1 == bytes.len() => return Ok(()),
            _ => return Err((at, "this quote ends the string too early; a quote within it is written `\\\"`")),
        }
    }
    Err((0, if bytes.is_empty() { "a string in quotes should follow" } else { "this string has no closing quote" }))
}

/// Joins the quoted part of each line, and undoes the escapes.
pub fn unquote(lines: &str) -> Cow<'_, str> {
    fn inside(line: &str) -> &str {
        let line = line.bytes().position(|byte| byte == b'"').map_or("", |quote| &line[quote + 1..]).trim_ascii_end();
        line.strip_suffix('"').unwrap_or(line)
    }
    if memchr::memchr2(b'\n', b'\\', lines.as_bytes()).is_none() {
        return inside(lines).into();
    }
    let mut text = String::with_capacity(lines.len());
    for mut rest in lines.split('\n').map(inside) {
        while let Some((plain, after)) = rest.split_once('\\') {
            let escaped = ESCAPES.iter().find(|(letter, _)| after.starts_with(*letter));
            text.push_str(plain);
            text.push(escaped.map_or('\\', |(_, meaning)| *meaning));
            rest = &after[usize::from(escaped.is_some())..];
        }
        text.push_str(rest);
    }
    text.into()
}

/// Each letter that may follow a backslash, and what the two stand for.
pub const ESCAPES: [(char, char); 8] =
    [('"', '"'), ('n', '\n'), ('\\', '\\'), ('t', '\t'), ('r', '\r'), ('v', '\x0B'), ('b', '\x08'), ('f', '\x0C')];
