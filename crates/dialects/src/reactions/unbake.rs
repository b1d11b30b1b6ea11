//! Gives names back to a `.ccf`, which stores only their hashes.

use super::document::{ReactionDocument, is_name, name_hash, placeholder};
use super::loom::core_arguments;
use crate::Form;
use crate::report::malformed;
use crate::settings::Reactions as Settings;
use crate::settings::WordSource;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_schemas::dialects::ccf::{Ccf, Value};

/// The keys that Loom writes, beside the arguments of the core signatures.
const VOCABULARY: &str = "Extends Rule Event Additive ActionType PEType NodeType Child NumChildren Child&
    NumReactions Reaction& NumReactionSets ReactionSet& NumObserveEvents ObserveEvent& NumActions Action&
    NumConditions Condition& NumParameters Parameter&Name Parameter&Value NumPEs PE&Key PE&Def NumModifiers Modifier&
    NumSelections Selection&Condition Selection&Action Selection&Value Stat Function LogEvent DispatchDelay
    DispatchDelayPE DispatchTicks QueueEvent EventOwner RecipientLabel VariableMapTag";
/// A word with `&` is tried with each index of the longest list, but with no more than this many.
const MOST_INDICES: usize = 10_000;

#[derive(Default)]
struct Dictionary {
    wanted: FxHashSet<u32>,
    indices: usize,
    /// The first word that had each wanted hash.
    words: FxHashMap<u32, String>,
    /// The keys as sources spelled them, under the hashes of their section and key. They decide between words that have
    /// the same hash.
    keys: FxHashMap<(u32, u32), String>,
}

impl Dictionary {
    fn learn(&mut self, word: &str) {
        if let Some((head, tail)) = word.split_once('&').filter(|(_, tail)| !tail.contains('&')) {
            return (0..self.indices).for_each(|index| self.learn(&format!("{head}{index}{tail}")));
        }
        let hash = name_hash(word.as_bytes());
        if self.wanted.contains(&hash) && is_name(word) {
            self.words.entry(hash).or_insert_with(|| word.to_owned());
        }
    }

    /// A source gives its names; any other file gives its words.
    fn learn_file(&mut self, path: &Path, source: &WordSource, settings: &Settings) -> Result<(), Diagnostic> {
        let name = path.to_string_lossy();
        let bytes = (source.read)(path).map_err(|error| unreadable(path, &error))?;
        let Some(form @ (Form::Loom | Form::Ini)) = Form::of(&name) else {
            let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
            text.split(|c: char| !c.is_alphanumeric() && !"_&-".contains(c)).for_each(|word| self.learn(word));
            return Ok(());
        };
        let key = path.strip_prefix(&source.path).unwrap_or(path).to_string_lossy();
        for section in super::read(&name, &key, form, &bytes, settings)?.document.sections() {
            self.learn(&section.name);
            for (entry, _) in section.entries().filter(|(entry, _)| is_name(&entry.name)) {
                self.learn(&entry.name);
                self.keys.insert((section.hash, entry.hash), entry.name.clone());
            }
        }
        Ok(())
    }

    fn name(&self, hash: u32) -> String {
        self.words.get(&hash).cloned().unwrap_or_else(|| placeholder(hash))
    }
}

fn unreadable(path: &Path, error: &std::io::Error) -> Diagnostic {
    Diagnostic::new(Code::Config, format!("cannot read the dictionary {}: {error}", path.display()))
}

/// Returns the file itself, or the sources in it if it is a folder.
fn dictionary_files(path: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = path.read_dir().map_err(|error| unreadable(path, &error))?.flatten();
    let is_source = |path: &PathBuf| {
        matches!(Form::of_source(&path.to_string_lossy().to_lowercase()), Some(Form::Loom | Form::Ini))
    };
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(is_source).collect();
    files.sort();
    Ok(files)
}

pub fn unbake(file: &str, ccf: Ccf, settings: &Settings) -> Result<ReactionDocument, Diagnostic> {
    let keys = || ccf.sections.iter().flat_map(|section| &section.keys);
    let mut dictionary = Dictionary {
        wanted: ccf.sections.iter().map(|section| section.name_hash).chain(keys().map(|key| key.name_hash)).collect(),
        indices: ccf.sections.iter().map(|section| section.keys.len()).max().unwrap_or(0).min(MOST_INDICES),
        ..Dictionary::default()
    };
    for root in &settings.dictionary {
        dictionary_files(&root.path)?.iter().try_for_each(|file| dictionary.learn_file(file, root, settings))?;
    }
    let configured = settings.signatures.values().flatten().map(String::as_str);
    // Sections are referred to by name, so most of their names are among the file's own strings.
    let strings = keys().filter_map(|key| str::from_utf8(key.value.as_bytes()?).ok()).filter(|text| is_name(text));
    VOCABULARY.split_whitespace().chain(core_arguments()).for_each(|word| dictionary.learn(word));
    configured.chain(strings).for_each(|word| dictionary.learn(word));

    let mut sections: Vec<(String, Vec<(String, Value)>)> = Vec::new();
    for section in ccf.sections {
        let hash = section.name_hash;
        let name_of = |key| dictionary.keys.get(&(hash, key)).cloned().unwrap_or_else(|| dictionary.name(key));
        let mut keys: Vec<_> = section.keys.into_iter().map(|key| (name_of(key.name_hash), key.value)).collect();
        keys.sort_by(|a, b| a.0.cmp(&b.0));
        sections.push((if hash == 0 { String::new() } else { dictionary.name(hash) }, keys));
    }
    sections.sort_by(|a, b| a.0.cmp(&b.0));
    let mut document = ReactionDocument::default();
    for (name, keys) in sections {
        document.insert(&name, keys).map_err(|problem| malformed(file, problem))?;
    }
    Ok(document)
}
