//! All that the server may give out, kept up to date by the session.

use super::Access;
use super::awaited::Awaited;
use super::feed::Feed;
use crate::event::Event;
use axum::body::Bytes;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::Duration;
use tokio::sync::watch;
use vaultbake_engine::{Digest, Engine, Listed, ManifestEntry, Report};
use vaultbake_keys::extension;
use vaultbake_source::{SOURCES_ROUTE, Stored, Tree};

pub struct Site {
    url: String,
    content: RwLock<Content>,
    pub feed: watch::Sender<Feed>,
    pub awaited: Awaited,
    /// Whether the first build has been published.
    pub is_open: watch::Sender<bool>,
}

/// Gives the paths below `SOURCES_ROUTE` that an entry in an output folder refers to.
type NamedSources = fn(&Path, &ManifestEntry) -> Option<Vec<String>>;

#[derive(Clone, Default)]
pub struct SiteSettings {
    pub access: Access,
    /// What the sources that source maps name are written in.
    pub source_charset: &'static str,
    pub named_sources: Option<NamedSources>,
    /// The JSON of the options with which scripts should run.
    pub runtime_options: String,
}

#[derive(Default)]
pub struct Content {
    pub settings: SiteSettings,
    pub manifest: Bytes,
    pub manifest_tag: String,
    pub builds: u64,
    out: PathBuf,
    /// Listed now, or lately.
    files: FxHashSet<String>,
    /// By asset: the paths below `SOURCES_ROUTE` that its source map names.
    named_sources: FxHashMap<Arc<str>, Vec<String>>,
    sources: FxHashMap<String, Stored>,
    /// Some of those may no longer be named.
    has_unnamed_sources: bool,
    /// The headers that diagnostics point into, by their names there in lower case, so that the viewer can show the line.
    faulty_headers: FxHashMap<String, Stored>,
}

impl Content {
    pub fn output(&self, path: &str) -> Option<PathBuf> {
        self.files.contains(path).then(|| self.out.join(path))
    }

    pub fn source(&self, path: &str) -> Option<Stored> {
        let name = path.strip_prefix(SOURCES_ROUTE)?;
        self.sources.get(name).or_else(|| self.faulty_headers.get(name)).cloned()
    }

    fn find_sources_of(&mut self, entries: &BTreeMap<Arc<str>, Listed>, tree: &Tree) {
        let found = find_sources(entries.keys().filter_map(|key| self.named_sources.get(key)).flatten(), tree);
        self.sources.extend(found);
    }

    fn add(&mut self, key: &Arc<str>, listed: &Listed) {
        self.files.extend(listed.entry.files().cloned());
        self.name_sources(key, self.settings.named_sources.and_then(|named_by| named_by(&self.out, &listed.entry)));
    }

    fn name_sources(&mut self, key: &Arc<str>, paths: Option<Vec<String>>) {
        let earlier = self.named_sources.remove(key);
        self.has_unnamed_sources |= earlier.is_some() && earlier != paths;
        self.named_sources.extend(paths.map(|paths| (key.clone(), paths)));
    }
}

fn find_sources<'a>(paths: impl Iterator<Item = &'a String>, tree: &Tree) -> FxHashMap<String, Stored> {
    let distinct: FxHashSet<&String> = paths.collect();
    distinct.into_iter().filter_map(|path| Some((path.clone(), tree.find_url_path(path)?))).collect()
}

fn faulty_headers(report: &Report, tree: &Tree) -> FxHashMap<String, Stored> {
    let files = report.diagnostics.iter().filter_map(|diagnostic| Some(&*diagnostic.location.as_ref()?.file));
    let headers: FxHashSet<&str> = files.filter(|file| extension(file).eq_ignore_ascii_case("h")).collect();
    headers.into_iter().filter_map(|file| Some((tree.display_name(file).to_lowercase(), tree.find(file)?))).collect()
}

impl Site {
    pub fn new(url: String, settings: SiteSettings) -> Site {
        Site {
            url,
            content: RwLock::new(Content { settings, ..Content::default() }),
            feed: watch::Sender::new(Feed::new()),
            awaited: Awaited::default(),
            is_open: watch::Sender::new(false),
        }
    }

    pub fn content(&self) -> RwLockReadGuard<'_, Content> {
        self.content.read().expect("nothing panics under this lock")
    }

    fn content_mut(&self) -> RwLockWriteGuard<'_, Content> {
        self.content.write().expect("nothing panics under this lock")
    }

    pub fn configure(&self, settings: SiteSettings) {
        self.content_mut().settings = settings;
    }

    /// Serves the outcome of a build. Given how long that took, it also tells the clients.
    pub fn update(&self, engine: &Engine, report: &mut Report, announce: Option<Duration>) {
        let (tree, mut content) = (engine.tree(), self.content_mut());
        let (is_first, has_moved) = (content.manifest.is_empty(), content.out != tree.roots.out);
        let builds = content.builds + 1;
        if has_moved {
            *content =
                Content { settings: content.settings.clone(), out: tree.roots.out.clone(), ..Content::default() };
            engine.manifest().iter().for_each(|(key, listed)| content.add(key, listed));
        } else {
            report.changed.iter().for_each(|(key, listed)| content.add(key, listed));
            report.removed.iter().for_each(|key| content.name_sources(key, None));
        }
        if let Some(manifest) = report.manifest.take().or_else(|| has_moved.then(|| engine.manifest().to_bytes())) {
            content.manifest_tag = format!("\"{}\"", Digest::of_bytes(&manifest).short());
            content.manifest = manifest.into();
        }
        content.find_sources_of(&report.changed, tree);
        content.builds = builds;
        content.faulty_headers = faulty_headers(report, tree);
        let are_sources_outdated =
            std::mem::take(&mut content.has_unnamed_sources) || report.has_moved_inputs || has_moved;
        drop(content);

        if let Some(elapsed) = announce {
            self.announce(report, elapsed, tree, is_first);
        }
        // In a large tree this takes a while, so the event goes first.
        if are_sources_outdated {
            let found = find_sources(self.content().named_sources.values().flatten(), tree);
            self.content_mut().sources = found;
        }
    }

    fn announce(&self, report: &Report, elapsed: Duration, tree: &Tree, is_first: bool) {
        let json = |event: Event| Arc::<str>::from(event.to_json());
        let diagnostics: Vec<_> =
            report.diagnostics.iter().map(|diagnostic| json(Event::diagnostic(diagnostic, Some(tree)))).collect();
        self.feed.send_modify(|feed| {
            // Nobody can be listening before the first build.
            if !is_first {
                feed.append(&[&diagnostics[..], &[json(Event::built(report, elapsed, true))]].concat());
            }
            feed.set_greeting([diagnostics, vec![json(Event::Ready { url: Some(&self.url) })]].concat());
        });
    }

    /// Serves entries that the manifest does not have yet, and tells the clients.
    pub fn give_notice(&self, entries: &BTreeMap<Arc<str>, Listed>, tree: &Tree) {
        let mut content = self.content_mut();
        entries.iter().for_each(|(key, listed)| content.add(key, listed));
        content.find_sources_of(entries, tree);
        drop(content);
        self.feed.send_modify(|feed| feed.append(&[Event::updated(entries).to_json().into()]));
    }

    pub fn forget_swept(&self, swept: Vec<String>) {
        let mut content = self.content_mut();
        swept.iter().for_each(|path| _ = content.files.remove(path));
    }
}
