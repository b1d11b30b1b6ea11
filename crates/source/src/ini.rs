//! The game's own settings files: `fallout2.cfg`, `ddraw.ini` and their like.

use std::path::Path;

/// Returns the text of a settings file, or `None` if it cannot be read.
pub fn read_text(path: &Path) -> Option<String> {
    Some(encoding_rs::WINDOWS_1252.decode(&super::read_file(path).ok()?).0.into_owned())
}

/// The first value of `key` in `section`, both in any letter case.
pub fn value<'a>(text: &'a str, section: &str, key: &str) -> Option<&'a str> {
    let mut is_inside = false;
    text.split(['\r', '\n']).find_map(|line| {
        let line = line.split(';').next()?.trim();
        if let Some(heading) = line.strip_prefix('[') {
            is_inside = heading.split(']').next()?.trim().eq_ignore_ascii_case(section);
        }
        let (name, value) = line.split_once('=')?;
        (is_inside && name.trim_end().eq_ignore_ascii_case(key)).then(|| value.trim_start().trim_matches('"'))
    })
}
