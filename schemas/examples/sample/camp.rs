//! What stands where. Columns and rows count from the camp's top corner.

use crate::math::{Vector, v};
use crate::render::{SQUARE, to_ground};

/// The camp's size in squares, and the square of the map at its top corner.
pub const SIZE: [i32; 2] = [13, 10];
pub const ORIGIN: [i32; 2] = [44, 45];

/// A column and a row of hexes.
pub type CampHex = [i32; 2];

pub const CABIN: [CampHex; 2] = [[4, 1], [12, 8]];
pub const DOOR: CampHex = [8, 8];
pub const FIRE: CampHex = [14, 13];
pub const POND: CampHex = [22, 15];
pub const START: CampHex = [10, 14];

const OUTSIDE_AND_IN: &[(&str, &[CampHex])] = &[
    ("door", &[DOOR]),
    ("campfire", &[FIRE]),
    ("walker", &[START]),
    ("keeper", &[[15, 11]]),
    ("chest", &[[8, 2]]),
    ("bed", &[[5, 3]]),
    ("table", &[[10, 2]]),
    ("barrel", &[[13, 6], [4, 9]]),
    ("woodpile", &[[14, 5]]),
    ("bench", &[[17, 13]]),
    ("lantern", &[[6, 14]]),
    ("boulder", &[[24, 10], [18, 18], [19, 8]]),
    ("oak", &[[19, 3]]),
    ("maple", &[[23, 5], [1, 11]]),
    ("pine", &[[1, 4], [15, 1], [24, 1]]),
    ("bush", &[[11, 10], [21, 2], [1, 14], [25, 8], [12, 18]]),
    ("reeds", &[[19, 15], [24, 13], [25, 15], [20, 18]]),
    ("pumpkin", &[[3, 15], [4, 15], [2, 16], [5, 17]]),
    ("fence", &[[1, 19], [3, 19], [5, 19]]),
];

fn walls() -> Vec<(&'static str, CampHex)> {
    let [[right, back], [left, front]] = CABIN;
    let mut walls = vec![
        ("corner_n", [right, back]),
        ("corner_w", [left, back]),
        ("corner_e", [right, front]),
        ("corner_s", [left, front]),
    ];
    for hex in (right + 1..left).flat_map(|column| [[column, back], [column, front]]) {
        let name = match hex {
            DOOR => "doorway",
            [column, _] if column % 2 == 1 => "post",
            [_, row] if row == front => "window",
            _ => "front",
        };
        walls.push((name, hex));
    }
    for hex in (back + 1..front).flat_map(|row| [[right, row], [left, row]]) {
        walls.push((if hex == [left, back + 3] { "sidewin" } else { "side" }, hex));
    }
    walls
}

/// Unseen objects that keep walkers out of the pond and away from the edge.
fn blockers() -> impl Iterator<Item = (&'static str, CampHex)> {
    let [columns, rows] = SIZE.map(|squares| squares * 2);
    let is_blocked = move |&[column, row]: &CampHex| {
        let on_edge = column == 0 || column == columns || row == -1 || row == rows;
        on_edge || (center([column, row]) - center(POND) - v(0.0, 16.0, 0.0)).length() < 80.0
    };
    let hexes = (-1..=rows).flat_map(move |row| (0..=columns).map(move |column| [column, row]));
    hexes.filter(is_blocked).map(|hex| ("blocker", hex))
}

/// Each object's name in the catalog, and its hex.
pub fn objects() -> Vec<(&'static str, CampHex)> {
    let others = OUTSIDE_AND_IN.iter().flat_map(|&(name, hexes)| hexes.iter().map(move |&hex| (name, hex)));
    others.chain(walls()).chain(blockers()).collect()
}

pub fn center([column, row]: CampHex) -> Vector {
    let first = to_ground([16, 10]);
    first + v(f64::from(column) * SQUARE.x / 2.0, f64::from(row * 2 - column % 2) * SQUARE.y / 4.0, 0.0)
}

/// Returns the hex's number on the map.
pub fn tile([column, row]: CampHex) -> i32 {
    (ORIGIN[1] * 2 + row) * 200 + ORIGIN[0] * 2 + column
}
