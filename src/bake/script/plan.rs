//! Which file becomes each script.

use super::{compiled, plain};
use crate::bake::Kind;
use crate::bake::plan::{PlannedSource, job};
use crate::config::{Config, Select};
use crate::read::list;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use vaultbake_engine::{Context, Digest, Job};
use vaultbake_keys::file_stem;
use vaultbake_schemas::lst;

pub fn is_source(key: &str) -> bool {
    key.ends_with(".ssl") || plain::is_source(key) || compiled::is_source(key)
}

/// The higher layer wins; within one, a source beats bytecode.
fn rank(source: &PlannedSource) -> (Reverse<usize>, bool) {
    (Reverse(source.file.layer), compiled::is_source(source.key))
}

pub fn jobs(config: &Config, sources: Vec<PlannedSource>, context: &mut Context) -> Vec<Job> {
    let listed: Option<FxHashSet<String>> = (config.select == Select::Listed).then(|| {
        let list = list::consult(config, list::SCRIPTS, context).unwrap_or_default();
        list.lines.iter().filter_map(|line| lst::script_stem(line)).map(str::to_lowercase).collect()
    });
    let is_selected =
        |stem: &str| listed.as_ref().is_none_or(|listed| listed.contains(stem) || lst::runs_unlisted(stem));
    let mut by_stem: BTreeMap<&str, Vec<PlannedSource>> = BTreeMap::new();
    sources.into_iter().for_each(|source| by_stem.entry(file_stem(source.key)).or_default().push(source));
    by_stem.retain(|stem, _| is_selected(stem));
    // Which names a header is sought under depends on how the folders lie to one another.
    let search: Vec<Vec<String>> =
        ["x", "../x"].iter().map(|header| context.header_names("", header).collect()).collect();
    let settings = Digest::of((config.script_encoding.name(), search));
    let of_bytecode = compiled::settings(config);
    let script_job = |(stem, mut sources): (&str, Vec<PlannedSource>)| {
        sources.sort_by_key(rank);
        let (mut winner, losers) = (sources[0], &sources[1..]);
        winner.rival = winner
            .rival
            .or(losers.first().filter(|next| rank(next) == rank(&winner)).map(|next| (next.key, next.file)));
        let hidden = losers.iter().map(|loser| loser.key.clone()).collect();
        let settings = match compiled::is_source(winner.key) {
            true => of_bytecode,
            false => Digest::of((settings, config.options_for(winner.key))),
        };
        Job { hidden, ..job(Kind::Script, format!("scripts/{stem}.int").into(), &[winner], settings) }
    };
    by_stem.into_iter().map(script_job).collect()
}
