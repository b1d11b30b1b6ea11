//! What differs on Windows. The tests that need none of its functions run on every system.

#[path = "../common/mod.rs"]
mod common;

#[cfg(windows)]
mod console;
#[cfg(windows)]
mod drives;
mod letter_case;
mod long_paths;
#[cfg(windows)]
mod open_files;
mod stand_in;

use common::Project;
use common::watching::eventually;

const PLAYABLE: &str = "layers = ['data']\n[game]\nfolder = 'play'\narchive = 'play.dat'";

fn script(shown: &str) -> String {
    format!("procedure start begin display_msg({shown}); end\n")
}

fn message(text: &str) -> String {
    format!("{{1}}{{}}{{{text}}}")
}

/// Waits for a watcher to give a file this text.
#[track_caller]
fn until_text(project: &Project, path: &str, text: &str) {
    eventually(path, || std::fs::read(project.path(path)).is_ok_and(|bytes| bytes == text.as_bytes()));
}
