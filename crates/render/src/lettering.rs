//! Just enough of a font for the captions of a comparison.

use crate::geometry::Rectangle;
use crate::picture::{Color, Picture};

const DOT: i32 = 2;
pub const LINE_HEIGHT: i32 = 10 * DOT;
pub const LETTER_WIDTH: i32 = 4 * DOT;

/// Each glyph is five rows of three dots, with an octal digit for each row.
#[rustfmt::skip]
const GLYPHS: [(char, u16); 28] = [
    ('A', 0o25755), ('B', 0o65656), ('C', 0o34443), ('D', 0o65556), ('E', 0o74647), ('F', 0o74644), ('G', 0o34553),
    ('H', 0o55755), ('I', 0o72227), ('L', 0o44447), ('M', 0o57755), ('N', 0o65555), ('O', 0o25552), ('R', 0o65655),
    ('S', 0o34216), ('T', 0o72222), ('V', 0o55552), ('0', 0o75557), ('1', 0o26227), ('2', 0o61247), ('3', 0o61216),
    ('4', 0o55711), ('5', 0o74616), ('6', 0o34757), ('7', 0o71222), ('8', 0o75757), ('9', 0o75716), (',', 0o00024),
];

/// A character that has no glyph is a blank.
pub fn write(picture: &mut Picture, [left, top]: [i32; 2], text: &str, color: Color) {
    for (at, letter) in (0..).zip(text.to_uppercase().chars()) {
        let dots = GLYPHS.iter().find(|(own, _)| *own == letter).map_or(0, |(_, dots)| *dots);
        for dot in (0..15).filter(|dot| dots >> (14 - dot) & 1 != 0) {
            picture
                .fill(Rectangle::new([left + at * LETTER_WIDTH + dot % 3 * DOT, top + dot / 3 * DOT], [DOT; 2]), color);
        }
    }
}
