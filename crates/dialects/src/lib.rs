//! The script languages of other engines: reactions, Sock Monkey and command blocks.
//!
//! Each has a text form and a baked form, and one runtime in `web/dialects/`.

pub mod blocks;
mod convert;
mod cycles;
mod language;
pub mod reactions;
mod report;
pub mod settings;
pub mod sock_monkey;
mod text;

pub use convert::{ConversionPlace, encode, encode_json, form_of, summary, to_json};
pub use language::{Chosen, Form, Language, is_script};
pub use sock_monkey::lists::names as sock_monkey_list_names;

/// The JSON that clients load.
pub mod published {
    pub use super::blocks::json::BlocksJson;
    pub use super::reactions::json::ReactionsJson;
    pub use super::sock_monkey::json::SockMonkeyJson;
    pub use super::sock_monkey::lists::SockMonkeyLists;
}

/// Every JSON form in this crate carries this version.
const JSON_VERSION: u32 = 1;

pub fn is_identifier(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
