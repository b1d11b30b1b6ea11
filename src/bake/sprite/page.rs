//! Draws a page as an indexed PNG. Pixels stay palette indices throughout.

use super::layout::Page;
use super::model::Sprite;
use crate::bake::palette::Colors;
use libdeflater::{CompressionLvl, Compressor};
use std::cell::RefCell;

pub struct Paint {
    pub colors: Colors,
    /// A picture with its own palette shows index 0 like any other.
    pub opaque: bool,
}

thread_local! {
    static COMPRESSOR: RefCell<Compressor> = RefCell::new(Compressor::new(CompressionLvl::new(1).expect("1 is a level")));
}

pub fn encode(page: &Page, sprites: &[Sprite], paint: &Paint) -> Vec<u8> {
    // Each row starts with its filter type. Filters only hurt indexed images, and 0 is none.
    let stride = page.width as usize + 1;
    let mut rows = vec![0; stride * page.height as usize];
    for placed in page.frames.iter().filter(|placed| !placed.repeat) {
        let frame = placed.frame(sprites);
        let width = usize::from(frame.width);
        for (y, pixels) in (placed.y as usize..).zip(frame.pixels.chunks(width.max(1))) {
            rows[y * stride + 1 + placed.x as usize..][..width].copy_from_slice(pixels);
        }
    }
    let data = COMPRESSOR.with_borrow_mut(|compressor| {
        let mut data = vec![0; compressor.zlib_compress_bound(rows.len())];
        let length = compressor.zlib_compress(&rows, &mut data).expect("the buffer has the bound's size");
        data.truncate(length);
        data
    });
    wrap(page, paint, &data).expect("a page has a valid size, and memory takes any write")
}

fn wrap(page: &Page, paint: &Paint, data: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::with_capacity(data.len() + 1024);
    let mut encoder = png::Encoder::new(&mut bytes, page.width, page.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(paint.colors.as_flattened());
    if !paint.opaque {
        encoder.set_trns(&[0][..]);
    }
    let mut writer = encoder.write_header()?;
    writer.write_chunk(png::chunk::IDAT, data)?;
    writer.finish()?;
    Ok(bytes)
}
