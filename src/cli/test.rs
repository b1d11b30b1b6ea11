//! `vaultbake test`

use super::files::{read, typed_path};
use super::print::{PrintFormat, Printer, count, one_line, print_json, to_stdout};
use super::{INPUT_FAILED, Outcome, SUCCESS, start_workers, usage_error};
use crate::config::{Config, Overrides};
use crate::event::EventPlace;
use crate::index::{self, ModIndex};
use crate::playthroughs::{PlayedFile, PlaythroughPlayer, ScriptCoverage};
use rayon::prelude::*;
use serde_json::json;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;
use vaultbake_diagnostics::Location;
use vaultbake_keys::extension;
use vaultbake_playthrough::EXTENSION;
use vaultbake_source::{Tree, join_case_blind, resolve_folder};

/// These folders beside the config hold playthroughs that are in no layer.
const FOLDERS: [&str; 2] = ["playthroughs", "tests"];

/// Replay saved playthroughs, and count the lines that they show
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake test
  vaultbake test playthroughs/rescue.play --missed
  vaultbake test --format github")]
pub struct Arguments {
    /// Playthroughs, or folders of them [default: each .play in the layers, playthroughs/ and tests/]
    #[arg(value_name = "FILE")]
    files: Vec<String>,
    /// The config [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// List the lines that were not shown, of each conversation that was played
    #[arg(long)]
    missed: bool,
    /// Stop a playthrough whose scripts run longer than this
    #[arg(long, value_name = "STEPS", default_value_t = 50_000_000)]
    max_steps: u64,
    /// Worker threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// How to print diagnostics and results
    #[arg(long, value_enum, default_value_t)]
    pub format: PrintFormat,
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    let started = Instant::now();
    start_workers(arguments.jobs)?;
    let config = Config::load(&Overrides { config: arguments.config.clone(), ..Overrides::default() })?;
    let run = index::gather(&config);
    let index = ModIndex::new(&config, run.results());
    let paths = find_playthroughs(&arguments.files, index.tree);
    if paths.is_empty() {
        return Err(usage_error(format!("there is no .{EXTENSION} file to play; the viewer can record one")));
    }
    let player = PlaythroughPlayer::new(&index, arguments.max_steps);
    let name_of = |path: &Path| printer.place(&Location::file(&path.to_string_lossy()), None).file;
    let play = |path: &PathBuf| {
        read(path).map_or_else(|error| PlayedFile::unplayed(vec![error]), |bytes| player.play(&name_of(path), &bytes))
    };
    let played: Vec<_> = paths.par_iter().with_max_len(1).map(play).collect();
    printer.diagnostics(played.iter().flat_map(|file| &file.diagnostics), Some(index.tree));
    let coverage = player.coverage(&played, arguments.files.is_empty());
    let failed = played.iter().filter(|file| !file.has_passed()).count();
    if printer.format == PrintFormat::Json {
        let files = paths.iter().zip(&played).map(|(path, file)| {
            json!({ "type": "playthrough", "file": name_of(path), "passed": file.has_passed(), "steps": file.steps })
        });
        let scripts = coverage.iter().map(|ScriptCoverage { key, lines, missed }| {
            let places = missed.iter().filter(|_| arguments.missed).map(|(place, _)| EventPlace::in_layer(place, Some(index.tree)));
            json!({ "type": "coverage", "key": key, "lines": lines, "shown": lines - missed.len(), "missed": Vec::from_iter(places) })
        });
        print_json(&String::from_iter(files.chain(scripts).map(|event| format!("{event}\n"))));
    } else {
        for (path, file) in paths.iter().zip(&played) {
            to_stdout(&format!(
                "{}  {}\n",
                if file.has_passed() { "passed" } else { "FAILED" },
                one_line(&name_of(path))
            ));
        }
        to_stdout(&coverage_table(&coverage, arguments.missed, index.tree, printer));
        to_stdout(&format!(
            "{} passed, {failed} failed ({} ms)\n",
            played.len() - failed,
            started.elapsed().as_millis()
        ));
    }
    Ok(if failed == 0 { SUCCESS } else { INPUT_FAILED })
}

fn find_playthroughs(typed: &[String], tree: &Tree) -> Vec<PathBuf> {
    let within = |tree: &Tree| {
        let files = tree.keys().filter(|(key, _)| extension(key) == EXTENSION).flat_map(|(_, files)| files);
        Vec::from_iter(files.filter(|file| !tree.is_archive(file.layer)).map(|file| tree.disk_path(file)))
    };
    let below = |folder: &Path| if folder.is_dir() { within(&Tree::of_folder(folder)) } else { Vec::new() };
    let named = typed.iter().map(|typed| typed_path(typed));
    let mut paths = Vec::from_iter(named.flat_map(|path| if path.is_dir() { below(&path) } else { vec![path] }));
    if typed.is_empty() {
        paths.extend(
            FOLDERS.iter().flat_map(|folder| below(&join_case_blind(&tree.roots.project, folder))).chain(within(tree)),
        );
    }
    let mut seen = BTreeSet::new();
    paths.retain(|path| seen.insert(resolve_folder(path)));
    paths
}

fn coverage_table(coverage: &[ScriptCoverage], lists_missed: bool, tree: &Tree, printer: &Printer) -> String {
    let mut text = String::new();
    for ScriptCoverage { key, lines, missed } in coverage.iter().filter(|script| script.missed.len() < script.lines) {
        text += &format!("{:>6} of {} in {}\n", lines - missed.len(), count(*lines, "line"), one_line(key));
        for (place, procedure) in missed.iter().filter(|_| lists_missed) {
            text += &format!(
                "        {}\n",
                one_line(&format!("not shown: {}, in {procedure}", printer.place(place, Some(tree))))
            );
        }
    }
    let (lines, missed) =
        coverage.iter().fold((0, 0), |sums, script| (sums.0 + script.lines, sums.1 + script.missed.len()));
    if lines > 0 {
        let share = (lines - missed) as f64 * 100.0 / lines as f64;
        let conversations = count(coverage.len(), "conversation");
        text += &format!("{} of {} shown ({share:.1}%), in {conversations}\n", lines - missed, count(lines, "line"));
    }
    text
}
