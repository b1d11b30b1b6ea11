//! The lines with which a repository's own build runs sslc, and the scripts that each is for.

use super::{depth, is_inside};
use crate::read::game_data::is_for_tools;
use globset::GlobBuilder;
use vaultbake_keys::{extension, file_name, normalize, parent};
use vaultbake_source::Tree;

pub struct CompileLine {
    /// This is the file's name and the line's number.
    pub place: String,
    pub is_of_ci: bool,
    pub optimize: Option<u8>,
    pub short_circuit: bool,
    /// For each source, whether the line compiles it. A line that does not show which ones is for all.
    pub covers: Vec<bool>,
}

impl CompileLine {
    pub fn flags(&self) -> String {
        let level = self.optimize.map(|level| format!("-O{level} and ")).unwrap_or_default();
        level + if self.short_circuit { "-s" } else { "no -s" }
    }
}

/// The lines of the mod's CI come first. `sources` are keys of `whole`.
pub fn find(whole: &Tree, sources: &[String]) -> Vec<CompileLine> {
    // The mod may be one folder of its repository.
    let mut above = whole.roots.layers[0].ancestors().enumerate();
    let repository = above.find(|(_, folder)| [".git", ".github"].iter().any(|name| folder.join(name).exists()));
    let of_ci = repository.map(|(climbs, folder)| {
        find_in(&Tree::of_folder(&folder.join(".github")), &format!("{}.github/", "../".repeat(climbs)), sources)
    });
    of_ci.into_iter().flatten().chain(find_in(whole, "", sources)).collect()
}

fn find_in(tree: &Tree, ci_folder: &str, sources: &[String]) -> Vec<CompileLine> {
    let is_script = |key: &str| {
        matches!(extension(key), "sh" | "bat" | "cmd" | "ps1" | "yml" | "yaml" | "mk") || file_name(key) == "makefile"
    };
    let keys = tree.keys().map(|(key, _)| key).filter(|key| !parent(key).split('/').any(is_for_tools));
    let mut scripts = Vec::from_iter(keys.filter(|key| is_script(key)));
    scripts.sort_by_key(|key| depth(key));
    let (is_of_ci, mut found) = (!ci_folder.is_empty(), Vec::new());
    for key in scripts {
        let bytes = tree.require(key).unwrap_or_default();
        let (mut folder, mut looped) = (if is_of_ci { "" } else { parent(key) }.to_owned(), Vec::new());
        for (index, line) in encoding_rs::WINDOWS_1252.decode(&bytes).0.lines().enumerate() {
            let (named, mut words) = (source_patterns(line), line.split_whitespace());
            match &*words.next().unwrap_or_default().to_lowercase() {
                "cd" | "pushd" => folder = fixed_ending(words.next_back().unwrap_or_default()),
                "popd" => folder.clear(),
                "for" | "foreach" => looped = named.clone(),
                _ => {}
            }
            if let Some((optimize, short_circuit)) = flags_of(line) {
                let covers = covered(if named.is_empty() { &looped } else { &named }, &folder, sources);
                let place = format!("{ci_folder}{}:{}", tree.display_name(key), index + 1);
                found.push(CompileLine { place, is_of_ci, optimize, short_circuit, covers });
            }
        }
    }
    found
}

/// The part of a typed path that comes after any variable or `..`.
fn fixed_ending(typed: &str) -> String {
    let path = normalize("", typed.trim_matches(['"', '\'']));
    let mut parts = Vec::from_iter(path.rsplit('/').take_while(|part| *part != ".." && !part.contains(['$', '%'])));
    parts.reverse();
    parts.join("/")
}

/// The sources that a line names, as globs.
fn source_patterns(line: &str) -> Vec<String> {
    let words = line.split(|letter: char| letter.is_whitespace() || "();,".contains(letter));
    words.map(fixed_ending).filter(|path| extension(path) == "ssl").collect()
}

/// Takes the narrowest reading that leaves a source: the patterns within the folder, then anywhere, and then the folder.
fn covered(patterns: &[String], folder: &str, sources: &[String]) -> Vec<bool> {
    let matching = |start: &str| {
        let glob = |pattern: &String| {
            GlobBuilder::new(&format!("**/{}", normalize(start, pattern))).literal_separator(true).build()
        };
        let globs = Vec::from_iter(patterns.iter().flat_map(glob).map(|glob| glob.compile_matcher()));
        Vec::from_iter(sources.iter().map(|source| globs.iter().any(|glob| glob.is_match(source))))
    };
    let is_below = |source: &String| is_inside(source, folder) || source.contains(&format!("/{folder}/"));
    let readings = [matching(&globset::escape(folder)), matching(""), sources.iter().map(is_below).collect()];
    readings.into_iter().find(|covers| covers.contains(&true)).unwrap_or_else(|| vec![true; sources.len()])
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
    let is_sslc = flags.len() > 1 || !flags.is_empty() && !source_patterns(line).is_empty();
    is_sslc.then(|| (flags.iter().find_map(level), flags.contains(&"-s")))
}
