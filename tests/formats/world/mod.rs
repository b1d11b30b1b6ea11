//! The world's tables. `tests/cases/world` has a clean one of each.

mod commands;
mod damage;
mod traps;
mod values;

use crate::common::repository;
use serde_json::{Value, json};
use vaultbake_diagnostics::{Diagnostic, Position};
use vaultbake_world::TableKind;

fn clean(kind: TableKind) -> String {
    std::fs::read_to_string(repository("tests/cases/world").join(kind.key())).unwrap().replace("\r\n", "\n")
}

/// Returns the JSON, and each warning as `line code: message`.
fn read(kind: TableKind, bytes: impl AsRef<[u8]>) -> (Value, Vec<String>) {
    let (table, warnings) = kind.read("table", bytes.as_ref(), encoding_rs::WINDOWS_1252);
    let describe = |warning: &Diagnostic| {
        let line = if let Position::Text { line, .. } = warning.location.as_ref().unwrap().position { line } else { 0 };
        format!("{line} {}: {}", warning.code.name(), warning.message)
    };
    (json!(table), warnings.iter().map(describe).collect())
}
