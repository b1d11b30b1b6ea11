//! Windows takes a path of over 260 characters only in its verbatim spelling, `\\?\C:\...`.
//!
//! We keep every path in the plain spelling, so that a folder is always a prefix of the files in it. The standard
//! library adds the mark where it is needed.

use std::path::{Path, PathBuf};

/// Windows leaves room in a folder's path for a short file name.
const LONGEST_PLAIN_FOLDER: usize = 247;

/// A path keeps its mark if it would mean something else without, as one that ends in a dot does.
pub fn plain_spelling(path: PathBuf) -> PathBuf {
    let plain = path.to_str().filter(|_| cfg!(windows)).and_then(without_mark).map(PathBuf::from);
    plain.filter(|plain| std::path::absolute(plain).is_ok_and(|meant| meant == *plain)).unwrap_or(path)
}

/// The spelling of an absolute folder for a library that hands it straight to the system.
pub fn system_spelling(folder: &Path) -> PathBuf {
    let long = folder.to_str().filter(|text| cfg!(windows) && text.len() > LONGEST_PLAIN_FOLDER);
    long.map_or_else(|| folder.into(), |text| with_mark(text).into())
}

fn without_mark(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(shared) => Some(format!(r"\\{shared}")),
        None => (rest.get(1..3) == Some(r":\")).then(|| rest.to_owned()),
    }
}

fn with_mark(path: &str) -> String {
    let path = path.replace('/', r"\");
    match path.strip_prefix(r"\\") {
        Some(rest) if rest.starts_with(r"?\") => path,
        Some(shared) => format!(r"\\?\UNC\{shared}"),
        None => format!(r"\\?\{path}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drive_and_a_share_have_both_spellings() {
        for (plain, verbatim) in [(r"C:\mod\a", r"\\?\C:\mod\a"), (r"\\server\mods\a", r"\\?\UNC\server\mods\a")] {
            assert_eq!(without_mark(verbatim).unwrap(), plain);
            assert_eq!([plain, verbatim, &plain.replace('\\', "/")].map(with_mark), [verbatim; 3]);
        }
        assert_eq!(without_mark(r"\\?\Volume{1}\mod"), None);
    }

    #[cfg(windows)]
    #[test]
    fn length_is_no_reason_to_keep_the_mark() {
        let long = format!(r"C:\{}a", r"folder\".repeat(50));
        assert_eq!(plain_spelling(system_spelling(Path::new(&long))), Path::new(&long));
        assert_eq!(plain_spelling(r"\\?\C:\mod.".into()), Path::new(r"\\?\C:\mod."));
    }
}
