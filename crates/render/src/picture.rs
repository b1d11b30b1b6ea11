//! A picture in full colour, which shows one rectangle of a plane.

use crate::geometry::Rectangle;
use crate::light::Shading;
use crate::sprite::PlacedFrame;
use vaultbake_editable::colors::{CYCLING, Paint};

pub type Color = [u8; 3];

/// This is twice what a whole map takes.
pub const MOST_PIXELS: i64 = 64 << 20;
pub const UNSHADED: Shading = Shading::Even(128);

const TRANSLUCENCY: u32 = 0xF_C000;
const WALL: u32 = 0x1_0000;
const GLASS: u32 = 0x2_0000;
/// An object that has one of these flags lays that colour over what is behind it.
const TINTS: [(u32, Color); 5] = [
    (0x4000, [248, 0, 0]),
    (WALL, [192, 208, 248]),
    (GLASS, [72, 248, 248]),
    (0x4_0000, [248, 248, 248]),
    (0x8_0000, [232, 248, 8]),
];

pub struct Picture {
    pub area: Rectangle,
    pub(crate) pixels: Vec<[u8; 4]>,
}

/// A translucent object shows none of its own colours: its brightness, in sevenths, says how much tint covers a pixel.
fn tinted(behind: [u8; 4], color: Color, tint: Color, is_glass: bool) -> Color {
    let [red, green, blue] = color.map(|channel| u32::from(channel >> 3));
    let cover = if is_glass { red + 5 * green + 4 * blue } else { 3 * red + 6 * green + blue } / 40;
    [0, 1, 2].map(|channel| ((u32::from(tint[channel]) * cover + u32::from(behind[channel]) * (7 - cover)) / 7) as u8)
}

impl Picture {
    /// It starts out clear. PNG has no empty picture, so it has at least one pixel.
    pub fn new(area: Rectangle) -> Result<Picture, String> {
        let area = Rectangle { width: area.width.max(1), height: area.height.max(1), ..area };
        match i64::from(area.width) * i64::from(area.height) {
            count if count <= MOST_PIXELS => Ok(Picture { area, pixels: vec![[0; 4]; count as usize] }),
            _ => {
                Err(format!("a picture of {} x {} is over the limit of {MOST_PIXELS} pixels", area.width, area.height))
            }
        }
    }

    fn pixel(&mut self, x: i32, y: i32) -> &mut [u8; 4] {
        &mut self.pixels[((y - self.area.y) * self.area.width + x - self.area.x) as usize]
    }

    /// `flags` are those of the object that the frame shows.
    pub(crate) fn draw(&mut self, frame: &PlacedFrame, at: Rectangle, paint: &Paint, shading: &Shading, flags: u32) {
        let Some(seen) = at.overlap(self.area) else { return };
        let tint = TINTS.iter().find(|(flag, _)| flags & TRANSLUCENCY == *flag);
        for y in seen.y..seen.bottom() {
            for x in seen.x..seen.right() {
                let index = frame.indices[((y - at.y) * at.width + x - at.x) as usize];
                if index == 0 && !paint.opaque {
                    continue;
                }
                let (pixel, own) = (self.pixel(x, y), paint.colors[usize::from(index)]);
                // The colours that cycle glow in the dark.
                let (color, is_dimmed) = match tint {
                    Some(&(flag, tint)) => (tinted(*pixel, own, tint, flag == GLASS), flag != WALL),
                    None => (own, index < *CYCLING.start()),
                };
                let level = if is_dimmed { u32::from(shading.at(x - at.x, y - at.y)) } else { 128 };
                let dim = |channel: u8| ((u32::from(channel) * level) >> 7) as u8;
                *pixel = [dim(color[0]), dim(color[1]), dim(color[2]), 255];
            }
        }
    }

    pub(crate) fn fill(&mut self, area: Rectangle, [red, green, blue]: Color) {
        let Some(seen) = area.overlap(self.area) else { return };
        for y in seen.y..seen.bottom() {
            (seen.x..seen.right()).for_each(|x| *self.pixel(x, y) = [red, green, blue, 255]);
        }
    }

    /// Draws a closed line through the corners, which are measured from `origin`.
    pub(crate) fn outline(&mut self, origin: [i32; 2], corners: &[[i32; 2]], color: Color) {
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1);
            for step in 0..steps {
                let along =
                    |axis: usize| (i64::from(to[axis] - from[axis]) * i64::from(step) / i64::from(steps)) as i32;
                self.fill(Rectangle::around([0, 1].map(|axis| origin[axis] + from[axis] + along(axis)), [2, 2]), color);
            }
        }
    }

    pub(crate) fn frame_around(&mut self, area: Rectangle, color: Color) {
        let Rectangle { x, y, width, height } = area.grown([2, 2]);
        self.outline([x, y], &[[0, 0], [width, 0], [width, height], [0, height]], color);
    }

    /// Lays another picture over this one, in which it must fit.
    pub(crate) fn paste(&mut self, other: &Picture, [left, top]: [i32; 2]) {
        for (y, row) in (top..).zip(other.pixels.chunks(other.area.width as usize)) {
            (left..).zip(row).filter(|(_, pixel)| pixel[3] != 0).for_each(|(x, pixel)| *self.pixel(x, y) = *pixel);
        }
    }

    /// Shrinks it to half its size. Each new pixel is the mean of four.
    pub(crate) fn halved(&self) -> Picture {
        let (width, height) = (self.area.width as usize, self.area.height as usize);
        let at = |x: usize, y: usize| self.pixels[y.min(height - 1) * width + x.min(width - 1)];
        let mean = |x, y| {
            let four = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)];
            [0, 1, 2, 3].map(|channel| (four.iter().map(|pixel| u32::from(pixel[channel])).sum::<u32>() / 4) as u8)
        };
        let pixels = (0..height).step_by(2).flat_map(|y| (0..width).step_by(2).map(move |x| mean(x, y))).collect();
        Picture { area: Rectangle::new([0, 0], [width, height].map(|length| length.div_ceil(2) as i32)), pixels }
    }

    pub(crate) fn encoder<'a>(&self, bytes: &'a mut Vec<u8>) -> png::Encoder<'static, &'a mut Vec<u8>> {
        let mut encoder = png::Encoder::new(bytes, self.area.width as u32, self.area.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        // Filters only hurt dithered art.
        encoder.set_filter(png::Filter::NoFilter);
        encoder
    }

    pub fn png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let written = (self.encoder(&mut bytes).write_header())
            .and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()).and(writer.finish()));
        written.expect("a picture has a valid size, and memory takes any write");
        bytes
    }
}
