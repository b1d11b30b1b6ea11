//! Translations that are kept as gettext `.po` files, in the conventions of BGforge's msg2po.
//!
//! A [`Translation`] gives the game's text files. A [`Template`] is made from the English ones, and updates a `.po`.

pub mod code_page;
mod merge;
mod po;
pub mod settings;
mod template;
#[cfg(test)]
mod tests;
mod translation;
mod writing;

pub use merge::Updated;
pub use template::{Template, differing_messages};
pub use translation::{Progress, Translation};

use vaultbake_keys::{extension, file_stem, parent};

/// The folder of a layer that has the `.po` files and their template.
pub const FOLDER: &str = "text/po";
/// The comment that marks a message which is empty, since gettext keeps the empty text for its header.
const LEAVE_EMPTY: &str = "LEAVE empty space in translation";
/// An entry with this context has the female form of the entry with the same English text.
const FEMALE: &str = "female";

const LANGUAGE_CODES: [(&str, &str); 13] = [
    ("cs", "czech"),
    ("de", "german"),
    ("es", "spanish"),
    ("fr", "french"),
    ("hu", "hungarian"),
    ("it", "italian"),
    ("pl", "polish"),
    ("pt", "portuguese"),
    ("pt_br", "portuguese"),
    ("ru", "russian"),
    ("sv", "swedish"),
    ("uk", "ukrainian"),
    ("vi", "vietnamese"),
];

/// If the file with this key is a translation, returns the folder of `text/` that it is the source of.
pub fn language_of(key: &str) -> Option<&str> {
    let name = (parent(key) == FOLDER && extension(key) == "po").then(|| file_stem(key))?;
    Some(LANGUAGE_CODES.iter().find(|(code, _)| *code == name).map_or(name, |(_, language)| language))
}

/// Whether a translation can hold a file of this name.
pub fn is_translatable(name: &str) -> bool {
    matches!(extension(name), "msg" | "sve" | "txt")
}

/// The file that sfall reads in place of this one for a woman. Names start below a language's folder.
pub fn female_name(name: &str) -> Option<String> {
    let (folder, rest) = name.split_once('/')?;
    matches!(folder, "cuts" | "dialog").then(|| format!("{folder}_female/{rest}"))
}
