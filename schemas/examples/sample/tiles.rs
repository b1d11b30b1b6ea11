//! Cuts the ground and the roof into tiles.

use crate::Files;
use crate::camp::{self, CABIN, ORIGIN, SIZE};
use crate::ground::{self, Ground};
use crate::materials::courses;
use crate::models::cabin;
use crate::palette::Ramp;
use crate::picture::Picture;
use crate::render::{SQUARE, render, to_ground};
use vaultbake_schemas::frm::Frm;
use vaultbake_schemas::map::{BLANK_TILE, SQUARES, Square};

const ROOF_HEIGHT: i32 = 96;
/// Tiles overlap by about a pixel, so that scaling shows no seam.
const OVERLAP: f64 = 0.025;

/// The 80 x 36 art of a square.
fn cut([column, row]: [i32; 2], overlap: f64, color: impl Fn([i32; 2]) -> u8) -> Picture {
    let [left, top] = [32 * row - 48 * column - 48, 12 * column + 24 * row];
    Picture::paint([left, top], [left + 80, top + 36], |pixel| {
        let point = to_ground(pixel);
        let within = |at: f64, start: i32| (-overlap..1.0 + overlap).contains(&(at - f64::from(start)));
        if within(point.x / SQUARE.x, column) && within(point.y / SQUARE.y, row) { color(pixel) } else { 0 }
    })
}

fn add(files: &mut Files, stem: &str, picture: Picture) -> u16 {
    files.add(format!("art/tiles/{stem}.frm"), Frm::new(0, vec![vec![picture.into_frame([0, 0])]]).to_bytes());
    files.list("art", "tiles", &format!("{stem}.frm")) as u16
}

/// Adds tiles that repeat, so that there is something to paint with in the editor.
fn add_plain_tiles(files: &mut Files) {
    let shingles = |pixel| (Ramp::Clay, 0.66 * courses(to_ground(pixel).x, to_ground(pixel).y, [SQUARE.x / 4.0, 16.0]));
    let names = ["grass", "path", "planks", "water", "shingles"];
    for (name, paint) in names.into_iter().zip([ground::grass, ground::path, ground::planks, ground::water, shingles]) {
        add(files, name, cut([0, 0], OVERLAP, |pixel| paint(pixel).0.index(paint(pixel).1, pixel)));
    }
}

/// Writes the tiles and their list, and returns the squares of the map.
pub fn write(files: &mut Files) -> Vec<Square> {
    // The engine draws nothing for tile 1, and maps do not use tile 0.
    for _ in 0..=BLANK_TILE {
        add(files, "blank", cut([0, 0], OVERLAP, |_| 0));
    }
    add_plain_tiles(files);

    let [low, high] = CABIN.map(camp::center);
    let (ground, roof) = (Ground::new(), render(&cabin::roof(low, high), 0.0));
    let mut squares = vec![Square { roof: BLANK_TILE, floor: BLANK_TILE }; SQUARES];
    // The roof's peak and the slab's sides reach past the camp's own squares.
    for square in (-3..SIZE[1] + 2).flat_map(|row| (-3..SIZE[0] + 2).map(move |column| [column, row])) {
        let [column, row] = [ORIGIN[0] + square[0], ORIGIN[1] + square[1]];
        let mut tile = |prefix: &str, color: &dyn Fn([i32; 2]) -> u8| {
            if cut(square, -OVERLAP / 2.0, color).is_blank() {
                BLANK_TILE
            } else {
                add(files, &format!("{prefix}{row}{column}"), cut(square, OVERLAP, color))
            }
        };
        squares[(row * 100 + column) as usize] = Square {
            floor: tile("land", &|pixel| ground.color(pixel)),
            roof: tile("roof", &|[x, y]| roof.at([x, y - ROOF_HEIGHT])),
        };
    }
    squares
}
