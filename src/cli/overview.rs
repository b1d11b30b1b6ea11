//! Shows people many findings in few lines: the worst first, and repeats together.

use super::print::{PrintFormat, Printer, count, one_line, to_stderr};
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::Hash;
use vaultbake_diagnostics::{Code, Diagnostic, Severity};
use vaultbake_source::Tree;

/// Up to this many errors, or warnings, are each printed in full.
const FEW_ERRORS: usize = 20;
const FEW_WARNINGS: usize = 10;
/// Of more, each code gets one in full and then up to this many lines.
const ERROR_LINES: usize = 20;
const WARNING_LINES: usize = 5;

#[derive(Clone)]
pub struct Overview {
    pub unfolds_all: bool,
    /// The codes that the user asked to see. The other warnings then get a line for each code.
    pub unfolded: Vec<Code>,
    /// Many warnings get only a line for each code.
    pub is_brief: bool,
}

impl Overview {
    pub fn print(&self, mut findings: Vec<&Diagnostic>, tree: &Tree, printer: &Printer) {
        // GitHub shows only the first few, so the order matters there too.
        if matches!(printer.format, PrintFormat::Human | PrintFormat::Github) {
            findings.sort_by_key(|finding| (finding.severity, finding.code.rank()));
        }
        if printer.format != PrintFormat::Human || self.unfolds_all {
            return printer.diagnostics(findings, Some(tree));
        }
        let page = OverviewPage { tree, printer };
        let (asked, others): (Vec<_>, Vec<_>) =
            findings.into_iter().partition(|finding| self.unfolded.contains(&finding.code));
        let (failures, warnings): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|finding| finding.code.severity() == Severity::Error);
        page.fold(&failures, FEW_ERRORS, ERROR_LINES);
        printer.diagnostics(asked, Some(tree));
        if !self.unfolded.is_empty() || self.is_brief && warnings.len() > FEW_WARNINGS {
            page.line_for_each_code(&warnings);
        } else {
            // A denied warning fails the run, so a crowd of others must not fold it away.
            let (denied, plain) = warnings.split_at(warnings.partition_point(|warning| warning.is_error()));
            page.fold(denied, FEW_ERRORS, WARNING_LINES);
            page.fold(plain, FEW_WARNINGS, WARNING_LINES);
        }
    }
}

/// Reminds people of errors that they have seen in full before.
pub fn print_reminders(errors: &[&Diagnostic], tree: &Tree, printer: &Printer) {
    if printer.format != PrintFormat::Human {
        printer.diagnostics(errors.iter().copied(), Some(tree));
    } else if !errors.is_empty() {
        let lines = OverviewPage { tree, printer }.list(errors, WARNING_LINES);
        to_stderr(&format!("{} as before:\n{lines}", count(errors.len(), "error")));
    }
}

/// The groups are in the order of their first members.
fn grouped<'a, K: Eq + Hash>(
    findings: &[&'a Diagnostic],
    key: impl Fn(&'a Diagnostic) -> K,
) -> Vec<Vec<&'a Diagnostic>> {
    let (mut groups, mut places) = (Vec::<Vec<_>>::new(), FxHashMap::default());
    for &finding in findings {
        let place = *places.entry(key(finding)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(finding);
    }
    groups
}

struct OverviewPage<'a> {
    tree: &'a Tree,
    printer: &'a Printer,
}

impl OverviewPage<'_> {
    fn fold(&self, findings: &[&Diagnostic], few: usize, lines: usize) {
        if findings.len() <= few {
            return self.printer.diagnostics(findings.iter().copied(), Some(self.tree));
        }
        for of_code in grouped(findings, |finding| finding.code) {
            let (first, rest) = (of_code[0], &of_code[1..]);
            self.printer.diagnostics([first], Some(self.tree));
            if !rest.is_empty() {
                let code = first.code.name();
                to_stderr(&format!("{} more {code} (--show {code}):\n{}\n", rest.len(), self.list(rest, lines)));
            }
        }
    }

    /// Gives a line to each of the first few messages, however many places have it, and counts the rest.
    fn list(&self, findings: &[&Diagnostic], most: usize) -> String {
        let repeats = grouped(findings, |finding| &finding.message);
        let (listed, rest) = repeats.split_at(most.min(repeats.len()));
        let mut text = String::from_iter(listed.iter().map(|same| format!("  {}\n", self.line(same))));
        if !rest.is_empty() {
            let rest = rest.concat();
            let files: FxHashSet<_> = rest.iter().map(|finding| finding.location.as_ref().map(|at| &at.file)).collect();
            text += &format!("  and {} more in {}\n", rest.len(), count(files.len(), "file"));
        }
        text
    }

    /// One line for findings that have the same message.
    fn line(&self, same: &[&Diagnostic]) -> String {
        let place = same[0].location.as_ref().map(|location| self.printer.place(location, Some(self.tree)));
        let others =
            if same.len() > 1 { format!(" and {}", count(same.len() - 1, "more place")) } else { String::new() };
        one_line(&(place.map(|place| format!("{place}{others}: ")).unwrap_or_default() + &same[0].message))
    }

    fn line_for_each_code(&self, warnings: &[&Diagnostic]) {
        if warnings.is_empty() {
            return;
        }
        let groups = grouped(warnings, |warning| warning.code);
        let width = groups.iter().map(|group| group[0].code.name().len()).max().unwrap_or_default();
        let mut text = format!("{}, the worst first (--show CODE or --show all):\n", count(warnings.len(), "warning"));
        for group in groups {
            let (code, first) = (group[0].code.name(), group[0].location.as_ref());
            let place = first.map(|location| self.printer.place(location, Some(self.tree)).to_string());
            let others = if group.len() > 1 && place.is_some() { ", ..." } else { "" };
            let row = format!("{:>6} {code:width$}  {}{others}", group.len(), place.unwrap_or_default());
            text += &(one_line(row.trim_end()) + "\n");
        }
        to_stderr(&text);
    }
}
