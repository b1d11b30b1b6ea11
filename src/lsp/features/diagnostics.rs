//! Reports all that `build` and `check` say of each open file, and the errors of the rest of the mod.

use super::script_of;
use crate::index::{IndexedAsset, PlaceFinder};
use crate::lsp::documents::{Document, is_header};
use crate::lsp::snapshot::Snapshot;
use crate::lsp::workspace::Workspace;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};
use vaultbake_diagnostics::{AllowComments, Code, Diagnostic, Location};
use vaultbake_facts::AssetFacts;
use vaultbake_ssl::editor::{Analysis, TextRange, includes};

/// A broken header gives each script an error, and an editor is slow to list thousands.
const MOST_CLOSED_FILES: usize = 200;

/// What a report on an open file was made from. A new one is due when any of this changes.
struct Basis {
    version: i64,
    analysis: Option<Weak<Analysis>>,
    round: u64,
}

#[derive(Default)]
pub struct Publisher {
    snapshot: Weak<Snapshot>,
    /// These are from the last snapshot that had them, so that they do not blink at each pause in the typing.
    of_whole_mod: Arc<[Diagnostic]>,
    /// This counts the changes of the two above.
    round: u64,
    open: FxHashMap<String, Basis>,
    /// This is what the editor shows now, by URI, for each file where that is not nothing.
    shown: FxHashMap<String, Value>,
}

impl Publisher {
    /// Gives the parameters of each notification that is due. `indexed` is the revision of the workspace's snapshot.
    pub fn news(&mut self, workspace: &Workspace, indexed: u64) -> Vec<Value> {
        let (round, open_count, mut news) = (self.round, self.open.len(), Vec::new());
        if self.snapshot.as_ptr() != Arc::as_ptr(&workspace.snapshot) {
            (self.snapshot, self.round) = (Arc::downgrade(&workspace.snapshot), self.round + 1);
        }
        if let Some(found) =
            workspace.snapshot.of_whole_mod.get().filter(|found| !Arc::ptr_eq(found, &self.of_whole_mod))
        {
            (self.of_whole_mod, self.round) = (found.clone(), self.round + 1);
        }
        self.open.retain(|uri, _| workspace.documents.iter().any(|document| document.uri == *uri));
        let has_closed = self.open.len() < open_count;
        let mut documents = Vec::from_iter(&workspace.documents);
        documents.sort_by_key(|document| std::cmp::Reverse(document.revision));
        news.extend(documents.into_iter().filter_map(|document| self.of_open(workspace, document, indexed)));
        if self.round != round || has_closed {
            news.extend(self.of_closed(workspace));
        }
        news
    }

    fn of_open(&mut self, workspace: &Workspace, document: &Document, indexed: u64) -> Option<Value> {
        let analysis = workspace.analysis_of(&document.name);
        let basis =
            Basis { version: document.version, analysis: analysis.as_ref().map(Arc::downgrade), round: self.round };
        let identity = |basis: &Basis| (basis.version, basis.analysis.as_ref().map(Weak::as_ptr), basis.round);
        let earlier = self.open.get(&document.uri).map(identity);
        // Only a script is compiled as it is typed. Any other file waits until the index has its text.
        if earlier == Some(identity(&basis)) || analysis.is_none() && indexed < document.revision {
            return None;
        }
        self.open.insert(document.uri.clone(), basis);
        let is_here =
            |place: &Location| workspace.canonical(&place.file) == document.name && document.text.still_has(place);
        let of_whole_mod = self.of_whole_mod.iter().filter(|finding| finding.location.as_ref().is_some_and(is_here));
        let found = of_file(workspace, &document.name, analysis.as_deref(), of_whole_mod.cloned().collect());
        let report = Value::from_iter(found.iter().map(|(range, diagnostic)| to_json(workspace, *range, diagnostic)));
        let is_news =
            self.remember(&document.uri, &report) || earlier.is_none_or(|(version, ..)| version != document.version);
        is_news.then(|| json!({ "uri": document.uri, "version": document.version, "diagnostics": report }))
    }

    /// Returns whether the report differs from the last.
    fn remember(&mut self, uri: &str, report: &Value) -> bool {
        match report.as_array().is_some_and(Vec::is_empty) {
            true => self.shown.remove(uri).is_some(),
            false => self.shown.insert(uri.into(), report.clone()).as_ref() != Some(report),
        }
    }

    fn of_closed(&mut self, workspace: &Workspace) -> Vec<Value> {
        let mut by_file: BTreeMap<&str, Vec<&Diagnostic>> = BTreeMap::new();
        for error in workspace.index().assets.iter().flat_map(IndexedAsset::errors) {
            let known = error.location.as_ref().map(|place| by_file.entry(&place.file).or_default());
            known
                .filter(|known| {
                    !known.iter().any(|it| (&it.location, &it.message) == (&error.location, &error.message))
                })
                .into_iter()
                .for_each(|known| known.push(error));
        }
        let mut reports: BTreeMap<String, Value> = self.shown.keys().map(|uri| (uri.clone(), json!([]))).collect();
        reports.extend(by_file.into_iter().take(MOST_CLOSED_FILES).filter_map(|(file, errors)| {
            let shown = errors.into_iter().filter_map(|error| {
                Some(to_json(workspace, workspace.place_of(error.location.as_ref()?).range, error))
            });
            Some((workspace.uri_of(file)?, shown.collect()))
        }));
        reports.retain(|uri, report| {
            workspace.documents.iter().all(|open| open.uri != *uri) && self.remember(uri, report)
        });
        reports.into_iter().map(|(uri, report)| json!({ "uri": uri, "diagnostics": report })).collect()
    }
}

/// Gives the findings that belong in one file, each with its range there. `found` has any that are known already.
pub fn of_file(
    workspace: &Workspace,
    file: &Arc<str>,
    analysis: Option<&Analysis>,
    mut found: Vec<Diagnostic>,
) -> Vec<(TextRange, Diagnostic)> {
    let Some(text) = workspace.text_of(file) else { return Vec::new() };
    match (analysis, workspace.asset_from(file)) {
        (Some(analysis), _) => found.extend(of_script(workspace, analysis)),
        (None, Some(asset)) => {
            found.extend(asset.diagnostics.iter().chain(&asset.facts.findings).cloned());
            found
                .extend(workspace.snapshot.with_rules(|rules| rules.check(asset, PlaceFinder::new(workspace.index()))));
        }
        (None, None) => {}
    }
    let is_here = |place: &&Location| workspace.canonical(&place.file) == *file;
    found.retain(|it| it.is_error() && !is_header(file) || it.places().any(|place| is_here(&place)));
    let files = BTreeSet::from_iter(
        found.iter().flat_map(Diagnostic::places).map(|place| place.file.clone()).chain([file.clone()]),
    );
    let comments = files.into_iter().filter_map(|name| {
        Some((
            name.clone(),
            AllowComments::read(&name, workspace.text_of(&name)?.as_str().as_bytes(), encoding_rs::UTF_8)?,
        ))
    });
    let sifted = workspace.snapshot.sieve.sift_some(&found, workspace.index().tree, &Vec::from_iter(comments));
    let placed = sifted.into_iter().filter_map(|diagnostic| {
        let range = match diagnostic.places().find(is_here) {
            Some(place) => text.range_of(place),
            None if diagnostic.is_error() => include_leading_to(analysis?, file, &diagnostic.location.as_ref()?.file),
            None => return None,
        };
        Some((range, diagnostic))
    });
    placed.collect()
}

fn of_script(workspace: &Workspace, analysis: &Analysis) -> Vec<Diagnostic> {
    let (script, facts) = (script_of(analysis), AssetFacts::read(&analysis.facts));
    if is_header(script) {
        // On its own, a header lacks whatever its scripts define for it.
        return analysis
            .diagnostics
            .iter()
            .filter(|it| {
                matches!(it.code, Code::Directive | Code::MissingInclude) || analysis.sources()[0].unit.fault.is_some()
            })
            .cloned()
            .collect();
    }
    let mut found = Vec::from_iter(analysis.diagnostics.iter().chain(&facts.findings).cloned());
    if let Some(indexed) = workspace.asset_from(script).filter(|_| !analysis.has_errors()) {
        let mut places = PlaceFinder::new(workspace.index());
        for document in workspace.documents.iter().filter(|document| analysis.unit(&document.name).is_some()) {
            places.assume(&document.name, document.text.as_str().into());
        }
        let newer = IndexedAsset { facts, diagnostics: &[], ..*indexed };
        found.extend(workspace.snapshot.with_rules(|rules| rules.check(&newer, places)));
        // Only a build holds the bytecode against the game.
        found.extend(indexed.diagnostics.iter().filter(|it| it.code == Code::WrongGame).cloned());
    }
    found
}

/// An error in a header is shown on the `#include` through which the script came to it.
fn include_leading_to(analysis: &Analysis, script: &str, header: &str) -> TextRange {
    let order = |name: &str| analysis.sources().iter().position(|source| *source.name == *name);
    let mut includes = analysis.unit(script).into_iter().flat_map(includes).rev();
    let leading = includes
        .find(|include| analysis.included(script, &include.path).is_some_and(|name| order(&name) <= order(header)));
    leading.map(|include| include.range).unwrap_or_default()
}

pub fn to_json(workspace: &Workspace, range: TextRange, diagnostic: &Diagnostic) -> Value {
    let (mut message, mut related) = (diagnostic.message.clone(), Vec::new());
    let elsewhere = diagnostic.location.as_ref().filter(|place| workspace.place_of(place).range != range);
    let notes = diagnostic.notes.iter().map(|note| (&*note.message, note.location.as_ref()));
    for (note, place) in elsewhere.map(|place| ("it is found here", Some(place))).into_iter().chain(notes) {
        match place.and_then(|place| workspace.links([workspace.place_of(place)]).as_array_mut()?.pop()) {
            Some(link) => related.push(json!({ "location": link, "message": note })),
            None => message += &format!("\n{note}"),
        }
    }
    let severity = if diagnostic.is_error() { 1 } else { 2 };
    json!({ "range": range, "severity": severity, "code": diagnostic.code.name(), "source": "vaultbake", "message": message, "relatedInformation": related })
}
