//! Lists, open questions, cross-references and progress.

use super::Lines;
use super::file::{QUESTION, Status};
use super::workspace::{Subject, Workspace};
use regex::Regex;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use vaultbake_facts::FactRole;
use vaultbake_ssl::decompile::{ItemAccess, ItemKind, ScriptItem};

/// How many items `progress` suggests of each sort.
const SUGGESTIONS: usize = 5;
/// Code mentions a variable with a push of this many bytes.
const MENTION_BYTES: usize = 6;

fn table<const N: usize>(rows: Vec<[String; N]>) -> Vec<String> {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60));
    let line = |row: [String; N]| {
        row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect::<String>().trim_end().to_owned()
    };
    rows.into_iter().map(line).collect()
}

/// What the index knows of an item, outside the bytecode that is being studied.
#[derive(Default)]
pub struct OtherMentions {
    pub mentions: Vec<OtherMention>,
    /// These stems have a source, which is built in the place of any `.int`.
    pub with_sources: BTreeSet<String>,
}

pub struct OtherMention {
    pub role: FactRole,
    pub place: String,
    pub stored: Option<i32>,
}

/// An item that ought to have a name.
struct Weighed {
    subject: Subject,
    status: Status,
    bytes: usize,
    mentions: usize,
}

impl Workspace<'_> {
    fn remark(&self, subject: Subject) -> &str {
        let noted = || self.mod_file.notes.get(&subject.item)?.comment.as_deref();
        self.study(subject).map_or_else(noted, |study| study.comment(subject.item)).unwrap_or_default()
    }

    fn row(&self, subject: Subject) -> [String; 5] {
        let (item, mut remarks) = (subject.item, vec![self.remark(subject).replace('\n', " ")]);
        if let Some(study) = self.study(subject) {
            let naming = &study.naming;
            let title = naming.titles.get(&item.number).filter(|_| item.kind == ItemKind::Label);
            remarks.extend(title.map(|title| format!("== {title} ==")));
            let is_replaced = |stored: &&String| **stored != self.name(subject) && study.script.has_certain_name(item);
            let stored = naming.stored.get(&item).filter(is_replaced);
            let earlier: Vec<&str> = stored.into_iter().chain(study.earlier_names(item)).map(String::as_str).collect();
            remarks.extend((!earlier.is_empty()).then(|| format!("(was {})", earlier.join(", "))));
        }
        let [kind, status] = [item.noun(), self.status(subject).word()].map(str::to_owned);
        [self.identity(subject), self.name(subject), kind, status, remarks.join(" ").trim().to_owned()]
    }

    /// For the whole mod, this lists only the items that its scripts share.
    pub fn list(&self) -> Vec<String> {
        let subjects = self.subjects().into_iter().filter(|subject| self.is_focused || subject.item.is_shared());
        let groups: BTreeSet<String> = self.scope().iter().flat_map(|study| study.groups().into_values()).collect();
        let mut lines = table(subjects.map(|subject| self.row(subject)).collect());
        lines.extend(groups.into_iter().map(|group| format!("group {group}")));
        lines
    }

    /// Guesses, half-known names such as `timerB` and `var_3_angle`, and comments with `???`.
    pub fn questions(&self) -> Vec<String> {
        let half_known = Regex::new(r"[a-z][A-Z]$|(?i:(^|_)(sub|var|[glm]var|local|arg|pid)_[0-9][0-9a-f]*(_|$))")
            .expect("it is valid");
        let is_open = |subject: &Subject| {
            let files = self.study(*subject).map(|study| &study.file).into_iter().chain([&self.mod_file]);
            let given = files.filter_map(|file| file.notes.get(&subject.item)).find_map(|note| note.name.as_ref());
            let status = self.status(*subject);
            status == Status::Guess
                || self.remark(*subject).contains(QUESTION)
                || status != Status::Documented && given.is_some_and(|name| half_known.is_match(name))
        };
        table(self.subjects().into_iter().filter(is_open).map(|subject| self.row(subject)).collect())
    }

    /// `elsewhere` tells what the rest of the mod does with an item that scripts share.
    pub fn cross_references(&self, typed: &str, elsewhere: impl FnOnce(ScriptItem) -> OtherMentions) -> Lines {
        let subject = self.find(typed)?;
        let others = if self.is_focused { OtherMentions::default() } else { elsewhere(subject.item) };
        let (mut rows, mut writes, mut stored) = (Vec::new(), 0, BTreeSet::new());
        for study in self.scope().iter().filter(|study| !others.with_sources.contains(&study.stem().to_lowercase())) {
            for reference in study.script.references().into_iter().filter(|reference| reference.item == subject.item) {
                let procedure = study.naming.name(reference.from);
                let place = if self.is_focused { procedure.into() } else { format!("{}:{procedure}", study.stem()) };
                let constant = |&value: &i32| match study.naming.names.get(&subject.item.with_value(value as u32)) {
                    Some(name) => format!("{value} ({name})"),
                    None => value.to_string(),
                };
                let constants: Vec<String> = reference.stored.iter().map(constant).collect();
                let stores =
                    if constants.is_empty() { String::new() } else { format!("stores {}", constants.join(" or ")) };
                rows.push([
                    format!("  {}", reference.access.word()),
                    format!("{:04X}", reference.offset),
                    place,
                    stores,
                ]);
                writes += usize::from(reference.access == ItemAccess::Write);
                stored.extend(reference.stored);
            }
        }
        for OtherMention { role, place, stored: constant } in others.mentions {
            let stores = constant.map(|value| format!("stores {value}")).unwrap_or_default();
            rows.push([format!("  {}", role.word()), String::new(), place, stores]);
            writes += usize::from(role == FactRole::Write);
            stored.extend(constant);
        }
        let mut lines = table(vec![self.row(subject)]);
        lines.extend(rows.is_empty().then(|| "  no code mentions it".into()));
        lines.extend(table(rows));
        let constants: Vec<String> = stored.iter().map(i32::to_string).collect();
        lines.extend((!constants.is_empty()).then(|| format!("constants stored: {}", constants.join(", "))));
        lines.extend((writes == 1).then(|| "written in only one place".into()));
        Ok(lines)
    }

    fn weigh(&self) -> Vec<Weighed> {
        let key = |study: usize, item: ScriptItem| (Some(study).filter(|_| !item.is_shared()), item);
        let (mut mentions, mut sizes) = (BTreeMap::new(), BTreeMap::new());
        for (index, study) in self.scope().iter().enumerate() {
            for reference in study.script.references() {
                *mentions.entry(key(index, reference.item)).or_insert(0) += 1;
            }
            sizes.extend(study.script.extents().map(|(item, extent)| (key(index, item), extent.len())));
        }
        let counts = |subject: &Subject| {
            subject.item.wants_name() && !matches!(subject.item.kind, ItemKind::Label | ItemKind::Declared)
        };
        let weigh = |subject: Subject| {
            let key = key(subject.study?, subject.item);
            let mentions = mentions.get(&key).copied().unwrap_or(0);
            let bytes = sizes.get(&key).copied().unwrap_or(mentions * MENTION_BYTES);
            Some(Weighed { subject, status: self.status(subject), bytes, mentions })
        };
        self.subjects().into_iter().filter(counts).filter_map(weigh).collect()
    }

    pub fn progress(&self) -> Vec<String> {
        let (code, data): (Vec<_>, Vec<_>) =
            self.weigh().into_iter().partition(|item| item.subject.item.kind.is_procedure());
        let mut rows = vec![["", "items", "named", "documented", "bytes", "named", "documented"].map(str::to_owned)];
        for (title, items) in [("code", &code), ("data", &data)] {
            let figures = |weight: fn(&Weighed) -> usize| {
                let sum = |least| items.iter().filter(|item| item.status >= least).map(weight).sum::<usize>();
                let percent = |least| {
                    (100 * sum(least)).checked_div(sum(Status::Unnamed)).map_or("-".into(), |share| format!("{share}%"))
                };
                [sum(Status::Unnamed).to_string(), percent(Status::Named), percent(Status::Documented)]
            };
            let ([count, named, documented], [bytes, bytes_named, bytes_documented]) =
                (figures(|_| 1), figures(|item| item.bytes));
            rows.push([title.into(), count, named, documented, bytes, bytes_named, bytes_documented]);
        }
        let mut lines = table(rows);
        let all = || code.iter().chain(&data);
        lines.extend(self.suggest("largest", code.iter(), |item| item.bytes, "bytes"));
        lines.extend(self.suggest("most referenced", all(), |item| item.mentions, "references"));
        lines
    }

    fn suggest<'w>(
        &self,
        title: &str,
        items: impl Iterator<Item = &'w Weighed>,
        weight: fn(&Weighed) -> usize,
        unit: &str,
    ) -> Vec<String> {
        let mut open: Vec<&Weighed> = items.filter(|item| item.status < Status::Named && weight(item) > 0).collect();
        open.sort_by_key(|item| Reverse(weight(item)));
        let row = |item: &&Weighed| {
            [format!("  {}", self.identity(item.subject)), self.name(item.subject), format!("{unit}: {}", weight(item))]
        };
        let heading = (!open.is_empty()).then(|| [String::new(), format!("name next, {title}:")]);
        heading.into_iter().flatten().chain(table(open.iter().take(SUGGESTIONS).map(row).collect())).collect()
    }
}
