//! What `watch` adds to the diagnostics of a build, and takes out of them.

use crate::check;
use crate::config::Config;
use crate::daemon::Review;
use crate::findings::{Found, Pass, Sieve};
use crate::index::ModIndex;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::Engine;

pub struct BuildReview {
    pub sieve: Sieve,
    pub only: Vec<String>,
    /// This is set if each build is followed by `check`.
    pub checked: Option<Config>,
}

impl Review for BuildReview {
    fn review(&mut self, engine: &Engine, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let mut found = Found::by_build(engine, diagnostics, &self.only);
        if let Some(config) = &self.checked {
            let findings = check::check(&ModIndex::new(config, engine.results()), |_| true).diagnostics;
            found.diagnostics = config.policy.apply(found.diagnostics.iter().chain(&findings));
            // Events carry no rank, so their order has to tell the viewer what is worst.
            found.diagnostics.sort_by_key(|finding| (finding.severity, finding.code.rank()));
            found.whole_passes = &[Pass::Build, Pass::Check];
        }
        self.sieve.sift(found).diagnostics
    }

    fn refresh(&mut self) -> bool {
        self.sieve.reload_baseline()
    }

    fn save(&mut self) {
        self.sieve.save();
    }
}
