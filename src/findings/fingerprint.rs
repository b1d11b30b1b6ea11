//! What tells one finding from another, wherever in its file it has moved to.

use regex::Regex;
use std::sync::LazyLock;
use vaultbake_diagnostics::{Code, CommentStyle, Diagnostic, Location, Position, Severity};
use vaultbake_source::Tree;

/// This many characters of a source line are enough to know it by.
const TEXT_CHARS: usize = 100;
/// These are about the machine or about one run, and not about the mod.
const PASSING: [Code; 4] = [Code::Polling, Code::HiddenSources, Code::SetAside, Code::LiveArchive];

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fingerprint {
    /// The file's path in its layer, in lower case.
    pub(super) file: String,
    pub(super) code: String,
    /// The source line, without its comments and with single spaces.
    pub(super) text: String,
    /// Each position in it is `_`.
    pub(super) message: String,
}

impl Fingerprint {
    pub fn of(diagnostic: &Diagnostic, tree: &Tree) -> Fingerprint {
        let place = diagnostic.location.as_ref();
        Fingerprint {
            file: place.map(|place| tree.display_name(&place.file).to_lowercase()).unwrap_or_default(),
            code: diagnostic.code.name().into(),
            text: place.and_then(source_text).unwrap_or_default(),
            message: without_positions(&diagnostic.message),
        }
    }

    pub fn is_of_warning(&self) -> bool {
        Code::of_warning(&self.code).is_ok()
    }

    /// `None` for what a baseline cannot hold.
    pub(super) fn to_accept(diagnostic: &Diagnostic, tree: &Tree) -> Option<Fingerprint> {
        let can_be_accepted = diagnostic.code.severity() == Severity::Warning && !PASSING.contains(&diagnostic.code);
        can_be_accepted.then(|| Fingerprint::of(diagnostic, tree))
    }
}

fn source_text(place: &Location) -> Option<String> {
    let Position::Text { excerpt, .. } = &place.position else { return None };
    let line = [&*excerpt.before, &excerpt.marked, &excerpt.after].concat();
    let code = CommentStyle::of(&place.file).map(|style| style.blanked(&line)).unwrap_or(line);
    Some(Vec::from_iter(code.split_whitespace()).join(" ").chars().take(TEXT_CHARS).collect())
}

fn without_positions(message: &str) -> String {
    static POSITION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"((?-u:\b)(?:lines?|offset) )[0-9]+|(\[)[0-9]+(\])").expect("the pattern is valid")
    });
    POSITION.replace_all(message, "${1}${2}_${3}").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_numbers_that_are_positions_go() {
        let message = "`elevations[0].objects[368]` (pid 41) is also on line 12, and outline 3 has no message 101";
        let wanted = "`elevations[_].objects[_]` (pid 41) is also on line _, and outline 3 has no message 101";
        assert_eq!(without_positions(message), wanted);
    }
}
