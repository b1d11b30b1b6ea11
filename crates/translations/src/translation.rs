//! The game's text files that one `.po` holds.

use crate::po::{PoEntry, PoFile};
use crate::settings::Extraction;
use crate::{code_page, female_name, is_translatable};
use encoding_rs::Encoding;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;
use vaultbake_keys::{extension, is_scanned, normalize};
use vaultbake_schemas::TextError;

const MOST_FILES: usize = 20_000;
/// An entry may have any number of places, so the size of a `.po` is no bound on what it holds.
const MOST_TEXT_BYTES: usize = 256 << 20;

pub struct Translation {
    po: PoFile,
    shows_fuzzy: bool,
    /// The files go by their names below the language's folder, in lower case.
    files: BTreeMap<String, TranslatedFile>,
    /// Leads from the position of an entry to that of its female form.
    female_forms: FxHashMap<usize, usize>,
    /// These are female forms of messages that the game has no female file for.
    pub unused_female_forms: Vec<TextError>,
}

#[derive(Clone, Default)]
struct TranslatedFile {
    /// Each message's number and the position of its entry, in order of number.
    messages: Vec<(u32, usize)>,
    is_female: bool,
}

/// How many of a file's messages, or of all, are in each state.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Progress {
    pub translated: usize,
    pub fuzzy: usize,
    pub untranslated: usize,
}

impl Translation {
    pub fn read(bytes: Vec<u8>, extraction: Extraction) -> Translation {
        let mut po = PoFile::read(bytes);
        let (files, problems) = gather_files(&po);
        po.problems.extend(problems);
        let live = || po.entries.iter().enumerate().filter(|(_, entry)| !entry.is_obsolete);
        let females = live().filter(|(_, entry)| po.is_female(entry));
        let by_english = FxHashMap::from_iter(females.map(|(position, entry)| (po.string(&entry.english), position)));
        let female_forms = live()
            .take_while(|_| !by_english.is_empty())
            .filter_map(|(position, entry)| Some((position, *by_english.get(&po.string(&entry.english))?)))
            .collect();
        let mut translation = Translation {
            po,
            shows_fuzzy: extraction.extract_fuzzy,
            files,
            female_forms,
            unused_female_forms: Vec::new(),
        };
        if !extraction.no_female {
            translation.add_female_files();
        }
        translation.refuse_braces();
        translation.po.problems.sort_by_key(|problem| problem.offset);
        translation
    }

    fn add_female_files(&mut self) {
        let (mut added, mut unused) = (Vec::new(), Vec::new());
        for (name, file) in &self.files {
            let differs = |&&(_, entry): &&(u32, usize)| {
                self.female_forms.contains_key(&entry) && self.shown(entry, true).0 != self.shown(entry, false).0
            };
            match (female_name(name), file.messages.iter().find(differs)) {
                // sfall falls back on the male dialogue, but not on the male subtitles.
                (Some(female), first) if first.is_some() || name.starts_with("cuts/") => {
                    added.push((female, TranslatedFile { is_female: true, ..file.clone() }))
                }
                (None, Some(&(_, entry))) => unused.push(TextError {
                    offset: self.shown(entry, true).1,
                    problem: format!("the game has no female form of {name}, so it does not show this there"),
                }),
                _ => {}
            }
        }
        self.files.extend(added);
        self.unused_female_forms = unused;
    }

    fn refuse_braces(&mut self) {
        let in_messages = self.files.iter().filter(|(name, _)| extension(name) == "msg");
        let entries =
            in_messages.flat_map(|(_, file)| file.messages.iter().map(|&(_, at)| self.entry(at, file.is_female)));
        let brace = |entry: &PoEntry| {
            let body = &self.po.text.as_bytes()[entry.body_start..entry.whole.end];
            memchr::memchr2_iter(b'{', b'}', body).map(|at| entry.body_start + at).find(|at| {
                let is_unused = entry.translated.as_ref().is_some_and(|range| range.contains(at)) && self.hides(entry);
                !is_unused
            })
        };
        let mut offsets = Vec::from_iter(entries.filter_map(brace));
        offsets.sort_unstable();
        offsets.dedup();
        let problem = "a message cannot have a brace, since the game would stop reading its file there";
        self.po.problems.extend(offsets.into_iter().map(|offset| TextError { offset, problem: problem.into() }));
    }

    /// The text of the `.po`, in which the offsets of problems count.
    pub fn source(&self) -> &str {
        &self.po.text
    }

    pub fn problems(&self) -> &[TextError] {
        &self.po.problems
    }

    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    fn entry(&self, position: usize, is_female: bool) -> &PoEntry {
        &self.po.entries[*self.female_forms.get(&position).filter(|_| is_female).unwrap_or(&position)]
    }

    fn hides(&self, entry: &PoEntry) -> bool {
        entry.is_fuzzy && !self.shows_fuzzy
    }

    /// What the player sees of an entry, and the offset at which a translator would change that.
    fn shown(&self, position: usize, is_female: bool) -> (Cow<'_, str>, usize) {
        let entry = self.entry(position, is_female);
        let text = match self.po.usable_text(entry).filter(|_| !self.hides(entry)) {
            _ if self.po.is_left_empty(entry) => "".into(),
            Some(text) => text,
            None => self.po.string(&entry.english),
        };
        (text, entry.translated.as_ref().map_or(entry.body_start, |range| range.start))
    }

    /// The whole of one of the files, with CRLF.
    pub fn text_of(&self, name: &str) -> Option<String> {
        let (file, mut text) = (self.files.get(name)?, String::new());
        let is_braced = extension(name) == "msg";
        for &(number, position) in &file.messages {
            let (shown, _) = self.shown(position, file.is_female);
            if is_braced {
                let audio = self.po.string(&self.po.entries[position].context);
                _ = write!(text, "{{{number}}}{{");
                push_with_crlf(&mut text, &without_braces(&audio));
                text.push_str("}{");
                push_with_crlf(&mut text, &without_braces(&shown));
                text.push('}');
            } else {
                _ = write!(text, "{number}:");
                push_with_crlf(&mut text, &shown);
            }
            text.push_str("\r\n");
        }
        Some(text)
    }

    /// The offset of the translation that is on a line of one of the files. Lines count from 1.
    pub fn offset_of_line(&self, name: &str, line: u32) -> Option<usize> {
        let (file, mut lines) = (self.files.get(name)?, 0);
        file.messages.iter().map(|&(_, position)| self.shown(position, file.is_female)).find_map(|(text, offset)| {
            lines += 1 + text.matches('\n').count();
            (lines >= line as usize).then_some(offset)
        })
    }

    /// The files other than the female ones, each with its progress.
    pub fn progress(&self) -> impl Iterator<Item = (&str, Progress)> {
        self.files.iter().filter(|(_, file)| !file.is_female).map(|(name, file)| {
            let mut progress = Progress::default();
            for entry in file.messages.iter().map(|&(_, position)| &self.po.entries[position]) {
                *match self.po.has_text(entry) {
                    true if entry.is_fuzzy => &mut progress.fuzzy,
                    false if !self.po.is_left_empty(entry) => &mut progress.untranslated,
                    _ => &mut progress.translated,
                } += 1;
            }
            (&**name, progress)
        })
    }

    /// Tells of each character that the game's files would have as `?`, where it first stands.
    pub fn lacking_characters(&self, code_page_of: impl Fn(&str) -> &'static Encoding) -> Vec<TextError> {
        let mut found: FxHashMap<(char, &str), (usize, usize)> = FxHashMap::default();
        let mut last_checked_in = vec![None; 2 * self.po.entries.len()];
        for (name, file) in &self.files {
            let encoding = code_page_of(name);
            for &(_, position) in &file.messages {
                let is_female = file.is_female && self.female_forms.contains_key(&position);
                if last_checked_in[2 * position + usize::from(is_female)].replace(encoding) == Some(encoding) {
                    continue;
                }
                let (text, offset) = self.shown(position, is_female);
                for letter in code_page::lacking(&text, encoding) {
                    let (first, count) = found.entry((letter, encoding.name())).or_insert((offset, 0));
                    (*first, *count) = (offset.min(*first), *count + 1);
                }
            }
        }
        let mut problems = Vec::from_iter(found.into_iter().map(|((letter, code_page), (start, count))| {
            let entry = &self.po.entries[self.po.entries.partition_point(|entry| entry.whole.start <= start) - 1];
            let offset = start + self.po.text[start..entry.whole.end].find(letter).unwrap_or(0);
            TextError { offset, problem: code_page::describe_lack(letter, code_page, count) }
        }));
        problems.sort_by(|a, b| (a.offset, &a.problem).cmp(&(b.offset, &b.problem)));
        problems
    }
}

/// A brace is a problem of the `.po`, and must not cost the rest of a file as well.
fn without_braces(text: &str) -> Cow<'_, str> {
    match memchr::memchr2(b'{', b'}', text.as_bytes()) {
        Some(_) => text.replace('{', "(").replace('}', ")").into(),
        None => text.into(),
    }
}

fn push_with_crlf(file: &mut String, mut text: &str) {
    while let Some(end) = memchr::memchr(b'\n', text.as_bytes()) {
        file.extend([&text[..end], "\r\n"]);
        text = &text[end + 1..];
    }
    file.push_str(text);
}

fn gather_files(po: &PoFile) -> (BTreeMap<String, TranslatedFile>, Vec<TextError>) {
    let mut by_spelling: FxHashMap<&str, Vec<(u32, usize)>> = FxHashMap::default();
    let (mut problems, mut bytes) = (Vec::new(), 0);
    let mut complain = |part: &str, problem: String| problems.push(TextError { offset: po.offset_of(part), problem });
    'entries: for (position, entry) in po.entries.iter().enumerate().filter(|(_, entry)| !entry.is_obsolete) {
        for place in po.places(entry) {
            bytes += entry.whole.end - entry.body_start;
            if bytes > MOST_TEXT_BYTES || by_spelling.len() > MOST_FILES {
                let limits = format!("{MOST_FILES} files or {} MB of text", MOST_TEXT_BYTES >> 20);
                complain(place, format!("the rest is not used, since this passes the limit of {limits}"));
                break 'entries;
            }
            match place.rsplit_once(':').and_then(|(path, number)| Some((path, number.parse().ok()?))) {
                Some((path, number)) => by_spelling.entry(path).or_default().push((number, position)),
                None => {
                    complain(place, "a place must be a file and a message's number, such as `dialog/a.msg:100`".into())
                }
            }
        }
    }
    let mut files: BTreeMap<String, TranslatedFile> = BTreeMap::new();
    for (path, messages) in by_spelling {
        let name = normalize("", path);
        if !is_scanned(&name) || name.contains(|letter: char| letter.is_control() || r#"<>:"|?*"#.contains(letter)) {
            complain(path, "this is not a path within the language's folder".into());
        } else if !is_translatable(&name) {
            complain(path, "only `.msg`, `.sve` and `.txt` files can be made from a translation".into());
        } else {
            files.entry(name).or_default().messages.extend(messages);
        }
    }
    files.values_mut().for_each(|file| file.messages.sort_unstable());
    (files, problems)
}
