//! Merges files of the mod, and works with git to do so.

mod git;
mod setup;
mod unmerged;

pub use setup::set_up_git;
pub use unmerged::{Unmerged, unmerged_keys};

use crate::bake::Layers;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_merge::{MergeSide, Merged, MergedKind, Merger, Three};

/// `key` gives the kind of file and its code page.
pub fn kind_of(key: &str, layers: &Layers) -> Result<MergedKind, Diagnostic> {
    MergedKind::of(key, layers.config.encodings.of(key)).ok_or_else(|| {
        let message = "`merge` reads MAP, PRO, their JSON sources and MSG; give the file's real name with --path";
        Diagnostic::new(Code::Config, message).at(Location::file(key))
    })
}

pub fn merge(
    kind: MergedKind,
    versions: Three<&[u8]>,
    layers: &Layers,
    choose: &dyn Fn(&str) -> MergeSide,
) -> Result<Merged, Diagnostic> {
    Merger { kind, choose, name_of: &|pid| layers.name_of_pid(pid) }.merge(versions)
}

/// Merges text that cannot be read by its meaning, such as another program's JSON, if its lines have no conflict.
pub fn merge_lines([base, ours, theirs]: Three<&std::path::Path>) -> Option<Vec<u8>> {
    let options = ["merge-file", "--stdout", "--quiet", "--"].map(std::ffi::OsStr::new);
    git::run(".".as_ref(), options.into_iter().chain([ours, base, theirs].map(AsRef::as_ref))).ok()
}
