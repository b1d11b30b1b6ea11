//! Message files against their translations.

use super::messages::describe;
use super::some_of;
use crate::index::{FALLBACK_LANGUAGE, IndexedAsset, IndexedTexts, ModIndex, PlaceFinder};
use std::collections::BTreeSet;
use vaultbake_diagnostics::{Code, Diagnostic, Location};

pub fn check(index: &ModIndex, texts: &IndexedTexts) -> Vec<Diagnostic> {
    let languages: BTreeSet<&str> = texts.files.keys().map(|(language, _)| *language).collect();
    let original = [FALLBACK_LANGUAGE, &index.config.language].into_iter().find(|known| languages.contains(known));
    let Some(original) = original else { return Vec::new() };
    let compare = |(&(_, name), file): (&(&str, &str), &&IndexedAsset)| {
        // sfall reads `dialog_female` in place of `dialog` for a woman.
        let neutral = || texts.files.get(&(original, &name.replacen("_female/", "/", 1))).map(|model| &**model.key);
        let model = texts.files.get(&(original, name)).copied().or_else(|| index.asset(neutral()?))?;
        Some(missing_entries(file, model).into_iter().chain(other_specifiers(index, file, model)))
    };
    let translated = texts.files.iter().filter(|((language, _), _)| *language != original);
    let mut findings = Vec::from_iter(translated.filter_map(compare).flatten());
    let others = languages.iter().filter(|language| **language != original);
    findings.extend(others.filter_map(|language| missing_files(index, texts, language, original)));
    findings
}

fn missing_entries(file: &IndexedAsset, model: &IndexedAsset) -> Option<Diagnostic> {
    let mut present = file.messages()?.iter().map(|entry| entry.number).peekable();
    let wanted = model.messages()?.iter().filter(|entry| entry.has_text).map(|entry| entry.number);
    let lacking = Vec::from_iter(wanted.filter(|&number| {
        while present.next_if(|&earlier| earlier < number).is_some() {}
        present.peek() != Some(&number)
    }));
    (!lacking.is_empty()).then(|| {
        let runs = lacking.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]);
        let (count, numbers) = (lacking.len(), describe(&Vec::from_iter(runs)));
        let message = format!("this lacks {count} of the entries of {}: {numbers}", model.key);
        Diagnostic::new(Code::MissingTranslation, message).at(Location::file(file.key))
    })
}

/// The engine gives each language the same arguments, so one `%s` too many, or in a `%d`'s place, can crash it.
fn other_specifiers(index: &ModIndex, file: &IndexedAsset, model: &IndexedAsset) -> Vec<Diagnostic> {
    let Some((translated, original)) = file.as_messages().zip(model.as_messages()) else { return Vec::new() };
    // Nothing formats a line of dialogue unless its original shows that something does.
    let own = translated.specifiers.iter().filter(|_| file.key.contains("/game/"));
    let numbers = BTreeSet::from_iter(original.specifiers.iter().chain(own).map(|(number, _)| *number));
    let mut places = PlaceFinder::new(index);
    let compare = |number| {
        let [found, wanted] = [translated, original].map(|version| version.specifiers_of(number));
        let [entry, model_entry] = [translated, original].map(|version| version.entry(number));
        let (entry, model_entry) = entry.zip(model_entry).filter(|(entry, _)| entry.has_text && found != wanted)?;
        let [found, wanted] = [found, wanted].map(|letters| match letters {
            "" => "no specifier".into(),
            _ => format!("`{}`", Vec::from_iter(letters.chars().map(|letter| format!("%{letter}"))).join(" ")),
        });
        let message = format!("message {number} has {found}, where the original has {wanted}");
        let finding = Diagnostic::new(Code::FormatSpecifier, message).at(places.in_file(file.key, entry.line, 0));
        Some(finding.note("the original", Some(places.in_file(model.key, model_entry.line, 0))))
    };
    numbers.into_iter().filter_map(compare).collect()
}

/// A translated base game has the files of its own scripts, and all those outside `dialog/`.
fn missing_files(index: &ModIndex, texts: &IndexedTexts, language: &str, original: &str) -> Option<Diagnostic> {
    let list = index.script_list.as_ref()?;
    let is_ours = |name: &str| match name.strip_prefix("dialog/") {
        Some(stem) => !list.numbers_of(stem).is_empty() && !list.may_be_unseen(stem),
        None => index.is_whole() && !name.contains("_female/"),
    };
    let has_text = |file: &IndexedAsset| file.messages().unwrap_or_default().iter().any(|entry| entry.has_text);
    let originals = texts.files.range((original, "")..).take_while(|((known, _), _)| *known == original);
    let lacking = originals
        .filter(|((_, name), file)| is_ours(name) && !texts.files.contains_key(&(language, name)) && has_text(file));
    let lacking = Vec::from_iter(lacking.map(|((_, name), _)| format!("{name}.msg")));
    let location = Location::file(&format!("text/{original}/{}", lacking.first()?));
    let message = format!("text/{language} has no {}", some_of(lacking.iter()));
    Some(Diagnostic::new(Code::MissingTranslation, message).at(location))
}
