//! Which of the mod's files the playable mod or a package takes.

use super::spanned::Spanned;
use super::text::ConfigText;
use globset::GlobSet;
use std::path::PathBuf;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_source::Roots;

/// Globs over paths, of which the last that matches decides.
#[derive(Debug, Clone, Default)]
pub struct PathFilter(pub Vec<FilterPattern>);

#[derive(Debug, Clone)]
pub struct FilterPattern {
    pub typed: String,
    /// It was typed with `!`, and takes back what earlier patterns matched.
    pub is_exception: bool,
    pub glob: GlobSet,
}

impl PathFilter {
    pub(super) fn new(
        text: &ConfigText,
        patterns: &[Spanned<String>],
        has_exceptions: bool,
    ) -> Result<Self, Diagnostic> {
        let pattern = |typed: &Spanned<String>| {
            let exception = typed.get_ref().strip_prefix('!').filter(|_| has_exceptions);
            let glob = text.globs(&[typed.with(exception.unwrap_or(typed.get_ref()))])?;
            Ok(FilterPattern { typed: typed.get_ref().clone(), is_exception: exception.is_some(), glob })
        };
        patterns.iter().map(pattern).collect::<Result<_, _>>().map(PathFilter)
    }

    /// The pattern because of which a key matches.
    pub fn matching(&self, key: &str) -> Option<&FilterPattern> {
        self.0.iter().rfind(|pattern| pattern.glob.is_match(key)).filter(|pattern| !pattern.is_exception)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// Those that are the mod's own. `None` for every folder that is not the install's.
    pub layers: Option<Vec<PathBuf>>,
    /// With no pattern, everything is included.
    pub include: PathFilter,
    pub exclude: PathFilter,
    pub keeps_utf8: bool,
}

impl Selection {
    pub fn takes(&self, key: &str) -> bool {
        (self.include.0.is_empty() || self.include.matching(key).is_some()) && self.exclude.matching(key).is_none()
    }

    /// The layers that the files come from, lowest priority first.
    pub fn own_layers(&self, roots: &Roots) -> Vec<PathBuf> {
        let Some(named) = &self.layers else {
            return roots.layers[roots.first_own..].iter().filter(|layer| !layer.is_file()).cloned().collect();
        };
        let mut layers = Vec::from_iter(roots.layers.iter().filter(|layer| named.contains(layer)).cloned());
        for other in named {
            layers.extend((!layers.contains(other)).then(|| other.clone()));
        }
        layers
    }
}
