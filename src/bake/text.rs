//! Publishes an MSG file as JSON.

use super::baker::{Baker, in_its_code_page, published};
use super::publish_json;
use crate::config::Config;
use crate::read::messages::Messages;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::Context;
use vaultbake_facts::FactWriter;

pub const BAKER: Baker = Baker {
    extensions: &["msg"],
    code_page: in_its_code_page,
    shape: Some(published::<Messages>),
    ..Baker::new("text", |config, job, context| bake(config, job.name(), context))
};

fn bake(config: &Config, key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let mut warnings = Vec::new();
    let messages = Messages::parse(key, &context.read(key)?, config.encodings.of(key), &mut warnings);
    warnings.into_iter().for_each(|warning| context.report(warning));
    let messages = messages?;
    context.record_facts(FactWriter::new(key).finish(messages.synopsis()));
    publish_json(BAKER.name, key, &messages, Vec::new(), context);
    Ok(())
}
