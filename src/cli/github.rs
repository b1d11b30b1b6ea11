//! Diagnostics as the annotations of GitHub Actions.

use super::harmless::{one_line, without_controls};
use super::print::count;
use crate::event::{EventPlace, note_lines};
use std::collections::BTreeMap;
use vaultbake_diagnostics::{Diagnostic, Location, Severity};

/// GitHub shows this many annotations of each severity for a step.
const MOST_SHOWN: usize = 10;

fn word_for(severity: Severity) -> &'static str {
    if severity == Severity::Error { "error" } else { "warning" }
}

pub fn annotation(diagnostic: &Diagnostic, place_of: impl Fn(&Location) -> EventPlace) -> String {
    let data = |text: &str| without_controls(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"));
    let mut properties = Vec::new();
    let mut lines = vec![diagnostic.message.clone()];
    if let Some(place) = diagnostic.location.as_ref().map(&place_of) {
        properties
            .push(format!("file={}", data(&place.file.replace('\\', "/")).replace(':', "%3A").replace(',', "%2C")));
        properties.extend(place.line.zip(place.column).map(|(line, column)| format!("line={line},col={column}")));
        lines.extend(place.offset.map(|offset| format!("at offset {offset}")));
    }
    properties.push(format!("title={}", diagnostic.code.name()));
    lines.extend(note_lines(diagnostic, place_of));
    format!("::{} {}::{}\n", word_for(diagnostic.severity), properties.join(","), data(&lines.join("\n")))
}

/// Lines for the log about the annotations that GitHub drops. It logs their messages, but without their places.
pub fn summary_of_the_rest(diagnostics: &[&Diagnostic], place_of: impl Fn(&Location) -> EventPlace) -> String {
    let mut lines = Vec::new();
    for severity in [Severity::Error, Severity::Warning] {
        let of_severity = diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity);
        let mut by_code: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for diagnostic in of_severity.skip(MOST_SHOWN) {
            let place = diagnostic.location.as_ref().map(|location| format!("{}: ", place_of(location)));
            let line = format!("    {}{}", place.unwrap_or_default(), diagnostic.message);
            by_code.entry(diagnostic.code.name()).or_default().push(line);
        }
        let (rest, word) = (by_code.values().map(Vec::len).sum(), word_for(severity));
        if rest > 0 {
            lines.push(format!("{} that GitHub does not show as annotations:", count(rest, &format!("more {word}"))));
        }
        for (code, places) in by_code {
            lines.push(format!("  {code} ({})", places.len()));
            lines.extend(places);
        }
    }
    lines.iter().map(|line| one_line(line) + "\n").collect()
}
