//! Diagnostics and summaries, in each output format.

use crate::diagnostic::{Diagnostic, Location, Position, Severity};
use crate::engine::Report;
use crate::event::{Event, Place, note_lines};
use crate::source::{Tree, resolve_folder};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use clap::ValueEnum;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Human,
    /// One object a line
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// One line each, as script editors parse them
    Sslc,
}

pub struct Printer {
    pub format: Format,
    /// Paths are shown from here.
    base: PathBuf,
}

/// A closed pipe is the reader's choice, and no reason to stop.
pub fn to_stdout(text: &str) {
    let mut stdout = std::io::stdout().lock();
    drop(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()));
}

pub fn to_stderr(text: &str) {
    drop(anstream::stderr().write_all(text.as_bytes()));
}

/// Users' text must not start a new line, or send the terminal a command.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

pub fn print_lines(lines: &[String]) {
    to_stdout(&lines.iter().map(|line| one_line(line) + "\n").collect::<String>());
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl Printer {
    pub fn new(format: Format) -> Self {
        let workspace = std::env::var_os("GITHUB_WORKSPACE").filter(|_| format == Format::Github);
        Printer { format, base: resolve_folder(Path::new(&workspace.unwrap_or(".".into()))) }
    }

    fn place(&self, location: &Location, tree: Option<&Tree>) -> Place {
        let found = tree.and_then(|tree| tree.locate(&location.file)).map(|(path, _)| path);
        let mut path = found.unwrap_or_else(|| PathBuf::from(&*location.file));
        if self.format == Format::Github && path.exists() {
            path = resolve_folder(&path);
        }
        Place::new(path.strip_prefix(&self.base).unwrap_or(&path).display().to_string(), &location.position)
    }

    pub fn diagnostics<'a>(&self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>, tree: Option<&Tree>) {
        let render = |diagnostic| match self.format {
            Format::Human => self.for_people(diagnostic, tree),
            Format::Json => Event::diagnostic(diagnostic, tree).to_json() + "\n",
            Format::Github => self.for_github(diagnostic, tree),
            Format::Sslc => self.for_editors(diagnostic, tree),
        };
        let text: String = diagnostics.into_iter().map(render).collect();
        if self.format == Format::Human { to_stderr(&text) } else { to_stdout(&text) }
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
        let marked = excerpt.before.len()..excerpt.before.len() + excerpt.marked.len();
        let source = [&*excerpt.before, &excerpt.marked, &excerpt.after].concat();
        let snippet = Snippet::source(source).line_start(*line as usize).path(one_line(&place.file));
        group.element(snippet.annotation(AnnotationKind::Primary.span(marked)))
    }

    fn for_github(&self, diagnostic: &Diagnostic, tree: Option<&Tree>) -> String {
        let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let mut properties = Vec::new();
        let mut lines = vec![diagnostic.message.clone()];
        if let Some(place) = diagnostic.location.as_ref().map(|location| self.place(location, tree)) {
            properties
                .push(format!("file={}", data(&place.file.replace('\\', "/")).replace(':', "%3A").replace(',', "%2C")));
            properties.extend(place.line.zip(place.column).map(|(line, column)| format!("line={line},col={column}")));
            lines.extend(place.offset.map(|offset| format!("at offset {offset}")));
        }
        properties.push(format!("title={}", diagnostic.code.name()));
        lines.extend(note_lines(diagnostic, |location| self.place(location, tree)));
        let command = if diagnostic.is_error() { "error" } else { "warning" };
        format!("::{command} {}::{}\n", properties.join(","), data(&lines.join("\n")))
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
        if self.format == Format::Json {
            return to_stdout(&(Event::built(report, elapsed, false).to_json() + "\n"));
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
