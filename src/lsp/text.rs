//! A file's text as an editor holds it. A line ends at LF, at CRLF, or at a CR alone.

use vaultbake_diagnostics::{Location, Position};
use vaultbake_ssl::editor::{TextPosition, TextRange};

#[derive(Clone)]
pub struct EditorText {
    text: String,
    line_starts: Vec<usize>,
}

impl EditorText {
    pub fn new(text: String) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&end| !bytes[end..].starts_with(b"\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|end| end + 1)).collect();
        EditorText { text, line_starts }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn line_count(&self) -> u32 {
        self.line_starts.len() as u32
    }

    fn start_of(&self, line: usize) -> usize {
        self.line_starts.get(line).copied().unwrap_or(self.text.len())
    }

    /// The line comes without its end, and is empty past the last.
    pub fn line(&self, line: u32) -> &str {
        self.text[self.start_of(line as usize)..self.start_of(line as usize + 1)].trim_end_matches(['\r', '\n'])
    }

    /// What ends the first line, and so should end a new one.
    pub fn line_end(&self) -> &str {
        Some(&self.text[self.line(0).len()..self.start_of(1)]).filter(|end| !end.is_empty()).unwrap_or("\n")
    }

    pub fn offset_of(&self, position: TextPosition) -> usize {
        self.start_of(position.line as usize) + position.offset_in(self.line(position.line))
    }

    pub fn position_of(&self, offset: usize) -> TextPosition {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        TextPosition::after(line as u32, &self.text[self.line_starts[line]..offset])
    }

    pub fn end(&self) -> TextPosition {
        self.position_of(self.text.len())
    }

    pub fn slice(&self, range: TextRange) -> &str {
        self.text.get(self.offset_of(range.start)..self.offset_of(range.end)).unwrap_or_default()
    }

    pub fn replace(&mut self, range: TextRange, new: &str) {
        let [one, other] = [range.start, range.end].map(|end| self.offset_of(end));
        self.text.replace_range(one.min(other)..one.max(other), new);
        *self = EditorText::new(std::mem::take(&mut self.text));
    }

    /// Makes all the edits at once. Their ranges are in the present text, in order, and apart.
    pub fn edited<'a>(&self, edits: impl IntoIterator<Item = (TextRange, &'a str)>) -> String {
        let (mut text, mut done) = (String::with_capacity(self.text.len()), 0);
        for (range, new) in edits {
            text.extend([&self.text[done..self.offset_of(range.start).max(done)], new]);
            done = self.offset_of(range.end).max(done);
        }
        text + &self.text[done..]
    }

    /// The range of some bytes of a line.
    pub fn part_of_line(&self, line: u32, start: usize, length: usize) -> TextRange {
        let text = self.line(line);
        let [start, end] =
            [start, start + length].map(|end| TextPosition::after(line, &text[..text.floor_char_boundary(end)]));
        TextRange { start, end }
    }

    pub fn whole_line(&self, line: u32) -> TextRange {
        self.part_of_line(line, 0, self.line(line).len())
    }

    /// A location counts a script's columns as if it were UTF-8. So that they are right in any code page, this takes
    /// the copy of the marked text that is nearest to the column.
    pub fn range_of(&self, location: &Location) -> TextRange {
        let Position::Text { line, column, excerpt } = &location.position else { return TextRange::default() };
        let line = line.saturating_sub(1).min(self.line_count() - 1);
        let text = self.line(line);
        let near = text.char_indices().nth(column.saturating_sub(1) as usize).map_or(text.len(), |(offset, _)| offset);
        let copies = text.match_indices(&excerpt.marked).filter(|_| !excerpt.marked.is_empty());
        let start = copies.map(|(start, _)| start).min_by_key(|start| start.abs_diff(near)).unwrap_or(near);
        self.part_of_line(line, start, excerpt.marked.len())
    }

    /// Whether the line that a location quotes is still where it was.
    pub fn still_has(&self, location: &Location) -> bool {
        let Position::Text { line, excerpt, .. } = &location.position else { return true };
        let ascii = |text: &str| String::from_iter(text.chars().filter(char::is_ascii_graphic));
        ascii(self.line(line.saturating_sub(1)))
            .contains(&ascii(&[&*excerpt.before, &excerpt.marked, &excerpt.after].concat()))
    }

    /// Each place on a line where this is a whole word.
    pub fn words_on(&self, line: u32, word: &str) -> impl Iterator<Item = TextRange> {
        let (text, is_in_word) = (self.line(line), |letter: char| letter.is_ascii_alphanumeric() || letter == '_');
        let whole = text.match_indices(word).filter(move |&(start, _)| {
            !text[..start].ends_with(is_in_word) && !text[start + word.len()..].starts_with(is_in_word)
        });
        whole.map(move |(start, _)| self.part_of_line(line, start, word.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The model counts in UTF-16 directly, as an editor does.
    #[test]
    fn edits_at_any_position_agree_with_a_model_in_utf_16() {
        let mut random = fastrand::Rng::with_seed(17);
        let pieces = ["a", "é", "я", "😀", "\n", "\r\n", "\r ", " "];
        let (mut text, mut model) = (EditorText::new(String::new()), Vec::<&str>::new());
        let position = |before: &[&str]| {
            let joined = before.concat().replace("\r\n", "\n").replace('\r', "\n");
            let last = joined.rsplit('\n').next().unwrap();
            TextPosition { line: joined.matches('\n').count() as u32, character: last.encode_utf16().count() as u32 }
        };
        for _ in 0..2000 {
            let start = random.usize(..=model.len());
            let end = random.usize(start..=model.len().min(start + 3));
            let new = Vec::from_iter((0..random.usize(..4)).map(|_| pieces[random.usize(..pieces.len())]));
            let range = TextRange { start: position(&model[..start]), end: position(&model[..end]) };
            assert_eq!(text.position_of(text.offset_of(range.start)), range.start);
            let at_once = text.edited([(range, &*new.concat())]);
            text.replace(range, &new.concat());
            model.splice(start..end, new);
            assert_eq!((text.as_str(), &at_once), (&*model.concat(), &model.concat()));
        }
    }
}
