//! Where the comments are in each text format.

use std::ops::Range;
use vaultbake_schemas::msg;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CommentStyle {
    /// `//` and `/* */`, outside quotes.
    Script,
    /// All that is outside braces.
    Messages,
    /// The rest of the line after one of these marks.
    After(&'static [&'static str]),
    /// The same, but not within double quotes.
    AfterUnquoted(&'static [&'static str]),
    /// A line that starts with `'`.
    Blocks,
}

impl CommentStyle {
    /// `None` if a file of this name has no comments.
    pub fn of(name: &str) -> Option<CommentStyle> {
        let (stem, extension) = name.rsplit_once('.')?;
        let is = |wanted: &str| extension.eq_ignore_ascii_case(wanted);
        Some(match () {
            () if is("ssl") || is("h") => CommentStyle::Script,
            () if is("msg") => CommentStyle::Messages,
            () if is("gam") => CommentStyle::After(&["//"]),
            () if is("lst") || is("txt") && stem.starts_with("data/") => CommentStyle::After(&[";", "#"]),
            () if is("config") => CommentStyle::AfterUnquoted(&["#"]),
            () if is("loom") => CommentStyle::AfterUnquoted(&["#", "//"]),
            () if is("sock") => CommentStyle::AfterUnquoted(&["//"]),
            () if is("blocks") => CommentStyle::Blocks,
            () => return None,
        })
    }

    /// The byte ranges of the comments, in order.
    pub fn comments(self, text: &str) -> Vec<Range<usize>> {
        let by_line = |find: &dyn Fn(&str) -> Option<usize>| {
            let lines = lines_with_offsets(text);
            lines.filter_map(|(start, line)| Some(start + find(line)?..start + line.len())).collect()
        };
        match self {
            CommentStyle::Script => script_comments(text),
            CommentStyle::Messages => outside_braces(text),
            CommentStyle::After(marks) => by_line(&|line| marks.iter().filter_map(|mark| line.find(mark)).min()),
            CommentStyle::AfterUnquoted(marks) => by_line(&|line| first_unquoted(line, marks)),
            CommentStyle::Blocks => by_line(&|line| line.trim_start().starts_with('\'').then_some(0)),
        }
    }

    /// The text with blanks in place of its comments. Every offset and line end stays where it was.
    pub fn blanked(self, text: &str) -> String {
        let mut bytes = text.as_bytes().to_vec();
        for comment in self.comments(text) {
            bytes[comment].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
        String::from_utf8(bytes).expect("a comment holds whole characters")
    }
}

/// Each line, with its ending, and the offset at which it starts.
pub(crate) fn lines_with_offsets(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)))
}

fn first_unquoted(line: &str, marks: &[&str]) -> Option<usize> {
    let mut is_quoted = false;
    line.char_indices().find_map(|(at, letter)| {
        is_quoted ^= letter == '"';
        (!is_quoted && marks.iter().any(|mark| line[at..].starts_with(mark))).then_some(at)
    })
}

fn outside_braces(text: &str) -> Vec<Range<usize>> {
    let (mut comments, mut start) = (Vec::new(), 0);
    for field in msg::field_ranges(text.as_bytes()) {
        comments.push(start..field.start - 1);
        start = field.end + 1;
    }
    // A field that is never closed runs to the end.
    comments.push(start..text[start..].find('{').map_or(text.len(), |brace| start + brace));
    comments
}

fn script_comments(text: &str) -> Vec<Range<usize>> {
    let (mut comments, mut at) = (Vec::new(), 0);
    // A quote that its line never closes is a character like any other. Remembering how far keeps this linear.
    let mut unclosed_until = [0; 2];
    while let Some(skipped) = text[at..].find(['/', '"', '\'']) {
        let start = at + skipped;
        let rest = &text[start..];
        at = start + 1;
        if let Some(inside) = rest.strip_prefix("/*") {
            at = inside.find("*/").map_or(text.len(), |length| start + length + 4);
            comments.push(start..at);
        } else if rest.starts_with("//") {
            let is_end = |&end: &usize| !rest[..end].trim_end_matches([' ', '\t', '\r']).ends_with('\\');
            at = start + memchr::memchr_iter(b'\n', rest.as_bytes()).find(is_end).unwrap_or(rest.len());
            comments.push(start..at);
        } else if !rest.starts_with('/') {
            let unclosed_until = &mut unclosed_until[usize::from(rest.starts_with('"'))];
            match (start >= *unclosed_until).then(|| quoted_length(rest.as_bytes())) {
                Some(Ok(length)) => at = start + length,
                Some(Err(searched)) => *unclosed_until = start + searched,
                None => {}
            }
        }
    }
    comments
}

/// The error is how far the search for the closing quote went.
fn quoted_length(text: &[u8]) -> Result<usize, usize> {
    let mut at = 1;
    loop {
        match text.get(at..).unwrap_or_default() {
            [] | [b'\n', ..] => return Err(at),
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', ..] => at += 2,
            [byte, ..] if *byte == text[0] => return Ok(at + 1),
            _ => at += 1,
        }
    }
}
