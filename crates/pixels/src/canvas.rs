//! A picture of palette indices, and its PNG.

use crate::deflate::{Effort, zlib};
use vaultbake_schemas::frm::Frame;

#[derive(Debug, Clone, Copy, Hash)]
pub struct PngStyle {
    pub effort: Effort,
    pub rgba: bool,
}

pub struct Canvas {
    pub width: u32,
    pub height: u32,
    /// Each row starts with its filter type, as in a PNG. Filters only hurt dithered art, so the type is 0, for none.
    rows: Vec<u8>,
}

impl Canvas {
    /// Makes a canvas filled with index 0. PNG has no empty image, so it has at least one pixel.
    pub fn new(width: u32, height: u32) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Canvas { width, height, rows: vec![0; (width as usize + 1) * height as usize] }
    }

    pub fn of_pixels(width: u32, pixels: &[u8]) -> Self {
        let mut canvas = Canvas::new(width, pixels.len() as u32 / width.max(1));
        canvas.draw([0, 0], width, pixels);
        canvas
    }

    fn stride(&self) -> usize {
        self.width as usize + 1
    }

    /// Copies rows of `width` pixels, which must fit.
    pub fn draw(&mut self, [x, y]: [u32; 2], width: u32, pixels: &[u8]) {
        let stride = self.stride();
        for (y, row) in (y as usize..).zip(pixels.chunks(width.max(1) as usize)) {
            self.rows[y * stride + 1 + x as usize..][..row.len()].copy_from_slice(row);
        }
    }

    pub fn draw_frame(&mut self, corner: [u32; 2], frame: &Frame) {
        self.draw(corner, frame.width.into(), &frame.pixels);
    }

    /// The PNG is indexed unless `style` asks for RGBA. Index 0 is clear, unless the picture is `opaque`.
    pub fn png(&self, style: PngStyle, colors: &[[u8; 3]], opaque: bool) -> Vec<u8> {
        if !style.rgba {
            return self.indexed_png(style, colors, opaque);
        }
        self.rgba_png(style, |index| {
            let [red, green, blue] = colors.get(usize::from(index)).copied().unwrap_or_default();
            if index == 0 && !opaque { [0; 4] } else { [red, green, blue, 255] }
        })
    }

    pub fn indexed_png(&self, style: PngStyle, colors: &[[u8; 3]], opaque: bool) -> Vec<u8> {
        self.wrap(&zlib(&self.rows, style.effort), Some(colors), opaque)
    }

    pub fn rgba_png(&self, style: PngStyle, color_of: impl Fn(u8) -> [u8; 4]) -> Vec<u8> {
        let table: [[u8; 4]; 256] = std::array::from_fn(|index| color_of(index as u8));
        self.expand(style, &table)
    }

    /// This is apart from its generic caller so that it is compiled here.
    fn expand(&self, style: PngStyle, table: &[[u8; 4]; 256]) -> Vec<u8> {
        let mut rows = Vec::with_capacity(4 * self.rows.len());
        for row in self.rows.chunks(self.stride()) {
            rows.push(row[0]);
            rows.extend(row[1..].iter().flat_map(|&index| table[usize::from(index)]));
        }
        self.wrap(&zlib(&rows, style.effort), None, true)
    }

    /// With no `palette` the data is RGBA.
    fn wrap(&self, data: &[u8], palette: Option<&[[u8; 3]]>, opaque: bool) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(data.len() + 1024);
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(if palette.is_some() { png::ColorType::Indexed } else { png::ColorType::Rgba });
        if let Some(colors) = palette {
            encoder.set_palette(colors.as_flattened());
        }
        if !opaque {
            encoder.set_trns(&[0][..]);
        }
        let written = encoder
            .write_header()
            .and_then(|mut writer| writer.write_chunk(png::chunk::IDAT, data).and(writer.finish()));
        written.expect("a canvas has a valid size, and memory takes any write");
        bytes
    }
}
