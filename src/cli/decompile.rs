//! `vaultbake decompile`

use super::headers::read;
use super::print::{Printer, count, to_stderr};
use super::{Format, Outcome, finish, start_workers, status_of, usage_error};
use crate::config::{Config, Overrides};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::engine::{Context, SharedFiles, write_atomically};
use crate::names::{Study, is_compiled_script};
use crate::source::{Roots, Tree, join_case_blind, normalize, resolve_folder};
use crate::ssl::decompile::{self, Script};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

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
    /// Write over a file that is not an earlier output of this command
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    sources: NameSources,
}

#[derive(clap::Args)]
pub(super) struct NameSources {
    /// The script's names file, in place of the project's
    #[arg(long, value_name = "FILE", global = true)]
    pub names: Option<PathBuf>,
    /// The config [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE", global = true)]
    config: Option<PathBuf>,
}

impl NameSources {
    /// The layers are left out if all the scripts are files outside them: their names would be another mod's.
    pub fn project(&self, scripts: &[String]) -> Result<(Config, Tree), Diagnostic> {
        let overrides = Overrides { config: self.config.clone(), ..Overrides::default() };
        let config = Config::load_unchecked(&overrides)?;
        let is_outside = |typed: &String| {
            let path = resolve_folder(&join_case_blind(Path::new(""), typed));
            let has_layers = overrides.config_path().exists();
            path.exists() && !(has_layers && config.roots.layers.iter().any(|layer| path.starts_with(layer)))
        };
        let roots = match self.config.is_none() && !scripts.is_empty() && scripts.iter().all(is_outside) {
            true => Roots { project: config.roots.project.clone(), ..Roots::default() },
            false => config.roots.clone(),
        };
        Ok((config, Tree::scan(roots)))
    }

    /// `typed` is a file, or else a script of the layers, by its key or its stem.
    pub fn study(&self, typed: &str, config: &Config, context: &mut Context) -> Result<Study, Diagnostic> {
        let (path, key) = (join_case_blind(Path::new(""), typed), normalize("", typed));
        let keys = [format!("scripts/{key}"), format!("scripts/{key}.int"), key];
        let script = match keys.iter().find(|key| is_compiled_script(key) && context.tree().winner(key).is_some()) {
            Some(key) if !path.is_file() => Script::read(key, context.read(key)?)?,
            _ => Script::read(&path.to_string_lossy(), read(&path)?)?,
        };
        let own_file = self.names.as_ref().map(|path| format!("/absolute/{}", resolve_folder(path).display()));
        Study::load(config, script, own_file.as_deref(), context)
    }
}

pub fn run(arguments: &Arguments) -> u8 {
    finish(Format::Human, |printer| decompile_all(arguments, printer))
}

/// A folder stands for the `.int` files directly in it.
fn expand(typed: &String) -> Result<Vec<String>, Diagnostic> {
    let Ok(entries) = std::fs::read_dir(join_case_blind(Path::new(""), typed)) else { return Ok(vec![typed.clone()]) };
    let paths = entries.flatten().map(|entry| entry.path().to_string_lossy().into_owned());
    let scripts: BTreeSet<String> = paths.filter(|path| path.to_lowercase().ends_with(".int")).collect();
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
        let stem = Path::new(&script.replace('\\', "/")).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let output = folder.join(format!("{stem}.{}", if arguments.asm { "asm" } else { "ssl" }));
        match taken.insert(stem.to_lowercase()) {
            true => Ok((script, Some(output))),
            false => Err(usage_error(format!("two scripts would both become {}", output.display()))),
        }
    };
    scripts.into_iter().map(target).collect()
}

fn decompile_all(arguments: &Arguments, printer: &Printer) -> Outcome {
    start_workers(None)?;
    if let Some(missing) = arguments.sources.names.as_ref().filter(|path| !path.is_file()) {
        return Err(usage_error(format!("there is no names file {}", missing.display())));
    }
    let targets = targets(arguments)?;
    let ((config, tree), shared) = (arguments.sources.project(&arguments.scripts)?, SharedFiles::default());
    let one = |(typed, output): &(String, Option<PathBuf>)| {
        let study = arguments.sources.study(typed, &config, &mut Context::new(&tree, &shared))?;
        let (text, problems) = if arguments.asm {
            (decompile::listing(&study.script, &study.naming).into_bytes(), Vec::from_iter(study.script.damage()))
        } else {
            let decompiled = decompile::decompile(&study.script, &study.naming, config.script_encoding)?;
            (decompiled.text.bytes, decompiled.warnings)
        };
        match output {
            Some(path) => write(path, &text, arguments.force)?,
            // Not text, since strings keep their code page. A closed pipe is the reader's choice.
            None => drop(std::io::stdout().write_all(&text)),
        }
        Ok(problems)
    };
    // Only the workers have the stack that a deeply nested script needs.
    let results: Vec<Vec<Diagnostic>> =
        rayon::scope(|_| targets.par_iter().map(|target| one(target).unwrap_or_else(|error| vec![error])).collect());
    let diagnostics = config.policy.apply(results.iter().flatten());
    printer.diagnostics(&diagnostics, Some(&tree));
    if targets.len() > 1 {
        let failed = results.iter().filter(|problems| problems.iter().any(Diagnostic::is_error)).count();
        to_stderr(&format!("{} decompiled, {failed} failed\n", count(targets.len() - failed, "script")));
    }
    Ok(status_of(&diagnostics))
}

fn write(path: &Path, text: &[u8], force: bool) -> Result<(), Diagnostic> {
    let unwritable = |why: String| {
        Diagnostic::new(Code::Unwritable, format!("cannot write {}: {why}", path.display()))
            .at(Location::file(&path.to_string_lossy()))
    };
    let is_precious = |old: Vec<u8>| !old.is_empty() && !decompile::is_decompiled(&old) && !decompile::is_listing(&old);
    if !force && path.is_file() && std::fs::read(path).is_ok_and(is_precious) {
        return Err(unwritable("it is not an earlier output of `decompile`; --force writes over it".into()));
    }
    write_atomically(path, text).map_err(|error| unwritable(error.to_string()))
}
