//! The assets that running scripts read, baked once for all threads.

use crate::bake::OnDemand;
use crate::config::Config;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use vaultbake_explore::MessageTexts;
use vaultbake_runner::Assets;

/// Values that are made when first asked for. Two threads may both make one, so that neither waits for the other.
struct Remembered<T>(Mutex<FxHashMap<String, T>>);

impl<T: Clone> Remembered<T> {
    fn get(&self, key: &str, make: impl FnOnce() -> T) -> T {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = known().get(key).cloned();
        found.unwrap_or_else(|| {
            let made = make();
            known().entry(key.into()).or_insert(made).clone()
        })
    }
}

pub struct ProjectContents {
    pub config: Config,
    pub layers: OnDemand,
    json: Remembered<Option<Vec<u8>>>,
    texts: Remembered<Option<Arc<MessageTexts>>>,
}

#[derive(Clone)]
pub struct PlayedProject(pub Arc<ProjectContents>);

impl Assets for PlayedProject {
    fn json(&self, key: &str) -> Option<Vec<u8>> {
        self.0.json.get(key, || self.0.layers.bake(key).ok().flatten())
    }
}

impl PlayedProject {
    pub fn new(config: &Config) -> Self {
        let (json, texts) = (Remembered(Mutex::default()), Remembered(Mutex::default()));
        PlayedProject(Arc::new(ProjectContents { config: config.clone(), layers: OnDemand::new(config), json, texts }))
    }

    pub fn assets(&self) -> Rc<dyn Assets> {
        Rc::new(self.clone())
    }

    /// The messages of a file such as `dialog/keeper`. What the config's language lacks is taken from English.
    pub fn texts(&self, file: &str) -> Option<Arc<MessageTexts>> {
        #[derive(Deserialize)]
        struct Entry {
            text: String,
        }
        self.0.texts.get(file, || {
            let read = |language| {
                serde_json::from_slice::<FxHashMap<i32, Entry>>(&self.json(&format!("text/{language}/{file}.msg"))?)
                    .ok()
            };
            let mut languages = vec![crate::index::FALLBACK_LANGUAGE, &self.0.config.language];
            languages.dedup();
            let versions = Vec::from_iter(languages.into_iter().filter_map(read));
            let is_there = !versions.is_empty();
            is_there
                .then(|| Arc::new(versions.into_iter().flatten().map(|(number, entry)| (number, entry.text)).collect()))
        })
    }
}
