//! Answers the viewer's questions about a script's conversation.

use crate::config::{Config, Overrides};
use crate::conversations::{DEFAULT_BUDGET, ModExplorer, find_script, graph_json};
use crate::daemon::FindReferences;
use crate::index::{self, ModIndex};
use vaultbake_diagnostics::{Code, Diagnostic};

pub fn explorer(overrides: Overrides) -> FindReferences {
    // Only the workers' stacks are large enough to compile a script.
    Box::new(move |key, _| {
        rayon::scope(|_| {
            let config = Config::load(&overrides)?;
            let run = index::gather(&config);
            let index = ModIndex::new(&config, run.results());
            let script = find_script(&index, key).map_err(|error| Diagnostic { code: Code::UnknownThing, ..error })?;
            graph_json(&ModExplorer::new(&index, DEFAULT_BUDGET), script)
        })
    })
}
