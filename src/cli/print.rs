//! Diagnostics and summaries, in each output format.

use super::github;
use super::harmless::{plain_bytes, plain_json, plain_text, without_controls, without_log_commands};
use crate::event::{Event, EventPlace, note_lines};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use clap::ValueEnum;
use encoding_rs::Encoding;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use vaultbake_diagnostics::{Diagnostic, Location, Position, Severity};
use vaultbake_engine::Report;
use vaultbake_source::{Tree, resolve_folder};

pub use super::harmless::one_line;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum PrintFormat {
    #[default]
    Human,
    /// One object a line
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// One line each, as script editors parse them
    Sslc,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum ListFormat {
    #[default]
    Human,
    Json,
}

impl From<ListFormat> for PrintFormat {
    fn from(output: ListFormat) -> Self {
        if output == ListFormat::Json { PrintFormat::Json } else { PrintFormat::Human }
    }
}

pub struct Printer {
    pub format: PrintFormat,
    /// Paths are shown relative to this folder.
    base: PathBuf,
}

/// A closed pipe is the reader's choice, and no reason to stop.
fn write_stdout(bytes: &[u8]) {
    let mut stdout = std::io::stdout().lock();
    drop(stdout.write_all(bytes).and_then(|()| stdout.flush()));
}

fn write_stderr(styled: &str) {
    drop(anstream::stderr().write_all(styled.as_bytes()));
}

pub fn to_stdout(text: &str) {
    write_stdout(plain_text(text).as_bytes());
}

pub fn to_stderr(text: &str) {
    write_stderr(&plain_text(text));
}

pub fn print_json(json: &str) {
    write_stdout(plain_json(json).as_bytes());
}

#[cfg(unix)]
fn is_stdout_a_file() -> bool {
    let copy = std::os::fd::AsFd::as_fd(&std::io::stdout()).try_clone_to_owned();
    copy.and_then(|copy| std::fs::File::from(copy).metadata()).is_ok_and(|found| found.is_file())
}

/// On Windows, the metadata of a pipe can be that of a file.
#[cfg(windows)]
fn is_stdout_a_file() -> bool {
    winapi_util::file::typ(winapi_util::HandleRef::stdout()).is_ok_and(|kind| kind.is_disk())
}

/// Prints a source that is in a code page. A file gets its very bytes, but a pipe may well end in a terminal.
pub fn print_source(source: &[u8], encoding: &'static Encoding) {
    if std::io::stdout().is_terminal() {
        return to_stdout(&encoding.decode_without_bom_handling(source).0);
    }
    let printed = if is_stdout_a_file() { source } else { &plain_bytes(source) };
    write_stdout(printed);
    if printed != source {
        to_stderr("note: text that a terminal or a CI log would obey is altered here; -o FILE keeps it as it is\n");
    }
}

pub fn print_lines(lines: &[String]) {
    to_stdout(&lines.iter().map(|line| one_line(line) + "\n").collect::<String>());
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl Printer {
    pub fn new(format: PrintFormat) -> Self {
        let workspace = std::env::var_os("GITHUB_WORKSPACE").filter(|_| format == PrintFormat::Github);
        Printer { format, base: resolve_folder(Path::new(&workspace.unwrap_or(".".into()))) }
    }

    pub fn place(&self, location: &Location, tree: Option<&Tree>) -> EventPlace {
        let found = tree.and_then(|tree| tree.locate(&location.file)).map(|(path, _)| path);
        let mut path = found.unwrap_or_else(|| PathBuf::from(&*location.file));
        if self.format == PrintFormat::Github && path.exists() {
            path = resolve_folder(&path);
        }
        EventPlace::new(path.strip_prefix(&self.base).unwrap_or(&path).display().to_string(), &location.position)
    }

    pub fn diagnostics<'a>(&self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>, tree: Option<&Tree>) {
        let diagnostics = Vec::from_iter(diagnostics);
        let all = |render: &dyn Fn(&Diagnostic) -> String| String::from_iter(diagnostics.iter().copied().map(render));
        let place_of = |location: &Location| self.place(location, tree);
        match self.format {
            PrintFormat::Human => write_stderr(&without_log_commands(&all(&|one| self.for_people(one, tree)))),
            PrintFormat::Json => print_json(&all(&|one| Event::diagnostic(one, tree).to_json() + "\n")),
            PrintFormat::Github => {
                write_stdout(all(&|one| github::annotation(one, place_of)).as_bytes());
                to_stdout(&github::summary_of_the_rest(&diagnostics, place_of));
            }
            PrintFormat::Sslc => to_stdout(&all(&|one| self.for_editors(one, tree))),
        }
    }

    fn for_people(&self, diagnostic: &Diagnostic, tree: Option<&Tree>) -> String {
        let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(one_line(&diagnostic.message)).id(diagnostic.code.name());
        let mut groups = vec![self.show_place(Group::with_title(title), diagnostic.location.as_ref(), tree)];
        for note in &diagnostic.notes {
            let title = Level::NOTE.primary_title(one_line(&note.message));
            groups.push(self.show_place(Group::with_title(title), note.location.as_ref(), tree));
        }
        Renderer::styled().render(&groups) + "\n\n"
    }

    fn show_place<'a>(&self, group: Group<'a>, location: Option<&Location>, tree: Option<&Tree>) -> Group<'a> {
        let Some(location) = location else { return group };
        let place = self.place(location, tree);
        let Position::Text { line, excerpt, .. } = &location.position else {
            return group.element(Origin::path(one_line(&place.to_string())));
        };
        let parts = [&excerpt.before, &excerpt.marked, &excerpt.after].map(|part| without_controls(part));
        let (marked, source) = (parts[0].len()..parts[0].len() + parts[1].len(), parts.concat());
        let snippet = Snippet::source(source).line_start(*line as usize).path(one_line(&place.file));
        group.element(snippet.annotation(AnnotationKind::Primary.span(marked)))
    }

    fn for_editors(&self, diagnostic: &Diagnostic, tree: Option<&Tree>) -> String {
        let severity = match diagnostic.severity {
            Severity::Error => "Error",
            Severity::Warning => "Warning",
        };
        let place = diagnostic.location.as_ref().map_or("<none>:-1".into(), |location| {
            let place = self.place(location, tree);
            format!("<{}>:{}:{}", place.file, place.line.unwrap_or(1), place.column.unwrap_or(1))
        });
        let notes: String = note_lines(diagnostic, |location| self.place(location, tree))
            .iter()
            .map(|note| format!(" ({note})"))
            .collect();
        one_line(&format!("[{severity}] {place}: {}{notes}", diagnostic.message)) + "\n"
    }

    /// The one line that ends a build.
    pub fn summary(&self, report: &Report, elapsed: Duration) {
        if self.format == PrintFormat::Json {
            return print_json(&(Event::built(report, elapsed, false).to_json() + "\n"));
        }
        let errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let mut line = format!("{} built, {} cached, {} failed", report.built, report.cached, report.failed);
        let extras = [
            (report.removed.len(), format!("{} removed", report.removed.len())),
            (errors, count(errors, "error")),
            (report.diagnostics.len() - errors, count(report.diagnostics.len() - errors, "warning")),
            (report.ignored, format!("{} ignored", count(report.ignored, "file"))),
            (report.missing, format!("{} to things in no layer", count(report.missing, "reference"))),
        ];
        line.extend(extras.into_iter().filter(|(number, _)| *number > 0).map(|(_, text)| format!(", {text}")));
        to_stdout(&format!("{line} ({} ms)\n", elapsed.as_millis()));
    }
}
