//! Lines up the parts of a new line with those of the lines before it.

use regex::Regex;

const TAB_WIDTH: usize = 4;
/// The habits are taken from this many of the nearest lines.
const MODELS: usize = 12;

fn width(text: &str) -> usize {
    text.chars()
        .fold(0, |column, letter| if letter == '\t' { (column / TAB_WIDTH + 1) * TAB_WIDTH } else { column + 1 })
}

/// The value that most have, and how many those are. Of equals, the last wins.
fn commonest<T: PartialEq + Copy>(values: &[T]) -> Option<(T, usize)> {
    let count = |value: &T| values.iter().filter(|other| *other == value).count();
    values.iter().map(|value| (*value, count(value))).max_by_key(|(_, count)| *count)
}

/// A line in the making.
pub struct Columns<'a> {
    models: &'a [String],
    pub line: String,
}

impl<'a> Columns<'a> {
    /// `above` are the lines that the new one is to follow.
    pub fn new(above: &'a [String], start: String) -> Self {
        Columns { models: &above[above.len().saturating_sub(MODELS)..], line: start }
    }

    /// Gives the blanks that the pattern's group finds in each model, and the column after them.
    fn gaps(&self, pattern: &str) -> Vec<(&'a str, usize)> {
        let pattern = Regex::new(pattern).expect("the patterns are ours");
        let gap =
            |model: &'a String| pattern.captures(model)?.get(1).map(|gap| (gap.as_str(), width(&model[..gap.end()])));
        self.models.iter().filter_map(gap).collect()
    }

    /// Whether at least half of the models that have `whole` have `part` too.
    pub fn is_habit(&self, part: &str, whole: &str) -> bool {
        let count = self.gaps(part).len();
        count > 0 && 2 * count >= self.gaps(whole).len()
    }

    /// Adds a part after the blanks that the models have there, or else after one space.
    pub fn add(&mut self, pattern: &str, part: &str) -> &mut Self {
        let (gaps, columns): (Vec<_>, Vec<_>) = self.gaps(pattern).into_iter().unzip();
        match commonest(&gaps).zip(commonest(&columns)) {
            Some(((gap, same), (column, aligned))) if aligned > same || aligned == same && gap.len() > 1 => {
                let blank = if gap.contains('\t') { '\t' } else { ' ' };
                self.line.push(blank);
                while width(&self.line) < column {
                    self.line.push(blank);
                }
            }
            Some(((gap, _), _)) => self.line += gap,
            None => self.line.push(' '),
        }
        self.line += part;
        self
    }
}
