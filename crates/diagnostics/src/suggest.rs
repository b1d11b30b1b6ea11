//! "Did you mean", and other help with what a user typed.

/// Comparing two words takes the product of their lengths, so longer ones get no suggestion.
const LONGEST_WORD: usize = 100;

/// The candidate nearest to `word`, if it is near enough to be a slip. Letter case is ignored.
fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_lowercase();
    let tolerance = (word.len() / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= tolerance && *distance < word.len())
        .min()
        .map(|(_, candidate)| candidate)
}

/// Returns a sentence to append to a message. It is empty if no candidate is near.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, candidates).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

/// Finds the name that [`did_you_mean`] put into a message.
pub fn suggested_in(message: &str) -> Option<&str> {
    Some(message.split_once("; did you mean `")?.1.split_once("`?")?.0)
}

/// Names the first character of `text`, if an editor would not show it.
pub fn unseen_character(text: &str) -> Option<String> {
    match text.chars().next()? {
        '\r' if !text.starts_with("\r\n") => Some("a line that ends in CR alone".into()),
        ' ' | '\t' | '\r' | '\n' => None,
        '\u{A0}' => Some("a no-break space".into()),
        odd if odd.is_control() || odd.is_whitespace() || matches!(odd, '\u{200B}'..='\u{200F}' | '\u{FEFF}') => {
            Some(format!("the invisible character U+{:04X}", u32::from(odd)))
        }
        _ => None,
    }
}
