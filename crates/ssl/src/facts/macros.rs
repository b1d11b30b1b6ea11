//! Records where a script's text leads to each macro.

use super::SourceFiles;
use crate::preprocess::Preprocessed;
use rustc_hash::FxHashMap;
use vaultbake_facts::MacroLog;

pub fn record_macros(preprocessed: &Preprocessed, files: &SourceFiles, log: &mut MacroLog) {
    let origins = files.origins;
    // Each name has its number in the log, and the place where it was last noted.
    let mut names = FxHashMap::with_capacity_and_hasher(512, Default::default());
    let (mut current, mut line) = (None, 0);
    for (name, pos) in origins.expansions().chain(preprocessed.asked.tested.iter().copied()) {
        let place @ (source, offset) = origins.written_at(pos);
        let (number, noted_at) = names.entry(name.slot).or_insert_with(|| (log.add_name(name.text), None));
        if noted_at.replace(place) == Some(place) {
            continue;
        }
        if current.replace(place) != Some(place) {
            let column;
            (line, column) = origins.sources[source].unit.text.line_and_column_from(line, offset);
            log.move_to(files.numbers[source], line + 1, column);
        }
        log.add_use(*number);
    }
}
