//! Keeps a mod's text from acting as a command to a terminal, or to a CI runner that reads the log.

use regex::{Captures, Regex};
use std::sync::LazyLock;

const STAND_IN: &str = "\u{FFFD}";

/// Makes text harmless where it must not start a new line either.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, STAND_IN)
}

/// Keeps tabs and line ends. A carriage return alone would let later text cover earlier text.
pub fn without_controls(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        let is_layout = matches!(letter, '\t' | '\n') || text[at..].starts_with("\r\n");
        if letter.is_control() && !is_layout { kept.push_str(STAND_IN) } else { kept.push(letter) }
    }
    kept
}

/// GitHub obeys `::name` at the start of a line and `##[name]` anywhere, and Azure `##vso[name]`. A space breaks each.
pub fn without_log_commands(text: &str) -> String {
    static COMMAND: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)(^\s*:)(:[A-Za-z])|(##)((?i:vso)?\[)").expect("the pattern is valid"));
    // Most runs are spared the time that compiling the pattern takes.
    if !text.contains("::") && !text.contains("##") {
        return text.to_owned();
    }
    COMMAND.replace_all(text, |found: &Captures| found.extract::<2>().1.join(" ")).into_owned()
}

pub fn plain_text(text: &str) -> String {
    without_log_commands(&without_controls(text))
}

/// Does what [`plain_text`] does, for text in a code page. A terminal acts only on the parts that are valid as UTF-8.
pub fn plain_bytes(text: &[u8]) -> Vec<u8> {
    text.utf8_chunks().flat_map(|chunk| [plain_text(chunk.valid()).as_bytes(), chunk.invalid()].concat()).collect()
}

/// Escapes more of the JSON without changing its value, because JSON's own rules cover only the controls below a space.
pub fn plain_json(json: &str) -> String {
    let mut kept = String::with_capacity(json.len());
    for letter in json.chars() {
        let opens_command = letter == '['
            && ["##", "##vso"].iter().any(|mark| {
                let tail = kept.as_bytes().rchunks_exact(mark.len()).next();
                tail.is_some_and(|tail| tail.eq_ignore_ascii_case(mark.as_bytes()))
            });
        if opens_command || letter.is_control() && letter > ' ' {
            kept.push_str(&format!("\\u{:04x}", u32::from(letter)));
        } else {
            kept.push(letter);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const PIECES: &[&str] =
        &["::", ":", "##", "#", "[", "vso", "error", " ", "\u{a0}", "\t", "\r", "\n", "\x1b", "\x7f", "\u{9b}", "\\"];

    fn is_inert(text: &str) -> bool {
        let has_control =
            text.replace("\r\n", "").contains(|letter: char| letter.is_control() && !"\t\n".contains(letter));
        let has_command = text.lines().any(|line| line.trim_start().starts_with("::error"));
        !has_control && !has_command && !text.contains("##[") && !text.contains("##vso[")
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

        #[test]
        fn no_text_stays_a_command(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..12)) {
            let text = pieces.concat();
            prop_assert!(is_inert(&plain_text(&text)));
            let json = plain_json(&serde_json::to_string(&[&text]).unwrap());
            prop_assert!(is_inert(&json));
            prop_assert_eq!(serde_json::from_str::<[String; 1]>(&json).unwrap(), [text]);
        }
    }

    #[test]
    fn ordinary_text_is_left_alone() {
        let text = "::: The Den :::\r\n\tstd::vector ## [x] é\n";
        assert_eq!(plain_text(text), text);
        assert_eq!(plain_bytes(b"caf\xe9 \x85\x1b"), b"caf\xe9 \x85\xef\xbf\xbd");
    }
}
