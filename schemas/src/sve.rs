//! SVE: a movie's subtitles, as lines of `frame:text`. Each is shown from its frame until the next one.

use crate::TextError;

/// The engine reads at most this many bytes of a line at a time, and takes the rest for another line (`movie.cc`).
pub const LONGEST_LINE: usize = 258;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SubtitleLine<'a> {
    /// The line starts at this byte offset.
    pub offset: usize,
    pub whole: &'a str,
    /// The frame and the text. The engine skips a line that has no colon.
    pub cue: Option<(i32, &'a str)>,
}

pub fn lines(text: &str) -> Result<Vec<SubtitleLine<'_>>, TextError> {
    plain_lines(text).map(|lines| {
        let read = |whole| {
            let shown = str::split(whole, '\r').next().unwrap_or_default();
            let cue = shown.split_once(':').map(|(frame, text)| (leading_number(frame), text));
            SubtitleLine { offset: whole.as_ptr().addr() - text.as_ptr().addr(), whole, cue }
        };
        lines.into_iter().map(read).collect()
    })
}

/// Splits any text that the engine reads line by line, such as a character's biography.
pub fn plain_lines(text: &str) -> Result<Vec<&str>, TextError> {
    TextError::refuse_binary(text)?;
    TextError::refuse_lone_cr(text)?;
    TextError::refuse_many_lines(text)?;
    Ok(text.lines().collect())
}

/// Reads a number as C's `atoi` does.
fn leading_number(text: &str) -> i32 {
    let text = text.trim_ascii_start();
    let signs = usize::from(text.starts_with(['+', '-']));
    text[..signs + text[signs..].bytes().take_while(u8::is_ascii_digit).count()].parse().unwrap_or(0)
}
