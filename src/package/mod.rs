//! Makes the config's packages.
//!
//! The packages that have the same layers share a build, in which those layers lie above all others. So an optional part
//! that replaces a script changes nothing in the main package. Each such build has a cache of its own.

mod additions;
mod omissions;
mod stamps;

use crate::bake::playable::contents::{self, ModFile};
use crate::bake::playable::conversion::ConversionWarnings;
use crate::bake::playable::{Destination, scrutiny};
use crate::bake::{BUILD, GameFiles};
use crate::config::packages::Package;
use crate::config::{Config, Selection};
use crate::findings::{Found, Sieve};
use additions::Additions;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_engine::mirror::{ArchiveMirror, Mirror};
use vaultbake_engine::{Digest, Engine, Mode, Observer, Options};
use vaultbake_source::{ArchiveFormat, Roots, Tree};
use vaultbake_translations::language_of;

/// This is in the output folder.
const CACHES: &str = ".cache/packages";

/// A package that is up to date.
pub struct Finished {
    pub path: PathBuf,
    /// The paths of its files.
    pub files: Vec<Arc<str>>,
    /// This many of them were not there already, from an earlier run.
    pub fresh: usize,
}

pub struct PackageOutcome<'a> {
    /// This is `None` if there was an error. What an earlier run wrote is then left as it is.
    pub finished: Option<&'a Finished>,
    pub diagnostics: Vec<Diagnostic>,
    pub tree: &'a Tree,
}

pub struct Packager<'a> {
    config: &'a Config,
    version: &'a str,
    sieve: Sieve,
    /// The builds go by their own layers.
    builds: FxHashMap<Vec<PathBuf>, Engine>,
    /// These go by their positions in the config.
    finished: FxHashMap<usize, Finished>,
}

/// Names a cache after some paths in a way that holds in any checkout.
fn cache_name<'a>(roots: &Roots, paths: impl Iterator<Item = &'a PathBuf>) -> String {
    Digest::of(Vec::from_iter(paths.map(|path| path.strip_prefix(&roots.project).unwrap_or(path)))).short()
}

impl<'a> Packager<'a> {
    pub fn new(config: &'a Config, version: &'a str) -> Result<Self, Diagnostic> {
        let (builds, finished) = Default::default();
        Ok(Packager { config, version, sieve: Sieve::open(config)?, builds, finished })
    }

    /// Returns whether the observer let the build finish.
    fn build(&mut self, own: &[PathBuf], observer: &dyn Observer) -> Result<bool, Diagnostic> {
        let (config, roots) = (self.config, &self.config.roots);
        if let Some(layer) = own.iter().find(|layer| !layer.exists()) {
            return Err(Diagnostic::new(
                Code::Config,
                format!("the layer {} of a package does not exist", layer.display()),
            ));
        }
        let others =
            Vec::from_iter(roots.layers.iter().filter(|layer| !own.is_empty() && !own.contains(layer)).cloned());
        let out = roots.out.join(CACHES).join(cache_name(roots, own.iter()));
        let roots = Roots { first_own: others.len(), layers: [&others, own].concat(), out, ..roots.clone() };
        let selections = config.packages.iter().map(|package| &package.selection);
        let sharing = selections.filter(|selection| selection.own_layers(&config.roots) == own).cloned().collect();
        let recipes = GameFiles::new(&Config { roots: roots.clone(), ..config.clone() }, sharing);
        let options = Options { mode: Mode::Build, only: Vec::new(), policy: config.policy.clone() };
        let mut engine = Engine::open(roots, recipes, options)?;
        let is_whole = engine.build_once(observer)?.is_some();
        self.builds.insert(own.to_vec(), engine);
        Ok(is_whole)
    }

    /// Makes the package at this position of the config, after those that it holds. It gives `None` if the observer
    /// called that off.
    pub fn make(&mut self, position: usize, observer: &dyn Observer) -> Result<Option<PackageOutcome<'_>>, Diagnostic> {
        let (config, package) = (self.config, &self.config.packages[position]);
        let own = package.selection.own_layers(&config.roots);
        if observer.should_stop() || !self.builds.contains_key(&own) && !self.build(&own, observer)? {
            return Ok(None);
        }
        let engine = &self.builds[&own];
        let (published, tree) = (engine.published(), engine.tree());
        let path = package.path(&config.roots.project, self.version);
        let destination = Destination::new(config, &path);
        let format = (!package.is_folder()).then(|| package.format.unwrap_or(destination.usual_format()));
        let subject = format!("the package `{}`", package.name);

        let selection = &Selection { layers: Some(own.clone()), ..package.selection.clone() };
        let mut files = contents::of_the_mod(config, selection, &published);
        let mut found = of_the_build(package, engine, &files);
        found.extend(omissions::find(config, package, &published, &files));
        let is_dat = format.is_some_and(|format| format != ArchiveFormat::Zip);
        // A zip or a folder may well be meant to have an installer or a mod's sources, where they are added by name.
        found.extend(scrutiny::strays(&subject, &files).filter(|_| !is_dat));
        let (additions, problems) = Additions::find(config, package, self.version, &self.finished);
        let is_incomplete = additions.lacks_a_package;
        found.extend(problems.into_iter().chain(additions.lay_over(config, package, &mut files).err()));
        found.extend(ConversionWarnings::default().of(&files));
        found.extend(stamps::apply(config, package, self.version, &published, &mut files));
        if let Some(format) = format.filter(|_| is_dat) {
            found.extend(
                scrutiny::strays(&subject, &files).into_iter().chain(scrutiny::misplaced_data(&subject, &files)),
            );
            found.extend(destination.check_archive(format, &files));
        }
        if files.is_empty() && !is_incomplete && !found.iter().any(Diagnostic::is_error) {
            let message = format!("{subject} would be empty; check its `layers`, `include` and `exclude`");
            found.push(Diagnostic::new(Code::InvalidValue, message));
        }

        let mut diagnostics = config.policy.apply(&found);
        if !diagnostics.is_empty() {
            diagnostics =
                self.sieve.sift(Found { whole_passes: &[], ..Found::by_build(engine, diagnostics, &[]) }).diagnostics;
        }
        let mut is_good = !is_incomplete && !diagnostics.iter().any(Diagnostic::is_error);
        let fresh = AtomicUsize::new(0);
        let make =
            |file: &ModFile| contents::make(file, &published).inspect(|_| _ = fresh.fetch_add(1, Ordering::Relaxed));
        if is_good {
            let problems = match format {
                Some(format) => archive_mirror(config, package, &path, format).update(tree, &files, make).problems,
                None => {
                    destination.protect_prototypes(&mut files);
                    Mirror::new(path.clone()).update(tree, &files, make)
                }
            };
            is_good = !problems.iter().any(Diagnostic::is_error);
            diagnostics.extend(config.policy.apply(&problems));
        }
        if is_good {
            let files = files.into_iter().map(|file| file.path).collect();
            self.finished.insert(position, Finished { path, files, fresh: fresh.into_inner() });
        }
        Ok(Some(PackageOutcome { finished: self.finished.get(&position), diagnostics, tree }))
    }

    pub fn finish(mut self) {
        self.sieve.save();
        // Freeing a large tree piece by piece takes longer than a run with nothing to do.
        std::mem::forget(self);
    }
}

fn archive_mirror(config: &Config, package: &Package, path: &Path, format: ArchiveFormat) -> ArchiveMirror {
    let index = config.roots.out.join(CACHES).join(format!("{}.index", Digest::of(&package.name).short()));
    ArchiveMirror::new(path.to_path_buf(), format, index, BUILD)
}

/// What the build found that bears on one package, whose files from the layers are `files`.
fn of_the_build(package: &Package, engine: &Engine, files: &[ModFile]) -> Vec<Diagnostic> {
    let (results, tree) = (engine.results(), engine.tree());
    let sources = FxHashSet::from_iter(files.iter().filter_map(|file| file.recipe.source()));
    let is_wanted = |key: &str| match language_of(key) {
        Some(language) => sources.contains(key) || package.selection.takes(&format!("text/{language}/dialog/any.msg")),
        None => package.selection.takes(key),
    };
    let of_jobs =
        results.jobs.iter().filter(|result| is_wanted(result.job.name())).flat_map(|result| result.diagnostics);
    let twins = files.iter().filter_map(|file| match tree.files(&file.path) {
        [first, second, ..] if first.layer == second.layer && file.recipe.source() == Some(&file.path) => {
            let message =
                format!("{} and {} are one file to the game; rename one", first.spelling(), second.spelling());
            Some(Diagnostic::new(Code::DuplicateSource, message).at(Location::file(&file.path)))
        }
        _ => None,
    });
    tree.problems().chain(of_jobs.cloned()).chain(twins).collect()
}
