//! Reads the lists, in which a thing's number is its position.

use super::aspect;
use crate::config::Config;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_engine::{Context, Digest};
use vaultbake_schemas::lst;

pub const SCRIPTS: &str = "scripts/scripts.lst";

#[derive(Default)]
pub struct List {
    pub lines: Vec<String>,
}

impl List {
    pub fn parse(config: &Config, key: &str, bytes: &[u8]) -> Result<List, Diagnostic> {
        let (text, ..) = config.encodings.of(key).decode(bytes);
        match lst::lines(&text) {
            Ok(lines) => Ok(List { lines: lines.into_iter().map(str::to_owned).collect() }),
            Err(error) => {
                Err(Diagnostic::new(Code::Malformed, error.problem).at(Location::in_text(key, &text, error.offset)))
            }
        }
    }

    pub fn digest(&self, lines: &[u32]) -> Digest {
        Digest::of(lines.iter().map(|&line| self.lines.get(line as usize)).collect::<Vec<_>>())
    }
}

/// A broken list reads as an empty one here: its own job reports the error.
pub fn consult(config: &Config, key: &str, context: &mut Context) -> Option<Arc<List>> {
    context.consult(key, aspect::LIST, |bytes| List::parse(config, key, &bytes).unwrap_or_default()).ok()?
}
