//! Makes renames, comments, groups and parts. Each edit returns the lines that tell what it did.

use super::file::{NamesFile, QUESTION, Status};
use super::workspace::{Subject, Workspace};
use super::{Lines, refusal};
use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::{Arc, LazyLock};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_ssl::decompile::{ItemAccess, ItemKind, ScriptItem, why_reserved};

/// A pattern, and what replaces its matches.
pub(super) type Substitution<'a> = Option<(&'a Regex, &'a str)>;

/// Replaces the words that were names. A match of the pattern that touches one is left alone, so
/// that no name is changed twice.
fn rewrite(text: &str, new_name: impl Fn(&str) -> Option<String>, substitution: Substitution) -> String {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+").expect("it is valid"));
    let mut edits: Vec<(Range<usize>, String)> =
        WORD.find_iter(text).filter_map(|word| Some((word.range(), new_name(word.as_str())?))).collect();
    if let Some((pattern, replacement)) = substitution {
        for captures in pattern.captures_iter(text) {
            let (range, mut replaced) = (captures.get_match().range(), String::new());
            captures.expand(replacement, &mut replaced);
            if !range.is_empty() && edits.iter().all(|(other, _)| other.end <= range.start || range.end <= other.start)
            {
                edits.push((range, replaced));
            }
        }
    }
    edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    let mut text = text.to_owned();
    edits.into_iter().for_each(|(range, replaced)| text.replace_range(range, &replaced));
    text
}

impl Workspace<'_> {
    pub fn rename(&mut self, from: &str, to: &str, status: Option<Status>) -> Lines {
        self.rename_all(&[(self.find(from)?, to.to_owned())], status, None)
    }

    pub(super) fn rename_all(
        &mut self,
        renames: &[(Subject, String)],
        status: Option<Status>,
        substitution: Substitution,
    ) -> Lines {
        if renames.iter().any(|(subject, _)| subject.item.is_shared()) {
            self.load_whole_mod();
        }
        let old_names: Vec<String> = renames.iter().map(|(subject, _)| self.name(*subject)).collect();
        for ((subject, new), old) in renames.iter().zip(&old_names) {
            self.set_name(*subject, old, new, status)?;
        }
        self.settle()?;
        let changes: Vec<(Subject, String, String)> =
            renames.iter().zip(old_names).map(|((subject, _), old)| (*subject, old, self.name(*subject))).collect();
        let mut lines: Vec<String> =
            changes.iter().map(|(subject, old, new)| format!("{}: {old} -> {new}", self.identity(*subject))).collect();
        lines.extend(self.rewrite_comments(&changes, substitution));
        Ok(lines)
    }

    /// Renaming an item to its placeholder, or to the name that the bytecode has for it, undoes the rename.
    fn set_name(&mut self, subject: Subject, old: &str, new: &str, status: Option<Status>) -> Result<(), Diagnostic> {
        let (item, study) = (subject.item, self.study(subject));
        if let Some(finder) = study.and_then(|study| study.script.found_by(item)) {
            return Err(refusal(format!("`{old}` cannot be renamed: {finder} must find it by its name")));
        }
        let is_stored = study.is_some_and(|study| {
            study.naming.stored.get(&item).is_some_and(|stored| stored == new) && study.script.has_certain_name(item)
        });
        let is_reset = is_stored || new == item.to_string() || item.value.is_none() && new == item.placeholder();
        if let Some(why) = why_reserved(new).filter(|_| !is_reset) {
            return Err(refusal(format!("`{new}` cannot be a name: {why}")));
        }
        let note = self.note_mut(subject);
        let earlier = std::mem::replace(&mut note.name, (!is_reset).then(|| new.to_owned()));
        note.was.extend(earlier);
        note.was.retain(|earlier| earlier != new);
        note.group.take_if(|stem| !new.starts_with(&*stem));
        note.status = match (status, &note.comment) {
            _ if is_reset => None,
            (None, Some(comment)) if !comment.contains(QUESTION) => Some(Status::Documented),
            _ => status.or(Some(Status::Named)),
        };
        Ok(())
    }

    fn rewrite_comments(&mut self, changes: &[(Subject, String, String)], substitution: Substitution) -> Vec<String> {
        let mut by_old_name: BTreeMap<&str, Vec<(Subject, &String)>> = BTreeMap::new();
        changes.iter().for_each(|(subject, old, new)| by_old_name.entry(old).or_default().push((*subject, new)));
        let (in_scope, is_alone) = (self.scope().len(), self.studies.first().is_some_and(|study| study.is_alone));
        let mentioned: BTreeSet<ScriptItem> = self.subjects().into_iter().map(|subject| subject.item).collect();
        let own = self.studies.iter_mut().enumerate().map(|(index, study)| (Some(index), &mut study.file));
        let files = own.chain((!is_alone).then_some((None, &mut self.mod_file)));
        let mut lines = Vec::new();
        for (study, file) in files.filter(|(_, file)| !file.notes.is_empty()) {
            for (&item, note) in &mut Arc::<NamesFile>::make_mut(file).notes {
                // A local's name means that local only in the comments of its own procedure.
                let procedure = item.without_value().scope().or(Some(item));
                let can_mean = |subject: &Subject| {
                    subject.item.is_shared()
                        || subject.study == study && subject.item.scope().is_none_or(|scope| Some(scope) == procedure)
                };
                let new_name = |word: &str| {
                    by_old_name.get(word)?.iter().find(|(subject, _)| can_mean(subject)).map(|(_, new)| (*new).clone())
                };
                let substitution =
                    substitution.filter(|_| study.map_or(mentioned.contains(&item), |index| index < in_scope));
                for text in [&mut note.comment, &mut note.title].into_iter().flatten() {
                    let rewritten = rewrite(text, new_name, substitution);
                    if rewritten != *text {
                        lines.push(format!("comment on {item}: {text} -> {rewritten}"));
                        *text = rewritten;
                    }
                }
            }
        }
        lines
    }

    /// An empty text removes the comment.
    pub fn comment(&mut self, typed: &str, text: &str, status: Option<Status>) -> Lines {
        let subject = self.find(typed)?;
        let before = self.status(subject);
        let explains = !text.is_empty() && !text.contains(QUESTION);
        let after = status.unwrap_or(match before {
            Status::Named | Status::Documented if explains => Status::Documented,
            Status::Documented => Status::Named,
            other => other,
        });
        let note = self.note_mut(subject);
        note.comment = Some(text.replace("\r\n", "\n")).filter(|text| !text.is_empty());
        if after != before {
            note.status = Some(after);
        }
        Ok(vec![format!("{}: {} is {}", self.identity(subject), self.name(subject), after.word())])
    }

    /// Names each variable by the stem and its own ending.
    pub fn group(&mut self, stem: &str, members: &[(String, String)]) -> Lines {
        let mut renames = Vec::new();
        for (typed, ending) in members {
            let subject = self.find(typed)?;
            if !subject.item.kind.is_variable() || subject.item.value.is_some() {
                return Err(refusal(format!("`{typed}` is a {}; only variables form groups", subject.item.noun())));
            }
            renames.push((subject, format!("{stem}{ending}")));
        }
        let lines = self.rename_all(&renames, None, None)?;
        renames.into_iter().for_each(|(subject, _)| self.note_mut(subject).group = Some(stem.to_owned()));
        Ok(lines)
    }

    /// Starts a part of a procedure at a label. With a stem, the labels up to the next part are numbered after it.
    pub fn part(&mut self, typed: &str, title: &str, stem: Option<&str>) -> Lines {
        let found = self.find(typed)?;
        let is_code = matches!(found.item.kind, ItemKind::Label | ItemKind::Procedure);
        let study = self
            .study(found)
            .filter(|_| is_code)
            .ok_or_else(|| refusal(format!("`{typed}` is no label and no procedure")))?;
        let start = found.item.number;
        let procedure_end =
            study.script.extents().find(|(_, extent)| extent.contains(&start)).map_or(start, |(_, extent)| extent.end);
        let end =
            study.naming.titles.range(start + 1..).next().map_or(procedure_end, |(&next, _)| next.min(procedure_end));
        let jumps = study.script.references().into_iter().filter(|reference| reference.access == ItemAccess::Jump);
        let labels: BTreeSet<ScriptItem> = jumps
            .map(|jump| jump.item)
            .filter(|&label| (start..end).contains(&label.number) && study.script.has(label))
            .collect();
        let numbered = |stem| {
            (1..).zip(&labels).map(move |(number, &item)| (Subject { item, ..found }, format!("{stem}{number}")))
        };
        let renames: Vec<_> = stem.into_iter().flat_map(numbered).collect();
        let label = ScriptItem::new(ItemKind::Label, start);
        self.note_mut(Subject { item: label, ..found }).title =
            Some(title.to_owned()).filter(|title| !title.is_empty());
        let mut lines = vec![format!("{label} to {end:04X}: {title}")];
        lines.extend(self.rename_all(&renames, None, None)?);
        Ok(lines)
    }
}
