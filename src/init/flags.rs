//! Chooses the compiler's settings for each script. `-s` changes what scripts do, so nothing is taken from a build's
//! lines that disagree, unless they name their scripts or the committed bytecode decides between them.

use super::Proposal;
use super::compile_lines::{self, CompileLine};
use super::headers::HeaderSearch;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use vaultbake_keys::{extension, file_stem, normalize};
use vaultbake_source::Tree;
use vaultbake_ssl::CompileOptions;

const LINES_SHOWN: usize = 8;
const SAMPLED_SCRIPTS: usize = 16;

/// `None` leaves a setting as it is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Flags {
    pub optimize: Option<u8>,
    pub short_circuit: Option<bool>,
}

#[derive(Default)]
pub struct ChosenFlags {
    pub usual: Flags,
    /// Each has the globs of the scripts that differ in this way.
    pub rules: Vec<(Flags, Vec<String>)>,
    /// Says where the flags were found.
    pub origin: String,
}

/// The levels and the uses of `-s` that a script may be meant to have.
type Candidates = Vec<(Option<u8>, bool)>;

fn only<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut distinct = BTreeSet::from_iter(values);
    distinct.pop_first().filter(|_| distinct.is_empty())
}

fn most_common<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().min_by_key(|(_, count)| Reverse(*count)).map(|(value, _)| value)
}

fn agreed(candidates: &Candidates) -> Flags {
    Flags {
        optimize: only(candidates.iter().filter_map(|(level, _)| *level)),
        short_circuit: only(candidates.iter().map(|(_, short_circuit)| *short_circuit)),
    }
}

/// `scripts` are keys of the search's tree.
pub fn settle(whole: &Tree, search: &HeaderSearch, scripts: &[&str], proposal: &mut Proposal) {
    let tree = search.tree();
    let in_whole = |key: &&str| {
        let path = tree.disk_path(&tree.files(key)[0]);
        normalize("", &path.strip_prefix(&tree.roots.project).unwrap_or(&path).to_string_lossy())
    };
    let lines = compile_lines::find(whole, &Vec::from_iter(scripts.iter().map(in_whole)));
    let usual = agreed(&lines.iter().map(|line| (line.optimize, line.short_circuit)).collect());
    if usual.short_circuit.is_some() && (usual.optimize.is_some() || lines.iter().all(|line| line.optimize.is_none())) {
        // A build that takes its level from a variable shows it only in its results.
        let sample = Vec::from_iter(scripts.iter().copied().step_by(scripts.len() / SAMPLED_SCRIPTS + 1));
        let proven = if usual.optimize.is_none() { of_bytecode(whole, search, &sample) } else { Vec::new() };
        let level = most_common(proven.iter().filter_map(|proven| agreed(proven).optimize));
        let origin = lines[0].place.clone() + if level.is_some() { " and the committed bytecode" } else { "" };
        let usual = Flags { optimize: usual.optimize.or(level), ..usual };
        proposal.flags = ChosenFlags { usual, rules: Vec::new(), origin };
        return;
    }

    let (proven, claimed) = (of_bytecode(whole, search, scripts), of_lines(&lines, scripts.len()));
    let known = Vec::from_iter(proven.iter().zip(&claimed).map(|(proven, claimed)| match &proven[..] {
        [] => agreed(claimed),
        _ => agreed(proven),
    }));
    let proofs = proven.iter().filter(|proven| !proven.is_empty()).count();
    let origin = match (proofs, lines.is_empty()) {
        (0, _) => "the build's own lines".into(),
        (_, true) => format!("the committed bytecode of {proofs} of the {} scripts", scripts.len()),
        _ => format!("the build's own lines, and the committed bytecode of {proofs} of the {} scripts", scripts.len()),
    };
    proposal.flags = choose(scripts, &known, origin);
    let open = proven.iter().zip(&known).filter(|(proven, known)| proven.is_empty() && known.short_circuit.is_none());
    proposal.guesses.extend(explain(&lines, open.count(), &proposal.flags));
}

/// Each script goes by the lines that name the fewest scripts, and among those by the CI's if it has any.
fn of_lines(lines: &[CompileLine], scripts: usize) -> Vec<Candidates> {
    let rank = |line: &CompileLine| (line.covers.iter().filter(|covers| **covers).count(), !line.is_of_ci);
    let ranked = Vec::from_iter(lines.iter().map(|line| (rank(line), line)));
    let of_one = |script: usize| {
        let covering = ranked.iter().filter(|(_, line)| line.covers[script]);
        let best = covering.clone().map(|(rank, _)| rank).min();
        covering.filter(|(rank, _)| Some(rank) == best).map(|(_, line)| (line.optimize, line.short_circuit)).collect()
    };
    (0..scripts).map(of_one).collect()
}

/// Finds the settings with which each script compiles to an `.int` of its name that the repository has.
fn of_bytecode(whole: &Tree, search: &HeaderSearch, scripts: &[&str]) -> Vec<Candidates> {
    let mut committed: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (key, _) in whole.keys().filter(|(key, _)| extension(key) == "int") {
        committed.entry(file_stem(key)).or_default().push(key);
    }
    let of_one = |key: &&str| {
        let Some(names) = committed.get(file_stem(key)) else { return Vec::new() };
        let files = Vec::from_iter(names.iter().flat_map(|name| whole.require(name)));
        let gives_one = |&(optimize, short_circuit): &(u8, bool)| {
            let options = CompileOptions { optimize, short_circuit, ..CompileOptions::default() };
            search.bytecode(key, &options).is_some_and(|bytecode| files.contains(&bytecode))
        };
        let all = (0..=2).flat_map(|level| [(level, false), (level, true)]);
        all.filter(gives_one).map(|(level, short_circuit)| (Some(level), short_circuit)).collect()
    };
    scripts.par_iter().map(of_one).collect()
}

fn choose(scripts: &[&str], known: &[Flags], origin: String) -> ChosenFlags {
    let usual = Flags {
        optimize: most_common(known.iter().filter_map(|flags| flags.optimize)),
        short_circuit: most_common(known.iter().filter_map(|flags| flags.short_circuit)),
    };
    let difference = |flags: &Flags| Flags {
        optimize: flags.optimize.filter(|_| flags.optimize != usual.optimize),
        short_circuit: flags.short_circuit.filter(|_| flags.short_circuit != usual.short_circuit),
    };
    let stems = BTreeMap::from_iter(scripts.iter().map(|key| file_stem(key)).zip(known));
    let mut rules: BTreeMap<Flags, BTreeSet<String>> = BTreeMap::new();
    for (stem, flags) in stems.iter().filter(|(_, flags)| difference(flags) != Flags::default()) {
        let rule = difference(flags);
        // A whole family, such as `gl_*`, gets one glob, which then holds for its next member too.
        let allows = |other: &Flags| {
            rule.optimize.zip(other.optimize).is_none_or(|(a, b)| a == b)
                && rule.short_circuit.zip(other.short_circuit).is_none_or(|(a, b)| a == b)
        };
        let is_family = |prefix: &&str| {
            let mut members = stems.range(*prefix..).take_while(|(other, _)| other.starts_with(prefix));
            members.clone().filter(|(_, other)| difference(other) == rule).count() > 1
                && members.all(|(_, other)| allows(other))
        };
        let family = stem.match_indices('_').map(|(at, _)| &stem[..=at]).find(is_family);
        let glob = family.map_or_else(|| globset::escape(stem), |prefix| globset::escape(prefix) + "*");
        rules.entry(rule).or_default().insert(glob);
    }
    ChosenFlags { usual, rules: rules.into_iter().map(|(rule, globs)| (rule, Vec::from_iter(globs))).collect(), origin }
}

/// `open` scripts have nothing that says whether they are compiled with `-s`.
fn explain(lines: &[CompileLine], open: usize, chosen: &ChosenFlags) -> Option<String> {
    let taken = if chosen.usual.short_circuit == Some(true) { "with" } else { "without" };
    let rest = format!(
        "nothing shows whether {open} of the scripts want sslc's -s, so they are compiled {taken} it. \
         Set `short_circuit` under [scripts], or for some scripts under [[scripts.rules]]"
    );
    if lines.is_empty() {
        return (open > 0).then_some(rest);
    }
    // Each set of flags is shown before any is shown twice.
    let mut seen = BTreeSet::new();
    let (first, again): (Vec<_>, Vec<_>) = lines.iter().partition(|line| seen.insert(line.flags()));
    let shown = first.iter().chain(&again).take(LINES_SHOWN).map(|line| format!("{} has {}", line.place, line.flags()));
    let outcome = if open > 0 { rest } else { format!("the config follows {}, so look it over", chosen.origin) };
    Some(format!("the lines that run sslc disagree ({}); {outcome}", Vec::from_iter(shown).join("; ")))
}
