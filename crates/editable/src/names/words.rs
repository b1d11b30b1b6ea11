//! The words for flags and enumerations, and which field takes which kind of name. The viewer reads the same table.

use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use vaultbake_diagnostics::did_you_mean;

#[derive(Deserialize)]
pub struct Words {
    /// Each of these two maps `field` or `parent.field` to a kind.
    pub map_fields: BTreeMap<String, String>,
    pub proto_fields: BTreeMap<String, String>,
    pub flags: BTreeMap<String, FlagWords>,
    pub enumerations: BTreeMap<String, Enumeration>,
}

pub static WORDS: LazyLock<Words> =
    LazyLock::new(|| serde_json::from_str(include_str!("words.json")).expect("the table is ours"));

/// A name, its bits, and the mask of the group in which it excludes the others. A lone flag has 0 there.
#[derive(Deserialize)]
struct Flag(String, u32, #[serde(default)] u32);

#[derive(Deserialize)]
pub struct FlagWords(Vec<Flag>);

#[derive(Deserialize)]
pub struct Enumeration {
    first: i32,
    names: Vec<String>,
}

/// Reads `0x1F`, which JSON itself has no way to write.
pub fn hexadecimal(text: &str) -> Option<u32> {
    u32::from_str_radix(text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))?, 16).ok()
}

fn is_word(known: &str, typed: &str) -> bool {
    known.eq_ignore_ascii_case(&typed.replace([' ', '-'], "_"))
}

fn unknown<'a>(typed: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    match did_you_mean(typed, known.clone()) {
        advice if advice.is_empty() => format!("`{typed}` is not one of {}", Vec::from_iter(known).join(", ")),
        advice => format!("`{typed}` is not known here{advice}"),
    }
}

impl FlagWords {
    pub fn bits<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Result<u32, String> {
        let (mut bits, mut taken) = (0, Vec::<&Flag>::new());
        for typed in names.into_iter().map(str::trim) {
            if let Some(more) = hexadecimal(typed) {
                bits |= more;
                continue;
            }
            let flag = self.0.iter().find(|flag| is_word(&flag.0, typed));
            let flag = flag.ok_or_else(|| unknown(typed, self.0.iter().map(|flag| flag.0.as_str())))?;
            if let Some(rival) = taken.iter().find(|other| other.2 & flag.2 != 0 && other.1 != flag.1) {
                return Err(format!("`{}` and `{}` exclude each other", rival.0, flag.0));
            }
            bits |= flag.1;
            taken.push(flag);
        }
        Ok(bits)
    }

    /// Bits that have no name come last, in hexadecimal.
    pub fn names(&self, bits: u32) -> Vec<String> {
        let set = Vec::from_iter(self.0.iter().filter(|Flag(_, own, group)| bits & (own | group) == *own));
        let rest = set.iter().fold(bits, |rest, flag| rest & !flag.1);
        set.iter().map(|flag| flag.0.clone()).chain((rest != 0).then(|| format!("{rest:#x}"))).collect()
    }

    /// The masks of the groups of bits that hold one choice together.
    pub fn groups(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|flag| flag.2).filter(|&group| group != 0)
    }
}

impl Enumeration {
    pub fn number(&self, typed: &str) -> Result<i32, String> {
        let found = self.names.iter().position(|name| is_word(name, typed));
        found.map(|at| self.first + at as i32).ok_or_else(|| unknown(typed, self.names.iter().map(String::as_str)))
    }

    pub fn name(&self, number: i32) -> Option<&str> {
        self.names.get(usize::try_from(number.checked_sub(self.first)?).ok()?).map(String::as_str)
    }
}
