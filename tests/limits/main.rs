//! Tests the limits of `docs/setup/limits.md`, each from both sides where staying inside it is cheap. The compiler's
//! limits are in `tests/scripts/limits.rs`.

mod bytecode;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod scripts;

use common::Run;

#[track_caller]
fn assert_refused(run: Run, reason: &str) {
    assert!(run.status != 0 && (run.stderr.contains(reason) || run.stdout.contains(reason)), "{run:?}");
}
