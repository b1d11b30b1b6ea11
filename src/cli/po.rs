//! `vaultbake po`

use super::output::unwritable;
use super::print::{ListFormat, Printer, count, print_json, to_stdout};
use super::{INPUT_FAILED, Outcome, start_workers, status_of};
use crate::config::{Config, Overrides};
use crate::po::{FileEdit, TextProject};
use rayon::prelude::*;
use serde_json::json;
use std::path::PathBuf;
use vaultbake_diagnostics::{Diagnostic, Location};
use vaultbake_source::UserFile;

/// A person is shown no more changed files than this.
const FILES_SHOWN: usize = 30;

/// Keep gettext translations and the game's text files in step
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake po update
  vaultbake po add german
  vaultbake po extract --check")]
pub struct Arguments {
    #[command(subcommand)]
    action: PoAction,
    /// Write nothing, and exit with 1 if a file would change
    #[arg(long, global = true)]
    check: bool,
    /// The config [default: ./config.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// How to print diagnostics and results
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: ListFormat,
}

#[derive(clap::Subcommand)]
enum PoAction {
    /// Make the template from the English files, and bring the .po files up to date with it
    Update {
        /// Only these translations [default: all]
        #[arg(value_name = "LANGUAGE")]
        languages: Vec<String>,
    },
    /// Start a .po, with the translations that the layers have as text files
    Add {
        /// The name of the new file, such as german or pt_BR
        language: String,
    },
    /// Write the text files of each .po into its layer, for a mod that commits both
    Extract {
        /// Only these translations [default: all]
        #[arg(value_name = "LANGUAGE")]
        languages: Vec<String>,
    },
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    start_workers(None)?;
    let config = Config::load(&Overrides { config: arguments.config.clone(), ..Overrides::default() })?;
    let project = TextProject::open(&config);
    let edits = match &arguments.action {
        PoAction::Update { languages } => project.update(languages),
        PoAction::Add { language } => project.add(language),
        PoAction::Extract { languages } => project.extract(languages),
    };
    // A `.po` is the only copy of someone's work, but a text file can be made from it again.
    let is_precious = !matches!(arguments.action, PoAction::Extract { .. });
    let apply = |edit: FileEdit| if arguments.check { Ok(edit) } else { write(&edit, is_precious).map(|()| edit) };
    let outcomes: Vec<_> =
        edits.unwrap_or_else(|error| vec![Err(error)]).into_par_iter().map(|edit| apply(edit?)).collect();
    let problems = Vec::from_iter(outcomes.iter().filter_map(|outcome| outcome.as_ref().err().cloned()));
    if let [problem] = &problems[..]
        && problem.location.is_none()
    {
        return Err(problem.clone());
    }
    printer.diagnostics(&problems, Some(&project.tree));
    let done = Vec::from_iter(outcomes.iter().flatten());
    print_edits(&done, arguments, printer);
    Ok(if arguments.check && !done.is_empty() { INPUT_FAILED } else { status_of(&problems) })
}

fn write(FileEdit { path, bytes, .. }: &FileEdit, is_precious: bool) -> Result<(), Diagnostic> {
    let Some(bytes) = bytes else { return std::fs::remove_file(path).map_err(|error| unwritable(path, error)) };
    let written =
        UserFile::find(path).and_then(|file| if is_precious { file.write_durably(bytes) } else { file.write(bytes) });
    written.map_err(|error| unwritable(path, error))
}

fn print_edits(edits: &[&FileEdit], arguments: &Arguments, printer: &Printer) {
    let name = |edit: &FileEdit| printer.place(&Location::file(&edit.path.to_string_lossy()), None).file;
    if arguments.format == ListFormat::Json {
        let line = |edit: &&FileEdit| {
            let [added, changed, removed] = [0, 1, 2].map(|at| edit.counts.map(|counts| counts[at]));
            let line = json!({ "type": "edit", "file": name(edit), "added": added, "changed": changed, "removed": removed, "deleted": edit.bytes.is_none() });
            format!("{line}\n")
        };
        return print_json(&String::from_iter(edits.iter().map(line)));
    }
    let line = |edit: &&FileEdit| match edit.counts {
        Some([added, changed, removed]) => {
            format!("{}: {added} added, {changed} changed, {removed} removed\n", name(edit))
        }
        None => name(edit) + if edit.bytes.is_none() { ": deleted\n" } else { "\n" },
    };
    let (files, more) = (count(edits.len(), "file"), if edits.len() > FILES_SHOWN { "...\n" } else { "" });
    let outcome = if arguments.check { "would change" } else { "changed" };
    to_stdout(&format!("{}{more}{files} {outcome}\n", String::from_iter(edits.iter().take(FILES_SHOWN).map(line))));
}
