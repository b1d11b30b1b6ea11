//! Publishes an MSG file as JSON.

use super::baker::{Baker, in_its_code_page, published};
use super::publish_json;
use crate::config::Config;
use crate::read::messages::Messages;
use crate::read::translated::TextFile;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, Job};
use vaultbake_facts::FactWriter;

pub const BAKER: Baker = Baker {
    extensions: &["msg"],
    code_page: in_its_code_page,
    shape: Some(published::<Messages>),
    ..Baker::new("text", bake)
};

fn bake(config: &Config, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
    let (key, file, mut warnings) = (job.name(), TextFile::read(config, job, context)?, Vec::new());
    let messages = Messages::parse(key, &file.bytes, file.code_page, &mut warnings);
    file.report(warnings, context);
    let messages = messages.map_err(|error| file.relocate(error, context))?;
    context.record_facts(FactWriter::new(key).finish(messages.synopsis()));
    publish_json(BAKER.name, key, &messages, Vec::new(), context);
    Ok(())
}
