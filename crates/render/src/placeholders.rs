//! Quiet stand-ins for art that is in no layer, as most of it is in a mod without its base game.

use crate::geometry::{Rectangle, SQUARE_SIZE, is_in_square};
use crate::picture::Color;
use crate::sprite::{PlacedFrame, Sprite};
use std::rc::Rc;
use vaultbake_editable::colors::Paint;

/// `shade` gives 0 outside the shape, 1 inside, and 2 in the part that is lighter by `contrast`.
fn shape(bounds: Rectangle, color: Color, contrast: u8, shade: &dyn Fn(i32, i32) -> u8) -> Rc<Sprite> {
    let mut colors = [[0; 3]; 256];
    (colors[1], colors[2]) = (color, color.map(|channel| channel + contrast));
    let indices =
        (bounds.y..bounds.bottom()).flat_map(|y| (bounds.x..bounds.right()).map(move |x| shade(x, y))).collect();
    let directions = vec![vec![PlacedFrame { bounds, travel: [0; 2], indices }]];
    Rc::new(Sprite { fps: 10, paint: Paint { colors, opaque: false }, directions })
}

fn tile(color: Color) -> Rc<Sprite> {
    let shade = |x, y| if is_in_square(x, y) { 2 - u8::from(is_in_square(x, y - 1)) } else { 0 };
    shape(Rectangle::new([0, 0], SQUARE_SIZE), color, 6, &shade)
}

/// A hexagonal block. At a radius of 16 it fills its hex, so that a row of them makes a wall.
fn block(radius: i32, height: i32, color: Color) -> Rc<Sprite> {
    // Lengths are in eighths of a pixel, from the middle of one.
    let shade = |x: i32, y: i32| match 4 * radius - (2 * x + 1).abs() {
        depth if (8 * (y + height) + 4).abs() <= depth => 2,
        depth => u8::from(y > -height && 8 * y + 4 <= depth),
    };
    shape(Rectangle::new([-radius, -height - radius / 2], [2 * radius, height + radius]), color, 18, &shade)
}

pub struct Placeholders {
    pub floor: Rc<Sprite>,
    pub roof: Rc<Sprite>,
    /// These are for an item, a critter, scenery, a wall and anything else.
    objects: [Rc<Sprite>; 5],
}

impl Placeholders {
    pub fn new() -> Self {
        let blocks = [
            (6, 4, [110, 94, 58]),
            (8, 26, [66, 102, 114]),
            (8, 3, [46, 60, 52]),
            (16, 14, [50, 54, 62]),
            (4, 0, [38, 42, 48]),
        ];
        let objects = blocks.map(|(radius, height, color)| block(radius, height, color));
        Placeholders { floor: tile([36, 40, 45]), roof: tile([52, 56, 63]), objects }
    }

    pub fn of_fid(&self, fid: i32) -> Rc<Sprite> {
        self.objects[((fid >> 24) & 0xF).min(4) as usize].clone()
    }
}
