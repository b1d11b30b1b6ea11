//! A script written in JavaScript, which is published as it is.

use crate::diagnostic::Diagnostic;
use crate::engine::{Context, Entry};
use crate::runner;
use crate::source::{parent, stem};
use std::sync::Arc;

/// JavaScript elsewhere in a layer belongs to the mod's tools.
pub fn is_source(key: &str) -> bool {
    key.ends_with(".js") && parent(key) == "scripts"
}

pub fn bake(key: &Arc<str>, source: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let code = context.read(source)?;
    runner::check_module(source, &code)?;
    let file = context.emit(stem(key), "mjs", code);
    context.publish(key, Entry::new("script", file));
    Ok(())
}
