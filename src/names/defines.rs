//! The plain numbers that a header defines, read without preprocessing it.

use regex::Regex;
use std::sync::LazyLock;

/// Comments and strings come first, so that a definition inside one is passed over.
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    let skipped = r#"/\*(?s:.*?)(?:\*/|\z)|//.*|"(?:\\.|[^"\\\n])*""#;
    let head = r"#[ \t]*define[ \t]+(?<name>[[:word:]]+)[ \t][ \t(]*(?<number>[[:word:]]+)[ \t)]*";
    let end = r"(?://(?<line>.*)|/\*(?<block>(?s:.*?))(?:\*/|\z)|$)";
    Regex::new(&format!("(?mR){skipped}|{head}{end}")).expect("the pattern is valid")
});

/// A definition such as `#define NAME (12) // comment`.
pub struct Define<'t> {
    pub name: &'t str,
    /// The name starts at this offset.
    pub offset: usize,
    pub number: u32,
    pub comment: &'t str,
}

/// Returns the definitions in order, whatever `#if` they are under.
pub fn defines(header: &str) -> impl Iterator<Item = Define<'_>> {
    DEFINITION.captures_iter(header).filter_map(|found| {
        let (name, digits) = (found.name("name")?, found["number"].to_ascii_lowercase());
        let number = digits.strip_prefix("0x").map_or(digits.parse(), |hex| u32::from_str_radix(hex, 16)).ok()?;
        let comment = found.name("line").or(found.name("block")).map_or("", |comment| comment.as_str());
        Some(Define { name: name.as_str(), offset: name.start(), number, comment })
    })
}
