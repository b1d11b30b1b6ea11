//! The scripts and names files that one command works on. Nothing is written before `save`.

use super::file::{NameNote, NamesFile, Status};
use super::refusal;
use super::study::{self, Study, is_compiled_script};
use crate::config::Config;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location, did_you_mean};
use vaultbake_engine::Context;
use vaultbake_source::{Tree, UserFile};
use vaultbake_ssl::decompile::{CompiledScript, ScriptItem};

/// An item, and the study that has it. Only a shared item can be in none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Subject {
    pub study: Option<usize>,
    pub item: ScriptItem,
}

pub struct Workspace<'a> {
    config: &'a Config,
    tree: &'a Tree,
    context: Context<'a>,
    pub(super) mod_file: Arc<NamesFile>,
    pub(super) studies: Vec<Study>,
    /// The command is about the first study, and not about the whole mod.
    pub(super) is_focused: bool,
    has_whole_mod: bool,
    /// The notes of each file as they were read.
    originals: BTreeMap<String, Arc<NamesFile>>,
    /// Each error says why one of the mod's scripts could not be read, and was left out.
    pub skipped: Vec<Diagnostic>,
}

impl<'a> Workspace<'a> {
    pub fn open(
        config: &'a Config,
        tree: &'a Tree,
        mut context: Context<'a>,
        focus: Option<Study>,
    ) -> Result<Self, Diagnostic> {
        let mod_file = study::mod_file(config, &mut context)?;
        let mut workspace = Workspace {
            config,
            tree,
            context,
            originals: BTreeMap::from([(mod_file.name.clone(), mod_file.clone())]),
            mod_file,
            studies: Vec::new(),
            is_focused: focus.is_some(),
            has_whole_mod: focus.as_ref().is_some_and(|study| study.is_alone),
            skipped: Vec::new(),
        };
        match focus {
            Some(study) => workspace.add(study),
            None => workspace.load_whole_mod(),
        }
        Ok(workspace)
    }

    fn add(&mut self, study: Study) {
        self.originals.insert(study.file.name.clone(), study.file.clone());
        self.studies.push(study);
    }

    /// A shared name must suit every script.
    pub(super) fn load_whole_mod(&mut self) {
        if std::mem::replace(&mut self.has_whole_mod, true) {
            return;
        }
        let focus = self.studies.first().map(|study| format!("scripts/{}.int", study.stem().to_lowercase()));
        for (key, files) in self.tree.keys_from("scripts/") {
            if is_compiled_script(key) && !files[0].excluded && focus.as_deref() != Some(key) {
                let script = self.context.read(key).and_then(|bytes| CompiledScript::read(key, bytes));
                match script.and_then(|script| Study::load(self.config, script, None, &mut self.context)) {
                    Ok(study) => self.add(study),
                    Err(error) => self.skipped.push(error),
                }
            }
        }
    }

    /// The studies that the command is about.
    pub(super) fn scope(&self) -> &[Study] {
        if self.is_focused { &self.studies[..1] } else { &self.studies }
    }

    /// Returns the items of the studies in scope. An item that several of them share comes once.
    pub(super) fn subjects(&self) -> Vec<Subject> {
        let of_studies = (self.scope().iter().enumerate())
            .flat_map(|(index, study)| study.items().into_iter().map(move |item| Subject { study: Some(index), item }));
        let of_mod = self.mod_file.notes.keys().filter(|_| !self.is_focused).map(|&item| Subject { study: None, item });
        let mut seen = BTreeSet::new();
        let mut subjects: Vec<Subject> =
            of_studies.chain(of_mod).filter(|subject| !subject.item.is_shared() || seen.insert(subject.item)).collect();
        subjects.sort_by_key(|subject| {
            (subject.study.filter(|_| !subject.item.is_shared()).unwrap_or(usize::MAX), subject.item)
        });
        subjects
    }

    pub(super) fn study(&self, subject: Subject) -> Option<&Study> {
        Some(&self.studies[subject.study?])
    }

    pub(super) fn name(&self, subject: Subject) -> String {
        let noted = || self.mod_file.notes.get(&subject.item)?.name.clone();
        let known = self.study(subject).map(|study| study.naming.name(subject.item).into_owned());
        known.or_else(noted).unwrap_or_else(|| subject.item.to_string())
    }

    pub(super) fn status(&self, subject: Subject) -> Status {
        let noted = || self.mod_file.notes.get(&subject.item)?.stated_status();
        self.study(subject).map(|study| study.status(subject.item)).or_else(noted).unwrap_or(Status::Unnamed)
    }

    /// Returns the item's identity, after its script's name if the command is about the whole mod.
    pub(super) fn identity(&self, subject: Subject) -> String {
        match self.study(subject).filter(|_| !self.is_focused && !subject.item.is_shared()) {
            Some(study) => format!("{}:{}", study.stem(), subject.item),
            None => subject.item.to_string(),
        }
    }

    /// The item that a user means by an identity, by its name, or by a name that it had.
    pub(super) fn find(&self, typed: &str) -> Result<Subject, Diagnostic> {
        let subjects: Vec<Subject> =
            self.subjects().into_iter().filter(|subject| self.is_focused || subject.item.is_shared()).collect();
        let named = |word: &str, scope: Option<ScriptItem>| {
            let in_scope = || subjects.iter().filter(|subject| scope.is_none() || subject.item.scope() == scope);
            let is = |name: &String| name.eq_ignore_ascii_case(word);
            let had = |subject: &&Subject| {
                let item = subject.item;
                self.study(**subject)
                    .is_some_and(|study| study.earlier_names(item).chain(study.naming.stored.get(&item)).any(is))
                    || item.value.is_none() && is(&item.placeholder())
            };
            let current: Vec<ScriptItem> =
                in_scope().filter(|subject| is(&self.name(**subject))).map(|subject| subject.item).collect();
            if current.is_empty() { in_scope().filter(had).map(|subject| subject.item).collect() } else { current }
        };
        let candidates = |text: &str| match (ScriptItem::parse(text), text.split_once('.')) {
            (Some(item), _) => vec![item],
            (_, Some((procedure, local))) => {
                named(procedure, None).into_iter().flat_map(|procedure| named(local, Some(procedure))).collect()
            }
            _ => named(text, None),
        };
        let found =
            ScriptItem::parse_with(typed, |text| <[ScriptItem; 1]>::try_from(candidates(text)).ok().map(|[item]| item));
        let holder = |item| self.scope().iter().position(|study| study.script.has(item));
        match (found, candidates(typed).as_slice()) {
            (Some(item), _) if item.is_shared() || self.is_focused && holder(item).is_some() => {
                Ok(Subject { study: holder(item).or(self.is_focused.then_some(0)), item })
            }
            (_, [first, second, ..]) => Err(refusal(format!("`{typed}` could be `{first}` or `{second}`; say which"))),
            _ if !self.is_focused => {
                Err(refusal(format!("nothing that scripts share is called `{typed}`; name a script with --script")))
            }
            _ => {
                let names: Vec<String> = subjects.iter().map(|&subject| self.name(subject)).collect();
                let hint = did_you_mean(typed, names.iter().map(String::as_str));
                Err(refusal(format!("{} has nothing called `{typed}`{hint}", self.studies[0].script.name)))
            }
        }
    }

    /// Returns the item's note in the names file where it belongs, which is the mod's for a shared item.
    pub(super) fn note_mut(&mut self, Subject { study, item }: Subject) -> &mut NameNote {
        let is_own = |study: &&mut Study| !item.is_shared() || study.is_alone || study.file.notes.contains_key(&item);
        let file = study
            .map(|index| &mut self.studies[index])
            .filter(is_own)
            .map_or(&mut self.mod_file, |study| &mut study.file);
        Arc::make_mut(file).notes.entry(item).or_default()
    }

    /// Brings the studies up to date with the notes. Refuses if a name now clashes that did not.
    pub(super) fn settle(&mut self) -> Result<(), Diagnostic> {
        let mut holders = BTreeMap::new();
        for (item, name) in self.mod_file.notes.iter().filter_map(|(item, note)| Some((item, note.name.as_ref()?))) {
            if let Some(other) = holders.insert(name.to_ascii_lowercase(), item) {
                return Err(refusal(format!("the name `{name}` clashes: `{item}` and `{other}` would both have it")));
            }
        }
        for study in &mut self.studies {
            let before = std::mem::take(&mut study.clashes);
            study.mod_file = self.mod_file.clone();
            study.resolve();
            if let Some(clash) = study.clashes.difference(&before).next() {
                return Err(refusal(study.describe(clash)));
            }
        }
        Ok(())
    }

    /// Writes each file whose notes have changed.
    pub fn save(self) -> Result<(), Diagnostic> {
        let own = self.studies.iter().map(|study| (&study.file, Some(study)));
        for (file, study) in [(&self.mod_file, None)].into_iter().chain(own) {
            if self.originals[&file.name].to_text() == file.to_text() {
                continue;
            }
            let mut file = NamesFile::clone(file);
            file.checksum = study.map(Study::checksum);
            let path = self.tree.outside_path(&file.name).expect("names files lie outside the layers");
            UserFile::find(&path).and_then(|place| place.write_durably(file.to_text().as_bytes())).map_err(
                |error| {
                    Diagnostic::new(Code::Unwritable, format!("cannot write {}: {error}", path.display()))
                        .at(Location::file(&file.name))
                },
            )?;
        }
        Ok(())
    }
}
