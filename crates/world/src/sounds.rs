//! `sndlist.lst`: a count, and then four lines for each sound effect.

use crate::AtLine;
use crate::syntax::fields::TableValue;
use crate::syntax::text::TableText;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct SoundTable {
    pub sounds: Vec<ListedSound>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ListedSound {
    /// The key of the sound.
    pub sound: AtLine<String>,
    /// Its size in bytes once decoded.
    pub decoded_size: i32,
    pub file_size: i32,
}

/// sfall's `AutoSearchSFX` has the game list the folder instead.
const UNLESS_SFALL: &str = "unless sfall has it ignore this list";

impl SoundTable {
    pub(crate) fn read(text: &TableText) -> Self {
        let lines = text.lines.iter().map(|line| TableValue { text, line: line.number, rest: &line.whole });
        let lines = Vec::from_iter(lines);
        let Some((first, records)) = lines.split_first() else { return SoundTable { sounds: Vec::new() } };
        if text.has_utf8_mark {
            text.warn_of_mark("the game reads the count as 0");
        }
        let (count, present) = (first.number_in(first.rest).max(0) as usize, records.len() / 4);
        if count != present {
            let effect = if count < present { "plays none of the others" } else { "may not find some" };
            first.warn(format!(
                "the count is {count} and {present} sounds follow, so the game {effect}, {UNLESS_SFALL}"
            ));
        }
        let sounds = Vec::from_iter(records.chunks_exact(4).take(count).map(|record| ListedSound {
            sound: record[0].at(format!("sound/sfx/{}", record[0].rest.trim_end_matches('\n').to_lowercase())),
            decoded_size: record[1].number_in(record[1].rest),
            file_size: record[2].number_in(record[2].rest),
        }));
        for ListedSound { sound, .. } in sounds.iter().filter(|listed| listed.sound.value.ends_with([' ', '\t'])) {
            text.warn(
                sound.line,
                format!("the game keeps the white space in this name, and misses the sound, {UNLESS_SFALL}"),
            );
        }
        // Where `_` sorts depends on which case a build of the game compares in, so either order passes.
        let is_before = |a: &str, b: &str| a < b && a.to_ascii_uppercase() < b.to_ascii_uppercase();
        for pair in sounds.windows(2).filter(|pair| is_before(&pair[1].sound.value, &pair[0].sound.value)) {
            let message =
                format!("this is out of alphabetical order, so the game's search may miss it, {UNLESS_SFALL}");
            text.warn(pair[1].sound.line, message);
        }
        SoundTable { sounds }
    }
}
