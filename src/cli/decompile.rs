//! `vaultbake decompile`

use super::files::typed_path;
use super::name_sources::NameSources;
use super::output::{OutputKind, OutputWriter};
use super::print::{Printer, count, print_source, to_stderr};
use super::{Outcome, start_workers, status_of, usage_error};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::PathBuf;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, SharedFiles};
use vaultbake_keys::{file_stem, has_extension};
use vaultbake_ssl::decompile;

/// Turn bytecode back into SSL
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake decompile guard.int
  vaultbake decompile guard.int --asm -o guard.asm
  vaultbake decompile data/scripts -o ssl")]
pub struct Arguments {
    /// An .int file, a folder of them, or a script of the config's layers such as scripts/shop.int
    #[arg(value_name = "FILE", required = true)]
    scripts: Vec<String>,
    /// Where to write: a file, or a folder for several scripts [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Give a listing, which `encode` assembles to the same bytes
    #[arg(long)]
    asm: bool,
    /// Write over an earlier output that was edited, or any other file
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    sources: NameSources,
}

/// A folder stands for the `.int` files directly in it.
fn expand(typed: &String) -> Result<Vec<String>, Diagnostic> {
    let Ok(entries) = std::fs::read_dir(typed_path(typed)) else { return Ok(vec![typed.clone()]) };
    let paths = entries.flatten().map(|entry| entry.path().to_string_lossy().into_owned());
    let scripts: BTreeSet<String> = paths.filter(|path| has_extension(path, "int")).collect();
    if scripts.is_empty() {
        Err(usage_error(format!("the folder {typed} has no .int file")))
    } else {
        Ok(Vec::from_iter(scripts))
    }
}

/// Each script, and where its text goes.
fn targets(arguments: &Arguments) -> Result<Vec<(String, Option<PathBuf>)>, Diagnostic> {
    let scripts = arguments.scripts.iter().map(expand).collect::<Result<Vec<_>, _>>()?.concat();
    let is_single = scripts.len() == 1 && scripts == arguments.scripts;
    let folder = match &arguments.output {
        _ if !is_single && arguments.sources.names.is_some() => {
            return Err(usage_error("a names file is of one script"));
        }
        None if !is_single => return Err(usage_error("several scripts need a folder to write to: add -o FOLDER")),
        Some(folder) if !is_single || folder.is_dir() => folder,
        output => return Ok(vec![(scripts[0].clone(), output.clone())]),
    };
    let mut taken = BTreeSet::new();
    let target = |script: String| {
        let stem = file_stem(&script);
        let output = folder.join(format!("{stem}.{}", if arguments.asm { "asm" } else { "ssl" }));
        match taken.insert(stem.to_lowercase()) {
            true => Ok((script, Some(output))),
            false => Err(usage_error(format!("two scripts would both become {}", output.display()))),
        }
    };
    scripts.into_iter().map(target).collect()
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    start_workers(None)?;
    if let Some(missing) = arguments.sources.names.as_ref().filter(|path| !path.is_file()) {
        return Err(usage_error(format!("there is no names file {}", missing.display())));
    }
    let targets = targets(arguments)?;
    let ((config, tree), shared) = (arguments.sources.project(&arguments.scripts)?, SharedFiles::default());
    let writer = OutputWriter::new(arguments.force);
    let one = |(typed, output): &(String, Option<PathBuf>)| {
        let study = arguments.sources.study(typed, &config, &mut Context::new(&tree, &shared))?;
        let (text, problems) = if arguments.asm {
            (decompile::listing(&study.script, &study.naming).into_bytes(), Vec::from_iter(study.script.damage()))
        } else {
            let decompiled = decompile::decompile(&study.script, &study.naming, config.script_encoding)?;
            (decompiled.text.bytes, decompiled.warnings)
        };
        match output {
            Some(path) => writer.write(path, &text, OutputKind::Source)?,
            None => print_source(&text, config.script_encoding),
        }
        Ok(problems)
    };
    let results: Vec<Vec<Diagnostic>> =
        targets.par_iter().map(|target| one(target).unwrap_or_else(|error| vec![error])).collect();
    let diagnostics = config.policy.apply(results.iter().flatten());
    printer.diagnostics(&diagnostics, Some(&tree));
    if targets.len() > 1 {
        let failed = results.iter().filter(|problems| problems.iter().any(Diagnostic::is_error)).count();
        to_stderr(&format!("{} decompiled, {failed} failed\n", count(targets.len() - failed, "script")));
    }
    Ok(status_of(&diagnostics))
}
