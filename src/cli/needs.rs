//! `vaultbake needs`

use super::print::{ListFormat, Printer, count, one_line, print_json, to_stdout};
use super::{Outcome, start_workers, status_of, usage_error};
use crate::bake::Kind;
use crate::config::{Config, Overrides};
use crate::index::{self, IndexedAsset, ModIndex};
use crate::needs::{self, NeedsReport};
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Diagnostic, did_you_mean};
use vaultbake_keys::{file_name, normalize};
use vaultbake_runner as runner;

/// List the engine functions that scripts need and a client lacks, the most needed first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake needs
  vaultbake needs --map artemple --engine client/engine.js")]
pub struct Arguments {
    /// Folders or archives, lowest priority first, in place of the config's
    #[arg(value_name = "LAYER")]
    layers: Vec<PathBuf>,
    /// The config [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Only the scripts of these maps, by key or by name
    #[arg(long, value_name = "MAP", value_delimiter = ',')]
    map: Vec<String>,
    /// A JavaScript module whose engine functions count as done
    #[arg(long, value_name = "FILE")]
    engine: Option<PathBuf>,
    /// Count the world layer's functions as done, and tell how many scripts then need only a client's own
    #[arg(long)]
    world: bool,
    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    format: ListFormat,
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    start_workers(None)?;
    let overrides =
        Overrides { layers: arguments.layers.clone(), config: arguments.config.clone(), ..Overrides::default() };
    let config = Config::load(&overrides)?;
    let run = index::gather(&config);
    let index = ModIndex::new(&config, run.results());
    let maps: Vec<_> = arguments.map.iter().map(|typed| find_map(&index, typed)).collect::<Result<_, _>>()?;
    let had = implemented(arguments.engine.as_deref(), arguments.world)?;
    let mut errors = Vec::new();
    let outcome = needs::report(&index, &maps, &had, &mut errors);
    errors.extend(outcome.as_ref().err().cloned());
    printer.diagnostics(&config.policy.apply(&errors), Some(index.tree));
    match (outcome, arguments.format) {
        (Ok(report), ListFormat::Human) => to_stdout(&table(&report, arguments.world)),
        (Ok(report), ListFormat::Json) => {
            print_json(&(serde_json::to_string(&report).expect("it is plain data") + "\n"))
        }
        (Err(_), _) => {}
    }
    Ok(status_of(&errors))
}

fn implemented(module: Option<&Path>, with_world: bool) -> Result<runner::Implemented, Diagnostic> {
    let cannot = |problem: String| {
        usage_error(format!("cannot load the engine {}: {problem}", module.unwrap_or(Path::new("")).display()))
    };
    let path = module.map(dunce::canonicalize).transpose().map_err(|error| cannot(error.to_string()))?;
    runner::implemented(path.as_deref(), with_world).map_err(cannot)
}

/// A user may type a map's key, or the name of its file with or without the extension.
fn find_map<'a>(index: &'a ModIndex<'a>, typed: &str) -> Result<&'a IndexedAsset<'a>, Diagnostic> {
    let name_of = |key: &'_ str| file_name(key).trim_end_matches(".map").to_owned();
    let (key, maps) = (normalize("", typed), Vec::from_iter(index.of_kind(Kind::Map)));
    let names: Vec<String> = maps.iter().map(|map| name_of(map.key)).collect();
    let by_key = maps.iter().position(|map| **map.key == *key);
    by_key.or_else(|| names.iter().position(|name| *name == name_of(&key))).map(|position| maps[position]).ok_or_else(
        || {
            let suggestion = did_you_mean(&name_of(&key), names.iter().map(String::as_str));
            usage_error(format!("there is no map `{typed}`{suggestion}"))
        },
    )
}

fn table(report: &NeedsReport, with_world: bool) -> String {
    let mut text = String::from(if report.functions.is_empty() { "" } else { "blocks  ready after  function\n" });
    for function in &report.functions {
        let kind = if function.kind == needs::SSL { String::new() } else { format!(" ({})", function.kind) };
        text += &format!("{:>6}  {:>11}  {}{kind}\n", function.blocks, function.ready_after, one_line(&function.name));
    }
    let (scripts, functions) = (count(report.scripts, "script"), count(report.functions.len(), "function"));
    text += &format!("{} of {scripts} ready; {functions} to implement\n", report.ready);
    if with_world {
        text += &format!(
            "{} of {scripts} need nothing but combat, AI, path-finding and animation\n",
            report.ready_but_for_action
        );
    }
    if !report.absent.is_empty() {
        let keys = Vec::from_iter(report.absent.iter().map(|key| one_line(key)));
        text += &format!("not counted, being in no layer: {}\n", keys.join(", "));
    }
    text
}
