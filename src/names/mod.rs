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
pub use study::{Study, is_compiled_script};
pub use view::view;
pub use workspace::Workspace;

use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic};
use crate::engine::{Context, SharedFiles};
use crate::source::Tree;
use crate::ssl::decompile::Script;
use std::sync::Mutex;

fn refusal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Names, message)
}

/// Renames an item of the script with this key. `from` is its identity or its current name.
pub fn rename(config: &Config, tree: &Tree, key: &str, from: &str, to: &str) -> Result<(), Diagnostic> {
    // Of two renames at once, the second must see the first.
    static EDITING: Mutex<()> = Mutex::new(());
    let _turn = EDITING.lock();
    if !is_compiled_script(key) || tree.winner(key).is_none() {
        return Err(refusal(format!("no layer has a compiled script `{key}`")));
    }
    let shared = SharedFiles::default();
    let mut context = Context::new(tree, &shared);
    let study = Study::load(config, Script::read(key, context.read(key)?)?, None, &mut context)?;
    let mut workspace = Workspace::open(config, context, Some(study))?;
    workspace.rename(from, to, None)?;
    workspace.save()
}
