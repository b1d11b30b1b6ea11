//! Who defines, reads, writes and uses a thing, and what nothing uses.

mod json;
mod macros;
mod query;
mod typed;
mod unused;

pub use json::{AnswerJson, RefsEvent};
pub use unused::{Unused, UnusedKind, unused};

use crate::index::{IndexedAsset, ModIndex, PlaceFinder};
use rayon::prelude::*;
use std::collections::BTreeSet;
use vaultbake_diagnostics::{Diagnostic, Location, Position};
use vaultbake_facts::{Fact, FactDetail, FactRole, FactSite};

pub struct Reference<'i> {
    pub role: FactRole,
    /// A definition in a header belongs to no asset.
    pub asset: Option<&'i IndexedAsset<'i>>,
    pub location: Location,
    pub site: FactSite<'i>,
    pub detail: FactDetail<'i>,
    pub is_live: bool,
}

pub struct Answer<'i> {
    /// The definitions come first, and the rest are in the order of their places.
    pub references: Vec<Reference<'i>>,
    /// This many uses pick among such things by a number that is computed, so they may mean this one.
    pub unresolved: usize,
    /// This many assets failed or cannot be analysed, so their uses are unknown.
    pub unread: usize,
    /// If the thing is an asset, these are the keys that it leads to in turn.
    pub uses: BTreeSet<String>,
}

/// Fails if the mod neither defines nor uses what `typed` names.
pub fn find<'i>(index: &'i ModIndex<'i>, typed: &str) -> Result<Answer<'i>, Diagnostic> {
    let mut query = typed::parse(index, typed)?;
    let mut references = std::mem::take(&mut query.places);
    let of_asset = |places: &mut PlaceFinder, asset: &'i IndexedAsset<'i>| {
        let reference = |fact: Fact<'i>| Reference {
            role: fact.role,
            asset: Some(asset),
            location: places.of_site(asset, fact.site),
            site: fact.site,
            detail: fact.detail,
            is_live: fact.is_live,
        };
        Vec::from_iter(query.facts_in(asset).into_iter().map(reference))
    };
    references.par_extend(index.assets.par_iter().map_init(|| PlaceFinder::new(index), of_asset).flatten_iter());
    if references.is_empty() {
        return Err(typed::unknown(index, typed));
    }
    references.sort_by(|a, b| a.order().cmp(&b.order()));
    references.dedup_by(|a, b| a.order() == b.order() && a.detail == b.detail);
    let unresolved = index.assets.par_iter().map(|asset| query.unresolved_in(asset)).sum();
    let own_facts = query.file.iter().filter_map(|key| index.asset(key)).flat_map(IndexedAsset::live_uses);
    let uses = own_facts.filter_map(|fact| index.key_of(fact.thing)).collect();
    Ok(Answer { references, unresolved, unread: unread(index), uses })
}

fn unread(index: &ModIndex) -> usize {
    let is_unread = |asset: &&IndexedAsset| {
        crate::index::has_facts(asset.kind)
            && (asset.has_failed() || asset.as_script().is_some_and(|script| !script.is_analysed))
    };
    index.assets.iter().filter(is_unread).count()
}

impl Reference<'_> {
    /// What is done with a constant, and that constant.
    pub fn action(&self) -> Option<(&'static str, i32)> {
        let action = match self.detail {
            FactDetail::Stores(_) => "stores",
            FactDetail::Adds(_) => "adds",
            FactDetail::SetsBits(_) => "sets-bits",
            FactDetail::ClearsBits(_) => "clears-bits",
            FactDetail::ComparedWith(_) => "compares",
            FactDetail::TestsBits(_) => "tests-bits",
            _ => return None,
        };
        Some((action, self.detail.constant()?))
    }

    /// The line of the source, with its runs of blanks cut to one.
    pub fn text(&self) -> Option<String> {
        let Position::Text { excerpt, .. } = &self.location.position else { return None };
        let line = [&*excerpt.before, &excerpt.marked, &excerpt.after].concat();
        Some(Vec::from_iter(line.split_whitespace()).join(" "))
    }

    fn order(&self) -> impl Ord {
        // The location has all that a site in a text says, without the file's number, which varies among assets.
        let place = Some(self.site).filter(|site| !matches!(site, FactSite::Text { .. }));
        (self.role != FactRole::Define, &self.location, place, self.role, self.asset.map(|asset| asset.key))
    }
}
