//! Message files against the scripts that use them, and against their translations.

use super::facts::MessageUse;
use super::{Facts, PublishedScriptList, Survey, some_of};
use crate::bake::Kind;
use rayon::prelude::*;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use vaultbake_diagnostics::{Code, Diagnostic, Location};

const FALLBACK_LANGUAGE: &str = "english";

#[derive(Deserialize)]
struct MessageSummary {
    text: String,
}

/// Each entry's number, and whether it has any text.
type PublishedMessages = BTreeMap<i32, bool>;

pub struct Texts<'a> {
    survey: &'a Survey,
    /// Holds each file by its language and its path below that language's folder. A broken file is `None`.
    files: BTreeMap<(&'a str, &'a str), Option<PublishedMessages>>,
}

impl<'a> Texts<'a> {
    pub fn read(survey: &'a Survey, errors: &mut Vec<Diagnostic>) -> Self {
        let read: Vec<_> = (survey.jobs(Kind::Text).into_par_iter())
            .filter_map(|job| {
                let name = job.name().strip_prefix("text/")?.split_once('/')?;
                let has_text = |(number, entry): (i32, MessageSummary)| (number, !entry.text.trim().is_empty());
                Some((name, survey.read(job).map(|all: BTreeMap<_, _>| all.into_iter().map(has_text).collect())))
            })
            .collect();
        let files =
            read.into_iter().map(|(name, file)| (name, file.map_err(|error| errors.push(error)).ok())).collect();
        Texts { survey, files }
    }

    pub fn readable(&self) -> usize {
        self.files.values().flatten().count()
    }

    pub fn used(&self, script: &Facts, list: &PublishedScriptList) -> Vec<Diagnostic> {
        let mut reported = BTreeSet::new();
        let problem = |used: &MessageUse| {
            let message = self.problem(used, list).filter(|message| reported.insert(message.clone()))?;
            Some(Diagnostic::new(Code::MissingMessage, message).at(used.location.clone()))
        };
        script.messages.iter().filter_map(problem).collect()
    }

    fn problem(&self, used: &MessageUse, list: &PublishedScriptList) -> Option<String> {
        let Some(name) = list.name(used.list as usize) else {
            return Some(format!("messages are taken from script {}, which scripts.lst does not have", used.list));
        };
        let (language, path) = (self.survey.config.language.as_str(), format!("dialog/{name}.msg"));
        let found: Vec<_> = [language, FALLBACK_LANGUAGE]
            .into_iter()
            .filter_map(|language| Some((language, self.files.get(&(language, path.as_str()))?)))
            .collect();
        let Some((language, _)) = found.first() else {
            let message = format!("messages are taken from text/{language}/{path}, which is in no layer");
            return (!list.may_be_unseen(name)).then_some(message);
        };
        let files: Vec<&PublishedMessages> = found.iter().map(|(_, file)| file.as_ref()).collect::<Option<_>>()?;
        // `message_str` answers a negative number itself.
        let wanted = used.numbers.iter().map(|range| *range.start().max(&0)..=*range.end());
        let missing: Vec<_> = wanted.filter(|range| !range.is_empty()).flat_map(|range| gaps(range, &files)).collect();
        let noun = if matches!(&missing[..], [only] if only.start() == only.end()) { "message" } else { "messages" };
        (!missing.is_empty()).then(|| format!("text/{language}/{path} has no {noun} {}", describe(&missing)))
    }

    pub fn translations(&self, list: Option<&PublishedScriptList>) -> Vec<Diagnostic> {
        let languages: BTreeSet<&str> = self.files.keys().map(|(language, _)| *language).collect();
        let original = [FALLBACK_LANGUAGE, &self.survey.config.language].into_iter().find(|l| languages.contains(l));
        let Some(original) = original else { return Vec::new() };
        let mut findings = Vec::new();
        for (&(language, path), file) in self.files.iter().filter(|((language, _), _)| *language != original) {
            // sfall reads `dialog_female` in place of `dialog` for a woman.
            let neutral = path.replacen("_female/", "/", 1);
            let model = [path, &neutral].iter().find_map(|path| self.files.get_key_value(&(original, path)));
            let (Some(file), Some((&(_, model_path), Some(model)))) = (file, model) else { continue };
            let lacking = model.iter().filter(|(number, has_text)| **has_text && !file.contains_key(number));
            let lacking: Vec<i32> = lacking.map(|(number, _)| *number).collect();
            if !lacking.is_empty() {
                let runs = lacking.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]);
                let (count, numbers) = (lacking.len(), describe(&Vec::from_iter(runs)));
                let message = format!("this lacks {count} of the entries of text/{original}/{model_path}: {numbers}");
                let location = Location::file(&format!("text/{language}/{path}"));
                findings.push(Diagnostic::new(Code::MissingTranslation, message).at(location));
            }
        }
        let translated = languages.iter().filter(|language| **language != original);
        findings.extend(translated.filter_map(|language| self.missing_files(language, original, list?)));
        findings
    }

    /// A translated base game has the files of its own scripts, and all those outside `dialog/`.
    fn missing_files(&self, language: &str, original: &str, list: &PublishedScriptList) -> Option<Diagnostic> {
        let is_ours = |path: &str| match path.strip_prefix("dialog/").and_then(|name| name.strip_suffix(".msg")) {
            Some(name) => list.names.iter().any(|listed| listed == name) && !list.may_be_unseen(name),
            None => list.is_whole() && !path.contains("_female/"),
        };
        let originals = self.files.iter().filter(|((known, _), file)| {
            *known == original && file.as_ref().is_some_and(|file| file.values().any(|has_text| *has_text))
        });
        let lacking: Vec<&str> = originals
            .map(|((_, path), _)| *path)
            .filter(|path| !self.files.contains_key(&(language, path)) && is_ours(path))
            .collect();
        let location = Location::file(&format!("text/{original}/{}", lacking.first()?));
        let message = format!("text/{language} has no {}", some_of(lacking.iter()));
        Some(Diagnostic::new(Code::MissingTranslation, message).at(location))
    }
}

/// The parts of a range that none of the files has.
fn gaps(range: RangeInclusive<i32>, files: &[&PublishedMessages]) -> Vec<RangeInclusive<i32>> {
    let present: BTreeSet<i64> =
        files.iter().flat_map(|file| file.range(range.clone())).map(|(n, _)| (*n).into()).collect();
    let fences =
        Vec::from_iter([i64::from(*range.start()) - 1].into_iter().chain(present).chain([i64::from(*range.end()) + 1]));
    let apart = fences.windows(2).filter(|pair| pair[1] - pair[0] > 1);
    apart.map(|pair| (pair[0] + 1) as i32..=(pair[1] - 1) as i32).collect()
}

fn describe(ranges: &[RangeInclusive<i32>]) -> String {
    some_of(ranges.iter().map(|range| match (range.start(), range.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} to {last}"),
    }))
}
