//! `vaultbake merge`

use super::files::{key_or_path, read, typed_path};
use super::output::{OutputKind, OutputWriter, unwritable};
use super::print::{ListFormat, Printer, count, print_json, print_lines};
use super::{INPUT_FAILED, Outcome, SUCCESS};
use crate::bake::Layers;
use crate::config::{Config, ConfigText, Overrides};
use crate::merge;
use serde_json::json;
use std::path::PathBuf;
use vaultbake_diagnostics::{Diagnostic, Location};
use vaultbake_merge::{MergeSide, Merged, MergedKind};
use vaultbake_source::UserFile;

/// Merge two versions of a map, a prototype or a message file by meaning, as git's merge driver or by hand
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake merge --setup
  vaultbake merge base.map mine.map yours.map -o maps/cave.map

The exit status is 1 after a conflict. The result then has our side of it, and still loads.")]
pub struct Arguments {
    /// The version that both sides started from
    #[arg(required_unless_present = "setup")]
    base: Option<String>,
    /// Our version, which the result replaces
    #[arg(required_unless_present = "setup")]
    ours: Option<String>,
    /// Their version
    #[arg(required_unless_present = "setup")]
    theirs: Option<String>,
    /// Write the result here, and leave OURS as it is
    #[arg(long, short, value_name = "FILE")]
    output: Option<String>,
    /// The file's real name, which tells its kind and its code page
    #[arg(long, value_name = "NAME")]
    path: Option<String>,
    /// Make vaultbake the diff driver and the merge driver of this git repository
    #[arg(long, conflicts_with_all = ["base", "output", "path"])]
    setup: bool,
    /// The config, for names and [encodings] [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// How to print the conflicts
    #[arg(long, value_enum, default_value_t)]
    pub format: ListFormat,
}

/// The config may be in the middle of the same merge, and then the usual code pages have to do.
fn open_layers(config: Option<PathBuf>) -> Result<Layers, Diagnostic> {
    Layers::open(&Overrides { config, ..Overrides::default() }).or_else(|_| {
        let mut config = Config::parse(ConfigText::default(), ".".into(), &Overrides::default())?;
        config.roots.layers.clear();
        Ok(Layers::of(config))
    })
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    let (Some(base), Some(ours), Some(theirs)) = (&arguments.base, &arguments.ours, &arguments.theirs) else {
        let done = merge::set_up_git(arguments.config.as_deref())?;
        print_lines(
            &[done, vec!["Commit .gitattributes, and run this command once in each other clone.".into()]].concat(),
        );
        return Ok(SUCCESS);
    };
    let layers = open_layers(arguments.config.clone())?;
    let is_known = |name: &&String| MergedKind::of(name, encoding_rs::UTF_8).is_some();
    let name = arguments
        .path
        .as_ref()
        .or([ours, base, theirs].into_iter().chain(&arguments.output).find(is_known))
        .unwrap_or(ours);
    let kind = merge::kind_of(&key_or_path(&typed_path(name), &layers.config), &layers)?;
    let paths = [base, ours, theirs].map(|typed| typed_path(typed));
    let versions = [read(&paths[0])?, read(&paths[1])?, read(&paths[2])?];
    let by_meaning = merge::merge(kind, versions.each_ref().map(Vec::as_slice), &layers, &|_| MergeSide::Ours);
    let (merged, failure) = match by_meaning {
        Ok(merged) => (merged, None),
        Err(error) => {
            let version = error.location.as_ref().map_or("a version", |location| &location.file);
            let problem = format!("{version} cannot be read ({})", error.message);
            let by_lines = merge::merge_lines(paths.each_ref().map(PathBuf::as_path))
                .filter(|_| !matches!(kind, MergedKind::Binary(_)));
            let failure = by_lines
                .is_none()
                .then(|| Diagnostic::new(error.code, format!("{problem}, so our version is kept whole")));
            let notes = Vec::from_iter(by_lines.is_some().then(|| format!("{problem}, so it was merged line by line")));
            (Merged { bytes: by_lines.unwrap_or_else(|| versions[1].clone()), conflicts: Vec::new(), notes }, failure)
        }
    };
    match arguments.output.as_ref().map(|typed| typed_path(typed)).filter(|output| *output != paths[1]) {
        Some(output) => OutputWriter::new(false).write(&output, &merged.bytes, OutputKind::Binary(name))?,
        None => (UserFile::find(&paths[1]).and_then(|file| file.write_durably(&merged.bytes)))
            .map_err(|error| unwritable(&paths[1], error))?,
    }
    printer.diagnostics(&failure.clone().map(|failure| failure.at(Location::file(name))), None);
    report(name, &merged, arguments.format);
    Ok(if failure.is_none() && merged.conflicts.is_empty() { SUCCESS } else { INPUT_FAILED })
}

fn report(name: &str, Merged { conflicts, notes, .. }: &Merged, format: ListFormat) {
    if format == ListFormat::Json {
        let conflicts = conflicts.iter().map(|conflict| {
            let mut event = json!(conflict);
            (event["type"], event["file"], event["message"]) =
                (json!("conflict"), json!(name), json!(conflict.to_string()));
            event
        });
        let notes = notes.iter().map(|note| json!({ "type": "note", "file": name, "message": note }));
        return print_json(&String::from_iter(conflicts.chain(notes).map(|event| format!("{event}\n"))));
    }
    let mut lines = Vec::from_iter(conflicts.iter().map(|conflict| format!("conflict in {name}: {conflict}")));
    lines.extend(notes.iter().map(|note| format!("note on {name}: {note}")));
    if !conflicts.is_empty() {
        let advice = "In a git merge, the viewer of `vaultbake watch --edit` shows both sides and lets you choose.";
        lines.push(format!("{name} has our side of {}. {advice}", count(conflicts.len(), "conflict")));
    }
    print_lines(&lines);
}
