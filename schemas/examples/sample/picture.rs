//! Palette indices at a place on screen, and their way into an FRM.

use vaultbake_schemas::frm::{Frame, Frm};

pub struct Picture {
    low: [i32; 2],
    high: [i32; 2],
    pixels: Vec<u8>,
}

fn places(low: [i32; 2], high: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    (low[1]..high[1]).flat_map(move |y| (low[0]..high[0]).map(move |x| [x, y]))
}

impl Picture {
    /// Paints from `low` up to, but not including, `high`.
    pub fn paint(low: [i32; 2], high: [i32; 2], color: impl Fn([i32; 2]) -> u8) -> Self {
        Picture { low, high, pixels: places(low, high).map(color).collect() }
    }

    pub fn at(&self, [x, y]: [i32; 2]) -> u8 {
        let Picture { low: [left, top], high: [right, bottom], .. } = *self;
        let inside = (left..right).contains(&x) && (top..bottom).contains(&y);
        if inside { self.pixels[((y - top) * (right - left) + x - left) as usize] } else { 0 }
    }

    pub fn is_blank(&self) -> bool {
        self.pixels.iter().all(|&index| index == 0)
    }

    pub fn into_frame(self, [step_x, step_y]: [i16; 2]) -> Frame {
        let [width, height] = [0, 1].map(|axis| (self.high[axis] - self.low[axis]) as u16);
        Frame { width, height, step_x, step_y, pixels: self.pixels }
    }
}

/// The frames of one direction, drawn about the centre of a hex.
pub struct Reel {
    pub pictures: Vec<Picture>,
    /// How far the object moves with each frame.
    pub step: [i16; 2],
}

/// Crops each direction to its frames and that centre, and shifts it back to where it was drawn.
pub fn frm(fps: u16, reels: Vec<Reel>) -> Frm {
    let (mut directions, mut shifts) = (Vec::new(), Vec::new());
    for Reel { pictures, step } in reels {
        let (mut low, mut high) = ([0; 2], [1; 2]);
        for picture in &pictures {
            for [x, y] in places(picture.low, picture.high).filter(|&place| picture.at(place) != 0) {
                low = [low[0].min(x), low[1].min(y)];
                high = [high[0].max(x + 1), high[1].max(y + 1)];
            }
        }
        let crop = |picture: &Picture| Picture::paint(low, high, |place| picture.at(place)).into_frame(step);
        directions.push(pictures.iter().map(crop).collect());
        shifts.push([low[0] + (high[0] - low[0]) / 2, high[1] - 1]);
    }
    let shift = |axis: usize| std::array::from_fn(|direction| shifts[direction % shifts.len()][axis] as i16);
    Frm { shift_x: shift(0), shift_y: shift(1), ..Frm::new(fps, directions) }
}
