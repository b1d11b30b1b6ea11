//! The names of inputs, and their parts.
//!
//! A file in the layers goes by its *key*: its path in lower case, with `/`. A name that starts with
//! `/` is that of a file outside them.

mod map;

pub use map::KeyMap;

pub fn is_outside(name: &str) -> bool {
    name.starts_with('/')
}

pub fn parent(name: &str) -> &str {
    &name[..name.bytes().rposition(|byte| byte == b'/').unwrap_or(0)]
}

/// The last part of a key, or of a path as someone typed it.
pub fn file_name(name: &str) -> &str {
    &name[name.bytes().rposition(is_separator).map_or(0, |at| at + 1)..]
}

/// Returns the extension without its dot. It is empty if the file's name has none.
pub fn extension(name: &str) -> &str {
    let mark = name.bytes().rposition(|byte| byte == b'.' || is_separator(byte));
    mark.and_then(|at| name[at..].strip_prefix('.')).unwrap_or_default()
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b'/' | b'\\')
}

/// The name may be in any letter case.
pub fn has_extension(name: &str, wanted: &str) -> bool {
    extension(name).eq_ignore_ascii_case(wanted)
}

/// Returns all of `name` but its extension, such as `art/items/knife`.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').filter(|_| file_name(name).contains('.')).map_or(name, |(stem, _)| stem)
}

/// Returns the name without folders or extension, such as `knife`.
pub fn file_stem(name: &str) -> &str {
    stem(file_name(name))
}

/// Joins `path` to `folder`, in lower case with `/`. Any `..` that is left comes first.
pub fn normalize(folder: &str, path: &str) -> String {
    let mut joined = String::with_capacity(folder.len() + path.len() + 1);
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if !joined.is_empty() && joined.rsplit('/').next() != Some("..") => {
                joined.truncate(parent(&joined).len())
            }
            _ => {
                if !joined.is_empty() {
                    joined.push('/');
                }
                joined.push_str(part);
            }
        }
    }
    if joined.is_ascii() {
        joined.make_ascii_lowercase();
        joined
    } else {
        joined.to_lowercase()
    }
}

/// Spells a name as a relative URL path, unescaped. The name of a file outside the layers starts with `@` and climbs
/// with `@up`, because a browser would resolve `..` itself.
pub fn url_path(name: &str) -> String {
    match name.strip_prefix('/') {
        Some(outside) => {
            let parts: Vec<_> =
                outside.split(['/', '\\']).map(|part| if part == ".." { "@up" } else { part }).collect();
            format!("@{}", parts.join("/"))
        }
        None => name.to_owned(),
    }
}

/// The scan skips hidden folders, and never climbs.
pub fn is_scanned(key: &str) -> bool {
    !key.starts_with("../") && !parent(key).split('/').any(|folder| folder.starts_with('.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_backslashes_never_matter() {
        assert_eq!(normalize("", "ART\\CRITTERS\\HMJMPSAA.FRM"), "art/critters/hmjmpsaa.frm");
        assert_eq!(normalize("town", "..\\\\Headers/./Prices.H"), "headers/prices.h");
        assert_eq!(normalize("a", "../../../b/../c"), "../../c");
        assert_eq!(normalize("", "ÉTÉ.msg"), "été.msg");
    }

    #[test]
    fn only_the_last_part_of_a_name_has_an_extension() {
        let parts = |name| [file_name(name), stem(name), file_stem(name), extension(name)];
        assert_eq!(parts("maps/den.map.json"), ["den.map.json", "maps/den.map", "den.map", "json"]);
        assert_eq!(parts("v1.2/readme"), ["readme", "v1.2/readme", "readme", ""]);
        assert_eq!(parts("..\\Scripts\\Door.INT"), ["Door.INT", "..\\Scripts\\Door", "Door", "INT"]);
    }
}
