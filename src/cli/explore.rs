//! `vaultbake explore`

use super::findings::FindingArguments;
use super::print::{PrintFormat, Printer, count, one_line, print_json, to_stderr, to_stdout};
use super::{Deny, Outcome, start_workers, status_of};
use crate::bake::Kind;
use crate::config::{Config, Overrides};
use crate::conversations::{DEFAULT_BUDGET, ExploredLine, ExploredScript, ModExplorer, find_script};
use crate::event::{Event, EventPlace};
use crate::findings::{Found, Pass};
use crate::index::{self, ModIndex};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use std::mem::ManuallyDrop;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;
use vaultbake_diagnostics::{Diagnostic, Location};
use vaultbake_explore::{LineKind, LineState};
use vaultbake_source::Tree;

/// Find a way to each line of the conversations, and the mistakes on the way
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  vaultbake explore
  vaultbake explore keeper
  vaultbake explore --show low-iq-dead-end --format json")]
pub struct Arguments {
    /// Scripts, by name or by key, whose lines are then listed [default: all]
    #[arg(value_name = "SCRIPT", conflicts_with = "write_baseline")]
    scripts: Vec<String>,
    /// The config [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The output folder, which holds the cache
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The most plays to spend on a line that is hard to reach
    #[arg(long, value_name = "PLAYS", default_value_t = DEFAULT_BUDGET, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    budget: u32,
    /// Worker threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Count warnings as errors
    #[arg(long, value_name = "WHAT")]
    deny: Option<Deny>,
    /// How to print diagnostics and results
    #[arg(long, value_enum, default_value_t)]
    pub format: PrintFormat,
    #[command(flatten)]
    findings: FindingArguments,
}

#[derive(Default, Serialize)]
struct LineCounts {
    lines: usize,
    reached: usize,
    unreachable: usize,
    unknown: usize,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum ExploreEvent<'a> {
    Line {
        key: &'a str,
        message: Option<String>,
        state: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        run: Option<Vec<String>>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        invented: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<&'a str>,
        kind: LineKind,
        procedure: &'a str,
        #[serde(flatten)]
        place: EventPlace,
    },
    Conversation {
        key: &'a str,
        #[serde(flatten)]
        counts: LineCounts,
        source: String,
        cached: bool,
    },
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    let started = Instant::now();
    start_workers(arguments.jobs)?;
    let (config, out, deny_warnings) = (arguments.config.clone(), arguments.out.clone(), arguments.deny.is_some());
    let config =
        Config::load(&arguments.findings.lay_over(Overrides { config, out, deny_warnings, ..Overrides::default() }))?;
    let mut sieve = arguments.findings.open_sieve(&config)?;
    let run = ManuallyDrop::new(index::gather(&config));
    let index = ManuallyDrop::new(ModIndex::new(&config, run.results()));
    let is_whole_mod = arguments.scripts.is_empty();
    let mut assets: Vec<_> =
        arguments.scripts.iter().map(|typed| find_script(&index, typed)).collect::<Result<_, _>>()?;
    assets.extend(index.of_kind(Kind::Script).filter(|_| is_whole_mod));
    assets.sort_by_key(|asset| asset.key);
    assets.dedup_by_key(|asset| asset.key);

    let explorer = ModExplorer::new(&index, arguments.budget);
    let results: Vec<_> = assets.par_iter().with_max_len(1).map(|asset| explorer.explore(asset)).collect();
    let (mut scripts, mut diagnostics, mut opaque) = (Vec::new(), Vec::new(), Vec::new());
    for (asset, result) in assets.iter().zip(results) {
        let may_talk = asset.as_script().is_some_and(|script| script.functions.contains("gsay_"));
        match result {
            Ok(Some(script)) if is_whole_mod && script.lines.is_empty() => {}
            Ok(Some(script)) => scripts.push(script),
            Ok(None) => opaque.extend((may_talk || !is_whole_mod).then_some(&**asset.key)),
            Err(error) => diagnostics.push(error),
        }
    }
    let report = ExploreReport { tree: index.tree, printer, scripts: &scripts };
    diagnostics.extend(scripts.iter().flat_map(|script| report.findings_of(script)));
    let whole_passes: &[Pass] = if is_whole_mod { &[Pass::Explore] } else { &[] };
    let found = Found { whole_passes, ..Found::by_check(index.tree, config.policy.apply(&diagnostics), &[]) };
    let diagnostics = if printer.format == PrintFormat::Json && arguments.findings.write_baseline.is_none() {
        report.print_findings_as_json(sieve.sift(found).diagnostics)
    } else {
        arguments.findings.report(&mut sieve, Pass::Explore, found, printer)?
    };
    if !opaque.is_empty() {
        to_stderr(&format!("not explored, having no SSL form: {}\n", one_line(&opaque.join(", "))));
    }
    if printer.format == PrintFormat::Json {
        scripts.iter().for_each(|script| print_json(&report.as_json(script)));
    } else {
        scripts.iter().filter(|_| !is_whole_mod).for_each(|script| to_stdout(&report.listing(script)));
        let LineCounts { lines, reached, unreachable, unknown } =
            counts(scripts.iter().flat_map(|script| &script.lines));
        let (conversations, lines) = (count(scripts.len(), "conversation"), count(lines, "line"));
        let (findings, elapsed) = (count(diagnostics.len(), "finding"), started.elapsed().as_millis());
        to_stdout(&format!(
            "{conversations}, {lines}: {reached} reached, {unreachable} unreachable, {unknown} unknown; {findings} ({elapsed} ms)\n"
        ));
    }
    Ok(status_of(&diagnostics))
}

fn counts<'a>(lines: impl Iterator<Item = &'a ExploredLine>) -> LineCounts {
    let mut counts = LineCounts::default();
    for line in lines {
        counts.lines += 1;
        *match line.state {
            LineState::Reached { .. } => &mut counts.reached,
            LineState::Unreachable(_) => &mut counts.unreachable,
            LineState::Unknown(_) => &mut counts.unknown,
        } += 1;
    }
    counts
}

/// Double quotes serve in the shells of both Unix and Windows.
fn for_shell(arguments: &[String]) -> String {
    let quoted = arguments.iter().map(|word| {
        let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || "_-.,=/\\:".contains(letter));
        match word.contains(['"', '$', '`', '!']) {
            true => format!("'{}'", word.replace('\'', "'\\''")),
            false if is_plain => word.clone(),
            false => format!("\"{word}\""),
        }
    });
    Vec::from_iter(quoted).join(" ")
}

struct ExploreReport<'a> {
    tree: &'a Tree,
    printer: &'a Printer,
    scripts: &'a [ExploredScript],
}

impl ExploreReport<'_> {
    /// What `run` takes for a script: its file, or its key if it lies in an archive.
    fn source_of(&self, script: &ExploredScript) -> String {
        let file = self.printer.place(&Location::file(&script.source), Some(self.tree)).file;
        if Path::new(&file).is_file() { file } else { script.source.to_string() }
    }

    fn findings_of(&self, script: &ExploredScript) -> Vec<Diagnostic> {
        let with_way = |(finding, way): &(Diagnostic, Option<usize>)| {
            let Some(way) = way else { return finding.clone() };
            let arguments = [vec![self.source_of(script)], script.ways[*way].arguments(script.is_bytecode)].concat();
            finding.clone().note(format!("to see it: vaultbake run {}", for_shell(&arguments)), None)
        };
        script.findings.iter().map(with_way).collect()
    }

    /// A finding's object also has its script's key and its way.
    fn print_findings_as_json(&self, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let all =
            self.scripts.iter().flat_map(|script| script.findings.iter().map(move |(one, way)| (script, one, way)));
        let mut origins = rustc_hash::FxHashMap::default();
        all.for_each(|(script, one, way)| {
            _ = origins.entry((one.code, &one.message, &one.location)).or_insert((script, way))
        });
        for diagnostic in &diagnostics {
            let mut line = Event::diagnostic(diagnostic, Some(self.tree)).to_json();
            if let Some((script, way)) = origins.get(&(diagnostic.code, &diagnostic.message, &diagnostic.location)) {
                let run = way.map(|way| script.ways[way].arguments(script.is_bytecode));
                line.replace_range(
                    line.len() - 1..,
                    &json!({ "key": script.key, "run": run }).to_string().replacen('{', ",", 1),
                );
            }
            print_json(&(line + "\n"));
        }
        diagnostics
    }

    fn as_json(&self, script: &ExploredScript) -> String {
        let key = &*script.key;
        let lines = script.lines.iter().map(|line| {
            let (state, way, reason) = match &line.state {
                LineState::Reached { way, .. } => ("reached", Some(&script.ways[*way]), None),
                LineState::Unreachable(reason) => ("unreachable", None, Some(&**reason)),
                LineState::Unknown(reason) => ("unknown", None, Some(&**reason)),
            };
            ExploreEvent::Line {
                key,
                message: line.message.as_ref().map(|(file, number)| format!("{file}:{number}")),
                state,
                run: way.map(|way| way.arguments(script.is_bytecode)),
                invented: way.is_some_and(|way| way.has_invented_values()),
                reason,
                kind: line.kind,
                procedure: &line.procedure,
                place: EventPlace::in_layer(&line.location, Some(self.tree)),
            }
        });
        let (counts, source, cached) = (counts(script.lines.iter()), self.source_of(script), script.was_cached);
        let events = lines.chain([ExploreEvent::Conversation { key, counts, source, cached }]);
        events.map(|event| serde_json::to_string(&event).expect("it is plain data") + "\n").collect()
    }

    fn listing(&self, script: &ExploredScript) -> String {
        let rows = script.lines.iter().map(|line| {
            let place = EventPlace::new(String::new(), &line.location.position)
                .line
                .map_or(String::new(), |line| line.to_string());
            let message = line.message.as_ref().map_or("-".into(), |(_, number)| number.to_string());
            let outcome = match &line.state {
                LineState::Reached { way, .. } => for_shell(&script.ways[*way].arguments(script.is_bytecode)),
                LineState::Unreachable(reason) => format!("unreachable: {reason}"),
                LineState::Unknown(reason) => format!("unknown: {reason}"),
            };
            let kind = if line.kind == LineKind::Option { "option" } else { "reply" };
            one_line(&format!("{place:>6}  {kind:<6} {message:>5}  {outcome}")) + "\n"
        });
        format!("vaultbake run {} ...\n{}", one_line(&for_shell(&[self.source_of(script)])), String::from_iter(rows))
    }
}
