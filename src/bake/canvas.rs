//! A picture of palette indices, and its PNG.

use vaultbake_schemas::frm::Frame;

pub struct Canvas {
    pub width: u32,
    pub height: u32,
    /// By rows from the top.
    pub pixels: Vec<u8>,
}

impl Canvas {
    /// All index 0. PNG has no empty image, so it has at least one pixel.
    pub fn new(width: u32, height: u32) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Canvas { width, height, pixels: vec![0; width as usize * height as usize] }
    }

    /// Copies rows of `width` pixels, which must fit.
    pub fn draw(&mut self, [x, y]: [u32; 2], width: u32, pixels: &[u8]) {
        for (y, row) in (y as usize..).zip(pixels.chunks(width.max(1) as usize)) {
            self.pixels[y * self.width as usize + x as usize..][..row.len()].copy_from_slice(row);
        }
    }

    pub fn draw_frame(&mut self, corner: [u32; 2], frame: &Frame) {
        self.draw(corner, frame.width.into(), &frame.pixels);
    }

    pub fn indexed_png(&self, colors: &[[u8; 3]], opaque: bool) -> Vec<u8> {
        self.png(&self.pixels, |encoder| {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(colors.as_flattened().to_vec());
            encoder.set_filter(png::Filter::NoFilter);
            if !opaque {
                encoder.set_trns(&[0][..]);
            }
        })
    }

    pub fn rgba_png(&self, color_of: impl Fn(u8) -> [u8; 4]) -> Vec<u8> {
        let table: [[u8; 4]; 256] = std::array::from_fn(|index| color_of(index as u8));
        let pixels: Vec<[u8; 4]> = self.pixels.iter().map(|&index| table[usize::from(index)]).collect();
        self.png(pixels.as_flattened(), |encoder| {
            encoder.set_color(png::ColorType::Rgba);
            // Dithered art of few colours repeats as it is; its differences do not.
            encoder.set_filter(png::Filter::NoFilter);
        })
    }

    /// A sprite's colours: index 0 is clear, unless it is `opaque`.
    pub fn png_in(&self, colors: &[[u8; 3]], opaque: bool, rgba: bool) -> Vec<u8> {
        if !rgba {
            return self.indexed_png(colors, opaque);
        }
        self.rgba_png(|index| {
            let [red, green, blue] = colors.get(usize::from(index)).copied().unwrap_or_default();
            if index == 0 && !opaque { [0; 4] } else { [red, green, blue, 255] }
        })
    }

    fn png(&self, data: &[u8], describe: impl FnOnce(&mut png::Encoder<'static, &mut Vec<u8>>)) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        describe(&mut encoder);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(data).and(writer.finish()));
        written.expect("a canvas has a valid size, and memory takes any write");
        bytes
    }
}
