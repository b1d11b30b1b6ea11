//! Speech against the messages that name it.

use super::some_of;
use crate::bake::Kind;
use crate::index::{IndexedAsset, IndexedTexts, ListLine, ModIndex, PlaceFinder};
use rustc_hash::FxHashSet;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_keys::{file_name, file_stem, parent};

/// The engine plays the files of this folder by names of its own, and by those in the endings' tables.
const NARRATOR: &str = "sound/speech/narrator";

pub fn check(index: &ModIndex, texts: &IndexedTexts) -> Vec<Diagnostic> {
    let files = index.speech_files();
    let folders = files.chunk_by(|(a, _), (b, _)| parent(a) == parent(b));
    let mut findings = Vec::from_iter(folders.filter_map(|files| unplayed(index, texts, files)));
    if index.is_whole() && !files.is_empty() {
        let present = FxHashSet::from_iter(files.iter().map(|(key, _)| file_stem(key)));
        let originals = texts.files.iter().filter(|((language, _), _)| *language == index.config.language);
        findings.extend(originals.filter_map(|(_, file)| absent(index, file, &present)));
    }
    findings
}

/// `files` are those of one head, each with whether anything names it.
fn unplayed(index: &ModIndex, texts: &IndexedTexts, files: &[(&str, bool)]) -> Option<Diagnostic> {
    let unnamed = Vec::from_iter(files.iter().filter(|(_, is_named)| !is_named).map(|(key, _)| *key));
    let folder = Some(parent(unnamed.first()?)).filter(|folder| *folder != NARRATOR)?;
    // A base game may have the messages, unless the layers have those of this very head.
    let has_messages = index.is_whole() || unnamed.len() < files.len() || has_dialogue(index, texts, file_name(folder));
    has_messages.then(|| {
        let names = some_of(unnamed.iter().map(|key| file_name(key)));
        let message =
            format!("no message has the audio name of this speech in {folder}, so it is never played: {names}");
        Diagnostic::new(Code::UnplayedSpeech, message).at(Location::file(unnamed[0]))
    })
}

/// Whether a script shows this head, and its message file is in the layers.
fn has_dialogue(index: &ModIndex, texts: &IndexedTexts, head: &str) -> bool {
    let is_head = |line: ListLine| line.list == ("art", "heads") && index.listed_name(line) == Some(head);
    index.of_kind(Kind::Script).any(|script| {
        script.live_uses().filter_map(|fact| ListLine::of(fact.thing)).any(is_head)
            && !texts.versions(&format!("dialog/{}", file_stem(script.key))).is_empty()
    })
}

fn absent(index: &ModIndex, file: &IndexedAsset, present: &FxHashSet<&str>) -> Option<Diagnostic> {
    let is_absent = |audio: &str| !present.contains(&*audio.trim().to_ascii_lowercase());
    let lacking = Vec::from_iter(file.speech().filter(|(_, audio)| is_absent(audio)));
    // A file with no speech at all has its audio names as notes, or is not recorded yet.
    let (first, _) = lacking.first().filter(|_| lacking.len() < file.speech().count())?;
    let message =
        format!("no layer has the speech {}", some_of(lacking.iter().map(|(_, audio)| format!("{audio}.acm"))));
    Some(Diagnostic::new(Code::MissingFile, message).at(PlaceFinder::new(index).in_file(file.key, first.line, 0)))
}
