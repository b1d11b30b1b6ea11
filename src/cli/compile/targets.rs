//! Which files `compile` reads, and where each result goes.

use super::arguments::Arguments;
use globset::GlobBuilder;
use rustc_hash::FxHashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_source::{Tree, resolve_folder};

pub struct Target {
    pub source: PathBuf,
    pub output: PathBuf,
}

const PREPROCESSED: &str = "preprocessed.ssl";

/// Returns the targets, and an error for each input that gives none.
pub fn find(arguments: &Arguments) -> (Vec<Target>, Vec<Diagnostic>) {
    let (mut targets, mut errors) = (Vec::new(), Vec::<Diagnostic>::new());
    let error =
        |code, file: &Path, message: String| Diagnostic::new(code, message).at(Location::file(&file.to_string_lossy()));
    let mut claimed: FxHashMap<String, PathBuf> = FxHashMap::default();
    for (input, output) in &arguments.inputs {
        let several = expand(input);
        if several.as_ref().is_some_and(Vec::is_empty) {
            errors.push(error(Code::Unreadable, input, format!("there is no script in {}", input.display())));
        }
        if input.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tssl")) {
            let message = "vaultbake does not compile TSSL; BGforge MLS turns it into SSL";
            errors.push(error(Code::Syntax, input, message.into()));
            continue;
        }
        let output_is_folder = several.as_ref().is_some_and(|sources| sources.len() > 1 || input.is_dir())
            || output.as_deref().is_some_and(Path::is_dir);
        for source in several.unwrap_or_else(|| vec![input.clone()]) {
            let beside = source.with_extension(if arguments.preprocess_only { PREPROCESSED } else { "int" });
            let output = match output {
                Some(folder) if output_is_folder => folder.join(name_of(&beside)),
                Some(file) => file.clone(),
                None => beside,
            };
            // Letter case would not keep two outputs apart on Windows, nor in the game.
            match claimed.insert(output.to_string_lossy().to_lowercase(), source.clone()) {
                Some(other) if other == source => {}
                Some(other) => {
                    let message =
                        format!("{} and {} would both become {}", other.display(), source.display(), output.display());
                    errors.push(error(Code::DuplicateSource, &source, message));
                }
                // Without --force, a source that goes by another name is refused for what it holds.
                None if (arguments.force || name_of(&output).eq_ignore_ascii_case(name_of(&source)))
                    && resolve_folder(&output) == resolve_folder(&source) =>
                {
                    errors.push(error(Code::Unwritable, &source, "the output would replace this source".into()));
                }
                None => targets.push(Target { source, output }),
            }
        }
    }
    (targets, errors)
}

fn name_of(path: &Path) -> &OsStr {
    path.file_name().unwrap_or_default()
}

/// The scripts that a folder or a wildcard stands for. Windows leaves wildcards to the program.
fn expand(input: &Path) -> Option<Vec<PathBuf>> {
    if input.is_dir() {
        let tree = Tree::of_folder(input);
        let scripts = tree.keys().filter(|(key, _)| key.ends_with(".ssl") && !key.ends_with(PREPROCESSED));
        return Some(
            scripts
                .flat_map(|(_, files)| files)
                .filter(|file| !file.excluded)
                .map(|file| input.join(&file.path))
                .collect(),
        );
    }
    let pattern = input.file_name()?.to_str().filter(|name| name.contains(['*', '?']) && !input.exists())?;
    let glob = GlobBuilder::new(pattern).case_insensitive(true).build().ok()?.compile_matcher();
    let names = std::fs::read_dir(input.with_file_name(".")).ok()?.flatten().map(|entry| entry.file_name());
    let mut matches: Vec<_> = names.filter(|name| glob.is_match(name)).map(|name| input.with_file_name(name)).collect();
    matches.sort();
    Some(matches)
}
