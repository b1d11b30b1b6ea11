//! Turns the tree into jobs: which files are assets, under which keys, and which go together.

use super::{Kind, dialects, export, script};
use crate::config::Config;
use crate::read::authored::{self, AUTHORED};
use crate::read::translated;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_engine::{Context, Digest, Job};
use vaultbake_keys::{extension, file_name, parent, stem};
use vaultbake_source::{Change, File, Tree};

/// Art files up to this size may share a page. Planning reads no art, so size has to decide.
const SMALL_ART_BYTES: u64 = 16 * 1024;
/// A group ends at each key whose hash is a multiple of this, so adding or removing a file moves
/// no other file to another group's page.
const MEAN_GROUP_LENGTH: u8 = 128;

/// A file that may become an asset, and a rival of the same rank if it has one.
#[derive(Clone, Copy)]
pub struct PlannedSource<'a> {
    pub key: &'a Arc<str>,
    pub file: &'a File,
    pub rival: Option<(&'a Arc<str>, &'a File)>,
}

impl<'a> PlannedSource<'a> {
    /// `files` are all those that have the key, with the winner first.
    pub fn new(key: &'a Arc<str>, files: &'a [File]) -> Self {
        let rival = files.get(1).filter(|twin| twin.layer == files[0].layer).map(|twin| (key, twin));
        PlannedSource { key, file: &files[0], rival }
    }
}

pub fn depends_on(change: &Change) -> bool {
    let small = |size: Option<u64>| size.is_some_and(|size| size <= SMALL_ART_BYTES);
    change.key.ends_with(".frm") && small(change.old_size) != small(change.new_size)
}

/// The kind of a file that is an asset by itself, under its own key.
fn kind_of(key: &str) -> Option<Kind> {
    let extension = extension(key);
    Kind::ALL.iter().copied().find(|kind| kind.baker().extensions.contains(&extension))
}

/// The kind of a file that earlier releases ignored.
fn claiming_kind(key: &str) -> Option<Kind> {
    Kind::ALL.iter().copied().find(|kind| (kind.baker().claims)(key))
}

/// Whether a file is of a kind that some asset is made from.
pub fn is_source(key: &str) -> bool {
    kind_of(key).is_some()
        || is_part_of_split_set(key)
        || authored::target_of(key).is_some()
        || script::is_source(key)
        || extension(key) == "h"
        || dialects::is_source(key)
}

fn is_part_of_split_set(key: &str) -> bool {
    matches!(extension(key), "fr0" | "fr1" | "fr2" | "fr3" | "fr4" | "fr5")
}

pub fn plan(config: &Config, tree: &Tree, context: &mut Context) -> Vec<Job> {
    let authored = context.whole_catalogue(AUTHORED);
    translated::parse_ahead(tree, context);
    let translated = context.whole_catalogue(translated::catalogue(config));
    let shared_settings: Vec<Digest> = Kind::ALL.iter().map(|kind| (kind.baker().settings)(config)).collect();
    let settings = |kind: Kind, key: &str| match (kind.baker().code_page)(config, key) {
        Some(code_page) => Digest::of((shared_settings[kind as usize], code_page.name())),
        None => shared_settings[kind as usize],
    };
    let art = shared_settings[Kind::Sprite as usize];
    let mut jobs = Vec::new();
    let mut open_groups: BTreeMap<&str, Vec<Arc<str>>> = BTreeMap::new();
    let mut split_sets: BTreeMap<&str, Vec<PlannedSource>> = BTreeMap::new();
    let (mut scripts, mut dialect_sources) = (Vec::new(), Vec::new());
    let group_job = |keys: Vec<Arc<str>>| Job {
        kind: Kind::Sprite.name(),
        sources: keys.clone(),
        keys,
        settings: art,
        ..Job::default()
    };
    let is_made = |key: &str| authored.contains_key(key) || translated.contains_key(key);
    for (key, files) in tree.keys().filter(|(key, files)| !files[0].excluded && !is_made(key)) {
        let source = PlannedSource::new(key, files);
        match extension(key) {
            "frm" if source.rival.is_none() && may_share_a_page(source) => {
                let group = open_groups.entry(parent(key)).or_default();
                group.push(key.clone());
                if blake3::hash(file_name(key).as_bytes()).as_bytes()[0].is_multiple_of(MEAN_GROUP_LENGTH) {
                    jobs.push(group_job(std::mem::take(group)));
                }
            }
            _ if is_part_of_split_set(key) => split_sets.entry(stem(key)).or_default().push(source),
            _ if let Some(kind) = kind_of(key) => jobs.push(job(kind, key.clone(), &[source], settings(kind, key))),
            _ if script::is_source(key) => scripts.push(source),
            _ if dialects::is_source(key) => dialect_sources.push(source),
            _ if config.passthrough.is_match(&**key) => {
                jobs.push(job(Kind::File, key.clone(), &[source], Digest::default()))
            }
            _ if let Some(&kind) = Kind::ALL.iter().find(|kind| kind.baker().key == Some(key)) => {
                jobs.push(forgiving(job(kind, key.clone(), &[source], settings(kind, key)), Code::BrokenTable, source))
            }
            _ if let Some(kind) = claiming_kind(key) => {
                jobs.push(forgiving(job(kind, key.clone(), &[source], settings(kind, key)), Code::BrokenFile, source))
            }
            _ => {}
        }
    }
    jobs.extend(open_groups.into_values().filter(|keys| !keys.is_empty()).map(group_job));
    jobs.extend(split_sets.iter().map(|(stem, files)| job(Kind::Sprite, format!("{stem}.fr0").into(), files, art)));
    jobs.extend(authored.iter().filter_map(|(key, names)| {
        let sources: Vec<_> = names.iter().map(|name| PlannedSource::new(name, tree.files(name))).collect();
        let kind = kind_of(key)?;
        let hidden = tree.winner(key).map(|_| key.clone()).into_iter().collect();
        let job = Job { hidden, ..job(kind, key.clone(), &sources, settings(kind, key)) };
        Some(if authored::is_forgiven(names) { forgiving(job, Code::BrokenFile, sources[0]) } else { job })
    }));
    jobs.extend(translated.iter().filter_map(|(key, sources)| {
        let passed_through = || config.passthrough.is_match(&**key).then_some(Kind::File);
        let kind = kind_of(key).or_else(passed_through).or_else(|| claiming_kind(key))?;
        let code_page = config.encodings.for_the_game(key, &config.language).name();
        let hidden = tree.winner(key).map(|_| key.clone()).into_iter().collect();
        let settings = Digest::of((code_page, config.translations));
        Some(Job { sources: sources.clone(), hidden, ..job(kind, key.clone(), &[], settings) })
    }));
    let exports = export::jobs(config, &jobs, art);
    // An export takes the place of a file that would be passed through under its key.
    let taken: FxHashSet<&Arc<str>> = exports.iter().map(Job::name).collect();
    jobs.retain(|job| !taken.contains(job.name()));
    jobs.extend(exports);
    let for_the_game = |job: Job| Job { settings: Digest::of((job.settings, config.is_for_fallout_1())), ..job };
    jobs.extend(script::jobs(config, scripts, context).into_iter().map(for_the_game));
    jobs.extend(dialects::jobs(config, dialect_sources, tree));
    jobs.sort_by(|a, b| a.name().cmp(b.name()));
    jobs
}

/// Critters and heads are animated, and a client loads few of them.
fn may_share_a_page(source: PlannedSource) -> bool {
    source.file.stamp.size <= SMALL_ART_BYTES && !matches!(file_name(parent(source.key)), "critters" | "heads")
}

/// Makes a job take the winner of two twins, with a warning, where [`job`] refuses both.
fn forgiving(job: Job, code: Code, source: PlannedSource) -> Job {
    let warning = |refusal: Box<Diagnostic>| {
        let warning = Diagnostic::new(code, refusal.message).at(Location::file(source.key));
        Box::new(warning.note(format!("{} is the one published", source.file.spelling()), None))
    };
    Job { refusal: job.refusal.map(warning), ..job }
}

pub fn job(kind: Kind, key: Arc<str>, sources: &[PlannedSource], settings: Digest) -> Job {
    let refusal = sources.iter().find_map(|source| {
        let (rival_key, rival) = source.rival?;
        let [first, second] = [source.file, rival].map(File::spelling);
        let advice = if rival_key == source.key { "rename or delete one" } else { "rename or exclude one" };
        let message = format!("{first} and {second} are in one layer and would both become {key}; {advice}");
        Some(Box::new(Diagnostic::new(Code::DuplicateSource, message).at(Location::file(source.key))))
    });
    Job {
        kind: kind.name(),
        keys: vec![key],
        sources: sources.iter().map(|source| source.key.clone()).collect(),
        settings,
        refusal,
        hidden: Vec::new(),
    }
}
