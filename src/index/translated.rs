//! The text files that are made from a `.po`.

use super::ModIndex;
use crate::read::translated::{self, place_of_line};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex};
use vaultbake_diagnostics::Location;
use vaultbake_translations::{Translation, language_of};

/// Facts hold no text, so a `.po` is read again when a place in it is to be shown.
#[derive(Default)]
pub struct ReadTranslations(Mutex<FxHashMap<String, Arc<Translation>>>);

impl ModIndex<'_> {
    /// If the file `key` is made from a `.po`, returns the place there that one of its lines comes from.
    pub fn place_in_translation(&self, key: &str, line: u32) -> Option<Location> {
        let source =
            Some(self.asset(key)?.source()).filter(|source| &***source != key && language_of(source).is_some())?;
        let read = || {
            Arc::new(
                translated::read(self.tree, source)
                    .unwrap_or_else(|_| Translation::read(Vec::new(), Default::default())),
            )
        };
        let mut known = self.translations.0.lock().expect("nothing panics under this lock");
        Some(place_of_line(source, known.entry(source.to_string()).or_insert_with(read), key, line))
    }
}
