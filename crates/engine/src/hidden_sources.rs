//! An output folder is never input, so one that is put among the sources would hide them.

use super::Recipes;
use super::store::hash_in;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_keys::is_scanned;
use vaultbake_source::{OUTPUT_MARKER, Roots, Tree};

/// A file below the real folder `folder` that would be a source if that were an ordinary folder.
fn first_source(folder: &Path, roots: &Roots, recipes: &dyn Recipes) -> Option<PathBuf> {
    let (prefix, inside) = (roots.key_of(folder)?, Tree::of_folder(folder));
    let mut files = inside.keys().filter(|(key, files)| !files[0].excluded && hash_in(key).is_none());
    let is_source = |key: &str| is_scanned(key) && recipes.is_source(key) && !roots.exclude.is_match(key);
    let (_, files) = files.find(|(key, _)| is_source(&format!("{prefix}/{key}")))?;
    Some(inside.disk_path(&files[0]))
}

/// Refuses to make an output folder of one that holds sources.
pub fn check_new_out(roots: &Roots, recipes: &dyn Recipes) -> Result<(), Diagnostic> {
    let is_new = !roots.out.join(OUTPUT_MARKER).exists();
    let Some(source) = is_new.then(|| first_source(&roots.out, roots, recipes)).flatten() else { return Ok(()) };
    let (out, source) = (roots.out.display(), source.display());
    let message = format!("the output folder {out} holds the source {source}, and would hide it; choose another `out`");
    Err(Diagnostic::new(Code::Config, message))
}

/// Warns of each folder with sources that has already been made an output folder.
pub fn warnings(tree: &Tree, recipes: &dyn Recipes) -> Vec<Diagnostic> {
    let warn = |folder: &PathBuf| {
        let message = format!(
            "{} is not built, because {} has been an output folder; to undo that, delete its `.cache`, \
             `manifest.json` and the files with a hash in their names",
            first_source(folder, &tree.roots, recipes)?.display(),
            folder.display()
        );
        Some(Diagnostic::new(Code::HiddenSources, message))
    };
    tree.other_outputs().filter_map(warn).collect()
}
