//! `manifest.json`: the one name that a client needs.

use super::record::Records;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use vaultbake_keys::KeyMap;

pub const MANIFEST: &str = "manifest.json";
const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Entry")]
pub struct ManifestEntry {
    pub kind: String,
    /// What to load, from `out/`.
    pub file: String,
    /// The other files that belong to it.
    pub assets: Vec<String>,
    /// The keys that it refers to, whether or not any layer has them.
    pub imports: Vec<String>,
}

impl ManifestEntry {
    pub fn new(kind: &str, file: String) -> Self {
        ManifestEntry { kind: kind.into(), file, assets: Vec::new(), imports: Vec::new() }
    }

    pub fn files(&self) -> impl Iterator<Item = &String> {
        [&self.file].into_iter().chain(&self.assets)
    }
}

/// An entry as the manifest lists it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Listed {
    #[serde(flatten)]
    pub entry: Arc<ManifestEntry>,
    /// The source is broken now, and this is its last good output.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stale: bool,
}

struct ManifestLine {
    listed: Listed,
    /// Kept, so that one edit does not cost serialising every entry.
    text: OnceLock<String>,
}

impl ManifestLine {
    fn of(listed: Listed) -> Arc<Self> {
        Arc::new(ManifestLine { listed, text: OnceLock::new() })
    }
}

#[derive(Default)]
pub struct Manifest {
    lines: KeyMap<ManifestLine>,
}

impl Manifest {
    /// `None` if these bytes are not one of our manifests.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        // Spelled out because `flatten` reads several times slower.
        #[derive(Deserialize)]
        struct StoredManifest {
            kind: String,
            file: String,
            assets: Vec<String>,
            imports: Vec<String>,
            #[serde(default)]
            stale: bool,
        }
        #[derive(Deserialize)]
        struct ManifestDocument {
            version: u32,
            assets: BTreeMap<Arc<str>, StoredManifest>,
        }
        let document =
            serde_json::from_slice::<ManifestDocument>(bytes).ok().filter(|document| document.version == VERSION)?;
        let lines = document.assets.into_iter().map(|(key, StoredManifest { kind, file, assets, imports, stale })| {
            let listed = Listed { entry: Arc::new(ManifestEntry { kind, file, assets, imports }), stale };
            (key, ManifestLine::of(listed))
        });
        Some(Manifest { lines: lines.collect() })
    }

    pub(super) fn of_records(records: &Records) -> Self {
        let line = |(key, entry): &(Arc<str>, Arc<ManifestEntry>)| {
            (key.clone(), ManifestLine::of(Listed { entry: entry.clone(), stale: false }))
        };
        Manifest { lines: records.values().flat_map(|record| &record.assets).map(line).collect() }
    }

    pub(super) fn has_stale_entries(&self) -> bool {
        self.iter().any(|(_, listed)| listed.stale)
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn get(&self, key: &str) -> Option<&Listed> {
        self.lines.get(key).map(|line| &line.listed)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Arc<str>, &Listed)> {
        self.lines.iter().map(|(key, line)| (key, &line.listed))
    }

    /// Lists or unlists `key`, and returns what was there.
    pub fn set(&mut self, key: &Arc<str>, listed: Option<Listed>) -> Option<Listed> {
        self.lines.set(key, listed.map(ManifestLine::of)).map(|line| line.listed.clone())
    }

    /// One asset a line, sorted by key.
    pub fn to_bytes(&self) -> Vec<u8> {
        let lines = Vec::from_iter(self.lines.iter()).into_par_iter().map(|(key, line)| {
            line.text.get_or_init(|| {
                let listed = serde_json::to_string(&line.listed).expect("an entry is plain data");
                format!("{}:{listed}", serde_json::Value::from(&**key))
            })
        });
        let lines: Vec<&String> = lines.collect();
        let mut text = format!("{{\"version\":{VERSION},\"assets\":{{");
        text.reserve(lines.iter().map(|line| line.len() + 2).sum::<usize>() + 4);
        for (index, line) in lines.into_iter().enumerate() {
            text.push_str(if index == 0 { "\n" } else { ",\n" });
            text.push_str(line);
        }
        text.push_str("\n}}\n");
        text.into_bytes()
    }
}
