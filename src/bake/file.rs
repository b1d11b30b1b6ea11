//! Publishes a file as it is.

use super::baker::Baker;
use super::publish_file;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::Context;
use vaultbake_keys::{extension, stem};

pub const BAKER: Baker = Baker::new("file", |_, job, context| bake(job.name(), context));

fn bake(key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let bytes = context.read(key)?;
    // An output's hash comes before an extension, so it needs one.
    let (stem, extension) = if extension(key).is_empty() { (&**key, "bin") } else { (stem(key), extension(key)) };
    publish_file(BAKER.name, key, context.emit(stem, extension, bytes), context);
    Ok(())
}
