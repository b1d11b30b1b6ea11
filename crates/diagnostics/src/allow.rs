//! Comments such as `// vaultbake: allow(empty-if)`, which hide a warning on one line.

use super::comments::lines_with_offsets;
use super::{Code, CommentStyle, Diagnostic, Location, Position, Severity};
use encoding_rs::Encoding;
use rustc_hash::FxHashSet;

const MARK: &str = "vaultbake:";
/// One file gets no more warnings about its comments than this.
const MOST_MISTAKES: usize = 20;

/// What the comments of one file allow.
#[derive(Debug, Default)]
pub struct AllowComments {
    allowed: FxHashSet<(u32, Code)>,
    /// Warnings about the comments themselves.
    pub mistakes: Vec<Diagnostic>,
}

impl AllowComments {
    /// A quick test, whose no holds in every code page.
    pub fn may_be_in(bytes: &[u8]) -> bool {
        Encoding::for_bom(bytes).is_some_and(|(encoding, _)| !encoding.is_ascii_compatible())
            || memchr::memmem::find(bytes, MARK.as_bytes()).is_some()
    }

    /// `None` if the file has no such comment.
    pub fn read(name: &str, bytes: &[u8], code_page: &'static Encoding) -> Option<AllowComments> {
        let style = CommentStyle::of(name).filter(|_| AllowComments::may_be_in(bytes))?;
        let mut text = code_page.decode(bytes).0;
        // Only in scripts does a CR alone end a line.
        if style == CommentStyle::Script {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        let (mut found, mut waiting, code) = (AllowComments::default(), Vec::new(), style.blanked(&text));
        for (number, (start, line)) in (1..).zip(lines_with_offsets(&text)) {
            let code = &code[start..start + line.len()];
            for (at, _) in line.match_indices(MARK).filter(|(at, _)| code.as_bytes()[*at] == b' ') {
                for named in named_codes(line, at + MARK.len()) {
                    match named {
                        Ok(code) => waiting.push(code),
                        Err(_) if found.mistakes.len() == MOST_MISTAKES => {}
                        Err((from, to, message)) => {
                            let place = Location::in_line(name, number, [&line[..from], &line[from..to], &line[to..]]);
                            found.mistakes.push(Diagnostic::new(Code::BadAllow, message).at(place));
                        }
                    }
                }
            }
            // A comment on a line of its own is about the next line that has more than comments.
            if !matches!(code.trim(), "" | "\\") {
                found.allowed.extend(waiting.drain(..).map(|code| (number, code)));
            }
        }
        (!found.allowed.is_empty() || !found.mistakes.is_empty()).then_some(found)
    }

    /// Whether a comment allows a warning on its own line, or on the line of a macro that it came from.
    pub fn hide<'a>(diagnostic: &Diagnostic, comments_of: impl Fn(&str) -> Option<&'a AllowComments>) -> bool {
        let is_allowed_at = |place: &Location| match place.position {
            Position::Text { line, .. } => {
                comments_of(&place.file).is_some_and(|comments| comments.allowed.contains(&(line, diagnostic.code)))
            }
            _ => false,
        };
        diagnostic.code.severity() == Severity::Warning && diagnostic.places().any(is_allowed_at)
    }
}

/// Reads what follows the mark, from the offset `start`. A mistake comes with the range of the line to point at.
fn named_codes(line: &str, start: usize) -> Vec<Result<Code, (usize, usize, String)>> {
    let offset_of = |part: &str| part.as_ptr() as usize - line.as_ptr() as usize;
    let mistake = |part: &str, message: String| (offset_of(part), offset_of(part) + part.len(), message);
    let rest = line[start..].trim_start();
    let (word, rest) = rest.split_at(rest.find(|letter: char| !letter.is_alphabetic()).unwrap_or(rest.len()));
    let list = rest.trim_start().strip_prefix('(').map(|list| list.split(['(', ':']).next().unwrap_or_default());
    let names = list
        .and_then(|list| list.split_once(')'))
        .map(|(names, _)| Vec::from_iter(names.split([',', ' ', '\t']).filter(|name| !name.is_empty())));
    match names {
        Some(names) if word == "allow" && !names.is_empty() => {
            names.into_iter().map(|name| Code::of_warning(name).map_err(|why| mistake(name, why))).collect()
        }
        // A remark may well begin with the program's name.
        _ if !word.eq_ignore_ascii_case("allow") && !rest.starts_with('(') => Vec::new(),
        _ => vec![Err(mistake(word, "this allows nothing; write `vaultbake: allow(CODE)`".into()))],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{BIG5, UTF_8};
    use proptest::prelude::*;

    /// `@` stands for a comment's text that allows `empty-if`.
    fn allowed_lines(name: &str, text: &str) -> Vec<u32> {
        let text = text.replace('@', "vaultbake: allow(empty-if)");
        let found = AllowComments::read(name, text.as_bytes(), UTF_8).unwrap_or_default();
        let mut lines = Vec::from_iter(found.allowed.iter().map(|(line, _)| *line));
        lines.sort();
        lines
    }

    #[test]
    fn a_comment_is_about_its_own_line_or_else_the_next() {
        for (name, text, lines) in [
            ("a.ssl", "x; // @\ny;\n// @\n\n// why\nz;\nw;", &[1, 6][..]),
            ("A.H", "#define A \\\n /* @ */ \\\n x \\\n y /* @ */", &[3, 4]),
            ("a.ssl", "\u{FEFF}/* why\r\n @ */\r\nx;\ry; // @", &[3, 4]),
            ("a.ssl", "x(\"// @\");\ny(\"\\\" /* @ */\");\n#error don't // @", &[3]),
            ("a.msg", "{1}{}{# @}\n# @\n{2}{}{two\n@}\n{3}{}{} @", &[3, 5]),
            ("a.gam", "A :=1; // @\nB :=1; @", &[1]),
            ("a.lst", "a.int ; @ # local_vars=1\nb.int # @\n@", &[1, 2]),
            ("data/ai.txt", "; @\nkey=1\n# @\n1, 2", &[2, 4]),
            ("readme.txt", "; @\nkey=1", &[]),
            ("a.config", "A = \"# @\"\nB = 1 # @", &[2]),
            ("a.loom", "# @\nA = 1\nB( ) // @", &[2, 3]),
            ("a.sock", "say \"// @\"\nreturn // @", &[2]),
            ("a.blocks", "Say (' @)\n  ' @\nSay (x)", &[3]),
        ] {
            assert_eq!(allowed_lines(name, text), lines, "{text}");
        }
    }

    #[test]
    fn a_second_byte_that_equals_a_brace_is_no_brace() {
        let bytes = BIG5.encode("{1}{}{開 vaultbake: allow(encoding)}").0;
        assert_eq!(bytes.iter().filter(|byte| **byte == b'}').count(), 4, "one of them is half of 開");
        assert!(AllowComments::read("a.msg", &bytes, BIG5).is_none());
    }

    #[test]
    fn mistakes_point_at_the_word_and_spare_the_other_codes() {
        let text = "x; // vaultbake: allow(empty-iff, no-effect syntax) why\n// vaultbake: alow(no-effect)\n\
                    // vaultbake: allow no-effect\n// vaultbake: allow()\n// vaultbake: built with it (mostly)\ny;";
        let found = AllowComments::read("a.ssl", text.as_bytes(), UTF_8).unwrap();
        assert_eq!(Vec::from_iter(found.allowed), [(1, Code::NoEffect)]);
        let marks = found.mistakes.iter().map(|mistake| match &mistake.location.as_ref().unwrap().position {
            Position::Text { line, excerpt, .. } => format!("{line} {}", excerpt.marked),
            other => panic!("{other:?}"),
        });
        assert_eq!(Vec::from_iter(marks), ["1 empty-iff", "1 syntax", "2 alow", "3 allow", "4 allow"]);
        assert!(found.mistakes[0].message.ends_with("did you mean `empty-if`?"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(16), ..Default::default() })]

        #[test]
        fn any_text_is_read_and_names_only_its_own_lines(
            name in prop::sample::select(&["a.ssl", "a.msg", "a.gam", "a.lst", "a.loom", "a.blocks"][..]),
            pieces in prop::collection::vec(prop::sample::select(&[
                "@", "vaultbake:", "allow", "(", ")", "//", "/*", "*/", "\"", "'", "\\", "\n", "\r\n", "{", "}", "#", "é", " ",
            ][..]), 0..30),
        ) {
            let text = pieces.concat();
            let count = text.lines().count() as u32;
            prop_assert!(allowed_lines(name, &text).iter().all(|line| (1..=count).contains(line)));
        }
    }
}
