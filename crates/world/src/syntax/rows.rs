//! The tables that have a row on each line, and `#` before a comment.

use super::fields::TableValue;
use super::text::TableText;
use super::{is_space, leading_number};
use crate::AtLine;

pub struct TableRow<'a> {
    pub place: TableValue<'a>,
    /// The line's end is no separator, so it is part of the last cell, or is a cell of its own.
    pub cells: Vec<&'a str>,
}

impl TableRow<'_> {
    pub fn number(&self, column: usize) -> AtLine<i32> {
        // A line of prose has had one warning, and needs none for each word.
        if leading_number(self.cells[0], 10).1 == self.cells[0] {
            return self.place.at(leading_number(self.cells[column], 10).0);
        }
        // A comment may touch the last number.
        let cell = self.cells[column];
        let before_comment = cell.split(['#', ';']).next().filter(|_| leading_number(cell, 10).1 != cell);
        self.place.at(self.place.number_in(before_comment.unwrap_or(cell)))
    }
}

fn cells(line: &str) -> Vec<&str> {
    let line = line.trim_start_matches(is_space);
    line.split([' ', '\t', ',']).filter(|cell| !cell.is_empty() && !line.starts_with('#')).collect()
}

/// Returns each row that has at least this many columns. The game skips the others.
pub fn rows(text: &TableText, columns: usize) -> Vec<TableRow<'_>> {
    let mut rows = Vec::new();
    for line in &text.lines {
        text.check_length(line, |piece| Some(cells(piece).get(..columns)?.join(",").trim_end().to_owned()));
        if text.has_utf8_mark && line.number == 1 && cells(&format!("\u{FEFF}{}", line.whole)).len() >= columns {
            text.warn_of_mark("the game takes this line for a row that starts with 0");
        }
        for (index, piece) in line.pieces().enumerate() {
            let (place, cells) = (TableValue { text, line: line.number, rest: piece }, cells(piece));
            let Some(first) = cells.first() else { continue };
            let starts_with_number = leading_number(first, 10).1 != *first;
            if cells.len() >= columns && !starts_with_number && index == 0 {
                place.warn(
                    "only `#` starts a comment here, so the game takes this line for a row that starts with 0".into(),
                );
            }
            if cells.len() >= columns {
                rows.push(TableRow { place, cells });
            } else if starts_with_number && index == 0 {
                place.warn(format!("a row needs {columns} values and this has {}, so the game skips it", cells.len()));
            }
        }
    }
    rows
}
