//! Mistakes that lie between files, and would otherwise show only in play.

mod art;
mod imports;
mod messages;
mod numbers;
mod references;
mod scripts;
mod shared_numbers;
mod speech;
mod stale_translations;
mod translations;
mod variables;
mod world;

use crate::bake::Kind;
use crate::dialects;
use crate::index::{IndexedAsset, IndexedTexts, ModIndex, PlaceFinder, has_facts};
use rayon::prelude::*;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_dialects::Form;
use vaultbake_facts::FactSite;

/// A longer list in a message is cut short.
const ITEMS_SHOWN: usize = 12;
/// Of the warnings of `build`, these mean that an asset will go wrong in play.
const PITFALLS: [Code; 11] = [
    Code::BrokenFile,
    Code::OddFile,
    Code::LackingCharacter,
    Code::OddList,
    Code::OddVars,
    Code::OddTable,
    Code::BrokenTable,
    Code::MapName,
    Code::MapSid,
    Code::MapStart,
    Code::WrongGame,
];

#[derive(Default)]
pub struct CheckFindings {
    /// No policy has been applied to these.
    pub diagnostics: Vec<Diagnostic>,
    /// The counts are of assets.
    pub checked: usize,
    pub failed: usize,
}

/// Collects the findings about one asset.
struct AssetReport<'i> {
    asset: &'i IndexedAsset<'i>,
    places: PlaceFinder<'i>,
    findings: Vec<Diagnostic>,
}

impl AssetReport<'_> {
    fn add(&mut self, code: Code, site: FactSite, message: String) -> &mut Diagnostic {
        let location = self.places.of_site(self.asset, site);
        let mut finding = Diagnostic::new(code, message).at(location.clone());
        // A line of a header is at fault in only some of the scripts that include it.
        if location.file != *self.asset.source() {
            finding = finding.note("as part of this script", Some(Location::file(self.asset.source())));
        }
        self.findings.push_mut(finding)
    }
}

/// `covers` says which kinds of asset to report on.
pub fn check(index: &ModIndex, covers: impl Fn(Kind) -> bool + Sync) -> CheckFindings {
    let mut found = CheckFindings { diagnostics: index.tree.problems().collect(), ..CheckFindings::default() };
    // A broken list or message file silences the checks of whatever goes through it, so it is always told.
    let is_told = |asset: &&IndexedAsset| match asset.kind {
        Kind::List => {
            covers(Kind::List) || asset.has_failed() || covers(Kind::Script) && asset.key.starts_with("scripts/")
        }
        Kind::Text => covers(Kind::Text) || asset.has_failed() && covers(Kind::Script),
        kind => has_facts(kind) && covers(kind),
    };
    for asset in index.assets.iter().filter(is_told) {
        let is_shown = |diagnostic: &&Diagnostic| diagnostic.is_error() || PITFALLS.contains(&diagnostic.code);
        found.diagnostics.extend(asset.diagnostics.iter().filter(is_shown).chain(&asset.facts.findings).cloned());
        *(if asset.has_failed() { &mut found.failed } else { &mut found.checked }) += 1;
    }

    let check_each = || {
        let (rules, covered) = (AssetRules::new(index), index.assets.par_iter().filter(|asset| covers(asset.kind)));
        covered.flat_map_iter(|asset| rules.check(asset, PlaceFinder::new(index))).collect::<Vec<_>>()
    };
    let (of_each, of_all) = rayon::join(check_each, || check_whole(index, &covers));
    found.diagnostics.extend(of_all.into_iter().chain(of_each));
    if covers(Kind::Sprite) {
        found.checked += index.of_kind(Kind::Sprite).map(|group| group.job.keys.len()).sum::<usize>();
    }
    found
}

/// Holds the uses of one asset against their targets.
pub struct AssetRules<'i> {
    index: &'i ModIndex<'i>,
    texts: IndexedTexts<'i, 'i>,
    targets: references::Targets<'i>,
    scripts: scripts::ScriptRules<'i>,
    exporters: imports::Exporters<'i>,
    world: world::WorldRules<'i>,
}

impl<'i> AssetRules<'i> {
    pub fn new(index: &'i ModIndex<'i>) -> Self {
        AssetRules {
            index,
            texts: IndexedTexts::new(index),
            targets: references::Targets::new(index),
            scripts: scripts::ScriptRules::new(index),
            exporters: imports::Exporters::new(index),
            world: world::WorldRules::new(index),
        }
    }

    /// The asset may be a newer version of one in the index.
    pub fn check<'a>(&self, asset: &'a IndexedAsset<'a>, places: PlaceFinder<'a>) -> Vec<Diagnostic> {
        let mut report = AssetReport { asset, places, findings: Vec::new() };
        // Where a script's structure is lost, nothing tells its dead code from the rest.
        if asset.as_script().is_none_or(|script| script.is_analysed) {
            messages::check(self.index, &self.texts, &mut report);
            self.targets.check(&mut report);
            variables::check(self.index, &mut report);
            self.scripts.check(&mut report);
            self.exporters.check(&mut report);
            self.world.check(&self.texts, &mut report);
        }
        report.findings
    }
}

/// Runs the checks that are not about one asset's uses.
pub fn check_whole(index: &ModIndex, covers: &impl Fn(Kind) -> bool) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    if covers(Kind::Script) {
        findings.extend(scripts::missing(index));
        findings.extend(numbers::check(index));
    }
    if covers(Kind::Text) {
        let texts = &IndexedTexts::new(index);
        findings.extend(translations::check(index, texts));
        findings.extend(stale_translations::check(index));
        findings.extend(speech::check(index, texts));
    }
    if covers(Kind::Sprite) {
        findings.extend(art::hidden(index.tree));
    }
    let is_covered = |finding: &Diagnostic| {
        let form = finding.location.as_ref().and_then(|location| Form::of(&location.file));
        form.is_none_or(|form| covers(Kind::of_language(form.language())))
    };
    if index.assets.iter().any(|asset| asset.kind.is_dialect()) {
        findings.extend(dialects::check(index.config, index.tree).into_iter().filter(is_covered));
    }
    findings
}

fn some_of(items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    let more = items.len().saturating_sub(ITEMS_SHOWN);
    let shown = Vec::from_iter(items.take(ITEMS_SHOWN).map(|item| item.to_string())).join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}
