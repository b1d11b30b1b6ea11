//! The names that the editor offers in place of numbers.

use crate::JSON_VERSION;
use crate::text::offset_in;
use encoding_rs::Encoding;
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;

/// Holds each name under its number.
pub type NameList = BTreeMap<i32, String>;

/// The lists of `[sock_monkey.lists]`.
#[derive(Serialize, JsonSchema)]
pub struct SockMonkeyLists {
    version: u32,
    /// For each sort of thing, such as `item`, its names by number.
    lists: BTreeMap<String, NameList>,
}

impl SockMonkeyLists {
    pub fn new(lists: BTreeMap<String, NameList>) -> Self {
        SockMonkeyLists { version: JSON_VERSION, lists }
    }
}

/// The sorts of operand that can have a list. `web/dialects/sock-monkey/opcodes.js` says which operand is which.
pub fn names() -> Vec<&'static str> {
    "blessing curse faction flag item map message prototype quest reputation rumor skill sound spell stat"
        .split(' ')
        .collect()
}

/// A `.lst` has a name on each line, counted from 0. Other files have entries that start a line with
/// `{number}{name}`, as in Arcanum's `.mes` and `.dlg`, or `{number}{sound}{name}` in a `.msg`.
pub fn read(key: &str, bytes: &[u8], code_page: &'static Encoding) -> NameList {
    let (text, ..) = code_page.decode(bytes);
    if key.ends_with(".lst") {
        let names = text.lines().map(|line| line.split(';').next().unwrap_or(line).trim().to_owned());
        return (0..).zip(names).filter(|(_, name)| !name.is_empty()).collect();
    }
    let entry = |entry: &str| {
        let mut fields = entry.split('{').skip(1).map(|field| Some(field.split_once('}')?.0));
        let number = fields.next()??.trim().parse().ok()?;
        let name = fields.nth(usize::from(key.ends_with(".msg")))??;
        Some((number, name.split_whitespace().collect::<Vec<_>>().join(" ")))
    };
    // An entry may run on over several lines, so it is read from the text and not from its line.
    let starts = text.lines().filter(|line| line.trim_start().starts_with('{'));
    starts.filter_map(|line| entry(&text[offset_in(&text, line)..])).collect()
}
