//! The messages that an asset uses, against their files.

use super::{AssetReport, some_of};
use crate::index::{IndexedAsset, IndexedTexts, ModIndex};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use vaultbake_diagnostics::Code;
use vaultbake_facts::{Fact, FactDetail, MessageLine, Thing};

/// The versions of a message file that the game may read, or why it has none.
type Versions<'i> = Result<Vec<&'i IndexedAsset<'i>>, String>;

pub fn check(index: &ModIndex, texts: &IndexedTexts, report: &mut AssetReport) {
    let (mut dialogues, mut told) = (FxHashMap::default(), FxHashSet::default());
    let needed = report.asset.live_uses().filter(|fact| fact.detail != FactDetail::Asks);
    let uses = Vec::from_iter(needed.filter_map(|fact| Some((fact, numbers(fact)?))));
    // One call may name several ranges, as `a if x else b` does.
    for call in uses.chunk_by(|(a, _), (b, _)| a.site == b.site && file_of(a) == file_of(b)) {
        let (fact, ranges) = (call[0].0, call.iter().map(|(_, range)| range.clone()));
        let versions = dialogues.entry(file_of(fact)).or_insert_with(|| versions(index, texts, fact.thing));
        let problem = versions.as_ref().map_or_else(|problem| Some(problem.clone()), |files| lack(files, ranges));
        if let Some(message) = problem.filter(|message| told.insert(message.clone())) {
            report.add(Code::MissingMessage, fact.site, message);
        }
    }
}

fn numbers(fact: &Fact) -> Option<RangeInclusive<i32>> {
    let (Thing::Dialogue { first, last, .. } | Thing::Message { first, last, .. }) = fact.thing else { return None };
    // The engine answers a negative number itself.
    Some(first.max(0)..=last)
}

fn file_of<'a>(fact: &Fact<'a>) -> (i32, Option<&'a str>) {
    match fact.thing {
        Thing::Dialogue { script, .. } => (script, None),
        Thing::Message { file, .. } => (0, Some(file)),
        _ => (0, None),
    }
}

fn versions<'i>(index: &ModIndex, texts: &IndexedTexts<'i, 'i>, thing: Thing) -> Versions<'i> {
    let (name, may_be_unseen) = match (thing, &index.script_list) {
        (Thing::Dialogue { script, .. }, Some(list)) => {
            let unlisted = || format!("messages are taken from script {script}, which scripts.lst does not have");
            let stem = list.name(script).ok_or_else(unlisted)?;
            (format!("dialog/{stem}"), list.may_be_unseen(stem))
        }
        // Every game has the files of `game/`, so one that the layers lack is the base game's.
        (Thing::Message { file, .. }, _) => (file.into(), true),
        _ => return Ok(Vec::new()),
    };
    match texts.versions(&name) {
        found if found.is_empty() && !may_be_unseen => {
            Err(format!("messages are taken from text/{}/{name}.msg, which is in no layer", index.config.language))
        }
        found => Ok(found),
    }
}

fn lack(versions: &[&IndexedAsset], wanted: impl Iterator<Item = RangeInclusive<i32>>) -> Option<String> {
    let key = versions.first()?.key;
    let mut missing = Vec::new();
    for range in wanted.filter(|range| !range.is_empty()) {
        let length = range.end().abs_diff(*range.start()) as usize + 1;
        if within(versions[0].messages()?, &range).len() < length {
            let files: Vec<_> = versions.iter().map(|file| file.messages()).collect::<Option<_>>()?;
            missing.extend(gaps(range, &files));
        }
    }
    let noun = if matches!(&missing[..], [only] if only.start() == only.end()) { "message" } else { "messages" };
    (!missing.is_empty()).then(|| format!("{key} has no {noun} {}", describe(&missing)))
}

fn within<'a>(entries: &'a [MessageLine], range: &RangeInclusive<i32>) -> &'a [MessageLine] {
    let rest = &entries[entries.partition_point(|entry| entry.number < *range.start())..];
    &rest[..rest.partition_point(|entry| entry.number <= *range.end())]
}

/// The parts of a range that none of the files has.
fn gaps(range: RangeInclusive<i32>, files: &[&[MessageLine]]) -> Vec<RangeInclusive<i32>> {
    let present: BTreeSet<i64> =
        files.iter().flat_map(|file| within(file, &range)).map(|entry| entry.number.into()).collect();
    let fences =
        Vec::from_iter([i64::from(*range.start()) - 1].into_iter().chain(present).chain([i64::from(*range.end()) + 1]));
    let apart = fences.windows(2).filter(|pair| pair[1] - pair[0] > 1);
    apart.map(|pair| (pair[0] + 1) as i32..=(pair[1] - 1) as i32).collect()
}

pub fn describe(ranges: &[RangeInclusive<i32>]) -> String {
    some_of(ranges.iter().map(|range| match (range.start(), range.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} to {last}"),
    }))
}
