//! What a package takes from outside its layers: other files of the repository, and other packages.

use super::Finished;
use crate::bake::playable::contents::{ModFile, Origin};
use crate::bake::playable::conversion::Conversion;
use crate::config::Config;
use crate::config::packages::{AddedSource, Package, VERSION};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_engine::mirror::Original;
use vaultbake_keys::extension;
use vaultbake_source::{Tree, cannot_read};

enum Added {
    /// All of a folder's files, below a path in the package.
    Folder(Box<Tree>, String),
    /// One file, and its path in the package. What another package has made is finished, and is not converted.
    File { from: PathBuf, to: String, is_finished: bool },
}

#[derive(Default)]
pub struct Additions {
    added: Vec<Added>,
    /// A package that this one holds could not be made. Its own errors say why.
    pub lacks_a_package: bool,
}

fn below(folder: &str, path: &str) -> String {
    if folder.is_empty() { path.into() } else { format!("{}/{path}", folder.trim_end_matches('/')) }
}

/// A lone file takes `to` for its new name if that has an extension, and otherwise for its folder.
fn single(from: &Path, to: &str, is_alone: bool, is_finished: bool) -> Added {
    let is_name = is_alone && !extension(to).is_empty();
    let to = if is_name { to.into() } else { below(to, &from.file_name().unwrap_or_default().to_string_lossy()) };
    Added::File { from: from.into(), to, is_finished }
}

impl Additions {
    pub fn find(
        config: &Config,
        package: &Package,
        version: &str,
        finished: &FxHashMap<usize, Finished>,
    ) -> (Additions, Vec<Diagnostic>) {
        let (mut additions, mut problems) = (Additions::default(), Vec::new());
        for addition in &package.additions {
            let to = addition.to.replace(VERSION, version);
            match &addition.source {
                AddedSource::Path { path, .. } if path.is_dir() => {
                    let tree = Tree::of_folder(path);
                    problems.extend(tree.problems());
                    additions.added.push(Added::Folder(Box::new(tree), to));
                }
                AddedSource::Path { path, .. } if path.exists() => additions.added.push(single(path, &to, true, false)),
                AddedSource::Path { may_be_absent: true, .. } => {}
                AddedSource::Path { path, .. } => {
                    let message =
                        format!("the package `{}` adds {}, which does not exist", package.name, path.display());
                    problems.push(Diagnostic::new(Code::Unreadable, message));
                }
                AddedSource::Packages(positions) => {
                    for position in positions {
                        let Some(Finished { path, files, .. }) = finished.get(position) else {
                            additions.lacks_a_package = true;
                            continue;
                        };
                        let inner =
                            |file: &str| Added::File { from: path.join(file), to: below(&to, file), is_finished: true };
                        match config.packages[*position].is_folder() {
                            true => additions.added.extend(files.iter().map(|file| inner(file))),
                            false => additions.added.push(single(path, &to, positions.len() == 1, true)),
                        }
                    }
                }
            }
        }
        (additions, problems)
    }

    /// Adds the files to those from the layers. Each takes the place of an earlier one that the game would not tell from it.
    pub fn lay_over<'a>(
        &'a self,
        config: &Config,
        package: &Package,
        files: &mut Vec<ModFile<'a>>,
    ) -> Result<(), Diagnostic> {
        let selection = &package.selection;
        let is_kept = |path: &str| selection.exclude.matching(&path.to_lowercase()).is_none();
        let mut by_key = FxHashMap::default();
        for added in &self.added {
            match added {
                Added::Folder(tree, folder) => {
                    for (key, twins) in tree.keys().filter(|(_, twins)| !twins[0].excluded) {
                        let path = below(folder, &twins[0].spelling());
                        if let Some(twin) = twins.get(1).filter(|_| is_kept(&path)) {
                            let message = format!("this and {} are one file to the game; rename one", twin.spelling());
                            let place = Location::file(&tree.disk_path(&twins[0]).to_string_lossy());
                            return Err(Diagnostic::new(Code::DuplicateSource, message).at(place));
                        }
                        let (original, key) = (Original { key, file: &twins[0] }, path.to_lowercase());
                        let origin = Origin::of_file(config, selection, tree, original, &key);
                        by_key.extend(is_kept(&path).then_some((key, (path, origin))));
                    }
                }
                Added::File { from, to, is_finished } if is_kept(to) => {
                    let mut bytes =
                        std::fs::read(from).map_err(|error| cannot_read(&from.to_string_lossy(), &error))?;
                    let key = to.to_lowercase();
                    if let Some(conversion) =
                        Conversion::of(config, &key).filter(|_| !is_finished && !selection.keeps_utf8)
                    {
                        bytes = conversion.apply(bytes);
                    }
                    by_key.insert(key, (to.clone(), Origin::Bytes(bytes)));
                }
                Added::File { .. } => {}
            }
        }
        files.retain(|file| !by_key.contains_key(&*file.path));
        files.par_extend(by_key.into_par_iter().map(|(_, (path, origin))| origin.at(path.into())));
        Ok(())
    }
}
