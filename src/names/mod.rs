//! Progressive naming of scripts that have no source.
//!
//! A `Study` is one script with its names file and with the names that the layers suggest. A
//! `Workspace` is the studies that a command needs and the mod's own file; it edits and reports.

mod calls;
mod edit;
mod file;
mod pattern;
mod report;
mod seeds;
mod study;
mod view;
mod workspace;

#[cfg(fuzzing)]
pub use file::NamesFile;
pub use file::Status;
pub use report::{OtherMention, OtherMentions};
pub use study::{Study, is_compiled_script};
pub use view::view;
pub use workspace::Workspace;

use crate::config::Config;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_engine::{Context, SharedFiles};
use vaultbake_source::Tree;
use vaultbake_ssl::decompile::CompiledScript;

/// Holds the lines that a command prints, or its error.
type Lines = Result<Vec<String>, Diagnostic>;

fn refusal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Names, message)
}

/// Renames an item of the script with this key. `from` is its identity or its current name.
pub fn rename(config: &Config, tree: &Tree, key: &str, from: &str, to: &str) -> Result<(), Diagnostic> {
    if !is_compiled_script(key) || tree.winner(key).is_none() {
        return Err(refusal(format!("no layer has a compiled script `{key}`")));
    }
    let shared = SharedFiles::default();
    let mut context = Context::new(tree, &shared);
    let study = Study::load(config, CompiledScript::read(key, context.read(key)?)?, None, &mut context)?;
    let mut workspace = Workspace::open(config, tree, context, Some(study))?;
    workspace.rename(from, to, None)?;
    workspace.save()
}
