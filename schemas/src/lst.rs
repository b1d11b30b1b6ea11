//! An LST file has one name on each line. A thing's number is its position, so blank and repeated lines count.

use crate::TextError;
use std::ops::Range;

pub fn lines(text: &str) -> Result<Vec<&str>, TextError> {
    TextError::refuse_binary(text)?;
    TextError::refuse_lone_cr(text)?;
    TextError::refuse_many_lines(text)?;
    Ok(text.lines().collect())
}

/// Returns where the first word of each line lies. What follows that word is a number or a comment.
pub fn name_ranges(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    text.split(|&byte| byte == b'\n').map(|line| {
        let line = line.trim_ascii_start();
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        start..start + line.iter().take_while(|byte| !b" ,;#\t\r".contains(byte)).count()
    })
}

/// The file name or stem on a line of an art list. The engine keeps 12 characters.
pub fn art_name(line: &str) -> &str {
    let name = line.split([' ', ',', ';', '\t', '\r']).next().unwrap_or_default();
    name.char_indices().nth(12).map_or(name, |(end, _)| &name[..end])
}

/// The line of `critters.lst` whose art stands in for some of this one's animations.
pub fn critter_alias(line: &str) -> Option<usize> {
    line.split_once(',').map(|(_, rest)| leading_number(rest) as usize & 0xFFF)
}

pub fn proto_name(line: &str) -> &str {
    line.split([' ', '\r']).next().unwrap_or_default()
}

/// The stem on a line of `scripts.lst`, if the line names a script.
pub fn script_stem(line: &str) -> Option<&str> {
    line.as_bytes().windows(4).position(|part| part.eq_ignore_ascii_case(b".int")).map(|end| line[..end].trim_start())
}

/// Whether sfall runs the script with this lower-case stem though `scripts.lst` lacks it: a global script or a hook.
pub fn runs_unlisted(stem: &str) -> bool {
    stem.starts_with("gl") || stem.starts_with("hs_")
}

/// How many local variables a line of `scripts.lst` gives its script.
pub fn script_local_vars(line: &str) -> u32 {
    match line.split_once("local_vars=") {
        Some((_, rest)) if line.contains('#') => leading_number(rest),
        _ => 0,
    }
}

fn leading_number(text: &str) -> u32 {
    text.trim_start().split(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse().ok()).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_lines_count_and_the_last_newline_is_optional() {
        assert_eq!(lines("a\r\n\r\na").unwrap(), ["a", "", "a"]);
        assert_eq!(lines("a\n\n").unwrap(), ["a", ""]);
    }

    #[test]
    fn each_kind_of_list_ends_its_names_in_its_own_way() {
        assert_eq!(art_name("wall.frm;north"), "wall.frm");
        assert_eq!(art_name("averylongname.frm"), "averylongnam");
        assert_eq!(proto_name("a;b.pro note"), "a;b.pro");
        assert_eq!(script_stem("Ferry.INT ; the ferry.int"), Some("Ferry"));
        assert_eq!(script_stem("; nothing"), None);
        assert_eq!(critter_alias("nfpeas,11,1"), Some(11));
        assert_eq!(critter_alias("nfpeas"), None);
    }

    #[test]
    fn local_vars_count_only_beside_a_hash() {
        assert_eq!(script_local_vars("a.int ; x # local_vars=12 "), 12);
        assert_eq!(script_local_vars("a.int ; local_vars=12"), 0);
    }
}
