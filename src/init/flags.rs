//! The flags with which a repository's own build runs sslc. `-s` changes what scripts do.

use super::depth;
use vaultbake_keys::{extension, file_name};
use vaultbake_source::Tree;

pub struct Flags {
    pub optimize: Option<u8>,
    pub short_circuit: bool,
    /// Names the file in which the flags were found.
    pub origin: String,
}

/// Takes the flags from the mod's CI if it has any, or else from its shallowest build script.
pub fn find(whole: &Tree) -> Option<Flags> {
    // The mod may be one folder of its repository.
    let mut above = whole.roots.layers[0].ancestors().enumerate();
    let repository = above.find(|(_, folder)| [".git", ".github"].iter().any(|name| folder.join(name).exists()));
    let of_ci = repository.and_then(|(climbs, folder)| {
        find_in(&Tree::of_folder(&folder.join(".github")), &format!("{}.github/", "../".repeat(climbs)))
    });
    of_ci.or_else(|| find_in(whole, ""))
}

fn find_in(tree: &Tree, folder: &str) -> Option<Flags> {
    let is_script = |key: &str| {
        matches!(extension(key), "sh" | "bat" | "cmd" | "ps1" | "yml" | "yaml" | "mk") || file_name(key) == "makefile"
    };
    let mut scripts: Vec<_> = tree.keys().map(|(key, _)| key).filter(|key| is_script(key)).collect();
    scripts.sort_by_key(|key| depth(key));
    scripts.into_iter().find_map(|key| {
        let bytes = tree.require(key).ok()?;
        let (optimize, short_circuit) = encoding_rs::WINDOWS_1252.decode(&bytes).0.lines().find_map(flags_of)?;
        Some(Flags { optimize, short_circuit, origin: format!("{folder}{}", tree.display_name(key)) })
    })
}

/// If the line runs sslc, returns the level of `-O` and whether `-s` is given.
pub fn flags_of(line: &str) -> Option<(Option<u8>, bool)> {
    let mut words = line.split_whitespace().peekable();
    if words.peek().is_some_and(|word| word.starts_with(['#', ':']) || word.eq_ignore_ascii_case("rem")) {
        return None;
    }
    words.find(|word| ["compile", "sslc"].iter().any(|name| word.to_lowercase().contains(name)))?;
    let is_flag = |word: &&str| word.starts_with("-O") || ["-l", "-q", "-n", "-p", "-s"].contains(word);
    let flags: Vec<&str> = words.filter(is_flag).collect();
    let level = |flag: &&str| match flag.strip_prefix("-O")? {
        "" => Some(2),
        level => level.parse().ok().filter(|level| *level <= 3),
    };
    // A single flag, as in `wget $SSLC_URL -O sslc`, may be another program's.
    (flags.len() > 1).then(|| (flags.iter().find_map(level), flags.contains(&"-s")))
}
