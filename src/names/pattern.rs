//! Renames by a regular expression.

use super::workspace::Workspace;
use super::{Lines, refusal};
use regex::{Regex, RegexBuilder};

/// Makes a looser pattern, to suggest what the user meant. It ignores letter case and the ends of a name, or looks for
/// the pattern's longest plain word.
fn loosened(pattern: &str) -> Option<Regex> {
    let tokens = Regex::new(r"\\.|\[[^\]]*\]|\(\?\w*(?:<\w+>)?|\{[^}]*\}|([A-Za-z0-9]{3,})").expect("it is valid");
    let word = tokens.captures_iter(pattern).filter_map(|token| token.get(1)).max_by_key(|word| word.len());
    let unanchored = pattern.trim_start_matches('^').trim_end_matches('$');
    RegexBuilder::new(&word.map_or(unanchored.into(), |word| format!("{unanchored}|{}", word.as_str())))
        .case_insensitive(true)
        .build()
        .ok()
}

impl Workspace<'_> {
    /// Applies the pattern to every name and comment. `\1` and `$1` are its first capture.
    pub fn replace(&mut self, pattern: &str, replacement: &str) -> Lines {
        let regex = Regex::new(pattern).map_err(|error| {
            refusal(format!(
                "the pattern is no regular expression: {}",
                error.to_string().lines().last().unwrap_or_default().trim_start_matches("error: ")
            ))
        })?;
        // The braces keep `$1_x` from meaning a capture called `1_x`.
        let captures = Regex::new(r"[\\$](\d+)").expect("it is valid");
        if let Some(missing) = captures
            .captures_iter(replacement)
            .find(|found| !found[1].parse().is_ok_and(|number: usize| number < regex.captures_len()))
        {
            return Err(refusal(format!("the pattern has no capture {}", &missing[1])));
        }
        let replacement = captures.replace_all(replacement, "$${$1}");
        let (near, mut renames, mut misses) = (loosened(pattern), Vec::new(), Vec::new());
        for subject in self.subjects() {
            let study = self.study(subject);
            if study.is_some_and(|study| !study.naming.names.contains_key(&subject.item)) {
                continue;
            }
            let old = self.name(subject);
            let new = regex.replace_all(&old, &*replacement).into_owned();
            let mut miss = |why: &str| misses.push(format!("near miss, {}: {old}{why}", self.identity(subject)));
            match study.and_then(|study| study.script.found_by(subject.item)) {
                Some(finder) if new != old => miss(&format!(" stays, as {finder} must find it by its name")),
                _ if new != old => renames.push((subject, new)),
                _ if !regex.is_match(&old) && near.as_ref().is_some_and(|near| near.is_match(&old)) => miss(""),
                _ => {}
            }
        }
        let mut lines = self.rename_all(&renames, None, Some((&regex, &replacement)))?;
        lines.extend(lines.is_empty().then(|| "no name or comment matches".into()));
        lines.extend(misses);
        Ok(lines)
    }
}
