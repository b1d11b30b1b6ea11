//! `vaultbake compile`

pub mod arguments;
mod targets;

use super::headers::{DiskHeaders, read_source};
use super::output::{OutputKind, OutputWriter};
use super::print::{PrintFormat, Printer, count, to_stderr, to_stdout};
use super::progress::Progress;
use super::{BAD_USAGE, Outcome, SUCCESS, finish, start_workers, status_of};
use crate::config::{Config, Overrides};
use arguments::{Arguments, HELP};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Instant;
use targets::Target;
use vaultbake_diagnostics::{AllowComments, Diagnostic, Location, Policy};
use vaultbake_engine::Report;
use vaultbake_keys::{file_name, file_stem, has_extension};
use vaultbake_source::{UserFile, read_file, resolve_folder};
use vaultbake_ssl::{Arena, Compilation};

/// Whether this is sslc's command line with only the program swapped: by its name, or because it
/// starts with one of sslc's flags or with a script.
pub fn stands_in_for_sslc(command_line: &[OsString]) -> bool {
    let program =
        command_line.first().map(|path| file_stem(&path.to_string_lossy()).to_lowercase()).unwrap_or_default();
    let first = command_line.get(1).map(|argument| argument.to_string_lossy()).unwrap_or_default();
    let is_flag =
        first.strip_prefix('-').is_some_and(|flag| flag.starts_with(|letter| "qnblpPFOdsDmIw".contains(letter)));
    program == "compile" || program.starts_with("sslc") || is_flag || has_extension(&first, "ssl")
}

pub fn run(arguments: &[OsString], default_format: PrintFormat) -> u8 {
    let parsed = arguments::parse(arguments);
    let format = parsed.as_ref().ok().and_then(|arguments| arguments.format);
    finish(format.unwrap_or(default_format), |printer| compile_all(parsed?, printer))
}

fn compile_all(mut arguments: Arguments, printer: &Printer) -> Outcome {
    arguments.notes.iter().for_each(|note| to_stderr(&format!("note: {note}\n")));
    if arguments.help {
        to_stdout(HELP);
        return Ok(SUCCESS);
    }
    if arguments.inputs.is_empty() {
        to_stderr(HELP);
        return Ok(BAD_USAGE);
    }
    let started = Instant::now();
    start_workers(arguments.jobs)?;
    let mut policy = Policy::default();
    if arguments.config.is_some() {
        let config = Config::load_unchecked(&Overrides { config: arguments.config.clone(), ..Overrides::default() })?;
        arguments.includes.extend(config.roots.includes);
        arguments.options.defines.splice(0..0, config.script_options.defines);
        (arguments.rules, policy) = (config.script_rules, config.policy);
    }
    policy.deny_warnings = arguments.deny_warnings;

    let (targets, mut diagnostics) = targets::find(&arguments);
    let mut report = Report { failed: diagnostics.len(), ..Report::default() };
    let (headers, progress) = (DiskHeaders::new(arguments.includes.clone()), Progress::new());
    let writer = OutputWriter::new(arguments.force);
    progress.start(targets.len());
    let compile = |target| {
        let diagnostics = compile_one(target, &arguments, &headers, &writer);
        progress.advance();
        diagnostics
    };
    for of_one in targets.par_iter().with_max_len(1).map(compile).collect::<Vec<_>>() {
        *if of_one.iter().any(Diagnostic::is_error) { &mut report.failed } else { &mut report.built } += 1;
        diagnostics.extend(of_one);
    }
    progress.clear();
    report.diagnostics = policy.apply(&diagnostics);
    report.diagnostics.retain(|diagnostic| diagnostic.is_error() || !arguments.no_warnings);
    obey_comments(&mut report.diagnostics);
    printer.diagnostics(&report.diagnostics, None);
    match printer.format {
        PrintFormat::Json => printer.summary(&report, started.elapsed()),
        _ => to_stdout(&format!(
            "{} compiled, {} failed ({} ms)\n",
            count(report.built, "script"),
            report.failed,
            started.elapsed().as_millis()
        )),
    }
    // The process is about to end, and freeing every token would only delay that.
    std::mem::forget(headers);
    Ok(status_of(&report.diagnostics))
}

fn obey_comments(diagnostics: &mut Vec<Diagnostic>) {
    let files: BTreeSet<_> = diagnostics.iter().flat_map(Diagnostic::places).map(|place| place.file.clone()).collect();
    let read = |file: &str| AllowComments::read(file, &read_file(Path::new(file)).ok()?, encoding_rs::UTF_8);
    let comments: BTreeMap<_, _> = files.iter().filter_map(|file| Some((&**file, read(file)?))).collect();
    diagnostics.retain(|diagnostic| !AllowComments::hide(diagnostic, |file| comments.get(file)));
}

fn compile_one(
    Target { source, output }: &Target,
    arguments: &Arguments,
    mut headers: &DiskHeaders,
    writer: &OutputWriter,
) -> Vec<Diagnostic> {
    let script = match read_source(source) {
        Ok(script) => script,
        Err(error) => return vec![error],
    };
    let options = arguments.rules.apply(&source.to_string_lossy(), &arguments.options);
    let mut compilation = Compilation::preprocess(script, &mut headers, &options);
    let bytes = if arguments.preprocess_only {
        let shown_name = |name: &str| match arguments.full_paths {
            true => resolve_folder(Path::new(name)).display().to_string(),
            false => file_name(name).to_owned(),
        };
        (!compilation.has_errors()).then(|| compilation.preprocessed_text(shown_name))
    } else {
        compilation.check(&Arena::default()).and_then(|script| compilation.bytecode(script))
    };
    let kind = if arguments.preprocess_only { OutputKind::Preprocessed } else { OutputKind::Bytecode };
    match bytes.map(|bytes| writer.write(output, &bytes, kind)) {
        Some(Ok(())) => {}
        Some(Err(error)) => compilation.diagnostics.push(error.at(Location::file(&source.to_string_lossy()))),
        None => remove_old_bytecode(output),
    }
    compilation.diagnostics
}

/// As with sslc, no old bytecode is left to pass for the new. A link stays, for the next run to write through.
fn remove_old_bytecode(output: &Path) {
    if let Ok(file) = UserFile::find(output)
        && has_extension(&file.path().to_string_lossy(), "int")
        && file.path().is_file()
        && !file.is_write_protected()
    {
        drop(fs::remove_file(file.path()));
    }
}
