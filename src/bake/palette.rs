//! Publishes a PAL file as JSON.

use super::baker::{Baker, published};
use super::publish_json;
use crate::read::palette::parse;
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::colors::{CYCLES, Cycle};
use vaultbake_engine::Context;

pub const BAKER: Baker = Baker {
    extensions: &["pal"],
    shape: Some(published::<PaletteJson>),
    ..Baker::new("palette", |_, job, context| bake(job.name(), context))
};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Palette")]
pub struct PaletteJson<'a> {
    /// Lists the 256 screen colours. Those that `cycles` covers are as the file has them, usually black.
    colors: &'a [[u8; 3]],
    cycles: &'a [Cycle],
}

fn bake(key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let colors = parse(key, &context.read(key)?)?;
    publish_json(BAKER.name, key, &PaletteJson { colors: &colors, cycles: &CYCLES }, Vec::new(), context);
    Ok(())
}
