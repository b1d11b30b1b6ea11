//! Further outputs, in other programs' formats, for those who ask under `[export]`.

pub mod darkfo;
pub mod tiled;

use crate::config::Config;
use crate::engine::{Digest, Job};

/// The exports of what `jobs` make. `art` covers the settings of whatever art a map may use.
pub fn jobs(config: &Config, jobs: &[Job], art: Digest) -> Vec<Job> {
    let maps = jobs.iter().filter(|job| config.export.tiled && job.kind == "map");
    let darkfo = config.export.darkfo.iter().flat_map(|_| darkfo::jobs(jobs));
    maps.map(|map| tiled::job(map, art)).chain(darkfo).collect()
}
