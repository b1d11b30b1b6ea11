//! Tells the findings that someone who runs `watch` has not seen yet from those that they have.

use crate::findings::{Fingerprint, has_failures};
use rustc_hash::FxHashMap;
use vaultbake_diagnostics::{Diagnostic, Severity};
use vaultbake_source::Tree;

type SeenCounts = FxHashMap<(Fingerprint, Severity), usize>;

#[derive(Default)]
pub struct SeenFindings {
    of_last_build: SeenCounts,
    /// A file that breaks loses its warnings until it is mended, and they are no news when they come back.
    suspended: SeenCounts,
}

#[derive(Default)]
pub struct FindingsByAge<'a> {
    pub new: Vec<&'a Diagnostic>,
    /// Denied warnings are not among these.
    pub old_errors: Vec<&'a Diagnostic>,
}

impl SeenFindings {
    /// Takes all the findings of a build.
    pub fn sort_out<'a>(&mut self, findings: &'a [Diagnostic], tree: &Tree) -> FindingsByAge<'a> {
        let (mut gone, mut sorted) = (std::mem::take(&mut self.of_last_build), FindingsByAge::default());
        for finding in findings {
            let key = (Fingerprint::of(finding, tree), finding.severity);
            let take_from = |counts: &mut SeenCounts| {
                counts.get_mut(&key).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
            };
            if !take_from(&mut gone) && !take_from(&mut self.suspended) {
                sorted.new.push(finding);
            } else if is_failure(finding) {
                sorted.old_errors.push(finding);
            }
            *self.of_last_build.entry(key).or_default() += 1;
        }
        if sorted.new.iter().copied().any(is_failure) {
            for (key, count) in gone.into_iter().filter(|((gone, _), count)| *count > 0 && gone.is_of_warning()) {
                *self.suspended.entry(key).or_default() += count;
            }
        } else if !has_failures(findings) {
            self.suspended.clear();
        }
        sorted
    }
}

fn is_failure(finding: &Diagnostic) -> bool {
    finding.code.severity() == Severity::Error
}
