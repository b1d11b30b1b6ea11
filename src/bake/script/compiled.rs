//! A script that a layer has only as bytecode.

use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::engine::Context;
use std::sync::Arc;

pub fn is_source(_key: &str) -> bool {
    false
}

pub fn bake(_config: &Config, _key: &Arc<str>, _source: &Arc<str>, _context: &mut Context) -> Result<(), Diagnostic> {
    Ok(())
}

/// Of the settings that such a script's outputs depend on.
pub fn settings(config: &Config) -> crate::engine::Digest {
    crate::engine::Digest::of(config.script_encoding.name())
}
