//! Takes out of a run's findings those that the mod has accepted, by a comment or in its baseline.

mod baseline;
mod commented_files;
mod fingerprint;

pub use baseline::Pass;
pub use fingerprint::Fingerprint;

use crate::config::Config;
use baseline::Baseline;
use commented_files::CommentedFiles;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use vaultbake_diagnostics::{AllowComments, Code, Diagnostic, Policy, Severity};
use vaultbake_engine::Engine;
use vaultbake_source::Tree;

/// What a run found, after the config's policy.
pub struct Found<'a> {
    pub diagnostics: Vec<Diagnostic>,
    pub tree: &'a Tree,
    /// The files outside the layers that the run looked for, such as headers.
    pub outside: Vec<Arc<str>>,
    /// The passes that went over the whole mod. Only their baseline entries can be known to be stale.
    pub whole_passes: &'a [Pass],
}

impl<'a> Found<'a> {
    /// `only` is the kinds that were built, or empty for all.
    pub fn by_build(engine: &'a Engine, diagnostics: Vec<Diagnostic>, only: &[String]) -> Self {
        let outside = engine.outside_names().cloned().collect();
        let whole_passes = if only.is_empty() { &[Pass::Build][..] } else { &[] };
        Found { diagnostics, tree: engine.tree(), outside, whole_passes }
    }

    /// This takes the files in the include folders for those that were looked for.
    pub fn by_check(tree: &'a Tree, diagnostics: Vec<Diagnostic>, only: &[String]) -> Self {
        let in_folder = |(index, folder): (usize, &PathBuf)| {
            let is_in_layer = tree.roots.layers.iter().any(|layer| folder.starts_with(layer));
            let files = (!is_in_layer).then(|| Tree::of_folder(folder));
            Vec::from_iter(files.iter().flat_map(Tree::keys).map(|(key, _)| format!("/include{index}/{key}").into()))
        };
        let outside = tree.roots.includes.iter().enumerate().flat_map(in_folder).collect();
        Found { diagnostics, tree, outside, whole_passes: if only.is_empty() { &[Pass::Check] } else { &[] } }
    }
}

pub struct Sifted {
    pub diagnostics: Vec<Diagnostic>,
    /// How many warnings the baseline hid.
    pub in_baseline: usize,
}

/// It works on a whole run's diagnostics, and not in the bakers, so cached ones obey today's comments and baseline.
pub struct Sieve {
    policy: Policy,
    commented: CommentedFiles,
    baseline_path: Option<PathBuf>,
    baseline: Baseline,
    /// Why the baseline's file could not be read when it was last tried.
    baseline_error: Option<Diagnostic>,
}

impl Sieve {
    pub fn open(config: &Config) -> Result<Sieve, Diagnostic> {
        let mut sieve = Sieve::without_reading_baseline(config);
        sieve.reload_baseline();
        sieve.baseline_error.take().map_or(Ok(sieve), Err)
    }

    /// For writing the baseline, whose file need not exist yet.
    pub fn open_to_write(config: &Config) -> Result<Sieve, Diagnostic> {
        match &config.baseline {
            Some(path) if path.exists() => Sieve::open(config),
            Some(_) => Ok(Sieve::without_reading_baseline(config)),
            None => Err(Diagnostic::new(
                Code::Config,
                "the baseline has no name; give --write-baseline FILE, or set `baseline` under [diagnostics]",
            )),
        }
    }

    pub fn without_reading_baseline(config: &Config) -> Sieve {
        Sieve {
            policy: config.policy.clone(),
            commented: CommentedFiles::open(&config.roots.out, config.encodings.clone()),
            baseline_path: config.baseline.clone(),
            baseline: Baseline::default(),
            baseline_error: None,
        }
    }

    pub fn baseline_path(&self) -> Option<&Path> {
        self.baseline_path.as_deref()
    }

    /// Returns whether anything changed. While the file is broken the old entries stay, and each run gets an error.
    pub fn reload_baseline(&mut self) -> bool {
        let Some(path) = &self.baseline_path else { return false };
        let (is_changed, error) = match self.baseline.reload(path) {
            Ok(is_changed) => (is_changed, None),
            Err(error) => (false, Some(error)),
        };
        (std::mem::replace(&mut self.baseline_error, error) != self.baseline_error) || is_changed
    }

    pub fn sift(&mut self, mut found: Found) -> Sifted {
        self.obey_comments(&mut found);
        self.obey_baseline(found)
    }

    /// Sifts the findings of a few files, and not of a whole run. The caller has read the `comments`.
    pub fn sift_some(
        &self,
        diagnostics: &[Diagnostic],
        tree: &Tree,
        comments: &[(Arc<str>, AllowComments)],
    ) -> Vec<Diagnostic> {
        let mistakes = comments.iter().flat_map(|(_, comments)| &comments.mistakes);
        let mut diagnostics = self.policy.apply(diagnostics.iter().chain(mistakes));
        let comments_of = |file: &str| comments.iter().find(|(name, _)| **name == *file).map(|(_, comments)| comments);
        diagnostics.retain(|diagnostic| !AllowComments::hide(diagnostic, comments_of));
        self.obey_baseline(Found { diagnostics, tree, outside: Vec::new(), whole_passes: &[] }).diagnostics
    }

    /// Makes the warnings found the baseline's entries for `pass`, and then does what [`Sieve::sift`] does.
    pub fn accept(&mut self, mut found: Found, pass: Pass) -> Result<Sifted, Diagnostic> {
        self.obey_comments(&mut found);
        let path = self.baseline_path.as_ref().expect("opening made sure of it");
        let warnings = found.diagnostics.iter().filter_map(|diagnostic| Fingerprint::to_accept(diagnostic, found.tree));
        self.baseline.write(path, pass, warnings.collect(), has_failures(&found.diagnostics))?;
        Ok(self.obey_baseline(found))
    }

    /// Keeps beside the cache which files have no comments, so that the next run need not read them.
    pub fn save(&mut self) {
        self.commented.save();
    }

    fn obey_comments(&mut self, found: &mut Found) {
        let comments = self.commented.read(found);
        found.diagnostics.extend(self.policy.apply(comments.values().flat_map(|comments| &comments.mistakes)));
        found
            .diagnostics
            .retain(|diagnostic| !AllowComments::hide(diagnostic, |file| comments.get(file).map(Arc::as_ref)));
    }

    fn obey_baseline(&self, Found { mut diagnostics, tree, whole_passes, .. }: Found) -> Sifted {
        let Some(path) = &self.baseline_path else { return Sifted { diagnostics, in_baseline: 0 } };
        let (total, mut tally) = (diagnostics.len(), self.baseline.tally());
        diagnostics.retain(|diagnostic| !Fingerprint::to_accept(diagnostic, tree).is_some_and(|it| tally.hides(&it)));
        let in_baseline = total - diagnostics.len();
        // What failed has not had its warnings, so they may not be gone.
        if !has_failures(&diagnostics) {
            let stale = whole_passes.iter().flat_map(|&pass| tally.stale(pass, path, tree, &self.policy));
            // Mending an old warning must not fail a run, unless the config denies this very code.
            let policy = Policy { deny_warnings: false, ..self.policy.clone() };
            diagnostics.extend(policy.apply(&Vec::from_iter(stale)));
        }
        diagnostics.splice(0..0, self.baseline_error.clone());
        Sifted { diagnostics, in_baseline }
    }
}

/// A denied warning does not count.
pub fn has_failures(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.code.severity() == Severity::Error)
}
