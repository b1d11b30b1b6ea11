//! Writes the parts of an entry, breaking lines where msg2po and Weblate break them. Anything else would show in a mod's
//! history as a change of every long line, each time that the other program saved the file.

use crate::po::ESCAPES;

const WIDTH: usize = 77;
/// A longer run of letters is not looked at as one word, which keeps the time linear.
const LONGEST_WORD: usize = 256;

/// Appends `keyword "text"`. Each line starts with `prefix`.
pub fn push_string(file: &mut String, prefix: &str, keyword: &str, text: &str) {
    // They break after an escaped backslash and an `n` too, as if that were a line's end.
    let escaped = escape(text);
    let mut lines = Vec::from_iter(escaped.split_inclusive("\\n").map(str::to_owned));
    let fits = lines.len() <= 1 && lines.iter().all(|line| line.trim_end_matches("\\n").chars().count() <= WIDTH - 6);
    let first = if fits { lines.pop().unwrap_or_default() } else { String::new() };
    file.extend([prefix, keyword, " \"", &first, "\"\n"]);
    for line in lines {
        let letters = Vec::from_iter(line.chars());
        let parts = if text.ends_with('\n') && text.matches('\n').nth(1).is_some() {
            vec![line]
        } else {
            fill(pieces(&letters))
        };
        parts.iter().for_each(|part| file.extend([prefix, "\"", part, "\"\n"]));
    }
}

/// Appends comment lines that each start with `mark`, and have as many of the words as fit.
pub fn push_comment<'a>(file: &mut String, mark: &str, words: impl IntoIterator<Item = &'a str>) {
    let mut used = 0;
    for word in words {
        let length = 1 + word.chars().count();
        if used == 0 || used + length > WIDTH {
            file.extend([if used == 0 { "" } else { "\n" }, mark]);
            used = mark.len();
        }
        file.extend([" ", word]);
        used += length;
    }
    file.extend((used > 0).then_some('\n'));
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match ESCAPES.iter().find(|(_, meaning)| *meaning == letter) {
            Some((name, _)) => escaped.extend(['\\', *name]),
            None => escaped.push(letter),
        }
    }
    escaped
}

fn fill(pieces: Vec<&[char]>) -> Vec<String> {
    let (mut lines, mut used) = (Vec::<String>::new(), 0);
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if used + piece.len() <= WIDTH => line.extend(piece),
            _ => {
                lines.push(piece.iter().collect());
                used = 0;
            }
        }
        used += piece.len();
    }
    lines
}

/// Cuts escaped text at each place where a line may break.
fn pieces(letters: &[char]) -> Vec<&[char]> {
    let (mut pieces, mut start, mut at) = (Vec::new(), 0, 0);
    while at < letters.len() {
        match piece_at(letters, at) {
            Some(end) => {
                pieces.extend([&letters[start..at], &letters[at..end]].into_iter().filter(|piece| !piece.is_empty()));
                (start, at) = (end, end);
            }
            None => at += 1,
        }
    }
    pieces.extend(Some(&letters[start..]).filter(|piece| !piece.is_empty()));
    pieces
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// If one of the things that are kept whole starts here, returns its end.
fn piece_at(letters: &[char], start: usize) -> Option<usize> {
    let run = |from: usize, test: fn(char) -> bool| {
        from + letters[from..].iter().take(LONGEST_WORD).take_while(|&&letter| test(letter)).count()
    };
    let some = |from: usize, test: fn(char) -> bool| Some(run(from, test)).filter(|end| *end > from);
    let then = |at: usize, wanted: char| (letters.get(at) == Some(&wanted)).then_some(at + 1);
    let before_word = |end: &usize| letters.get(*end).copied().is_some_and(is_in_word);

    let blanks = || some(start, char::is_whitespace);
    let part_of_path = || then(some(start, |letter| letter.is_ascii_alphanumeric() || "_-".contains(letter))?, '/');
    let escape =
        || then(run(start, is_in_word), '\\').filter(|&at| at < letters.len()).map(|at| run(at + 1, is_in_word));
    let plural_rule = || then(start, 'n').filter(|&end| then(end, '%').is_some());
    let inner_stop = || then(start, '.').filter(before_word);
    let word_and_blanks =
        || some(some(start, |letter| is_in_word(letter) || "!'&.,?=<>%".contains(letter))?, char::is_whitespace);
    let hyphenated = || {
        let word = run(start, |letter| !letter.is_whitespace() && !is_in_word(letter));
        let hyphen =
            Some(run(word, is_in_word)).filter(|&end| end >= word + 2 && letters[end - 1].is_ascii_alphabetic())?;
        then(hyphen, '-')
            .filter(|&next| letters[next..run(next, is_in_word)].iter().skip(1).any(char::is_ascii_alphabetic))
    };
    let dash = || {
        let follows_word = letters[..start].last().is_some_and(|&last| is_in_word(last) || "!\"'&.,?".contains(last));
        Some(run(start, |letter| letter == '-')).filter(|&end| follows_word && end >= start + 2).filter(before_word)
    };
    let end = blanks().or_else(part_of_path).or_else(escape).or_else(plural_rule).or_else(inner_stop);
    end.or_else(word_and_blanks).or_else(hyphenated).or_else(dash)
}
