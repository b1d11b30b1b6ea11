//! The message files of every language.

use super::{IndexedAsset, ModIndex};
use crate::bake::Kind;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use vaultbake_facts::{FactRole, MessageLine, MessagesSynopsis, Synopsis, Thing};
use vaultbake_keys::{extension, file_stem, parent};

/// The game takes a file from here when the player's language lacks it.
pub const FALLBACK_LANGUAGE: &str = "english";

fn is_speech(key: &str) -> bool {
    extension(key) == "acm" && parent(parent(key)) == "sound/speech"
}

pub struct IndexedTexts<'i, 'a> {
    language: &'a str,
    /// Holds each file by its language and by its name below that language's folder, such as `dialog/keeper`.
    pub files: BTreeMap<(&'a str, &'a str), &'i IndexedAsset<'a>>,
}

impl<'a> IndexedAsset<'a> {
    pub fn as_messages(&self) -> Option<&MessagesSynopsis<'a>> {
        if let Synopsis::Messages(file) = &self.facts.synopsis { Some(file) } else { None }
    }

    /// The entries of a message file, in order. A broken file has none.
    pub fn messages(&self) -> Option<&[MessageLine]> {
        Some(&self.as_messages()?.entries)
    }

    /// The entries of a message file that have an audio name, with that name.
    pub fn speech(&self) -> impl Iterator<Item = (&MessageLine, &'a str)> {
        self.as_messages()
            .into_iter()
            .flat_map(|file| file.speech.iter().filter_map(|&(number, audio)| Some((file.entry(number)?, audio))))
    }

    /// The lines of a message file whose entries name the file `key`, if that is speech.
    pub fn lines_spoken_by(&self, key: &str) -> Vec<u32> {
        let spoken =
            self.speech().filter(|(_, audio)| is_speech(key) && audio.trim().eq_ignore_ascii_case(file_stem(key)));
        spoken.map(|(entry, _)| entry.line).collect()
    }

    /// The language of a message file, and its name below that language's folder.
    pub fn text_name(&self) -> Option<(&'a str, &'a str)> {
        self.key.strip_prefix("text/")?.strip_suffix(".msg")?.split_once('/')
    }
}

impl<'i, 'a> IndexedTexts<'i, 'a> {
    pub fn new(index: &'i ModIndex<'a>) -> Self {
        let files = index.of_kind(Kind::Text).filter_map(|asset| Some((asset.text_name()?, asset))).collect();
        IndexedTexts { language: &index.config.language, files }
    }

    /// The file of this name in the config's language, and then the one in English.
    pub fn versions(&self, name: &str) -> Vec<&'i IndexedAsset<'a>> {
        let files: &BTreeMap<(&str, &str), _> = &self.files;
        let fallback = (self.language != FALLBACK_LANGUAGE).then_some(FALLBACK_LANGUAGE);
        [self.language]
            .into_iter()
            .chain(fallback)
            .filter_map(|language| files.get(&(language, name)).copied())
            .collect()
    }
}

impl<'a> ModIndex<'a> {
    /// The keys of the speech in the layers, in order, and whether a message or a table names each.
    pub fn speech_files(&self) -> Vec<(&'a str, bool)> {
        let keys = Vec::from_iter(self.assets.iter().map(|asset| &**asset.key).filter(|key| is_speech(key)));
        if keys.is_empty() {
            return Vec::new();
        }
        let in_messages = self.of_kind(Kind::Text).flat_map(IndexedAsset::speech);
        let names = FxHashSet::from_iter(in_messages.map(|(_, audio)| audio.trim().to_ascii_lowercase()));
        // Lips only accompany speech that something else plays.
        let users = self.assets.iter().filter(|asset| asset.kind != Kind::Lips);
        let uses = users.flat_map(|asset| &asset.facts.facts).filter(|fact| fact.role == FactRole::Use);
        let files = uses.filter_map(|fact| if let Thing::File(key) = fact.thing { Some(key) } else { None });
        let files = FxHashSet::from_iter(files);
        keys.into_iter().map(|key| (key, names.contains(file_stem(key)) || files.contains(key))).collect()
    }
}
