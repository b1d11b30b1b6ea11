//! `vaultbake package`

use super::build::Interruptible;
use super::print::{PrintFormat, Printer, count, print_json, to_stderr, to_stdout};
use super::{Deny, INPUT_FAILED, Outcome, SUCCESS, start_workers, usage_error};
use crate::config::packages::{VERSION, in_making_order};
use crate::config::{Config, Overrides, unknown};
use crate::package::{Finished, PackageOutcome, Packager};
use globset::GlobBuilder;
use rustc_hash::FxHashSet;
use serde_json::json;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;
use vaultbake_diagnostics::{Diagnostic, Location};
use vaultbake_source::check_portable;

/// Make the config's packages: the archives, zips and folders of a release
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake package
  vaultbake package russian --version 1.4
  vaultbake package --deny warnings --format github")]
pub struct Arguments {
    /// The names of packages, or globs of them [default: all]. Those that they hold are made too
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// The text that takes the place of {version} in the config
    #[arg(long, value_name = "TEXT")]
    version: Option<String>,
    /// The config [default: ./config.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The output folder, in which only a cache is kept
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Worker threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Count warnings as errors, and write no package that has one
    #[arg(long, value_name = "WHAT")]
    deny: Option<Deny>,
    /// How to print diagnostics and results
    #[arg(long, value_enum, default_value_t)]
    pub format: PrintFormat,
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    let (started, observer) = (Instant::now(), Interruptible::listening()?);
    start_workers(arguments.jobs)?;
    let (config, out) = (arguments.config.clone(), arguments.out.clone());
    let config =
        Config::load(&Overrides { config, out, deny_warnings: arguments.deny.is_some(), ..Overrides::default() })?;
    let order = in_making_order(&config.packages, named(&config, &arguments.names)?.into_iter());
    let mut packager = Packager::new(&config, version(arguments, &config, &order)?)?;
    let (mut told, mut failed) = (FxHashSet::default(), 0);
    for &position in &order {
        let outcome = packager.make(position, &observer);
        observer.progress.clear();
        let Some(PackageOutcome { finished, diagnostics, tree }) = outcome? else {
            to_stderr("interrupted; finished packages are whole, and finished work is cached\n");
            return Ok(observer.status());
        };
        printer.diagnostics(diagnostics.iter().filter(|diagnostic| told.insert((*diagnostic).clone())), Some(tree));
        print_package(&config.packages[position].name, finished, printer);
        failed += usize::from(finished.is_none());
    }
    packager.finish();
    if printer.format != PrintFormat::Json {
        let (made, time) = (count(order.len() - failed, "package"), started.elapsed().as_millis());
        to_stdout(&format!("{made} made, {failed} failed ({time} ms)\n"));
    }
    Ok(if failed == 0 { SUCCESS } else { INPUT_FAILED })
}

/// The positions of the packages that the command line asks for.
fn named(config: &Config, names: &[String]) -> Result<Vec<usize>, Diagnostic> {
    let known = Vec::from_iter(config.packages.iter().map(|package| &*package.name));
    if known.is_empty() {
        return Err(usage_error("the config has no package; add [[packages]] with a `name` and a `to`"));
    }
    let mut positions = Vec::from_iter((0..known.len()).filter(|_| names.is_empty()));
    for name in names {
        let glob = GlobBuilder::new(name).case_insensitive(true).build().map(|glob| glob.compile_matcher());
        let is_meant = |at: &usize| known[*at] == name || glob.as_ref().is_ok_and(|glob| glob.is_match(known[*at]));
        let meant = Vec::from_iter((0..known.len()).filter(is_meant));
        if meant.is_empty() {
            return Err(usage_error(unknown("package", name, &known)));
        }
        positions.extend(meant);
    }
    Ok(positions)
}

fn version<'a>(arguments: &'a Arguments, config: &Config, order: &[usize]) -> Result<&'a str, Diagnostic> {
    let Some(version) = &arguments.version else {
        let needing = order.iter().map(|&position| &config.packages[position]).find(|package| package.needs_version());
        let refusal = |name| usage_error(format!("the package `{name}` uses {VERSION}; give it with --version"));
        return needing.map_or(Ok(""), |package| Err(refusal(&package.name)));
    };
    // It goes into the names of files, and between the braces of messages.
    match check_portable(version) {
        Ok(()) if !version.contains(['/', '{', '}']) => Ok(version),
        _ => Err(usage_error(format!(
            "--version cannot be `{version}`: it must be fit for a file's name, with no braces"
        ))),
    }
}

fn print_package(name: &str, finished: Option<&Finished>, printer: &Printer) {
    let Some(Finished { path, files, fresh }) = finished else {
        return match printer.format {
            PrintFormat::Json => print_json(&format!("{}\n", json!({ "type": "package", "name": name, "file": null }))),
            _ => to_stdout(&format!("{name}: not written\n")),
        };
    };
    let file = printer.place(&Location::file(&path.to_string_lossy()), None).file;
    if printer.format == PrintFormat::Json {
        let line = json!({ "type": "package", "name": name, "file": file, "files": files.len(), "fresh": fresh });
        print_json(&format!("{line}\n"));
    } else {
        to_stdout(&format!("{name}: {file}, {}, {fresh} new or changed\n", count(files.len(), "file")));
    }
}
