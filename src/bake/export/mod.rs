//! Further outputs, in other programs' formats, for those who ask under `[export]`.

pub mod darkfo;
pub mod tiled;

use super::Kind;
use crate::config::Config;
use serde_json::Value;
use vaultbake_engine::{Digest, Job};

/// Returns the jobs that export what `jobs` make. `art` covers the settings of whatever art a map may use.
pub fn jobs(config: &Config, jobs: &[Job], art: Digest) -> Vec<Job> {
    let maps = jobs.iter().filter(|job| config.export.tiled && Kind::of(job) == Kind::Map);
    let darkfo = config.export.darkfo.iter().flat_map(|_| darkfo::jobs(jobs));
    maps.map(|map| tiled::job(map, art)).chain(darkfo).collect()
}

/// Returns one object that has the fields of both.
fn joined(mut first: Value, second: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (first.as_object_mut(), second) {
        fields.extend(more);
    }
    first
}
