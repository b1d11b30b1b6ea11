//! Publishes an EDG file as JSON.

use super::{oddity, parsed, record_companions};
use crate::bake::baker::{Baker, published};
use crate::bake::publish_json;
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;
use vaultbake_diagnostics::{Diagnostic, Location};
use vaultbake_engine::Context;
use vaultbake_keys::{extension, stem};
use vaultbake_schemas::edg::{Edg, EdgeElevation};

const HEXES: std::ops::Range<i32> = 0..200 * 200;

/// An EDG file: how far the view may scroll on a map.
#[derive(Serialize, JsonSchema)]
pub struct Edges {
    /// The key of the map.
    map: String,
    elevations: [EdgeElevation; 3],
}

pub const BAKER: Baker = Baker {
    claims: |key| extension(key) == "edg",
    shape: Some(published::<Edges>),
    ..Baker::new("edges", |_, job, context| bake(job.name(), context))
};

fn bake(key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let Some(Edg { elevations, .. }) = parsed(key, Edg::from_bytes, context)? else { return Ok(()) };
    for (number, elevation) in elevations.iter().enumerate() {
        if let Some(hex) = elevation.areas.iter().flat_map(|area| area.in_order()).find(|hex| !HEXES.contains(hex)) {
            context.report(oddity(
                Location::file(key),
                format!("an edge of elevation {number} is at hex {hex}, off the map"),
            ));
        }
    }
    let map = format!("{}.map", stem(key));
    let imports = vec![map.clone()];
    record_companions(key, &imports, context);
    publish_json(BAKER.name, key, &Edges { map, elevations }, imports, context);
    Ok(())
}
