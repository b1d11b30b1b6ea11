//! Tells the game's data from the other files of a repository, by their paths.

use vaultbake_editable::Format;
use vaultbake_keys::{extension, file_name, parent};

/// The folders above a key, nearest first and ending with the empty one.
pub fn ancestors(key: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(parent(key)), |folder| (!folder.is_empty()).then(|| parent(folder)))
}

/// If a file is game data, returns the folder that the game would have to search to find it.
pub fn data_root(key: &str) -> Option<&str> {
    let folder = match extension(key) {
        _ if Format::of(key) == Some(Format::Frm) => "art",
        _ if file_name(key) == "scripts.lst" => "scripts",
        "int" if file_name(parent(key)) == "scripts" => "scripts",
        "map" => "maps",
        "pro" => "proto",
        "msg" => "text",
        "po" if file_name(parent(key)) == "po" => "text",
        "acm" => "sound",
        _ => return None,
    };
    ancestors(key).find(|above| file_name(above) == folder).map(parent)
}

/// Whether a folder of this name has tests, or what a repository's tools need.
pub fn is_for_tools(folder_name: &str) -> bool {
    matches!(folder_name, "test" | "tests" | "testing" | "fixtures" | "node_modules" | "__pycache__")
}

/// Whether a file is a test, a source or a part of a repository's own machinery, which no player needs.
pub fn is_for_authors(key: &str) -> bool {
    const EXTENSIONS: &str =
        "bak bat c cc cmd cpp cs iss json kra lock mjs orig patch ps1 psd py rs sh tmp ts tssl xcf yaml yml";
    parent(key).split('/').any(is_for_tools)
        || matches!(file_name(key), "makefile" | "dockerfile" | "thumbs.db")
        || EXTENSIONS.split(' ').any(|known| known == extension(key))
}
