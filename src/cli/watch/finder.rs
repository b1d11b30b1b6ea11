//! Answers the daemon's questions about references, from an index of its own that never holds up a build.

use crate::config::{Config, Overrides};
use crate::daemon::FindReferences;
use crate::index::{self, ModIndex};
use crate::refs::{self, AnswerJson};
use vaultbake_engine::DryRun;

pub fn finder(overrides: Overrides) -> FindReferences {
    let mut kept: Option<(u64, Config, DryRun)> = None;
    // A script may be compiled here, and only the workers' stacks are large enough for that.
    Box::new(move |thing, builds| {
        rayon::scope(|_| {
            let (_, config, run) = match kept.take().filter(|(known, ..)| *known == builds) {
                Some(current) => kept.insert(current),
                None => {
                    let config = Config::load(&overrides)?;
                    let run = index::gather(&config);
                    kept.insert((builds, config, run))
                }
            };
            let index = ModIndex::new(config, run.results());
            let answer = refs::find(&index, thing)?;
            Ok(serde_json::to_string(&AnswerJson::new(&answer, index.tree)).expect("it is plain data"))
        })
    })
}
