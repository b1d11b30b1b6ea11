//! Brings a `.po` or a template up to date. What does not have to change keeps its very bytes.

use crate::po::{PoEntry, PoFile, unquote};
use crate::template::{Template, TemplateEntry, messages_of, with_lf};
use crate::writing::{push_comment, push_string};
use crate::{FEMALE, female_name};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use vaultbake_schemas::TextError;

/// A new file has no date in its header, so the same messages always give the same bytes.
const HEADER: &str = r#"#
msgid ""
msgstr ""
"Project-Id-Version: PACKAGE VERSION\n"
"Language: \n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"#;

/// The counts are of entries.
#[derive(Default)]
pub struct Updated {
    /// This is `None` if the file is up to date.
    pub text: Option<String>,
    pub added: usize,
    /// Their English text has changed, so their translations are marked as fuzzy.
    pub changed: usize,
    pub removed: usize,
}

type EntryKey<'a> = (Option<Cow<'a, str>>, Cow<'a, str>);

impl TemplateEntry {
    fn place_words(&self) -> Vec<String> {
        self.places.iter().map(|(name, number)| format!("{name}:{number}")).collect()
    }

    fn origin_comments(&self) -> String {
        let mut comments = String::new();
        push_comment(&mut comments, "#.", self.remark.iter().flat_map(|remark| remark.split(' ')));
        push_comment(&mut comments, "#:", self.place_words().iter().map(String::as_str));
        comments
    }

    fn written(&self, translated: &str) -> String {
        self.origin_comments() + &body(self.context.as_deref(), &self.english, translated)
    }
}

fn body(context: Option<&str>, english: &str, translated: &str) -> String {
    let mut text = String::new();
    context.into_iter().for_each(|context| push_string(&mut text, "", "msgctxt", context));
    push_string(&mut text, "", "msgid", english);
    push_string(&mut text, "", "msgstr", translated);
    text
}

impl Template {
    /// Makes a `.po` that has the translations which `read` gives, for a name below the language's folder. With none,
    /// this is the template itself.
    pub fn new_file(&self, read: impl Fn(&str) -> Option<String>) -> String {
        let mut files = FxHashMap::default();
        let mut look_up = |name: &str, number: u32| {
            let file = files.entry(name.to_lowercase()).or_insert_with_key(|name| {
                read(name).and_then(|text| messages_of(name, &with_lf(&text)).ok()?).unwrap_or_default()
            });
            file.get(&number).map(|(_, text)| text.clone()).filter(|text| !text.is_empty())
        };
        let (mut entries, mut females, mut has_female) = (vec![HEADER.to_owned()], Vec::new(), FxHashSet::default());
        for entry in &self.entries {
            let versions = Vec::from_iter(entry.places.iter().filter_map(|(name, number)| {
                let female = female_name(&name.to_lowercase()).and_then(|name| look_up(&name, *number));
                look_up(name, *number).map(|male| (female.filter(|female| *female != male), male))
            }));
            let translated = versions.iter().map(|(_, male)| male).find(|male| **male != entry.english);
            entries.push(entry.written(translated.map_or("", |text| text)));
            let female = versions.iter().find_map(|(female, _)| female.as_ref());
            let first = female.filter(|_| has_female.insert(&entry.english));
            females.extend(first.map(|female| body(Some(FEMALE), &entry.english, female)));
        }
        [entries, females].concat().join("\n")
    }

    /// A file with a mistake is not updated, since that could lose a translation. The error has the file's text too.
    pub fn update(&self, old: Vec<u8>) -> Result<Updated, (String, TextError)> {
        let is_utf8 = str::from_utf8(&old).is_ok();
        let po = PoFile::read(old);
        let other_encoding = || TextError { offset: 0, problem: "only a file in UTF-8 can be updated".into() };
        if let Some(problem) = po.problems.first().cloned().or_else(|| (!is_utf8).then(other_encoding)) {
            return Err((po.text, problem));
        }
        Ok(Merger::new(&po).merge(self))
    }
}

struct Merger<'a> {
    po: &'a PoFile,
    by_key: FxHashMap<EntryKey<'a>, usize>,
    /// These two lead only to entries that have a translation.
    by_english: FxHashMap<Cow<'a, str>, usize>,
    by_place: FxHashMap<String, usize>,
}

impl<'a> Merger<'a> {
    fn new(po: &'a PoFile) -> Self {
        let (by_key, by_english, by_place) = Default::default();
        let mut merger = Merger { po, by_key, by_english, by_place };
        // Of two entries with the same text, one that is in use goes before an obsolete one.
        let mut entries = Vec::from_iter(po.entries.iter().enumerate());
        entries.sort_by_key(|(_, entry)| entry.is_obsolete);
        for (position, entry) in entries.into_iter().filter(|(_, entry)| !po.is_header(entry) && !po.is_female(entry)) {
            let (context, english) =
                (entry.context.as_ref().map(|_| po.string(&entry.context)), po.string(&entry.english));
            if po.has_text(entry) {
                merger.by_english.entry(english.clone()).or_insert(position);
                merger.by_place.extend(po.places(entry).map(|place| (place.to_lowercase(), position)));
            }
            merger.by_key.entry((context, english)).or_insert(position);
        }
        merger
    }

    fn merge(&self, template: &'a Template) -> Updated {
        let (po, mut updated) = (self.po, Updated::default());
        let header = po.entries.iter().find(|entry| po.is_header(entry));
        let mut entries = vec![header.map_or(HEADER.into(), |header| self.as_it_was(header))];
        let mut is_changed = false;
        let mut is_used = vec![false; po.entries.len()];
        // Leads from an English text that was changed to the one that took its place.
        let mut successors: FxHashMap<Cow<str>, &str> = FxHashMap::default();
        for wanted in &template.entries {
            let key = (wanted.context.as_deref().map(Cow::from), Cow::from(&*wanted.english));
            let at_same_place =
                || wanted.place_words().iter().find_map(|place| self.by_place.get(&place.to_lowercase()));
            if let Some(&position) = self.by_key.get(&key) {
                let moved = self.moved(&po.entries[position], wanted);
                is_changed |= moved.is_some();
                is_used[position] = true;
                entries.push(moved.unwrap_or_else(|| self.as_it_was(&po.entries[position])));
            } else if let Some(&position) = self.by_english.get(&*wanted.english).or_else(at_same_place) {
                let old = &po.entries[position];
                successors.entry(po.string(&old.english)).or_insert(&wanted.english);
                is_used[position] = true;
                updated.changed += 1;
                entries.push(self.fuzzy(old, &wanted.origin_comments(), wanted.context.as_deref(), &wanted.english));
            } else {
                updated.added += 1;
                entries.push(wanted.written(""));
            }
        }

        let in_english = FxHashSet::from_iter(template.entries.iter().map(|entry| &*entry.english));
        let females = po.entries.iter().filter(|entry| po.is_female(entry) && !entry.is_obsolete);
        let mut has_female = FxHashSet::from_iter(females.map(|entry| po.string(&entry.english)));
        let mut obsolete = Vec::new();
        for (old, _) in po.entries.iter().zip(is_used).filter(|(entry, is_used)| !is_used && !po.is_header(entry)) {
            let (english, is_female) = (po.string(&old.english), po.is_female(old));
            let is_in_use = is_female && in_english.contains(&*english);
            if old.is_obsolete && !(is_in_use && has_female.insert(english.clone())) {
                obsolete.push(self.as_it_was(old));
            } else if is_in_use {
                is_changed |= old.is_obsolete;
                entries.push(revived(&self.as_it_was(old)));
            } else if let Some(new) =
                successors.get(&english).filter(|new| is_female && has_female.insert((**new).into()))
            {
                updated.changed += 1;
                entries.push(self.fuzzy(old, "", Some(FEMALE), new));
            } else {
                updated.removed += 1;
                obsolete.extend(po.has_text(old).then(|| self.retired(old)));
            }
        }
        if is_changed || header.is_none() || updated.added + updated.changed + updated.removed > 0 {
            let text = [entries, obsolete].concat().join("\n");
            let has_crlf = po.text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
            updated.text = Some(if has_crlf { text.replace('\n', "\r\n") } else { text });
        }
        updated
    }

    fn as_it_was(&self, entry: &PoEntry) -> String {
        self.po.text[entry.whole.clone()].replace("\r\n", "\n") + "\n"
    }

    fn old_body(&self, entry: &PoEntry) -> String {
        self.po.text[entry.body_start..entry.whole.end].replace("\r\n", "\n") + "\n"
    }

    /// The comment lines that start with one of the marks, or else those of translators, which have none.
    fn old_comments(&self, entry: &PoEntry, marks: &[&str]) -> String {
        let is_marked = |line: &str, marks: &[&str]| marks.iter().any(|mark| line.starts_with(mark));
        let is_wanted = |line: &&str| match marks {
            [] => !is_marked(line, &["#.", "#:", "#,", "#|", "#~"]),
            _ => is_marked(line, marks),
        };
        self.po.comments(entry).filter(is_wanted).flat_map(|line| [line, "\n"]).collect()
    }

    /// The English text that a fuzzy entry's translation was made for.
    fn earlier_english(&self, entry: &PoEntry) -> Option<String> {
        let lines = self.old_comments(entry, &["#|", "#~|"]);
        Some(unquote(lines[lines.find("| msgid ")?..].trim_end()).into_owned())
    }

    /// Writes an entry again if its places or its state have changed.
    fn moved(&self, old: &PoEntry, wanted: &TemplateEntry) -> Option<String> {
        let mut places = Vec::from_iter(self.po.places(old));
        let mut wanted_places = wanted.place_words();
        places.sort_unstable();
        wanted_places.sort_unstable();
        let remark = Vec::from_iter(self.po.remarks(old)).join(" ");
        if !old.is_obsolete && places == wanted_places && remark == wanted.remark.as_deref().unwrap_or_default() {
            return None;
        }
        let state = self.old_comments(old, &["#,", "#|", "#~|"]);
        Some(self.old_comments(old, &[]) + &wanted.origin_comments() + &revived(&(state + &self.old_body(old))))
    }

    /// Keeps a translation beside a new English text, for a translator to look at.
    fn fuzzy(&self, old: &PoEntry, origin: &str, context: Option<&str>, english: &str) -> String {
        let earlier = self.earlier_english(old).filter(|_| old.is_fuzzy);
        let mut text = self.old_comments(old, &[]) + origin;
        // A change that has been taken back leaves the translation right again.
        if earlier.as_deref() != Some(english) {
            text.push_str("#, fuzzy\n");
            if old.context.is_some() {
                push_string(&mut text, "#| ", "msgctxt", &self.po.string(&old.context));
            }
            push_string(&mut text, "#| ", "msgid", &earlier.map_or(self.po.string(&old.english), Cow::from));
        }
        text + &body(context, english, &self.po.string(&old.translated))
    }

    fn retired(&self, old: &PoEntry) -> String {
        let state = self.old_comments(old, &["#,", "#|"]).replace("\n#|", "\n#~|");
        let body = String::from_iter(self.old_body(old).lines().flat_map(|line| ["#~ ", line, "\n"]));
        // Only its places tell an entry whose audio name is `female` from a woman's version, which would be revived.
        let is_ambiguous = self.po.string(&old.context) == FEMALE;
        let places = if is_ambiguous { self.old_comments(old, &["#:"]) } else { String::new() };
        self.old_comments(old, &[]) + &places + &state + &body
    }
}

/// Takes away the marks of an obsolete entry.
fn revived(lines: &str) -> String {
    let revive = |line: &str| match line.trim_start().strip_prefix("#~") {
        Some(rest) if rest.starts_with('|') => format!("#{rest}\n"),
        Some(rest) => format!("{}\n", rest.trim_start()),
        None => format!("{line}\n"),
    };
    lines.lines().map(revive).collect()
}
