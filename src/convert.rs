//! Turns any file that has an editable form into that form and back, by the file's name.

use crate::config::Config;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_dialects as dialect;
use vaultbake_editable::{self as editable, Format};

fn format_of(name: &str) -> Result<Format, Diagnostic> {
    Format::of(name).ok_or_else(|| {
        let message = "only MAP, PRO, FRM, FR0-FR5, PAL and script files have an editable form";
        Diagnostic::new(Code::InvalidUse, message).at(Location::file(name))
    })
}

pub fn to_json(name: &str, bytes: &[u8], config: &Config) -> Result<String, Diagnostic> {
    match dialect::is_script(name) {
        true => Ok(dialect::to_json(name, bytes, &config.dialect_place(name.as_ref()))? + "\n"),
        false => editable::decode(format_of(name)?, name, bytes),
    }
}

pub fn to_game_file(name: &str, json: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    match dialect::is_script(name) {
        true => dialect::encode_json(name, json),
        false => editable::encode(format_of(name)?, name, json),
    }
}
