//! Plans and bakes the script languages of other engines.

use super::plan::Source;
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::engine::{Context, Job};

pub const KINDS: &[&str] = &[];

pub fn is_source(_key: &str) -> bool {
    false
}

pub fn jobs(_config: &Config, _sources: Vec<Source>, _context: &mut Context) -> Vec<Job> {
    Vec::new()
}

pub fn bake(_config: &Config, _job: &Job, _context: &mut Context) -> Result<(), Diagnostic> {
    Ok(())
}

pub fn digest(_config: &Config, _name: &str, _parts: &[u32], _context: &mut Context) -> Option<crate::engine::Digest> {
    None
}
