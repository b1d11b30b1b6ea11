//! Checks the objects of an edited map against their prototypes.

use crate::read::references::References;
use rustc_hash::FxHashSet;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_schemas::map::{Map, subtype_tail};

/// A warning for each pid whose records are not as long as the game will take them to be.
pub fn misfits(source: &str, map: &Map, references: &mut References) -> Vec<Diagnostic> {
    let (mut seen, mut warnings) = (FxHashSet::default(), Vec::new());
    super::each_object(map, &mut |field, object| {
        let Some(subtype) = references.subtype(object.pid).filter(|_| seen.insert(object.pid)) else { return };
        let (wanted, given) = (subtype_tail(subtype, map.layout.header.version), object.tail.len());
        if wanted != given {
            let message = format!(
                "field `{}.data`: its length is {given}, but pid {} has the subtype {}, which needs {wanted}; \
                 the game will misread the rest of this map",
                field(),
                object.pid,
                serde_json::json!(subtype),
            );
            warnings.push(Diagnostic::new(Code::OddMap, message).at(Location::file(source)));
        }
    });
    warnings
}
