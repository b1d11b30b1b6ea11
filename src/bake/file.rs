//! Publishes a file as it is.

use super::baker::Baker;
use super::publish_file;
use crate::read::translated::TextFile;
use std::sync::Arc;
use vaultbake_engine::Context;
use vaultbake_keys::{extension, stem};

pub const BAKER: Baker = Baker::new("file", |config, job, context| {
    publish(job.name(), TextFile::read(config, job, context)?.bytes, context);
    Ok(())
});

pub fn publish(key: &Arc<str>, bytes: Vec<u8>, context: &mut Context) {
    // An output's hash comes before an extension, so it needs one.
    let (stem, extension) = if extension(key).is_empty() { (&**key, "bin") } else { (stem(key), extension(key)) };
    publish_file(BAKER.name, key, context.emit(stem, extension, bytes), context);
}
