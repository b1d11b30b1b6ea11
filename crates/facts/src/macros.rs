//! Macros. Their uses outnumber all other facts, and so have a denser form of their own.

use crate::FactSite;
use crate::stored::each;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct MacroDefinition<'a> {
    pub name: &'a str,
    /// The line counts from 1, and the column in bytes from 0.
    pub line: u32,
    pub column: u32,
    /// The body is this integer, perhaps in parentheses.
    pub number: Option<i32>,
    /// The body is this one name, perhaps in parentheses.
    pub alias: Option<&'a str>,
    /// The comment after a number, as far as it is valid UTF-8.
    pub remark: &'a str,
}

/// A macro's name, in a form that is shorter to store than most names are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct MacroHash([u8; 8]);

impl MacroHash {
    pub fn of(name: &[u8]) -> Self {
        MacroHash(xxhash_rust::xxh3::xxh3_64(name).to_le_bytes())
    }
}

/// A step that starts with this is followed by the file, line and column of the next uses. Any other step is a use,
/// of the name that has so many others before it, counting itself.
const MOVE: u32 = 0;

#[derive(Default)]
pub struct MacroLog {
    pub(crate) names: Vec<u8>,
    pub(crate) steps: Vec<u8>,
}

impl MacroLog {
    /// Returns the number by which [`Self::add_use`] knows the name. Each name is added once.
    pub fn add_name(&mut self, name: &[u8]) -> u32 {
        self.names.extend(MacroHash::of(name).0);
        (self.names.len() / size_of::<MacroHash>() - 1) as u32
    }

    /// The arguments are those of [`FactSite::Text`].
    #[inline]
    pub fn move_to(&mut self, file: u32, line: u32, column: u32) {
        [MOVE, file, line, column].into_iter().for_each(|number| self.push(number));
    }

    #[inline]
    pub fn add_use(&mut self, name: u32) {
        self.push(name + 1);
    }

    /// This is postcard's form of a `u32`, written here because its serializer is slow to set up for so little.
    #[inline]
    fn push(&mut self, mut number: u32) {
        while number >= 0x80 {
            self.steps.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.steps.push(number as u8);
    }
}

pub(crate) fn hashes(names: &[u8]) -> impl Iterator<Item = MacroHash> {
    names.as_chunks().0.iter().copied().map(MacroHash)
}

pub(crate) fn sites<'a>(names: &[u8], steps: &[u8], wanted: MacroHash) -> Vec<FactSite<'a>> {
    let Some(wanted) = hashes(names).position(|name| name == wanted) else { return Vec::new() };
    let (mut site, mut found) = (FactSite::WholeFile, Vec::new());
    let mut numbers = each::<u32>(steps);
    while let Some(step) = numbers.next() {
        if step == MOVE {
            let [file, line, column] = std::array::from_fn(|_| numbers.next().unwrap_or_default());
            site = FactSite::Text { file, line, column };
        } else if step as usize == wanted + 1 {
            found.push(site);
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}
