//! A script written in JavaScript, which is published as it is.

use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, ManifestEntry};
use vaultbake_keys::{parent, stem};
use vaultbake_runner as runner;

/// JavaScript elsewhere in a layer belongs to the mod's tools.
pub fn is_source(key: &str) -> bool {
    key.ends_with(".js") && parent(key) == "scripts"
}

pub fn bake(key: &Arc<str>, source: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let code = context.read(source)?;
    runner::check_module(source, &code)?;
    let file = context.emit(stem(key), "mjs", code);
    context.publish(key, ManifestEntry::new(super::BAKER.name, file));
    Ok(())
}
